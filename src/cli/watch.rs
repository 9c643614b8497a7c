//! `--watch`: doing a job again on each save.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::{Result, bail};
use walkdir::WalkDir;

use super::judging::Judged;
use super::{Status, complain, output};
use crate::report::{DIM, paint};

const WATCH_INTERVAL: Duration = Duration::from_millis(150);

/// Judges and prints the report, again and again. The solution's headers are watched too.
pub fn watch(named: &[PathBuf], judge: impl Fn() -> Result<Judged>) -> Result<Status> {
    // A name that is mistyped is an error. A file that goes missing later is being saved.
    if let Some(missing) = named.iter().find(|path| !path.exists()) {
        bail!("cannot read {}: there is no such file", missing.display());
    }
    let mut watched = named.to_vec();
    loop {
        // Taken first, so that a save during the run is not missed.
        let mut before = stamps(&watched);
        let known = watched.len();
        match judge() {
            Ok((report, submission)) => {
                output::report(&report, false)?;
                let files = submission.iter().flat_map(|it| it.program.files());
                let mut included: Vec<_> = files.cloned().collect();
                included.retain(|path| !watched.contains(path));
                watched.extend(included);
            }
            Err(error) => complain(&error),
        }
        before.extend(stamps(&watched[known..]));
        output::styled(&paint(DIM, "\nWatching for the next save. Ctrl-C ends.\n\n"))?;
        while stamps(&watched) == before || named.iter().any(|path| !path.exists()) {
            std::thread::sleep(WATCH_INTERVAL);
        }
        // Editors save in several steps.
        std::thread::sleep(WATCH_INTERVAL);
    }
}

/// When each file was last saved. Hidden ones, such as saved failures and editors' swap files, do not count.
fn stamps(paths: &[PathBuf]) -> Vec<SystemTime> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = paths.iter().flat_map(|path| {
        WalkDir::new(path)
            .max_depth(2)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(is_wanted)
            .flatten()
    });
    entries
        .filter_map(|entry| {
            entry.path().metadata().ok().filter(|file| file.is_file())?.modified().ok()
        })
        .collect()
}
