//! From the words of the key `shape` to a structure.

use crate::format::structure::{
    Brackets, Convex, Disjoint, DistinctEnds, Functional, GeneralPosition, Graph, Parents,
};
use crate::format::{FieldId, Format, Structure};
use crate::manifest::keys::{Parsed, Text, mistake};

/// `columns` are those that `names` gives.
pub fn structure(
    format: &mut Format,
    columns: &[FieldId],
    names: &Text,
    shape: &Text,
) -> Parsed<Box<dyn Structure>> {
    let text = shape.get_ref();
    let mut words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    words.sort_unstable();
    let key = Key { columns, names, shape };
    let structure = match words[..] {
        ["brackets"] => boxed(Brackets::new(format, key.one("s")?)),
        ["functional"] | ["functional", "simple"] => {
            let column = key.numbers(format)?.one("a")?;
            boxed(Functional::new(format, column, words.contains(&"simple")))
        }
        ["parents"] => {
            let column = key.numbers(format)?.one("p")?;
            boxed(Parents::new(format, column))
        }
        ["disjoint"] => boxed(Ok(Disjoint::new(key.numbers(format)?.two("l r")?))),
        ["distinct", "ends"] => boxed(Ok(DistinctEnds::new(key.numbers(format)?.two("l r")?))),
        ["general", "position"] => {
            boxed(GeneralPosition::new(format, key.numbers(format)?.two("x y")?))
        }
        ["convex"] | ["clockwise", "convex"] | ["convex", "counterclockwise"] => {
            let columns = key.numbers(format)?.two("x y")?;
            boxed(Convex::new(format, columns, words.contains(&"clockwise")))
        }
        _ if words.iter().all(|word| Graph::WORDS.contains(word)) => {
            boxed(Graph::new(format, key.two("u v")?, text))
        }
        _ => Err(format!(
            "\"{text}\" is no shape. One list can be \"brackets\", \"parents\", \"functional\" or \
             \"functional simple\". Two columns can be \"disjoint\", \"distinct ends\", \
             \"general position\", \"convex\", \"convex clockwise\", or a graph with any of the words {}",
            Graph::WORDS.join(", ")
        )),
    };
    structure.map_err(|message| mistake(shape, message))
}

fn boxed(built: Result<impl Structure + 'static, String>) -> Result<Box<dyn Structure>, String> {
    Ok(Box::new(built?))
}

/// One entry of `shape`, which is asked for the columns that its words need.
struct Key<'a> {
    columns: &'a [FieldId],
    names: &'a Text,
    shape: &'a Text,
}

impl Key<'_> {
    fn one(&self, example: &str) -> Parsed<FieldId> {
        self.exactly("one list", example).map(|[only]| only)
    }

    fn two(&self, example: &str) -> Parsed<[FieldId; 2]> {
        self.exactly("two columns", example)
    }

    fn exactly<const N: usize>(&self, count: &str, example: &str) -> Parsed<[FieldId; N]> {
        let shape = self.shape.get_ref();
        let message = format!(r#"this shape is for {count}, as in "{example}" = "{shape}""#);
        self.columns.try_into().map_err(|_| mistake(self.names, message))
    }

    /// Refuses letters, grids, and columns that give the lengths of rows.
    fn numbers(&self, format: &Format) -> Parsed<&Self> {
        for field in self.columns.iter().map(|&id| &format.fields[id]) {
            if field.width.is_some() || field.letters.is_some() || field.is_count() {
                let name = &field.name;
                let message = format!("{name} must be one number in each row, and not a length");
                return Err(mistake(self.names, message));
            }
        }
        Ok(self)
    }
}
