//! The search for the cheapest layout, line by line. A line must fit the first case of every sample.

use std::collections::BTreeMap;

use super::layout::{Case, Framing, Item, Layout, Length, Line, Tokens, number};

const MOST_LINES: usize = 7;
const MOST_ITEMS: usize = 8;
/// How many layouts are followed up in all, and of those that have read the same lines.
const MOST_STEPS: usize = 1500;
const MOST_ALIKE: usize = 4;

// What the parts of a layout cost. A list of two or more is cheaper than as many numbers, and a
// list of one is dearer than a number.
const NUMBER: u32 = 10;
const LIST: u32 = 14;
const SIZED_WORD: u32 = 9;
const FREE_WORD: u32 = 12;
const ROWS: u32 = 8;
/// Rows of these are dearer than two lists, and cheaper than three numbers.
const QUERY: u32 = 21;
const ARITHMETIC: u32 = 3;
/// For each unused number before a length, and for a length that is used already.
const SKIPPED_NUMBER: u32 = 1;
/// For a framing of many cases, and on top of that if the samples do not bear it out.
const MANY_CASES: u32 = 6;
const UNTIL_END: u32 = 8;
const ONLY_ONE_CASE: u32 = 3;
const UNLIKE_THE_OUTPUTS: u32 = 14;
/// For what contests seldom do: a list after its length on one line, a grid whose sizes are not just
/// its height and then its width, and cases of many lines with no count.
const UNUSUAL: u32 = 18;

pub struct Sample<'a> {
    pub input: &'a str,
    lines: Vec<Tokens<'a>>,
    /// Nothing if the output is not known.
    output_lines: Option<usize>,
}

impl<'a> Sample<'a> {
    pub fn new(input: &'a str, output: &str) -> Self {
        let lines =
            |text: &'a str| text.lines().map(|line| line.split_whitespace().collect::<Tokens>());
        let output_lines = output.lines().filter(|line| !line.trim().is_empty()).count();
        Self {
            input,
            lines: lines(input).filter(|line| !line.is_empty()).collect(),
            output_lines: Some(output_lines).filter(|&count| count > 0),
        }
    }
}

/// How far the first case of a sample has been read.
#[derive(Clone)]
struct Cursor<'a, 's> {
    case: Case<'a>,
    rest: &'s [Tokens<'a>],
}

/// A layout so far.
struct Partial<'a, 's> {
    layout: Layout,
    cursors: Vec<Cursor<'a, 's>>,
}

/// The layout, and the cases of all the samples as it reads them.
pub fn best<'a>(samples: &[Sample<'a>]) -> Option<(Layout, Vec<Case<'a>>)> {
    let zeroes = samples.first()?.lines.last()?.len();
    let framings =
        [Framing::Single, Framing::Counted, Framing::UntilZeroes(zeroes), Framing::UntilEnd];
    let found = framings.into_iter().filter_map(|framing| cheapest(samples, framing));
    let (_, layout) = found.min_by_key(|(cost, _)| *cost)?;
    let cases = samples.iter().flat_map(|sample| layout.read(&sample.lines)).flatten().collect();
    Some((layout, cases))
}

/// The cheapest layout so far is always the next to get another line.
fn cheapest(samples: &[Sample], framing: Framing) -> Option<(u32, Layout)> {
    let cursors = samples.iter().map(|sample| {
        let (rest, _) = framing.inside(&sample.lines)?;
        Some(Cursor { case: Case::new(), rest })
    });
    let start = Partial {
        layout: Layout { framing, lines: Vec::new() },
        cursors: cursors.collect::<Option<_>>()?,
    };
    let mut open = BTreeMap::from([((0, 0), start)]);
    let mut opened = 1..;
    let mut alike: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
    let mut best: Option<(u32, Layout)> = None;
    for _ in 0..MOST_STEPS {
        let Some(((cost, _), partial)) = open.pop_first() else { break };
        if best.as_ref().is_some_and(|(least, _)| *least <= cost) {
            break;
        }
        if let Some(total) = partial.cost_of_framing(samples).map(|own| cost + own)
            && best.as_ref().is_none_or(|(least, _)| total < *least)
        {
            best = Some((total, partial.layout.clone()));
        }
        let count = alike.entry(partial.lines_left()).or_default();
        *count += 1;
        if *count > MOST_ALIKE || partial.layout.lines.len() == MOST_LINES {
            continue;
        }
        for line in partial.next_lines() {
            let cost = cost + partial.cost(&line);
            open.extend(
                partial.with(line).and_then(|longer| Some(((cost, opened.next()?), longer))),
            );
        }
    }
    best
}

impl Partial<'_, '_> {
    fn lines_left(&self) -> Vec<usize> {
        self.cursors.iter().map(|cursor| cursor.rest.len()).collect()
    }

    /// Nothing unless the line fits every sample, and reads something of one.
    fn with(&self, line: Line) -> Option<Self> {
        let advance = |Cursor { mut case, rest }| {
            let rest = line.read(rest, &mut case)?;
            Some(Cursor { case, rest })
        };
        let cursors = self.cursors.iter().cloned().map(advance).collect::<Option<_>>()?;
        let mut layout = self.layout.clone();
        layout.lines.push(line);
        Some(Self { layout, cursors }).filter(|longer| longer.lines_left() != self.lines_left())
    }

    /// Nothing unless the layout, as it stands, reads every sample.
    fn cost_of_framing(&self, samples: &[Sample]) -> Option<u32> {
        let framing = self.layout.framing;
        self.layout.lines.first()?;
        let mut has_several = false;
        let mut is_a_line_each = true;
        let mut fields = vec![Tokens::new(); self.layout.fields().count()];
        for sample in samples {
            let cases = self.layout.read(&sample.lines)?;
            if sample.output_lines.is_some_and(|lines| lines < cases.len()) {
                return None;
            }
            has_several |= cases.len() > 1;
            is_a_line_each &= sample.output_lines.is_none_or(|lines| lines == cases.len());
            cases.iter().for_each(|case| {
                fields.iter_mut().zip(case).for_each(|(all, own)| all.extend(own))
            });
        }
        self.layout
            .fields()
            .zip(&fields)
            .all(|((_, item), tokens)| is_likely(item, tokens))
            .then_some(())?;
        let doubt = match (is_a_line_each, has_several) {
            (true, true) => 0,
            (true, false) => ONLY_ONE_CASE,
            (false, _) => UNLIKE_THE_OUTPUTS,
        };
        let has_rows = self.layout.lines.iter().any(|line| line.count.is_some());
        let uncounted = MANY_CASES + UNTIL_END + if has_rows { UNUSUAL } else { 0 };
        match framing {
            Framing::Single => Some(0),
            Framing::Counted => Some(MANY_CASES + doubt),
            Framing::UntilZeroes(_) => Some(MANY_CASES + UNTIL_END / 2 + doubt / 2),
            // Nearly any lines are cases of some kind, so only the outputs can bear this out.
            Framing::UntilEnd => {
                let has_outputs = samples.iter().any(|sample| sample.output_lines.is_some());
                (has_several && has_outputs && is_a_line_each).then_some(uncounted)
            }
        }
    }

    fn cost(&self, line: &Line) -> u32 {
        let length = |length: Length, count: Option<Length>| {
            let is_used =
                |field| self.layout.uses(field) || count.is_some_and(|count| count.field == field);
            let earlier = self.layout.numbers().take_while(|&field| field < length.field);
            let skipped = earlier.filter(|&field| !is_used(field)).count().min(2);
            let places = skipped as u32 + u32::from(is_used(length.field));
            SKIPPED_NUMBER * places + if length.is_plain() { 0 } else { ARITHMETIC }
        };
        let item = |item: &Item| match *item {
            Item::Number => NUMBER,
            Item::Word(None) => FREE_WORD,
            Item::Word(Some(own)) => SIZED_WORD + length(own, line.count),
            Item::List(own) => LIST + length(own, line.count),
            Item::Query => QUERY,
        };
        let is_unusual = match (line.count, &line.items[..]) {
            (None, [_, .., Item::List(_)]) => true,
            (Some(count), [Item::List(width)]) => {
                width.field < count.field || !count.is_plain() || !width.is_plain()
            }
            _ => false,
        };
        let rows = line.count.map_or(0, |count| ROWS + length(count, None));
        line.items.iter().map(item).sum::<u32>() + rows + if is_unusual { UNUSUAL } else { 0 }
    }

    /// The lines that might come next, going by what the samples have there.
    fn next_lines(&self) -> Vec<Line> {
        let forms = [(1, 0), (1, -1), (1, 1), (2, 0)];
        let lengths: Vec<Length> = self
            .layout
            .numbers()
            .flat_map(|field| forms.map(|(times, plus)| Length { field, times, plus }))
            .collect();
        let first_field = self.layout.fields().count();
        let mut rows: Vec<Vec<Item>> =
            lengths.iter().map(|&length| vec![Item::List(length)]).collect();
        for tokens in self.cursors.iter().filter_map(|cursor| cursor.rest.first()) {
            for row in shapes_of(tokens, &lengths, first_field) {
                if !rows.contains(&row) {
                    rows.push(row);
                }
            }
        }
        let lines = |count| rows.iter().map(move |items| Line { count, items: items.clone() });
        // Only for an unused number that can count no rows of one kind.
        let queries = (self.layout.numbers())
            .filter(|&field| !self.layout.uses(field))
            .map(|field| Some(Length::of(field)))
            .filter(|&count| lines(count).all(|line| self.with(line).is_none()))
            .map(|count| Line { count, items: vec![Item::Query] });
        let counts = std::iter::once(None).chain(lengths.iter().copied().map(Some));
        let plain = rows
            .iter()
            .flat_map(|items| counts.clone().map(|count| Line { count, items: items.clone() }));
        plain.chain(queries).collect()
    }
}

/// The ways to read one line, other than as a list of an earlier length.
fn shapes_of(tokens: &[&str], lengths: &[Length], first_field: usize) -> Vec<Vec<Item>> {
    let mut shapes = Vec::new();
    if tokens.len() <= MOST_ITEMS {
        let item =
            |token: &&str| if number(token).is_some() { Item::Number } else { Item::Word(None) };
        shapes.push(tokens.iter().map(item).collect());
    }
    if tokens.len() <= 2 {
        shapes.push(vec![Item::Word(None); tokens.len()]);
    }
    if tokens.len() == 1 {
        shapes.extend(lengths.iter().map(|&length| vec![Item::Word(Some(length))]));
    }
    // Some numbers, of which the last is the length of what follows.
    for numbers in 1..=tokens.len().min(3) {
        let length = Length::of(first_field + numbers - 1);
        for last in [Item::List(length), Item::Word(Some(length))] {
            shapes.push([vec![Item::Number; numbers], vec![last]].concat());
        }
    }
    shapes
}

/// A field must have been seen, and a word of digits must look like no number.
fn is_likely(item: Item, tokens: &[&str]) -> bool {
    let is_no_number = tokens.iter().any(|token| number(token).is_none());
    let is_long = |least: usize| tokens.iter().any(|token| token.len() >= least);
    match item {
        Item::Word(None) => is_no_number,
        Item::Word(Some(_)) => is_no_number || is_long(3),
        _ => !tokens.is_empty(),
    }
}
