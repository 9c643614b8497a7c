//! `judge listen`, with posts as Competitive Companion makes them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::harness::Desk;

struct Listener {
    judge: Child,
    port: u16,
}

impl Listener {
    fn start(desk: &Desk) -> Self {
        let mut judge = desk.command("listen --port 0").spawn().unwrap();
        let mut line = String::new();
        BufReader::new(judge.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.split_once("127.0.0.1:").unwrap().1.split('.').next().unwrap();
        Self { judge, port: port.parse().unwrap() }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// The status of the reply.
    fn send(&self, request: &str) -> String {
        let mut stream = self.connect();
        stream.write_all(request.as_bytes()).unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        String::from_utf8_lossy(&status[9..]).into()
    }

    fn post(&self, origin: &str, problem: &Value) -> String {
        let body = problem.to_string();
        let length = body.len();
        self.send(&format!("POST / HTTP/1.1\r\nHost: localhost\r\norigin: {origin}\r\nContent-Length: {length}\r\n\r\n{body}"))
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.judge.kill().unwrap();
        self.judge.wait().unwrap();
    }
}

const EXTENSION: &str = "chrome-extension://abcdefgh";

fn problem(name: &str) -> Value {
    json!({
        "name": name, "group": "Codeforces - Round 40", "url": "https://example.org/problem/A",
        "timeLimit": 1500, "memoryLimit": 64, "interactive": false, "testType": "single",
        "tests": [{"input": "3\n4 5 9\n", "output": "3\n"}, {"input": "2\r\n7 1", "output": "2"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "b", "size": 8},
    })
}

#[test]
fn a_whole_contest_lands_in_new_folders_whose_samples_are_judged() {
    let desk = Desk::new();
    desk.script("mine", "head -n 1").script("wrong", "echo 3").write("a-castle/notes.txt", "mine");
    let listener = Listener::start(&desk);
    let _unused = listener.connect();
    let long = "Long ".repeat(200);
    for (title, folder) in [
        ("A. Castle", "a-castle-2"),
        ("A. Castle", "a-castle-3"),
        ("../../B: \"It's\" $(x) \\ \u{1b}[2J\n", "b-its-x-2j"),
        ("C. Игра с числами", "c-игра-с-числами"),
        ("???", "problem"),
        ("-rf", "rf"),
        ("Nim", "nim"),
        (&long, "long-long-long-long-long-long-long-long-long-lon"),
    ] {
        assert_eq!(listener.post(EXTENSION, &problem(title)), "200", "{title}");
        let report = desk.verdict(&format!("./{folder} mine"), "AC");
        assert_eq!((&report["runs"], &report["time_limit_seconds"]), (&json!(2), &json!(1.5)));
        assert_eq!(report["memory_limit_mb"], 64);
    }
    desk.run("rf wrong").says(1, &["Wrong answer rf", "samples/2.in"]);
    assert!(desk.read("rf/problem.toml").contains("guessed = true\ninput = [\"n\", \"a[n]\"]"));
    assert_eq!(desk.path("a-castle").read_dir().unwrap().count(), 1);
}

#[test]
fn named_files_and_odd_problems_are_kept_as_they_are_posted() {
    let desk = Desk::new();
    let listener = Listener::start(&desk);
    let post = |name: &str, changes: Value| {
        let mut problem = problem(name);
        problem.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        assert_eq!(listener.post(EXTENSION, &problem), "200");
    };
    let file = |name| json!({"type": "file", "fileName": name});
    post("paint", json!({"input": file("paint.in"), "output": file("paint.out")}));
    desk.script("files", "head -n 1 paint.in > paint.out").verdict("paint files", "AC");
    post("escape", json!({"input": file("../x.in")}));
    assert!(!desk.read("escape/problem.toml").contains("x.in"));
    post("real", json!({"tests": [{"input": "0.5 1.25\n", "output": "0.5 1.25\n"}]}));
    desk.script("echo", "cat").run("real echo").says(0, &["on the samples only"]);
    post("none", json!({"tests": []}));
    desk.run("none echo").says(2, &["no samples"]);
    post("talk", json!({"interactive": true}));
    desk.run("talk echo").says(2, &["interactive"]);
}

#[test]
fn posts_from_pages_and_bad_requests_write_nothing() {
    let desk = Desk::new();
    let listener = Listener::start(&desk);
    for origin in ["https://example.org", "null", "http://localhost:8000"] {
        assert_eq!(listener.post(origin, &problem("A")), "403");
    }
    assert_eq!(listener.post(EXTENSION, &json!({"name": 1})), "400");
    assert_eq!(listener.send("POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"), "413");
    assert_eq!(listener.send("GET / HTTP/1.1\r\n\r\n"), "405");
    assert_eq!(listener.send("\0\0\0\r\n\r\n"), "400");
    assert_eq!(desk.path("").read_dir().unwrap().count(), 1, "only the folder for scratch files");
    desk.run(&format!("listen --port {}", listener.port)).says(2, &["cannot listen on port"]);
}
