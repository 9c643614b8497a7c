//! Reading an input, with errors that name the line, the field and the bound.

use anyhow::{Result, anyhow};

use super::tokens::{Name, Tokens};
use super::{Case, Expression, Field, Format, Framing, Int, Part, Table};
use crate::text::{clip, counted, join};

/// The most rows that are read, since a row may be empty and so take no text to claim.
const MAX_ROWS: Int = 1 << 28;

impl Format {
    pub fn read(&self, text: &str) -> Result<Vec<Case>> {
        self.cases(text).collect()
    }

    /// The cases of an input, one at a time.
    pub fn cases<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Result<Case>> + 'a {
        self.cases_framed(&self.framing, text)
    }

    /// One case by itself, without the count or the sentinel around it.
    pub fn read_bare(&self, text: &str) -> Result<Case> {
        let mut cases: Vec<Case> =
            self.cases_framed(&Framing::Single, text).collect::<Result<_>>()?;
        Ok(cases.remove(0))
    }

    /// One case as [`Self::inline`] writes it.
    pub fn read_inline(&self, text: &str) -> Result<Case> {
        let is_letter =
            self.fields.iter().flat_map(|field| &field.letters).any(|all| all.contains('/'));
        self.read_bare(&text.replace(if is_letter { " / " } else { "/" }, "\n"))
    }

    /// A warning for an input whose values are not on the lines that the format puts them on.
    pub fn line_mismatch(&self, text: &str) -> Option<String> {
        let error = Reader::new(self, &self.framing, text, true).cases().find_map(Result::err)?;
        let loose = Reader::new(self, &self.framing, text, false).cases().find_map(Result::err);
        let warning = match loose.map(|loose| loose.to_string()) {
            Some(loose) if loose == error.to_string() => return None,
            Some(_) => "Its lines differ from those of `input`.".into(),
            None => format!(
                "Its lines differ from those of `input`, so its values may be misread. By those lines, {error}."
            ),
        };
        Some(join(std::iter::once(warning).chain(self.other_layout()), " "))
    }

    /// Like a contest program, this takes any white space between values. Where that fails, a
    /// second reading holds the text to its lines, which finds the miscounted line itself rather
    /// than the later place where the values ran out.
    fn cases_framed<'a>(
        &'a self,
        framing: &'a Framing,
        text: &'a str,
    ) -> impl Iterator<Item = Result<Case>> + 'a {
        let read = move |by_line| Reader::new(self, framing, text, by_line).cases();
        read(false).map(move |case| {
            case.map_err(|error| read(true).find_map(Result::err).unwrap_or(error))
        })
    }
}

struct Reader<'a> {
    format: &'a Format,
    framing: &'a Framing,
    tokens: Tokens<'a>,
    cases_read: usize,
    cases_declared: Option<usize>,
    /// The total so far of each of the format's sums.
    totals: Vec<Int>,
}

impl<'a> Reader<'a> {
    fn new(format: &'a Format, framing: &'a Framing, text: &'a str, by_line: bool) -> Self {
        Self {
            format,
            framing,
            tokens: Tokens::new(text, by_line),
            cases_read: 0,
            cases_declared: (*framing == Framing::Single).then_some(1),
            totals: vec![0; format.sums.len()],
        }
    }

    /// Ends after the first error.
    fn cases(self) -> impl Iterator<Item = Result<Case>> + 'a {
        let mut reader = Some(self);
        std::iter::from_fn(move || {
            let case = reader.as_mut()?.next_case().transpose();
            reader.take_if(|_| !matches!(case, Some(Ok(_))));
            case
        })
    }

    fn next_case(&mut self) -> Result<Option<Case>> {
        let format = self.format;
        if self.is_over()? {
            return match self.tokens.next() {
                Some(extra) => Err(self.tokens.error(format!(
                    "\"{}\" comes after the end of the input's {}",
                    clip(extra, 40),
                    counted(self.cases_read, "case")
                ))),
                None if self.cases_read == 0 => {
                    Err(self.tokens.error("the input has no case".into()))
                }
                None => Ok(None),
            };
        }
        if format.max_cases == Some(self.cases_read) {
            self.tokens.next();
            let most = counted(self.cases_read, "case");
            return Err(self.tokens.error(format!("an input holds at most {most}")));
        }
        let case = self.case()?;
        self.cases_read += 1;
        for (sum, total) in format.sums.iter().zip(&mut self.totals) {
            *total = total.saturating_add(format.total(sum, &case));
            if *total > sum.most {
                return Err(self.tokens.error(format!(
                    "the sum of {} over the cases must be at most {}",
                    format.spell(&sum.term),
                    sum.most
                )));
            }
        }
        Ok(Some(case))
    }

    /// Reads what the framing puts before a case, and says whether the cases have ended.
    fn is_over(&mut self) -> Result<bool> {
        let at_end = self.tokens.is_at_end();
        match (self.framing, self.cases_declared) {
            (Framing::Counted(name), None) => {
                let most = self.format.max_cases.unwrap_or(usize::MAX) as Int;
                let count = self.tokens.integer(&|| name.clone(), &(1..=most))?;
                self.cases_declared = Some(count as usize);
                self.tokens.end_line(&|| name.clone())?;
                self.is_over()
            }
            (Framing::Counted(name), Some(count))
                if at_end && self.cases_read < count && !self.format.may_be_blank() =>
            {
                let read = counted(self.cases_read, "case");
                Err(self.tokens.error(format!("{name} = {count}, but the input ends after {read}")))
            }
            (Framing::UntilSentinel(sentinel), _) => {
                let mut ahead = self.tokens;
                let mut next = || ahead.next().and_then(|token| token.parse().ok());
                let is_found = sentinel.iter().all(|&value| next() == Some(value));
                if is_found {
                    self.tokens = ahead;
                } else if at_end {
                    let line = join(sentinel, " ");
                    return Err(self
                        .tokens
                        .error(format!("the input must end with the line \"{line}\"")));
                }
                Ok(is_found)
            }
            (_, Some(count)) => Ok(self.cases_read == count),
            (_, None) => Ok(at_end),
        }
    }

    fn case(&mut self) -> Result<Case> {
        let format = self.format;
        let mut case = format.blank_case();
        for (index, part) in format.parts.iter().enumerate() {
            match *part {
                Part::Number(field) => {
                    let field = &format.fields[field];
                    self.value(field, &mut case, 0, &|| field.name.clone())?;
                }
                Part::Table(table) => self.table(&format.tables[table], &mut case)?,
                Part::LineEnd => {
                    self.tokens.end_line(&|| format.name_part(format.parts[index - 1], &case))?
                }
            }
        }
        Ok(case)
    }

    fn table(&mut self, table: &Table, case: &mut Case) -> Result<()> {
        let format = self.format;
        let columns = format.columns(table);
        let rows = self.count(&table.rows, case, 0)?;
        let mut lines = Vec::new();
        if table.is_lines {
            for row in 0..rows {
                self.row(columns, case, row, rows)?;
                lines.push(self.tokens.line);
            }
        } else {
            self.list(&columns[0], case, rows)?;
        }
        match table.structures.iter().find_map(|structure| structure.flaw(format, case)) {
            Some(flaw) => {
                self.tokens.line = lines.get(flaw.row).copied().unwrap_or(self.tokens.line);
                Err(self.tokens.error(flaw.message))
            }
            None => Ok(()),
        }
    }

    fn list(&mut self, field: &Field, case: &mut Case, length: usize) -> Result<()> {
        let name = &field.name;
        if let Some(alphabet) = &field.letters {
            field.set(case, self.tokens.word(&|| name.clone(), alphabet, length)?);
            return Ok(());
        }
        (0..length).try_for_each(|row| {
            self.value(field, case, row, &|| format!("{name}[{}] of {length}", row + 1))
        })
    }

    fn row(&mut self, columns: &[Field], case: &mut Case, row: usize, rows: usize) -> Result<()> {
        for field in columns {
            let name = || format!("{} in row {} of {rows}", field.name, row + 1);
            let Some(width) = &field.width else {
                self.value(field, case, row, &name)?;
                continue;
            };
            let width = self.count(width, case, row)?;
            if let Some(alphabet) = &field.letters {
                let word = self.tokens.word(&name, alphabet, width)?;
                word.into_iter().for_each(|letter| field.put(case, letter));
                continue;
            }
            for place in 1..=width {
                self.value(field, case, row, &|| format!("value {place} of {}", name()))?;
            }
        }
        self.tokens.end_line(&|| format!("row {} of {rows}", row + 1))
    }

    fn value(&mut self, field: &Field, case: &mut Case, row: usize, name: Name) -> Result<()> {
        let span = self.format.span(field, case, row);
        let value = match &field.letters {
            Some(alphabet) => self.tokens.word(name, alphabet, 1).map_err(|error| {
                anyhow!(
                    "{error}. It is one letter; a string is written as {}[n] in `input`",
                    field.name
                )
            })?[0],
            None if field.is_written => self.tokens.integer(name, &span)?,
            None => match &self.format.measured_by(field).letters {
                Some(alphabet) => self.tokens.length_ahead(name, &span, alphabet)?,
                None => self.tokens.count_ahead(name, &span)?,
            },
        };
        field.put(case, value);
        Ok(())
    }

    fn count(&self, length: &Expression, case: &Case, row: usize) -> Result<usize> {
        match self.format.evaluate(length, case, row) {
            count @ 0..=MAX_ROWS => Ok(count as usize),
            count => {
                let length = self.format.spell(length);
                Err(self.tokens.error(format!("the length {length} cannot be {count}")))
            }
        }
    }
}

impl Format {
    /// Whether a case can be nothing but empty strings and lists.
    fn may_be_blank(&self) -> bool {
        let is_empty = |field: &Field| !field.is_written && field.widest.contains(&0);
        self.fields.iter().any(is_empty)
            && self.fields.iter().all(|field| field.is_column() || is_empty(field))
    }

    fn name_part(&self, part: Part, case: &Case) -> String {
        match part {
            Part::Number(field) => self.fields[field].name.clone(),
            Part::Table(table) => {
                let field = &self.columns(&self.tables[table])[0];
                format!("the {} of {}", counted(field.values(case).len(), "value"), field.name)
            }
            Part::LineEnd => "its start".into(),
        }
    }
}
