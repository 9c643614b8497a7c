//! Each skeleton is made to print the tokens that it holds, which must be those of its input.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use rand::SeedableRng;

use super::{Language, MARKER, unfinished, write};
use crate::folder::{MANIFEST, example_names};
use crate::format::tests::{PIECES, for_random_formats};
use crate::format::{Fill, Format, Framing, Rng, Shape};
use crate::manifest::Statement;
use crate::text::{join, read_file};

const ODD: [&str; 10] = [
    "cases = 'class'\ninput = ['int N n', 'for[N] input[n]', 'n * i line j', 'EOF errno solve lines']
     bounds = { class = [1, 3], int = [0, 9], N = [0, 4], n = [0, 4], for = [0, 9], input = [0, 9], i = [0, 9], \
     line = [0, 9], j = [0, 9], EOF = [0, 9], errno = [0, 9], solve = [0, 9], lines = [0, 9] }",
    "input = ['n int int_ tree_u', 'tree(n)']\nbounds = { n = [1, 9], int = [0, 9], int_ = [0, 9], tree_u = [0, 9] }",
    r#"cases = 'eof'
       input = ['q', 'q * time query end', 'w']
       kinds = { query = ["'a\"\\' x s[len]", "'???/' k v[k] x", "3"] }
       words = { w = ['{0}', '"', '7'] }
       letters = { s = '#"\' }
       bounds = { q = [1, 9], time = [0, 9], end = [0, 9], x = [0, 9], len = [1, 3], k = [0, 3], v = [0, 9] }"#,
    "input = ['n', 'a[2^n]', 'b[(n-2)/2+1]', 'n-2 * c[min(n, 3)-i]']\nbounds = { n = [1, 5], a = [0, 9], b = [0, 9], c = [0, 9] }",
    "cases = 'until 0 0'\ninput = ['n m', 's[len]', 't[len] x u[n]', 'm * w[own] ', 'a[k]', 'b[k]']
     letters = { s = 'ab', t = 'ab', u = 'ab', w = 'ab' }
     bounds = { n = [0, 2], m = [1, 3], len = [0, 2], x = [0, 9], own = [0, 2], k = [0, 2], a = [0, 9], b = [0, 9] }",
    "input = ['x y z', 'big']\nbounds = { x = ['-10^25', '10^25'], y = [0, '2^64-1'], z = [-1e18, 1e18], big = ['10^5000', '10^5001'] }",
    "input = ['n', 'n * (k; k * (h w; h * g[w]); tree(k); z)']\nbounds = { n = [0, 3], k = [1, 3], h = [0, 2], w = [0, 2], g = [0, 9], z = [0, 9] }",
    "cases = 't'\ninput = ['k [k * x c] e', '[k * w[len]]', 'p[k]', 'd[k]', 'a[k] b[rest]']
     letters = { c = 'LR', w = 'a-z' }\nwords = { p = ['AC', 'WA'] }\ndecimals = { d = 2 }
     bounds = { t = [1, 3], k = [0, 3], x = [0, 9], e = [0, 9], len = [1, 3], d = [-5, 5], a = [1, '10^40'], b = [0, 9], rest = [0, 2] }",
    "input = ['m', 'm * s[len] t[len]', 'query']\nkinds = { query = ['1 x', '2 rest[k]'] }\nletters = { s = 'ab', t = 'ab' }
     bounds = { m = [1, 3], len = [1, 3], x = [0, 9], k = [0, 2], rest = [1, 9] }",
    "input = ['n m', 'a[abs(n-m)]', 'n-1 * b[n-i]', 'tree(n)', 'm * r[len]', 'm * (k; k * u v)']\ndecimals = { u = [2, 2] }
     bounds = { n = [1, 5], m = [1, 5], a = [0, 9], b = [0, 9], tree = [0, 'n-1'], len = [0, 2], r = [0, 9], k = [0, 2], u = [0, 9], v = [0, 9] }",
];

fn odd_formats() -> Vec<Arc<Format>> {
    let parse = |text| Statement::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    ODD.into_iter().map(|text| parse(text).format).collect()
}

/// One for each text of a skeleton.
fn all_formats(language: Language) -> Vec<Arc<Format>> {
    let mut formats = odd_formats();
    formats.extend(crate::catalog::problems().map(|problem| problem.statement.format));
    formats.extend(example_names().map(|name| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
        Statement::parse(&read_file(&folder.join(MANIFEST)).unwrap()).unwrap().format
    }));
    for_random_formats(PIECES.len(), |statement, _| formats.push(statement.format));
    let mut seen = HashSet::new();
    formats.retain(|format| seen.insert(write(format, language).1));
    formats
}

/// Each input, with the sorted tokens of its cases.
fn inputs(format: &Format) -> Vec<(String, Vec<String>)> {
    let rng = &mut Rng::seed_from_u64(1);
    let mut case = |length| {
        let shape = Shape::new(0..=length, format.max_magnitude(), Fill::Uniform, Fill::Uniform);
        (0..50).find_map(|_| format.random(&shape, rng)).expect("a legal case")
    };
    let input = |length| {
        let count = if format.framing == Framing::Single { 1 } else { 2 };
        let cases: Vec<_> = (0..count).map(|_| case(length)).collect();
        let mut own = String::new();
        cases.iter().for_each(|case| format.write_case(case, &mut own));
        (format.write(&cases), tokens(&own))
    };
    [2, 5, 9].map(input).into()
}

/// A number may be spelled otherwise once it has been read.
fn tokens(text: &str) -> Vec<String> {
    let plain = |token: &str| match token.parse::<f64>() {
        Ok(number) if token.len() < 16 || token.contains('.') => format!("{:.5e}", number + 0.0),
        _ => token.into(),
    };
    let mut tokens: Vec<String> = text.split_whitespace().map(plain).collect();
    tokens.sort();
    tokens
}

/// The skeleton, with a call that prints every field in place of its marker.
fn printing(format: &Format, language: Language) -> String {
    let (variables, comment, end) = match language {
        Language::Python => (super::python::variables(format), "#", ""),
        Language::Cpp => (super::cpp::variables(format), "//", ";"),
    };
    let ids = variables.written(&Vec::from_iter(0..format.fields.len()));
    let calls = join(ids.iter().map(|&id| format!("show({})", variables.place(id))), "; ");
    write(format, language).1.replace(&format!("{comment} {MARKER}"), &(calls + end))
}

/// What a command prints, unless its tool is missing.
fn output(command: &mut Command) -> Option<String> {
    let Ok(output) = command.output() else {
        assert!(std::env::var_os("CI").is_none(), "{command:?} is not installed");
        return None;
    };
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.is_empty(), "{said}");
    Some(String::from_utf8(output.stdout).unwrap())
}

#[test]
fn in_python_every_token_ends_up_in_a_field() {
    const DRIVER: &str = r#"
import fractions, io, json, sys
def show(value):
    if isinstance(value, list):
        for item in value:
            show(item)
    elif value is not None:
        print(float(value) if isinstance(value, fractions.Fraction) else value, end=" ")
for script, text in json.load(open(sys.argv[1])):
    sys.stdin = io.StringIO(text)
    exec(script, {"show": show})
    print(sys.stdin.read())
"#;
    let (mut jobs, mut expected) = (Vec::new(), Vec::new());
    for format in all_formats(Language::Python) {
        for (input, tokens) in inputs(&format) {
            jobs.push((printing(&format, Language::Python), input));
            expected.push(tokens);
        }
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, serde_json::json!(jobs).to_string()).unwrap();
    let Some(printed) = output(Command::new("python3").args(["-c", DRIVER]).arg(file.path()))
    else {
        return;
    };
    assert_eq!(printed.lines().count(), jobs.len());
    for ((line, expected), (script, input)) in printed.lines().zip(expected).zip(jobs) {
        assert_eq!(tokens(line), expected, "{script}\n{input}");
    }
}

/// One program holds all the skeletons, each in a namespace, and its argument picks one.
fn check_cpp(formats: &[Arc<Format>]) {
    const SHOW: &str = r#"#include <bits/stdc++.h>
void show(__int128_t n) { if (n < 0) std::cout << '-', n = -n; std::string s; do s.insert(0, 1, char('0' + n % 10)); while (n /= 10); std::cout << s << ' '; }
template <class T> void show(const T& one) { std::cout << std::setprecision(18) << one << ' '; }
template <class T> void show(const std::vector<T>& all) { for (const T& one : all) show(one); }
"#;
    let mut source = SHOW.to_owned();
    for (number, format) in formats.iter().enumerate() {
        let text = printing(format, Language::Cpp).replace("#include <bits/stdc++.h>", "");
        source +=
            &format!("namespace p{number} {{\n{}}}\n", text.replace("int main()", "void run()"));
    }
    let runs = join((0..formats.len()).map(|number| format!("p{number}::run")), ", ");
    source += &format!(
        "int main(int, char** arguments) {{ void (*runs[])() = {{{runs}}}; runs[atoi(arguments[1])](); \
         for (std::string rest; std::cin >> rest;) std::cout << \"unread \"; }}"
    );
    let folder = tempfile::tempdir().unwrap();
    let [code, program, file] = ["all.cpp", "all", "input"].map(|name| folder.path().join(name));
    fs::write(&code, source).unwrap();
    let flags = ["-std=c++17", "-Wall", "-Wextra", "-pedantic", "-D_GLIBCXX_ASSERTIONS", "-o"];
    if output(Command::new("g++").args(flags).args([&program, &code])).is_none() {
        return;
    }
    for (number, format) in formats.iter().enumerate() {
        for (input, mut expected) in inputs(format) {
            fs::write(&file, &input).unwrap();
            let stdin = fs::File::open(&file).unwrap();
            let mut found = tokens(
                &output(Command::new(&program).arg(number.to_string()).stdin(stdin)).unwrap(),
            );
            // A row of another kind holds zeros, and letters that are none.
            if format.fields.iter().any(|field| field.member.is_some()) {
                let blanks = tokens("0 \0");
                found.retain(|token| !blanks.contains(token));
                expected.retain(|token| !blanks.contains(token));
            }
            assert_eq!(found, expected, "{}\n{input}", write(format, Language::Cpp).1);
        }
    }
}

#[test]
fn in_cpp_every_token_of_an_odd_format_ends_up_in_a_field() {
    check_cpp(&odd_formats());
}

#[test]
#[ignore = "slow"]
fn in_cpp_every_token_of_any_format_ends_up_in_a_field() {
    check_cpp(&all_formats(Language::Cpp));
}

#[test]
fn a_usual_format_is_read_as_a_contestant_would() {
    let manifest =
        "cases = 't'\ninput = ['n m', 'a[n]', 'n * s[m]', 'm * u v']\nletters = { s = '.#' }
        bounds = { t = [1, 9], n = [1, 9], m = [1, 9], a = [1, 9], u = [1, 9], v = [1, 9] }";
    let format = Statement::parse(manifest).unwrap().format;
    let python = "
t = int(input())
for _ in range(t):
    n, m = map(int, input().split())
    a = list(map(int, input().split()))
    s = [input() for _ in range(n)]
    u = [None] * m
    v = [None] * m
    for i in range(m):
        u[i], v[i] = map(int, input().split())
";
    let cpp = "
void solve() {
    long long n, m;
    cin >> n >> m;
    vector<long long> a(n);
    for (auto& item : a) cin >> item;
    vector<string> s(n);
    for (int i = 0; i < n; i++) {
        cin >> s[i];
    }
    vector<long long> u(m), v(m);
";
    for (language, expected) in [(Language::Python, python), (Language::Cpp, cpp)] {
        let (_, text) = write(&format, language);
        assert!(text.contains(expected), "{text}");
    }
}

#[test]
fn it_is_finished_once_it_has_code_in_place_of_its_marker() {
    let folder = tempfile::tempdir().unwrap();
    for format in [Arc::default(), odd_formats().remove(0)] {
        for language in [Language::Python, Language::Cpp] {
            let (name, text) = write(&format, language);
            let path = folder.path().join(name);
            let note = |text: &str| {
                fs::write(&path, text).unwrap();
                unfinished(&path, &format).unwrap_or_default()
            };
            let unmarked = join(text.lines().filter(|line| !line.contains(MARKER)), "\r\n");
            assert!(note(&text).contains("not filled in"));
            assert!(note(&unmarked).contains("not filled in"));
            assert!(note(&format!("{text}answer\n")).contains("TODO is still on line"));
            assert_eq!(note(&format!("{unmarked}\nanswer\n")), "");
        }
    }
}
