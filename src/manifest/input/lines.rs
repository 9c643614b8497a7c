//! The kinds of line that `input` may hold. Each adds its fields, and gives its node of the layout.

use super::{Builder, TREE_ENDS, constraints};
use crate::format::{Expression, Node};
use crate::manifest::keys::{Parsed, Text, mistake};

impl Builder<'_> {
    pub(super) fn line(&mut self, line: &Text) -> Parsed<Node> {
        let words = words(line.get_ref());
        if let Some(star) = words.iter().rposition(|&word| word == "*") {
            return self.rows(line, &words[..star].join(" "), &words[star + 1..]);
        }
        if let [only] = words[..]
            && let Some(vertices) =
                only.strip_prefix("tree(").and_then(|rest| rest.strip_suffix(')'))
        {
            return self.tree(line, vertices);
        }
        if words.is_empty() {
            return Err(mistake(line, "a line of `input` is empty"));
        }
        self.record(line, &words)
    }

    /// A line such as `n k a[n]`.
    fn record(&mut self, line: &Text, words: &[&str]) -> Parsed<Node> {
        let first = self.format.fields.len();
        for word in words {
            match as_list(word) {
                Some((name, length)) => {
                    let length = self.length_of(line, length)?;
                    self.open(length, false);
                    self.field(line, name, None)?;
                    self.open_table = None;
                }
                None => drop(self.field(line, word, None)?),
            }
        }
        Ok(Node::Record((first..self.format.fields.len()).collect()))
    }

    /// A line such as `m * u v w`.
    fn rows(&mut self, line: &Text, count: &str, words: &[&str]) -> Parsed<Node> {
        if words.is_empty() {
            return Err(mistake(line, r#"name what each line holds after the *, as in "m * u v""#));
        }
        let count = self.length(line, count)?;
        let table = self.open(count, true);
        for word in words {
            let (name, width) = match as_list(word) {
                Some((name, width)) => (name, Some(self.length_of(line, width)?)),
                None => (*word, None),
            };
            self.field(line, name, width)?;
        }
        Ok(self.close_rows(table))
    }

    /// Ends a table whose rows are one line each.
    fn close_rows(&mut self, table: usize) -> Node {
        self.open_table = None;
        let leaves = self.format.tables[table].columns.clone();
        Node::Repeat { table, body: vec![Node::Record(leaves.collect())] }
    }

    /// `tree(n)`: n - 1 rows of edges, which the rules get as one list of pairs.
    fn tree(&mut self, line: &Text, vertices: &str) -> Parsed<Node> {
        let vertices = self.length(line, vertices)?;
        if *self.widest(&vertices).start() < 1 {
            return Err(mistake(line, "a tree has at least one vertex"));
        }
        if self.find(TREE_ENDS[0]).or(self.find("tree")).is_some() {
            return Err(mistake(
                line,
                r#"the name tree is taken; write a second one as "n-1 * u v", with a `shape`"#,
            ));
        }
        let table = self.open(vertices.clone().minus_one(), true);
        self.format.tables[table].name = Some("tree".into());
        let range = self.vertex_range(vertices)?;
        let ends = TREE_ENDS.map(|name| self.push(name, range.clone()));
        constraints::add_graph(&mut self.format, ends, "tree")
            .map_err(|message| mistake(line, message))?;
        Ok(self.close_rows(table))
    }

    /// Vertices count from 1, unless the bounds of `tree` say that they count from 0.
    fn vertex_range(&self, vertices: Expression) -> Parsed<[Expression; 2]> {
        let from_one = [Expression::Constant(1), vertices.clone()];
        let Some(pair) = self.keys.bounds.get("tree") else { return Ok(from_one) };
        let [low, high] = self.bounds(&self.keys.input[0], "tree")?;
        let from_zero = [Expression::Constant(0), vertices.clone().minus_one()];
        if low == from_zero[0] && high == from_zero[1] {
            return Ok(from_zero);
        }
        let has_room =
            high == vertices || self.widest(&high).start() >= self.widest(&vertices).end();
        if *self.widest(&low).end() <= 1 && has_room {
            return Ok(from_one);
        }
        Err(mistake(pair, r#"the bounds of tree(n) are its vertices: [1, "n"] or [0, "n-1"]"#))
    }
}

/// The words of a line. Spaces within brackets do not part words.
fn words(line: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_gap = move |letter: char| {
        depth += i32::from("[(".contains(letter)) - i32::from("])".contains(letter));
        depth == 0 && letter.is_whitespace()
    };
    line.split(is_gap).filter(|word| !word.is_empty()).collect()
}

/// The name and the length in `a[n]`.
fn as_list(word: &str) -> Option<(&str, &str)> {
    word.strip_suffix(']')?.split_once('[').map(|(name, length)| (name, length.trim()))
}
