//! Writing inputs in the contest's exact line layout, and how many cases fit in one.

use super::{Case, Format, Framing, Int, Items, Kind};

/// What an input holds where the contest gives no number of cases, so that a solution which the
/// contest accepts does not time out here.
const UNSTATED_CASES: usize = 10_000;
const UNSTATED_NUMBERS: usize = 200_000;
/// What any input holds, for bounds that multiply to more than a contest would ever send.
const MOST_NUMBERS: usize = 2_000_000;

pub fn push_int(text: &mut String, value: Int) {
    // Most values that the oracle reaches have one digit or two.
    if let Ok(small @ 0..100) = u8::try_from(value) {
        text.extend((small >= 10).then_some(char::from(b'0' + small / 10)));
        return text.push(char::from(b'0' + small % 10));
    }
    let mut digits = itoa::Buffer::new();
    text.push_str(match i64::try_from(value) {
        Ok(narrow) => digits.format(narrow),
        Err(_) => digits.format(value),
    });
}

impl Format {
    pub fn write<'a>(
        &self,
        cases: impl IntoIterator<Item = &'a Case, IntoIter: ExactSizeIterator>,
    ) -> String {
        let cases = cases.into_iter();
        let mut text = String::new();
        if let Framing::Counted(_) = self.framing {
            text = format!("{}\n", cases.len());
        }
        cases.for_each(|case| self.write_case(case, &mut text));
        if let Framing::UntilSentinel(sentinel) = &self.framing {
            text += &(crate::text::join(sentinel, " ") + "\n");
        }
        text
    }

    /// A case on one line, with ` / ` for its line breaks.
    pub fn inline(&self, case: &Case) -> String {
        let mut text = String::new();
        self.write_case(case, &mut text);
        text.trim_end().replace('\n', " / ")
    }

    pub fn write_case(&self, case: &Case, text: &mut String) {
        for (index, field) in self.fields.iter().enumerate() {
            let values = field.values(case);
            match (&field.kind, field.list().map(|list| &list.items)) {
                (Kind::Length { written: false, .. }, _) => continue,
                (_, None) => push_int(text, self.number(case, index)),
                (_, Some(Items::Letters(alphabet))) => text.extend(
                    values.iter().map(|&letter| alphabet.as_bytes()[letter as usize] as char),
                ),
                (_, Some(Items::Tree)) => {
                    for (&end, after) in values.iter().zip([' ', '\n'].into_iter().cycle()) {
                        push_int(text, end);
                        text.push(after);
                    }
                    continue;
                }
                (_, Some(_)) => {
                    for &value in values {
                        push_int(text, value);
                        text.push(' ');
                    }
                }
            }
            if text.ends_with(' ') {
                text.pop();
            }
            text.push(if field.ends_line { '\n' } else { ' ' });
        }
    }

    /// The space in an empty input, for at most `batch` cases.
    pub fn room(&self, batch: usize) -> Room<'_> {
        let sum = |kind: &Kind| match kind {
            Kind::Length { sum, .. } => *sum,
            _ => None,
        };
        Room {
            format: self,
            cases: self.max_cases.unwrap_or(UNSTATED_CASES).min(batch),
            numbers: if self.max_cases.is_some() { MOST_NUMBERS } else { UNSTATED_NUMBERS },
            sums: self
                .fields
                .iter()
                .enumerate()
                .filter_map(|(index, field)| Some((index, sum(&field.kind)?)))
                .collect(),
            is_empty: true,
        }
    }
}

/// The space left in an input that is being filled.
#[derive(Clone)]
pub struct Room<'a> {
    format: &'a Format,
    pub cases: usize,
    numbers: usize,
    sums: Vec<(usize, usize)>,
    is_empty: bool,
}

impl Room<'_> {
    /// Takes the space for a case, if there is enough. A first case always fits.
    pub fn admit(&mut self, case: &Case) -> bool {
        let length = |field| self.format.number(case, field) as usize;
        let size = case.size();
        let fits = self.cases > 0
            && size <= self.numbers
            && self.sums.iter().all(|&(field, left)| length(field) <= left);
        if !fits && !self.is_empty {
            return false;
        }
        self.sums.iter_mut().for_each(|(field, left)| *left = left.saturating_sub(length(*field)));
        (self.cases, self.numbers) =
            (self.cases.saturating_sub(1), self.numbers.saturating_sub(size));
        self.is_empty = false;
        true
    }

    /// About how long the lists can be if the input is to hold all its cases.
    pub fn even_length(&self) -> usize {
        let sums = self.sums.iter().map(|&(_, left)| left / self.cases);
        sums.fold((self.numbers / self.cases).saturating_sub(self.format.fields.len()), usize::min)
    }

    pub fn divided(mut self, divisor: usize) -> Self {
        self.cases = self.cases.div_ceil(divisor);
        self.numbers /= divisor;
        self.sums.iter_mut().for_each(|(_, left)| *left /= divisor);
        self
    }
}
