//! A section's text as sentences of tokens.

use super::tex;
use super::token::{Kind, Token};
use crate::statement::page::{Block, Span};

const SHORTENED: [(&str, &[&str]); 12] = [
    ("i.e.", &["that", "is"]),
    ("i. e.", &["that", "is"]),
    ("e.g.", &["for", "example"]),
    ("e. g.", &["for", "example"]),
    ("doesn't", &["does", "not"]),
    ("don't", &["do", "not"]),
    ("won't", &["will", "not"]),
    ("isn't", &["is", "not"]),
    ("aren't", &["are", "not"]),
    ("can't", &["can", "not"]),
    ("it's", &["it", "is"]),
    ("there's", &["there", "is"]),
];
const QUOTES: &str = "\"'`«»“”‘’「」";

#[derive(Default)]
pub struct Sentence {
    /// As a terminal can show it.
    pub text: String,
    /// Without the full stop.
    pub tokens: Vec<Token>,
}

/// Lines that are shown as they are count as one sentence each.
pub fn sentences(block: &Block) -> Vec<Sentence> {
    block.lines().iter().flat_map(|line| split(line)).collect()
}

/// Those of a line in a picture of the input, where all letters are mathematics.
pub fn pictured(line: &[Span]) -> Vec<Token> {
    let of_span = |span: &Span| match span {
        Span::Words(text) | Span::Math(text) => tex::tokens(text),
        Span::Code(text) => vec![Token::new(Kind::Code, text.trim())],
    };
    line.iter().flat_map(of_span).collect()
}

fn split(spans: &[Span]) -> Vec<Sentence> {
    let mut splitter = Splitter { done: Vec::new(), open: Sentence::default(), brackets: 0 };
    for span in spans {
        match span {
            Span::Words(words) => splitter.words(&words.replace('’', "'")),
            Span::Math(formula) => {
                splitter.open.text += &tex::plain(formula);
                tex::tokens(formula).into_iter().for_each(|token| splitter.push(token));
            }
            Span::Code(code) => {
                splitter.open.text += &format!("`{code}`");
                splitter.push(Token::new(Kind::Code, unquoted(code.trim())));
            }
        }
    }
    splitter.end();
    splitter.done
}

fn unquoted(code: &str) -> &str {
    let is_quote = |letter| QUOTES.contains(letter);
    let inside = code.strip_prefix(is_quote).and_then(|rest| rest.strip_suffix(is_quote));
    inside.filter(|it| !it.is_empty()).unwrap_or(code)
}

struct Splitter {
    done: Vec<Sentence>,
    open: Sentence,
    /// How many parentheses are open. No sentence ends within them.
    brackets: usize,
}

impl Splitter {
    fn push(&mut self, token: Token) {
        self.brackets += usize::from(token.is_sign("("));
        self.brackets = self.brackets.saturating_sub(token.is_sign(")").into());
        // Thousands may be set apart, each in a formula of its own.
        match self.open.tokens.last_mut().filter(|last| last.kind == Kind::Number) {
            Some(last) if token.kind == Kind::Number && token.text == "000" => last.text += "000",
            _ => self.open.tokens.push(token),
        }
    }

    fn end(&mut self) {
        let mut sentence = std::mem::take(&mut self.open);
        while sentence.tokens.pop_if(|last| last.is_sign(".")).is_some() {}
        sentence.text = sentence.text.split_whitespace().collect::<Vec<_>>().join(" ");
        if !sentence.tokens.is_empty() {
            self.done.push(sentence);
        }
    }

    fn words(&mut self, mut rest: &str) {
        while !rest.is_empty() {
            let length = self.next(rest);
            self.open.text += &rest[..length];
            let is_last = rest[length..].chars().next().is_none_or(char::is_whitespace);
            let stop = &rest[..length];
            if self.brackets == 0 && ("。．".contains(stop) || (".!?".contains(stop) && is_last))
            {
                self.end();
            }
            rest = &rest[length..];
        }
    }

    /// Takes the tokens that the text opens with, and gives their length.
    fn next(&mut self, text: &str) -> usize {
        let first = text.chars().next().expect("some text is left");
        let after = &text[first.len_utf8()..];
        let opens =
            |short: &str| text.get(..short.len()).is_some_and(|it| it.eq_ignore_ascii_case(short));
        if let Some((short, words)) = SHORTENED.iter().find(|(short, _)| opens(short)) {
            words.iter().for_each(|word| self.push(Token::new(Kind::Word, *word)));
            return short.len();
        }
        if let Some((range, length)) = letter_range(text) {
            range.into_iter().for_each(|token| self.push(token));
            return length;
        }
        let is_joined =
            !self.open.text.is_empty() && !self.open.text.ends_with(char::is_whitespace);
        let (kind, token, length) = match first {
            '—' | '–' | '―' => (Kind::Sign, "—".into(), first.len_utf8()),
            // As in "non-empty" and "i-th".
            '-' if is_joined && !after.starts_with(char::is_whitespace) => return 1,
            '-' if !after.starts_with(|it: char| it.is_ascii_digit())
                && !self.open.text.trim_end().ends_with('(') =>
            {
                (Kind::Sign, "—".into(), 1)
            }
            '0'..='9' => {
                let (number, rest) = tex::number(text, false);
                (Kind::Number, number, text.len() - rest.len())
            }
            _ if QUOTES.contains(first) => match quoted(after).filter(|_| !is_joined) {
                Some((code, length)) => (Kind::Code, code.into(), first.len_utf8() + length),
                None => return first.len_utf8(),
            },
            _ if first.is_whitespace() => return first.len_utf8(),
            '。' | '．' | '!' => (Kind::Sign, ".".into(), first.len_utf8()),
            '：' => (Kind::Sign, ":".into(), first.len_utf8()),
            _ if first.is_alphabetic() => {
                let is_spelled = |letter: char| letter.is_alphabetic() && letter < '\u{2000}';
                let length =
                    text.find(|it| !is_spelled(it)).unwrap_or(text.len()).max(first.len_utf8());
                (Kind::Word, text[..length].to_lowercase(), length)
            }
            _ => match tex::sign(text) {
                Some((sign, length)) => (Kind::Sign, sign.into(), length),
                None => (Kind::Sign, first.into(), first.len_utf8()),
            },
        };
        self.push(Token { is_apart: true, ..Token::new(kind, token) });
        length
    }
}

/// The tokens of `a-z` or `A–Z`, if the text opens with that, and its length.
fn letter_range(text: &str) -> Option<([Token; 3], usize)> {
    let spelled = ["a-z", "a–z", "A-Z", "A–Z"].into_iter().find(|it| text.starts_with(it))?;
    let [first, last] = [0, spelled.len() - 1].map(|at| Token::new(Kind::Code, &spelled[at..=at]));
    Some(([first, Token::new(Kind::Sign, "—"), last], spelled.len()))
}

/// One word before a closing quote, and its length with the quote.
fn quoted(text: &str) -> Option<(&str, usize)> {
    let (end, last) =
        text.char_indices().find(|(_, it)| QUOTES.contains(*it) || !it.is_ascii_graphic())?;
    (end > 0 && QUOTES.contains(last)).then(|| (&text[..end], end + last.len_utf8()))
}
