//! One test case, without its layout.

use smallvec::SmallVec;

use super::Int;

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Case {
    /// The single numbers in input order, sizes included.
    pub numbers: SmallVec<[Int; 2]>,
    /// The columns of all the tables, in input order. A grid lies in its column row after row.
    pub columns: SmallVec<[Vec<Int>; 1]>,
}

/// Written out, as the derived one copies a `SmallVec` item by item, and takes twice as long.
impl Clone for Case {
    fn clone(&self) -> Self {
        let columns = match &self.columns[..] {
            [list] => SmallVec::from_buf([list.clone()]),
            columns => SmallVec::from_vec(columns.to_vec()),
        };
        Self { numbers: SmallVec::from_slice(&self.numbers), columns }
    }
}

impl Case {
    pub fn new(
        numbers: impl IntoIterator<Item = Int>,
        columns: impl IntoIterator<Item = Vec<Int>>,
    ) -> Self {
        Self { numbers: numbers.into_iter().collect(), columns: columns.into_iter().collect() }
    }

    /// A case of the usual form: a length, then a list.
    pub fn of_list(list: Vec<Int>) -> Self {
        Self::new([list.len() as Int], [list])
    }

    /// The first number.
    pub fn n(&self) -> Int {
        self.numbers[0]
    }

    /// The first two numbers.
    pub fn pair(&self) -> (Int, Int) {
        (self.numbers[0], self.numbers[1])
    }

    /// The first column, for the many formats that have just one.
    pub fn list(&self) -> &[Int] {
        &self.columns[0]
    }

    /// How many values it takes to write the case down.
    pub fn size(&self) -> usize {
        self.numbers.len() + self.columns.iter().map(Vec::len).sum::<usize>()
    }
}
