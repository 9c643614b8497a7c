use super::{facts, parse, samples, shown};

#[test]
fn the_head_gives_the_facts() {
    let page = parse(
        "# [Jars](https://cses.fi/problemset/task/0)\n\n**Time limit:** 2 s\n**Memory limit:** 256 MB\n\n\
         The time limit is tight.\n\n## Input\n\n> $N$\n>\n> $a_1$ $b_1$\n",
    );
    assert_eq!(facts(&page), ("Jars", "CSES", Some(2.0), Some(256)));
    assert_eq!(page.url, "https://cses.fi/problemset/task/0");
    assert_eq!(shown(&page.legend), ["The time limit is tight."]);
    assert_eq!(shown(&page.input), ["|$N$|$a_1$ $b_1$"]);
}

#[test]
fn a_fence_whose_name_comes_again_is_no_sample() {
    let fences =
        ["input1|2\n1", "output1\n2", "input1\n9", "output1\n9", "input2\n3", "output2\n4"];
    let fences = fences.map(|fence| format!("```{fence}\n```\n")).concat();
    let page = parse(&format!("## Input\nJust $n$.\n{fences}"));
    assert_eq!(samples(&page), [("1\n", "2\n"), ("3\n", "4\n")]);
}

#[test]
fn formulas_need_no_dollars() {
    let page = parse(
        "## Input\nRead `n`, then `yes`.\n```\nn\na_1 ... a_n\n```\n\
         ## Constraints\n1 <= n <= 2*10^5\n100 <= a_i <= 3*10^5\n",
    );
    assert_eq!(shown(&page.input), ["Read $n$, then `yes`.", "|$n$|$a_1$ $...$ $a_n$"]);
    assert_eq!(shown(&page.constraints), ["$1 <= n <= 2*10^5$", "$100 <= a_i <= 3*10^5$"]);
}
