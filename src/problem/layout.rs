//! From a manifest's `cases`, `input` and `bounds` to a [`Format`].

use toml::{Spanned, Value};

use super::manifest::{Manifest, Mistake, mistake};
use crate::format::{Bound, Field, Format, Framing, Int, Items, Kind, List};

/// The longest list, and the most cases, that a format may allow.
const MAX_COUNT: Int = 2_000_000;
/// Sums over the longest list of such values still fit in an [`Int`].
const MAX_VALUE: Int = Int::pow(10, 30);

type Parsed<T> = Result<T, Mistake>;

pub(super) fn format(manifest: &Manifest) -> Parsed<Format> {
    let mut layout = Layout { manifest, fields: Vec::new() };
    for line in &manifest.input {
        layout.line(line)?;
    }
    if layout.fields.is_empty() {
        return Err(Mistake(
            None,
            r#"the key `input` is missing: it lists the lines of a case, such as ["n", "a[n]"]"#
                .into(),
        ));
    }
    let (framing, max_cases) = layout.framing()?;
    layout.check_names(&framing)?;
    Ok(Format { framing, max_cases, fields: layout.fields })
}

struct Layout<'a> {
    manifest: &'a Manifest,
    fields: Vec<Field>,
}

impl Layout<'_> {
    fn line(&mut self, line: &Spanned<String>) -> Parsed<()> {
        let words: Vec<&str> = line.get_ref().split_whitespace().collect();
        for word in &words {
            let call = |open, close| word.strip_suffix(close)?.split_once(open);
            match (call('[', ']'), call('(', ')')) {
                (Some((name, length)), _) => self.list(line, name, length)?,
                (_, Some(("tree", vertices))) if words.len() == 1 => self.tree(line, vertices)?,
                _ => self.number(line, word)?,
            }
        }
        let last = self.fields.last_mut().filter(|_| !words.is_empty());
        last.ok_or_else(|| mistake(line, "a line of `input` is empty"))?.ends_line = true;
        Ok(())
    }

    fn number(&mut self, line: &Spanned<String>, name: &str) -> Parsed<()> {
        // Whether this is a length shows only later in the layout, but decides how it is stored.
        let later = self.manifest.input.iter().flat_map(|line| line.get_ref().split_whitespace());
        let is_length = later
            .filter_map(|word| word.split_once(['[', '(']))
            .any(|(_, length)| length.split([']', ')', '+', '-']).next() == Some(name));
        let kind = match is_length {
            true => self.length(name, true)?,
            false => Kind::Number(
                self.fields.iter().filter(|field| matches!(field.kind, Kind::Number(_))).count(),
            ),
        };
        self.push(line, name, kind, None)
    }

    fn length(&self, name: &str, written: bool) -> Parsed<Kind> {
        let sum = self
            .manifest
            .sum
            .get(name)
            .map(|sum| self.count(sum, Int::from(u32::MAX)))
            .transpose()?;
        Ok(Kind::Length { sum, written })
    }

    fn list(&mut self, line: &Spanned<String>, name: &str, length: &str) -> Parsed<()> {
        let Manifest { letters, distinct, increasing, contains, bounds, .. } = self.manifest;
        let listed =
            |names: &[Spanned<String>]| names.iter().any(|listed| listed.get_ref() == name);
        let (items, span) = match letters.get(name) {
            Some(alphabet) => {
                let text = alphabet.get_ref();
                if text.is_empty()
                    || text.char_indices().any(|(at, letter)| {
                        !letter.is_ascii_graphic() || text.find(letter) != Some(at)
                    })
                {
                    return Err(mistake(
                        alphabet,
                        "letters are different, visible ASCII characters",
                    ));
                }
                if self.index(length).is_none() && bounds.contains_key(length) {
                    self.push(line, length, self.length(length, false)?, None)?;
                }
                (Items::Letters(text.clone()), Some([0, text.len() as Int - 1].map(constant)))
            }
            None if listed(increasing) => (Items::Increasing, None),
            None if listed(distinct) => (Items::Distinct, None),
            None => (Items::Any, None),
        };
        let member = |value: &Spanned<Value>| match (&items, value.get_ref()) {
            (Items::Letters(alphabet), Value::String(letter))
                if letter.len() == 1 && alphabet.contains(letter) =>
            {
                Ok(alphabet.find(letter).unwrap_or(0) as Int)
            }
            (Items::Any | Items::Distinct | Items::Increasing, Value::Integer(number)) => {
                Ok(Int::from(*number))
            }
            _ => Err(mistake(value, format!("{name} cannot contain this"))),
        };
        let contains = contains.get(name).map(member).transpose()?;
        let list =
            List { slot: self.next_slot(), length: self.extent(line, length)?, items, contains };
        self.push(line, name, Kind::List(list), span)
    }

    fn tree(&mut self, line: &Spanned<String>, vertices: &str) -> Parsed<()> {
        let length = self.extent(line, vertices)?;
        if self.widest(length).0 < 1 {
            return Err(mistake(line, "a tree has at least one vertex"));
        }
        let list = List { slot: self.next_slot(), length, items: Items::Tree, contains: None };
        self.push(line, "tree", Kind::List(list), Some([constant(1), length]))
    }

    fn next_slot(&self) -> usize {
        self.fields.iter().filter_map(Field::list).count()
    }

    fn extent(&self, line: &Spanned<String>, text: &str) -> Parsed<Bound> {
        let length =
            self.expression(text).filter(|bound| bound.field.is_none() || bound.offset == 0);
        let length = length.ok_or_else(|| {
            mistake(
                line,
                format!("the length \"{text}\" must be a number, or the name of an earlier field"),
            )
        })?;
        let (least, most) = self.widest(length);
        if least < 0 || most > MAX_COUNT {
            let place = self.manifest.bounds.get(text).map_or(line.span(), Spanned::span);
            return Err(Mistake(
                Some(place),
                format!("the length {text} must stay within 0 to {MAX_COUNT}"),
            ));
        }
        Ok(length)
    }

    fn push(
        &mut self,
        line: &Spanned<String>,
        name: &str,
        kind: Kind,
        span: Option<[Bound; 2]>,
    ) -> Parsed<()> {
        if !is_name(name) || self.index(name).is_some() {
            return Err(mistake(
                line,
                format!(
                    "\"{name}\" must be a new name such as n, a list such as a[n], or tree(n) on a line of its own"
                ),
            ));
        }
        let [low, high] = span.map_or_else(|| self.bounds(line, name), Ok)?;
        let widest = self.widest(low).0..=self.widest(high).1;
        self.fields.push(Field { name: name.into(), kind, low, high, widest, ends_line: false });
        Ok(())
    }

    fn bounds(&self, line: &Spanned<String>, name: &str) -> Parsed<[Bound; 2]> {
        let missing =
            || mistake(line, format!("{name} has no bounds; add {name} = [LOW, HIGH] to `bounds`"));
        let pair = self.manifest.bounds.get(name).ok_or_else(missing)?;
        match pair.get_ref().iter().map(|value| self.bound(value)).collect::<Vec<_>>()[..] {
            [Some(low), Some(high)] if self.widest(low).0 <= self.widest(high).1 => Ok([low, high]),
            [Some(_), Some(_)] => {
                Err(mistake(pair, format!("the lower bound of {name} is above its upper bound")))
            }
            _ => Err(mistake(
                pair,
                format!(
                    r#"the bounds of {name} must be [LOW, HIGH], each an integer within ±10^30, a text such as "2^63-1", or an earlier field such as "n-1""#
                ),
            )),
        }
    }

    fn bound(&self, value: &Value) -> Option<Bound> {
        let bound = match *value {
            Value::Integer(number) => constant(number.into()),
            // Through its shortest spelling, so that 1e23 is a power of ten.
            Value::Float(number) => constant(number.to_string().parse().ok()?),
            Value::String(ref text) => self.expression(&text.replace(' ', ""))?,
            _ => return None,
        };
        (-MAX_VALUE..=MAX_VALUE).contains(&bound.offset).then_some(bound)
    }

    /// `n`, `n-1`, `2^64-1`, `2*10^5` or `-10^9`.
    fn expression(&self, text: &str) -> Option<Bound> {
        let (term, offset) = match text.rfind(['+', '-']).filter(|&at| at > 0) {
            Some(at) => (&text[..at], text[at..].parse().ok()?),
            None => (text, 0),
        };
        if let Some(index) = self.index(term).filter(|&index| self.fields[index].list().is_none()) {
            return Some(Bound { field: Some(index), offset });
        }
        let (sign, term) = term.strip_prefix('-').map_or((1, term), |rest| (-1, rest));
        let product = term.split('*').try_fold(sign, |product: Int, factor| {
            let (base, exponent) = factor.split_once('^').unwrap_or((factor, "1"));
            product.checked_mul(
                base.replace('_', "").parse::<Int>().ok()?.checked_pow(exponent.parse().ok()?)?,
            )
        });
        product?.checked_add(offset).map(constant)
    }

    fn count(&self, value: &Spanned<Value>, most: Int) -> Parsed<usize> {
        let bound = self
            .bound(value.get_ref())
            .filter(|bound| bound.field.is_none() && (1..=most).contains(&bound.offset));
        Ok(bound
            .ok_or_else(|| mistake(value, format!("this must be a count from 1 to {most}")))?
            .offset as usize)
    }

    fn widest(&self, bound: Bound) -> (Int, Int) {
        let (low, high) =
            bound.field.map_or((0, 0), |index| self.fields[index].widest.clone().into_inner());
        (low + bound.offset, high + bound.offset)
    }

    fn index(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    fn framing(&self) -> Parsed<(Framing, Option<usize>)> {
        let most =
            self.manifest.max_cases.as_ref().map(|most| self.count(most, MAX_COUNT)).transpose()?;
        let Some(cases) = &self.manifest.cases else { return Ok((Framing::Single, Some(1))) };
        let unknown = || {
            mistake(
                cases,
                r#"cases is the name of a count such as "t", or "one", "eof", or a last line such as "until 0 0""#,
            )
        };
        match cases.get_ref().split_whitespace().collect::<Vec<_>>()[..] {
            ["one"] => Ok((Framing::Single, Some(1))),
            ["eof"] => Ok((Framing::UntilEnd, most)),
            ["until", ref sentinel @ ..] if !sentinel.is_empty() => {
                let sentinel: Result<_, _> = sentinel.iter().map(|value| value.parse()).collect();
                Ok((Framing::UntilSentinel(sentinel.map_err(|_| unknown())?), most))
            }
            [name] if self.index(name).is_some() => Err(mistake(
                cases,
                format!(
                    "{name} counts the cases, so leave it out of `input`, which describes one case"
                ),
            )),
            [name] if is_name(name) => match self.bounds(cases, name)? {
                [
                    Bound { field: None, offset: ..=1 },
                    Bound { field: None, offset: most @ 1..=MAX_COUNT },
                ] => Ok((Framing::Counted(name.into()), Some(most as usize))),
                _ => Err(mistake(
                    &self.manifest.bounds[name],
                    format!("the bounds of {name} must be [1, N], with N at most {MAX_COUNT}"),
                )),
            },
            _ => Err(unknown()),
        }
    }

    /// A constraint on a mistyped name would otherwise be dropped without a word.
    fn check_names(&self, framing: &Framing) -> Parsed<()> {
        let Manifest { bounds, sum, letters, contains, distinct, increasing, .. } = self.manifest;
        let field =
            |name: &Spanned<String>| self.index(name.get_ref()).map(|index| &self.fields[index]);
        let is_count =
            |name: &Spanned<String>| *framing == Framing::Counted(name.get_ref().clone());
        if let Some(name) = bounds.keys().find(|name| field(name).is_none() && !is_count(name)) {
            return Err(mistake(
                name,
                format!("{name} has bounds, but is neither in `input` nor named by `cases`"),
            ));
        }
        let mut of_lists = letters.keys().chain(contains.keys()).chain(distinct).chain(increasing);
        if let Some(name) = of_lists.find(|name| field(name).and_then(Field::list).is_none()) {
            return Err(mistake(
                name,
                format!(
                    "{name} is not a list in `input`; write {name}[n] there, with n among the `bounds`"
                ),
            ));
        }
        let is_summed = |field: &Field| matches!(field.kind, Kind::Length { sum: Some(sum), .. } if sum as Int >= *field.widest.end());
        match sum.keys().find(|name| !field(name).is_some_and(is_summed)) {
            Some(name) => Err(mistake(
                name,
                format!(
                    "{name} must be the length of a list, and its sum at least its upper bound"
                ),
            )),
            None => Ok(()),
        }
    }
}

fn constant(offset: Int) -> Bound {
    Bound { field: None, offset }
}

fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_alphabetic())
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
