//! Programs that break judges, and the verdict that each must get.

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::harness::{Desk, failure, is_gone, needs, wait_until};

/// Runs a C++ `main` body on one test whose answer is `ok`.
#[track_caller]
fn trial(body: &str, flags: &str, verdict: &str) -> Value {
    desk_with(body).verdict(&format!("test a.cpp t {flags}"), verdict)
}

/// A desk with that test, and with `a.cpp`. Its `depth(n)` recurses `n` calls deep.
fn desk_with(body: &str) -> Desk {
    let desk = Desk::new();
    let headers = ["cassert", "cstdio", "cstdlib", "cstring", "ctime", "unistd.h"]
        .map(|header| format!("#include <{header}>\n"))
        .concat();
    let depth = "int depth(int n) { volatile char frame[100]; frame[0] = 1; return n ? depth(n - 1) + frame[0] : 0; }";
    desk.write("a.cpp", format!("{headers}{depth}\nint main() {{ {body} }}\n"))
        .write("t/1.in", "1\n")
        .write("t/1.out", "ok\n");
    desk
}

#[test]
fn an_endless_loop_is_stopped_by_its_cpu_time() {
    needs!("g++");
    let report = trial("for (volatile int i = 0;;) i = 1;", "--time-limit 0.3", "TLE");
    assert!((0.3..0.55).contains(&report["slowest_seconds"].as_f64().unwrap()), "{report}");
}

#[test]
fn a_sleeper_is_said_to_be_idle() {
    needs!("g++");
    assert!(failure(&trial("sleep(20);", "--time-limit 0.1", "TLE"), "message").contains("idle"));
}

#[test]
fn finishing_over_the_limit_is_too_late() {
    needs!("g++");
    trial("while (clock() < CLOCKS_PER_SEC / 200) {} puts(\"ok\");", "--time-limit 0.003", "TLE");
}

#[test]
fn a_time_out_that_does_not_repeat_is_only_a_note() {
    for jobs in [1, 2] {
        let desk = Desk::new();
        let log = desk.path("runs").display().to_string();
        let slow_at_first =
            format!("echo >>{log}; n=$(wc -l <{log}); while [ $n = 1 ]; do :; done");
        desk.script("a", &format!("{slow_at_first}; echo ok"));
        desk.write("t/1.in", "1\n").write("t/1.out", "ok\n");
        let report =
            desk.verdict(&format!("test a t --time-limit 0.3 --jobs {jobs} --no-sandbox"), "AC");
        assert_eq!((report["runs"].as_u64(), desk.read("runs").len()), (Some(1), 2));
        assert!(report["notes"].to_string().contains("1 run that went over"), "{report}");
    }
}

#[test]
fn endless_output_is_cut_off() {
    needs!("g++");
    let endless = |stream| {
        format!(
            "static char b[4096]; memset(b, 'x', sizeof b); for (;;) fwrite(b, 1, sizeof b, {stream});"
        )
    };
    assert!(failure(&trial(&endless("stdout"), "", "OLE"), "actual").len() < 10_000);
    assert!(
        failure(&trial(&endless("stderr"), "--time-limit 0.2", "TLE"), "stderr").len() < 20_000
    );
}

#[test]
fn endless_output_is_cut_off_in_runtimes_that_survive_the_signal() {
    needs!("python3", "javac");
    let desk = desk_with("");
    desk.write("a.py", "while True:\n    print('x' * 9999)\n").verdict("test a.py t", "OLE");
    desk.write("a.java", "class A { public static void main(String[] a) { for (String s = \"x\".repeat(9999);;) System.out.println(s); } }").verdict("test a.java t", "OLE");
}

#[test]
fn memory_is_stopped_near_the_limit_even_in_a_child() {
    needs!("g++");
    // It takes 1 MB every 10 ms, up to 200 MB. So the judge may be 0.3 s late and still pass.
    let hog = "for (int i = 0; i < 200; i++) { volatile char *p = (char *)malloc(1 << 20); for (int j = 0; j < 1 << 20; j += 4096) p[j] = 1; usleep(10000); }";
    let in_a_child = format!("if (fork()) sleep(20); {hog}");
    for body in [hog, &in_a_child] {
        let report = trial(body, "--memory-limit 64 --time-limit 10", "MLE");
        let peak = report["peak_memory_mb"].as_f64().unwrap();
        assert!((64.0..96.0).contains(&peak), "stopped at {peak} MB");
    }
}

#[test]
fn a_tiny_program_shows_a_few_megabytes_beside_a_large_memo() {
    let report = Desk::new().verdict("counter-game --cases 2000", "AC");
    let peak = report["peak_memory_mb"].as_f64().unwrap();
    assert!(peak < 12.0, "{peak} MB");
}

#[test]
fn the_stack_may_grow_to_the_memory_limit() {
    needs!("g++");
    trial("if (depth(1000000) == 1000000) puts(\"ok\");", "", "AC");
    trial(
        "volatile char big[20 << 20]; for (int i = 0; i < 20 << 20; i += 512) big[i] = 1; if (big[512]) puts(\"ok\");",
        "",
        "AC",
    );
}

#[test]
fn a_crash_names_its_signal_and_leaves_no_core() {
    needs!("g++");
    let report = trial("assert(depth(1) == 2);", "", "RE");
    assert!(failure(&report, "message").contains("SIGABRT"), "{report}");
    assert!(failure(&report, "stderr").contains("depth(1) == 2"), "{report}");
    assert!(failure(&trial("*(volatile int *)8 = 1;", "", "RE"), "message").contains("SIGSEGV"));
    desk_with("")
        .script("limit", "[ \"$(ulimit -c)\" = 0 ] && echo ok")
        .verdict("test limit t", "AC");
}

#[test]
fn the_exit_status_counts_and_debug_text_does_not() {
    let desk = desk_with("");
    let report = desk.script("three", "echo ok; exit 3").verdict("test three t", "RE");
    assert!(failure(&report, "message").contains("status 3"), "{report}");
    desk.script("chatty", "echo debugging >&2; echo ok").verdict("test chatty t", "AC");
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_left_behind_is_ended_even_in_its_own_session() {
    for start in ["", "setsid"] {
        let desk = desk_with("");
        let pid = desk.path("pid").display().to_string();
        desk.script("leaver", &format!("{start} sh -c 'echo $$ > {pid}; exec sleep 60' &\nuntil [ -s {pid} ]; do sleep 0.01; done\necho ok"));
        desk.verdict("test leaver t --no-sandbox", "AC");
        assert!(is_gone(&desk, "pid"));
    }
}

#[test]
fn large_inputs_and_outputs_cannot_deadlock() {
    let desk = desk_with("");
    let large = "123456789\n".repeat(1 << 20);
    desk.write("t/1.in", &large).script("deaf", "echo ok").verdict("test deaf t", "AC");
    desk.write("t/1.out", &large)
        .script("eager", "yes 123456789 | head -n 1048576; cat > /dev/null")
        .verdict("test eager t", "AC");
}

#[test]
#[cfg(target_os = "linux")]
fn an_interrupt_leaves_no_process_and_no_scratch_folder() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let desk = Desk::new();
        desk.write("pid", "").script(
            "sleeper",
            &format!("setsid sleep 60 & echo $! > {}; wait", desk.path("pid").display()),
        );
        let mut judge =
            desk.command("nim sleeper --time-limit 30 --jobs 1 --no-sandbox").spawn().unwrap();
        wait_until("the solution has started", || desk.read("pid").ends_with('\n'));
        kill_process(Pid::from_child(&judge), signal).unwrap();
        let status = judge.wait().unwrap();
        if signal == Signal::KILL {
            wait_until("the solution is gone", || is_gone(&desk, "pid"));
        } else {
            assert_eq!(status.code(), Some(130));
            assert!(is_gone(&desk, "pid"));
            assert_eq!(desk.path("tmp").read_dir().unwrap().count(), 0);
        }
    }
}
