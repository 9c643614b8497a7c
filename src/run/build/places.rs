//! Where a language's tools and libraries lie, so that the sandbox can open those.

use std::env;
use std::path::{Path, PathBuf};

use super::languages::Language;
use crate::run::sandbox::Sandbox;

/// The folders of a prefix that hold programs and libraries, and the mark of a Python `venv`.
const TOOL_PARTS: [&str; 6] = ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"];
/// Prefixes in the home folder that also hold the user's data or passwords.
const SHARED_PREFIXES: [&str; 2] = [".local", ".cargo"];
/// Every program's loader reads it.
const LIBRARY_PATH: &str = "$LD_LIBRARY_PATH";

/// The installations of all programs in a language's commands, and the paths that those spell out.
pub fn of_language(language: &Language, sandbox: &Sandbox) -> Vec<PathBuf> {
    let mut places = Vec::new();
    for command in language.commands() {
        // `env` starts the first of its words that is no setting.
        let program = command.0.iter().find(|word| *word != "env" && !word.contains('='));
        places.extend(program.into_iter().flat_map(|it| of_program(it.as_ref(), sandbox)));
    }
    places.extend(spelled_out(language));
    // Tools start one another, as a compiler does its linker.
    let listed = libraries(language).into_iter().chain(expand("$PATH")).chain(expand(LIBRARY_PATH));
    places.extend(listed.filter(|folder| !sandbox.holds_private(folder)));
    places.extend(language.include.iter().cloned());
    places
}

/// The paths in its commands, as in `-I/home/me/lib` and `-cp a.jar:/home/me/b.jar`.
pub fn spelled_out(language: &Language) -> impl Iterator<Item = PathBuf> {
    let words = language.commands().flat_map(|command| &command.0);
    words.flat_map(|word| word.split(['=', ':', ','])).filter_map(|piece| {
        let is_path = piece.starts_with('/') || piece.get(2..3) == Some("/");
        is_path.then(|| PathBuf::from(&piece[piece.find('/').unwrap_or(0)..]))
    })
}

/// The folders that its `reads` names.
pub fn libraries(language: &Language) -> Vec<PathBuf> {
    language.reads.iter().flat_map(expand).collect()
}

/// `$NAME` stands for the folders that a variable lists, and `~` for the home folder.
fn expand(entry: impl AsRef<Path>) -> Vec<PathBuf> {
    let entry = entry.as_ref();
    if let Some(name) = entry.to_str().and_then(|it| it.strip_prefix('$')) {
        let list = env::var_os(name).unwrap_or_default();
        return env::split_paths(&list).filter(|path| path.is_absolute()).collect();
    }
    match entry.strip_prefix("~") {
        Ok(rest) => Vec::from_iter(env::home_dir().map(|home| home.join(rest))),
        Err(_) => vec![entry.into()],
    }
}

/// The installation that a program belongs to, both where it is found and where a link leads.
pub fn of_program(program: &Path, sandbox: &Sandbox) -> Vec<PathBuf> {
    let Ok(found) = which::which(program).map(std::path::absolute) else { return Vec::new() };
    let files = found.into_iter().flat_map(|it| [it.canonicalize().ok(), Some(it)]).flatten();
    files.flat_map(|file| installation(file, sandbox)).collect()
}

/// For `PREFIX/bin/python3` that is the prefix, and otherwise the program's own folder. Of one that
/// the user keeps other things in, it is only the parts that tools use.
fn installation(program: PathBuf, sandbox: &Sandbox) -> Vec<PathBuf> {
    let Some(folder) = program.parent() else { return vec![program] };
    let is_in_prefix = folder.ends_with("bin") || folder.ends_with("shims");
    let root = folder.parent().filter(|_| is_in_prefix).unwrap_or(folder);
    if sandbox.holds_private(root) || SHARED_PREFIXES.iter().any(|name| root.ends_with(name)) {
        let parts = TOOL_PARTS.iter().filter(|_| is_in_prefix).map(|part| root.join(part));
        return parts.chain([program.clone()]).collect();
    }
    // One that is installed within a `lib` links against its neighbours.
    let lib = root.ancestors().find(|it| it.ends_with("lib") && !sandbox.holds_private(it));
    vec![lib.unwrap_or(root).into()]
}
