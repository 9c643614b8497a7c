//! Mathematics as a tree. What the table of phrases makes of words is such a tree too.

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// As it is written, and never negative.
    Number(String),
    Name(String),
    /// Letters that stand for themselves.
    Text(String),
    /// A name, once it is known which field of the input it means.
    Field(usize),
    /// An operator, a function or a relation with its operands. `_` gives a name its subscripts.
    Call(String, Vec<Self>),
}

impl Term {
    pub fn call(head: &str, operands: impl Into<Vec<Self>>) -> Self {
        Self::Call(head.into(), operands.into())
    }

    pub fn int(value: i128) -> Self {
        let size = Self::Number(value.unsigned_abs().to_string());
        if value < 0 { Self::call("-", [size]) } else { size }
    }

    /// The head and the operands, for matching. A leaf has an empty head.
    pub fn parts(&self) -> (&str, &[Self]) {
        match self {
            Self::Call(head, operands) => (head, operands),
            _ => ("", &[]),
        }
    }

    pub fn is(&self, head: &str) -> bool {
        self.parts().0 == head
    }

    /// Its first operand if it has one of these heads, and else itself.
    pub fn inside(&self, heads: &[&str]) -> &Self {
        match self.parts() {
            (head, [first, ..]) if heads.contains(&head) => first,
            _ => self,
        }
    }

    /// The value of an integer that is written out.
    pub fn as_int(&self) -> Option<i128> {
        match (self, self.parts()) {
            (Self::Number(digits), _) => digits.parse().ok(),
            (_, ("-", [size])) => Some(-size.as_int()?),
            _ => None,
        }
    }

    pub fn as_field(&self) -> Option<usize> {
        if let Self::Field(id) = self { Some(*id) } else { None }
    }

    /// A name with its subscripts, if this is one.
    pub fn as_variable(&self) -> Option<(&str, &[Self])> {
        match (self, self.parts()) {
            (Self::Name(name), _) => Some((name, &[])),
            (_, ("_", [Self::Name(name), subscripts @ ..])) => Some((name, subscripts)),
            _ => None,
        }
    }

    /// This term and all within it, each before its operands.
    pub fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts().1.iter().flat_map(Self::all)).collect()
    }

    pub fn holds(&self, part: &Self) -> bool {
        self == part || self.parts().1.iter().any(|operand| operand.holds(part))
    }

    pub fn fields(&self) -> Vec<usize> {
        self.all().into_iter().filter_map(Self::as_field).collect()
    }

    pub fn is_constant(&self) -> bool {
        match self {
            Self::Call(_, operands) => {
                !operands.is_empty() && operands.iter().all(Self::is_constant)
            }
            leaf => matches!(leaf, Self::Number(_) | Self::Text(_)),
        }
    }

    /// With each outermost part replaced that `new` has a term for.
    pub fn rewritten(&self, new: &impl Fn(&Self) -> Option<Self>) -> Self {
        new(self).unwrap_or_else(|| match self {
            Self::Call(head, operands) => {
                // The `x` of `x_1` is no `x`.
                let kept = usize::from(self.as_variable().is_some());
                let rest = operands[kept..].iter().map(|it| it.rewritten(new));
                Self::Call(head.clone(), operands[..kept].iter().cloned().chain(rest).collect())
            }
            leaf => leaf.clone(),
        })
    }

    pub fn with(&self, old: &Self, new: &Self) -> Self {
        self.rewritten(&|part| (part == old).then(|| new.clone()))
    }

    /// With several operands in the place of each `old`.
    pub fn spliced(&self, old: &Self, new: &[Self]) -> Vec<Self> {
        match self {
            _ if self == old => new.to_vec(),
            Self::Call(head, operands) => {
                let operands = operands.iter().flat_map(|it| it.spliced(old, new)).collect();
                vec![Self::Call(head.clone(), operands)]
            }
            leaf => vec![leaf.clone()],
        }
    }

    /// What is left without the integer that is added last, and that integer.
    pub fn offset(&self) -> (Option<&Self>, i128) {
        // Larger ones stay as they are written, and so no sum overflows.
        let small = |term: &Self| term.as_int().filter(|it| i64::try_from(*it).is_ok());
        match (small(self), self.parts()) {
            (Some(value), _) => (None, value),
            (_, (sign @ ("+" | "-"), [rest, last])) if small(last).is_some() => {
                let ((rest, offset), last) = (rest.offset(), small(last).unwrap_or(0));
                (rest, offset + if sign == "+" { last } else { -last })
            }
            _ => (Some(self), 0),
        }
    }

    pub fn plus(&self, more: i128) -> Self {
        let (rest, offset) = self.offset();
        match (rest, offset + more) {
            (None, sum) => Self::int(sum),
            (Some(rest), 0) => rest.clone(),
            (Some(rest), sum @ 1..) => Self::call("+", [rest.clone(), Self::int(sum)]),
            (Some(rest), sum) => Self::call("-", [rest.clone(), Self::int(-sum)]),
        }
    }

    pub fn add(&self, other: &Self) -> Self {
        match (self.offset(), other.offset()) {
            (_, (None, offset)) => self.plus(offset),
            ((None, offset), _) => other.plus(offset),
            _ => Self::call("+", [self.clone(), other.clone()]),
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        match (self.offset(), other.offset()) {
            (_, (None, offset)) => self.plus(-offset),
            ((own, a), (others, b)) if own == others => Self::int(a - b),
            ((None, 0), _) => Self::call("-", [other.clone()]),
            _ => Self::call("-", [self.clone(), other.clone()]),
        }
    }
}
