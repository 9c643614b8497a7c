//! Reading an input, with errors that name the line, the field and the bound.

use anyhow::{Error, Result, anyhow};

use super::{Case, Field, Format, Framing, Int, Items, Kind, List, Source, Span};
use crate::text::{clip, counted};

impl Format {
    pub fn read(&self, text: &str) -> Result<Vec<Case>> {
        self.cases(text).collect()
    }

    /// The cases of an input, one at a time.
    ///
    /// Like a contest program, this takes any white space between values. Where that fails, a
    /// second reading holds the text to its lines, which finds the miscounted line itself rather
    /// than the later place where the values ran out.
    pub fn cases<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Result<Case>> + 'a {
        let read = move |by_line| Reader::new(self, text, by_line).cases();
        read(false).map(move |case| {
            case.map_err(|error| read(true).find_map(Result::err).unwrap_or(error))
        })
    }

    /// One case by itself, without the count or the sentinel around it.
    pub fn read_bare(&self, text: &str) -> Result<Case> {
        let bare = Self { framing: Framing::Single, ..self.clone() };
        Ok(bare.read(text)?.remove(0))
    }

    /// One case as [`Self::inline`] writes it.
    pub fn read_inline(&self, text: &str) -> Result<Case> {
        self.read_bare(&text.replace('/', "\n"))
    }
}

#[derive(Clone)]
struct Reader<'a> {
    format: &'a Format,
    rest: &'a str,
    /// The line of the last token taken.
    line: usize,
    by_line: bool,
    mid_line: bool,
    read: usize,
    declared: Option<usize>,
    sums: Vec<Int>,
}

impl<'a> Reader<'a> {
    fn new(format: &'a Format, text: &'a str, by_line: bool) -> Self {
        let declared = (format.framing == Framing::Single).then_some(1);
        let sums = vec![0; format.fields.len()];
        Self { format, rest: text, line: 1, by_line, mid_line: false, read: 0, declared, sums }
    }

    fn cases(self) -> impl Iterator<Item = Result<Case>> + 'a {
        let mut reader = Some(self);
        std::iter::from_fn(move || {
            let case = reader.as_mut()?.case().transpose();
            reader.take_if(|_| !matches!(case, Some(Ok(_))));
            case
        })
    }

    fn case(&mut self) -> Result<Option<Case>> {
        if self.is_over()? {
            return match self.token() {
                Some(extra) => Err(self.error(format!(
                    "\"{}\" comes after the end of the input's {}",
                    clip(extra, 40),
                    counted(self.read, "case")
                ))),
                None if self.read == 0 => Err(self.error("the input has no case".into())),
                None => Ok(None),
            };
        }
        if let Some(most) = self.format.max_cases.filter(|&most| self.read == most) {
            self.token();
            return Err(self.error(format!("an input holds at most {}", counted(most, "case"))));
        }
        let case = self.format.build(self)?;
        self.read += 1;
        for (index, field) in self.format.lengths() {
            self.sums[index] += self.format.number(&case, index);
            if let Kind::Length { sum: Some(most), .. } = field.kind
                && self.sums[index] > most as Int
            {
                return Err(self.error(format!(
                    "the sum of {} over the cases must be at most {most}",
                    field.name
                )));
            }
        }
        Ok(Some(case))
    }

    /// Reads what the framing puts before a case, and says whether the cases have ended.
    fn is_over(&mut self) -> Result<bool> {
        let at_end = self.rest.trim_start().is_empty();
        match (&self.format.framing, self.declared) {
            (Framing::Counted(name), None) => {
                let most = self.format.max_cases.unwrap_or(usize::MAX);
                self.declared = Some(self.integer(&|| name.clone(), &(1..=most as Int))? as usize);
                self.end_line(&|| name.clone())?;
                self.is_over()
            }
            (Framing::Counted(name), Some(count)) if at_end && self.read < count => Err(self
                .error(format!(
                    "{name} = {count}, but the input ends after {}",
                    counted(self.read, "case")
                ))),
            (Framing::UntilSentinel(sentinel), _) => {
                let mut ahead = self.clone();
                let found = sentinel.iter().all(|&value| {
                    ahead.token().and_then(|token| token.parse().ok()) == Some(value)
                });
                if found {
                    *self = ahead;
                } else if at_end {
                    return Err(self.error(format!(
                        "the input must end with the line \"{}\"",
                        crate::text::join(sentinel, " ")
                    )));
                }
                Ok(found)
            }
            (_, Some(count)) => Ok(self.read == count),
            (_, None) => Ok(at_end),
        }
    }

    fn token(&mut self) -> Option<&'a str> {
        let start = self.rest.trim_start();
        let gap = &self.rest[..self.rest.len() - start.len()];
        let breaks = gap.bytes().filter(|&byte| byte == b'\n').count();
        if start.is_empty() || (self.by_line && self.mid_line && breaks > 0) {
            return None;
        }
        let (token, rest) = start.split_at(start.find(char::is_whitespace).unwrap_or(start.len()));
        (self.rest, self.line, self.mid_line) = (rest, self.line + breaks, true);
        Some(token)
    }

    fn end_line(&mut self, last: &dyn Fn() -> String) -> Result<()> {
        if self.by_line
            && self.mid_line
            && let Some(extra) = self.token()
        {
            return Err(self.error(format!(
                "the line should end after {}, but \"{}\" follows",
                last(),
                clip(extra, 40)
            )));
        }
        self.mid_line = false;
        Ok(())
    }

    fn integer(&mut self, name: &dyn Fn() -> String, span: &Span) -> Result<Int> {
        let token = self.token();
        if let Some(value) =
            token.and_then(|token| token.parse().ok()).filter(|value| span.contains(value))
        {
            return Ok(value);
        }
        let found = token.map_or("missing".into(), |token| format!("\"{}\"", clip(token, 40)));
        Err(self.error(format!(
            "{} is {found}; it must be an integer from {} to {}",
            name(),
            span.start(),
            span.end()
        )))
    }

    fn letters(&mut self, name: &str, alphabet: &str, length: usize) -> Result<Vec<Int>> {
        let word = if length == 0 { "" } else { self.token().unwrap_or("") };
        let index = |letter| {
            let unknown = || {
                self.error(format!(
                    "{name} holds \"{letter}\"; its letters must be among {alphabet}"
                ))
            };
            alphabet.find(letter).map(|index| index as Int).ok_or_else(unknown)
        };
        if word.chars().count() != length {
            return Err(self.error(format!(
                "{name} must have {}, not {}",
                counted(length, "letter"),
                word.chars().count()
            )));
        }
        word.chars().map(index).collect()
    }

    fn error(&self, message: String) -> Error {
        anyhow!("line {}: {message}", self.line)
    }
}

impl Source for Reader<'_> {
    type Error = Error;

    fn number(&mut self, field: &Field, span: Span) -> Result<Int> {
        let name = || field.name.clone();
        if let Kind::Length { written: false, .. } = field.kind {
            let mut ahead = self.clone();
            let length = ahead.token().map_or(0, |word| word.chars().count() as Int);
            let wrong = || {
                ahead.error(format!(
                    "the string's length {} is {length}; it must be from {} to {}",
                    name(),
                    span.start(),
                    span.end()
                ))
            };
            return Some(length).filter(|length| span.contains(length)).ok_or_else(wrong);
        }
        let value = self.integer(&name, &span)?;
        if field.ends_line {
            self.end_line(&name)?;
        }
        Ok(value)
    }

    fn list(&mut self, field: &Field, list: &List, length: usize, span: Span) -> Result<Vec<Int>> {
        let name = &field.name;
        let (mut values, mut edge_lines) = (Vec::new(), Vec::new());
        match &list.items {
            Items::Letters(alphabet) => values = self.letters(name, alphabet, length)?,
            Items::Tree => {
                for edge in 1..length {
                    for _ in 0..2 {
                        values.push(self.integer(
                            &|| format!("an end of edge {edge} of {}", length - 1),
                            &span,
                        )?);
                    }
                    edge_lines.push(self.line);
                    self.end_line(&|| format!("the two ends of edge {edge}"))?;
                }
            }
            _ => {
                for index in 1..=length {
                    values.push(self.integer(&|| format!("{name}[{index}] of {length}"), &span)?);
                }
            }
        }
        if let Some((index, rule)) = list.flaw(&values) {
            self.line = edge_lines.get(index / 2).copied().unwrap_or(self.line);
            return Err(self.error(format!("{name} {rule}")));
        }
        if field.ends_line {
            self.end_line(&|| format!("the {} of {name}", counted(length, "value")))?;
        }
        Ok(values)
    }
}
