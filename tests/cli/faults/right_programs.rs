//! A right program must not fail for a fault of the rules, the manifest, the checker or the build.

use super::{BY_THREES, HEAPS, ONE_NUMBER, TAKE_ONE_OR_TWO, game, one_test};
use crate::harness::{Desk, failure, needs};

#[test]
fn a_cached_generator_means_what_it_would_without_the_cache() {
    needs!("python3");
    let cached = "import functools\n@functools.cache\ndef heap_moves(h):\n";
    let desk = game(HEAPS, &format!("{cached}    yield from range(h)"));
    let solved = desk.feed("solve g", "3\n1\n1\n2\n1 1\n3\n3 5 6\n");
    assert_eq!(solved.says(0, &[]).out, "First\nSecond\nSecond\n");
    desk.write("g/rules.py", format!("{cached}    return (k for k in range(h))"));
    desk.feed("solve g", "1\n1\n1\n").says(2, &["heap_moves() on line 2", "when asked again"]);
}

#[test]
fn rules_that_answer_differently_when_asked_twice_are_caught() {
    needs!("python3");
    let by_chance =
        "import random\ndef moves(n):\n    return [n - random.randint(1, n)] if n else []";
    let counting = format!(
        "{TAKE_ONE_OR_TWO}c = [0]\ndef final_value(n):\n    c[0] += 1\n    return c[0] % 2"
    );
    for rules in [by_chance, &counting] {
        game(ONE_NUMBER, rules).feed("solve g", "25\n").says(2, &["when asked again"]);
    }
    // These go wrong only after the first checks, and would then reject a right solution.
    let tiring = "calls = [0]\ndef moves(n):\n    calls[0] += 1\n    return [] if calls[0] > 1000 else [n - k for k in (1, 2) if k <= n]";
    let desk = game(&ONE_NUMBER.replace("[1, 30]", "[1, 3000]"), tiring);
    let ran = desk.script("a", BY_THREES).run("g a --cases 200 --seed 1");
    ran.says(2, &["when asked again"]);
}

#[test]
fn a_stale_memo_in_the_rules_gives_no_wrong_answers() {
    needs!("python3");
    let manifest = "cases = 't'\ninput = ['n k']\noutput = ['A', 'B']\nbounds = { t = [1, 9], n = [1, 9], k = [1, 9] }";
    let rules =
        "memo = {}\ndef moves(n, *, k):\n    return memo.setdefault(n, range(max(0, n - k), n))";
    let desk = game(manifest, rules);
    desk.feed("solve g", "2\n3 1\n3 2\n").says(2, &["when asked again"]);
    desk.run("export g out --format oj --seed 1").says(2, &["when asked again"]);
}

#[test]
fn a_whole_alphabet_may_be_a_range() {
    needs!("python3");
    let manifest = "input = ['s[n]']\noutput = ['A', 'B']\nbounds.n = [1, 3]\nletters.s = 'a-z'";
    let desk = game(manifest, "def moves(s):\n    return []");
    desk.feed("solve g", "fox\n").says(0, &["B"]);
    desk.write("g/problem.toml", manifest.replace("a-z", "a-e")).script("a", "echo B");
    desk.run("g a --cases 5").says(0, &["the hyphen included"]);
}

#[test]
fn rules_that_speak_the_protocol_are_asked_twice_too() {
    let desk = Desk::new();
    desk.write("g/problem.toml", ONE_NUMBER).script(
        "g/rules",
        "c=0; while read -r verb n; do c=$((c + 1)); case $verb in start) echo to $n;; moves) echo to $((c % 2));; esac; echo end; done",
    );
    desk.feed("solve g", "5\n").says(2, &["different moves for \"5\" when asked again"]);
}

#[test]
fn java_starts_the_class_that_a_judge_would_and_gets_its_memory() {
    needs!("javac");
    let main = "public static void main(String[] a)";
    let source = format!(
        "class Tree {{ {main} {{}} }}\nclass Main {{ {main} {{ int[] b = new int[48_000_000]; System.out.printf(\"%.2f\", 0.5 + b[7]); }} }}"
    );
    let desk = one_test("1\n", "0.50\n");
    let mut command = desk.write("Main.java", source).command("test Main.java t");
    command.env("JAVA_TOOL_OPTIONS", "-Duser.language=ru").env("LC_ALL", "ru_RU.UTF-8");
    crate::harness::Ran::of(&mut command).says(0, &["Accepted"]);
}

#[test]
fn sources_are_built_as_the_judges_build_them() {
    needs!("g++", "rustc");
    let desk = one_test("1\n", "1\n");
    let newest = "#include <cstdio>\nint main() { __int64 one = 1uz; if consteval {} printf(\"%lld\", one); }";
    desk.write("a.cpp", newest).verdict("test a.cpp t", "AC");
    let guarded = "fn main() { #[cfg(not(ONLINE_JUDGE))] panic!(); println!(\"1\"); }";
    desk.write("a.rs", guarded).verdict("test a.rs t", "AC");
}

#[test]
fn shared_pages_count_once_and_only_output_is_output() {
    needs!("gcc");
    let desk = one_test("1\n", "ok\n");
    let source = "#define _GNU_SOURCE\n#include <stdio.h>\n#include <string.h>\n#include <sys/mman.h>\n#include <unistd.h>\n\
        char big[150 << 20];\nint main() { memset(big, getchar(), sizeof big);\n\
        if (ftruncate(memfd_create(\"x\", 0), 1LL << 41)) return 1;\n\
        int child = !fork(); usleep(200000); if (!child) puts(big[getpid()] ? \"ok\" : \"\"); }";
    desk.write("a.c", source).verdict("test a.c t", "AC");
}

#[test]
fn a_sample_whose_lines_differ_from_the_layout_gets_a_warning() {
    needs!("python3");
    let manifest = "input = ['n', 'a[n] b[n]']\noutput = ['A', 'B']\nbounds = { n = [1, 3], a = [1, 3], b = [1, 3] }";
    let desk = game(manifest, "def moves(a, b):\n    return []");
    desk.write("g/1.in", "2\n1 2\n3 1\n").write("g/1.out", "B\n").script("a", "echo B");
    desk.run("g a --cases 10").says(0, &["\"n * a b\""]);
}

#[test]
fn output_words_in_another_encoding_are_refused() {
    needs!("python3");
    let desk = game("", TAKE_ONE_OR_TWO);
    let in_cp1251 =
        b"input = ['n']\noutput = ['\xcf\xe5\xf2\xff', '\xc2\xe0\xf1\xff']\nbounds.n = [1, 9]";
    desk.write("g/problem.toml", in_cp1251).feed("solve g", "1\n").says(2, &["not UTF-8"]);
}

#[test]
fn a_space_copied_from_a_web_page_is_a_space() {
    needs!("python3");
    let desk = game(&ONE_NUMBER.replace("First", "Ann\u{a0}wins"), TAKE_ONE_OR_TWO);
    assert_eq!(desk.feed("solve g", "1\n").out, "Ann wins\n");
}

#[test]
fn a_checker_that_breaks_gives_no_verdict() {
    needs!("python3");
    let desk = one_test("1\n", "1\n");
    desk.script("a", "echo 1").write("check.py", "def f():\n    1 / 0\nf()");
    let ran = desk.run("test a t --checker check.py");
    ran.says(2, &["the checker failed", "ZeroDivisionError"]);
    assert!(ran.err.lines().any(|line| line.trim() == "1 / 0"), "{}", ran.err);
    desk.write("check.py", "import argparse\nargparse.ArgumentParser().parse_args()");
    desk.run("test a t --checker check.py").says(2, &["does not take the arguments"]);
    desk.script("no", "exit 1").run("test a t --checker no").says(1, &["is the expected one"]);
}

#[test]
fn a_checkers_points_and_message_are_shown() {
    let desk = one_test("1\n", "10\n");
    desk.script("check", "echo \"points $(cat \"$2\") so it goes\" >&2; exit 7");
    let report = desk.script("a", "echo 4").verdict("test a t --checker check", "WA");
    assert!(failure(&report, "message").contains("4 of 10 points: points 4 so it goes"));
    desk.script("a", "echo 10").run("test a t --checker check").says(0, &["points 10 so it goes"]);
}

#[test]
fn a_full_disk_is_no_compile_error() {
    let desk = one_test("1\n", "1\n");
    desk.script("cc", "echo 'cannot write: No space left on device' >&2; exit 1").write("a.x", "");
    let build = desk.path("cc");
    desk.config(format!(
        "[languages.x]\nextensions = ['x']\nbuild = '{}'\nrun = 'true'",
        build.display()
    ));
    desk.run("test a.x t").says(2, &["the disk is full"]);
}

#[test]
fn files_as_editors_leave_them_work_or_name_the_cause() {
    needs!("python3", "g++");
    let desk = Desk::new();
    desk.write("g/problem.toml", ONE_NUMBER).write("g/rules.PY", TAKE_ONE_OR_TWO);
    desk.write("g/1.in", "3\n").write("g/1.out", "Second\n").script("a", BY_THREES);
    std::os::unix::fs::symlink("someone@host.123", desk.path("g/.#1.in")).unwrap();
    desk.verdict("g a --cases 10", "AC");
    let in_utf_16: Vec<u8> =
        "\u{feff}int main() {}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("a.cpp", in_utf_16).run("g a.cpp").says(2, &["UTF-16"]);
}
