//! `judge.toml`, with every key and placeholder.

use serde_json::json;

use super::{assert_holds, copy};
use crate::harness::{Desk, needs};

/// A desk with the stored config, and one test that expects `output`.
fn desk_expecting(output: &str) -> Desk {
    let desk = Desk::new();
    copy(&desk, "config", ".");
    desk.run("trust").says(0, &[]);
    desk.write("tests/1.in", "1\n").write("tests/1.out", output);
    desk
}

#[test]
fn a_new_language_is_probed_built_and_run() {
    let desk = desk_expecting("one two probed text 256 256");
    desk.write("a.words", "one\n").write("a.words.more", "two\n");
    let report = desk.verdict("test a.words tests", "AC");
    assert_holds(&report, json!({"time_limit_seconds": 5.0, "memory_limit_mb": 296}));

    // The second file is known only through {deps}, and the stack stops at 1024.
    desk.write("a.words.more", "three\n").write("tests/1.out", "one three probed text 2000 1024");
    desk.verdict("test a.words tests --memory-limit 2000", "AC");
}

#[test]
fn sanitize_adds_its_flags_to_the_build() {
    let desk = desk_expecting("one two sanitized probed text 256 256");
    desk.write("a.wd", "one\n").write("a.wd.more", "two\n");
    desk.verdict("test a.wd tests --sanitize", "AC");
}

#[test]
fn a_build_may_be_one_command_and_a_language_may_be_named() {
    let desk = desk_expecting("copy");
    desk.write("a.txt", "copy\n").verdict("test a.txt tests --language copied", "AC");
}

#[test]
fn class_is_the_main_class() {
    let desk = desk_expecting("Game");
    desk.write("a.named", "public class Game { public static void main(String[] a) {} }\n");
    desk.verdict("test a.named tests", "AC");
}

#[test]
fn install_is_told_to_a_user_who_lacks_the_compiler() {
    let desk = desk_expecting("1");
    desk.write("a.absent", "1\n").run("test a.absent tests").says(2, &["the Absent toolkit"]);
}

#[test]
fn a_built_in_language_keeps_the_keys_that_are_not_given() {
    needs!("gcc");
    let desk = desk_expecting("7");
    desk.write("a.c", "#include <stdio.h>\nint main(void) { puts(\"7\"); }\n");
    assert_eq!(desk.verdict("test a.c tests", "AC")["time_limit_seconds"], 6.0);
}

#[test]
fn the_flag_comes_before_the_current_folder_and_that_before_the_home() {
    let desk = Desk::new();
    desk.write("a.say", "").write("tests/1.in", "1\n");
    for (file, flag) in [
        ("config/grundy-judge/judge.toml", ""),
        ("judge.toml", ""),
        ("other.toml", "--config other.toml"),
    ] {
        desk.write(file, format!("[languages.say]\nextensions = ['say']\nrun = 'echo {file}'\n"));
        desk.run("trust");
        desk.write("tests/1.out", file).verdict(&format!("test a.say tests {flag}"), "AC");
    }
}
