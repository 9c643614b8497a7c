//! From an outline to a layout: which lines repeat, and how often, is tried on the samples.

use super::{Field, FieldId, Layout, Names, Node, Place, walk};
use crate::statement::language::Term;

/// Each open question multiplies the arrangements, and no statement that we understand has more.
const MOST_ARRANGEMENTS: usize = 200;
const MOST_OPEN: usize = 6;

impl Layout {
    /// The likeliest arrangement that the samples fit. `has_cases` is whether the words say so.
    pub fn arranged(mut self, samples: &[&str], has_cases: bool) -> Option<Self> {
        self.nodes = without_empty_lines(std::mem::take(&mut self.nodes));
        let first = match self.nodes.first()? {
            Node::Line(line) if line.len() == 1 && self.fields[line[0]].length.is_none() => {
                Some(line[0])
            }
            _ => None,
        };
        let mut outlines = vec![self.nodes.clone()];
        if let Some(count) = first.filter(|&it| !self.is_counting(it)) {
            let mut repeated = self.nodes.clone();
            repeated.insert(1, Node::Rows(Some(Term::Field(count)), Vec::new()));
            outlines.insert(usize::from(!has_cases), repeated);
        }
        let is_open = |node: &&Node| match node {
            Node::Rows(count, body) => count.is_none() || body.is_empty(),
            _ => false,
        };
        outlines.retain(|nodes| nodes.iter().filter(is_open).count() <= MOST_OPEN);
        outlines.iter().flat_map(|nodes| self.arrangements(nodes)).find_map(|mut nodes| {
            let mut layout = Self { nodes: Vec::new(), ..self.clone() };
            if let [_, Node::Rows(Some(count), case)] = &nodes[..]
                && let Some(first) = first.filter(|&it| has_cases && self.is_name_of(count, it))
            {
                layout.cases = Some(first);
                layout.fields[first].place = Some(Place::default());
                nodes = case.clone();
            }
            layout.nodes = layout.placing(nodes, &Place::default())?;
            walk::fitted(layout, samples)
        })
    }

    /// The same with its lines broken otherwise: "n strings" or "two lines with a and b" may mean
    /// one on each.
    pub fn broken(&self) -> Self {
        let mut layout = Self { nodes: Vec::new(), ..self.clone() };
        for node in &self.nodes {
            match node {
                Node::Line(line)
                    if line.len() == 1
                        && self.fields[line[0]].length.is_some()
                        && Some(node) == self.nodes.last() =>
                {
                    layout
                        .nodes
                        .push(Node::Rows(layout.fields[line[0]].length.take(), vec![node.clone()]));
                }
                Node::Rows(Some(count), body) => match &body[..] {
                    [Node::Line(line)] if count.as_int() == Some(line.len() as i128) => {
                        layout.nodes.extend(line.iter().map(|&id| Node::Line(vec![id])));
                    }
                    _ => layout.nodes.push(node.clone()),
                },
                _ => layout.nodes.push(node.clone()),
            }
        }
        layout
    }

    fn is_name_of(&self, term: &Term, id: FieldId) -> bool {
        let is_its = |(name, _): (&str, _)| name.eq_ignore_ascii_case(&self.fields[id].name);
        term.as_field() == Some(id) || term.as_variable().is_some_and(is_its)
    }

    /// Whether a list, or rows that are described, have this field in their count.
    fn is_counting(&self, id: FieldId) -> bool {
        let rows = self.nodes.iter().filter_map(|node| match node {
            Node::Rows(count, body) if !body.is_empty() => count.as_ref(),
            _ => None,
        });
        let counts = rows.chain(self.fields.iter().flat_map(|field| &field.length));
        counts.flat_map(Term::all).any(|part| self.is_name_of(part, id))
    }

    /// Whether the lines of some rows give the count of a later node, which then lies within them.
    fn is_counted_by(&self, node: &Node, rows: &[Node]) -> bool {
        let counts: Vec<&Term> = match node {
            Node::Line(line) => line.iter().flat_map(|&id| &self.fields[id].length).collect(),
            Node::Rows(count, _) => count.iter().collect(),
            Node::Kinds(..) => Vec::new(),
        };
        let [Node::Line(columns)] = rows else { return false };
        let is_column = |count: &&Term| {
            columns.iter().any(|&id| self.is_name_of(count, id) && self.fields[id].length.is_none())
        };
        counts.iter().any(is_column)
    }

    /// Rows that are only announced may hold the next lines, or may be described again later.
    fn arrangements(&self, nodes: &[Node]) -> Vec<Vec<Node>> {
        let Some(open) = nodes.iter().position(|it| matches!(it, Node::Rows(..))) else {
            return vec![nodes.to_vec()];
        };
        let (before, Node::Rows(count, body), after) =
            (&nodes[..open], &nodes[open], &nodes[open + 1..])
        else {
            unreachable!("these are rows")
        };
        let mut all = Vec::new();
        let mut add = |rows: Option<Node>, rest: &[Node]| {
            if all.len() < MOST_ARRANGEMENTS {
                all.extend(
                    self.arrangements(rest)
                        .iter()
                        .map(|rest| [before, rows.as_slice(), rest].concat()),
                );
            }
        };
        let is_told_again = after.iter().any(|it| matches!(it, Node::Rows(own, _) if own == count));
        if body.is_empty() && is_told_again {
            add(None, after);
        }
        let inside = after.iter().take_while(|node| self.is_counted_by(node, body)).count();
        let taken = if body.is_empty() { 1..=after.len() } else { inside..=inside };
        for (inner, rest) in taken.rev().map(|taken| after.split_at(taken)) {
            for body in
                self.arrangements(&[body, inner].concat()).iter().filter(|it| !it.is_empty())
            {
                for count in self.counts(count.as_ref(), body) {
                    add(Some(Node::Rows(Some(count), body.clone())), rest);
                }
            }
        }
        if body.is_empty() && !is_told_again {
            add(None, after);
        }
        all
    }

    /// What may count these rows: "2q lines" are q blocks of two, and any number that counts
    /// nothing else may stand in for a count that is not given.
    fn counts(&self, given: Option<&Term>, body: &[Node]) -> Vec<Term> {
        let is_known =
            |name: &str| name == "i" || self.fields.iter().any(|it| name.contains(&it.name));
        let given = given
            .filter(|it| it.all().iter().flat_map(|it| it.as_variable()).all(|it| is_known(it.0)));
        match given.map(|count| (count, count.parts())) {
            Some((count, ("*", [lines, blocks]))) if lines.as_int() == Some(body.len() as i128) => {
                vec![blocks.clone(), count.clone()]
            }
            Some((count, _)) => vec![count.clone()],
            None => {
                let is_free =
                    |&id: &FieldId| self.fields[id].length.is_none() && !self.is_counting(id);
                (0..first_field(body)).rev().filter(is_free).map(Term::Field).collect()
            }
        }
    }

    /// Gives each field its place, and each count the fields that it names.
    fn placing(&mut self, nodes: Vec<Node>, place: &Place) -> Option<Vec<Node>> {
        let placing = |node| match node {
            Node::Line(ref fields) => self.put(fields, place).map(|_| node),
            Node::Kinds(tag, ref kinds) => {
                self.put(&[tag], &Place { is_tag: true, ..place.clone() })?;
                for (own, fields) in kinds {
                    self.put(fields, &Place { kind: Some((tag, own.clone())), ..place.clone() })?;
                }
                Some(node)
            }
            Node::Rows(count, body) => {
                let count = self.resolved(&count?, place)?;
                let mut inner = place.clone();
                inner.rows.push((first_field(&body), count.clone()));
                Some(Node::Rows(Some(count), self.placing(body, &inner)?))
            }
        };
        nodes.into_iter().map(placing).collect()
    }

    fn put(&mut self, fields: &[FieldId], place: &Place) -> Option<()> {
        for &id in fields {
            let length = match &self.fields[id].length {
                Some(length) => Some(self.resolved(length, place)?),
                None => None,
            };
            self.fields[id] =
                Field { length, place: Some(place.clone()), ..self.fields[id].clone() };
        }
        Some(())
    }

    /// A count names only what was placed before it, in the rows around it.
    fn resolved(&self, count: &Term, place: &Place) -> Option<Term> {
        let tags = Vec::from_iter(place.kind.iter().map(|(_, tag)| tag.clone()));
        let count = Names { layout: self, sentence: Some(usize::MAX), tags: &tags }.count(count)?;
        let is_at_hand = |&id: &FieldId| {
            let field = &self.fields[id];
            field.place.is_some() && field.length.is_none() && place.rows.starts_with(field.rows())
        };
        count.fields().iter().all(is_at_hand).then_some(count)
    }
}

fn first_field(nodes: &[Node]) -> FieldId {
    nodes.first().map_or(0, |node| match node {
        Node::Line(fields) => fields[0],
        Node::Kinds(tag, _) => *tag,
        Node::Rows(_, body) => first_field(body),
    })
}

fn without_empty_lines(nodes: Vec<Node>) -> Vec<Node> {
    let kept = nodes.into_iter().filter_map(|node| match node {
        Node::Line(fields) if fields.is_empty() => None,
        Node::Rows(count, body) => Some(Node::Rows(count, without_empty_lines(body))),
        node => Some(node),
    });
    kept.collect()
}
