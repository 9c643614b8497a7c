//! `parents`: a rooted tree as the list of its vertices' parents, which may have any numbers.

use super::graph::{Components, bypass, random_tree};
use super::{Cell, Cut, Dice, Flaw, Options, Structure, Validator, draw, python};
use crate::format::{Case, Expression, FieldId, Format, Int, Operator, Role, Span, count};

#[derive(Debug)]
pub struct Parents {
    column: FieldId,
    /// The number of the first vertex.
    first: Int,
    /// What the root holds. Without one, the root is the first vertex and is left out of the list.
    root_mark: Option<Int>,
}

impl Parents {
    pub fn new(format: &mut Format, column: FieldId) -> Result<Self, String> {
        let field = &format.fields[column];
        let rows = &format.table_of(field).expect("a column").rows;
        // With the bounds [0, length], only the spelling tells `p[n-1]` from `p[n]`.
        let is_one_short = matches!(rows, Expression::Binary(Operator::Subtract, operands)
            if operands[1] == Expression::Constant(1));
        let rows_plus_one =
            Expression::binary(Operator::Add, rows.clone(), Expression::Constant(1));
        let ends_past_rows = field.high == rows_plus_one || field.high.clone().minus_one() == *rows;
        let (first, root_mark) = match field.low {
            Expression::Constant(1) if ends_past_rows => (1, None),
            Expression::Constant(0) if is_one_short && field.high == *rows => (0, None),
            Expression::Constant(mark @ ..1) if field.high == *rows => (1, Some(mark)),
            Expression::Constant(mark @ ..0) if field.high == rows.clone().minus_one() => {
                (0, Some(mark))
            }
            _ => {
                let name = &field.name;
                return Err(format!(
                    "parents are {name}[n-1] with the bounds [1, \"n\"] or [0, \"n-1\"]; or {name}[n] \
                     with [0, \"n\"], [-1, \"n\"] or [-1, \"n-1\"], where the root holds the lower bound"
                ));
            }
        };
        format.fields[column].role = Role::Label;
        Ok(Self { column, first, root_mark })
    }

    /// How many vertices come before that of the first row.
    fn unlisted(&self) -> usize {
        usize::from(self.root_mark.is_none())
    }

    /// The parent of every vertex, counted from 0. The root is its own.
    fn parents(&self, format: &Format, case: &Case) -> Vec<usize> {
        let values = format.fields[self.column].values(case).iter().zip(self.unlisted()..);
        let listed = values.map(|(&value, vertex)| {
            if Some(value) == self.root_mark { vertex } else { count(value - self.first) }
        });
        (0..self.unlisted()).chain(listed).collect()
    }

    fn set(&self, format: &Format, case: &mut Case, parents: &[usize]) {
        let listed = parents.iter().enumerate().skip(self.unlisted());
        let values = listed.map(|(vertex, &parent)| {
            self.root_mark.filter(|_| parent == vertex).unwrap_or(self.first + parent as Int)
        });
        format.fields[self.column].set(case, values.collect());
    }
}

impl Structure for Parents {
    fn columns(&self) -> &[FieldId] {
        std::slice::from_ref(&self.column)
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let field = &format.fields[self.column];
        let flaw = |row, fault: String| {
            let message = format!("{} must be the parents of a tree, but {fault}", field.name);
            Some(Flaw { row, message })
        };
        let values = field.values(case);
        let mut components = Components::new(self.unlisted() + values.len());
        let mut has_root = self.root_mark.is_none();
        for (row, &value) in values.iter().enumerate() {
            let vertex = self.unlisted() + row;
            let name = self.first + vertex as Int;
            if Some(value) == self.root_mark {
                if std::mem::replace(&mut has_root, true) {
                    return flaw(row, format!("vertex {name} is a second root"));
                }
            } else if value < self.first {
                return flaw(row, format!("{value} is no vertex"));
            } else if !components.join([vertex, count(value - self.first)]) {
                return flaw(row, format!("vertex {name} is its own ancestor"));
            }
        }
        if has_root { None } else { flaw(values.len(), "there is no root".into()) }
    }

    fn validator(&self, format: &Format) -> Validator {
        let parents = python(&format.fields[self.column]);
        let call = match self.root_mark {
            Some(mark) => format!("is_rooted_tree({parents}, {}, {mark})", self.first),
            None => format!("is_rooted_tree([None] + {parents}, {}, None)", self.first),
        };
        Validator { definition: VALIDATOR, call }
    }

    fn describe(&self, format: &Format) -> String {
        let field = &format.fields[self.column];
        let tree = match self.root_mark {
            Some(mark) => format!("whose root has {mark}"),
            None => format!("whose root is {}", self.first),
        };
        format!(
            "{} gives the parents of the vertices {} to {} in a tree {tree}",
            field.name,
            self.first + self.unlisted() as Int,
            format.spell(&field.high)
        )
    }

    fn rows_allowed(&self, _format: &Format, _case: &Case) -> Span {
        Int::from(self.root_mark.is_some())..=Int::MAX
    }

    fn is_woven(&self) -> bool {
        true
    }

    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        let vertices = self.unlisted() + dice.format.fields[self.column].values(case).len();
        let labels = draw::labels(dice, vertices, self.unlisted());
        let mut parents = vec![0; vertices];
        for (child, parent) in random_tree(dice, vertices).into_iter().enumerate() {
            parents[labels[child]] = labels[parent];
        }
        self.set(dice.format, case, &parents);
    }

    /// Lists with many roots would otherwise come before all the trees.
    fn narrow<'a>(&self, format: &Format, case: &'a Case, _cell: Cell, options: &mut Options<'a>) {
        let before = format.fields[self.column].values(case);
        match self.root_mark {
            Some(mark) if before.contains(&mark) => options.at_least(self.first),
            mark => options.first = mark,
        }
    }

    /// Drops vertices other than the root. Their children go to the nearest ancestor that is left.
    fn cut(&self, format: &Format, case: &Case, cut: &Cut, shorter: &mut Case) -> bool {
        let table = format.table_of(&format.fields[self.column]).expect("a column");
        let parents = self.parents(format, case);
        let listed = self.unlisted()..parents.len();
        let kept = listed.filter(|vertex| !cut.places.contains(vertex));
        let rows: Vec<usize> = kept.map(|vertex| vertex - self.unlisted()).collect();
        let drops_root = cut.places.clone().any(|vertex| parents.get(vertex) == Some(&vertex));
        if !table.rows.names(cut.size) || drops_root || rows.len() != format.rows(table, shorter) {
            return false;
        }
        let Some(parents) = bypass(&parents, &cut.places) else { return false };
        format.copy_rows(table, case, &rows, shorter);
        self.set(format, shorter, &parents);
        true
    }
}

const VALIDATOR: &str = "def is_rooted_tree(parents, first, root_mark):
    children = {}
    for vertex, parent in enumerate(parents, first):
        children.setdefault(parent, []).append(vertex)
    reached = children.get(root_mark, [])[:1]
    for vertex in reached:
        reached.extend(children.get(vertex, []))
    return len(reached) == len(parents) > 0
";
