//! Confining programs that are not ours: what each may touch, and what it was refused.
//! `docs/sandbox.md` says what this does and does not stop.

mod access;
#[cfg(target_os = "linux")]
mod linux;
mod refusal;
#[cfg(not(target_os = "linux"))]
mod unsupported;

use anyhow::{Result, ensure};
use serde::Serialize;

use crate::text::join;
pub use access::{Access, Role, Sandbox};
#[cfg(target_os = "linux")]
use linux as system;
pub use refusal::Refusal;
pub(super) use system::{Confiner, Tracer};
#[cfg(not(target_os = "linux"))]
use unsupported as system;

/// One thing that the sandbox stops, where the kernel can.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Protection {
    Files,
    Truncation,
    Network,
    Signals,
}

impl Protection {
    const ALL: [Self; 4] = [Self::Files, Self::Truncation, Self::Network, Self::Signals];

    /// What a program can do without it, and what would stop that.
    fn risk(self) -> &'static str {
        match self {
            Self::Files => "read and write your files (needs Landlock, in Linux 5.13)",
            Self::Truncation => "empty a file that it can read (needs Landlock in Linux 6.2)",
            Self::Network => "use the network (needs seccomp)",
            Self::Signals => "signal your other processes (needs Landlock in Linux 6.12)",
        }
    }
}

impl Sandbox {
    pub fn not_in_force(&self) -> Vec<Protection> {
        let is_lacking = |&it: &Protection| !self.is_on() || !system::offers(it);
        Protection::ALL.into_iter().filter(is_lacking).collect()
    }

    /// Nothing if all of it is in force.
    pub fn warning(&self) -> Option<String> {
        if !self.is_on() {
            return Some("The sandbox is not in force, so programs run with your rights.".into());
        }
        let risks = join(self.not_in_force().into_iter().map(Protection::risk), "; ");
        (!risks.is_empty()).then(|| {
            format!("Part of the sandbox is not in force on this system. A program can {risks}.")
        })
    }

    pub fn ensure_whole(&self) -> Result<()> {
        let warning = self.warning().unwrap_or_default();
        ensure!(warning.is_empty(), "--require-sandbox is given, so nothing was run. {warning}");
        Ok(())
    }
}
