//! `judge listen`, with posts as Competitive Companion makes them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout};
use std::sync::{Arc, RwLock};

use serde_json::{Value, json};

use crate::from_statement::PEBBLES;
use crate::harness::{Desk, needs};
use crate::web::{Web, page, redirect, reply};

struct Listener {
    judge: Child,
    port: u16,
    printed: BufReader<ChildStdout>,
}

impl Listener {
    fn start(desk: &Desk) -> Self {
        Self::behind(&Web::start(|_| reply(404, "", "")), desk, "")
    }

    /// Whatever it fetches, it fetches from `web`.
    fn behind(web: &Web, desk: &Desk, flags: &str) -> Self {
        let mut judge = web.command(desk, &format!("listen --port 0 {flags}")).spawn().unwrap();
        let mut printed = BufReader::new(judge.stdout.take().unwrap());
        let mut line = String::new();
        printed.read_line(&mut line).unwrap();
        let port = line.split_once("127.0.0.1:").unwrap().1.split('.').next().unwrap();
        Self { judge, port: port.parse().unwrap(), printed }
    }

    /// What it says of the next problem, once that has its folder.
    fn news(&mut self) -> String {
        let mut news = String::new();
        while !news.ends_with("mine.cpp\n") {
            assert!(self.printed.read_line(&mut news).unwrap() > 0, "it ended after {news}");
        }
        news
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

    /// Posts the usual problem with some other fields.
    fn post_with(&self, name: &str, changes: Value) {
        let mut problem = problem(name);
        problem.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        assert_eq!(self.post(EXTENSION, &problem), "200");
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
        let report = desk.verdict(&format!("./{folder} mine --cases 2"), "AC");
        assert_eq!(report["stages"][0]["runs"], 2);
        assert_eq!(report["time_limit_seconds"], 1.5);
        assert_eq!(report["memory_limit_mb"], 64);
    }
    desk.run("rf wrong").says(1, &["Wrong answer rf wrong (samples)", "7 1"]);
    assert!(desk.read("rf/problem.toml").contains("guessed = true\ninput = [\"n\", \"a[n]\"]"));
    assert_eq!(desk.path("a-castle").read_dir().unwrap().count(), 1);
}

#[test]
fn named_files_and_odd_problems_are_kept_as_they_are_posted() {
    let desk = Desk::new();
    let listener = Listener::start(&desk);
    let post = |name, changes| listener.post_with(name, changes);
    let file = |name| json!({"type": "file", "fileName": name});
    post("paint", json!({"input": file("paint.in"), "output": file("paint.out")}));
    desk.script("files", "head -n 1 paint.in > paint.out").verdict("paint files --cases 2", "AC");
    post("escape", json!({"input": file("../x.in")}));
    assert!(!desk.read("escape/problem.toml").contains("x.in"));
    post("real", json!({"tests": [{"input": "0.5 1.25\n", "output": "0.5 1.25\n"}]}));
    desk.script("echo", "cat").run("real echo --cases 2").says(0, &["Accepted on the samples"]);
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

#[test]
fn a_pages_spaces_are_spaces() {
    let desk = Desk::new();
    desk.script("second", "read a b; echo $b $a");
    let listener = Listener::start(&desk);
    let gaps = ["\u{a0}", "\u{2009}", "\u{202f}", "\u{3000}", " \u{200b}", "\u{feff} "];
    for (number, gap) in gaps.into_iter().enumerate() {
        let (input, output) = (format!("4{gap}7\n"), format!("7{gap}4\n"));
        let tests = json!({"tests": [{"input": input, "output": output}]});
        listener.post_with(&format!("posted{number}"), tests);
        desk.write("1.in", input).write("1.out", output);
        desk.run(&format!("new pasted{number} --sample 1.in")).says(0, &["guess: n m"]);
        for folder in [format!("posted{number}"), format!("pasted{number}")] {
            assert_eq!(desk.read(&format!("{folder}/samples/1.in")), "4 7\n");
            desk.verdict(&format!("{folder} second"), "AC");
        }
    }
}

#[test]
fn a_post_names_its_site_by_its_group_or_its_host() {
    let desk = Desk::new();
    let listener = Listener::start(&desk);
    let posts = [
        ("HDOJ", "https://acm.hdu.edu.cn/showproblem.php?pid=1000", Some("HDU")),
        ("Virtual Judge - HDU", "https://vjudge.net/problem/HDU-1000", Some("HDU")),
        ("Virtual Judge - Gym", "https://vjudge.net/problem/Gym-1A", Some("Codeforces")),
        ("Virtual Judge - POJ", "https://vjudge.net/contest/1#problem/A", None),
        ("", "https://open.kattis.com/problems/hello", Some("Kattis")),
        ("", "https://kattis.com.example.org/cses.fi", None),
        ("Luogu - Round 1", "", Some("Luogu")),
    ];
    for (number, (group, url, site)) in posts.into_iter().enumerate() {
        listener.post_with(&format!("p{number}"), json!({"group": group, "url": url}));
        let manifest = desk.read(&format!("p{number}/problem.toml"));
        let named = manifest.lines().find_map(|line| line.strip_prefix("site = "));
        assert_eq!(named.map(|name| name.trim_matches('"')), site, "{group} {url}");
    }
}

#[test]
fn a_posted_limit_that_holds_an_allowance_gets_no_second_one() {
    needs!("python3");
    let desk = Desk::new();
    desk.write("a.py", "print(input())").script("native", "head -n 1");
    let listener = Listener::start(&desk);
    let posts = [
        ("HackerRank - Warmup", "https://www.hackerrank.com/challenges/a", 4000, 512, 2.0, 512),
        ("HDOJ", "https://acm.hdu.edu.cn/showproblem.php?pid=1000", 2000, 65, 1.0, 65),
        ("HDOJ", "https://acm.hdu.edu.cn/contest/problem?cid=1&pid=1", 2000, 65536, 2.0, 64),
        ("Virtual Judge - HDU", "https://vjudge.net/problem/HDU-1000", 1000, 32, 1.0, 32),
        ("CodeChef - START9", "https://www.codechef.com/problems/A", 1000, 256, 1.0, 256),
    ];
    for (number, (group, url, time, memory, seconds, megabytes)) in posts.into_iter().enumerate() {
        let post = json!({"group": group, "url": url, "timeLimit": time, "memoryLimit": memory});
        listener.post_with(&format!("p{number}"), post);
        let report = desk.verdict(&format!("p{number} native"), "AC");
        assert_eq!(report["time_limit_seconds"], seconds, "{url}");
        assert_eq!(report["memory_limit_mb"], megabytes, "{url}");
    }
    assert_eq!(desk.verdict("p0 a.py", "AC")["time_limit_seconds"], 10.0);
}

#[test]
fn any_title_or_address_makes_one_new_folder_and_stays_text() {
    let desk = Desk::new();
    desk.script("mine", "head -n 1").write("elsewhere/notes.txt", "mine");
    std::os::unix::fs::symlink("elsewhere", desk.path("link")).unwrap();
    let listener = Listener::start(&desk);
    let folders = || desk.path("").read_dir().unwrap().count();
    let long = "𐐨".repeat(5000);
    for (text, folder) in [
        ("link", "link-2"),
        ("elsewhere/../up", "elsewhere-up"),
        ("..\n", "problem"),
        ("a\"\ninteractive = true\n#", "a-interactive-true"),
        ("b\\\"\"\"\0\u{7f}\u{9b}2J\u{202e}\u{2028}", "b-2j"),
        (&long, &long[..48 * 4]),
    ] {
        let before = folders();
        let input = json!({"type": "file", "fileName": text});
        listener.post_with(text, json!({"url": text, "group": text, "input": input}));
        assert_eq!(folders(), before + 1);
        let manifest = desk.read(&format!("{folder}/problem.toml"));
        assert!(manifest.len() < long.len() && !manifest.contains(['\u{202e}', '\u{2028}']));
        desk.verdict(&format!("{folder} mine"), "AC");
    }
    assert_eq!(desk.path("elsewhere").read_dir().unwrap().count(), 1);
}

#[test]
fn a_statement_gives_the_layout_and_the_post_the_samples_and_limits() {
    let desk = Desk::new();
    let web = Web::start(|url| match url {
        "http://atcoder.jp/old" => redirect("/tasks/a"),
        _ => page(PEBBLES),
    });
    let mut listener = Listener::behind(&web, &desk, "--language cpp");
    for (name, url) in [("a", "http://atcoder.jp/old"), ("b", "http://me:secret@codeforces.com/b")]
    {
        listener.post_with(name, json!({"url": url}));
        let news = listener.news();
        assert!(news.contains("2 samples, read as"), "{news}");
        let shown = desk.json(&format!("show {name}"));
        assert_eq!(shown["time_limit_seconds"], 1.5);
        assert_eq!(shown["memory_limit_mb"], 64);
        assert_eq!(desk.read(&format!("{name}/samples/1.in")), "3\n4 5 9\n");
        let manifest = desk.read(&format!("{name}/problem.toml"));
        assert!(!manifest.contains("guessed") && !manifest.contains("secret"), "{manifest}");
        desk.feed(&format!("validate {name}"), "1\n1000\n").says(0, &[]);
        desk.feed(&format!("validate {name}"), "1\n1001\n").says(1, &[]);
        assert!(desk.path(&format!("{name}/brute.cpp")).exists());
    }
    let asked = ["http://atcoder.jp/old", "http://atcoder.jp/tasks/a", "http://codeforces.com/b"];
    assert_eq!(web.urls(), asked);
}

#[test]
fn a_statement_that_cannot_be_had_or_does_not_fit_leaves_the_guess() {
    let desk = Desk::new();
    let web = Web::start(|url| match url.rsplit('/').next().unwrap() {
        "busy" => reply(503, "", ""),
        "login" => page("<html><body><form>Please sign in.</form></body></html>"),
        "away" => redirect("http://elsewhere.test/"),
        "across" => redirect("http://codeforces.com/"),
        "port" => redirect("http://atcoder.jp:8080/"),
        _ => page(PEBBLES),
    });
    let mut listener = Listener::behind(&web, &desk, "");
    // The page's layout has no room for a third line.
    let tests = json!([
        {"input": "3\n4 5 9\n6 7 8\n", "output": "3\n"},
        {"input": "2\n7 1\n5 4\n", "output": "2\n"},
    ]);
    let cases = [
        ("busy", "not read: the site answered 503"),
        ("login", "not read"),
        ("away", "redirects to http://elsewhere.test/"),
        ("across", "redirects to"),
        ("port", "redirects to"),
        ("unfit", "not understood"),
    ];
    for (name, why) in cases {
        listener
            .post_with(name, json!({"url": format!("http://atcoder.jp/{name}"), "tests": tests}));
        let news = listener.news();
        assert!(news.contains("guessed as") && news.contains(why), "{news}");
        desk.run(&format!("validate {name} {name}/samples/1.in")).says(0, &[]);
    }
    assert_eq!(web.urls(), cases.map(|(name, _)| format!("http://atcoder.jp/{name}")));
}

#[test]
fn no_other_host_is_asked_for_a_statement() {
    let desk = Desk::new();
    let web = Web::start(|_| page(PEBBLES));
    let mut listener = Listener::behind(&web, &desk, "");
    for url in [
        "http://atcoder.jp.elsewhere.test/",
        "http://atcoder.jp@elsewhere.test/",
        "http://atcoder.jp:80@elsewhere.test/",
        "http://elsewhere.test\\@atcoder.jp/",
        "http://elsewhere.test#@atcoder.jp/",
        "http://elsewhere.test/atcoder.jp",
        "http://not-atcoder.jp/",
        "http://atcoder.jp:8080/",
        "http://atcoder.jp:65616/",
        "ftp://atcoder.jp/",
        "atcoder.jp",
        "http://codeforces.ml/",
        "http://cses.fi/",
        &web.url("/"),
    ] {
        listener.post_with("p", json!({"url": url}));
        assert!(listener.news().contains("guessed as"), "{url}");
    }
    assert_eq!(web.urls(), [""; 0]);
    listener.post_with("p", json!({"url": "https://AtCoder.jp/a"}));
    assert!(listener.news().contains("not read"));
    assert_eq!(web.urls().concat().to_lowercase(), "atcoder.jp:443");
}

#[test]
fn every_post_is_answered_while_the_site_is_still_silent() {
    const PROBLEMS: usize = 40;
    let desk = Desk::new();
    let gate = Arc::new(RwLock::new(()));
    let closed = gate.write().unwrap();
    let site_gate = gate.clone();
    let web = Web::start(move |_| {
        drop(site_gate.read());
        reply(429, "", "")
    });
    let mut listener = Listener::behind(&web, &desk, "");
    for number in 0..PROBLEMS {
        listener.post_with(&format!("p{number}"), json!({"url": "http://atcoder.jp/a"}));
    }
    drop(closed);
    for _ in 0..PROBLEMS {
        let news = listener.news();
        assert!(news.contains("the site answered 429"), "{news}");
    }
    assert!((0..PROBLEMS).all(|number| desk.path(&format!("p{number}/samples/2.out")).exists()));
}

#[test]
#[ignore = "slow"]
fn a_site_that_never_answers_is_given_up() {
    let desk = Desk::new();
    let web = Web::start(|_| Vec::new());
    let mut listener = Listener::behind(&web, &desk, "");
    let names = ["a", "b", "c", "d", "e"];
    for name in names {
        listener.post_with(name, json!({"url": "http://atcoder.jp/a"}));
    }
    for _ in names {
        let news = listener.news();
        assert!(news.contains("guessed as") && news.contains("took too long"), "{news}");
    }
}
