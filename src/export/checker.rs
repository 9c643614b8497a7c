//! A testlib checker as the output validator of a Kattis package, which is called in another way.

use std::path::Path;

use anyhow::{Result, bail};

use crate::text::read_file;

const FOLDER: &str = "output_validators/checker";
/// The format takes a folder with these two scripts for a program.
const SCRIPTS: [&str; 2] = ["output_validators/checker/build", "output_validators/checker/run"];

pub fn files(checker: &Path) -> Result<Vec<(String, String)>> {
    let (source, build, command) = match checker.extension().and_then(|it| it.to_str()) {
        Some("py") => ("checker.py", "true", r#"python3 "$here/checker.py""#),
        Some("cpp" | "cc") => {
            ("checker.cpp", "g++ -O2 -o checker checker.cpp", r#""$here/checker""#)
        }
        _ => bail!(
            "a Kattis package can hold a checker in C++ or Python, and {} is neither",
            checker.display()
        ),
    };
    let run = format!(
        r#"#!/bin/sh
# Called with the input, the answer and a folder for feedback. The output is standard input.
here=$(dirname "$0")
output=$(mktemp)
cat >"$output"
{command} "$1" "$output" "$2" >"$3/judgemessage.txt" 2>&1
status=$?
rm -f "$output"
case $status in
0) exit 42 ;;
1 | 2 | 4 | 8) exit 43 ;;
*) exit 1 ;;
esac
"#
    );
    let mut files = vec![
        (format!("{FOLDER}/{source}"), read_file(checker)?),
        (SCRIPTS[0].into(), format!("#!/bin/sh\ncd \"$(dirname \"$0\")\" && {build}\n")),
        (SCRIPTS[1].into(), run),
    ];
    let testlib = checker.with_file_name("testlib.h");
    if testlib.is_file() {
        files.push((format!("{FOLDER}/testlib.h"), read_file(&testlib)?));
    }
    Ok(files)
}
