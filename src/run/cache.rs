//! The compile cache, which several judges may share.
//!
//! A recipe (the source, the commands and the compiler) names a list of the other files that its
//! last build read. The recipe and those files' contents together name the build's folder. Both
//! appear by a rename, so nobody sees half of one.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use etcetera::BaseStrategy;

use super::cleanup::Scratch;

pub struct Entry {
    root: PathBuf,
    recipe: u64,
    /// The source's folder. Headers are listed relative to it, so a copied project hits too.
    home: PathBuf,
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Entry {
    pub fn new(recipe: impl Hash, home: &Path) -> Result<Self> {
        let root = match std::env::var_os("GRUNDY_JUDGE_CACHE") {
            Some(root) => std::path::absolute(root)?,
            None => etcetera::choose_base_strategy()?.cache_dir().join("grundy-judge"),
        };
        fs::create_dir_all(&root).with_context(|| {
            format!(
                "cannot make the compile cache {}; set GRUNDY_JUDGE_CACHE to another folder",
                root.display()
            )
        })?;
        Ok(Self { root, recipe: hash(recipe), home: home.into() })
    }

    fn listing(&self) -> PathBuf {
        self.root.join(format!("{:016x}.json", self.recipe))
    }

    /// The local headers and modules that the last build read.
    pub fn includes(&self) -> Option<Vec<PathBuf>> {
        let listed: Vec<PathBuf> = serde_json::from_slice(&fs::read(self.listing()).ok()?).ok()?;
        Some(listed.iter().map(|path| self.home.join(path)).collect())
    }

    fn folder(&self, includes: &[PathBuf]) -> PathBuf {
        // A file that cannot be read matches nothing.
        let contents: Vec<u64> = includes
            .iter()
            .map(|path| fs::read(path).map_or_else(|_| rand::random(), hash))
            .collect();
        self.root.join(format!("{:016x}", hash((self.recipe, contents))))
    }

    pub fn find(&self) -> Option<PathBuf> {
        Some(self.folder(&self.includes()?)).filter(|folder| folder.is_dir())
    }

    pub fn workshop(&self) -> Result<Scratch> {
        Scratch::inside(&self.root)
    }

    pub fn store(&self, built: &Path, includes: &[PathBuf]) -> Result<PathBuf> {
        let folder = self.folder(includes);
        // If another judge has got there first, its build is as good.
        fs::rename(built, &folder)
            .or_else(|error| if folder.is_dir() { Ok(()) } else { Err(error) })?;
        let listed: Vec<_> = includes
            .iter()
            .map(|path| path.strip_prefix(&self.home).unwrap_or(path).to_string_lossy())
            .collect();
        let mut listing = tempfile::NamedTempFile::new_in(&self.root)?;
        listing.write_all(&serde_json::to_vec(&listed)?)?;
        listing.persist(self.listing())?;
        Ok(folder)
    }
}

/// The files that the first rule of a compiler's Makefile fragment depends on.
pub fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    let unfolded = makefile.replace("\\\n", " ");
    let (_, list) =
        unfolded.lines().next().and_then(|rule| rule.split_once(": ")).unwrap_or_default();
    let list = list.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    list.split(' ')
        .filter(|path| !path.is_empty())
        .map(|path| path.replace('\0', " ").into())
        .collect()
}
