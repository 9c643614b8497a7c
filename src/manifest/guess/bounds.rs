//! From a layout and its samples' values to the keys of a manifest.
//!
//! The bounds stay close to the samples, and a promise that they all keep is taken to hold. Too few
//! inputs only test less, where too many would reject a right solution.

use std::collections::BTreeSet;

use serde_json::json;

use super::layout::{Case, Framing, Item, Layout, Length, Line, number};
use crate::format::Int;
use crate::text::join;

const NUMBERS: [&str; 7] = ["n", "m", "k", "q", "x", "y", "z"];
const LISTS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
const WORDS: [&str; 3] = ["s", "r", "w"];
const ENDS: [&str; 2] = ["u", "v"];
/// The alphabets that contests use, for words that show only some of their letters.
const ALPHABETS: [&str; 3] = ["a-z", "A-Z", "0-9"];

struct Writer<'a> {
    cases: &'a [Case<'a>],
    names: Vec<String>,
    bounds: Vec<String>,
    letters: Vec<String>,
    /// Whole lines of the manifest.
    promises: Vec<String>,
    shapes: Vec<String>,
    distinct: Vec<String>,
    sizes: BTreeSet<usize>,
}

/// The keys, and the layout on one line.
pub fn keys(layout: &Layout, cases: &[Case]) -> (String, String) {
    let sizes = layout.lines.iter().flat_map(Line::lengths);
    let mut writer = Writer {
        cases,
        names: Vec::new(),
        bounds: Vec::new(),
        letters: Vec::new(),
        promises: Vec::new(),
        shapes: Vec::new(),
        distinct: Vec::new(),
        sizes: sizes.map(|length| length.field).collect(),
    };
    let framing = match layout.framing {
        Framing::Single => None,
        Framing::Counted => Some("t".to_owned()),
        Framing::UntilEnd => Some("eof".into()),
        Framing::UntilZeroes(count) => Some(format!("until{}", " 0".repeat(count))),
    };
    match layout.framing {
        Framing::Single => {}
        Framing::Counted => {
            writer.bounds.push(format!("t = [1, {}]", round_up(cases.len() as Int, 100)))
        }
        _ => writer.promises.push(format!("max_cases = {}", round_up(cases.len() as Int, 100))),
    }
    let lines: Vec<String> = layout.lines.iter().map(|line| writer.line(line)).collect();

    let table = |key: &str, entries: &[String]| {
        (!entries.is_empty()).then(|| format!("{key} = {{ {} }}", entries.join(", ")))
    };
    let array = |key: &str, texts: &[String]| {
        (!texts.is_empty())
            .then(|| format!("{key} = [{}]", join(texts.iter().map(|it| json!(it)), ", ")))
    };
    let keys = [
        framing.as_ref().map(|framing| format!("cases = \"{framing}\"")),
        array("input", &lines),
        table("bounds", &writer.bounds),
        table("letters", &writer.letters),
        table("shape", &writer.shapes),
        array("distinct", &writer.distinct),
    ];
    let keys = keys.into_iter().flatten().chain(writer.promises).map(|line| line + "\n").collect();
    let cases = framing.map(|framing| format!("cases = {framing}, each ")).unwrap_or_default();
    (keys, cases + &lines.join(" / "))
}

/// The first power of ten from `least` on that is no less than `value`.
fn round_up(value: Int, least: Int) -> Int {
    std::iter::successors(Some(least), |power| Some(power * 10))
        .find(|&power| power >= value)
        .expect("no end")
}

/// As TOML takes it.
fn spell(value: Int) -> String {
    let zeroes = value.abs().max(1).ilog10();
    if zeroes > 4 && value.abs() == Int::pow(10, zeroes) {
        format!("{}e{zeroes}", value.signum())
    } else {
        value.to_string()
    }
}

impl Writer<'_> {
    fn values(&self, case: &Case, field: usize) -> Vec<Int> {
        case[field].iter().filter_map(|token| number(token)).collect()
    }

    fn all_values(&self, field: usize) -> Vec<Int> {
        self.cases.iter().flat_map(|case| self.values(case, field)).collect()
    }

    fn name(&mut self, usual: &[&str]) -> String {
        let free =
            usual.iter().map(|&name| name.to_owned()).find(|name| !self.names.contains(name));
        let name = free.unwrap_or_else(|| format!("{}{}", usual[0], self.names.len()));
        self.names.push(name.clone());
        name
    }

    fn length(&self, Length { field, times, plus }: Length) -> String {
        let name = &self.names[field];
        match (times, plus) {
            (1, 0) => name.clone(),
            (1, _) => format!("{name}{plus:+}"),
            _ => format!("{times}*{name}"),
        }
    }

    fn line(&mut self, line: &Line) -> String {
        let pair = self.pair_of_places(line);
        let mut words = Vec::new();
        for (index, &item) in line.items.iter().enumerate() {
            let field = self.names.len();
            words.push(match (item, pair) {
                (Item::Number, Some(size)) if index < 2 => {
                    let name = self.name(&ENDS[index..=index]);
                    self.end_of_pair(line, field, size, index == 1);
                    name
                }
                (Item::Number, _) => {
                    let name = self.name(if line.count.is_some() { &LISTS } else { &NUMBERS });
                    self.bound(field, line.count);
                    name
                }
                (Item::List(length), _) => {
                    let name = self.name(&LISTS);
                    self.bound(field, Some(length).filter(|_| line.count.is_none()));
                    format!("{name}[{}]", self.length(length))
                }
                (Item::Word(length), _) => self.word(field, length),
                (Item::Query, _) => unreachable!("a layout with queries is not offered"),
            });
        }
        let count = line.count.map(|count| format!("{} * ", self.length(count)));
        count.unwrap_or_default() + &words.join(" ")
    }

    /// `length` is that of its list or column.
    fn bound(&mut self, field: usize, length: Option<Length>) {
        let name = &self.names[field];
        let values = self.all_values(field);
        let least = values.iter().copied().min().unwrap_or(1);
        let most = values.iter().copied().max().unwrap_or(1);
        if let Some(length) = length.filter(|_| self.is_permutation(field)) {
            self.bounds.push(format!("{name} = [1, \"{}\"]", self.length(length)));
            return self.distinct.push(name.clone());
        }
        let is_bits = length.is_some() && (least, most) == (0, 1) && values.len() >= 6;
        let high = if is_bits { 1 } else { round_up(most.max(-least), 100) };
        let low = match least {
            ..0 => -high,
            // A size of 1 is often ruled out, and then no sample has it.
            2.. if self.sizes.contains(&field) => 2,
            _ => least.min(1),
        };
        self.bounds.push(format!("{name} = [{}, {}]", spell(low), spell(high)));
    }

    fn is_permutation(&self, field: usize) -> bool {
        let is_one = |case| {
            let mut values = self.values(case, field);
            values.sort_unstable();
            values.iter().copied().eq(1..=values.len() as Int)
        };
        self.cases.iter().all(is_one) && self.all_values(field).len() >= self.cases.len() + 3
    }

    /// The size that the first two columns of these rows are places in, as with edges or ranges.
    fn pair_of_places(&self, line: &Line) -> Option<usize> {
        let first = self.names.len();
        let [Item::Number, Item::Number, ..] = line.items[..] else { return None };
        line.count?;
        let fits = |case: &Case| {
            let size = self.values(case, 0).first().copied().unwrap_or(0);
            (first..first + 2)
                .flat_map(|field| self.values(case, field))
                .all(|it| (1..=size).contains(&it))
        };
        let is_own_count = line.count == Some(Length::of(0));
        (!is_own_count && self.cases.iter().all(fits)).then_some(0)
    }

    fn end_of_pair(&mut self, line: &Line, field: usize, size: usize, is_second: bool) {
        let (name, size_name) = (&self.names[field], &self.names[size]);
        if !is_second {
            return self.bounds.push(format!("{name} = [1, \"{size_name}\"]"));
        }
        let other = &self.names[field - 1];
        let pairs = |case| {
            self.values(case, field - 1)
                .into_iter()
                .zip(self.values(case, field))
                .collect::<Vec<_>>()
        };
        let graphs: Vec<_> =
            self.cases.iter().map(|case| (self.values(case, size)[0], pairs(case))).collect();
        let is_connected = graphs.iter().all(|(size, edges)| is_connected(*size, edges));
        let is_simple = graphs.iter().all(|(_, edges)| is_simple(edges));
        let is_rising = graphs.iter().flat_map(|(_, edges)| edges).all(|(from, to)| from <= to);
        // Edges come right after the sizes, and queries after a list.
        let is_first_table =
            !self.names[..field - 1].iter().any(|name| !NUMBERS.contains(&&**name));
        let shape = match () {
            _ if line.count == Some(Length { plus: -1, ..Length::of(size) }) && is_connected => {
                Some("tree")
            }
            _ if !is_first_table || !is_simple => None,
            _ => Some(if is_connected { "simple connected" } else { "simple" }),
        };
        let low = if shape.is_none() && is_rising { json!(other).to_string() } else { "1".into() };
        self.bounds.push(format!("{name} = [{low}, \"{size_name}\"]"));
        self.shapes.extend(shape.map(|shape| format!("\"{other} {name}\" = \"{shape}\"")));
    }

    fn word(&mut self, field: usize, length: Option<Length>) -> String {
        let name = self.name(&WORDS);
        let words = || self.cases.iter().flat_map(|case| &case[field]);
        let seen: String =
            words().flat_map(|word| word.chars()).collect::<BTreeSet<_>>().into_iter().collect();
        let holds = |range: &&str| {
            seen.bytes().all(|it| (range.as_bytes()[0]..=range.as_bytes()[2]).contains(&it))
        };
        let usual = ALPHABETS.into_iter().find(holds).filter(|_| seen.len() > 5);
        self.letters.push(format!("{name} = {}", json!(usual.unwrap_or(&seen))));
        let longest = words().map(|word| word.len()).max().unwrap_or(1);
        match length {
            Some(length) => format!("{name}[{}]", self.length(length)),
            None if longest == 1 => name,
            None => {
                let shortest = words().map(|word| word.len()).min().unwrap_or(1);
                let is_fixed = shortest == longest && words().count() >= 4;
                let (low, high) = if is_fixed {
                    (longest, longest as Int)
                } else {
                    (shortest.min(2), round_up(longest as Int, 100))
                };
                self.bounds.push(format!("{name}_length = [{low}, {high}]"));
                format!("{name}[{name}_length]")
            }
        }
    }
}

fn is_simple(edges: &[(Int, Int)]) -> bool {
    let different: BTreeSet<_> =
        edges.iter().filter(|(a, b)| a != b).map(|&(a, b)| (a.min(b), a.max(b))).collect();
    different.len() == edges.len()
}

fn is_connected(vertices: Int, edges: &[(Int, Int)]) -> bool {
    let both_ways: BTreeSet<(Int, Int)> =
        edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
    let mut reached = BTreeSet::from([1]);
    let mut open = vec![1];
    while let Some(from) = open.pop() {
        let neighbours = both_ways.range((from, Int::MIN)..=(from, Int::MAX));
        open.extend(neighbours.map(|&(_, to)| to).filter(|&to| reached.insert(to)));
    }
    reached.len() as Int == vertices
}
