//! What honest programs need stays open.

use std::process::Command;

use serde_json::json;

use super::{ONE_NUMBER, desk, needs_sandbox};
use crate::harness::{Desk, Ran, needs, repo};

#[track_caller]
fn passes_with_nothing_refused(desk: &Desk, solution: &str) {
    let report = desk.verdict(&format!("test {solution} t"), "AC");
    assert_eq!(report["sandbox"]["refused"], json!([]), "{solution}");
}

#[test]
fn a_solution_reads_its_own_modules_and_nothing_beside_them() {
    needs!("python3", "node", "ruby");
    needs_sandbox!();
    let desk = desk();
    desk.write("a.py", "from lib.word import WORD\nprint(WORD)")
        .write("lib/word.py", "from .inner import WORD")
        .write("lib/inner.py", "WORD = 'done'")
        .write("b.py", "import sys\nsys.path.append(sys.path[0] + '/lib')\nfrom inner import WORD\nprint(WORD)")
        .write("a.js", "console.log(require('./lib/word'))")
        .write("lib/word.js", "module.exports = 'done'")
        .write("a.rb", "require_relative 'lib/word'\nputs WORD")
        .write("lib/word.rb", "WORD = 'done'");
    for solution in ["a.py", "b.py", "a.js", "a.rb"] {
        passes_with_nothing_refused(&desk, solution);
    }
    desk.write("lib/answer.txt", "done");
    desk.write("a.py", "import lib.word as w\nprint(open(w.__file__[:-7] + 'answer.txt').read())");
    desk.verdict("test a.py t", "RE");
}

#[test]
fn a_module_may_be_a_link_into_the_users_library() {
    needs!("python3");
    let desk = desk();
    desk.write("library/start.py", "START = 'do'").write("library/tools/end.py", "END = 'ne'");
    desk.write(
        "src/a.py",
        "from start import START\nfrom tools.end import END\nprint(START + END)",
    );
    for name in ["start.py", "tools"] {
        std::os::unix::fs::symlink(desk.path("library").join(name), desk.path("src").join(name))
            .unwrap();
    }
    passes_with_nothing_refused(&desk, "src/a.py");
}

#[test]
fn java_has_temporary_files() {
    needs!("javac");
    let source = "class A { public static void main(String[] a) throws Exception {\n\
        java.io.File.createTempFile(\"notes\", null); System.out.println(\"done\"); } }";
    passes_with_nothing_refused(desk().write("A.java", source), "A.java");
}

#[test]
fn a_failure_on_a_refusal_that_no_contest_would_make_is_unsure() {
    needs!("gcc", "node", "python3");
    needs_sandbox!();
    let desk = desk();
    desk.write(
        "tmp.c",
        "#include <stdio.h>\nint main() { fputs(\"x\", tmpfile()); puts(\"done\"); }",
    )
    .write("pool.py", "import multiprocessing\nmultiprocessing.Lock()\nprint('done')")
    .write("tmp.py", "import tempfile\ntry: tempfile.NamedTemporaryFile(dir='/tmp'); print('done')\nexcept OSError: print('none')")
    .write("cp.py", "import shutil\nopen('a', 'w').close(); shutil.copy('a', 'b')\nprint('done')")
    .write("full.py", "import os, tempfile\nos.chmod(tempfile.mkstemp()[1], 0o644)\nprint('done')")
    .write("fd.py", "import os, tempfile\nos.fchmod(tempfile.mkstemp()[0], 0o644)\nprint('done')")
    .write("date.py", "import os, tempfile\nos.utime(tempfile.mkstemp()[0])\nprint('done')")
    .write("src/up.js", "console.log(require('../word.js'))")
    .write("word.js", "module.exports = 'done'")
    .script("inner", "echo done")
    .script("wrapper", &format!("exec '{}'", desk.path("inner").display()));
    let alterations = ["cp.py", "full.py", "fd.py", "date.py"];
    for solution in
        ["tmp.c", "tmp.py", "pool.py", "src/up.js", "wrapper"].iter().chain(&alterations)
    {
        let report = desk.verdict(&format!("test {solution} t"), "UNSURE");
        assert!(report["confirm"].to_string().contains("The sandbox refused"), "{report}");
        assert_eq!(report["tests"][0]["verdict"], "UNSURE");
        desk.verdict(&format!("test {solution} t --no-sandbox"), "AC");
    }
}

#[test]
fn a_refusal_is_seen_late_in_a_run_and_among_threads() {
    needs!("gcc");
    needs_sandbox!();
    let desk = desk();
    let verdict = |name: &str, flags: &str, expected: &str| {
        let program = repo(&format!("tests/programs/sandbox/{name}.c"));
        desk.verdict(&format!("test {program} t --time-limit 10 {flags}"), expected);
    };
    for (name, rounds) in [("late", 1), ("threads", 8)] {
        verdict(name, "--no-sandbox", "AC");
        (0..rounds).for_each(|_| verdict(name, "", "UNSURE"));
    }
}

#[test]
fn a_trace_that_does_not_finish_is_reported() {
    needs!("python3");
    needs_sandbox!();
    let desk = desk();
    let wait = "import time\nif 'TracerPid:\\t0' not in open('/proc/self/status').read(): time.sleep(20)\n";
    for (start, is_cut) in [("", false), (wait, true)] {
        desk.write("a.py", format!("{start}print('wrong')"));
        let notes = desk.verdict("test a.py t --time-limit 1", "WA")["notes"].to_string();
        assert_eq!(notes.contains("did not finish when traced"), is_cut, "{notes}");
    }
}

#[test]
fn rules_that_import_from_a_closed_folder_are_told_how_to_open_it() {
    needs!("python3");
    needs_sandbox!();
    let desk = desk();
    desk.write("g/problem.toml", ONE_NUMBER).write("common/shared.py", "def moves(n): return []");
    desk.write("g/rules.py", "import sys\nsys.path.append('../common')\nfrom shared import moves");
    desk.run("show g").says(2, &["No module named 'shared'", "`reads`"]);
    desk.config("[languages.python]\nreads = ['common']").run("show g").says(0, &[]);
}

#[test]
fn a_solution_has_its_own_files_processes_and_threads() {
    needs!("python3");
    let source = "import os, subprocess, tempfile, threading\n\
        os.mkdir('d'); open('d/a', 'w').close(); os.rename('d/a', 'b'); os.remove('b')\n\
        tempfile.TemporaryFile().write(b'x')\n\
        child = subprocess.Popen(['sleep', '9']); child.kill(); child.wait()\n\
        open('/dev/stdin').read()\n\
        threading.Thread(target=lambda: open('/dev/stdout', 'w').write('done')).start()";
    passes_with_nothing_refused(desk().write("a.py", source), "a.py");
}

#[test]
fn a_toolchain_under_the_home_folder_is_open() {
    needs!("python3");
    needs_sandbox!();
    let desk = desk();
    let venv = desk.path("home/envs/contest");
    let made = Command::new("python3").args(["-m", "venv", "--without-pip"]).arg(&venv).status();
    assert!(made.unwrap().success());
    let lib = venv.join("lib").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(lib.join("site-packages/word.py"), "WORD = 'done'").unwrap();
    let status = |source: &str| {
        let mut judge = desk.write("a.py", source).command("test a.py t");
        Ran::of(judge.env("HOME", desk.path("home")).env("PATH", venv.join("bin"))).code
    };
    assert_eq!(status("import word\nprint(word.WORD)"), 0);
    desk.write("home/secret", "done");
    assert_eq!(status(&format!("print(open({:?}).read())", desk.path("home/secret"))), 1);
}

#[test]
fn a_config_opens_further_folders() {
    needs!("python3");
    needs_sandbox!();
    let desk = desk();
    let table = desk.write("tables/word", "done").path("tables/word");
    desk.write("a.py", format!("print(open({table:?}).read())")).verdict("test a.py t", "RE");
    passes_with_nothing_refused(desk.config("[languages.python]\nreads = ['tables']"), "a.py");
}
