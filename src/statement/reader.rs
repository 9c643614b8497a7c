//! The description of an input: all that the sentences claim and the samples bear out.

use std::collections::BTreeSet;
use std::sync::Arc;

use rand::SeedableRng;

use super::description::{Description, Subject};
use super::layout::prose::Prose;
use super::layout::{Layout, picture};
use super::meaning::{Fact, Names};
use super::page::Page;
use super::said::{self, Said};
use crate::format::{Format, Rng, Shape};
use crate::manifest::Statement;

/// How many inputs are drawn, to see whether a description already keeps a promise.
const DRAWS: usize = 12;
const MOST_VALUES: usize = 2_000;
/// Each may be tried on the samples by itself, and no statement that we understand has more.
const MOST_CLAIMS: usize = 300;

/// The keys of a manifest, if there is a layout, and what is unread.
pub fn read(page: &Page) -> (Option<String>, Vec<String>) {
    let mut said = said::all(page);
    let samples: Vec<&str> = page.samples.iter().map(|(input, _)| input.as_str()).collect();
    let described = layout(page, &mut said, &samples).and_then(|(layout, is_prose)| {
        let is_directed = said.iter().any(|it| it.has("directed")) && !said.iter().any(|it| it.has("undirected"));
        let subject = Subject { layout: &layout, is_directed, shown_letters: said.iter().map(|it| &*it.letters).collect() };
        Reader { subject, samples: &samples, said: &said, is_prose, facts: Vec::new(), unread: BTreeSet::new() }.read()
    });
    match described {
        Some((keys, unread)) => (Some(keys), unread),
        None => (None, said.into_iter().filter(|it| it.is_of_input || !it.is_whole || !it.terms.is_empty()).map(|it| it.text).collect()),
    }
}

/// From a picture, or else from prose, and whether it is the second. The terms lose their marks of layout.
fn layout(page: &Page, said: &mut [Said], samples: &[&str]) -> Option<(Layout, bool)> {
    let has_cases = said.iter().any(|it| (it.is_of_input || !it.terms.is_empty()) && it.has("cases"));
    let pictured = picture::outlines(page).find_map(|outline| outline.arranged(samples, has_cases));
    let is_prose = pictured.is_none();
    let from_prose = |takes_loose: bool| {
        let mut prose = Prose::default();
        let of_sentence = |(number, sentence): (usize, &Said)| match is_prose && sentence.is_of_input {
            true => prose.read(number, &sentence.terms, takes_loose),
            false => prose.claims(&sentence.terms),
        };
        let claims: Vec<_> = said.iter().enumerate().map(of_sentence).collect();
        let mut outlines = [prose.layout.clone(), prose.layout.broken()].into_iter();
        Some((pictured.clone().or_else(|| outlines.find_map(|it| it.arranged(samples, has_cases)))?, claims))
    };
    let (mut layout, claims) = from_prose(false).or_else(|| from_prose(true))?;
    said.iter_mut().zip(claims).for_each(|(sentence, claims)| sentence.terms = claims);
    let mut aliases = Vec::new();
    for (number, sentence) in said.iter().enumerate() {
        let names = Names { layout: &layout, sentence: (is_prose && sentence.is_of_input).then_some(number), tags: &[] };
        aliases.extend(names.aliases(&sentence.terms));
        for id in names.strings(&sentence.terms) {
            layout.fields[id].is_text = true;
        }
    }
    for term in said.iter_mut().flat_map(|sentence| &mut sentence.terms) {
        *term = aliases.iter().fold(term.clone(), |term, (name, length)| term.with(name, length));
    }
    Some((layout, is_prose))
}

struct Reader<'a> {
    subject: Subject<'a>,
    samples: &'a [&'a str],
    said: &'a [Said],
    is_prose: bool,
    /// Those that are accepted so far.
    facts: Vec<Fact>,
    unread: BTreeSet<usize>,
}

impl Reader<'_> {
    fn read(mut self) -> Option<(String, Vec<String>)> {
        let claims = self.claims();
        self.accept(claims);
        let (_, format) = self.checked(&[])?;
        self.follow_hints(format);
        let (Description { keys, mut gaps }, format) = self.checked(&[])?;
        let doubts = [
            (self.samples.is_empty(), "There is no sample to check the layout against."),
            (self.subject.layout.has_blank_lines, "The samples have empty lines, which generated inputs will lack."),
            (draws(&format).next().is_none(), "No small input was found that keeps all that was read."),
        ];
        gaps.extend(doubts.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
        let mut unread: Vec<_> = self.unread.iter().map(|&it| self.said[it].text.clone()).chain(gaps).collect();
        unread.dedup();
        Some((keys, unread))
    }

    fn names(&self, number: usize) -> Names<'_> {
        let sentence = (self.is_prose && self.said[number].is_of_input).then_some(number);
        Names { layout: self.subject.layout, sentence, tags: &[] }
    }

    /// The facts of each claim, with the number of its sentence.
    fn claims(&mut self) -> Vec<(usize, Vec<Fact>)> {
        let mut claims = Vec::new();
        for (number, said) in self.said.iter().enumerate() {
            let each: Vec<_> = said.terms.iter().map(|term| self.names(number).facts(term, &said.terms)).collect();
            if !said.is_whole || each.contains(&None) || claims.len() > MOST_CLAIMS {
                self.unread.insert(number);
            }
            let stated = each.into_iter().flatten().flatten().filter(|facts| !facts.is_empty());
            claims.extend(stated.map(|facts| (number, facts)).take((MOST_CLAIMS + 1).saturating_sub(claims.len())));
        }
        claims
    }

    /// All claims, or else as many as the samples allow. One may need a later one, so there are two rounds.
    fn accept(&mut self, mut claims: Vec<(usize, Vec<Fact>)>) {
        let all: Vec<Fact> = claims.iter().flat_map(|(_, facts)| facts.clone()).collect();
        if !self.add(&all) {
            claims.retain(|(_, facts)| !self.add(facts));
            claims.retain(|(_, facts)| !self.add(facts));
            self.unread.extend(claims.iter().map(|(number, _)| number));
        }
    }

    fn add(&mut self, facts: &[Fact]) -> bool {
        let is_borne_out = self.checked(facts).is_some();
        self.facts.extend(facts.iter().filter(|_| is_borne_out).cloned());
        is_borne_out
    }

    /// The description with more facts, if the samples are legal under it.
    fn checked(&self, more: &[Fact]) -> Option<(Description, Arc<Format>)> {
        let description = self.subject.describe(&[&self.facts, more].concat())?;
        let format = Statement::parse(&description.keys).ok()?.format;
        self.samples.iter().all(|sample| is_legal(&format, sample)).then_some((description, format))
    }

    /// Whether a hint would tie the length of a string that has one already.
    fn is_settled(&self, hint: &[Fact]) -> bool {
        let tied = |fact: &Fact| match fact {
            Fact::Condition(tie) if tie.is("=") => tie.parts().1.iter().rfind(|it| it.is("len")).cloned(),
            _ => None,
        };
        hint.iter().filter_map(tied).any(|length| self.facts.iter().any(|it| tied(it).as_ref() == Some(&length)))
    }

    /// A hint counts if the samples keep it and our inputs would not. A likely one is then taken for a promise,
    /// and any other leaves its sentence unread.
    fn follow_hints(&mut self, mut format: Arc<Format>) {
        let mut tried: Vec<Vec<Fact>> = Vec::new();
        for head in ["likely", "perhaps"] {
            for (number, said) in self.said.iter().enumerate() {
                let hints = said.hints.iter().filter(|it| it.is(head) && (self.is_prose || head == "likely"));
                let each = hints.flat_map(|hint| hint.parts().1).filter_map(|claim| self.names(number).facts(claim, &said.hints));
                for facts in each.flatten().collect::<Vec<_>>() {
                    if tried.contains(&facts) || self.is_settled(&facts) || tried.len() > MOST_CLAIMS {
                        continue;
                    }
                    match self.checked(&facts) {
                        Some((_, hinted)) if draws(&format).all(|input| is_legal(&hinted, &input)) => {}
                        Some((_, hinted)) if head == "likely" => {
                            self.facts.extend(facts.clone());
                            format = hinted;
                        }
                        Some(_) => _ = self.unread.insert(number),
                        None => {}
                    }
                    tried.push(facts);
                }
            }
        }
    }
}

fn is_legal(format: &Format, input: &str) -> bool {
    format.cases_by_line(input).all(|case| case.is_ok())
}

/// Small inputs, with values close enough to collide.
fn draws(format: &Format) -> impl Iterator<Item = String> {
    let mut rng = Rng::seed_from_u64(0);
    let least = *format.length_span().start();
    let shapes = (0..DRAWS).map(move |draw| Shape {
        most_values: MOST_VALUES,
        ..Shape::uniform(0..=least + 4 + draw / 2, if draw % 3 == 2 { 100 } else { 8 })
    });
    shapes.filter_map(move |shape| format.random(&shape, &mut rng)).map(|case| format.write([&case]))
}
