//! A source's own headers and modules, found from its text before anything runs. The sandbox opens
//! these and none of the user's other files, and a build is stale once they change.
//!
//! It errs towards too many. Only a file with one of the language's extensions counts, so no
//! spelling of an import opens an answer file or a key.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;
use walkdir::WalkDir;

use crate::text::read_file;

/// How a language names its other files.
pub struct Imports<'a> {
    pub extensions: &'a [String],
    /// Any word on a line with one of these may name a module, or a folder of them.
    pub keywords: &'a [String],
}

const QUOTES: [&[char]; 3] = [&['"'], &['\''], &['<', '>']];
/// How many files of an imported folder are looked at.
const LARGEST_PACKAGE: usize = 2000;

/// The real paths of all that `source` names, and those name in turn. They are looked for beside
/// the file that names them, beside the source and in `folders`.
pub fn of(source: &Path, imports: &Imports, folders: &[PathBuf]) -> Vec<PathBuf> {
    let is_module = |path: &PathBuf| {
        path.is_file() && imports.extensions.iter().any(|it| path.extension() == Some(it.as_ref()))
    };
    let real = source.canonicalize().unwrap_or_else(|_| source.into());
    let mut found = IndexSet::from([real.clone()]);
    let mut next = 0;
    while let Some(file) = found.get_index(next).cloned() {
        let text = read_file(&file).unwrap_or_default();
        let near = [&*file, &real, source].into_iter().flat_map(Path::parent);
        let places: BTreeSet<_> = near.chain(folders.iter().map(PathBuf::as_path)).collect();
        let names = names(&text, imports);
        let paths = places.iter().flat_map(|place| names.iter().map(|name| place.join(name)));
        let files = paths.flat_map(|path| WalkDir::new(path).into_iter().take(LARGEST_PACKAGE));
        found.extend(files.flatten().flat_map(|it| it.path().canonicalize()).filter(is_module));
        next += 1;
    }
    let mut modules: Vec<PathBuf> = found.into_iter().skip(1).collect();
    modules.sort();
    modules
}

/// The files and folders that a text may mean.
fn names(text: &str, Imports { extensions, keywords }: &Imports) -> BTreeSet<String> {
    let has_extension = |name: &&str| {
        name.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|it| it == own))
    };
    let mut names = BTreeSet::new();
    for line in text.lines() {
        let between = |marks: &'static [char]| line.split(marks).skip(1).map(str::trim);
        let quoted = || QUOTES.into_iter().flat_map(between);
        let words = || line.split(|it: char| !it.is_alphanumeric() && it != '_');
        names.extend(quoted().filter(has_extension).map(String::from));
        if !words().any(|word| keywords.iter().any(|it| it == word)) {
            continue;
        }
        // Only a bare word may stand for a whole folder, so that none leads upwards.
        names.extend(words().filter(|word| !word.is_empty()).map(String::from));
        for stem in words().chain(quoted()) {
            names.extend(extensions.iter().map(|extension| format!("{stem}.{extension}")));
        }
    }
    names
}

#[test]
fn only_what_is_named_and_is_code_is_a_module() {
    let root = tempfile::tempdir().unwrap();
    let root = root.path().canonicalize().unwrap();
    for (name, text) in [
        ("a/main.py", "import os, util\nfrom lib.graph import bfs\nimport tests, key\nother = 1"),
        ("a/util.py", "import deeper"),
        ("a/deeper.py", "import util"),
        ("a/other.py", ""),
        ("a/lib/graph.py", ""),
        ("a/tests/1.out", ""),
        ("a/main.cpp", "#include \"../inc/my dsu.h\"\n#include \"tests/1.out\""),
        ("inc/my dsu.h", "#if __has_include(<debug.h>)"),
        ("more/debug.h", ""),
    ] {
        std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        std::fs::write(root.join(name), text).unwrap();
    }
    std::os::unix::fs::symlink(root.join("a/tests/1.out"), root.join("a/key.py")).unwrap();
    let imports = Imports { extensions: &["py".into()], keywords: &["import".into()] };
    let python = of(&root.join("a/main.py"), &imports, &[]);
    assert_eq!(python, ["a/deeper.py", "a/lib/graph.py", "a/util.py"].map(|it| root.join(it)));
    let imports = Imports { extensions: &["h".into()], keywords: &[] };
    let cpp = of(&root.join("a/main.cpp"), &imports, &[root.join("more")]);
    assert_eq!(cpp, ["inc/my dsu.h", "more/debug.h"].map(|it| root.join(it)));
}
