//! The local headers and modules that a build reads, which its place in the cache depends on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::cache::{self, Cache, Held};

/// The builds of one source with one set of commands. The cache lists what the last of them read.
pub struct Builds<'a> {
    pub cache: Cache,
    pub key: String,
    /// Headers are listed relative to this, so a copy of a project reuses the original's build.
    pub source_folder: &'a Path,
}

impl Builds<'_> {
    fn folder_key(&self, includes: &[PathBuf]) -> String {
        // A file that cannot be read gets a random key, which forces a new build.
        let contents =
            |path| fs::read(path).map_or_else(|_| cache::key(rand::random::<u64>()), cache::key);
        cache::key((&self.key, includes.iter().map(contents).collect::<Vec<_>>()))
    }

    /// A build that is up to date, with the files that it read.
    pub fn find(&self) -> Option<(Held, Vec<PathBuf>)> {
        let listed = self.cache.read_list(&self.key)?;
        let includes: Vec<_> = listed.iter().map(|path| self.source_folder.join(path)).collect();
        Some((self.cache.find(&self.folder_key(&includes))?, includes))
    }

    pub fn store(&self, built: &Path, includes: &[PathBuf]) -> Result<Held> {
        let listed = includes.iter().map(|it| it.strip_prefix(self.source_folder).unwrap_or(it));
        self.cache.write_list(&self.key, listed)?;
        self.cache.store(built, &self.folder_key(includes))
    }
}

/// The files that the first rule of a compiler's Makefile fragment depends on.
pub fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    // No path holds this character, so it can stand for an escaped space while the list is split.
    const SPACE_IN_PATH: &str = "\0";
    let joined_lines = makefile.replace("\\\n", " ");
    let rule = joined_lines.lines().next().unwrap_or_default();
    let (_target, list) = rule.split_once(": ").unwrap_or_default();
    let list = list.replace("\\ ", SPACE_IN_PATH).replace("\\#", "#").replace("$$", "$");
    list.split(' ')
        .filter(|path| !path.is_empty())
        .map(|path| path.replace(SPACE_IN_PATH, " ").into())
        .collect()
}
