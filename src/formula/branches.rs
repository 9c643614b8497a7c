//! A formula as a person would set it out: a list of tests, each with its result.

use std::rc::Rc;

use super::{Binary, Term};
use crate::format::Int;

/// A test, and the result where it is the first that holds.
pub type Branch = [Rc<Term>; 2];

impl Term {
    /// Also gives the result where no test holds.
    pub fn branches(self: &Rc<Self>) -> (Vec<Branch>, Rc<Self>) {
        let Self::If(test, then, otherwise) = &**self else { return (Vec::new(), self.clone()) };
        let (inner, then) = then.branches();
        let (later, last) = otherwise.branches();
        let within = |[inner, then]: Branch| [Self::binary(Binary::Both, test, &inner), then];
        let inner = inner.into_iter().map(within);
        (inner.chain([[test.clone(), then]]).chain(later).collect(), last)
    }

    /// For a formula that picks a constant: the test of whether that is `value`. An error says
    /// whether it always is, or never.
    pub fn test_of_being(self: &Rc<Self>, value: Int) -> Result<Rc<Self>, bool> {
        use Binary::{Both, Either};
        let Self::If(test, then, otherwise) = &**self else {
            return Err(**self == Self::Constant(value));
        };
        Ok(match (then.test_of_being(value), otherwise.test_of_being(value)) {
            (Err(then), Err(otherwise)) if then == otherwise => return Err(then),
            (Err(true), Err(_)) => test.clone(),
            (Err(false), Err(_)) => test.negated(),
            (Err(true), Ok(otherwise)) => Self::binary(Either, test, &otherwise),
            (Err(false), Ok(otherwise)) => Self::binary(Both, &test.negated(), &otherwise),
            (Ok(then), Err(true)) => Self::binary(Either, &test.negated(), &then),
            (Ok(then), Err(false)) => Self::binary(Both, test, &then),
            (Ok(then), Ok(otherwise)) => {
                let otherwise = Self::binary(Both, &test.negated(), &otherwise);
                Self::binary(Either, &Self::binary(Both, test, &then), &otherwise)
            }
        })
    }

    /// The comparisons and other plain tests that it makes outside any list.
    pub fn tests(self: &Rc<Self>) -> Vec<Rc<Self>> {
        let inner: Vec<_> = self.operands().into_iter().flat_map(Self::tests).collect();
        if inner.is_empty() && self.is_test() { vec![self.clone()] } else { inner }
    }
}
