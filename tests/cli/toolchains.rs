//! The further languages on their real toolchains, contests' libraries, and what a machine may lack.

use crate::harness::{Desk, Ran, failure, needs, repo, root};

/// One input of Nim, on which each wrong solution under `tests/programs` fails.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t/1.in", "3\n1 2 7\n").write("t/1.out", "Win\n");
    desk
}

fn accepts_right_and_rejects_wrong(extension: &str, flags: &str) {
    for (name, verdict) in [("right", "AC"), ("wrong", "WA")] {
        let path = repo(&format!("tests/programs/nim/{name}.{extension}"));
        desk().verdict(&format!("test {path} t {flags}"), verdict);
    }
}

#[test]
#[ignore = "slow"]
fn go() {
    needs!("go");
    accepts_right_and_rejects_wrong("go", "");
    let right = std::fs::read(root().join("tests/programs/nim/right.go")).unwrap();
    desk().write("_a_test.go", right).verdict("test _a_test.go t", "AC");
}

#[test]
#[ignore = "slow"]
fn kotlin() {
    needs!("kotlinc", "java");
    accepts_right_and_rejects_wrong("kt", "");
}

#[test]
#[ignore = "slow"]
fn csharp() {
    needs!("dotnet", "mcs");
    accepts_right_and_rejects_wrong("cs", "");
    accepts_right_and_rejects_wrong("cs", "--language mono");
}

#[test]
fn javascript() {
    needs!("node");
    accepts_right_and_rejects_wrong("js", "");
    let deep = "const f = (n) => n && f(n - 1) + 1;\nif (f(500000)) console.log('Win');";
    desk().write("a.js", deep).verdict("test a.js t", "AC");
    desk()
        .write("a.js", "require('lodashh');")
        .run("test a.js t")
        .says(2, &["npm install lodashh"]);
    desk().write("a.js", "let let;").verdict("test a.js t", "CE");
}

#[test]
fn ruby() {
    needs!("ruby");
    accepts_right_and_rejects_wrong("rb", "");
    desk()
        .write("a.rb", "def f(n) = n > 0 ? f(n - 1) + 1 : 0\nputs 'Win' if f(300000)")
        .verdict("test a.rb t", "AC");
    desk().write("a.rb", "require 'rbtreee'").run("test a.rb t").says(2, &["gem install rbtreee"]);
}

#[test]
#[ignore = "slow"]
fn pypy() {
    needs!("pypy3");
    let desk = desk();
    let source = "import __pypy__\ninput()\nprint('Win' if input() == '1 2 7' else 'Lost')";
    desk.write("a.py", source).verdict("test a.py t --language pypy", "AC");
    desk.write("a.py", format!("#!/usr/bin/env pypy3\n{source}")).verdict("test a.py t", "AC");
    for (name, verdict) in [("right", "AC"), ("wrong", "WA")] {
        let path = repo(&format!("tests/programs/nim/{name}.py"));
        let report = desk.verdict(&format!("nim {path} --language pypy --cases 32"), verdict);
        assert!(verdict == "WA" || report["quick_runs"].as_u64() > Some(0));
    }
}

#[test]
#[ignore = "slow"]
fn atcoders_crates_are_built_once_for_all_solutions() {
    needs!("cargo");
    let desk = desk();
    let source = std::fs::read_to_string(root().join("tests/programs/nim/crates.rs")).unwrap();
    desk.write("a.rs", &source).verdict("test a.rs t", "AC");
    desk.write("a.rs", source.replace("sum ^ pile", "(sum ^ pile) % 4"))
        .verdict("test a.rs t", "WA");
    let report =
        desk.write("a.rs", source.replace("piles.into", "pile.into")).verdict("test a.rs t", "CE");
    assert!(failure(&report, "message").contains("cannot find value `pile`"), "{report}");
}

#[test]
fn the_atcoder_library_is_found_beside_the_source_or_through_a_setting() {
    needs!("g++");
    let source = "#include <cstdio>\n#include <atcoder/dsu>\nint main() { puts(WORD); }";
    let header = "#define WORD \"Win\"";
    desk()
        .write("a.cpp", source)
        .run("test a.cpp t")
        .says(2, &["atcoder/dsu", "Install the AtCoder Library"]);
    for folder in ["abc/atcoder", "ac-library/atcoder"] {
        desk()
            .write("abc/a.cpp", source)
            .write(&format!("{folder}/dsu"), header)
            .verdict("test abc/a.cpp t", "AC");
    }
    (desk().write("a.cpp", source).write("my lib/atcoder/dsu", header))
        .config("[languages.cpp]\ninclude = ['my lib']")
        .verdict("test a.cpp t", "AC");
}

#[test]
fn what_the_machine_lacks_is_no_verdict() {
    needs!("python3");
    let desk = desk();
    for (file, source, says) in [
        ("a.py", "import sortedcontainerss", "pip install sortedcontainerss"),
        ("a.py", "print 'Win'", "Python 2"),
        ("a.py", "n = int(raw_input())", "Python 2"),
        ("a.rs", "use petgraph::Graph;\nfn main() {}", "the crate petgraph"),
        ("a.hs", "main = return ()", "judge.toml"),
    ] {
        desk.write(file, source).run(&format!("test {file} t")).says(2, &[says]);
    }
    for (file, tool) in [
        ("a.go", "golang-go"),
        ("a.kt", "Kotlin"),
        ("a.cs", ".NET"),
        ("a.rb", "Ruby"),
        ("a.js", "Node"),
    ] {
        Ran::of(
            desk.write(file, "").command(&format!("test {file} t")).env("PATH", desk.path("tmp")),
        )
        .says(2, &["is not installed", tool]);
    }
    let caught = "try:\n    import numpyy\nexcept ImportError:\n    1 / 0";
    desk.write("a.py", caught).verdict("test a.py t", "RE");
}

#[test]
fn a_users_own_run_needs_none_of_the_built_in_tools() {
    let desk = desk();
    desk.config("[languages.go]\nbuild = 'cp {source} {dir}/a'\nrun = 'sh {dir}/a'");
    desk.write("a.go", "echo Win").verdict("test a.go t", "AC");
    desk.config("[languages.kotlin]\nextensions = ['kt']\nrun = 'sh {source}'");
    desk.write("a.kt", "echo Win").verdict("test a.kt t", "AC");
}
