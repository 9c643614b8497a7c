//! How test files are named: which are inputs, and where their expected outputs are.

use std::path::Path;

/// PowerShell writes backslashes into its zips.
pub const SEPARATORS: [char; 2] = ['/', '\\'];
/// Each ending of an input, with its output's endings in order of preference. Programs write
/// `.out` files themselves, and Notepad adds `.txt`.
const ENDINGS: [(&str, [&str; 2]); 2] =
    [(".in", [".ans", ".out"]), (".in.txt", [".ans.txt", ".out.txt"])];
/// The folders of a Kattis or Polygon package that try its validators, and not its solutions.
const NOT_TESTS: [&str; 6] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_output",
    "valid_output",
    "checker-tests",
    "validator-tests",
];
/// What packages call the program that checks outputs.
const CHECKERS: [(&str, &str); 5] = [
    ("output_validator", "--validator"),
    ("output_validators", "--validator"),
    ("check.cpp", "--checker"),
    ("checker.cpp", "--checker"),
    ("checker.py", "--checker"),
];
/// Extensions and folders that tests have in other layouts.
const TEST_WORDS: [&str; 15] = [
    "zip", "in", "inp", "input", "dat", "out", "ou", "output", "ans", "answer", "a", "sol", "ok",
    "exp", "expected",
];

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// The names that this input's expected output may have, best first. Empty if it is not an input.
/// Only names in lower case are known.
pub fn outputs_of(name: &str) -> Vec<String> {
    for (input_ending, output_endings) in ENDINGS {
        if let Some(stem) = name.strip_suffix(input_ending) {
            let stems = std::iter::once(stem.to_owned()).chain(in_out_folder(stem));
            return stems
                .flat_map(|stem| output_endings.map(|ending| format!("{stem}{ending}")))
                .collect();
        }
    }
    // HackerRank pairs input/input00.txt with output/output00.txt.
    let (folder, file) = name.split_at(name.rfind(SEPARATORS).map_or(0, |slash| slash + 1));
    let Some(rest) = file.strip_prefix("input").filter(|rest| rest.ends_with(".txt")) else {
        return Vec::new();
    };
    let in_output_folder = SEPARATORS.iter().find_map(|slash| {
        let parent = folder.strip_suffix(&format!("input{slash}"))?;
        Some(format!("{parent}output{slash}output{rest}"))
    });
    let in_same_folder = format!("{folder}output{rest}");
    in_output_folder.into_iter().chain([in_same_folder]).collect()
}

/// The same for a file that is an input only if it has one of these: Polygon pairs `01` with `01.a`,
/// and AtCoder `in/NAME` with `out/NAME`.
pub fn possible_outputs_of(name: &str) -> Vec<String> {
    let file = name.rsplit(SEPARATORS).next().unwrap_or_default();
    let is_number = file.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| format!("{name}.a")).into_iter().chain(in_out_folder(name)).collect()
}

/// What the inputs of one set have in common: their folder and their extension.
pub fn kind_of(name: &str) -> (&str, Option<&str>) {
    let (folder, file) = name.rsplit_once(SEPARATORS).unwrap_or(("", name));
    (folder, file.rsplit_once('.').map(|(_, extension)| extension))
}

/// From `in/NAME` to `out/NAME`.
fn in_out_folder(name: &str) -> Option<String> {
    let (folder, file) = name.split_at(name.rfind(SEPARATORS)?);
    let parent =
        folder.strip_suffix("in").filter(|it| it.is_empty() || it.ends_with(SEPARATORS))?;
    Some(format!("{parent}out{file}"))
}

/// The flag for it, if a file is or belongs to a package's own checker.
pub fn checker_flag(name: &str) -> Option<&'static str> {
    let is_named = |wanted: &str| name.split(SEPARATORS).any(|part| part == wanted);
    CHECKERS.iter().find(|(wanted, _)| is_named(wanted)).map(|(_, flag)| *flag)
}

pub fn is_answer(name: &str) -> bool {
    let name = name.to_lowercase();
    ENDINGS.iter().any(|(_, [answer, _])| name.ends_with(answer))
}

/// Whether a file is named as some judge would name a part of a test.
pub fn looks_like_a_test(name: &str) -> bool {
    let name = name.to_lowercase();
    let mut parts = name.rsplit(SEPARATORS);
    let file = parts.next().unwrap_or_default();
    let plain = file.strip_suffix(".txt").unwrap_or(file);
    let is_word =
        |word: &str| TEST_WORDS.contains(&word.trim_end_matches(|it: char| it.is_ascii_digit()));
    let is_numbered = plain.contains(|letter: char| letter.is_ascii_digit());
    // `a.out` is a compiled program.
    let has_extension = file != "a.out" && plain.split('.').skip(1).any(is_word);
    let is_bare = is_word(plain) && plain != file;
    // USACO once had `I.3` and `O.3`.
    let is_lettered = is_numbered && ["i.", "o."].iter().any(|start| plain.starts_with(start));
    has_extension
        || is_lettered
        || is_bare
        || parts.next().is_some_and(is_word)
        || (is_numbered && !plain.contains('.'))
}

/// The folder that keeps a file from being a test, if one does.
pub fn folder_of_no_tests(name: &str) -> Option<&str> {
    name.rsplit(SEPARATORS).skip(1).find(|folder| NOT_TESTS.contains(folder))
}

/// Hidden files, editors' backups, and the folder that macOS adds to zips.
pub fn is_ignored(name: &str) -> bool {
    (name.starts_with('.') && name != ".") || name.ends_with('~') || name == "__MACOSX"
}
