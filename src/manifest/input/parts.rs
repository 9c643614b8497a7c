//! The grammar of a line of `input`.

/// No statement needs more, and each level multiplies the work.
const MAX_DEPTH: usize = 6;

pub enum Part<'a> {
    /// Fields on one line, such as `n k a[n]`.
    Record(Vec<&'a str>),
    /// `m * u v`, or with `is_block` `m * (k; a[k])`.
    Rows { count: String, body: Vec<Self>, is_block: bool },
    /// `tree(n)`, with the count of its vertices.
    Tree(&'a str),
    /// Parts that share one line, such as `k [k * x y]`.
    Line(Vec<Self>),
}

impl<'a> Part<'a> {
    /// A list of a field that `is_word` holds for is one of words, and not of their letters.
    pub fn parse(line: &'a str, is_word: &dyn Fn(&str) -> bool) -> Result<Self, String> {
        let mut depth = 0;
        for letter in line.chars() {
            depth += nesting(letter);
            if depth > MAX_DEPTH as i32 {
                return Err(format!("brackets nest at most {MAX_DEPTH} deep"));
            }
        }
        if depth != 0 {
            return Err("its brackets do not pair up".into());
        }
        Self::of_words(&words(line), is_word)
    }

    fn of_words(words: &[&'a str], is_word: &dyn Fn(&str) -> bool) -> Result<Self, String> {
        if let Some(star) = words.iter().rposition(|&word| word == "*") {
            let (count, rest) = (words[..star].join(" "), &words[star + 1..]);
            let block = only(rest).and_then(|word| inside(word, "(", ")"));
            let body = match block {
                Some(lines) => {
                    split(lines, |it| it == ';').map(|it| Self::parse(it, is_word)).collect()
                }
                None if rest.is_empty() => {
                    Err(r#"name what each line holds after the *, as in "m * u v""#.into())
                }
                None => Self::of_words(rest, is_word).map(|line| vec![line]),
            };
            return Ok(Self::Rows { count, body: body?, is_block: block.is_some() });
        }
        if let Some(vertices) = only(words).and_then(|word| inside(word, "tree(", ")")) {
            return Ok(Self::Tree(vertices));
        }
        let mut parts = Vec::new();
        for &word in words {
            let group = inside(word, "[", "]").filter(|rows| self::words(rows).contains(&"*"));
            match (group, as_list(word).filter(|(name, _)| is_word(name)), parts.last_mut()) {
                (Some(rows), ..) => parts.push(Self::parse(rows, is_word)?),
                (_, Some((name, count)), _) => parts.push(Self::Rows {
                    count: count.into(),
                    body: vec![Self::Record(vec![name])],
                    is_block: true,
                }),
                (.., Some(Self::Record(words))) => words.push(word),
                _ => parts.push(Self::Record(vec![word])),
            }
        }
        match &parts[..] {
            [] => Err("a line of `input` is empty".into()),
            [Self::Record(_)] => Ok(parts.remove(0)),
            _ => Ok(Self::Line(parts)),
        }
    }
}

fn nesting(letter: char) -> i32 {
    i32::from("[(".contains(letter)) - i32::from("])".contains(letter))
}

/// Nothing within brackets parts the text.
fn split(text: &str, is_gap: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    text.split(move |letter: char| {
        depth += nesting(letter);
        depth == 0 && is_gap(letter)
    })
}

pub fn words(line: &str) -> Vec<&str> {
    split(line, char::is_whitespace).filter(|word| !word.is_empty()).collect()
}

fn only<'a>(words: &[&'a str]) -> Option<&'a str> {
    if let [only] = words { Some(only) } else { None }
}

fn inside<'a>(word: &'a str, start: &str, end: &str) -> Option<&'a str> {
    word.strip_prefix(start)?.strip_suffix(end)
}

/// The name and the length in `a[n]`.
pub fn as_list(word: &str) -> Option<(&str, &str)> {
    word.strip_suffix(']')?.split_once('[').map(|(name, length)| (name, length.trim()))
}
