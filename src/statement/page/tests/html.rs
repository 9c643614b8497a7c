use super::{facts, parse, samples, shown};

const JAPANESE: &str = r#"<span class="lang-ja"><h3>制約</h3><ul><li><var>N \leq 9</var></ul>
<h3>入力</h3><pre><var>N</var></pre><h3>入力例 1</h3><pre>7</pre><h3>出力例 1</h3><pre>8</pre></span>"#;

fn atcoder(statement: &str) -> String {
    format!(
        r#"<html><head><title>B - Jars</title>
<meta property="og:url" content="https://atcoder.jp/contests/x/tasks/x_b"></head>
<ul><li>Top<li>Tasks</ul><span class="h2">
  B - Jars
  <a class="btn">Editorial</a></span><p>Time Limit: 2.5 sec / Memory Limit: 1024 MiB</p>
<div id="task-statement">{statement}</div>"#
    )
}

#[test]
fn atcoder_is_read_in_english_if_it_has_both_languages() {
    let english = r#"<span class="lang-en"><h3>Input</h3><pre><var>N</var>
<var>A_1</var> <var>\ldots</var> <var>A_N</var></pre>
<h3>Sample Input 1 <span class="btn-copy">Copy</span></h3><pre>1
5</pre><h3>Sample Output 1</h3><pre>5</pre><p>One jar.</p></span>"#;
    let page = parse(&atcoder(&format!("{JAPANESE}{english}")));
    assert_eq!(facts(&page), ("B - Jars", "AtCoder", Some(2.5), Some(1024)));
    assert_eq!(page.url, "https://atcoder.jp/contests/x/tasks/x_b");
    assert_eq!(shown(&page.input), [r"|$N$|$A_1$ $\ldots$ $A_N$"]);
    assert_eq!(samples(&page), [("1\n5\n", "5\n")]);
    assert_eq!(shown(&page.notes), ["One jar."]);
}

#[test]
fn atcoder_is_read_in_japanese_alone() {
    let page = parse(&atcoder(JAPANESE));
    assert_eq!(shown(&page.constraints), [r"$N \leq 9$"]);
    assert_eq!(samples(&page), [("7\n", "8\n")]);
}

#[test]
fn codeforces_is_the_same_before_and_after_mathjax() {
    let rendered =
        r#"<span class="MathJax">n≤105</span><script type="math/tex">n \le 10^5</script>"#;
    for formula in [r"$$$n \le 10^5$$$", rendered] {
        let page = parse(&format!(
            r#"<!-- saved from url=(0042)https://codeforces.com/contest/0/problem/C -->
<title>Problem - C - Codeforces</title><div class="problem-statement"><div class="header">
<div class="title">C. Jars</div>
<div><div class="property-title">time limit per test</div>1 second</div>
<div><div class="property-title">memory limit per test</div>64 megabytes</div>
<div><div class="property-title">input</div>input.txt</div>
<div><div class="property-title">output</div>standard output</div></div><p>Count them.</p>
<div class="input-specification"><div class="section-title">Input</div><p>Just {formula}.</p></div>
<div class="section-title">Example</div><div class="title">Input</div>
<pre><div class="test-example-line">2</div><div class="test-example-line">3 4</div></pre>
<div class="title">Output</div><pre>7<br>1<br></pre></div>"#
        ));
        assert_eq!(facts(&page), ("C. Jars", "Codeforces", Some(1.0), Some(64)));
        assert_eq!(page.url, "https://codeforces.com/contest/0/problem/C");
        assert_eq!(page.files.inputs, ["input.txt"]);
        assert!(page.files.outputs.is_empty());
        assert_eq!(shown(&page.legend), ["Count them."]);
        assert_eq!(shown(&page.input), [r"Just $n \le 10^5$."]);
        assert_eq!(samples(&page), [("2\n3 4\n", "7\n1\n")]);
    }
}

#[test]
fn cses_has_its_limits_above_the_statement() {
    let page = parse(
        r#"<title>CSES - Jars</title><div class="title-block"><h3>CSES Problem Set</h3><h1>Jars</h1>
<ul><li>Task<li>Statistics</ul></div><ul><li><b>Time limit:</b> 1.00 s<li><b>Memory limit:</b> 512 MB</ul>
<div class="md"><h1>Input</h1><p>Just <span class="math">n</span>.</p>
<h1>Example</h1><p>Input:</p><pre>3</pre><p>Output:</p><pre>6</pre></div>"#,
    );
    assert_eq!(facts(&page), ("Jars", "CSES", Some(1.0), Some(512)));
    assert_eq!(samples(&page), [("3\n", "6\n")]);
}

#[test]
fn kattis_has_its_samples_in_a_table_and_its_limits_below() {
    let page = parse(
        r#"<h1>Jars</h1><div class="problembody"><h2>Input</h2><p>Just $n$.</p><table>
<tr><th>Sample Input 1<th>Sample Output 1<tr><td><pre>3</pre><td><pre>6</pre></table></div>
<div><span>CPU Time limit</span><span>3 seconds</span></div><div>Memory limit</div><div>1 GB</div>"#,
    );
    assert_eq!(facts(&page), ("Jars", "Kattis", Some(3.0), Some(1024)));
    assert_eq!(samples(&page), [("3\n", "6\n")]);
}

#[test]
fn any_page_may_have_bare_formulas_and_name_its_files() {
    let page = parse(
        "<h2>Jars</h2><p>Time limit: 500 ms</p><h4>INPUT FORMAT (file jars.in):</h4>
<p>One number N (1 &le; N &le; 10<sup>5</sup>).</p><h4>OUTPUT FORMAT (file ../jars.out):</h4>",
    );
    assert_eq!(facts(&page), ("Jars", "", Some(0.5), None));
    assert_eq!(shown(&page.input), ["One number $N$ ($1 ≤ N ≤$ $10^5$)."]);
    assert_eq!(page.files.inputs, ["jars.in"]);
    assert!(page.files.outputs.is_empty());
}

#[test]
fn mathjax_3_is_read_by_its_mathml_or_not_at_all() {
    let page = parse(
        r#"<h2>Input</h2><p>Read <mjx-container class="MathJax"><mjx-math></mjx-math><math>
<mi>n</mi><mo>≤</mo><msup><mn>10</mn><mn>5</mn></msup></math></mjx-container>
and <mjx-container class="MathJax"><mjx-math></mjx-math></mjx-container>.</p>"#,
    );
    assert_eq!(shown(&page.input), ["Read $n≤10^5$ and $[image]$."]);
}
