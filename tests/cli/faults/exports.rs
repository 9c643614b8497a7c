//! Packages that the importing judge can use as they are.

use std::io::Read;

use super::{ONE_NUMBER, TAKE_ONE_OR_TWO, game};
use crate::harness::{Desk, needs};

#[test]
fn solutions_go_in_under_names_that_build_and_where_the_format_files_them() {
    needs!("python3", "javac", "gcc");
    let desk = game(&ONE_NUMBER.replace("[1, 30]", "[1, 6]"), TAKE_ONE_OR_TWO);
    let java = "public class Main { public static void main(String[] a) { System.out.println(new java.util.Scanner(System.in).nextInt() % 3 > 0 ? \"First\" : \"Second\"); } }";
    desk.write("g/solution.java", java)
        .write("g/wrong/первое.wa.py", "print('First')")
        .write("g/wrong/второе.wa.py", "print('Second')")
        .write("g/wrong/later.wa.py", "assert int(input()) < 5\nprint('First')")
        .write("g/wrong/split.c", "#include \"word.h\"\nint main() { __int64 n = puts(WORD); }")
        .write("g/wrong/word.h", "#include <stdio.h>\n#define WORD \"First\"");
    desk.run("export g out --format kattis --seed 1").says(0, &["Wrote"]);
    assert_eq!(desk.read("out/submissions/accepted/solution/Main.java"), java);
    for name in [
        "wrong_answer/wa.py",
        "wrong_answer/wa_2.py",
        "run_time_error/later_wa.py",
        "wrong_answer/split/main.c",
        "wrong_answer/split/word.h",
    ] {
        assert!(desk.path(&format!("out/submissions/{name}")).is_file(), "{name}");
    }
    assert!(desk.read("out/submissions/wrong_answer/split/main.c").starts_with("#define __int64"));
    assert_eq!(desk.read("out/data/testdata.yaml"), "on_reject: continue\n");
}

#[test]
fn a_solution_brings_the_files_that_it_uses_and_no_others() {
    needs!("python3", "gcc");
    let desk = game(&ONE_NUMBER.replace("[1, 30]", "[1, 6]"), TAKE_ONE_OR_TWO);
    desk.write(
        "g/solution.py",
        "import sys; from words import WORDS  # not old\nprint(WORDS[int(input()) % 3 == 0])",
    )
    .write("g/old.py", "")
    .write("g/words.py", "WORDS = 'First', 'Second'")
    .write("g/wrong/a.c", "// Unlike \"../old.c\".\nint main() { __builtin_puts(\"First\"); }")
    .write("g/old.c", "");
    desk.run("export g out --format kattis --seed 1").says(0, &["Wrote"]);
    for name in ["accepted/solution/words.py", "wrong_answer/a.c"] {
        assert!(desk.path(&format!("out/submissions/{name}")).is_file(), "{name}");
    }
    assert!(!desk.path("out/submissions/accepted/solution/old.py").exists());
}

#[test]
fn a_zip_holds_the_limit_and_a_statement_that_can_be_solved_from() {
    needs!("rustc");
    let desk = Desk::new();
    desk.run("export wythoff w.zip --format kattis --seed 1").says(0, &["Wrote"]);
    let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path("w.zip")).unwrap()).unwrap();
    let mut read = |name| {
        let mut text = String::new();
        zip.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    assert!(read("problem.yaml").starts_with("name: "));
    assert_eq!(
        (read(".timelimit"), read("domjudge-problem.ini")),
        ("1\n".into(), "timelimit = 1\n".into())
    );
    for page in [read("problem.txt"), read("problem_statement/problem.en.tex")] {
        assert!(page.contains("two piles") && page.contains("at most 10,000 cases"), "{page}");
    }
    desk.verdict(&format!("test {} w.zip", crate::harness::repo("solutions/wythoff.rs")), "AC");
    desk.run("export wythoff w.zip --format kattis").says(2, &["is there already"]);
}
