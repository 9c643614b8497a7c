//! Reading the samples line by line, which tests a layout and shows what its fields hold.

use std::iter::Peekable;
use std::str::Lines;

use super::{FieldId, Layout, Node};
use crate::statement::language::Term;

/// With what the samples show, if each fits to its last line.
pub fn fitted(mut layout: Layout, samples: &[&str]) -> Option<Layout> {
    let mut walker = Walker {
        layout: &layout,
        lines: "".lines().peekable(),
        seen: vec![Vec::new(); layout.fields.len()],
        is_glued: vec![None; layout.fields.len()],
        has_blank_lines: false,
    };
    for sample in samples {
        walker.lines = sample.trim().lines().peekable();
        walker.input()?;
    }
    let Walker { seen, is_glued, has_blank_lines, .. } = walker;
    for ((field, seen), is_glued) in layout.fields.iter_mut().zip(seen).zip(is_glued) {
        if is_glued == Some(true) {
            field.width = field.length.take();
        }
        field.is_text |= field.width.is_some() || !seen.iter().all(|it| is_number(it));
        field.seen = seen.into_iter().map(Into::into).collect();
    }
    Some(Layout { has_blank_lines, ..layout })
}

fn is_number(token: &str) -> bool {
    let size = token.strip_prefix('-').unwrap_or(token);
    let (whole, part) = size.split_once('.').unwrap_or((size, "0"));
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    is_digits(whole) && is_digits(part) && (whole == "0" || !whole.starts_with('0'))
}

struct Walker<'a, 's> {
    layout: &'a Layout,
    lines: Peekable<Lines<'s>>,
    seen: Vec<Vec<&'s str>>,
    /// For each list, whether its items are letters with no space between them, once that shows.
    is_glued: Vec<Option<bool>>,
    has_blank_lines: bool,
}

impl<'s> Walker<'_, 's> {
    fn input(&mut self) -> Option<()> {
        let layout = self.layout;
        match layout.cases {
            Some(count) => {
                self.line(&[count], 0)?;
                self.rows(&Term::Field(count), &layout.nodes, 0)?;
            }
            None => self.nodes(&layout.nodes, 0)?,
        }
        self.lines.peek().is_none().then_some(())
    }

    fn nodes(&mut self, nodes: &[Node], row: usize) -> Option<()> {
        nodes.iter().try_for_each(|node| match node {
            Node::Line(fields) => self.line(fields, row),
            Node::Rows(count, body) => self.rows(count.as_ref()?, body, row),
            Node::Kinds(tag, kinds) => {
                let own = self.lines.peek()?.split_whitespace().next()?;
                let (_, fields) = kinds.iter().find(|(known, _)| known == own)?;
                self.line(&[&[*tag], &fields[..]].concat(), row)
            }
        })
    }

    fn rows(&mut self, count: &Term, body: &[Node], row: usize) -> Option<()> {
        (1..=self.count(count, row)?).try_for_each(|row| {
            self.lines.peek()?;
            let before = self.lines.peek().map(|line| line.as_ptr());
            self.nodes(body, row)?;
            // Rows that take no line could go on for as long as a sample says.
            (self.lines.peek().map(|line| line.as_ptr()) != before).then_some(())
        })
    }

    fn count(&self, term: &Term, row: usize) -> Option<usize> {
        let last = |field: &Term| self.seen[field.as_field()?].last();
        let value = term.value(&|leaf| match (leaf, leaf.parts()) {
            (Term::Name(_), _) => Some(row as i128),
            (_, ("abs", [text])) => Some(last(text)?.len() as i128),
            _ => last(leaf)?.parse().ok(),
        });
        value?.try_into().ok()
    }

    fn line(&mut self, fields: &[FieldId], row: usize) -> Option<()> {
        let length = |id: FieldId| self.layout.fields[id].length.as_ref();
        let is_blank = |line: &&str| line.trim().is_empty();
        if fields.iter().all(|&id| length(id).is_some_and(|it| self.count(it, row) == Some(0))) {
            self.lines.next_if(is_blank);
            return Some(());
        }
        while self.lines.next_if(is_blank).is_some() {
            self.has_blank_lines = true;
        }
        let tokens: Vec<&'s str> = self.lines.next()?.split_whitespace().collect();
        let mut rest = &tokens[..];
        for (place, &id) in fields.iter().enumerate() {
            let mut count = length(id).map_or(Some(1), |it| self.count(it, row))?;
            if count > 1 {
                let is_glued = rest.len() == fields.len() - place && rest[0].len() == count;
                if *self.is_glued[id].get_or_insert(is_glued) != is_glued {
                    return None;
                }
                count = if is_glued { 1 } else { count };
            }
            self.seen[id].extend(rest.split_off(..count)?);
        }
        rest.is_empty().then_some(())
    }
}
