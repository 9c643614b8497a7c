//! `matches`: a regular expression as an automaton over a field's letters, which can both test a
//! word and steer one of any length to match.

use rand::RngExt;
use rand::seq::IteratorRandom;
use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

use crate::format::{Int, Rng, Span, count};

const MAX_BYTES: usize = 4 << 20;
/// Of the table of lengths. Only a pattern that counts letters by the thousand needs more.
const MAX_ENTRIES: usize = 4 << 20;

#[derive(Debug, PartialEq)]
pub struct Pattern {
    pub source: String,
    /// By state and letter. The first state is the start.
    next: Vec<Vec<usize>>,
    /// For words that do not match, and for those that do.
    endings: [Endings; 2],
}

/// For each number of letters, the states from which so many can lead to the wanted end.
#[derive(Debug, PartialEq)]
struct Endings {
    states: Vec<Vec<bool>>,
    /// After the last, the table repeats from this number on.
    repeats_from: usize,
}

impl Endings {
    fn new(next: &[Vec<usize>], ends: Vec<bool>) -> Option<Self> {
        let mut states = indexmap::IndexSet::<Vec<bool>>::from([ends]);
        while states.len() * next.len() < MAX_ENTRIES {
            let last = states.last()?;
            let before = next.iter().map(|next| next.iter().any(|&state| last[state])).collect();
            if let (repeats_from, false) = states.insert_full(before) {
                return Some(Self { states: states.into_iter().collect(), repeats_from });
            }
        }
        None
    }

    fn after(&self, letters: usize) -> &[bool] {
        let period = self.states.len() - self.repeats_from;
        let beyond = letters.checked_sub(self.repeats_from);
        &self.states[beyond.map_or(letters, |beyond| self.repeats_from + beyond % period)]
    }
}

impl Pattern {
    pub fn new(source: &str, alphabet: &str) -> Result<Self, String> {
        if let Some(sign) = unportable(source) {
            return Err(format!(
                "{sign} means different things to different readers of patterns; a sign that is meant as a letter takes a \\"
            ));
        }
        let syntax = syntax::Config::new().unicode(false).utf8(false);
        syntax::parse_with(source, &syntax).map_err(|error| {
            let error = error.to_string();
            let why = error.lines().last().unwrap_or_default().trim_start_matches("error: ");
            format!("the pattern cannot be read: {why}")
        })?;
        Self::build(source, alphabet, syntax).ok_or_else(|| "the pattern is too large".into())
    }

    fn build(source: &str, alphabet: &str, syntax: syntax::Config) -> Option<Self> {
        let config = dense::Config::new()
            .match_kind(MatchKind::All)
            .start_kind(StartKind::Anchored)
            .determinize_size_limit(Some(MAX_BYTES))
            .dfa_size_limit(Some(MAX_BYTES));
        let nfa = regex_automata::nfa::thompson::Config::new().nfa_size_limit(Some(MAX_BYTES));
        let automaton = dense::Builder::new()
            .configure(config)
            .syntax(syntax)
            .thompson(nfa)
            .build(source)
            .ok()?;
        let first = automaton.start_state(&start::Config::new().anchored(Anchored::Yes)).ok()?;
        let mut states = indexmap::IndexSet::<_>::from([first]);
        let mut next: Vec<Vec<usize>> = Vec::new();
        while let Some(&state) = states.get_index(next.len()) {
            let step = |letter| states.insert_full(automaton.next_state(state, letter)).0;
            next.push(alphabet.bytes().map(step).collect());
        }
        let endings = |is_match: bool| {
            let ends =
                |&state| automaton.is_match_state(automaton.next_eoi_state(state)) == is_match;
            Endings::new(&next, states.iter().map(ends).collect())
        };
        Some(Self { source: source.into(), endings: [endings(false)?, endings(true)?], next })
    }

    pub(super) fn matches(&self, word: &[Int]) -> bool {
        let last = word.iter().fold(0, |state, &letter| self.next[state][letter as usize]);
        self.endings[1].after(0)[last]
    }

    /// The truths that words of these lengths can give.
    pub(super) fn outcomes(&self, lengths: &Span) -> Span {
        let [can_fail, can_match] = self.endings.each_ref().map(|endings| {
            let lengths = count(*lengths.start())..=count(*lengths.end());
            lengths.take(endings.states.len()).any(|length| endings.after(length)[0])
        });
        Int::from(!can_fail)..=Int::from(can_match)
    }

    /// Replaces only those letters after which the word could no longer end as wanted.
    pub(super) fn steer(&self, word: &mut [Int], is_match: bool, rng: &mut Rng) {
        let endings = &self.endings[usize::from(is_match)];
        // Left to the last moment, the `ab` of `.*ab.*` would always come at the end.
        let spared = if rng.random() { rng.random_range(0..=word.len()) } else { 0 };
        let mut state = 0;
        for (left, letter) in (0..word.len()).rev().zip(word) {
            let next = &self.next[state];
            let can_end = |letter: &usize| endings.after(left)[next[*letter]];
            let is_early = |letter: &usize| {
                can_end(letter) && (left < spared || endings.after(left - spared)[next[*letter]])
            };
            if !is_early(&(*letter as usize)) {
                let own = Some(*letter as usize).filter(can_end);
                let early = (0..next.len()).filter(is_early).choose(rng);
                let any = early.or(own).or_else(|| (0..next.len()).filter(can_end).choose(rng));
                *letter = any.map_or(*letter, |letter| letter as Int);
            }
            state = next[*letter as usize];
        }
    }
}

/// The first signs that Python, which an exported validator uses, may read otherwise.
fn unportable(source: &str) -> Option<&str> {
    let bytes = source.as_bytes();
    let (mut at, mut class_start) = (0, None);
    while at < bytes.len() {
        let is_odd = match (&bytes[at..], class_start) {
            ([b'\\', next, ..], _) => {
                !b"dDwWsS".contains(next) && (!next.is_ascii_punctuation() || b"<>".contains(next))
            }
            ([b'[', ..] | [b'&', b'&', ..] | [b'-', b'-', ..] | [b'~', b'~', ..], Some(_)) => true,
            ([b'(', b'?', next, ..], None) => *next != b':',
            ([b'*' | b'+' | b'?' | b'}', b'*' | b'+' | b'{', ..], None) => true,
            ([b'{', rest @ ..], None) => {
                rest.iter().take_while(|&&it| it != b'}').any(|it| *it == b' ')
            }
            _ => false,
        };
        if is_odd {
            return source.get(at..at + 2).or(Some(source));
        }
        class_start = match (bytes[at], class_start) {
            (b'[', None) => Some(at + 1 + usize::from(bytes.get(at + 1) == Some(&b'^'))),
            (b']', Some(start)) if at > start => None,
            _ => class_start,
        };
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    None
}
