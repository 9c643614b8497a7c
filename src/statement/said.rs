//! The sentences of a statement, with what the table of phrases makes of each.

use super::language::{Kind, Matcher, Sentence, Term, sentences};
use super::layout::Layout;
use super::meaning::Names;
use super::page::{Block, Page};

pub struct Said {
    pub text: String,
    pub terms: Vec<Term>,
    /// Whether the terms account for all of it. One that need not be understood counts as whole.
    pub is_whole: bool,
    pub is_of_input: bool,
    /// Its number, if it is one of the sentences that give the layout.
    pub place: Option<usize>,
    /// Words that may be a promise, though nothing marks them as one.
    pub hints: Vec<Term>,
    /// The letters that it shows by themselves.
    pub letters: String,
}

/// Those of the input, of the constraints, and then of the rest, where only a guarantee must be understood.
pub fn all(page: &Page) -> Vec<Said> {
    let is_prose = |block: &&Block| !matches!(block, Block::Lines(_));
    let input = page
        .input
        .iter()
        .filter(is_prose)
        .flat_map(sentences)
        .map(|it| Said { is_of_input: true, ..Said::binding(&it) });
    let constraints = page.constraints.iter().flat_map(sentences).map(|it| Said::binding(&it));
    let story = page.legend.iter().flat_map(sentences).map(|it| Said::aside(&it));
    let rest = page.output.iter().chain(&page.notes).flat_map(sentences).map(|it| Said {
        hints: Vec::new(),
        letters: String::new(),
        ..Said::aside(&it)
    });
    input.chain(constraints).chain(story).chain(rest).collect()
}

impl Said {
    /// What can be saved of one that is not understood still serves as a start.
    fn binding(sentence: &Sentence) -> Self {
        let mut matcher = Matcher::new(&sentence.tokens);
        let whole = matcher.whole("sentence");
        let is_whole = whole.is_some();
        let terms = whole.unwrap_or_else(|| matcher.scan("fragment"));
        let mut said = Self { terms, is_whole, ..Self::passed_over(sentence, &mut matcher) };
        said.hints.extend(matcher.scan("close hint"));
        // Words that were understood need no second look.
        let parts = said.terms.iter().flat_map(Term::all);
        if parts.map(|it| it.parts().0).any(|head| {
            ["distinct", "differ", "graph", "increasing", "nondecreasing"].contains(&head)
        }) {
            said.hints.retain(|hint| !hint.is("perhaps"));
        }
        said
    }

    fn aside(sentence: &Sentence) -> Self {
        let mut matcher = Matcher::new(&sentence.tokens);
        match matcher.scan("guarantee").is_empty() {
            true => Self::passed_over(sentence, &mut matcher),
            false => Self::binding(sentence),
        }
    }

    fn passed_over(sentence: &Sentence, matcher: &mut Matcher) -> Self {
        let shown = sentence
            .tokens
            .iter()
            .filter(|it| it.text.len() == 1 && matches!(it.kind, Kind::Code | Kind::Number));
        Self {
            text: sentence.text.clone(),
            terms: Vec::new(),
            is_whole: true,
            is_of_input: false,
            place: None,
            hints: matcher.scan("hint"),
            letters: shown.map(|it| it.text.as_str()).collect(),
        }
    }

    /// Whether it may say something of the input.
    pub fn is_binding(&self) -> bool {
        self.is_of_input || !self.is_whole || !self.terms.is_empty()
    }

    pub fn names<'a>(&self, layout: &'a Layout) -> Names<'a> {
        Names { layout, sentence: self.place, tags: &[] }
    }

    /// Whether the table has put this mark among its terms or its hints.
    pub fn has(&self, mark: &str) -> bool {
        self.terms.iter().chain(&self.hints).any(|term| term.is(mark))
    }
}
