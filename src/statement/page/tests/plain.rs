use super::{error, facts, parse, samples, shown};

/// With `~` for the invisible sign that follows a subscript.
fn katex(copy: &str) -> String {
    copy.replace('~', "\u{200b}")
}

fn input(lines: &str) -> String {
    shown(&parse(&format!("Input\n{lines}")).input).join("\n")
}

#[test]
fn a_copy_of_atcoder_keeps_its_scripts() {
    let page = parse(&katex(
        "Top\nTasks\nB - Jars Editorial /\nTime Limit: 2 sec / Memory Limit: 1024 MiB\n\n\
         Score : \n200 points\n\nProblem Statement\nThere are \nN jars.\n\n\
         Constraints\n1≤N≤2×10 \n5\n \nA \ni\n~\n \n\u{e020}\n=105\nM≤ \n2\nN\n~\n \n\
         S is a string of o and x.\n\
         Input\nIt has this form:\n\nN \nM\nA \n1\n~\n  \n… \nA \nN−1\n~\n \nS\n\
         Sample Input 1\nCopy\n 1 2\nSample Output 1\nCopy\n3\n4\nJar \n1 is full.\n\n\
         Sample Input 2 Copy\nCopy\n5\nSample Output 2 Copy\nCopy\n6\nRule\nGlossary",
    ));
    assert_eq!(facts(&page), ("B - Jars", "AtCoder", Some(2.0), Some(1024)));
    let bounds =
        ["$1≤N≤2×10^5$", "$A_i≠105$", r"$M≤\frac{N}{2}$", "$S$ is a string of `o` and `x`."];
    assert_eq!(shown(&page.constraints), bounds);
    assert_eq!(shown(&page.input), ["It has this form:", "|$N$ $M$|$A_1$ $…$ $A_{N−1}$|$S$"]);
    assert_eq!(samples(&page), [(" 1 2\n", "3\n4\n"), ("5\n", "6\n")]);
    assert_eq!(shown(&page.notes), ["Jar $1$ is full."]);
}

#[test]
fn a_copy_of_cses_has_each_formula_twice() {
    let page = parse(&katex(
        "CSES Problem Set\nJars\nTask\nStatistics\nTime limit: 1.00 s\nMemory limit: 512 MB\n\
         Input\nRead \nn\nn numbers.\n\nConstraints\nx\ni\n≤\n10\n9\nx \ni\n~\n ≤10 \n9\n \n\
         Example\nInput:\n\n1\n1\nOutput:\n\n6\n6\nIntroductory Problems\nLids",
    ));
    assert_eq!(facts(&page), ("Jars", "CSES", Some(1.0), Some(512)));
    assert_eq!(shown(&page.input), ["Read $n$ numbers."]);
    assert_eq!(shown(&page.constraints), ["$x_i≤10^9$"]);
    assert_eq!(samples(&page), [("1\n1\n", "6\n6\n")]);
}

#[test]
fn a_copy_of_codeforces_gets_its_scripts_back() {
    let broken = "Read 𝑛\n (1≤𝑛≤2⋅105\n), then a1,a2,…,an−1\n. The i\n-th is ai\n.";
    let doubled = "Read nn (1≤n≤2⋅1051≤n≤2⋅105), then a1,a2,…,an−1a1,a2,…,an−1. The ii-th is aiai.";
    for copy in [broken, doubled] {
        let page = parse(&format!(
            "Home\nC. Jars\ntime limit per test2 seconds\nmemory limit per test256 megabytes\n\
             inputstandard input\noutputstandard output\nInput\n{copy}\n\nExample\nInputCopy\n11\n\
             OutputCopy\n22\n\nCodeforces (c) Copyright"
        ));
        assert_eq!(facts(&page), ("C. Jars", "Codeforces", Some(2.0), Some(256)));
        let line = "Read $n$ ($1≤n≤2⋅10^5$), then $a_1,a_2,…,a_{n−1}$. The $i$-th is $a_i$.";
        assert_eq!(shown(&page.input), [line]);
        assert_eq!(samples(&page), [("11\n", "22\n")]);
    }
}

#[test]
fn what_has_two_readings_is_no_number() {
    for (copy, tex) in [
        ("x≤1018", "x≤10^{18}"),
        ("x≤1000", "x≤1000"),
        ("x≤256", "x≤256"),
        ("x≤10−6", "x≤10^{-6}"),
        ("ai,j≤nm", "a_{i,j}≤nm"),
        ("x≤230", "x≤⟨230 or 2^{30}⟩"),
        ("x≤1010", "x≤⟨1010 or 10^{10}⟩"),
        ("x≤2n", "x≤⟨2n or 2^n⟩"),
        ("ai≤ai+1", "a_i≤⟨a_i+1 or a_{i+1}⟩"),
        ("m≤n(n−1)2", "m≤n(n−1)⟨/2 or ^2⟩"),
        ("x <= 105", "x <= ⟨105 or 10^5⟩"),
        ("x <= 230", "x <= 230"),
    ] {
        assert_eq!(input(copy), format!("${tex}$"));
    }
}

#[test]
fn typed_formulas_are_told_from_prose() {
    for line in [
        "A line has a number $n$ ($1 <= n <= 2 * 10^5$) - the count, i.e. of jars.",
        "Then come $n-1$ lines, and the $i$-th has $a_i$ and $b[i]$ ($-5 <= a_i,b[i] < 1e9$).",
        "The array $a$ has $len$ numbers $a_1,a_2,...,a_n$, where $1 <= len <= 100 000$.",
        "Each is \"a\" or \"b\", and $u != v$.",
    ] {
        assert_eq!(input(&line.replace('$', "")), line);
    }
    assert_eq!(input("Here aᵢ ≤ 10⁹."), "Here $a_i ≤ 10^9$.");
}

#[test]
fn typed_text_may_be_wrapped_and_have_headings_on_its_lines() {
    let page = parse(
        "Jars\n\nInput: The only line of the input has one whole number n (1 <=\nn <= 9), and no more.\n\
         Note: it is odd.\nOutput: Its square.\n\nInput:\n3\nOutput:\n9\n\nThree threes make nine.",
    );
    assert_eq!(page.title, "Jars");
    let line = "The only line of the input has one whole number $n$ ($1 <= n <= 9$), and no more.";
    assert_eq!(shown(&page.input), [line, "Note: it is odd."]);
    assert_eq!(samples(&page), [("3\n", "9\n")]);
}

#[test]
fn a_table_gives_a_sample_only_if_its_middle_is_sure() {
    let table = |cells| format!("Sample Input 1\tSample Output 1\n{cells}\n");
    let tables = ["1\n2", "3\n4\n5", "6\n7\n\n\t\n\n8"].map(table).concat();
    let page = parse(&format!("Input\nSome numbers.\n{tables}"));
    assert_eq!(samples(&page), [("1\n", "2\n"), ("6\n7\n", "8\n")]);
}

#[test]
fn a_copy_that_has_lost_too_much_is_refused() {
    assert!(error("Input\nRead \n numbers (\n).").contains("lost its formulas"));
    assert!(error("Constraints\n1≤N≤10\n5\n\nInput\nN").contains("torn apart"));
}
