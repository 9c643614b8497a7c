//! A `judge.toml` that is merely found runs nothing until the user agrees to it.

use std::fs::File;

use crate::harness::{Desk, Ran, needs};

const CONFIG: &str = "[languages.say]\nextensions = ['say']\nrun = 'echo ran'\n";
const TEST: &str = "test a.say t";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("judge.toml", CONFIG).write("a.say", "");
    desk.write("t/1.in", "1").write("t/1.out", "ran");
    desk
}

#[test]
fn trust_is_in_one_text_at_one_place() {
    let desk = desk();
    desk.run(TEST).says(2, &["not trusted", "judge trust"]);
    desk.run("trust").says(0, &["trusted until it changes"]);
    desk.verdict(TEST, "AC");
    desk.write("other/judge.toml", CONFIG);
    Ran::of(desk.command("test ../a.say ../t").current_dir(desk.path("other")))
        .says(2, &["not trusted"]);
    desk.write("judge.toml", CONFIG.replace("echo", "printf")).run(TEST).says(2, &["not trusted"]);
}

#[test]
fn no_command_runs_before_that_even_without_the_sandbox() {
    needs!("python3");
    let desk = desk();
    let touch = format!("'touch {}'", desk.path("trace").display());
    let config = format!("[languages.python]\nprobe = {touch}\n[rules]\npython = {touch}");
    desk.write("judge.toml", config).write("a.py", "").run("new g").says(0, &[]);
    for command in ["test a.py t", "nim a.py", "show g", "g", "stress a.py --gen a.py --brute a.py"]
    {
        desk.run(&format!("{command} --no-sandbox")).says(2, &["not trusted"]);
    }
    assert!(!desk.path("trace").exists());
}

#[test]
fn a_named_file_the_users_own_and_one_without_commands_need_none() {
    let desk = desk();
    desk.verdict(&format!("{TEST} --config judge.toml"), "AC");
    desk.write("judge.toml", "[languages.python]\ntime_factor = 3").script("mine", "echo ran");
    desk.verdict("test mine t", "AC");
    std::fs::remove_file(desk.path("judge.toml")).unwrap();
    desk.write("config/grundy-judge/judge.toml", CONFIG).verdict(TEST, "AC");
}

#[test]
fn a_terminal_is_asked_once() {
    needs!("python3");
    let desk = desk();
    let on_terminal = "exec python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])'";
    let answering = |answer: &str| {
        let typed = File::open(desk.write("typed", answer).path("typed")).unwrap();
        Ran::of(desk.command_after(on_terminal, TEST).stdin(typed))
    };
    answering("\n").says(0, &["run = 'echo ran'", "Trust it? [y/N]", "not trusted"]);
    answering("y\n").says(0, &["Trust it?", "Accepted"]);
    desk.verdict(TEST, "AC");
}
