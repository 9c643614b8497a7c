//! The layout that a page gives: by its picture of the input, or else by its prose.

use super::layout::prose::Prose;
use super::layout::{Layout, picture};
use super::page::Page;
use super::said::Said;

/// The terms of the sentences lose their marks of layout, and are then all claims.
pub fn layout(page: &Page, said: &mut [Said], samples: &[&str]) -> Option<Layout> {
    let has_cases = said.iter().any(|it| it.is_binding() && it.has("cases"))
        && page.samples.iter().all(|(input, output)| answers_each_case(input, output));
    let arranged = |outline: Layout| outline.arranged(samples, has_cases);
    let pictured = picture::outlines(page).find_map(arranged);
    for (number, sentence) in said.iter_mut().enumerate() {
        sentence.place = Some(number).filter(|_| pictured.is_none() && sentence.is_of_input);
    }
    let (mut layout, claims) = [false, true].into_iter().find_map(|takes_loose| {
        let mut prose = Prose::default();
        let claims = said.iter().map(|sentence| match sentence.place {
            Some(place) => prose.read(place, &sentence.terms, takes_loose),
            None => prose.claims(&sentence.terms),
        });
        let claims: Vec<_> = claims.collect();
        let mut outlines = [prose.layout.clone(), prose.layout.broken()].into_iter();
        Some((pictured.clone().or_else(|| outlines.find_map(arranged))?, claims))
    })?;
    said.iter_mut().zip(claims).for_each(|(sentence, claims)| sentence.terms = claims);
    learn_strings(&mut layout, said);
    Some(layout)
}

/// Whether an output is long enough, if the input's first number counts its cases.
fn answers_each_case(input: &str, output: &str) -> bool {
    let count = input.split_whitespace().next().and_then(|first| first.parse().ok());
    count.is_some_and(|count| output.split_whitespace().count() >= count)
}

/// Finds the fields that are said to be strings, and the names that stand for their lengths.
fn learn_strings(layout: &mut Layout, said: &mut [Said]) {
    let mut aliases = Vec::new();
    for sentence in said.iter() {
        let names = sentence.names(layout);
        aliases.extend(names.aliases(&sentence.terms));
        for id in names.strings(&sentence.terms) {
            layout.fields[id].is_text = true;
        }
    }
    for term in said.iter_mut().flat_map(|sentence| &mut sentence.terms) {
        *term = aliases.iter().fold(term.clone(), |term, (name, length)| term.with(name, length));
    }
}
