use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

pub struct Desk(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// A file of the repository, quoted for a command.
pub fn repo(path: &str) -> String {
    shell_words::quote(root().join(path).to_str().unwrap()).into()
}

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// Ends the test where a tool is missing, and says so. Under CI that is a failure.
macro_rules! needs {
    ($($tool:literal),+) => {
        if !($($crate::harness::has($tool))&&+) {
            return;
        }
    };
}
pub(crate) use needs;

pub fn has(tool: &str) -> bool {
    let is_there = which::which(tool).is_ok();
    assert!(is_there || std::env::var_os("CI").is_none(), "{tool} is not installed");
    if !is_there {
        // Past the test runner's capture, which would hide it.
        let notice = format!(
            "skipped {}: {tool} is not installed\n",
            std::thread::current().name().unwrap()
        );
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_there
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let came = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        condition()
    });
    assert!(came, "gave up waiting until {what}");
}

impl Desk {
    pub fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(desk.path("tmp")).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn script(&self, name: &str, body: &str) -> &Self {
        // Made by another process: a file that this one holds open for writing could be
        // inherited by a parallel test's child, and then fail to start as "text file busy".
        self.write("script.txt", format!("#!/bin/sh\n{body}\n"));
        assert!(
            Command::new("install")
                .arg(self.path("script.txt"))
                .arg(self.path(name))
                .status()
                .unwrap()
                .success()
        );
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judge"));
        command.args(shell_words::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("GRUNDY_JUDGE_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command
            .env("TMPDIR", self.path("tmp"))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Ran {
        self.write("stdin.txt", input);
        Ran::of(self.command(arguments).stdin(std::fs::File::open(self.path("stdin.txt")).unwrap()))
    }

    pub fn json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).json()
    }

    /// The report of a run that must end in `verdict`, with the exit status that goes with it.
    #[track_caller]
    pub fn verdict(&self, arguments: &str, verdict: &str) -> Value {
        let ran = self.run(&format!("{arguments} --json"));
        let report = ran.json();
        assert_eq!(
            (report["verdict"].as_str(), ran.code),
            (Some(verdict), i32::from(verdict != "AC")),
            "{arguments}: {:.600}",
            report["failure"].to_string()
        );
        assert_eq!(report["failure"].is_null(), verdict == "AC");
        report
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| {
            panic!("exit {}, and no JSON:\n{}{}", self.code, self.out, self.err)
        })
    }

    /// Checks the exit status, and that each phrase is on the stream that goes with it.
    #[track_caller]
    pub fn says(&self, code: i32, phrases: &[&str]) -> &Self {
        let text = if code == 2 { &self.err } else { &self.out };
        let unfolded = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_right = self.code == code && phrases.iter().all(|phrase| unfolded.contains(phrase));
        assert!(
            is_right,
            "wanted exit {code} and {phrases:?}, got exit {}:\n{}{}",
            self.code, self.out, self.err
        );
        self
    }
}

/// The text of a field of a report's failure.
pub fn failure<'a>(report: &'a Value, field: &str) -> &'a str {
    report["failure"][field].as_str().unwrap()
}
