use super::{assert_complete, in_pictures};

#[test]
fn a_chain_leaves_room_for_each_later_value() {
    let constraints =
        [r"$1 \le N, Q \le 2 \times 10^5$", r"$|A_i| \le 10^9$", r"$1 \le L_i < R_i \le N$"];
    let picture = r"N Q / A_1 A_2 \dots A_N / L_1 R_1 / \vdots / L_Q R_Q";
    assert_complete(
        in_pictures(&constraints, &[picture], &["3 1 / 4 -5 6 / 1 3"]),
        &[
            "input = [N Q, A[N], Q * L R]",
            "bounds = { N = [1, 2e5], Q = [1, 2e5], A = [-1e9, 1e9], L = [1, N-1], R = [L+1, N] }",
        ],
    );
}

#[test]
fn the_samples_show_that_a_grid_has_no_spaces() {
    let constraints =
        [r"$2 \le H, W \le 50$", r"$C_{i,j}$ is `.` or `#`.", r"$H \times W \le 400$"];
    let picture = r"H W / C_{1,1} \dots C_{1,W} / \vdots / C_{H,1} \dots C_{H,W}";
    assert_complete(
        in_pictures(&constraints, &[picture], &["2 3 / .#. / ##."]),
        &[
            "input = [H W, H * C[W]]",
            "bounds = { H = [2, 50], W = [2, 50] }",
            "letters = { C = .# }",
            "require = [H * W <= 400]",
        ],
    );
}

#[test]
fn later_pictures_give_the_kinds_of_query() {
    let constraints = [
        r"$1 \le N, Q \le 1000$",
        r"In queries of the first type, $1 \le x \le N$.",
        r"In queries of the second type, $0 \le x \le 10^9$.",
        "There is at least one query of type $3$.",
    ];
    let pictures = [r"N Q / \mathrm{query}_1 / \vdots / \mathrm{query}_Q", "1 x", "2 x", "3"];
    assert_complete(
        in_pictures(&constraints, &pictures, &["2 3 / 1 2 / 2 77 / 3"]),
        &[
            "input = [N Q, Q * query]",
            "kinds = { query = [1 x, 2 x2, 3] }",
            "bounds = { N = [1, 1000], Q = [1, 1000], x = [1, N], x2 = [0, 1e9] }",
            "require = [count(query, 3) >= 1]",
        ],
    );
}

#[test]
fn a_sum_is_over_one_case_unless_it_is_said_to_be_over_all() {
    let constraints = [
        r"$1 \le T \le 100$",
        r"$1 \le N \le 500$",
        r"$0 \le w_i \le 9$",
        r"$\sum_{i=1}^N w_i \le 1000$",
        "The sum of $N$ over all test cases is at most $500$.",
    ];
    let pictures = [r"T / \mathrm{case}_1 / \vdots / \mathrm{case}_T", r"N / w_1 \dots w_N"];
    assert_complete(
        in_pictures(&constraints, &pictures, &["2 / 1 / 0 / 2 / 3 4"]),
        &[
            "cases = T",
            "input = [N, w[N]]",
            "bounds = { T = [1, 100], N = [1, 500], w = [0, 9] }",
            "sum = { N = 500 }",
            "require = [sum(w) <= 1000]",
        ],
    );
}

#[test]
fn subscripts_may_start_anywhere_and_rows_may_give_their_own_length() {
    let constraints = [
        r"$2 \le N \le 99$",
        r"$1 \le P_i < i$ $(2 \le i \le N)$",
        r"$1 \le K_i \le N$",
        r"$1 \le B_{i,j} \le N$",
        r"$B_{i,j} \ne B_{i,k}$ if $j \ne k$.",
    ];
    let picture =
        r"N / P_2 \dots P_N / K_1 B_{1,1} \dots B_{1,K_1} / \vdots / K_N B_{N,1} \dots B_{N,K_N}";
    assert_complete(
        in_pictures(&constraints, &[picture], &["3 / 1 2 / 2 3 1 / 1 1 / 1 3"]),
        &[
            "input = [N, P[N-1], N * (K B[K])]",
            "bounds = { N = [2, 99], P = [1, i], K = [1, N], B = [1, N] }",
            "distinct = [B]",
        ],
    );
}

#[test]
fn a_triangle_narrows_row_by_row() {
    let picture = r"N / D_{1,2} \dots D_{1,N} / \vdots / D_{N-1,N}";
    assert_complete(
        in_pictures(
            &[r"$2 \le N \le 16$", r"$1 \le D_{i,j} \le 99$"],
            &[picture],
            &["3 / 5 6 / 7"],
        ),
        &["input = [N, N-1 * D[N-i]]", "bounds = { N = [2, 16], D = [1, 99] }"],
    );
}

#[test]
fn edges_that_differ_and_are_no_loops_are_a_directed_graph() {
    let constraints = [
        r"$2 \le N \le 300$",
        r"$0 \le M \le N(N-1)$",
        r"$1 \le u_i, v_i \le N$",
        r"$u_i \ne v_i$",
        r"$(u_i, v_i) \ne (u_j, v_j)$ if $i \ne j$.",
    ];
    assert_complete(
        in_pictures(&constraints, &[r"N M / u_1 v_1 / : / u_M v_M"], &["2 2 / 1 2 / 2 1"]),
        &[
            "input = [N M, M * u v]",
            "bounds = { N = [2, 300], M = [0, N*(N-1)], u = [1, N], v = [1, N] }",
            "shape = { u v = directed simple }",
        ],
    );
}

#[test]
fn japanese_gives_the_same_keys_as_english() {
    let english = [
        "$N$ is an integer between $2$ and $80$, inclusive.",
        "$S$ is a string of length $N$ consisting of `o` and `x`.",
        r"$P$ is a permutation of $(1, 2, \dots, N)$.",
        r"$1 \le a_i < b_i \le N$",
        "The given graph is a tree.",
    ];
    let japanese = [
        "$N$ は $2$ 以上 $80$ 以下の整数",
        "$S$ は `o` と `x` からなる長さ $N$ の文字列",
        r"$P$ は $(1, 2, \dots, N)$ の順列である。",
        r"$1 \le a_i < b_i \le N$",
        "与えられるグラフは木である",
    ];
    let picture = r"N / S / P_1 \dots P_N / a_1 b_1 / \vdots / a_{N-1} b_{N-1}";
    for constraints in [english, japanese] {
        assert_complete(
            in_pictures(&constraints, &[picture], &["3 / oxo / 2 3 1 / 1 2 / 1 3"]),
            &[
                "input = [N, S[N], P[N], N-1 * a b]",
                "bounds = { N = [2, 80], P = [1, N], a = [1, N-1], b = [a+1, N] }",
                "letters = { S = ox }",
                "shape = { a b = tree }",
                "distinct = [P]",
            ],
        );
    }
}
