//! Things that must not outlive the judge, whether it returns or is interrupted.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED_STATUS: i32 = 130;

/// The clean-up action of each live [`Guard`], by its id. Later guards have greater ids.
type Cleanups = BTreeMap<u64, Box<dyn FnOnce() + Send>>;

static CLEANUPS: Mutex<Cleanups> = Mutex::new(BTreeMap::new());

fn lock_cleanups() -> MutexGuard<'static, Cleanups> {
    CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// On Ctrl-C, SIGTERM or a hang-up: runs every clean-up, newest first, and exits.
pub fn handle_interrupts(ignores_hang_ups: bool) -> Result<()> {
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP])?;
    std::thread::spawn(move || {
        signals.forever().find(|&signal| !(signal == SIGHUP && ignores_hang_ups));
        // The lock is held until the exit, so no other thread can start anything or exit first.
        let mut cleanups = lock_cleanups();
        while let Some((_, cleanup)) = cleanups.pop_last() {
            cleanup();
        }
        std::process::exit(INTERRUPTED_STATUS);
    });
    Ok(())
}

/// Runs a clean-up action when it is dropped, or on an interrupt.
pub struct Guard {
    id: u64,
}

impl Guard {
    /// `make` gives a value and the action that cleans it up. An interrupt waits until that action
    /// is registered.
    pub fn new<T, C: FnOnce() + Send + 'static>(
        make: impl FnOnce() -> Result<(T, C)>,
    ) -> Result<(T, Self)> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let mut cleanups = lock_cleanups();
        let (value, cleanup) = make()?;
        let id = NEXT_ID.fetch_add(1, Ordering::Relaxed);
        cleanups.insert(id, Box::new(cleanup));
        Ok((value, Self { id }))
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let mut cleanups = lock_cleanups();
        if let Some(cleanup) = cleanups.remove(&self.id) {
            cleanup();
        }
    }
}

/// A temporary folder. It is removed, with all that it holds, on a drop or an interrupt.
pub struct Scratch {
    pub path: PathBuf,
    _guard: Guard,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        Self::inside(&std::env::temp_dir(), "judge-")
    }

    pub fn inside(parent: &Path, prefix: &str) -> Result<Self> {
        let (path, _guard) = Guard::new(|| {
            let folder = tempfile::Builder::new().prefix(prefix).tempdir_in(parent);
            let folder = folder
                .with_context(|| format!("cannot make a scratch folder in {}", parent.display()))?;
            Ok((folder.path().to_owned(), move || drop(folder)))
        })?;
        Ok(Self { path, _guard })
    }
}
