//! From the text of a condition to its clauses.

use std::mem::take;

use super::pattern::Pattern;
use super::view::{ANYWHERE, Supposing, View};
use super::{
    Along, Cell, Chain, Clause, Conditions, Domain, Extent, Index, Other, PLACE, Probe, ROW, Term,
    Total, Word, WordTest, letter_value,
};
use crate::format::expression::{COMPARISONS, Lowered, Meaning};
use crate::format::{
    Expression, Field, FieldId, Format, Int, Long, MOST_IN_A_COLUMN, Notation, Operator, Scaled,
    Scope, Span, Syntax, Variable,
};
use crate::text::join;

const FUNCTIONS: &str = "sum, min, max, len, xor, gcd, count, any, abs, is_prime and matches";

type Parsed<T> = Result<T, String>;

impl Format {
    /// Adds a condition. With `is_stated`, a statement lists it beside the bounds.
    pub fn require(&mut self, text: &str, is_stated: bool) -> Parsed<()> {
        for syntax in Syntax::parse(text)?.conjuncts() {
            let mut conditions = take(&mut self.conditions);
            let clause = Reader::clause(self, &mut conditions, syntax, text);
            self.conditions = conditions;
            let clause = clause?;
            self.check_clause(&clause)?;
            self.conditions.clauses.push(clause);
        }
        self.conditions.stated.extend(is_stated.then(|| text.trim().into()));
        Ok(())
    }

    /// Works out what follows from all the conditions together.
    pub fn settle_conditions(&mut self) {
        for chain in self.find_chains() {
            let mut conditions = take(&mut self.conditions);
            let text = conditions.clauses[chain.clause].text.clone();
            let scope = conditions.clauses[chain.clause].scope;
            let mut reader =
                Reader { format: self, conditions: &mut conditions, scope, is_by_row: false };
            let implied = reader.room_for(&chain).and_then(|term| reader.finish(term, &text).ok());
            conditions.clauses.extend(implied.map(|clause| Clause { is_implied: true, ..clause }));
            conditions.chains.push(chain);
            self.conditions = conditions;
        }
        for id in 0..self.fields.len() {
            if !self.fields[id].is_column() && !self.conditions.is_empty() {
                self.fields[id].widest = self.narrowed(id);
            }
        }
    }

    fn check_clause(&self, clause: &Clause) -> Parsed<()> {
        let view = View::new(self, self.blank_case(), 0);
        let span = |term: &Term| view.range(term, ANYWHERE, &Supposing::default()).unwrap_or(0..=0);
        for probe in &self.conditions.probes {
            match probe {
                Probe::Prime(term) if *span(term).end() > u64::MAX.into() => {
                    return Err("is_prime takes numbers below 2^64".into());
                }
                Probe::Total(total) => check_overflow(&total.term, &span)?,
                _ => {}
            }
        }
        check_overflow(&clause.term, &span)?;
        if self.is_hopeless(clause) {
            Err("no values within the bounds meet it".into())
        } else {
            Ok(())
        }
    }
}

/// A value that passes the range of an [`Int`] sticks at its end. That is harmless only as long as
/// it grows, and is then compared with one that has not.
fn check_overflow(term: &Term, span: &dyn Fn(&Term) -> Span) -> Parsed<()> {
    let Term::Binary(operator, operands) = term else { return Ok(()) };
    let spans = operands.each_ref().map(span);
    let stuck = spans.iter().filter(|it| *it.start() <= -Int::MAX || *it.end() == Int::MAX).count();
    let is_harmless = match operator {
        Operator::Multiply | Operator::Min | Operator::Max => true,
        Operator::Add | Operator::Power => stuck == 0 || spans.iter().all(|it| *it.start() >= 0),
        _ => stuck <= usize::from(operator.is_comparison()),
    };
    if !is_harmless {
        return Err("a value in it may pass 10^38".into());
    }
    operands.iter().try_for_each(|operand| check_overflow(operand, span))
}

struct Reader<'a> {
    format: &'a Format,
    conditions: &'a mut Conditions,
    scope: Scope,
    /// Whether a total over a column of lists is over the list of row `i`.
    is_by_row: bool,
}

impl Meaning<usize> for Reader<'_> {
    fn is_exact(&self) -> bool {
        true
    }

    fn own(&mut self, syntax: &Syntax) -> Option<Lowered<usize>> {
        let term = match syntax {
            Syntax::Name(_) | Syntax::Index(_) => return Some(self.value(syntax)),
            Syntax::Call("min" | "max", operands) if operands.len() > 1 => return None,
            Syntax::Call("abs", operands) if operands.len() == 1 => return None,
            Syntax::Call(name, operands) => return Some(self.call(name, operands)),
            Syntax::Sign("%", operands) => return Some(self.remainder(operands)),
            Syntax::Sign(sign, operands) if COMPARISONS.contains(sign) => {
                self.comparison(sign, operands)
            }
            Syntax::Sign(sign @ ("and" | "or"), operands) => {
                let operator = if *sign == "and" { Operator::And } else { Operator::Or };
                self.truth(&operands[0])
                    .and_then(|a| Ok(Term::binary(operator, a, self.truth(&operands[1])?)))
            }
            Syntax::Not(inner) => {
                self.truth(inner).map(|it| Term::binary(Operator::Equal, it, Term::Constant(0)))
            }
            Syntax::Text(text) => match text.as_bytes() {
                &[letter] => Ok(Term::Constant(letter_value(letter))),
                _ => Err(format!("'{text}' can only be compared with a string or a word")),
            },
            Syntax::Number(_) | Syntax::Sign(..) => return None,
        };
        Some(term.map(Scaled::whole))
    }
}

impl Reader<'_> {
    fn clause(
        format: &Format,
        conditions: &mut Conditions,
        syntax: &Syntax,
        text: &str,
    ) -> Parsed<Clause> {
        let named = names(syntax).into_iter().filter_map(|name| format.find(name));
        let scope = named.map(|id| format.fields[id].scope).max().flatten();
        let mut reader = Reader { format, conditions, scope, is_by_row: false };
        let is_test = match syntax {
            Syntax::Sign(sign, _) => *sign == "or" || COMPARISONS.contains(sign),
            Syntax::Call(name, _) => ["is_prime", "matches", "any"].contains(name),
            other => matches!(other, Syntax::Not(_)),
        };
        let known = reader.conditions.probes.len();
        let mut term = reader.truth(syntax)?;
        if !is_test {
            return Err("it is a value and no condition; compare it with something".into());
        }
        let domain = reader.domain(&term)?;
        reader.check_in_step(syntax, &domain)?;
        if !domain[ROW].is_empty() && domain[PLACE].is_empty() {
            reader.conditions.probes.truncate(known);
            reader.is_by_row = true;
            term = reader.truth(syntax)?;
        }
        reader.finish(term, text)
    }

    fn finish(&self, term: Term, text: &str) -> Parsed<Clause> {
        let named = self.conditions.fields_of(&term);
        if named.is_empty() {
            return Err("it names no field".into());
        }
        let mut depends = named.clone();
        let mut next = 0;
        while let Some(&id) = depends.get(next) {
            let field = &self.format.fields[id];
            for other in
                [field.low.fields(), field.high.fields(), self.format.sizes_of(id)].concat()
            {
                depends.extend((!depends.contains(&other)).then_some(other));
            }
            next += 1;
        }
        let domain = self.domain(&term)?;
        Ok(Clause {
            text: text.trim().into(),
            probes: self.conditions.probes_of(&term),
            term,
            domain,
            scope: self.scope,
            named,
            depends,
            is_implied: false,
        })
    }

    /// That the bounds have room for all the steps of a chain.
    fn room_for(&mut self, chain: &Chain) -> Option<Term> {
        let format = self.format;
        let ((first, _), (last, last_step)) = (chain.links.first()?, chain.links.last()?);
        let [first, last] = [*first, *last].map(|id| &format.fields[id]);
        let mut bound = |bound: &Expression, widest: Int| match format.varies(bound) {
            true => Term::Constant(widest),
            false => self.translate(bound, &None),
        };
        let (low, high) =
            (bound(&first.low, *first.widest.start()), bound(&last.high, *last.widest.end()));
        let rows = self.translate(&format.table_of(first)?.rows, &None);
        let steps = chain.links.iter().map(|(_, step)| step.clone());
        let taken = rows.times(steps.reduce(|a, b| Term::binary(Operator::Add, a, b))?);
        let room = Term::binary(
            Operator::Add,
            Term::binary(Operator::Subtract, high, low),
            last_step.clone(),
        );
        first.member.is_none().then(|| Term::binary(Operator::AtMost, taken, room))
    }

    /// A length as a term, in this row.
    fn translate(&mut self, length: &Expression, row: &Option<Index>) -> Term {
        length.map(&mut |variable| match (variable, row) {
            (Variable::Row, Some(Index::Term(term))) => term.clone(),
            (Variable::Row, Some(Index::Along(axis, offset))) => {
                self.conditions.probe(Probe::Axis(*axis)).plus(*offset)
            }
            (Variable::Row, None) => Term::Constant(1),
            (Variable::Field(field) | Variable::Outer(field), _) => {
                let row = row.clone().filter(|_| self.has_rows(field));
                self.conditions.probe(Probe::Value(Cell { field, row, place: None }))
            }
        })
    }

    fn integer(&mut self, syntax: &Syntax) -> Parsed<Term> {
        match Scaled::of(syntax, self)? {
            Scaled { value, unit: 1 } => Ok(value),
            _ => {
                Err("an integer is needed where it has a fraction; // divides and rounds down"
                    .into())
            }
        }
    }

    fn truth(&mut self, syntax: &Syntax) -> Parsed<Term> {
        let term = Scaled::of(syntax, self)?.value;
        let is_truth = match &term {
            Term::Binary(operator, _) => operator.is_test(),
            Term::Variable(probe) => matches!(
                self.conditions.probes[*probe],
                Probe::Prime(_) | Probe::Word(_, WordTest::Matches(_))
            ),
            Term::Constant(_) => false,
        };
        Ok(if is_truth { term } else { Term::binary(Operator::Unequal, term, Term::Constant(0)) })
    }

    /// Whether a field has many values here. In a block, a column of the rows around has one.
    fn has_rows(&self, id: FieldId) -> bool {
        let field = &self.format.fields[id];
        field.is_column() && field.scope == self.scope
    }

    /// The field that a name with subscripts stands for, and those.
    fn target(&mut self, syntax: &Syntax) -> Parsed<(FieldId, Vec<Index>)> {
        match syntax {
            Syntax::Index(parts) => {
                let (id, mut indices) = self.target(&parts[0])?;
                indices.push(self.index(&parts[1])?);
                let field = &self.format.fields[id];
                match usize::from(self.has_rows(id)) + usize::from(field.width.is_some()) {
                    most if indices.len() > most => {
                        Err(format!("{} has too many subscripts", field.name))
                    }
                    _ => Ok((id, indices)),
                }
            }
            Syntax::Name(name) => {
                let id = self.format.find(name).ok_or(format!("{name} is no field of `input`"))?;
                let field = &self.format.fields[id];
                let is_around = field.table_id().is_none_or(|own| {
                    field.width.is_none()
                        && self.format.enclosing(self.scope).any(|it| it.id == own)
                });
                let outermost = self.format.enclosing(self.scope).last();
                if outermost.is_some_and(|table| id >= table.inner.end) {
                    return Err(format!(
                        "it holds within each block, and {name} comes after those"
                    ));
                }
                match field.scope == self.scope || is_around {
                    true => Ok((id, Vec::new())),
                    false => Err(format!(
                        "it holds within each block, and {name} is a list outside those rows"
                    )),
                }
            }
            _ => Err("the name of a field is needed".into()),
        }
    }

    fn index(&mut self, syntax: &Syntax) -> Parsed<Index> {
        let term = self.integer(syntax)?;
        if let Some((probe, offset)) = term.as_offset()
            && let Probe::Axis(axis) = self.conditions.probes[probe]
        {
            return Ok(Index::Along(axis, offset));
        }
        let least = match &term {
            Term::Constant(place) => *place,
            _ => self
                .conditions
                .as_cell(&term)
                .map_or(1, |cell| *self.format.fields[cell.field].widest.start()),
        };
        match least {
            ..1 => {
                Err("subscripts count from 1, so the first is a[1] and the last a[len(a)]".into())
            }
            _ => Ok(Index::Term(term)),
        }
    }

    /// With a subscript left out, each value in turn.
    fn cell(&mut self, syntax: &Syntax) -> Parsed<Cell> {
        let (field, indices) = self.target(syntax)?;
        let mut indices = indices.into_iter();
        let mut along = |axis| indices.next().unwrap_or(Index::Along(axis, 0));
        let row = self.has_rows(field).then(|| along(ROW));
        Ok(Cell {
            field,
            row,
            place: self.format.fields[field].width.is_some().then(|| along(PLACE)),
        })
    }

    fn value(&mut self, syntax: &Syntax) -> Lowered<usize> {
        if let Syntax::Name(name @ ("i" | "j")) = syntax
            && self.format.find(name).is_none()
        {
            return Ok(Scaled::whole(self.conditions.probe(Probe::Axis(if *name == "i" {
                ROW
            } else {
                PLACE
            }))));
        }
        if let Some(word) = self.word(syntax).filter(|word| self.is_long(word)) {
            let name = &self.format.fields[word.field].name;
            return Err(format!(
                "{name} is a long number, which takes comparisons, % and the functions of strings"
            ));
        }
        let cell = self.cell(syntax)?;
        let Field { name, notation, .. } = &self.format.fields[cell.field];
        if let Notation::Word(words) = notation {
            return Err(format!(
                "{name} can only be compared by == or != with one of {}",
                join(words, ", ")
            ));
        }
        Ok(Scaled { value: self.conditions.probe(Probe::Value(cell)), unit: notation.unit() })
    }

    /// Nothing unless it is a string or a long number as a whole.
    fn word(&mut self, syntax: &Syntax) -> Option<Word> {
        let (id, mut indices) = self.target(syntax).ok()?;
        let field = &self.format.fields[id];
        field.letters.as_ref()?;
        match (&field.width, indices.len()) {
            (None, 0) if self.format.list_of(field).is_some() => {
                Some(Word { field: id, row: None })
            }
            (Some(_), 0 | 1) => {
                Some(Word { field: id, row: indices.pop().or(Some(Index::Along(ROW, 0))) })
            }
            _ => None,
        }
    }

    fn is_long(&self, word: &Word) -> bool {
        self.format.fields[word.field].notation == Notation::Long
    }

    /// What a column of words or letters holds for a literal.
    fn stored(&self, id: FieldId, literal: &Syntax) -> Option<Parsed<Int>> {
        let field = &self.format.fields[id];
        let (Syntax::Text(text) | Syntax::Number(text)) = literal else { return None };
        let index = match (&field.notation, &field.letters) {
            (Notation::Word(_), _) => field.notation.parse(text),
            (_, Some(alphabet)) => {
                alphabet.find(text).filter(|_| text.len() == 1).map(|it| it as Int)
            }
            _ => return None,
        };
        Some(index.ok_or(format!("{} never holds {text}", field.name)))
    }

    fn comparison(&mut self, sign: &str, [a, b]: &[Syntax; 2]) -> Parsed<Term> {
        let (operator, a, b) = match sign {
            "<" => (Operator::Less, a, b),
            "<=" => (Operator::AtMost, a, b),
            ">" => (Operator::Less, b, a),
            ">=" => (Operator::AtMost, b, a),
            "==" => (Operator::Equal, a, b),
            _ => (Operator::Unequal, a, b),
        };
        if let Some(order) = self.order(a, b) {
            return Ok(Term::binary(operator, order?, Term::Constant(0)));
        }
        if let Some(order) = self.order(b, a) {
            return Ok(Term::binary(operator, Term::Constant(0), order?));
        }
        if matches!(operator, Operator::Equal | Operator::Unequal)
            && let Some([a, b]) = self.choices(a, b).or_else(|| self.choices(b, a)).transpose()?
        {
            return Ok(Term::binary(operator, a, b));
        }
        Ok(Scaled::of(a, self)?.with(operator, Scaled::of(b, self)?)?.value)
    }

    /// The two sides, where the first is a tag or one of some words.
    fn choices(&mut self, own: &Syntax, other: &Syntax) -> Option<Parsed<[Term; 2]>> {
        let format = self.format;
        let cell = self
            .cell(own)
            .ok()
            .filter(|it| matches!(format.fields[it.field].notation, Notation::Word(_)))?;
        let other = match self.stored(cell.field, other) {
            Some(stored) => stored.map(Term::Constant),
            None => {
                let is_alike = |it: &Cell| {
                    format.fields[it.field].notation == format.fields[cell.field].notation
                };
                let other = self.cell(other).ok().filter(is_alike)?;
                Ok(self.conditions.probe(Probe::Value(other)))
            }
        };
        Some(other.map(|other| [self.conditions.probe(Probe::Value(cell)), other]))
    }

    /// Nothing unless the first is a whole word.
    fn order(&mut self, own: &Syntax, other: &Syntax) -> Option<Parsed<Term>> {
        let word = self.word(own)?;
        let is_long = self.is_long(&word);
        let name = &self.format.fields[word.field].name;
        let other = match (self.word(other), other) {
            (Some(other), _) if self.is_long(&other) == is_long => Ok(Other::Word(other)),
            (None, _) if is_long => Long::constant(other)
                .map_or_else(|| self.integer(other).map(Other::Number), |it| Ok(Other::Long(it))),
            (_, Syntax::Text(text)) => Ok(Other::Text((*text).into())),
            _ => Err(format!("{name} is compared as a whole; for its letters write {name}[i]")),
        };
        Some(other.map(|other| self.conditions.probe(Probe::Word(word, WordTest::Order(other)))))
    }

    fn remainder(&mut self, [a, b]: &[Syntax; 2]) -> Lowered<usize> {
        let Some(word) = self.word(a).filter(|word| self.is_long(word)) else {
            return Scaled::of(a, self)?.with(Operator::Remainder, Scaled::of(b, self)?);
        };
        match self.integer(b)? {
            Term::Constant(modulus @ 1..) if modulus <= u64::MAX.into() => Ok(Scaled::whole(
                self.conditions.probe(Probe::Word(word, WordTest::Remainder(modulus))),
            )),
            _ => Err("the modulus of a long number is a constant from 1 to 2^64".into()),
        }
    }

    fn call(&mut self, name: &str, operands: &[Syntax]) -> Lowered<usize> {
        let term = match (name, operands) {
            ("sum" | "min" | "max" | "xor" | "gcd" | "count", [items]) => {
                return self.total(name, items, None);
            }
            ("count", [items, value]) => return self.total(name, items, Some(value)),
            ("any", [items]) => Term::binary(
                Operator::Less,
                Term::Constant(0),
                self.total("count", items, None)?.value,
            ),
            ("xor" | "gcd", [first, rest @ ..]) => {
                let operator = if name == "xor" { Operator::Xor } else { Operator::Gcd };
                let first = self.integer(first)?;
                rest.iter().try_fold(first, |all, next| {
                    self.integer(next).map(|it| Term::binary(operator, all, it))
                })?
            }
            ("is_prime", [number]) => {
                let number = self.integer(number)?;
                self.conditions.probe(Probe::Prime(number))
            }
            ("len", [list]) => self.length(list)?,
            ("matches", [word, Syntax::Text(pattern)]) => {
                let word = self
                    .word(word)
                    .ok_or("matches takes a string, and then a pattern in quotes")?;
                let alphabet =
                    self.format.fields[word.field].letters.as_deref().unwrap_or_default();
                self.conditions
                    .probe(Probe::Word(word, WordTest::Matches(Pattern::new(pattern, alphabet)?)))
            }
            _ if FUNCTIONS.split([' ', ',']).any(|known| known == name) => {
                return Err(format!("{name} does not take these operands"));
            }
            _ => return Err(format!("{name} is no function; those are {FUNCTIONS}")),
        };
        Ok(Scaled::whole(term))
    }

    /// Of each list or word where those differ in length, and else the number of rows.
    fn length(&mut self, list: &Syntax) -> Parsed<Term> {
        let format = self.format;
        let (id, mut indices) = self.target(list)?;
        let field = &format.fields[id];
        match (&field.width, format.table_of(field), indices.len()) {
            (Some(width), _, 0 | 1) if format.varies(width) || indices.len() == 1 => {
                Ok(self.translate(width, &indices.pop().or(Some(Index::Along(ROW, 0)))))
            }
            (_, Some(table), 0) => Ok(self.translate(&table.rows, &None)),
            _ => Err(format!("len takes a list or a string, and {} is none", field.name)),
        }
    }

    /// With `counted`, how many items are that.
    fn total(&mut self, name: &str, items: &Syntax, counted: Option<&Syntax>) -> Lowered<usize> {
        let is_by_row = take(&mut self.is_by_row);
        let (mut row, mut stored) = (None, None);
        let mut item = match self.cell(items) {
            Ok(mut cell) => {
                if matches!(items, Syntax::Index(parts) if matches!(parts[0], Syntax::Name(_)))
                    && cell.place.is_some()
                {
                    row = cell.row.replace(Index::Along(ROW, 0));
                }
                let is_whole = [&cell.row, &cell.place]
                    .iter()
                    .all(|it| matches!(it, None | Some(Index::Along(_, 0))));
                let notation = &self.format.fields[cell.field].notation;
                if matches!(notation, Notation::Word(_)) && counted.is_none() {
                    return self.value(items);
                }
                stored = Some(cell.field).filter(|_| is_whole);
                Scaled { value: self.conditions.probe(Probe::Value(cell)), unit: notation.unit() }
            }
            Err(_) => Scaled::of(items, self)?,
        };
        let mut plain_count = None;
        if name == "count" {
            let test = match counted {
                Some(value) => self.is_item(item, value, stored, &mut plain_count)?,
                None => self.truth(items)?,
            };
            item = Scaled::whole(test);
        }
        self.is_by_row = is_by_row;
        let operator = match name {
            "min" => Operator::Min,
            "max" => Operator::Max,
            "xor" => Operator::Xor,
            "gcd" => Operator::Gcd,
            _ => Operator::Add,
        };
        let domain = self.domain(&item.value)?;
        self.check_in_step(items, &domain)?;
        let last = self.conditions.fields_of(&item.value).pop().filter(|_| !domain[ROW].is_empty());
        let last = last.ok_or(format!("{name} takes a list"))?;
        let row = row.or((is_by_row && !domain[PLACE].is_empty()).then_some(Index::Along(ROW, 0)));
        let total = Total {
            name: name.into(),
            operator,
            term: item.value,
            domain,
            row,
            last,
            counted: plain_count,
        };
        Ok(Scaled { value: self.conditions.probe(Probe::Total(total)), unit: item.unit })
    }

    /// The test that an item is `value`. Where the item is just a column, `plain` gets what it stores.
    fn is_item(
        &mut self,
        item: Scaled<usize>,
        value: &Syntax,
        column: Option<FieldId>,
        plain: &mut Option<(FieldId, Int)>,
    ) -> Parsed<Term> {
        if let Some((id, stored)) = column.and_then(|id| Some((id, self.stored(id, value)?))) {
            let stored = stored?;
            *plain = Some((id, stored));
            let letter = self.format.fields[id]
                .letters
                .as_ref()
                .map(|it| letter_value(it.as_bytes()[stored as usize]));
            return Ok(Term::binary(
                Operator::Equal,
                item.value,
                Term::Constant(letter.unwrap_or(stored)),
            ));
        }
        let value = Scaled::of(value, self)?;
        if let (Some(id), Term::Constant(stored), true) =
            (column, &value.value, item.unit % value.unit == 0)
        {
            let stored = stored.saturating_mul(item.unit / value.unit);
            *plain = Some((id, stored)).filter(|_| self.format.fields[id].letters.is_none());
        }
        Ok(item.with(Operator::Equal, value)?.value)
    }

    /// Lists of different lengths could as well be meant pair by pair, so `i` must say that they are not.
    fn check_in_step(&self, syntax: &Syntax, domain: &Domain) -> Parsed<()> {
        let field = |extent: &Extent| &self.format.fields[extent.field];
        let rows = |extent: &Extent| self.format.table_of(field(extent)).map(|table| &table.rows);
        let odd = domain[ROW].windows(2).find(|pair| rows(&pair[0]) != rows(&pair[1]));
        match odd.filter(|_| !names(syntax).contains(&"i")) {
            Some([a, b]) => {
                let (a, b) = (&field(a).name, &field(b).name);
                Err(format!(
                    "{a} and {b} differ in length; write {a}[i] and {b}[i] for each place, or {b}[j] for all pairs"
                ))
            }
            _ => Ok(()),
        }
    }

    /// What each axis of a term runs along.
    fn domain(&self, term: &Term) -> Parsed<Domain> {
        let (format, conditions) = (self.format, &*self.conditions);
        let mut domain = Domain::default();
        let mut add = |field: FieldId, index: &Option<Index>, along: Along| {
            let axes = match index {
                Some(Index::Along(axis, offset)) => {
                    vec![(*axis, (-offset).clamp(0, MOST_IN_A_COLUMN as Int) as usize)]
                }
                Some(Index::Term(term)) => {
                    let axis = |it: usize| {
                        if let Probe::Axis(axis) = conditions.probes[it] {
                            Some((axis, 0))
                        } else {
                            None
                        }
                    };
                    term.variables().into_iter().filter_map(axis).collect()
                }
                None => Vec::new(),
            };
            for (axis, extra) in axes {
                let along =
                    if along == Along::OwnRow && axis == ROW { Along::WidestRow } else { along };
                domain[axis].push(Extent { field, along, extra });
            }
        };
        let probes = conditions.probes_of(term);
        for probe in probes.iter().map(|&probe| &conditions.probes[probe]) {
            match probe {
                Probe::Value(Cell { field, row, place }) => {
                    add(*field, row, Along::Rows);
                    add(
                        *field,
                        place,
                        if *row == Some(Index::Along(ROW, 0)) {
                            Along::OwnRow
                        } else {
                            Along::WidestRow
                        },
                    );
                }
                Probe::Total(total) => add(total.last, &total.row, Along::Rows),
                Probe::Word(word, test) => {
                    add(word.field, &word.row, Along::Rows);
                    if let WordTest::Order(Other::Word(other)) = test {
                        add(other.field, &other.row, Along::Rows);
                    }
                }
                Probe::Axis(_) | Probe::Prime(_) => {}
            }
        }
        for (axis, name) in [(ROW, "i"), (PLACE, "j")] {
            if domain[axis].is_empty()
                && probes.iter().any(|&it| conditions.probes[it] == Probe::Axis(axis))
            {
                return Err(format!("{name} runs along no list"));
            }
        }
        let most = |extents: &[Extent]| {
            let rows = extents.iter().filter_map(|it| format.table_of(&format.fields[it.field]));
            rows.map(|table| *format.widest(&table.rows, None).end()).max().unwrap_or(0)
        };
        let is_of_pairs = domain.iter().flatten().all(|extent| extent.along == Along::Rows);
        if is_of_pairs
            && most(&domain[ROW]).saturating_mul(most(&domain[PLACE])) > MOST_IN_A_COLUMN as Int
        {
            return Err("a condition on all pairs takes lists of at most 2,000 items".into());
        }
        Ok(domain)
    }
}

/// The names in it, with repeats.
fn names<'a>(syntax: &Syntax<'a>) -> Vec<&'a str> {
    match syntax {
        Syntax::Name(name) => vec![name],
        Syntax::Number(_) | Syntax::Text(_) => Vec::new(),
        Syntax::Call(_, operands) => operands.iter().flat_map(names).collect(),
        Syntax::Index(operands) | Syntax::Sign(_, operands) => {
            operands.iter().flat_map(names).collect()
        }
        Syntax::Not(inner) => names(inner),
    }
}
