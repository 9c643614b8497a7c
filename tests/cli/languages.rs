//! Building solutions: the languages, the cache and the config file.

use crate::harness::{Desk, Ran, failure, is_ci, needs, repo};

/// The problems with a right and a wrong solution in C++ and Python, under `tests/programs`.
/// Outside CI, only the first is used.
fn problems() -> &'static [&'static str] {
    const ALL: &[&str] = &[
        "nim",
        "counter-game",
        "number-reducing",
        "number-reducing-to",
        "chalkboard-xor",
        "and-cards",
    ];
    if is_ci() { ALL } else { &ALL[..1] }
}

fn accepts_right_and_rejects_wrong(problems: &[&str], extension: &str) {
    for problem in problems {
        for (name, verdict) in [("right", "AC"), ("wrong", "WA")] {
            let path = repo(&format!("tests/programs/{problem}/{name}.{extension}"));
            let report =
                Desk::new().verdict(&format!("{problem} {path} --seed 1 --cases 32"), verdict);
            assert_ne!(report["failure"]["found_in"], "samples", "{path} is not subtle");
        }
    }
}

/// A desk with one test in `t`, whose answer is `ok`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t/1.in", "1\n").write("t/1.out", "ok\n");
    desk
}

#[test]
#[ignore = "slow"]
fn cpp_solutions() {
    needs!("g++");
    accepts_right_and_rejects_wrong(problems(), "cpp");
}

#[test]
fn python_solutions() {
    needs!("python3");
    accepts_right_and_rejects_wrong(problems(), "py");
}

#[test]
fn c_solutions() {
    needs!("gcc");
    accepts_right_and_rejects_wrong(&["counter-game"], "c");
}

#[test]
#[ignore = "slow"]
fn java_solutions() {
    needs!("javac");
    accepts_right_and_rejects_wrong(&["counter-game"], "java");
}

#[test]
fn java_runs_under_any_name_and_recurses_deeply() {
    needs!("javac");
    let source = "package contest.round;\npublic class Anything {\n static class Inner { int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); } }\n \
        public static void main(String[] a) { if (new Inner().depth(1000000) > 0) System.out.println(\"ok\"); }\n}";
    let desk = desk();
    desk.write("my solution.java", format!("\u{feff}{source}"))
        .verdict("test 'my solution.java' t --memory-limit 256", "AC");
    desk.write("big.java", "class A { public static void main(String[] a) { System.out.println(new long[100000000].length); } }").verdict("test big.java t", "MLE");
}

#[test]
fn slower_languages_get_more_time_except_on_cses() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("a.py", "print()");
    let limit = |arguments| desk.verdict(arguments, "WA")["time_limit_seconds"].as_f64().unwrap();
    assert_eq!(limit("counter-game a.py"), 10.0);
    assert_eq!(limit("nim-game-i a.py"), 1.0);
    assert_eq!(limit("counter-game a.py --time-limit 3"), 3.0);
}

#[test]
fn the_sanitizers_find_what_a_plain_build_survives() {
    needs!("g++");
    let desk = desk();
    desk.write("fine.cpp", "#include <cstdio>\nint main() { new int; puts(\"ok\"); }")
        .verdict("test fine.cpp t --sanitize --memory-limit 256", "AC");
    desk.write("over.cpp", "#include <cstdio>\nint main(int n, char **) { volatile int *a = new int[1]; a[n] = 1; puts(\"ok\"); }").verdict("test over.cpp t", "AC");
    desk.run("test over.cpp t --sanitize").says(1, &["Runtime error", "over.cpp:2"]);
}

#[test]
fn contest_habits_compile() {
    needs!("g++");
    let desk = desk();
    let freopen = "#include <cstdio>\nint main() {\n#if !defined(ONLINE_JUDGE) || defined(LOCAL)\nfreopen(\"out.txt\", \"w\", stdout);\n#endif\nfopen(\"litter\", \"w\"); puts(\"ok\"); }";
    desk.write("a.cpp", freopen).verdict("test a.cpp t", "AC");
    assert!(!desk.path("litter").exists());
    let old = "#include <iostream>\nusing namespace std; int size; char s[9];\nint main() { cin >> (s + 1); size = 1; cout << \"ok\"; }";
    desk.write("old.cpp", old).verdict("test old.cpp t", "AC");
}

#[test]
fn a_build_is_cached_until_its_source_or_a_header_changes() {
    needs!("g++");
    let desk = desk();
    desk.script("counting", &format!("echo >> {}; exec g++ \"$@\"", desk.path("builds").display()));
    desk.config("[languages.cpp]\nbuild = './counting -MMD -MF {deps} -o {dir}/program {source}'");
    desk.write("a $b/it's #1.h", "#define WORD \"ok\"\n").write(
        "a $b/it's.cpp",
        "#include <cstdio>\n#include \"it's #1.h\"\nint main() { puts(WORD); }",
    );
    let builds = |verdict| {
        desk.verdict("test \"a \\$b/it's.cpp\" t --no-sandbox", verdict);
        desk.read("builds").len()
    };
    assert_eq!([builds("AC"), builds("AC")], [1, 1]);
    desk.write("a $b/it's #1.h", "#define WORD \"no\"\n");
    assert_eq!(builds("WA"), 2);
    std::fs::remove_file(desk.path("judge.toml")).unwrap();
    desk.verdict("test \"a \\$b/it's.cpp\" t", "WA");
}

#[test]
fn a_librarys_header_is_tracked_however_it_is_found() {
    needs!("g++");
    let desk = desk();
    let define = |word| format!("#define WORD \"{word}\"\n");
    desk.write("a.cpp", "#include <cstdio>\n#include \"word.h\"\nint main() { puts(WORD); }");
    let status = || {
        let mut judge = desk.command("test a.cpp t");
        Ran::of(judge.env("CPLUS_INCLUDE_PATH", desk.path("lib"))).code
    };
    desk.write("lib/word.h", define("ok"));
    assert_eq!(status(), 0);
    desk.write("lib/word.h", define("not"));
    assert_eq!(status(), 1);

    desk.config("[languages.cpp]\ninclude = ['lib']").verdict("test a.cpp t", "WA");
    desk.write("word.h", define("ok")).verdict("test a.cpp t", "AC");
}

#[test]
fn a_header_that_is_saved_during_a_build_is_built_again() {
    needs!("g++");
    let desk = desk();
    let header = desk.path("word.h").display().to_string();
    desk.script("saving", &format!("g++ \"$@\"; sleep 0.1; echo '#define WORD \"ok\"' > {header}"))
        .config("[languages.cpp]\nbuild = './saving -MMD -MF {deps} -o {dir}/program {source}'")
        .write("word.h", "#define WORD \"no\"\n")
        .write("a.cpp", "#include <cstdio>\n#include \"word.h\"\nint main() { puts(WORD); }");
    desk.verdict("test a.cpp t --no-sandbox", "WA");
    desk.verdict("test a.cpp t --no-sandbox", "AC");
}

#[test]
fn odd_paths_are_judged_and_rust_modules_are_tracked() {
    let desk = desk();
    desk.write("-1.rs", "mod word; fn main() { println!(\"{}\", word::WORD); }")
        .write("word.rs", "pub const WORD: &str = \"ok\";")
        .verdict("test -1.rs t", "AC");
    desk.write("word.rs", "pub const WORD: &str = \"no\";").verdict("test -1.rs t", "WA");
    desk.write("{dir}; x/a b.rs", "fn main() { println!(\"ok\"); }")
        .verdict("test '{dir}; x/a b.rs' t", "AC");
}

#[test]
fn judges_share_a_cold_cache_safely() {
    let desk = desk();
    desk.write("a.rs", "fn main() { println!(\"ok\"); }");
    let judges: Vec<_> = (0..3)
        .map(|_| {
            desk.command("test a.rs t")
                .env("GRUNDY_JUDGE_CACHE", desk.path("cache"))
                .spawn()
                .unwrap()
        })
        .collect();
    assert!(judges.into_iter().all(|judge| judge.wait_with_output().unwrap().status.success()));
    assert_eq!(
        desk.path("cache").read_dir().unwrap().count(),
        3,
        "one build, its list of headers, and the compilers' own folder"
    );
}

#[test]
fn a_compile_error_carries_the_compilers_message() {
    let desk = desk();
    let rust = desk.write("a.rs", "fn main() { missing(); }").verdict("nim a.rs", "CE");
    assert!(failure(&rust, "message").contains("cannot find function `missing`"), "{rust}");
    needs!("python3");
    let python = desk.write("a.py", "\nprint(").verdict("test a.py t", "CE");
    assert!(failure(&python, "message").contains("line 2"), "{python}");
}

#[test]
fn what_cannot_be_built_is_no_verdict() {
    let desk = desk();
    desk.write("a.cpp", "int main() {}").write("a.xyz", "");
    Ran::of(desk.command("nim a.cpp").env("PATH", desk.path("tmp")))
        .says(2, &["g++ is not installed", "install the GNU C++ compiler"]);
    desk.run("nim a.xyz").says(2, &["not executable", ".cpp", "--language"]);
    desk.run("nim absent.cpp").says(2, &["cannot read absent.cpp"]);
}

#[test]
fn a_config_file_adds_a_language() {
    let desk = desk();
    desk.write("a.shell", "echo ok").write("config/grundy-judge/judge.toml", "\u{feff}[languages.sh]\r\nextensions = ['.shell']\r\nrun = 'sh {source}'\r\ntime_factor = 3\r\n");
    assert_eq!(desk.verdict("test a.shell t", "AC")["time_limit_seconds"], 6.0);
    desk.write("a.txt", "echo ok").verdict("test a.txt t --language sh", "AC");
    desk.write("bad.toml", "[languages.sh]\nrnu = 'sh'")
        .run("test a.shell t --config bad.toml")
        .says(2, &["bad.toml", "line 2", "rnu"]);
}
