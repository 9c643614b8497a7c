//! The ways to read one line, going by its tokens.

use super::layout::{Item, Length};
use super::token::{is_long, is_numeric};

const MOST_ITEMS: usize = 8;

/// All but a list of an earlier length. The plainest comes first.
pub fn shapes_of(tokens: &[&str], lengths: &[Length], first_field: usize) -> Vec<Vec<Item>> {
    let mut shapes = Vec::new();
    if tokens.len() <= MOST_ITEMS {
        for has_long_numbers in [true, false] {
            let is_number = |token| is_numeric(token) && (has_long_numbers || !is_long(token));
            let item = |&token| if is_number(token) { Item::Number } else { Item::Word(None) };
            shapes.push(tokens.iter().map(item).collect());
        }
        shapes.dedup();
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
