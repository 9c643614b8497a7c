//! Telling a jury's package, whose inputs are exactly as meant, from tests that someone typed or pasted.

use std::collections::BTreeSet;
use std::path::Path;

use super::names::SEPARATORS;

/// The file that describes a package of Kattis or DOMjudge, of Polygon and of Library Checker, with
/// the folder of tests beside it.
const DESCRIPTIONS: [(&str, &str); 3] =
    [("problem.yaml", "data"), ("problem.xml", "tests"), ("info.toml", "in")];
const KATTIS_FOLDERS: [&str; 2] = ["data/sample", "data/secret"];

/// Whether `path`, which holds these files and tests, is a package or a part of one's tests.
pub fn is_jurys(path: &Path, files: &BTreeSet<String>, tests: &[(String, Option<String>)]) -> bool {
    let is_description = |name: &String| {
        DESCRIPTIONS.iter().any(|(file, _)| name.rsplit(SEPARATORS).next() == Some(file))
    };
    let path = path.canonicalize().unwrap_or_default();
    let is_in_package = |(input, output): &(String, Option<String>)| {
        output.as_ref().is_some_and(|name| name.ends_with(".a"))
            || path.join(input.replace('\\', "/")).ancestors().any(is_folder_of_tests)
    };
    files.iter().any(is_description) || tests.iter().all(is_in_package)
}

fn is_folder_of_tests(folder: &Path) -> bool {
    KATTIS_FOLDERS.iter().any(|name| folder.ends_with(name))
        || (DESCRIPTIONS.iter())
            .any(|(file, tests)| folder.ends_with(tests) && folder.with_file_name(file).is_file())
}

#[test]
fn a_package_is_known_by_its_description_or_its_layout() {
    for (files, named, expected) in [
        ("p/problem.yaml p/data/1.in p/data/1.ans", "p", true),
        ("p/problem.yaml p/data/1.in p/data/1.ans", "p/data", true),
        ("p/problem.yaml p/mine/1.in p/mine/1.ans", "p/mine", false),
        ("data/secret/a/1.in data/secret/a/1.ans", "data/secret/a/1.in", true),
        ("data/sample/1.in data/sample/1.ans", "", true),
        ("t/01 t/01.a", "t", true),
        ("p/info.toml p/in/a.in p/out/a.out", "p", true),
        ("data/1.in data/1.ans", "data", false),
    ] {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().join("root");
        super::write_folder(&root, files.split(' ').map(|name| (name, "1\n"))).unwrap();
        let suite = super::Suite::open(&root.join(named), super::Answers::Needed).unwrap();
        assert_eq!(suite.is_jurys, expected, "{named} of {files}");
    }
}
