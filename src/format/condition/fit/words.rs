//! Making a whole string or a long number match a pattern, leave a remainder, or stand in order.

use rand::RngExt;
use rand::seq::IteratorRandom;

use super::Fitter;
use crate::format::condition::view::{At, Spelled, Supposing, spelled};
use crate::format::condition::{Other, Word, WordTest};
use crate::format::{FieldId, Int, Long};

impl Fitter<'_> {
    pub(super) fn steer_word(
        &mut self,
        word: &Word,
        row: Option<usize>,
        test: &WordTest,
        at: At,
        (current, target): (Int, Int),
    ) -> bool {
        let Some(mut letters) = self.view.letters(word, row).map(<[Int]>::to_vec) else {
            return false;
        };
        match test {
            WordTest::Matches(pattern) => pattern.steer(&mut letters, target == 1, self.rng),
            WordTest::Remainder(modulus) => {
                // Up or down, since one of them may pass a bound.
                let step = (target - current).rem_euclid(*modulus)
                    - modulus * self.rng.random_range(0..=1);
                letters = Long::of_word(&letters).plus(step).word();
            }
            WordTest::Order(other) => {
                return self.steer_order(word, row, other, at, target).unwrap_or(false);
            }
        }
        self.rewrite(word.field, row, letters)
    }

    /// `order` is that of `word` against `other`.
    fn steer_order(
        &mut self,
        word: &Word,
        row: Option<usize>,
        other: &Other,
        at: At,
        order: Int,
    ) -> Option<bool> {
        let (format, none) = (self.view.format, &Supposing::default());
        let letters = self.view.letters(word, row)?.to_vec();
        let model = self.view.spell_other(other, at, none)??;
        if let Other::Word(other) = other {
            let other_row = self.view.subscript(&other.row, at, none)?;
            let other_letters = self.view.letters(other, other_row)?.to_vec();
            let own = spelled(&format.fields[word.field], &letters);
            // A swap keeps the two as far apart as they were drawn.
            let is_alike = format.fields[word.field].letters == format.fields[other.field].letters
                && (letters.len() == other_letters.len()
                    || [word, other].iter().all(|it| format.own_length(it.field).is_some()));
            if is_alike
                && model.cmp(&own) as Int == order
                && self.round == 0
                && self.rng.random_ratio(2, 3)
            {
                return Some(
                    self.rewrite(word.field, row, other_letters)
                        & self.rewrite(other.field, other_row, letters),
                );
            }
            // The later one gives way first. It may be at its bound, so in later rounds either does.
            let is_later = (other.field, other_row) > (word.field, row);
            if if self.round == 0 { is_later } else { self.rng.random() } {
                let new = self.beside(other.field, other_letters, own, -order)?;
                return Some(self.rewrite(other.field, other_row, new));
            }
        }
        let new = self.beside(word.field, letters, model, order)?;
        Some(self.rewrite(word.field, row, new))
    }

    /// A word for a field that is `model`, or just before or after it.
    fn beside(
        &mut self,
        id: FieldId,
        old: Vec<Int>,
        model: Spelled,
        order: Int,
    ) -> Option<Vec<Int>> {
        let model = match model {
            Spelled::Number(number) => return Some(number.plus(order).word()),
            Spelled::Text(text) => text,
        };
        let format = self.view.format;
        let alphabet = format.fields[id].letters.as_ref()?.as_bytes();
        let index = |letter: &u8| alphabet.iter().position(|it| it == letter).map(|it| it as Int);
        if order == 0 {
            return model.iter().map(index).collect();
        }
        let others = |place: usize| {
            let letter = model[place];
            (0..alphabet.len()).filter(move |&it| alphabet[it].cmp(&letter) as Int == order)
        };
        let shared = model.iter().take(old.len()).map_while(index).collect::<Vec<_>>();
        let places = 0..(shared.len() + 1).min(old.len()).min(model.len());
        let place = places.filter(|&place| others(place).next().is_some()).choose(self.rng)?;
        let letter = others(place).choose(self.rng)? as Int;
        Some([&shared[..place], &[letter], &old[place + 1..]].concat())
    }

    /// Says whether the word can have that length.
    fn rewrite(&mut self, id: FieldId, row: Option<usize>, letters: Vec<Int>) -> bool {
        let format = self.view.format;
        let range = row.map_or(0..self.view.values(id).len(), |row| self.view.row_range(id, row));
        if range.len() == letters.len() {
            format.fields[id].values_mut(self.view.case)[range].copy_from_slice(&letters);
        } else if format.own_length(id).is_some() {
            self.rewritten.insert((id, row.unwrap_or(0)), letters);
        } else {
            return false;
        }
        self.note_change(id);
        true
    }

    pub(super) fn put_back_words(&mut self) {
        while let Some(&(id, _)) = self.rewritten.keys().next() {
            let new = |row, old: &[Int]| {
                self.rewritten.remove(&(id, row)).unwrap_or_else(|| old.to_vec())
            };
            self.view.format.rewrite_rows(id, self.view.case, new);
            self.view.forget_layout();
        }
    }
}
