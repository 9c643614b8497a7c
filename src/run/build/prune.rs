//! Holding the compile cache to its size limit, beside other judges that are using it.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use crate::run::cleanup::Scratch;

/// How the folders of builds under way are named.
pub const SCRATCH_PREFIX: &str = "judge-building-";
/// One of those that is this old was left by a judge that was killed.
const ABANDONED: Duration = Duration::from_secs(24 * 60 * 60);
/// The cache is measured about this often while it fills once.
const LOOKS: u64 = 100;
/// The unit of `st_blocks`, in bytes.
const BLOCK: u64 = 512;

/// Measuring a full cache takes a while, so a small addition only has a chance to bring it about.
pub fn now_and_then(root: &Path, limit: u64, added: &Path) {
    if size(added) >= rand::random_range(0..=limit / LOOKS) {
        prune(root, limit);
    }
}

/// Removes what was used longest ago. The folder may hold a user's files too, which are left alone.
fn prune(root: &Path, limit: u64) {
    let mut entries: Vec<(SystemTime, u64, PathBuf)> = Vec::new();
    for entry in fs::read_dir(root).into_iter().flatten().flatten() {
        let Ok(used) = entry.metadata().and_then(|it| it.modified()) else { continue };
        let name = entry.file_name();
        let name = name.to_string_lossy();
        if is_key(name.strip_suffix(".json").unwrap_or(&name)) {
            entries.push((used, size(&entry.path()), entry.path()));
        } else if name.starts_with(SCRATCH_PREFIX) && used.elapsed().is_ok_and(|it| it > ABANDONED)
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
    entries.sort();
    let mut total: u64 = entries.iter().map(|(_, size, _)| size).sum();
    for (_, size, path) in entries {
        if total > limit && remove_unless_held(root, &path).is_ok() {
            total -= size;
        }
    }
}

fn is_key(name: &str) -> bool {
    name.len() == 16 && name.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

fn size(path: &Path) -> u64 {
    let files = WalkDir::new(path).into_iter().flatten().flat_map(|entry| entry.metadata());
    files.map(|file| file.blocks() * BLOCK).sum()
}

/// It is renamed first, so that no judge finds a part of it.
fn remove_unless_held(root: &Path, path: &Path) -> anyhow::Result<()> {
    let entry = File::open(path)?;
    entry.try_lock()?;
    let bin = Scratch::inside(root, SCRATCH_PREFIX)?;
    Ok(fs::rename(path, bin.path.join("pruned"))?)
}

#[test]
fn the_oldest_go_first_unless_they_are_in_use_or_not_the_judges() {
    let cache = tempfile::tempdir().unwrap();
    let names = [
        "my-notes",
        "aaaaaaaaaaaaaaaa",
        "bbbbbbbbbbbbbbbb",
        "cccccccccccccccc",
        "dddddddddddddddd",
    ];
    let paths = names.map(|name| cache.path().join(name));
    for (age, path) in paths.iter().rev().enumerate() {
        fs::create_dir(path).unwrap();
        fs::write(path.join("program"), [7; 50_000]).unwrap();
        let used = SystemTime::now() - Duration::from_secs(60 * age as u64);
        File::open(path).unwrap().set_modified(used).unwrap();
    }
    let in_use = File::open(&paths[1]).unwrap();
    in_use.lock_shared().unwrap();
    prune(cache.path(), 2 * size(&paths[1]));
    assert_eq!(paths.map(|path| path.exists()), [true, true, false, false, true]);
    assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 3);
}
