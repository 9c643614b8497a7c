//! `functional`: a list that gives each vertex its one successor.

use rand::RngExt;

use super::graph::bypass;
use super::{Cut, Dice, Flaw, Structure, Validator, draw, python};
use crate::format::{Case, Expression, FieldId, Format, Int, Rng, Role, Span, Table, count};

#[derive(Debug)]
pub struct Functional {
    column: FieldId,
    /// The number of the first vertex.
    first: Int,
    /// No vertex is its own successor.
    is_simple: bool,
}

impl Functional {
    pub fn new(format: &mut Format, column: FieldId, is_simple: bool) -> Result<Self, String> {
        let field = &format.fields[column];
        let rows = &format.table_of(field).expect("a column").rows;
        let last_from_zero = rows.clone().minus_one();
        let first = match field.low {
            Expression::Constant(1) if field.high == *rows => 1,
            Expression::Constant(0) if field.high == last_from_zero => 0,
            _ => {
                return Err(format!(
                    r#"the bounds of {} must be its vertices: [1, "{}"] or [0, "{}"]"#,
                    field.name,
                    format.spell(rows),
                    format.spell(&last_from_zero)
                ));
            }
        };
        format.fields[column].role = Role::Label;
        Ok(Self { column, first, is_simple })
    }

    fn table<'a>(&self, format: &'a Format) -> &'a Table {
        format.table_of(&format.fields[self.column]).expect("a column")
    }

    fn set(&self, format: &Format, case: &mut Case, successors: &[usize]) {
        let values = successors.iter().map(|&next| self.first + next as Int);
        format.fields[self.column].set(case, values.collect());
    }
}

impl Structure for Functional {
    fn columns(&self) -> &[FieldId] {
        std::slice::from_ref(&self.column)
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        if !self.is_simple {
            return None;
        }
        let field = &format.fields[self.column];
        let row = field.values(case).iter().zip(self.first..).position(|(&to, from)| to == from)?;
        let vertex = self.first + row as Int;
        let message = format!("{} must not lead from vertex {vertex} to itself", field.name);
        Some(Flaw { row, message })
    }

    fn validator(&self, format: &Format) -> Validator {
        let successors = python(&format.fields[self.column]);
        let simple = if self.is_simple { "True" } else { "False" };
        Validator {
            definition: "def is_functional(successors, first, simple):
    return not simple or all(to != vertex for vertex, to in enumerate(successors, first))
",
            call: format!("is_functional({successors}, {}, simple={simple})", self.first),
        }
    }

    fn describe(&self, format: &Format) -> String {
        let field = &format.fields[self.column];
        let simple = if self.is_simple { ", which is never the vertex itself" } else { "" };
        let last = format.spell(&field.high);
        format!(
            "{} gives the successor of each vertex from {} to {last}{simple}",
            field.name, self.first
        )
    }

    fn rows_allowed(&self, format: &Format, _case: &Case) -> Span {
        let may_be_empty = format.widest(&self.table(format).rows, None).contains(&0);
        (if self.is_simple && !may_be_empty { 2 } else { 0 })..=Int::MAX
    }

    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let vertices = dice.format.fields[self.column].values(case).len();
        let shortest_cycle = 1 + usize::from(self.is_simple);
        if vertices < shortest_cycle {
            return;
        }
        let form = draw::form(dice, vertices, &FORMS);
        let labels = draw::labels(dice, vertices, 0);
        let mut successors = vec![0; vertices];
        for (from, to) in
            form.successors(vertices, shortest_cycle, dice.rng).into_iter().enumerate()
        {
            successors[labels[from]] = labels[to];
        }
        self.set(dice.format, case, &successors);
    }

    /// Drops vertices. Those that led to one lead on to where it did.
    fn cut(&self, format: &Format, case: &Case, cut: &Cut, shorter: &mut Case) -> bool {
        let table = self.table(format);
        let values = format.fields[self.column].values(case);
        let successors: Vec<usize> = values.iter().map(|to| count(to - self.first)).collect();
        let kept: Vec<usize> = (0..values.len()).filter(|row| !cut.places.contains(row)).collect();
        if !table.rows.names(cut.size) || kept.len() != format.rows(table, shorter) {
            return false;
        }
        let Some(successors) = bypass(&successors, &cut.places) else { return false };
        format.copy_rows(table, case, &kept, shorter);
        self.set(format, shorter, &successors);
        true
    }

    /// A cycle that has shrunk to one vertex leads to the first, or from there to the second.
    fn mend(&self, format: &Format, case: &mut Case) {
        let values = format.fields[self.column].values_mut(case);
        for (to, from) in values.iter_mut().zip(self.first..) {
            if self.is_simple && *to == from {
                *to = self.first + Int::from(from == self.first);
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Form {
    Random,
    OneCycle,
    ShortCycles,
    /// A long tail into a small cycle.
    Tail,
    Star,
    /// A cycle through half of the vertices, with trees that lead into it.
    Sun,
}

const FORMS: [Form; 6] =
    [Form::Random, Form::OneCycle, Form::ShortCycles, Form::Tail, Form::Star, Form::Sun];

impl Form {
    /// There are enough vertices for a cycle of the `shortest` length.
    fn successors(self, vertices: usize, shortest: usize, rng: &mut Rng) -> Vec<usize> {
        let cycle = |start: usize, end: usize| (start + 1..end).chain([start]);
        let short = |rng: &mut Rng| rng.random_range(shortest..=shortest + 2);
        match self {
            Self::Random => (0..vertices)
                .map(|from| (from + rng.random_range(shortest - 1..vertices)) % vertices)
                .collect(),
            Self::OneCycle => cycle(0, vertices).collect(),
            Self::ShortCycles => {
                let mut successors = Vec::with_capacity(vertices);
                while successors.len() < vertices {
                    let start = successors.len();
                    let end = start + short(rng);
                    let is_last = end + shortest > vertices;
                    successors.extend(cycle(start, if is_last { vertices } else { end }));
                }
                successors
            }
            Self::Tail => (1..vertices).chain([vertices.saturating_sub(short(rng))]).collect(),
            Self::Star => cycle(0, shortest).chain((shortest..vertices).map(|_| 0)).collect(),
            Self::Sun => {
                let half = (vertices / 2).max(shortest);
                let trees = (half..vertices).map(|from| rng.random_range(0..from));
                cycle(0, half).chain(trees).collect()
            }
        }
    }
}
