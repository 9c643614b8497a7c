//! The words that begin a section.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Legend,
    Constraints,
    Input,
    Output,
    Interaction,
    /// What holds for some tests only.
    Scoring,
    Notes,
    /// Under it, "Input" and "Output" are those of a sample.
    Examples,
    SampleInput,
    SampleOutput,
}

/// In lower case, with `|` between them.
const HEADINGS: [(Kind, &str); 10] = [
    (
        Kind::Legend,
        "problem statement|problem description|problem|statement|description|task|story|background|\
         問題文|問題|ストーリー",
    ),
    (
        Kind::Constraints,
        "constraints|constraint|constrains|input constraints|limits|restrictions|bounds|制約|制約条件|制限",
    ),
    (
        Kind::Input,
        "input|inputs|input format|input specification|input description|input data|the input|\
         入力|入力形式|入力フォーマット",
    ),
    (
        Kind::Output,
        "output|outputs|output format|output specification|output description|output data|\
         the output|print|出力|出力形式|出力フォーマット",
    ),
    (
        Kind::Interaction,
        "interaction|interaction protocol|interaction format|input and output|input/output|\
         input / output|入出力|インタラクション",
    ),
    (
        Kind::Scoring,
        "partial score|partial scores|partial points|subscore|subscores|scoring|score|grading|subtask|\
         subtasks|hack|hacks|hacking|hack format|hacks format|hacking format|input format for hacks|\
         部分点|小課題|配点|得点",
    ),
    (
        Kind::Notes,
        "note|notes|notice|hint|hints|explanation|explanations|sample explanation|\
         注記|注釈|注意|注意点|備考|ノート|ヒント",
    ),
    (
        Kind::Examples,
        "example|examples|sample|samples|sample test|sample tests|sample test(s)|sample interaction|\
         example interaction|sample input and output|sample input/output|入出力例|サンプル",
    ),
    (Kind::SampleInput, "sample input|example input|input example|input sample|入力例"),
    (
        Kind::SampleOutput,
        "sample output|example output|output example|output sample|expected output|\
         output for sample input|出力例",
    ),
];

/// The section that a line begins, if it is nothing but a heading, perhaps with a number.
pub fn kind(line: &str) -> Option<Kind> {
    const MOST_BYTES: usize = 80;
    if line.len() > MOST_BYTES {
        return None;
    }
    let line = line.to_lowercase();
    // USACO adds the name of a file.
    let line =
        line.split_once(" (").filter(|(it, _)| it.ends_with("format")).map_or(&*line, |it| it.0);
    let is_mark = |it: char| it.is_whitespace() || it.is_numeric() || ":：#【】[]".contains(it);
    let words = line.trim_end().trim_end_matches("copy").trim_matches(is_mark);
    HEADINGS.iter().find(|(_, all)| all.split('|').any(|it| it == words)).map(|&(kind, _)| kind)
}
