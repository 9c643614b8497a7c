//! AtCoder's picture of the input: names on lines, with dots for what repeats.

use super::sketch::{Sketch, Stretch};
use super::{Field, FieldId, Index, Layout, Node};
use crate::statement::language::Term;
use crate::statement::page::{Block, Page};

/// A block between vertical dots has at most so many lines.
const LONGEST_PERIOD: usize = 4;

/// The readings of the pictures: `c_1 c_2 c_3` is three fields, or else a list.
pub fn outlines(page: &Page) -> impl Iterator<Item = Layout> {
    let pictures: Vec<_> = page.input.iter().filter_map(sketches).collect();
    let forms = forms(page);
    [false, true].into_iter().filter_map(move |prefers_lists| {
        let mut reader = Reader { layout: Layout::default(), prefers_lists, forms: &forms };
        let (mut rest, mut nodes) = (&pictures[..], Vec::new());
        while !rest.is_empty() {
            // Only the first picture is sure to be one. A later one may repeat, too.
            let Some(more) = reader.next_picture(&mut rest) else { break };
            nodes.extend((!nodes.is_empty()).then(|| Node::Rows(None, Vec::new())));
            nodes.extend(more);
        }
        (!nodes.is_empty()).then_some(Layout { nodes, ..reader.layout })
    })
}

pub fn is_one(block: &Block) -> bool {
    sketches(block).is_some()
}

fn sketches(block: &Block) -> Option<Vec<Sketch>> {
    let Block::Lines(lines) = block else { return None };
    Sketch::of_picture(lines)
}

/// The kinds of line that the items of a list show, in the input's section or else in the story.
fn forms(page: &Page) -> Vec<Sketch> {
    let of = |blocks: &[Block]| -> Vec<Sketch> {
        let items = blocks.iter().filter_map(|block| match block {
            Block::Item(text) => Sketch::form_in(text),
            _ => None,
        });
        items.collect()
    };
    Some(of(&page.input)).filter(|it| !it.is_empty()).unwrap_or_else(|| of(&page.legend))
}

struct Reader<'f> {
    layout: Layout,
    prefers_lists: bool,
    forms: &'f [Sketch],
}

impl Reader<'_> {
    /// Takes a picture, and those that fill its placeholders. Pictures of kinds of line go
    /// together.
    fn next_picture(&mut self, rest: &mut &[Vec<Sketch>]) -> Option<Vec<Node>> {
        let is_kinds = |picture: &&Vec<Sketch>| picture.iter().all(|line| line.tag.is_some());
        let kinds = rest.split_off(..rest.iter().take_while(is_kinds).count())?;
        if !kinds.is_empty() {
            return Some(vec![self.kinds(&kinds.concat())?]);
        }
        let mut lines = &rest.split_off_first()?[..];
        let mut nodes = Vec::new();
        while let Some(line) = lines.first() {
            let Some((groups, length)) = self.repetition(lines) else {
                nodes.push(Node::Line(self.line(&[line], line.tag.is_none().then_some(&[])?)?));
                lines = &lines[1..];
                continue;
            };
            nodes.push(self.rows(&groups, rest)?);
            lines = &lines[length..];
        }
        Some(nodes)
    }

    fn kinds(&mut self, lines: &[Sketch]) -> Option<Node> {
        let tag = self.layout.add(Field::default());
        let mut kinds: Vec<(String, _)> = Vec::new();
        for line in lines {
            let own = line.tag.clone()?;
            if kinds.iter().all(|(known, _)| *known != own) {
                let mut fields = self.line(&[line], &[])?;
                fields.iter_mut().for_each(|id| self.layout.fields[*id].count_by_letters());
                kinds.push((own, fields));
            }
        }
        Some(Node::Kinds(tag, kinds))
    }

    /// The groups of like lines that come next, around vertical dots, and how many lines they take.
    fn repetition<'a>(&self, lines: &'a [Sketch]) -> Option<(Vec<&'a [Sketch]>, usize)> {
        (1..=LONGEST_PERIOD).find_map(|period| {
            let first = lines.get(..period).filter(|it| it[0].row_number().is_some())?;
            let (mut groups, mut rest, mut has_dots) = (Vec::new(), lines, false);
            loop {
                let is_alike =
                    |group: &&[Sketch]| group.iter().zip(first).all(|(a, b)| a.is_like(b));
                match rest.get(..period).filter(is_alike) {
                    Some(_) => groups.push(rest.split_off(..period)?),
                    None if rest.first().is_some_and(Sketch::is_dots) => {
                        (rest, has_dots) = (&rest[1..], true);
                    }
                    None => break,
                }
            }
            (groups.len() > 1 && (has_dots || self.prefers_lists))
                .then(|| (groups, lines.len() - rest.len()))
        })
    }

    fn rows(&mut self, groups: &[&[Sketch]], rest: &mut &[Vec<Sketch>]) -> Option<Node> {
        let [first, last] = [groups[0], groups[groups.len() - 1]].map(|it| &it[0].stretches[0]);
        let place = first.place_of_difference(last);
        let count = last.members[0].get(place)?.minus(first.members[0].get(place)?).plus(1);
        let is_placeholder = groups[0].len() == 1 && groups[0][0].is_placeholder();
        let body = match () {
            _ if is_placeholder && !rest.is_empty() => self.next_picture(rest)?,
            _ if is_placeholder && !self.forms.is_empty() => vec![self.kinds(self.forms)?],
            _ => {
                let columns: Vec<_> =
                    groups[0].iter().flat_map(|it| &it.stretches).map(|it| &*it.name).collect();
                let line = |line| {
                    let copies: Vec<_> = groups.iter().map(|group| &group[line]).collect();
                    self.line(&copies, &columns).map(Node::Line)
                };
                (0..groups[0].len()).map(line).collect::<Option<_>>()?
            }
        };
        Some(Node::Rows(Some(count), body))
    }

    /// The fields of a line that is shown once, or of one that repeats, with the names of its
    /// `columns`.
    fn line(&mut self, copies: &[&Sketch], columns: &[&str]) -> Option<Vec<FieldId>> {
        let mut fields = Vec::new();
        for index in 0..copies[0].stretches.len() {
            let copies: Vec<&Stretch> = copies.iter().map(|it| &it.stretches[index]).collect();
            let (first, last) = (copies[0], copies[copies.len() - 1]);
            let is_list =
                copies.iter().any(|it| it.has_dots || (self.prefers_lists && it.members.len() > 1));
            for subscripts in &first.members[..if is_list { 1 } else { first.members.len() }] {
                let mut field = Field::named(&first.name, subscripts);
                let from =
                    |place: usize| Some(Index::From(subscripts.get(place)?.as_int().unwrap_or(1)));
                if copies.len() > 1 {
                    let place = first.place_of_difference(last);
                    field.indices[place] = from(place)?;
                }
                if is_list {
                    let place = subscripts.len().checked_sub(1)?;
                    field.indices[place] = from(place)?;
                    field.length = Some(width(first.length(columns)?, &last.length(columns)?));
                }
                fields.push(self.layout.add(field));
            }
        }
        (!copies[0].is_dots()).then_some(fields)
    }
}

/// That of row `i`, from those of the first and the last. Where they differ, the rows are a
/// triangle.
fn width(first: Term, last: &Term) -> Term {
    let row = Term::Name("i".into());
    match first.as_int() {
        _ if first == *last => first,
        Some(own) if last.as_int().is_none_or(|it| it > own) => row.plus(own - 1),
        _ => first.plus(1).minus(&row),
    }
}
