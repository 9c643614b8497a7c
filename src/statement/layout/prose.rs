//! An outline from sentences such as "The next m lines contain two integers u and v".
//!
//! The table of phrases turns them into marks, which `phrases/README.md` lists.

use super::sketch::Sketch;
use super::{Field, FieldId, Index, Layout, Node};
use crate::statement::language::Term;

#[derive(Default)]
pub struct Prose {
    pub layout: Layout,
    /// Whether words of a line describe the last rows, and no line of their own.
    is_in_rows: bool,
    /// Whether this sentence opened with "each line", or the like.
    is_told_again: bool,
    has_block: bool,
    /// Names that stand for a length, and so for no field.
    lengths: Vec<Term>,
    sentence: usize,
}

impl Prose {
    /// Follows the marks among a sentence's terms, and gives its claims.
    pub fn read(&mut self, sentence: usize, terms: &[Term], takes_loose: bool) -> Vec<Term> {
        (self.sentence, self.is_told_again) = (sentence, terms.iter().any(|it| it.is("row")));
        let taken = |term: &Term| match term.parts() {
            ("loose", inside) if takes_loose => inside.to_vec(),
            ("loose", _) => Vec::new(),
            _ => vec![term.clone()],
        };
        let terms = &Vec::from_iter(terms.iter().flat_map(taken));
        let equated =
            terms.iter().flat_map(Term::all).filter(|it| it.is("=")).flat_map(|it| it.parts().1);
        self.lengths.extend(equated.filter(|it| matches!(it, Term::Name(_))).cloned());
        let mut claims = Vec::new();
        for term in terms {
            match term.parts() {
                ("line", []) => self.push(Node::Line(Vec::new())),
                ("rows", [Term::Number(count)]) if count == "1" => {
                    self.push(Node::Line(Vec::new()))
                }
                ("rows", count) => self.push(Node::Rows(count.first().cloned(), Vec::new())),
                ("row", []) => self.row(),
                ("part", []) => self.part(),
                ("kind", tags) => self.kind(tags),
                ("item", parts) => claims.push(self.item(parts, terms)),
                _ => claims.push(term.clone()),
            }
        }
        self.adopt_name(terms);
        claims
    }

    /// The claims of a sentence that has no say in the layout.
    pub fn claims(&mut self, terms: &[Term]) -> Vec<Term> {
        self.adopt_name(terms);
        let claim = |term: &Term| match term.parts() {
            ("line" | "rows" | "row" | "part" | "kind" | "loose", _) => None,
            ("item", parts) => Some(about(operands(parts, "names").cloned().collect(), parts)),
            _ => Some(term.clone()),
        };
        terms.iter().filter_map(claim).collect()
    }

    /// The last field, if it came without a name, takes one that is bounded later.
    fn adopt_name(&mut self, terms: &[Term]) {
        if let [only] = &self.strangers(terms)[..]
            && let Some(field) = self.layout.fields.last_mut().filter(|it| it.name.is_empty())
            && let Some((name, subscripts)) = only.as_variable()
        {
            (field.name, field.indices) = (name.into(), vec![Index::From(1); subscripts.len()]);
        }
    }

    fn push(&mut self, node: Node) {
        self.is_in_rows = matches!(node, Node::Rows(..));
        self.layout.nodes.push(node);
    }

    /// "Each line…" opens rows, unless it speaks of the last ones.
    fn row(&mut self) {
        if !self.is_in_rows {
            self.push(Node::Rows(None, Vec::new()));
        }
    }

    /// "The first line of each query…" lies in rows that the samples will show the end of.
    fn part(&mut self) {
        let is_announced =
            matches!(self.layout.nodes.last(), Some(Node::Rows(_, body)) if body.is_empty());
        if !std::mem::replace(&mut self.has_block, true) && !is_announced {
            self.push(Node::Rows(None, Vec::new()));
        }
        self.push(Node::Line(Vec::new()));
    }

    /// Opens a kind of line. A lone number that the rows held so far is the tag, and a list is
    /// replaced.
    fn kind(&mut self, tags: &[Term]) {
        let (Some(Term::Number(code) | Term::Text(code)), true) = (tags.first(), tags.len() == 1)
        else {
            return;
        };
        let Some(Sketch { tag: Some(own), stretches }) = Sketch::of_code(code) else { return };
        self.row();
        let Some(Node::Rows(_, body)) = self.layout.nodes.last() else { return };
        let (tag, mut kinds) = match &body[..] {
            [] => (self.layout.add(Field::default()), Vec::new()),
            [Node::Line(line)] if line.len() == 1 => match self.layout.fields[line[0]].length {
                Some(_) => (self.layout.add(Field::default()), Vec::new()),
                None => (line[0], Vec::new()),
            },
            [Node::Kinds(tag, kinds)] if kinds.iter().all(|it| it.0 != own) => {
                (*tag, kinds.clone())
            }
            _ => return,
        };
        let names = stretches
            .iter()
            .flat_map(|it| it.members.iter().map(|own| Field::named(&it.name, own)));
        kinds.push((own, names.map(|field| self.add(field)).collect()));
        if let Some(Node::Rows(_, body)) = self.layout.nodes.last_mut() {
            *body = vec![Node::Kinds(tag, kinds)];
        }
    }

    fn add(&mut self, mut field: Field) -> FieldId {
        field.count_by_letters();
        self.layout.add(Field { sentence: self.sentence, ..field })
    }

    /// Adds the fields of "n integers a_1, …, a_n", and gives what its other words claim of them.
    fn item(&mut self, parts: &[Term], sentence: &[Term]) -> Term {
        let count = operands(parts, "many").next();
        let mut names: Vec<Term> = operands(parts, "names").cloned().collect();
        if names.iter().any(|it| it.is("run")) {
            names.retain(|it| it.is("run") || it.is("_") || count.is_none_or(Term::is_constant));
        }
        let strangers = self.strangers(sentence);
        if names.is_empty() && count.and_then(Term::as_int) == Some(strangers.len() as i128) {
            names = strangers;
        }
        // In "two integers n, the size, and m", the count takes in later items.
        let has_more = sentence.iter().filter(|it| it.is("item")).count() > 1;
        let count = count.filter(|it| {
            !(has_more
                && it.as_int().is_some_and(|it| it < 10)
                && matches!(names[..], [Term::Name(_)]))
        });
        // In "n integers. The i-th of them is a_i", the name comes late.
        if let (None, [name]) = (count, &names[..])
            && let Some(list) =
                self.layout.fields.last_mut().filter(|it| it.name.is_empty() && it.length.is_some())
            && let Some((own, subscripts @ [_, ..])) = name.as_variable()
        {
            (list.name, list.indices) = (own.into(), vec![Index::From(1); subscripts.len()]);
            return about(names, parts);
        }
        let earlier = self.earlier();
        let is_named = |id: &FieldId| !self.layout.fields[*id].name.is_empty();
        let is_there = |name: &Term| {
            let own = name.all().into_iter().find_map(Term::as_variable).map(|it| it.0);
            earlier.iter().any(|&id| own == Some(&self.layout.fields[id].name))
        };
        // A line may be told twice, with more detail in one of the two.
        if self.is_told_again
            && !earlier.is_empty()
            && names.is_empty()
            && earlier.iter().any(is_named)
        {
            return about(earlier.into_iter().map(Term::Field).collect(), parts);
        }
        if !names.is_empty() && names.iter().all(is_there) {
            return about(names, parts);
        }
        if self.is_told_again && !earlier.iter().any(is_named) {
            self.open_line().retain(|id| !earlier.contains(id));
        }
        let subjects =
            self.fields(&names, count).into_iter().map(|field| self.append(field)).collect();
        about(subjects, parts)
    }

    fn fields(&self, names: &[Term], count: Option<&Term>) -> Vec<Field> {
        let count = count.filter(|it| it.as_int() != Some(names.len().max(1) as i128));
        let field = |name: &Term| match name.parts() {
            ("run", [first, last]) => self.list(first, last, count.filter(|_| names.len() == 1)),
            _ => {
                let (own, subscripts) = name.as_variable()?;
                Some(Field {
                    length: count.filter(|_| names.len() == 1).cloned(),
                    ..Field::named(own, subscripts)
                })
            }
        };
        match names {
            [] => vec![Field { length: count.cloned(), ..Field::default() }],
            _ => names.iter().filter_map(field).collect(),
        }
    }

    fn list(&self, first: &Term, last: &Term, count: Option<&Term>) -> Option<Field> {
        let ((name, subscripts), (_, ends)) = (first.as_variable()?, last.as_variable()?);
        let place = subscripts.iter().zip(ends).rposition(|(a, b)| a != b)?;
        let length =
            count.cloned().unwrap_or_else(|| ends[place].minus(&subscripts[place]).plus(1));
        let mut field = Field::named(name, subscripts);
        field.indices[place] = Index::From(subscripts[place].as_int().unwrap_or(1));
        // "The next n lines contain s_1, …, s_n" gives one on each.
        let is_column =
            matches!(self.layout.nodes.last(), Some(Node::Rows(Some(rows), _)) if *rows == length);
        field.length = Some(length).filter(|_| !(is_column && subscripts.len() == 1));
        Some(field)
    }

    fn open_line(&mut self) -> &mut Vec<FieldId> {
        if self.layout.nodes.is_empty() {
            self.push(Node::Line(Vec::new()));
        }
        last_line(&mut self.layout.nodes)
    }

    /// The fields that earlier sentences put on the open line.
    fn earlier(&mut self) -> Vec<FieldId> {
        let mut line = self.open_line().clone();
        line.retain(|&id| self.layout.fields[id].sentence < self.sentence);
        line
    }

    /// A list within rows is claimed of row by row.
    fn append(&mut self, field: Field) -> Term {
        let is_list = field.length.is_some();
        let id = self.add(field);
        self.open_line().push(id);
        if is_list { Term::call("row", [Term::Field(id)]) } else { Term::Field(id) }
    }

    /// The names that a sentence bounds, and that no field has. They are those of fields that came
    /// without one.
    fn strangers(&self, terms: &[Term]) -> Vec<Term> {
        let declared =
            terms.iter().flat_map(Term::all).filter(|it| it.is("names")).flat_map(Term::all);
        let declared: Vec<_> = declared.filter_map(Term::as_variable).map(|it| it.0).collect();
        let is_known = |name: &str| {
            ["i", "j", "it", "them"].contains(&name)
                || declared.contains(&name)
                || self.lengths.contains(&Term::Name(name.into()))
                || self.layout.fields.iter().any(|it| it.name == name)
        };
        let mut strangers = Vec::new();
        let claims = terms.iter().flat_map(Term::all);
        for part in claims
            .filter(|it| ["<=", "<", "∈", "abs", "of"].contains(&it.parts().0))
            .flat_map(|it| it.parts().1)
        {
            if part.as_variable().is_some_and(|it| !is_known(it.0)) && !strangers.contains(part) {
                strangers.push(part.clone());
            }
        }
        strangers
    }
}

fn operands<'a>(parts: &'a [Term], head: &'a str) -> impl Iterator<Item = &'a Term> {
    parts.iter().filter(move |it| it.is(head)).flat_map(|it| it.parts().1)
}

/// What the words of an item claim.
fn about(subjects: Vec<Term>, parts: &[Term]) -> Term {
    let claims = parts.iter().filter(|it| !it.is("many") && !it.is("names")).cloned();
    Term::call("about", Vec::from_iter([Term::call("of", subjects)].into_iter().chain(claims)))
}

/// The fields of the last line, which is opened if the last rows have none.
fn last_line(nodes: &mut Vec<Node>) -> &mut Vec<FieldId> {
    if nodes.is_empty() {
        nodes.push(Node::Line(Vec::new()));
    }
    match nodes.last_mut().expect("there is one") {
        Node::Line(fields) => fields,
        Node::Kinds(_, kinds) => &mut kinds.last_mut().expect("there is one").1,
        Node::Rows(_, body) => last_line(body),
    }
}
