//! Finding stored tests in a folder or a zip. A zip is read in place, never unpacked.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::BufReader;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use walkdir::WalkDir;
use zip::ZipArchive;

use crate::text::{check_size, counted, join, read_bytes};

const MAX_FILES: usize = 200_000;
const MAX_ZIP_BYTES: u64 = 8 << 30;
/// PowerShell writes backslashes into its zips.
const SEPARATORS: [char; 2] = ['/', '\\'];

pub struct Suite {
    store: Store,
    /// Each input with its expected output, in natural order.
    pub tests: Vec<(String, String)>,
    /// Expected outputs that have no input.
    pub strays: Vec<String>,
}

enum Store {
    Folder(PathBuf),
    Zip(ZipArchive<BufReader<File>>),
}

impl Suite {
    pub fn open(path: &Path) -> Result<Self> {
        let suite = Self::scan(path, usize::MAX)
            .with_context(|| format!("cannot use the tests in {}", path.display()))?;
        let layouts = "NAME.in with NAME.out or NAME.ans, or input00.txt with output00.txt";
        ensure!(
            !suite.tests.is_empty(),
            "{} holds no tests; the layouts known are {layouts}",
            path.display()
        );
        Ok(suite)
    }

    /// Like [`Self::open`], but content with no tests, and only `depth` folders deep.
    pub fn scan(path: &Path, depth: usize) -> Result<Self> {
        let (store, names) = match path.metadata()? {
            metadata if metadata.is_dir() => (Store::Folder(path.into()), walk(path, depth)?),
            _ if !outputs_of(&file_name(path)).is_empty() => {
                let (folder, input) = (path.parent().unwrap_or(path), file_name(path));
                let beside =
                    outputs_of(&input).into_iter().filter(|name| folder.join(name).is_file());
                (Store::Folder(folder.into()), beside.chain([input]).collect())
            }
            _ => {
                let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))
                    .context("it is neither a folder nor a zip file")?;
                let names = list(&mut zip)?;
                (Store::Zip(zip), names)
            }
        };
        let (mut tests, mut unanswered) = (Vec::new(), Vec::new());
        for input in &names {
            let outputs = outputs_of(input);
            match outputs.iter().find(|output| names.contains(*output)) {
                Some(output) => tests.push((input.clone(), output.clone())),
                None => unanswered
                    .extend(outputs.first().map(|output| format!("{input} (looked for {output})"))),
            }
        }
        if !unanswered.is_empty() {
            bail!(
                "there is no expected output for {}: {}",
                counted(unanswered.len(), "input"),
                join(unanswered.iter().take(5), ", ")
            );
        }
        tests.sort_by(|a, b| natord::compare(&a.0, &b.0));
        let stems: BTreeSet<_> =
            tests.iter().map(|test| Path::new(&test.1).with_extension("")).collect();
        let is_stray = |name: &&String| {
            name.ends_with(".ans") || name.ends_with(".out") && file_name(name.as_ref()) != "a.out"
        };
        let strays = names
            .iter()
            .filter(is_stray)
            .filter(|name| !stems.contains(&Path::new(name).with_extension("")))
            .cloned()
            .collect();
        Ok(Self { store, tests, strays })
    }

    pub fn read(&mut self, name: &str) -> Result<Vec<u8>> {
        let mut read = || match &mut self.store {
            Store::Folder(folder) => {
                let file = File::open(folder.join(name))?;
                check_size(file.metadata()?.len())?;
                read_bytes(file)
            }
            Store::Zip(zip) => read_bytes(zip.by_name(name)?),
        };
        read().with_context(|| format!("cannot read the test {name}"))
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// Where the expected output may be, if this is an input.
fn outputs_of(name: &str) -> Vec<String> {
    let (folder, file) = name.split_at(name.rfind(SEPARATORS).map_or(0, |slash| slash + 1));
    // Notepad adds `.txt`, and old judges use capitals.
    let endings = [
        (".in", [".ans", ".out"]),
        (".IN", [".ANS", ".OUT"]),
        (".in.txt", [".ans.txt", ".out.txt"]),
    ];
    if let Some((stem, outputs)) =
        endings.iter().find_map(|(input, outputs)| Some((name.strip_suffix(input)?, outputs)))
    {
        return outputs.iter().rev().map(|ending| format!("{stem}{ending}")).collect();
    }
    let Some(rest) = file.strip_prefix("input").filter(|rest| rest.ends_with(".txt")) else {
        return Vec::new();
    };
    let sibling = SEPARATORS.iter().find_map(|slash| {
        Some(format!("{}output{slash}output{rest}", folder.strip_suffix(&format!("input{slash}"))?))
    });
    sibling.into_iter().chain([format!("{folder}output{rest}")]).collect()
}

/// Hidden files, and the folder that macOS adds to zips.
fn is_clutter(name: &str) -> bool {
    (name.starts_with('.') && name != ".") || name == "__MACOSX"
}

fn walk(folder: &Path, depth: usize) -> Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    let entries = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(depth).into_iter();
    for entry in entries.filter_entry(|entry| !is_clutter(&entry.file_name().to_string_lossy())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            names.insert(entry.path().strip_prefix(folder)?.to_string_lossy().into());
        }
        ensure!(names.len() <= MAX_FILES, "it holds more than the limit of {MAX_FILES} files");
    }
    Ok(names)
}

fn list(zip: &mut ZipArchive<BufReader<File>>) -> Result<BTreeSet<String>> {
    ensure!(zip.len() <= MAX_FILES, "it holds more than the limit of {MAX_FILES} files");
    let (mut names, mut total) = (BTreeSet::new(), 0);
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let name = entry.name()?.into_owned();
        let unified = name.replace('\\', "/");
        let stays_inside = Path::new(&unified)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        ensure!(stays_inside, "the entry {name} is refused: its name has .. or starts with /");
        check_size(entry.size()).with_context(|| format!("the entry {name} is refused"))?;
        total += entry.size();
        ensure!(
            total <= MAX_ZIP_BYTES,
            "it unpacks to more than the limit of {} GiB",
            MAX_ZIP_BYTES >> 30
        );
        if entry.is_file() && !unified.split('/').any(is_clutter) {
            names.insert(name);
        }
    }
    Ok(names)
}
