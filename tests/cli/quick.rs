//! Quick runs and the precompiled header, which may save time and change nothing else.

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::Value;
use walkdir::WalkDir;

use crate::harness::{Desk, Ran, failure, needs, repo, wait_until};

/// Long enough for a compiled program to be linked with its server, which comes after 32 runs.
const STRESS: &str = "--gen gen.c --brute brute.c --cases 70 --jobs 1";

/// Each input is its seed, and each answer `ok`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("gen.c", "#include <stdio.h>\nint main(int n, char **words) { puts(words[1]); }")
        .write("brute.c", "#include <stdio.h>\nint main() { puts(\"ok\"); }");
    desk
}

fn quick_runs(report: &Value) -> u64 {
    report["quick_runs"].as_u64().unwrap()
}

/// Whether any process still works in one of the desk's scratch folders.
fn has_processes(desk: &Desk) -> bool {
    let processes = std::fs::read_dir("/proc").unwrap().flatten();
    let mut folders = processes.flat_map(|process| process.path().join("cwd").read_link());
    folders.any(|folder| folder.starts_with(desk.path("tmp")))
}

/// The programs in `tests/programs/late` go wrong only once quick runs have begun.
fn every_fault_earns_its_verdict(file: &str, flags: &str) {
    let verdicts = ["TLE", "TLE", "OLE", "TLE", "MLE", "AC", "RE", "RE", "AC", "WA", "AC", "AC"];
    let program = repo(&format!("tests/programs/late/{file}"));
    for (row, verdict) in (1..).zip(verdicts) {
        let desk = desk();
        let seconds = if verdict == "TLE" { 0.5 } else { 2.0 };
        let limits = format!("--time-limit {seconds} --memory-limit 64");
        let command = format!("stress {program} {STRESS} --seed {row}000 {limits} {flags}");
        let report = desk.verdict(&command, verdict);
        assert_eq!(quick_runs(&report) > 0, flags.is_empty(), "row {row}");
        if verdict != "AC" {
            assert_eq!(failure(&report, "input"), format!("{row}060\n"));
        }
        assert!(!has_processes(&desk), "row {row}");
        assert_eq!(desk.path("tmp").read_dir().unwrap().count(), 0, "row {row}");
    }
}

#[test]
fn a_late_fault_of_a_compiled_program_earns_its_verdict() {
    needs!("g++");
    every_fault_earns_its_verdict("faults.cpp", "");
}

#[test]
#[ignore = "slow"]
fn and_the_same_in_python_and_with_plain_runs() {
    needs!("g++", "python3");
    every_fault_earns_its_verdict("faults.py", "");
    every_fault_earns_its_verdict("faults.cpp", "--plain");
}

#[test]
fn each_run_starts_from_untouched_globals_and_a_new_seed() {
    needs!("g++", "python3");
    let cpp = r#"#include <cstdio>
        #include <random>
        int n, read = scanf("%d", &n), runs;
        unsigned seed = std::random_device()();
        int main() { fprintf(fopen("LOG", "a"), "%d %u\n", n, seed); puts(runs++ ? "again" : "ok"); }"#;
    let python = "import random, heapq\nheapq.runs = getattr(heapq, 'runs', 0) + 1\n\
        print(input(), random.getrandbits(60), file=open('LOG', 'a'))\nprint('ok' * heapq.runs)";
    let rust = r#"use std::{collections::hash_map::RandomState, hash::BuildHasher, io::Write};
        fn main() {
            let n = std::io::read_to_string(std::io::stdin()).unwrap();
            let mut log = std::fs::File::options().append(true).open("LOG").unwrap();
            writeln!(log, "{} {}", n.trim(), RandomState::new().hash_one(0)).unwrap();
            println!("ok");
        }"#;
    for (file, source) in [("a.cpp", cpp), ("a.py", python), ("a.rs", rust)] {
        let desk = desk();
        desk.write("log", "")
            .write(file, source.replace("LOG", desk.path("log").to_str().unwrap()));
        let report = desk.verdict(&format!("stress {file} {STRESS} --seed 0 --no-sandbox"), "AC");
        assert!(quick_runs(&report) > 30, "{file}: {report}");
        let log = desk.read("log");
        let (inputs, seeds): (HashSet<_>, HashSet<_>) =
            log.lines().filter_map(|line| line.split_once(' ')).unzip();
        assert!(inputs.len() == 70 && seeds.len() >= 70, "{file}: {log}");
    }
}

#[test]
fn python_prints_at_its_exit_all_that_it_would() {
    needs!("gcc", "python3");
    for source in [
        "out = open(1, 'w')\nout.write('ok')",
        "import atexit\natexit.register(print, 'ok')",
        "import threading, time\nthreading.Thread(target=lambda: time.sleep(0.002) or print('ok')).start()",
        "import sys\nif __name__ == '__main__' and sys.argv == [__file__]:\n    print('ok')\n    exit()",
    ] {
        let report = desk().write("a.py", source).verdict(&format!("stress a.py {STRESS}"), "AC");
        assert!(quick_runs(&report) > 30, "{source}");
    }
}

#[test]
fn a_module_of_the_users_own_is_imported_anew_for_each_run() {
    needs!("gcc", "python3");
    let desk = desk();
    desk.write("heapq.py", "import sys\ntext = sys.stdin.read()")
        .write("a.py", "import heapq\nprint('no' if heapq.text == '3\\n' else 'ok')");
    let report = desk.verdict(&format!("stress a.py {STRESS} --seed 0"), "WA");
    assert_eq!(failure(&report, "input"), "3\n");
}

#[test]
fn a_failure_that_no_plain_run_repeats_is_no_verdict() {
    needs!("gcc");
    // Only a plain run has a pipe for its standard error.
    let wrong_if_quick = "#include <stdio.h>\n#include <sys/stat.h>\n\
        int main() { struct stat it; fstat(2, &it); puts(S_ISFIFO(it.st_mode) ? \"ok\" : \"no\"); }";
    let desk = desk();
    let right = desk.read("brute.c");
    let report = desk.write("a.c", wrong_if_quick).verdict(&format!("stress a.c {STRESS}"), "AC");
    assert_eq!(quick_runs(&report), 0);
    desk.write("a.c", right).write("brute.c", wrong_if_quick);
    desk.verdict(&format!("stress a.c {STRESS}"), "AC");
}

#[test]
fn a_generator_that_seeds_itself_with_an_address_still_varies() {
    needs!("gcc");
    let desk = desk();
    desk.write("a.c", desk.read("brute.c"))
        .write("gen.c", "#include <stdio.h>\nint main(int n) { printf(\"%p\\n\", &n); }");
    let stress = "stress a.c --gen gen.c --brute brute.c --cases 600 --jobs 2";
    let report = desk.verdict(stress, "AC");
    let plain = desk.verdict(&format!("{stress} --plain"), "AC");
    assert!(report["distinct"].as_u64().unwrap() + 2 >= plain["distinct"].as_u64().unwrap());
}

#[test]
fn without_static_libraries_or_any_server_the_runs_go_on() {
    needs!("gcc");
    let desk = desk();
    desk.script("dynamic", "case \"$*\" in *-static*) exit 1; esac; exec gcc \"$@\"")
        .config("[languages.c]\nlink = './dynamic -o {dir}/program {object}'")
        .write("a.c", desk.read("brute.c"));
    assert!(quick_runs(&desk.verdict(&format!("stress a.c {STRESS}"), "AC")) > 30);
    // Nothing can be preloaded into a static program.
    desk.config("[languages.c]\nbuild = 'gcc -static -o {dir}/program {source}'");
    let report = desk.verdict(&format!("stress a.c {STRESS}"), "AC");
    assert_eq!((quick_runs(&report), report["runs"].as_u64()), (0, Some(70)));
}

#[test]
fn the_samples_and_the_largest_inputs_get_plain_runs() {
    let report = Desk::new().verdict("stones --cases 200 --seed 1 --jobs 1", "AC");
    let stages = report["stages"].as_array().unwrap().iter();
    let is_plain = |stage: &&Value| stage["name"] == "samples" || stage["name"] == "limits";
    let plain: u64 = stages.filter(is_plain).map(|stage| stage["runs"].as_u64().unwrap()).sum();
    let quick = quick_runs(&report);
    assert!(quick > 200 && quick + plain + 31 <= report["runs"].as_u64().unwrap(), "{report}");
}

fn cached(desk: &Desk, extension: &str) -> Option<PathBuf> {
    let files = WalkDir::new(desk.path("cache")).into_iter().flatten();
    let is_stored = |path: &PathBuf| !path.to_str().unwrap().contains("building");
    let mut paths = files.map(walkdir::DirEntry::into_path).filter(is_stored);
    paths.find(|path| path.extension() == Some(extension.as_ref()))
}

fn run_with_own_cache(desk: &Desk, arguments: &str) -> Ran {
    let mut judge = desk.command(arguments);
    Ran::of(judge.env("GRUNDY_JUDGE_CACHE", desk.path("cache")).env_remove("XDG_CACHE_HOME"))
}

#[test]
fn a_header_is_precompiled_after_a_run_and_used_only_where_it_means_the_same() {
    needs!("g++");
    let desk = Desk::new();
    // A confined compiler can write only in the cache.
    let log = "\"$XDG_CACHE_HOME.log\"";
    // A small header stands in for the large one. With -H, GCC marks a precompiled one by a `!`.
    desk.script("logging", &format!("exec g++ -H \"$@\" 2>{log}"))
        .config("[languages.cpp]\nbuild = './logging -o {dir}/program {source}'\nprecompile = 'debug/assertions.h'",
        )
        .write("t/1.in", "1\n")
        .write("t/1.out", "ok\n");
    let uses_it = |before: &str, word: &str, flags: &str| {
        let source = format!(
            "{before}\n#include <debug/assertions.h>\n#include <debug/assertions.h>\n#include <cstdio>\n\
             int main() {{\n#ifdef _GLIBCXX_ASSERTIONS\nputs(\"{word}\");\n#else\nputs(\"ok\");\n#endif\n}}"
        );
        desk.write("a.cpp", source);
        let code = if word == "no" && !before.is_empty() { 1 } else { 0 };
        run_with_own_cache(&desk, &format!("test a.cpp t {flags}")).says(code, &[]);
        std::fs::read_to_string(cached(&desk, "log").unwrap()).unwrap().starts_with("! ")
    };
    assert!(!uses_it("", "first", ""));
    wait_until("the header is precompiled", || cached(&desk, "gch").is_some());
    assert!(uses_it("", "second", ""));
    assert!(!uses_it("", "third", "--plain"));
    assert!(!uses_it("#define _GLIBCXX_DEBUG", "no", ""));
    std::fs::write(cached(&desk, "gch").unwrap(), "damaged").unwrap();
    assert!(!uses_it("", "fourth", ""));
}

#[test]
#[ignore = "slow"]
fn java_starts_from_an_archive_of_classes_once_there_is_one() {
    needs!("gcc", "javac");
    let desk = desk();
    let source = "class A { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() == 8 ? \"no\" : \"ok\"); } }";
    desk.write("a.java", source);
    let stress = "stress a.java --gen gen.c --brute brute.c --jobs 1 --seed 0 --json --cases";
    assert!(quick_runs(&run_with_own_cache(&desk, &format!("{stress} 4")).says(0, &[]).json()) > 0);
    wait_until("the classes are archived", || cached(&desk, "jsa").is_some());
    let report = run_with_own_cache(&desk, &format!("{stress} 9")).says(1, &[]).json();
    assert!(quick_runs(&report) > 0 && failure(&report, "input") == "8\n", "{report}");
}

#[test]
fn the_cache_keeps_to_its_limit_and_spares_what_is_in_use() {
    needs!("gcc");
    let desk = desk();
    desk.write("cache/notes.txt", "mine");
    for round in 0..3 {
        desk.write("a.c", format!("// {round}\n{}", desk.read("brute.c")));
        let mut judge = desk.command(&format!("stress a.c {STRESS}"));
        judge.env("GRUNDY_JUDGE_CACHE", desk.path("cache")).env("GRUNDY_JUDGE_CACHE_MB", "0");
        Ran::of(&mut judge).says(0, &[]);
    }
    // Three programs, each also with its server.
    let entries = desk.path("cache").read_dir().unwrap().flatten();
    assert_eq!(entries.filter(|entry| entry.path().is_dir()).count(), 6);
    assert_eq!(desk.read("cache/notes.txt"), "mine");
}
