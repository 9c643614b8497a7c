//! Finding stored tests: each input with its expected output, and an account of what is left.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::names::{
    checker_flag, file_name, folder_of_no_tests, is_answer, kind_of, looks_like_a_test, outputs_of,
    possible_outputs_of,
};
use super::package::is_jurys;
use super::store::{Listing, Store};
use crate::text::{counted, some_of};

const LAYOUTS: &str = "NAME.in with NAME.ans or NAME.out, in/NAME with out/NAME, 01 with 01.a, input00.txt with output00.txt, and cph's .prob";

/// Whether a test is one only with its expected output.
#[derive(Clone, Copy, PartialEq)]
pub enum Answers {
    Needed,
    Optional,
}

impl Answers {
    pub fn needed_unless(is_interactive: bool) -> Self {
        if is_interactive { Self::Optional } else { Self::Needed }
    }
}

pub struct Suite {
    store: Store,
    /// Each input with its expected output, in natural order.
    pub tests: Vec<(String, Option<String>)>,
    /// What was left out or passed over.
    pub notes: Vec<String>,
    /// For a package with a checker of its own: a note for when none is given.
    pub own_checker: Option<String>,
    /// Whether the tests are of a jury's package, so that their spacing is meant byte for byte.
    pub is_jurys: bool,
}

impl Suite {
    /// The tests in a folder or a zip, or the one test whose input is `path`.
    pub fn open(path: &Path, answers: Answers) -> Result<Self> {
        let suite = Self::scan(path, usize::MAX, answers)
            .with_context(|| format!("cannot use the tests in {}", path.display()))?;
        ensure!(
            !suite.tests.is_empty(),
            "{} holds no tests; the layouts known are {LAYOUTS}\n{}",
            path.display(),
            suite.notes.join("\n")
        );
        Ok(suite)
    }

    /// Like [`Self::open`], but looks only `depth` folders deep, and may find no tests.
    pub fn scan(path: &Path, depth: usize, answers: Answers) -> Result<Self> {
        let (store, Listing { mut files, broken_links }) = list(path, depth, answers)?;
        let own_checker = files.iter().find_map(|name| {
            let flag = checker_flag(name)?;
            Some(format!("The package has a checker of its own, so other outputs may be right too. To use it, add {flag} with its {name}."))
        });
        let mut suite = Self { own_checker, ..Self::in_store(store) };
        let folders: BTreeSet<_> = files.iter().filter_map(|it| folder_of_no_tests(it)).collect();
        suite.note("Left out, as these folders try a package's validators", folders);
        files.retain(|name| folder_of_no_tests(name).is_none());
        suite.note("Left out, as these links lead to no file", broken_links);
        suite.pair_up(&files, answers)?;
        suite.is_jurys = is_jurys(path, &files, &suite.tests);
        Ok(suite)
    }

    /// Tests that are at hand: each with its name, its input and its output.
    pub fn of(tests: impl IntoIterator<Item = (String, String, String)>) -> Self {
        let mut texts = BTreeMap::new();
        let mut pairs = Vec::new();
        for (name, input, output) in tests {
            let output_name = format!("the output of {name}");
            texts.extend([(name.clone(), input), (output_name.clone(), output)]);
            pairs.push((name, Some(output_name)));
        }
        Self { tests: pairs, ..Self::in_store(Store::Texts(texts)) }
    }

    fn in_store(store: Store) -> Self {
        Self { store, tests: Vec::new(), notes: Vec::new(), own_checker: None, is_jurys: false }
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        self.store.read(name).with_context(|| format!("cannot read the test {name}"))
    }

    fn note(&mut self, what: &str, names: impl IntoIterator<Item: std::fmt::Display>) {
        let names = some_of(names);
        self.notes.extend((!names.is_empty()).then(|| format!("{what}: {names}.")));
    }

    fn pair_up(&mut self, files: &BTreeSet<String>, answers: Answers) -> Result<()> {
        let mut spellings: BTreeMap<String, Vec<&String>> = BTreeMap::new();
        for name in files {
            spellings.entry(name.to_lowercase()).or_default().push(name);
        }
        let mut left: BTreeSet<&String> = files.iter().collect();
        let mut passed_over = Vec::new();
        let mut unanswered = Vec::new();
        for input in files {
            // Of names that differ only in their case, the one that is most like the input's.
            let likeness = |name: &&&String| {
                name.bytes().zip(input.bytes()).take_while(|(a, b)| a == b).count()
            };
            let lower = input.to_lowercase();
            let names = [outputs_of(&lower), possible_outputs_of(&lower)].concat();
            let outputs: Vec<&String> = names
                .iter()
                .filter_map(|output| spellings.get(output)?.iter().max_by_key(likeness).copied())
                .collect();
            if answers == Answers::Optional && outputs.is_empty() && !names.is_empty() {
                self.tests.push((input.clone(), None));
                left.remove(input);
                continue;
            }
            let Some((output, others)) = outputs.split_first() else {
                unanswered.extend((!names.is_empty()).then_some(input));
                continue;
            };
            self.tests.push((input.clone(), Some((*output).clone())));
            passed_over.extend(others.iter().map(|other| format!("{output}, not {other}")));
            for used in outputs.into_iter().chain([input]) {
                left.remove(used);
            }
        }
        let unanswered = self.inputs_among(unanswered, &left);
        ensure!(
            unanswered.is_empty(),
            "there is no expected output for {}: {}\n{}",
            counted(unanswered.len(), "input"),
            some_of(unanswered),
            self.notes.join("\n")
        );
        self.tests.sort_by(|a, b| natord::compare(&a.0, &b.0));

        self.note("Where a test has two expected outputs, the first of these is used", passed_over);
        let outputs = self.tests.iter().filter_map(|(_, output)| output.clone());
        let (answers, others): (Vec<_>, Vec<_>) = outputs.partition(|name| is_answer(name));
        if !answers.is_empty() {
            let doubtful = others.iter().filter(|name| name.to_lowercase().ends_with(".out"));
            self.note("Other tests have .ans files, so see that no program wrote these", doubtful);
        }
        let strays = left.into_iter().filter(|name| looks_like_a_test(name));
        self.note("Not run, for want of an input or an expected output in a known layout", strays);
        Ok(())
    }

    /// Those of the files with no output that are inputs, each with the names that were looked for. A
    /// name such as `03` or `in/x.txt` is an input's only beside tests that are named like it.
    fn inputs_among(&self, files: Vec<&String>, unused: &BTreeSet<&String>) -> Vec<String> {
        let kinds: BTreeSet<_> = self.tests.iter().map(|(input, _)| kind_of(input)).collect();
        let with_wanted = |input: &String| {
            let mut wanted = outputs_of(input);
            if wanted.is_empty() && unused.contains(input) && kinds.contains(&kind_of(input)) {
                wanted = possible_outputs_of(input);
            }
            (!wanted.is_empty()).then(|| format!("{input} (looked for {})", wanted.join(" or ")))
        };
        files.into_iter().filter_map(with_wanted).collect()
    }
}

/// If `path` is one input: that file, and its outputs beside it.
fn list(path: &Path, depth: usize, answers: Answers) -> Result<(Store, Listing)> {
    if path.metadata()?.is_dir() {
        return Store::folder(path, depth);
    }
    let name = file_name(path);
    let mut outputs = outputs_of(&name.to_lowercase());
    outputs.extend(
        possible_outputs_of(&name)
            .into_iter()
            .filter(|it| answers == Answers::Optional || path.with_file_name(it).is_file()),
    );
    if outputs.is_empty() {
        return Store::zip(path);
    }
    let (store, all) = Store::folder(&Path::new(".").join(path.with_file_name("")), 1)?;
    let present = all.files.into_iter().filter(|file| outputs.contains(&file.to_lowercase()));
    Ok((store, Listing { files: present.chain([name]).collect(), ..Listing::default() }))
}
