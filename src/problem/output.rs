//! Answers, and the words that a contest spells them with.

use std::cmp::Ordering;

use crate::format::push_int;
use crate::game::Score;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Whether the first player wins.
    Winner(bool),
    Score(Score),
    Text {
        first_wins: Option<bool>,
        text: Box<str>,
    },
}

impl From<bool> for Answer {
    fn from(first_wins: bool) -> Self {
        Self::Winner(first_wins)
    }
}

impl Answer {
    pub fn first_wins(&self) -> Option<bool> {
        match *self {
            Self::Winner(first_wins) => Some(first_wins),
            Self::Text { first_wins, .. } => first_wins,
            Self::Score(_) => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Output {
    /// For a win of the first player, of the second and, in scoring play, for a draw.
    Words(Vec<String>),
    /// The first player's score minus the second's.
    Difference,
    /// The first player's score.
    Total,
    /// Lines that the problem's query builds, and their description.
    Text(String),
}

impl Output {
    pub fn write(&self, answer: &Answer, text: &mut String) {
        match (self, answer) {
            (_, Answer::Text { text: lines, .. }) => text.push_str(lines),
            (Self::Words(words), Answer::Winner(first_wins)) => {
                text.push_str(&words[usize::from(!first_wins)])
            }
            (Self::Words(words), Answer::Score(score)) => text.push_str(match score.cmp(&0) {
                Ordering::Greater => &words[0],
                Ordering::Less => &words[1],
                Ordering::Equal => &words[2],
            }),
            (_, Answer::Score(score)) => push_int(text, (*score).into()),
            (_, Answer::Winner(_)) => unreachable!("a winner is spelled with words"),
        }
        text.push('\n');
    }

    pub fn spell(&self, answer: &Answer) -> String {
        let mut text = String::new();
        self.write(answer, &mut text);
        text.pop();
        text
    }

    pub fn describe(&self) -> String {
        match self {
            Self::Words(words) => {
                let meanings = ["if the first player wins", "if the second does", "for a draw"];
                let clauses = words
                    .iter()
                    .zip(meanings)
                    .map(|(word, meaning)| format!("\"{word}\" {meaning}"));
                format!("For each case, a line: {}.", crate::text::join(clauses, ", "))
            }
            Self::Difference => {
                "The first player's score minus the second's, when both play best.".into()
            }
            Self::Total => "The first player's score, when both play best.".into(),
            Self::Text(description) => description.clone(),
        }
    }
}
