//! Things that must not outlive the judge, whether it returns or is interrupted.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

type Chores = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

static CHORES: Mutex<Chores> = Mutex::new(BTreeMap::new());

fn chores() -> MutexGuard<'static, Chores> {
    CHORES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// On Ctrl-C, SIGTERM or a hang-up: do every chore, newest first, and exit with 130.
pub fn handle_interrupts() -> Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP])?;
    std::thread::spawn(move || {
        signals.forever().next();
        // The lock is kept, so no other thread can start anything or finish first.
        let mut chores = chores();
        std::mem::take(&mut *chores).into_values().rev().for_each(|chore| chore());
        std::process::exit(130);
    });
    Ok(())
}

/// Does its chore when dropped, or on an interrupt.
pub struct Guard(u64);

impl Guard {
    /// Makes something and registers its chore in one step, so that no interrupt falls between.
    pub fn new<T, C: FnOnce() + Send + 'static>(
        make: impl FnOnce() -> Result<(T, C)>,
    ) -> Result<(T, Self)> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let mut chores = chores();
        let (made, chore) = make()?;
        let id = COUNT.fetch_add(1, Ordering::Relaxed);
        chores.insert(id, Box::new(chore));
        Ok((made, Self(id)))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut chores = chores();
        if let Some(chore) = chores.remove(&self.0) {
            chore();
        }
    }
}

/// A folder that is removed with all that it holds.
pub struct Scratch {
    pub path: PathBuf,
    _guard: Guard,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        Self::inside(&std::env::temp_dir())
    }

    pub fn inside(parent: &Path) -> Result<Self> {
        let (path, _guard) = Guard::new(|| {
            let folder = tempfile::Builder::new().prefix("judge-").tempdir_in(parent);
            let folder = folder
                .with_context(|| format!("cannot make a scratch folder in {}", parent.display()))?;
            Ok((folder.path().to_owned(), move || drop(folder)))
        })?;
        Ok(Self { path, _guard })
    }
}
