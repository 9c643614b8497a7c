//! A verdict does not depend on the load, the shell's environment, its limits or its signals.

use std::path::Path;
use std::process::Command;

use rustix::process::{Pid, Signal, kill_process};

use super::{ONE_NUMBER, game, one_test};
use crate::harness::{Ran, needs, wait_until};

#[test]
fn time_spent_waiting_for_a_core_is_not_the_programs() {
    needs!("gcc", "taskset", "timeout");
    let desk = one_test("1\n", "ok\n");
    let source = "#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < CLOCKS_PER_SEC / 4) {} puts(\"ok\"); }";
    desk.write("a.c", source).verdict("test a.c t", "AC");
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let core = cores.trim().split([',', '-']).next().unwrap();
    let spin = ["-c", core, "timeout", "30", "sh", "-c", "while :; do :; done"];
    let loops: Vec<_> =
        (0..6).map(|_| Command::new("taskset").args(spin).spawn().unwrap()).collect();
    let line = format!("exec taskset -c {core}");
    let ran = Ran::of(&mut desk.command_after(&line, "test a.c t --time-limit 0.4"));
    for mut busy in loops {
        kill_process(Pid::from_child(&busy), Signal::TERM).unwrap();
        busy.wait().unwrap();
    }
    ran.says(0, &["Accepted"]);
}

#[test]
fn the_shells_variables_do_not_reach_a_solution() {
    let desk = one_test("1\n", "C.UTF-8\n");
    desk.script("a", "echo $PYTHONUNBUFFERED $JAVA_TOOL_OPTIONS $LC_NUMERIC $LC_ALL");
    let line = "PYTHONUNBUFFERED=1 JAVA_TOOL_OPTIONS=-Xmx1m LC_NUMERIC=ru_RU LC_ALL=C exec";
    Ran::of(&mut desk.command_after(line, "test a t")).says(0, &["Accepted"]);
}

#[test]
fn a_stack_that_the_shell_holds_is_lifted_or_named() {
    needs!("gcc");
    let desk = one_test("1\n", "1000000\n");
    let source = "#include <stdio.h>\nint f(int n) { volatile char frame[64]; frame[0] = 1; return n ? f(n - 1) + frame[0] : 0; }\nint main() { printf(\"%d\", f(1000000)); }";
    desk.write("a.c", source);
    let after = |line| Ran::of(&mut desk.command_after(line, "test a.c t"));
    after("ulimit -S -s 8192; exec").says(0, &["Accepted"]);
    after("ulimit -s 8192; exec").says(2, &["the shell holds the stack to 8 MB", "ulimit -S -s"]);
    desk.write("null.c", "int main() { return *(volatile int *)0; }").script("one", "echo 1");
    let stress = "stress null.c --gen one --brute one --cases 5";
    Ran::of(&mut desk.command_after("ulimit -s 3072; exec", stress))
        .says(2, &["UNSURE", "The crash may be because the shell holds the stack to 3 MB"]);
}

#[test]
fn a_blocked_or_ignored_sigchld_changes_nothing() {
    needs!("python3");
    let desk = one_test("1\n", "1\n");
    desk.script("a", "cat");
    for change in ["pthread_sigmask(SIG_BLOCK, [SIGCHLD])", "signal(SIGCHLD, SIG_IGN)"] {
        let line = format!(
            "exec python3 -c 'import os, sys; from signal import *; {change}; os.execv(sys.argv[1], sys.argv[1:])'"
        );
        Ran::of(&mut desk.command_after(&line, "test a t")).says(0, &["Accepted"]);
    }
}

#[test]
fn a_hang_up_under_nohup_is_ignored() {
    needs!("nohup");
    let desk = one_test("1\n", "1\n");
    let [began, go] = ["began", "go"].map(|name| desk.path(name).display().to_string());
    desk.script("a", &format!("touch {began}; until [ -e {go} ]; do sleep 0.05; done; cat"));
    let judge =
        desk.command_after("exec nohup", "test a t --time-limit 20 --no-sandbox").spawn().unwrap();
    wait_until("the solution runs", || Path::new(&began).exists());
    kill_process(Pid::from_child(&judge), Signal::HUP).unwrap();
    desk.write("go", "");
    assert_eq!(judge.wait_with_output().unwrap().status.code(), Some(0));
}

#[test]
fn busy_rules_end_with_a_judge_that_is_killed() {
    needs!("python3");
    // One call of a built-in, which no handler of a signal interrupts.
    let rules = "import os\ndef moves(n):\n    with open('pid', 'w') as f: f.write(f'{os.getpid()} ')\n    return [sum(range(10**10))]";
    let desk = game(ONE_NUMBER, rules);
    let mut judge = desk.command("explore g --no-sandbox").spawn().unwrap();
    let pid = || std::fs::read_to_string(desk.path("g/pid")).unwrap_or_default();
    wait_until("the rules run", || pid().ends_with(' '));
    judge.kill().unwrap();
    judge.wait().unwrap();
    let stat = Path::new("/proc").join(pid().trim()).join("stat");
    wait_until("the rules end", || {
        !std::fs::read_to_string(&stat).is_ok_and(|it| !it.contains(") Z"))
    });
}
