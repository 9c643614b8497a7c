//! Every command, flag and exit status.

use std::process::Command;

use crate::harness::{Desk, needs, wait_until};

const LIMITS: &str = "--time-limit 1.5 --memory-limit 64";
const BUILD: &str = "--sanitize --language cpp";

#[test]
fn every_command_and_flag_parses() {
    let desk = Desk::new();
    let mut commands = vec!["list --json".to_owned(), "new folder".to_owned()];
    let mut add = |command: String| commands.push(command + " --config judge.toml");
    for amount in ["--time 0.5 --jobs 2", "--cases 9 -j 2"] {
        add(format!("nim a --seed 1 {amount} --batch 3 {LIMITS} {BUILD} --json"));
        add(format!("all --seed 1 {amount} --batch 3 {LIMITS} --json"));
        add(format!("stress a --gen g --brute b --seed 1 {amount} {LIMITS} {BUILD} --json"));
    }
    for flag in ["--exact", "--ignore-case", "--tolerance 1e-6", "--checker c", "--validator v"] {
        add(format!("test a tests {flag} --verbatim --jobs 2 {LIMITS} {BUILD} --json"));
        add(format!("stress a --gen g --brute b {flag}"));
    }
    add(format!("bench nim a b --runs 3 --seed 1 {LIMITS} --json"));
    for command in [
        "nim a --watch",
        "test a tests -j 2",
        "show nim --solution --json",
        "solve nim file --effort 9 --json",
        "explain nim file --effort 9 --json",
        "gen nim --size small --seed 1 --json",
        "gen nim --size max",
        "explore nim --up-to 9 --case '2 / 1 1' --svg a.svg --json",
        "explore nim --csv",
        "play nim --case '2 / 1 1' --second",
        "play nim --seed 1",
        "export nim folder --format kattis --seed 1 --json",
        "export nim folder --format oj",
    ] {
        add(command.into());
    }
    // A last --help stops the run, but only after all that comes before it has been parsed.
    for command in commands {
        let ran = desk.run(&format!("{command} --help"));
        assert_eq!(ran.code, 0, "{command}: {}", ran.err);
    }
    for wrong in ["list --no-such-flag", "gen nim --size no-such-size"] {
        assert_eq!(desk.run(&format!("{wrong} --help")).code, 2, "{wrong}");
    }
}

#[test]
fn no_command_has_become_a_problems_name() {
    // An unknown word is taken for a problem, and would get the general help.
    let desk = Desk::new();
    let commands =
        "all list show solve explain gen bench test stress new explore play export completions";
    for command in commands.split(' ') {
        desk.run(&format!("{command} -h")).says(0, &[&format!("judge {command}")]);
        desk.run(&format!("help {command}")).says(0, &[&format!("judge {command}")]);
    }
}

#[test]
fn the_version_and_completions_are_printed() {
    let desk = Desk::new();
    for flag in ["--version", "-V"] {
        desk.run(flag).says(0, &[env!("CARGO_PKG_VERSION")]);
    }
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        desk.run(&format!("completions {shell}")).says(0, &["explore"]);
    }
}

#[test]
fn new_writes_a_folder_that_agrees_with_its_sample() {
    needs!("python3");
    let desk = Desk::new();
    desk.run("new game").says(0, &[]);
    assert_eq!(desk.run("solve game game/samples/1.in").out, desk.read("game/samples/1.out"));
    assert_eq!(desk.run("new game").code, 2);
}

#[test]
fn each_verdict_has_its_name_and_exit_status() {
    let desk = Desk::new();
    desk.write("tests/1.in", "1\n").write("tests/1.out", "1\n");
    for (script, flags, verdict) in [
        ("echo 1", "", "AC"),
        ("echo 2", "", "WA"),
        ("exit 3", "", "RE"),
        ("exec sleep 20", "--time-limit 0.05", "TLE"),
        ("exec head -c 300000000 /dev/zero", "--time-limit 10", "OLE"),
        ("exec dd if=/dev/zero of=/dev/null bs=64M count=4", "--memory-limit 16", "MLE"),
    ] {
        desk.script("mine", script).verdict(&format!("test ./mine tests {flags}"), verdict);
    }
    desk.write("broken.rs", "fn main( {").verdict("test broken.rs tests", "CE");
}

#[test]
fn each_comparison_flag_changes_a_verdict() {
    let desk = Desk::new();
    desk.write("tests/1.in", "1\n").write("tests/1.out", "Yes 0.5\n");
    desk.script("testlib", "grep -q 1 \"$1\" && grep -q other \"$2\" && grep -q Yes \"$3\"");
    desk.script(
        "kattis",
        "grep -q other && grep -q Yes \"$2\" && [ -d \"$3\" ] && exit 42\nexit 43",
    );
    for (output, flag, without, with) in [
        ("Yes   0.5", "--exact", "AC", "WA"),
        ("YES 0.5", "--ignore-case", "WA", "AC"),
        ("Yes 0.5001", "--tolerance 1e-3", "WA", "AC"),
        ("other", "--checker ./testlib", "WA", "AC"),
        ("Yes 0.5", "--checker ./testlib", "AC", "WA"),
        ("other", "--validator ./kattis", "WA", "AC"),
        ("Yes 0.5", "--validator ./kattis", "AC", "WA"),
    ] {
        desk.script("mine", &format!("echo '{output}'"));
        desk.verdict("test ./mine tests", without);
        desk.verdict(&format!("test ./mine tests {flag}"), with);
    }
}

#[test]
fn what_cannot_be_judged_is_exit_2() {
    let desk = Desk::new();
    desk.script("mine", "cat").script("fails", "exit 1");
    desk.write("bad.in", "2\n1 x\n").write("broken/problem.toml", "input = [");
    for command in [
        "--no-such-flag",
        "no-such-game",
        "nim missing.cpp",
        "solve nim bad.in",
        "show ./broken",
        "test ./mine missing",
        "stress ./mine --gen ./fails --brute ./mine",
    ] {
        let ran = desk.run(command);
        assert_eq!(ran.code, 2, "{command}");
        assert!(ran.out.is_empty() && !ran.err.is_empty(), "{command}");
    }
}

#[test]
fn an_interrupt_is_exit_130() {
    let desk = Desk::new();
    let started = desk.path("started");
    desk.script("mine", &format!("touch '{}'; exec sleep 20", started.display()));
    let mut judge = desk.command("nim ./mine --time-limit 20 --no-sandbox").spawn().unwrap();
    wait_until("the solution starts", || started.exists());
    let signal = format!("kill -INT {}", judge.id());
    assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    assert_eq!(judge.wait().unwrap().code(), Some(130));
}
