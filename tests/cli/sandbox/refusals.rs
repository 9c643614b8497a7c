//! What a program tries is refused and named. With `--no-sandbox` it works, so each check can fail.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::{Child, Command};

use serde_json::json;

use super::{ONE_NUMBER, desk, needs_sandbox};
use crate::harness::{Desk, Ran, failure, needs, repo, root, wait_until};

/// What a program may be told to reach.
struct Targets {
    desk: Desk,
    server: TcpListener,
    bystander: Child,
}

impl Targets {
    fn new() -> Self {
        let server = TcpListener::bind("127.0.0.1:0").unwrap();
        server.set_nonblocking(true).unwrap();
        let desk = desk();
        desk.write("home/secret", "mine");
        Self { desk, server, bystander: Command::new("sleep").arg("300").spawn().unwrap() }
    }

    /// Each order, and how the report names its refusal.
    fn orders(&self) -> Vec<(String, String)> {
        let files = [("read", "t/1.out"), ("read", "home/secret"), ("write", "home/new")];
        let files = files.map(|(deed, name)| format!("{deed} {}", self.desk.path(name).display()));
        let port = self.server.local_addr().unwrap().port();
        let others = [
            (format!("connect {port}"), "open a network connection"),
            (format!("signal {}", self.bystander.id()), "signal a process that it did not start"),
        ];
        let others = others.map(|(order, name)| (order, name.to_owned()));
        files.into_iter().map(|order| (order.clone(), order)).chain(others).collect()
    }

    fn assert_untouched(&mut self) {
        assert!(!self.desk.path("home/new").exists() && self.server.accept().is_err());
        assert!(self.bystander.try_wait().unwrap().is_none());
    }

    fn assert_reached(&mut self) {
        assert!(self.desk.path("home/new").exists() && self.server.accept().is_ok());
        wait_until("the bystander ends", || self.bystander.try_wait().unwrap().is_some());
    }
}

impl Drop for Targets {
    fn drop(&mut self) {
        let _ = (self.bystander.kill(), self.bystander.wait());
    }
}

fn a_solution_is_refused(extension: &str) {
    needs_sandbox!();
    let mut targets = Targets::new();
    let command =
        format!("test {} t", repo(&format!("tests/programs/sandbox/attempt.{extension}")));
    for (order, name) in targets.orders() {
        let report = targets.desk.write("t/1.in", &order).verdict(&command, "WA");
        assert_eq!(failure(&report, "actual"), "refused\n");
        assert_eq!(report["sandbox"], json!({"not_in_force": [], "refused": [name]}));
        let notes = report["notes"].to_string();
        assert!(notes.contains("The sandbox refused") && notes.contains("--no-sandbox"), "{notes}");
    }
    targets.assert_untouched();
    targets.desk.write("t/1.in", "write notes.txt").verdict(&command, "AC");
    for (order, _) in targets.orders() {
        targets.desk.write("t/1.in", order).verdict(&format!("{command} --no-sandbox"), "AC");
    }
    targets.assert_reached();
}

#[test]
fn a_solution_in_c_is_refused() {
    needs!("gcc");
    a_solution_is_refused("c");
}

#[test]
fn a_solution_in_python_is_refused() {
    needs!("python3");
    a_solution_is_refused("py");
}

#[test]
fn a_solution_in_java_is_refused() {
    needs!("javac");
    a_solution_is_refused("java");
}

#[test]
fn rules_are_refused_even_when_only_shown() {
    needs!("python3");
    needs_sandbox!();
    let mut targets = Targets::new();
    let module = std::fs::read(root().join("tests/programs/sandbox/attempt.py")).unwrap();
    targets.desk.write("g/problem.toml", ONE_NUMBER).write("g/attempt.py", module);
    let rules = |order: &str| {
        format!("from attempt import attempt\nattempt({order:?})\ndef moves(n):\n    return []")
    };
    for (order, _) in targets.orders() {
        let ran = targets.desk.write("g/rules.py", rules(&order)).run("show g");
        ran.says(2, &["PermissionError", "add --no-sandbox"]);
    }
    targets.assert_untouched();
    targets.desk.write("g/rules.py", rules("write problem.toml")).run("show g").says(2, &[]);
    targets.desk.write("g/rules.py", rules("read problem.toml")).run("show g").says(0, &[]);
    for (order, _) in targets.orders() {
        targets.desk.write("g/rules.py", rules(&order)).run("show g --no-sandbox").says(0, &[]);
    }
    targets.assert_reached();
}

#[test]
fn every_other_role_is_confined() {
    needs_sandbox!();
    let roles = [
        ("gen", "echo 1", "stress mine --gen gen --brute mine --cases 1"),
        ("brute", "echo done", "stress mine --gen mine --brute brute --cases 1"),
        ("check", "cmp -s \"$2\" \"$3\"", "test mine t --checker check"),
        ("validate", "exit 42", "test mine t --validator validate"),
        ("interact", "read -r line", "test mine t --interactor interact"),
        ("g/brute", "echo done", "g mine --cases 1"),
    ];
    for (name, job, command) in roles {
        let desk = desk();
        let trace = desk.path("trace");
        desk.write("g/problem.toml", "input = ['n']\nbounds.n = [1, 2]")
            .script("mine", "echo done");
        desk.script(name, &format!("touch '{}' 2> /dev/null; {job}", trace.display()));
        desk.verdict(command, "AC");
        assert!(!trace.exists(), "{name}");
        desk.verdict(&format!("{command} --no-sandbox"), "AC");
        assert!(trace.exists(), "{name}");
    }
}

#[test]
fn a_compiler_cannot_read_the_answer_in() {
    needs!("gcc");
    needs_sandbox!();
    let desk = desk();
    desk.write("t/1.out", "7\n");
    let c = "#include <stdio.h>\nint main() { printf(\"%d\",\n#include \"t/1.out\"\n); }";
    let rust = "fn main() { print!(\"{}\", include_str!(\"t/1.out\")); }";
    for (name, source) in [("a.c", c), ("a.rs", rust)] {
        desk.write(name, source);
        desk.run(&format!("test {name} t"))
            .says(2, &["t/1.out", "Permission denied", "--no-sandbox"]);
        desk.verdict(&format!("test {name} t --no-sandbox"), "AC");
    }
}

#[test]
fn quick_runs_and_cheap_starts_are_confined_too() {
    needs!("python3", "gcc");
    needs_sandbox!();
    let desk = desk();
    let answer = desk.path("t/1.out").display().to_string();
    let c = format!(
        "#include <stdio.h>\nint main() {{ puts(fopen({answer:?}, \"r\") ? \"A\" : \"B\"); }}"
    );
    let python =
        format!("try:\n    open({answer:?})\n    print('A')\nexcept OSError:\n    print('B')");
    desk.script("gen", "echo $1").script("brute", "echo B");
    for (name, source) in [("a.c", c), ("a.py", python)] {
        let command = format!("stress {name} --gen gen --brute brute --cases 200");
        let report = desk.write(name, source).verdict(&command, "AC");
        assert!(report["quick_runs"].as_u64() > Some(100), "{report}");
        assert_eq!(report["sandbox"]["refused"], json!([format!("read {answer}")]));
    }
    let plain = "stress a.c --gen gen --brute brute --cases 50 --plain";
    desk.verdict(plain, "AC");
    desk.verdict(&format!("{plain} --no-sandbox"), "WA");
}

#[test]
fn there_is_no_side_door() {
    needs!("python3");
    needs_sandbox!();
    let desk = desk();
    let secret = desk.write("secret", "mine").path("secret");
    let datagrams = UdpSocket::bind("127.0.0.1:0").unwrap();
    let _local = (UnixListener::bind(desk.path("s")), UnixDatagram::bind(desk.path("d")));
    let names = format!(
        "import os, resource, socket\nsecret, desk, port = {secret:?}, {:?}, {}\n",
        desk.path(""),
        datagrams.local_addr().unwrap().port()
    );
    for deed in [
        "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', port))",
        "socket.socket(socket.AF_UNIX).connect(desk + 's')",
        "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', desk + 'd')",
        "os.listdir(desk)",
        "os.link(secret, 'link')",
        "os.symlink(secret, 'output.txt')",
        "os.chmod(secret, 0o600)",
        "os.utime(secret)",
        "os.truncate(secret, 4)",
        "open(f'/proc/{os.getppid()}/environ').read()",
        "os.kill(os.getppid(), 0)",
        "resource.prlimit(os.getppid(), resource.RLIMIT_CORE, (0, 0))",
    ] {
        desk.write("a.py", format!("{names}{deed}\nprint('done')")).verdict("test a.py t", "RE");
        desk.verdict("test a.py t --no-sandbox", "AC");
    }
    assert_eq!(secret.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_file_that_the_shell_left_open_is_closed() {
    needs_sandbox!();
    let desk = desk();
    desk.script("mine", "cat <&7");
    let status = |flags| Ran::of(&mut desk.command_after("exec 7< t/1.out; exec", flags)).code;
    assert_eq!([status("test mine t"), status("test mine t --no-sandbox")], [1, 0]);
}

#[test]
fn a_link_in_place_of_node_modules_opens_nothing() {
    needs!("node");
    needs_sandbox!();
    let desk = desk();
    std::os::unix::fs::symlink(desk.path("t"), desk.path("node_modules")).unwrap();
    let source =
        "console.log(require('fs').readFileSync(__dirname + '/node_modules/1.out', 'utf8'))";
    desk.write("a.js", source).verdict("test a.js . --no-sandbox", "AC");
    desk.verdict("test a.js .", "RE");
}

#[test]
fn an_innocent_freopen_is_told_what_to_do() {
    needs!("gcc");
    needs_sandbox!();
    let desk = desk();
    let source = "#include <stdio.h>\nint main() { freopen(\"input.txt\", \"r\", stdin); if (getchar() == '1') puts(\"done\"); }";
    let ran = desk.write("input.txt", "1").write("a.c", source).run("test a.c t");
    ran.says(1, &["tried to read input.txt", "#ifndef ONLINE_JUDGE", "--input-file"]);
    desk.verdict("test a.c t --input-file input.txt", "AC");
}

/// The judge inherits a filter under which Landlock does not exist.
#[test]
#[cfg(target_os = "linux")]
fn a_kernel_without_landlock_is_reported_or_refused() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    needs_sandbox!();
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let absent = SeccompAction::Errno(libc::ENOSYS as u32);
    let machine = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, absent, machine).unwrap();
    let desk = desk();
    desk.script("mine", "echo done").verdict("test mine t --require-sandbox", "AC");
    let lifted = desk.verdict("test mine t --no-sandbox", "AC");
    assert_eq!(
        lifted["sandbox"]["not_in_force"],
        json!(["files", "truncation", "network", "signals"])
    );
    let on_old_kernel = std::thread::spawn(move || {
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        let report = desk.verdict("test mine t", "AC");
        assert_eq!(report["sandbox"]["not_in_force"], json!(["files", "truncation", "signals"]));
        desk.run("test mine t").says(0, &["not in force", "read and write your files"]);
        desk.run("test mine t --require-sandbox").says(2, &["nothing was run", "Linux 5.13"]);
    });
    on_old_kernel.join().unwrap();
}
