//! The sandbox on Linux: Landlock for files and signals, and seccomp for what that leaves open.

mod calls;
mod rules;
mod tracer;

use std::io;

use anyhow::Result;
use landlock::RulesetCreated;
use rustix::thread::{CapabilitySet, capabilities, set_capabilities};

use super::{Access, Protection, Role};
pub use tracer::Tracer;

pub fn offers(protection: Protection) -> bool {
    match protection {
        Protection::Network => calls::can_filter(),
        _ => rules::offers(protection),
    }
}

/// Confines the programs that a warden starts. The warden must have one thread, and its current
/// folder is their scratch folder.
#[derive(Default)]
pub struct Confiner {
    /// The roles whose filters this process has taken on. Compiling one takes the kernel a good
    /// part of a run, so the warden does it once and its programs inherit it.
    filtered: Vec<Role>,
    /// For the last access that was asked for.
    ruleset: Option<(Access, RulesetCreated)>,
}

impl Confiner {
    /// What a child must call before its `exec`. Only it enters Landlock, so that the warden is out
    /// of its reach.
    pub fn entrance(
        &mut self,
        access: Option<&Access>,
    ) -> Result<impl Fn() -> io::Result<()> + use<>> {
        let ruleset = access.map(|it| self.prepare(it)).transpose()?;
        // Entering uses a ruleset up, and the child may share the warden's memory.
        Ok(move || match &ruleset {
            Some(it) => it.try_clone()?.restrict_self().map(drop).map_err(io::Error::other),
            None => Ok(()),
        })
    }

    fn prepare(&mut self, access: &Access) -> Result<RulesetCreated> {
        if !self.filtered.contains(&access.role) {
            drop_privileges()?;
            hide_open_files();
            calls::filter(access.role)?;
            self.filtered.push(access.role);
        }
        let ruleset = match self.ruleset.take().filter(|(last, _)| last == access) {
            Some(last) => last,
            None => (access.clone(), rules::ruleset(access)?),
        };
        Ok(self.ruleset.insert(ruleset).1.try_clone()?)
    }
}

/// Landlock checks a file only as it is opened, and the user's shell may have left some open.
#[allow(unsafe_code)]
fn hide_open_files() {
    const AFTER_STDERR: u32 = 3;
    // SAFETY: the call takes no pointer, and closes nothing until an `exec`. Any kernel with Landlock has it.
    unsafe {
        libc::syscall(libc::SYS_close_range, AFTER_STDERR, u32::MAX, libc::CLOSE_RANGE_CLOEXEC)
    };
}

/// Root keeps only the right to pass over a file's mode, which does not get it past Landlock.
fn drop_privileges() -> io::Result<()> {
    let mut sets = capabilities(None)?;
    for set in [&mut sets.effective, &mut sets.permitted, &mut sets.inheritable] {
        *set &= CapabilitySet::DAC_OVERRIDE;
    }
    set_capabilities(None, sets)?;
    Ok(rustix::thread::set_no_new_privs(true)?)
}
