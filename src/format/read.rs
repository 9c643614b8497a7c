//! Reading an input, with errors that name the line, the field and the bound.

use anyhow::{Result, anyhow};

use super::layout::{Chooser, Run};
use super::tokens::Tokens;
use super::{Case, Expression, Field, FieldId, Format, Framing, Int, Notation, Span, Table};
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

    /// The same, where each value must also be on its own line.
    pub fn cases_by_line<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Result<Case>> + 'a {
        Reader::new(self, &self.framing, text, true).cases()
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
    /// The field and the row that were read last.
    last: (FieldId, usize),
    /// For each field that a structure or a condition may find fault with, the line of each row.
    lines: Vec<Vec<usize>>,
    /// For each table, which of its rows in the whole case are those being read.
    rows: Vec<std::ops::Range<usize>>,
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
            last: (0, 0),
            lines: vec![Vec::new(); format.fields.len()],
            rows: vec![0..0; format.tables.len()],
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
        self.rows.fill(0..0);
        let case = format.build(self)?;
        if let Some(breach) =
            (!format.conditions.is_empty()).then(|| format.breach(&case)).flatten()
        {
            return Err(self.error_at(breach.field, breach.row, breach.message));
        }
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
                let count = self.tokens.value(&|| name.clone(), &Notation::Plain, &(1..=most))?;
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

    fn error_at(&self, field: FieldId, row: usize, message: String) -> anyhow::Error {
        let mut tokens = self.tokens;
        tokens.line = self.lines[field].get(row).copied().unwrap_or(tokens.line);
        tokens.error(message)
    }

    fn check_length(&self, length: &Expression, case: &Case, row: usize) -> Result<()> {
        match self.format.evaluate(length, case, row) {
            0..=MAX_ROWS => Ok(()),
            count => {
                let length = self.format.spell(length);
                Err(self.tokens.error(format!("the length {length} cannot be {count}")))
            }
        }
    }

    fn word(&mut self, run: &Run, alphabet: &str, case: &Case) -> Result<Vec<Int>> {
        let (format, field) = (self.format, run.field);
        let is_string = field.width.is_some() || format.list_of(field).is_some();
        let word = self.tokens.word(&|| format.name_run(run, case), alphabet, run.count);
        word.map_err(|error| match is_string {
            true => error,
            false => anyhow!(
                "{error}. It is one letter; a string is written as {}[n] in `input`",
                field.name
            ),
        })
    }

    fn number(&mut self, run: &Run, place: usize, case: &Case) -> Result<Int> {
        let (format, field) = (self.format, run.field);
        let span = format.span(field, case, run.row(place));
        let name = &|| match format.list_of(field) {
            Some(_) => format!("{}[{}] of {}", field.name, place + 1, run.count),
            None if field.width.is_some() => {
                format!("value {} of {}", place + 1, format.name_run(run, case))
            }
            None => format.name_run(run, case),
        };
        if field.is_written {
            return self.tokens.value(name, &field.notation, &span);
        }
        let measured = &format.fields[run.id + 1];
        match &measured.letters {
            Some(_) if measured.notation == Notation::Long => self.digits_ahead(measured, &span),
            Some(alphabet) => self.tokens.length_ahead(name, &span, alphabet),
            None => self.tokens.count_ahead(name, &span),
        }
    }
}

impl Reader<'_> {
    /// The length of a long number.
    fn digits_ahead(&self, long: &Field, span: &Span) -> Result<Int> {
        let mut ahead = self.tokens;
        let token = ahead.next();
        let is_integer = |token: &&str| {
            token.strip_prefix('-').unwrap_or(token).bytes().all(|digit| digit.is_ascii_digit())
        };
        let length = token.filter(is_integer).map(|token| token.len() as Int);
        length.filter(|length| span.contains(length)).ok_or_else(|| {
            let [low, high] = self.format.spell_bounds(long);
            ahead.wrong(&|| long.name.clone(), token, &format!("an integer from {low} to {high}"))
        })
    }
}

impl Chooser for Reader<'_> {
    type Stop = anyhow::Error;

    #[inline(always)]
    fn values(&mut self, run: Run, case: &mut Case) -> Result<()> {
        let field = run.field;
        self.last = (run.id, run.rows.start);
        if let Some(width) = &field.width {
            self.check_length(width, case, run.rows.start)?;
        }
        if let Some(alphabet) = &field.letters {
            let word = self.word(&run, alphabet, case)?;
            word.into_iter().for_each(|letter| field.put(case, letter));
        } else {
            for place in 0..run.count {
                let value = self.number(&run, place, case)?;
                field.put(case, value);
            }
        }
        let has_structures =
            self.format.table_of(field).is_some_and(|it| !it.structures.is_empty());
        if has_structures || !self.format.conditions.is_empty() {
            let lines = &mut self.lines[run.id];
            let earlier = field.table_id().map_or(0, |table| self.rows[table].start);
            lines.truncate(earlier + run.rows.start);
            lines.resize(earlier + run.rows.end, self.tokens.line);
        }
        Ok(())
    }

    fn begin_table(&mut self, table: &Table, case: &mut Case) -> Result<()> {
        self.check_length(&table.rows, case, 0)?;
        // The count is only a claim, until the values have been read.
        let (earlier, rows) = (self.rows[table.id].end, self.format.rows(table, case));
        self.rows[table.id] = earlier..earlier + rows;
        table.columns.clone().for_each(|id| self.lines[id].truncate(earlier));
        self.format.reserve(table, rows.min(self.tokens.bytes_left()), case);
        Ok(())
    }

    fn end_table(&mut self, table: &Table, case: &mut Case) -> Result<()> {
        for structure in &table.structures {
            if let Some(flaw) = structure.flaw(self.format, case) {
                let row = self.rows[table.id].start + flaw.row;
                return Err(self.error_at(structure.columns()[0], row, flaw.message));
            }
        }
        Ok(())
    }

    fn end_line(&mut self, case: &Case) -> Result<()> {
        let (format, (id, row)) = (self.format, self.last);
        let field = &format.fields[id];
        self.tokens.end_line(&|| match format.table_of(field) {
            Some(table) if table.is_lines => format.name_row(table, row, case),
            Some(_) if field.notation != Notation::Long => {
                format!("the {} of {}", counted(field.values(case).len(), "value"), field.name)
            }
            _ => field.name.clone(),
        })
    }
}

impl Format {
    /// Whether a case can be nothing but empty strings and lists.
    fn may_be_blank(&self) -> bool {
        let is_empty = |field: &Field| !field.is_written && field.widest.contains(&0);
        self.fields.iter().any(is_empty)
            && self.fields.iter().all(|field| field.is_column() || is_empty(field))
    }

    fn name_run(&self, run: &Run, case: &Case) -> String {
        match self.table_of(run.field).filter(|table| table.is_lines) {
            Some(table) => {
                format!("{} in {}", run.field.name, self.name_row(table, run.rows.start, case))
            }
            None => run.field.name.clone(),
        }
    }

    fn name_row(&self, table: &Table, row: usize, case: &Case) -> String {
        format!("row {} of {}", row + 1, self.rows(table, case))
    }
}
