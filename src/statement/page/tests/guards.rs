use super::super::{MOST_BYTES, Page};
use super::{error, parse, samples, shown};

#[test]
fn what_is_no_statement_is_refused() {
    for source in ["", "Just a moment...", "<h1>Not found</h1>", "# Notes\n\nNone.", "\0\u{1}"] {
        assert_eq!(error(source), "it has no Input section");
    }
}

#[test]
fn what_is_too_large_or_too_deep_is_refused() {
    assert!(error(&"<".repeat(MOST_BYTES + 1)).contains("larger than"));
    assert!(error(&"a".repeat(MOST_BYTES)).contains("too long"));
    assert!(error(&"<div>".repeat(100_000)).contains("nested"));
    assert!(error(&format!("# Input\n{}n", "> ".repeat(10_000))).contains("nested"));
}

#[test]
fn marks_of_encodings_and_odd_spaces_change_nothing() {
    for clean in [
        "<h3>Input</h3>\n<p>Just $n$ here.</p><h3>Sample Input</h3><pre>1 2\n3\n</pre>\n\
         <h3>Sample Output</h3><pre>4\n</pre>",
        "# Input\nJust $n$ here.\n# Sample Input\n```\n1 2\n3\n```\n# Sample Output\n```\n4\n```\n",
        "Input\nJust n here.\nSample Input\n1 2\n3\nSample Output\n4\n",
    ] {
        let page =
            parse(&format!("\u{feff}{}", clean.replace('\n', "\r\n").replace(' ', "\u{a0}")));
        assert_eq!(shown(&page.input), ["Just $n$ here."]);
        assert_eq!(samples(&page), [("1 2\n3\n", "4\n")]);
    }
}

#[test]
fn no_mix_of_fragments_panics() {
    const FRAGMENTS: &str = "\n|\n| | \n|\n |\u{200b}\n|\u{e020}\n=|(|)|,|.|-|a|ai|10|5|≤|…|⁵|$|\\|は|\"|\
        \nSample Input\n|\nSample Output\n|\n# Input\n|Time limit|<sup>|</p>|```";
    let fragments: Vec<_> = FRAGMENTS.split('|').collect();
    let mut state = 1_u64;
    let mut next = || {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1);
        fragments[(state >> 33) as usize % fragments.len()]
    };
    for _ in 0..2000 {
        _ = Page::parse(&(0..25).fold("Input\n".to_owned(), |text, _| text + next()));
    }
}
