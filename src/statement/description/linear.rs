//! Sums of multiples, in which a relation can be solved for one field.

use crate::statement::language::Term;

/// A constant beyond this stays as it is written, so that no sum overflows.
pub const HUGE: i128 = 10_i128.pow(31);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Linear {
    /// Fields, and whatever is not linear in them, each with its factor.
    pub parts: Vec<(Term, i128)>,
    pub constant: i128,
}

impl Linear {
    pub fn of(term: &Term) -> Self {
        let small = |term: &Term| term.constant().filter(|it| it.unsigned_abs() < 1 << 20);
        if let Some(constant) = term.constant().filter(|it| (-HUGE..=HUGE).contains(it)) {
            return Self { parts: Vec::new(), constant };
        }
        match term.parts() {
            ("+", [a, b]) => Self::of(a).plus(&Self::of(b), 1),
            ("-", [a, b]) => Self::of(a).plus(&Self::of(b), -1),
            ("-", [a]) => Self::of(a).times(-1),
            ("*", [a, b]) if small(a).is_some() && !b.is_constant() => {
                Self::of(b).times(small(a).unwrap_or(0))
            }
            _ => Self { parts: vec![(term.clone(), 1)], constant: 0 },
        }
    }

    pub fn plus(&self, other: &Self, times: i128) -> Self {
        let mut sum = self.clone();
        let added = |own: i128, more: i128| {
            own.saturating_add(more.saturating_mul(times)).clamp(-HUGE * 10, HUGE * 10)
        };
        for (part, factor) in &other.parts {
            match sum.parts.iter_mut().find(|it| it.0 == *part) {
                Some((_, own)) => *own = added(*own, *factor),
                None => sum.parts.push((part.clone(), added(0, *factor))),
            }
        }
        sum.parts.retain(|it| it.1 != 0);
        Self { constant: added(sum.constant, other.constant), ..sum }
    }

    pub fn times(&self, factor: i128) -> Self {
        Self::default().plus(self, factor)
    }

    /// Given that this is at least 0: a bound on one of its parts, and whether it is an upper one.
    pub fn solved_for(&self, part: &Term) -> Option<(Self, bool)> {
        let factor = self.parts.iter().find(|it| it.0 == *part)?.1;
        let rest = self.plus(&Self::of(part), -factor);
        if rest.parts.iter().any(|it| it.0.holds(part)) {
            return None;
        }
        let bound = rest.times(-factor.signum());
        let share = Term::call("/", [bound.term(), Term::int(factor.abs())]);
        let rounded = || Self::of(&Term::call(if factor < 0 { "floor" } else { "ceil" }, [share]));
        Some((if factor.abs() == 1 { bound } else { rounded() }, factor < 0))
    }

    pub fn term(&self) -> Term {
        let multiple = |(part, factor): &(Term, i128)| match factor.abs() {
            1 => part.clone(),
            size => Term::call("*", [Term::int(size), part.clone()]),
        };
        let (added, taken): (Vec<_>, Vec<_>) = self.parts.iter().partition(|it| it.1 > 0);
        let first = added.iter().map(|it| multiple(it)).reduce(|a, b| Term::call("+", [a, b]));
        let constant = if first.is_some() { self.constant } else { 0 };
        let sum = taken.iter().fold(first.unwrap_or(Term::int(self.constant)), |sum, it| match sum
            .as_int()
        {
            Some(0) => Term::call("-", [multiple(it)]),
            _ => Term::call("-", [sum, multiple(it)]),
        });
        match constant {
            0 => sum,
            _ => Term::call(if constant > 0 { "+" } else { "-" }, [sum, Term::int(constant.abs())]),
        }
    }
}

/// Sums that are each at least 0 just where a relation between integers holds.
pub fn inequalities(relation: &Term) -> Option<Vec<Linear>> {
    match relation.parts() {
        ("<=", [a, b]) | (">=", [b, a]) => Some(at_most(a, b, false)),
        ("<", [a, b]) | (">", [b, a]) => Some(at_most(a, b, true)),
        ("=", [a, b]) => Some([at_most(a, b, false), at_most(b, a, false)].concat()),
        _ => None,
    }
}

fn at_most(small: &Term, large: &Term, is_strict: bool) -> Vec<Linear> {
    match (small.parts(), large.parts()) {
        (_, ("min", all @ [_, _, ..])) => {
            all.iter().flat_map(|it| at_most(small, it, is_strict)).collect()
        }
        (("max", all @ [_, _, ..]), _) => {
            all.iter().flat_map(|it| at_most(it, large, is_strict)).collect()
        }
        (("abs", [inside]), _) => [inside.clone(), Term::call("-", [inside.clone()])]
            .iter()
            .flat_map(|it| at_most(it, large, is_strict))
            .collect(),
        _ => {
            // An integer lies below a fraction just if it lies below the next integer.
            let rounded = |term: &Term, is_up: bool| match term.is("/") {
                true => {
                    Linear::of(&Term::call(if is_up { "ceil" } else { "floor" }, [term.clone()]))
                }
                false => Linear::of(term),
            };
            let gap = rounded(large, is_strict).plus(&rounded(small, !is_strict), -1);
            vec![gap.plus(&Linear::of(&Term::int(1)), -i128::from(is_strict))]
        }
    }
}
