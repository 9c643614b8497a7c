//! The files that a confined program may touch.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// What every program may read. Landlock keeps the private parts of `/proc` closed by itself.
const SYSTEM: [&str; 17] = [
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/etc",
    "/snap",
    "/nix/store",
    "/gnu/store",
    "/home/linuxbrew/.linuxbrew",
    "/proc",
    "/sys",
    "/dev/zero",
    "/dev/random",
    "/dev/urandom",
    "/dev/null",
];
/// The same, unless the user works right in it, as in many containers.
const ADD_ONS: &str = "/opt";
const SINKS: [&str; 2] = ["/dev/null", "/dev/full"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    /// It may also make links and set modes and dates, as linkers and build tools do.
    Compiler,
    Program,
}

/// All that one program is granted, beside its scratch folder. A folder stands for all below it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Access {
    pub role: Role,
    pub(super) readable: Vec<OsString>,
    /// Folders whose names it may see, and no more.
    pub(super) listable: Vec<OsString>,
    pub(super) writable: Vec<OsString>,
}

impl Access {
    pub fn read(&mut self, paths: impl IntoIterator<Item: AsRef<Path>>) {
        self.readable.extend(paths.into_iter().map(|path| path.as_ref().into()));
    }

    pub fn list(&mut self, folders: impl IntoIterator<Item: AsRef<Path>>) {
        self.listable.extend(folders.into_iter().map(|path| path.as_ref().into()));
    }

    pub fn write(&mut self, folder: &Path) {
        self.writable.push(folder.into());
    }
}

/// Whether programs are confined, and which folders are the user's own.
#[derive(Clone)]
pub struct Sandbox {
    /// Nothing if it is off.
    private: Option<Vec<PathBuf>>,
}

impl Sandbox {
    pub const OFF: Self = Self { private: None };

    /// The home, current and temporary folders and those `named` stay closed, even where they
    /// lie within the system or a toolchain, as `/usr/src/app` does.
    pub fn on(named: impl IntoIterator<Item = PathBuf>) -> Self {
        let usual = [std::env::home_dir(), Some(".".into()), Some(std::env::temp_dir())];
        let folders = usual.into_iter().flatten().chain(named);
        Self { private: Some(folders.flat_map(fs::canonicalize).collect()) }
    }

    pub fn is_on(&self) -> bool {
        self.private.is_some()
    }

    /// Whether this is one of the user's own folders, or holds one.
    pub fn holds_private(&self, folder: &Path) -> bool {
        let Ok(folder) = folder.canonicalize() else { return false };
        self.private.iter().flatten().any(|private| private.starts_with(&folder))
    }

    /// The system and the places of a toolchain. Nothing if it is off.
    pub fn access(&self, role: Role, toolchain: &[PathBuf]) -> Option<Access> {
        let private = self.private.as_ref()?;
        let add_ons = Some(Path::new(ADD_ONS)).filter(|it| !private.contains(&it.to_path_buf()));
        let system = SYSTEM.iter().map(Path::new).chain(add_ons);
        let places = system.chain(toolchain.iter().map(PathBuf::as_path));
        let mut open: Vec<PathBuf> =
            places.flat_map(fs::canonicalize).flat_map(|place| around(place, private)).collect();
        // Each rule costs time at the start of every run.
        open.sort();
        open.dedup_by(|inner, outer| inner.starts_with(outer));
        Some(Access {
            role,
            readable: open.into_iter().map(Into::into).collect(),
            listable: Vec::new(),
            writable: SINKS.map(Into::into).into(),
        })
    }
}

/// Landlock can only grant. So a place with something private below it is granted piece by piece.
fn around(place: PathBuf, private: &[PathBuf]) -> Vec<PathBuf> {
    if !private.iter().any(|it| it.starts_with(&place) && *it != place) {
        return vec![place];
    }
    let pieces = fs::read_dir(place).into_iter().flatten().flatten().map(|entry| entry.path());
    let open = pieces.filter(|piece| !piece.is_symlink() && !private.contains(piece));
    open.flat_map(|piece| around(piece, private)).collect()
}

#[test]
fn a_place_is_granted_around_what_is_private_in_it() {
    let root = tempfile::tempdir().unwrap();
    let path = |name: &str| root.path().join(name);
    for folder in ["lib", "src/tests", "src/kernel"] {
        fs::create_dir_all(path(folder)).unwrap();
    }
    std::os::unix::fs::symlink(path("src/tests"), path("link")).unwrap();
    let mut open = around(root.path().into(), &[path("src/tests")]);
    open.sort();
    assert_eq!(open, [path("lib"), path("src/kernel")]);
}
