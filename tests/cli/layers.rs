//! The shape of `src`: its folders import only from rows below their own in the table of the
//! architecture page, no files import each other in a circle, and programs start in one place.

use std::collections::{BTreeMap, BTreeSet};

use walkdir::WalkDir;

use crate::harness::root;

/// The code of each module, by its path: `run/exec` for `src/run/exec/mod.rs`.
type Modules = BTreeMap<String, String>;

/// Without comments, and without the files of tests, which may use anything to set themselves up.
fn modules() -> Modules {
    let source = root().join("src");
    let mut modules = Modules::new();
    for entry in WalkDir::new(&source).into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&source).unwrap().to_str().unwrap();
        let Some(name) = path.strip_suffix(".rs") else { continue };
        if !name.ends_with("tests") && !["lib", "main"].contains(&name) {
            let text = std::fs::read_to_string(entry.path()).unwrap();
            modules.insert(name.trim_end_matches("/mod").into(), without_comments(&text));
        }
    }
    modules
}

fn without_comments(code: &str) -> String {
    code.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect()
}

/// A file's own tests come last in it.
fn without_tests(code: &str) -> &str {
    let starts = ["#[test]", "mod tests {"].into_iter().filter_map(|sign| code.find(sign));
    &code[..starts.min().unwrap_or(code.len())]
}

/// The paths that `code` begins with: `a::b` and `a::c::D` for `a::{b, c::D};`.
fn leading_paths(code: &str) -> Vec<Vec<&str>> {
    let is_mark = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let mut paths = Vec::new();
    let mut path = Vec::new();
    // The length of the path at each brace that is still open.
    let mut braces = Vec::new();
    for piece in code.split_inclusive(is_mark) {
        let name = piece.trim_end_matches(is_mark);
        path.extend((!name.is_empty()).then_some(name));
        match (&piece[name.len()..], braces.last()) {
            (":", _) => {}
            ("{", _) => braces.push(path.len()),
            (_, None) => break,
            ("}", _) => _ = braces.pop(),
            (",", Some(&shared)) => {
                paths.push(path.clone());
                path.truncate(shared);
            }
            _ => {}
        }
    }
    paths.push(path);
    paths
}

/// Every path in `code` that begins with `start`.
fn paths<'a>(code: &'a str, start: &str) -> Vec<Vec<&'a str>> {
    let is_whole = |&(place, _): &(usize, &str)| !code[..place].ends_with(':');
    let places = code.match_indices(start).filter(is_whole);
    places.flat_map(|(place, _)| leading_paths(&code[place..])).collect()
}

/// The top-level modules that `code` names after `crate::`.
fn imports(code: &str) -> Vec<&str> {
    paths(code, "crate::").iter().filter_map(|path| path.get(1).copied()).collect()
}

/// The module that defines what `path` names in the module `from`.
fn home<'a>(modules: &'a Modules, from: &[&'a str], path: &[&'a str]) -> Vec<&'a str> {
    let is_child =
        |parent: &[&str], name| modules.contains_key(&[parent, &[name]].concat().join("/"));
    let mut module = from.to_vec();
    for &name in path {
        match name {
            "crate" => module.clear(),
            "super" => _ = module.pop(),
            _ if is_child(&module, name) => module.push(name),
            _ => {
                let code = modules.get(&module.join("/")).map_or("", String::as_str);
                let mut used = code.split("use ").skip(1).flat_map(leading_paths);
                let export = used.find(|it| it.last() == Some(&name) && is_child(&module, it[0]));
                return export.map_or(module.clone(), |export| home(modules, &module, &export));
            }
        }
    }
    module
}

/// Each file or folder, with those beside it that it imports.
fn sibling_imports(modules: &Modules) -> BTreeMap<String, BTreeSet<String>> {
    let mut siblings: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (name, code) in modules {
        let from: Vec<&str> = name.split('/').collect();
        let code = without_tests(code);
        for path in [paths(code, "crate::"), paths(code, "super::")].concat() {
            let to = home(modules, &from, &path);
            if let Some(fork) = from.iter().zip(&to).position(|(own, other)| own != other) {
                siblings.entry(from[..=fork].join("/")).or_default().insert(to[..=fork].join("/"));
            }
        }
    }
    siblings
}

/// The imports that lie on a circle, each as `a -> b`.
fn circles(imports: &BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    let leads = |start: &String, goal: &String| {
        let mut seen = BTreeSet::new();
        let mut open = vec![start];
        while let Some(module) = open.pop() {
            open.extend(imports.get(module).into_iter().flatten().filter(|it| seen.insert(*it)));
        }
        seen.contains(goal)
    };
    let pairs = imports.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
    pairs.filter(|(from, to)| leads(to, from)).map(|(from, to)| format!("{from} -> {to}")).collect()
}

/// Each folder's row, counted from the top.
fn rows() -> BTreeMap<String, usize> {
    let page = std::fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let table = page.lines().skip_while(|line| !line.starts_with("| Folder |")).skip(2);
    let mut rows = BTreeMap::new();
    for (row, line) in table.take_while(|line| line.starts_with('|')).enumerate() {
        let names = line.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
        rows.extend(names.map(|name| (name.trim_end_matches(".rs").to_owned(), row)));
    }
    rows
}

#[test]
fn no_folder_imports_one_above_it() {
    let code = without_comments("use crate::{a, b::C};\n// crate::no\nlet x = crate::d::e();");
    assert_eq!(imports(&code), ["a", "b", "d"]);
    let rows = rows();
    let row_of =
        |folder: &str| *rows.get(folder).unwrap_or_else(|| panic!("{folder} is not in the table"));
    let mut count = 0;
    for (name, code) in &modules() {
        let own = name.split('/').next().unwrap();
        for imported in imports(code).into_iter().filter(|&imported| imported != own) {
            assert!(row_of(imported) > row_of(own), "src/{name} imports {imported}");
            count += 1;
        }
    }
    assert!(count > 300, "only {count} imports were found");
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let imports = sibling_imports(&modules());
    assert!(imports.len() > 100, "only {} files import a sibling", imports.len());
    assert_eq!(circles(&imports), [""; 0]);
}

#[test]
fn a_circle_is_found_through_an_export_and_a_subfolder_but_not_through_a_test() {
    let modules = [
        ("top", "pub use a::{A, Other};"),
        ("top/a", "use super::{b::{self, B}, d};"),
        ("top/b", ""),
        ("top/b/inner", "fn f() { super::super::c::g() }"),
        ("top/c", "use crate::top::A;"),
        ("top/d", "#[test]\nfn t() { super::A::new(); }"),
    ];
    let modules = modules.map(|(name, code)| (name.into(), code.into())).into();
    let found = circles(&sibling_imports(&modules));
    assert_eq!(found, ["top/a -> top/b", "top/b -> top/c", "top/c -> top/a"]);
}

/// The helpers and the errand are the judge's own executable, and the fake is for unit tests.
#[test]
fn other_programs_start_in_one_place() {
    let modules = modules();
    let starts_another = |code: &str| {
        let mut commands = without_tests(code).split("Command::new(").skip(1);
        commands.any(|program| !program.starts_with("std::env::current_exe()"))
    };
    let places = modules.keys().filter(|&name| starts_another(&modules[name]));
    assert_eq!(Vec::from_iter(places), ["run/exec/fake", "run/exec/start"]);
}
