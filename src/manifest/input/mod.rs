//! From a manifest's `cases`, `input` and `bounds` to a [`Format`].

mod bounds;
mod checks;
mod constraints;
mod kinds;
mod lines;
mod long;
mod pool;
mod shapes;

use std::collections::BTreeMap;
use std::ops::Range;

use toml::Spanned;

use super::keys::{Keys, Mistake, Parsed, Text, mistake};
use crate::format::structure::{Collection, Digits};
use crate::format::{
    Expression, Field, FieldId, Format, Framing, Int, Member, Notation, Role, Slot, Table, Variable,
};
use bounds::count;

/// The greatest size, and the most cases, that a format may allow.
pub const MAX_COUNT: Int = 2_000_000;
/// The columns that `tree(n)` stands for. No user's name has a dot.
const TREE_ENDS: [&str; 2] = ["tree.u", "tree.v"];

pub fn format(keys: &Keys) -> Parsed<Format> {
    let mut builder = Builder::new(keys);
    for line in &keys.input {
        let node = builder.line(line)?;
        builder.format.layout.push(node);
    }
    if builder.format.fields.is_empty() {
        let message =
            r#"the key `input` is missing: it lists the lines of a case, such as ["n", "a[n]"]"#;
        return Err(Mistake { place: None, message: message.into() });
    }
    builder.framing()?;
    builder.check_bounded_names()?;
    builder.add_constraints()?;
    builder.check_sizes()?;
    builder.check_rows()?;
    builder.describe()?;
    builder.mark_labels();
    Ok(builder.format)
}

struct Builder<'a> {
    keys: &'a Keys,
    format: Format,
    /// The table whose columns are being added.
    open_table: Option<usize>,
    /// Whether it has only just been opened, and has no count of rows yet.
    is_counting_rows: bool,
    open_kind: Option<Member>,
    /// Columns that come later in the text than the inner rows that are being added.
    unread: Vec<Range<FieldId>>,
    /// The columns of blocks in brackets.
    in_blocks: Vec<FieldId>,
    long_numbers: Vec<Digits>,
    /// By tag.
    collections: BTreeMap<FieldId, Vec<Collection>>,
    /// Conditions that other keys come to.
    implied: Vec<Text>,
}

impl<'a> Builder<'a> {
    fn new(keys: &'a Keys) -> Self {
        Self {
            keys,
            format: Format::default(),
            open_table: None,
            is_counting_rows: false,
            open_kind: None,
            unread: Vec::new(),
            in_blocks: Vec::new(),
            long_numbers: Vec::new(),
            collections: BTreeMap::new(),
            implied: Vec::new(),
        }
    }

    fn open(&mut self, rows: Expression, is_lines: bool) -> usize {
        let format = &mut self.format;
        let (id, scope) = (format.tables.len(), self.open_table);
        let columns = format.fields.len()..format.fields.len();
        let (inner, structures) = (columns.clone(), Vec::new());
        format.tables.push(Table {
            id,
            scope,
            rows,
            columns,
            inner,
            is_lines,
            name: None,
            structures,
        });
        self.open_table = Some(id);
        id
    }

    fn close(&mut self) {
        let table = &mut self.format.tables[self.open_table.expect("a table is open")];
        table.inner = table.columns.end..self.format.fields.len();
        self.open_table = table.scope;
    }

    /// The length of a list or a string, which may be a name that is only in `bounds`.
    fn length_of(&mut self, line: &Text, length: &str) -> Parsed<Expression> {
        if self.find(length).is_none() && self.keys.bounds.contains_key(length) {
            let id = self.field(line, length, None)?;
            self.format.fields[id].is_written = false;
        }
        self.length(line, length)
    }

    fn length(&mut self, line: &Text, text: &str) -> Parsed<Expression> {
        let length = self
            .expression(text)
            .map_err(|why| mistake(line, format!("in the length \"{text}\", {why}")))?;
        for id in length.fields() {
            self.format.fields[id].role = Role::Size;
        }
        let widest = self.widest(&length);
        let is_plain = !matches!(length, Expression::Binary(..));
        if *widest.end() < 0 || (is_plain && *widest.start() < 0 && self.has_constant_low(&length))
        {
            return Err(self.size_mistake(text, line));
        }
        Ok(length)
    }

    fn has_constant_low(&self, length: &Expression) -> bool {
        length
            .fields()
            .iter()
            .all(|&id| matches!(self.format.fields[id].low, Expression::Constant(_)))
    }

    fn size_mistake(&self, name: &str, line: &Text) -> Mistake {
        let place = self.keys.bounds.get(name).map_or(line.span(), Spanned::span);
        Mistake {
            place: Some(place),
            message: format!("the length {name} must stay within 0 to {MAX_COUNT}"),
        }
    }

    fn check_new_name(&self, line: &Text, name: &str) -> Parsed<()> {
        if !is_name(name) || self.find(name).is_some() {
            let hint = if name.contains('*') {
                r#"; repeated lines need spaces, as in "m * u v""#
            } else {
                ""
            };
            return Err(mistake(
                line,
                format!(
                    "\"{name}\" must be a new name such as n, a list such as a[n], or tree(n) on a line of its own{hint}"
                ),
            ));
        }
        Ok(())
    }

    fn field(&mut self, line: &Text, name: &str, width: Option<Expression>) -> Parsed<FieldId> {
        self.check_new_name(line, name)?;
        let id = if let Some(letters) = self.keys.letters.get(name) {
            let alphabet = alphabet(letters)?;
            self.check_bounds_on_letters(line, name, &alphabet, width.as_ref())?;
            let id = self.push_label(name, alphabet.len());
            self.format.fields[id].letters = Some(alphabet);
            id
        } else if let Some(words) = self.keys.words.get(name) {
            self.push_choice(name, vocabulary(words)?)
        } else {
            let id = self.push(name, self.bounds(line, name)?);
            self.format.fields[id].notation = self.notation(name)?;
            self.format.fields[id].stated_bounds = self.stated_bounds(&self.format.fields[id]);
            id
        };
        self.format.fields[id].width = width;
        Ok(id)
    }

    /// A field that is one of so many things.
    fn push_label(&mut self, name: &str, count: usize) -> FieldId {
        let id = self.push(name, [0, count as Int - 1].map(Expression::Constant));
        self.format.fields[id].role = Role::Label;
        id
    }

    fn push(&mut self, name: &str, [low, high]: [Expression; 2]) -> FieldId {
        let widest = *self.widest(&low).start()..=*self.widest(&high).end();
        let format = &mut self.format;
        let has_fixed_bounds = !(format.varies(&low) || format.varies(&high));
        let id = format.fields.len();
        let columns = format.fields.iter().filter(|field| field.is_column()).count();
        let slot = match self.open_table {
            Some(table) => {
                format.tables[table].columns.end += 1;
                Slot::Column { table, column: columns }
            }
            None => Slot::Number(id - columns),
        };
        let name = name.into();
        let role = Role::Value;
        format.fields.push(Field {
            name,
            slot,
            role,
            low,
            high,
            widest,
            has_fixed_bounds,
            width: None,
            letters: None,
            notation: Notation::Plain,
            stated_bounds: None,
            kinds: Vec::new(),
            member: None,
            scope: self.open_table.and_then(|table| format.tables[table].scope),
            is_written: true,
            description: None,
        });
        id
    }

    fn find(&self, name: &str) -> Option<FieldId> {
        self.format.find(name)
    }

    fn framing(&mut self) -> Parsed<()> {
        let most = self.keys.max_cases.as_ref().map(|most| count(most, MAX_COUNT)).transpose()?;
        let Some(cases) = &self.keys.cases else {
            self.format.max_cases = Some(1);
            return Ok(());
        };
        let unknown = || {
            mistake(
                cases,
                r#"cases is the name of a count such as "t", or "one", "eof", or a last line such as "until 0 0""#,
            )
        };
        let (framing, most) = match cases.get_ref().split_whitespace().collect::<Vec<_>>()[..] {
            ["one"] => (Framing::Single, Some(1)),
            ["eof"] => (Framing::UntilEnd, most),
            ["until", ref sentinel @ ..] if !sentinel.is_empty() => {
                let sentinel: Result<_, _> = sentinel.iter().map(|value| value.parse()).collect();
                (Framing::UntilSentinel(sentinel.map_err(|_| unknown())?), most)
            }
            [name] if self.find(name).is_some() => {
                let message = format!(
                    "{name} counts the cases, so leave it out of `input`, which describes one case"
                );
                return Err(mistake(cases, message));
            }
            [name] if is_name(name) => match self.bounds(cases, name)? {
                [Expression::Constant(..=1), Expression::Constant(high @ 1..=MAX_COUNT)] => {
                    (Framing::Counted(name.into()), Some(most.map_or(high, |most| most.min(high))))
                }
                _ => {
                    let message =
                        format!("the bounds of {name} must be [1, N], with N at most {MAX_COUNT}");
                    return Err(mistake(&self.keys.bounds[name], message));
                }
            },
            _ => return Err(unknown()),
        };
        self.format.framing = framing;
        self.format.max_cases = most.map(|most| most as usize);
        Ok(())
    }

    fn describe(&mut self) -> Parsed<()> {
        for (name, text) in &self.keys.describe {
            let own = if name.get_ref() == "tree" { self.find(TREE_ENDS[1]) } else { None };
            let id = own.or(self.find(name.get_ref())).ok_or_else(|| {
                mistake(name, format!("{name} is described, but is not in `input`"))
            })?;
            self.format.fields[id].description = Some(text.get_ref().trim().into());
        }
        Ok(())
    }

    /// A value that is bounded by a size, such as a vertex or a place in a list, is a label.
    fn mark_labels(&mut self) {
        for id in 0..self.format.fields.len() {
            let format = &self.format;
            let field = &format.fields[id];
            let is_value =
                |it: Variable| it.field().is_some_and(|it| format.fields[it].role == Role::Value);
            let is_counted = field.high.mentions(&|_| true) && !field.high.mentions(&is_value);
            // A bound such as `1000*n` names a size, but gives a quantity.
            let at_ten = field.high.evaluate(&|_| 10);
            if field.role == Role::Value
                && is_counted
                && at_ten <= 100
                && field.notation.unit() == 1
            {
                self.format.fields[id].role = Role::Label;
            }
        }
    }
}

fn alphabet(letters: &Text) -> Parsed<String> {
    let mut text = letters.get_ref().clone();
    for (first, last) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
        text = text.replace(&format!("{first}-{last}"), &String::from_iter(first..=last));
    }
    let is_new_and_visible =
        |(at, letter): (usize, char)| letter.is_ascii_graphic() && text.find(letter) == Some(at);
    if text.is_empty() || !text.char_indices().all(is_new_and_visible) {
        return Err(mistake(letters, "letters are different, visible ASCII characters"));
    }
    Ok(text)
}

fn vocabulary(words: &Spanned<Vec<String>>) -> Parsed<Vec<String>> {
    let all = words.get_ref();
    let is_new = |(index, word): (usize, &String)| is_token(word) && !all[..index].contains(word);
    if all.is_empty() || !all.iter().enumerate().all(is_new) {
        return Err(mistake(words, "words are different, and made of visible ASCII characters"));
    }
    Ok(all.clone())
}

fn is_token(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|letter| letter.is_ascii_graphic())
}

fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
