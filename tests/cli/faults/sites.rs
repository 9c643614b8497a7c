//! A program is built and started as its site would, and held to the limits as they are stated.

use super::one_test;
use crate::harness::{Desk, Ran, failure, needs};

/// A problem in the folder `p`, whose one sample has the answer `ok`.
fn on(site: &str) -> Desk {
    let desk = Desk::new();
    desk.write("p/problem.toml", format!("site = '{site}'"));
    desk.write("p/1.in", "1\n").write("p/1.out", "ok\n");
    desk
}

#[test]
fn java_starts_the_class_with_a_static_main() {
    needs!("javac");
    let source = "class Solver { void main() { System.out.println(\"ok\"); } }\n\
        class Start { public static void main(String[] a) { new Solver().main(); } }";
    one_test("1\n", "ok\n").write("a.java", source).verdict("test a.java t", "AC");
}

#[test]
fn atcoder_builds_with_its_own_flags() {
    needs!("g++");
    let long_loop = "constexpr int f() { int n = 0; while (n < 300000) n++; return n; }\n\
        static_assert(f()); int main() { __builtin_puts(\"ok\"); }";
    on("AtCoder").write("a.cpp", long_loop).verdict("p a.cpp", "AC");
    on("Codeforces").write("a.cpp", long_loop).verdict("p a.cpp", "CE");
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        let vectors = "#include <immintrin.h>\nint main(int n, char **) { auto x = _mm256_set1_epi32(n);\n\
            if (_mm256_extract_epi32(_mm256_add_epi32(x, x), 5) == 2) __builtin_puts(\"ok\"); }";
        on("AtCoder").write("a.cpp", vectors).verdict("p a.cpp", "AC");
    }
}

#[test]
fn the_tests_of_cph_bring_their_site() {
    needs!("gcc");
    let desk = Desk::new();
    let task = r#"{"group": "AtCoder - ABC 1", "tests": [{"input": "", "output": "1"}]}"#;
    desk.write(".cph/.a.c_0f.prob", task)
        .write("a.c", "#include <stdio.h>\nint main() { printf(\"%d\", ATCODER); }")
        .verdict("test a.c", "AC");
}

#[test]
fn syntax_that_only_this_machines_pypy_lacks_is_no_compile_error() {
    needs!("python3", "pypy3");
    let desk = on("Kattis");
    desk.config("[languages.pypy]\nbuild = 'false'").write("a.py", "print('ok')");
    desk.run("p a.py").says(0, &["under pypy", "too old"]);
    desk.write("a.py", "print('ok'").verdict("p a.py", "CE");
}

#[test]
fn python_on_kattis_is_pypy() {
    needs!("pypy3");
    let desk = on("Kattis");
    desk.write("a.py", "import __pypy__\nprint('ok')").verdict("p a.py", "AC");
    desk.write("a.py", "import sys\nprint(sys.implementation.name == 'cpython' and 'ok')");
    desk.verdict("p a.py --language python", "AC");
}

#[test]
fn without_pypy_a_time_out_on_kattis_is_unsure() {
    needs!("python3");
    let desk = on("Kattis");
    desk.write("a.py", "while True: pass");
    let only_python = "PATH=${PATH%%:*} exec";
    Ran::of(&mut desk.command_after(only_python, "p a.py --time-limit 0.2"))
        .says(2, &["UNSURE", "pypy3"]);
}

#[test]
fn the_stack_is_the_sites() {
    needs!("javac", "node");
    let java = "public class Main { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; }\n\
        public static void main(String[] a) { if (f(5_000_000) > 0) System.out.println(\"ok\"); } }";
    let javascript = "const f = (n) => n && f(n - 1) + 1;\nif (f(200000)) console.log('ok');";
    for (site, name, source) in [("Codeforces", "Main.java", java), ("Kattis", "a.js", javascript)]
    {
        let command = format!("p {name} --memory-limit 1024 --time-limit 20");
        on(site).write(name, source).verdict(&command, "RE");
        on("AtCoder").write(name, source).verdict(&command, "AC");
    }
}

#[test]
fn only_the_programs_own_memory_counts() {
    needs!("gcc");
    let desk = one_test("1\n", "ok\n");
    desk.write("a.c", "#include <stdio.h>\nint main() { puts(\"ok\"); }");
    desk.verdict("test a.c t --memory-limit 3", "AC");
    desk.verdict("test a.c t --memory-limit 3 --no-sandbox", "AC");
    desk.script("gen", "echo $1").script("brute", "echo ok");
    desk.verdict("stress a.c --gen gen --brute brute --cases 50 --memory-limit 3", "AC");
}

#[test]
fn a_given_time_limit_is_final_under_the_sanitizers() {
    needs!("gcc");
    let desk = one_test("1\n", "ok\n");
    desk.write("a.c", "#include <stdio.h>\nint main() { puts(\"ok\"); }");
    assert_eq!(
        desk.verdict("test a.c t --sanitize --time-limit 1", "AC")["time_limit_seconds"],
        1.0
    );
    assert_eq!(desk.verdict("test a.c t --sanitize", "AC")["time_limit_seconds"], 6.0);
}

#[test]
fn a_run_that_is_killed_was_stopped_and_did_not_just_use_its_time() {
    let desk = one_test("1\n", "ok\n");
    let report =
        desk.script("a", "while :; do :; done").verdict("test a t --time-limit 0.1", "TLE");
    assert!(failure(&report, "message").starts_with("It was stopped after"), "{report}");
    assert_eq!(report["tests"][0]["was_stopped"], true);
}

#[test]
fn a_header_that_the_compiler_does_not_list_is_watched() {
    needs!("g++");
    let desk = one_test("1\n", "ok\n");
    let define = |word| format!("#pragma GCC system_header\n#define WORD \"{word}\"\n");
    let main = "int main() { __builtin_puts(WORD); }";
    desk.write("a.cpp", format!("#include \"outer.h\"\n{main}"));
    desk.write("outer.h", "#pragma GCC system_header\n#include \"word.h\"");
    desk.write("word.h", define("ok")).verdict("test a.cpp t", "AC");
    desk.write("word.h", define("no")).verdict("test a.cpp t", "WA");

    let optional =
        "#if __has_include(\"new.h\")\n#define WORD \"no\"\n#else\n#define WORD \"ok\"\n#endif";
    desk.write("a.cpp", format!("{optional}\n{main}")).verdict("test a.cpp t", "AC");
    desk.write("new.h", "").verdict("test a.cpp t", "WA");
}

#[test]
fn so_is_one_of_any_name_or_in_a_folder_that_a_command_names() {
    needs!("gcc");
    let desk = one_test("1\n", "ok\n");
    let main = "int main() { __builtin_puts(WORD); }";
    let optional =
        "#if __has_include(\"new\")\n#define WORD \"no\"\n#else\n#define WORD \"ok\"\n#endif";
    desk.write("a.c", format!("{optional}\n{main}")).verdict("test a.c t --no-sandbox", "AC");
    desk.write("new", "").verdict("test a.c t --no-sandbox", "WA");

    let flags = format!("-I{} -MMD -MF {{deps}}", desk.path("lib").display());
    desk.config(format!("[languages.c]\nbuild = 'gcc {flags} -o {{dir}}/program {{source}}'"));
    desk.write("lib/outer.h", "#pragma GCC system_header\n#include \"word.h\"");
    desk.write("a.c", format!("#include <outer.h>\n{main}"));
    desk.write("lib/word.h", "#define WORD \"ok\"").verdict("test a.c t", "AC");
    desk.write("lib/word.h", "#define WORD \"no\"").verdict("test a.c t", "WA");
}
