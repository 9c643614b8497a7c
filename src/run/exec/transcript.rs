//! What the two sides of an interactive run said, in order.

use serde::Serialize;

use crate::text::{clip, lossless};

/// A transcript of up to this many lines is shown whole.
const WHOLE_LINES: usize = 40;
/// Of a longer one, so many lines are shown at each end, and on each side of the marked line.
const AT_EACH_END: usize = 8;
const AROUND_THE_MARK: usize = 3;
const WIDEST_LINE: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Speaker {
    Judge,
    Solution,
}

#[derive(Clone, Default)]
pub struct Transcript {
    text: Vec<u8>,
    /// Each speaker in turn, with where their part of the text ends.
    turns: Vec<(Speaker, usize)>,
    /// A remark on the line that holds the byte before this place.
    mark: Option<(usize, String)>,
}

#[derive(Serialize)]
pub struct SpokenLine {
    /// Counted from 1, so that a gap shows where lines were left out.
    pub line: usize,
    pub from: Speaker,
    pub text: String,
    pub remark: Option<String>,
}

impl Speaker {
    /// As in the samples of a Kattis package.
    pub fn sign(self) -> char {
        if self == Self::Judge { '<' } else { '>' }
    }
}

impl Transcript {
    pub fn record(&mut self, speaker: Speaker, said: &[u8]) {
        let is_continued = self.turns.last().is_some_and(|&(last, _)| last == speaker);
        if !is_continued && said.trim_ascii().is_empty() {
            return;
        }
        self.text.extend(said);
        self.turns.truncate(self.turns.len() - usize::from(is_continued));
        self.turns.push((speaker, self.text.len()));
    }

    pub fn turns(&self) -> usize {
        self.turns.len()
    }

    /// Puts a remark on the last line so far.
    pub fn mark(&mut self, remark: String) {
        self.mark = Some((self.text.trim_ascii_end().len(), remark));
    }

    /// Those that are not blank, each with where it ends in the text.
    fn lines(&self) -> impl Iterator<Item = (Speaker, &[u8], usize)> {
        let starts = std::iter::once(0).chain(self.turns.iter().map(|&(_, end)| end));
        let lines = self.turns.iter().zip(starts).flat_map(|(&(speaker, end), mut place)| {
            self.text[place..end].split_inclusive(|&byte| byte == b'\n').map(move |line| {
                place += line.len();
                (speaker, line.trim_ascii_end(), place)
            })
        });
        lines.filter(|(_, line, _)| !line.is_empty())
    }

    /// The lines that a reader needs.
    pub fn excerpt(&self) -> Vec<SpokenLine> {
        let count = self.lines().count();
        let marked = self.mark.as_ref().and_then(|(place, remark)| {
            Some((self.lines().position(|(_, _, end)| end >= *place)?, remark))
        });
        let is_shown = |index: usize| {
            count <= WHOLE_LINES
                || index.min(count - 1 - index) < AT_EACH_END
                || marked.is_some_and(|(at, _)| at.abs_diff(index) <= AROUND_THE_MARK)
        };
        let shown = self.lines().enumerate().filter(|&(index, _)| is_shown(index));
        shown
            .map(|(index, (from, text, _))| SpokenLine {
                line: index + 1,
                from,
                text: clip(&lossless(text), WIDEST_LINE),
                remark: marked.filter(|&(at, _)| at == index).map(|(_, remark)| remark.clone()),
            })
            .collect()
    }

    /// Every line, after its speaker's sign.
    pub fn whole(&self) -> String {
        self.lines().map(|(from, text, _)| format!("{}{}\n", from.sign(), lossless(text))).collect()
    }
}

#[test]
fn a_long_transcript_keeps_its_ends_and_its_marked_line() {
    let mut transcript = Transcript::default();
    for round in 0..100 {
        transcript.record(Speaker::Judge, format!("{round}\n").as_bytes());
        transcript.record(Speaker::Solution, b"a ");
        if round == 50 {
            transcript.mark("here".into());
        }
        transcript.record(Speaker::Solution, b"b\r\n\n");
    }
    assert!(transcript.whole().starts_with("<0\n>a b\n<1\n"));
    let lines = transcript.excerpt();
    let numbers: Vec<usize> = lines.iter().map(|line| line.line).collect();
    assert_eq!(numbers, (1..=8).chain(99..=105).chain(193..=200).collect::<Vec<_>>());
    let marked: Vec<_> = lines.iter().filter(|line| line.remark.is_some()).collect();
    assert!(matches!(marked[..], [SpokenLine { line: 102, from: Speaker::Solution, .. }]));
}
