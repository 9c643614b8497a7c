//! Random bipartite graphs: two sides that can hold the edges, and then edges between them.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Edge;
use super::forms::{Builder, TRIES_AN_EDGE};
use crate::format::pattern::Form;
use crate::format::{Fill, Int};

/// The vertices of the form that lie on each side.
type Sides = [Vec<usize>; 2];

impl Builder<'_, '_> {
    pub fn build_bipartite(&mut self, form: Form) {
        let given = self.sides_in_bounds();
        let is_tree_form = given.is_none() && !matches!(form, Form::Clique | Form::RandomEdges);
        let of_tree = if is_tree_form { self.tree_with_room(form) } else { None };
        let needs_tree = self.graph.is_connected && of_tree.is_none();
        let sides = given.or(of_tree).unwrap_or_else(|| self.random_sides());
        if sides.iter().any(Vec::is_empty) {
            return;
        }
        if needs_tree {
            self.connect(&sides);
        }
        if form == Form::Clique {
            self.complete(&sides);
        }
        for _ in 0..TRIES_AN_EDGE * self.wanted {
            if self.is_full() {
                return;
            }
            let edge = sides.each_ref().map(|side| *side.choose(self.dice.rng).expect("not empty"));
            self.add_either_way(edge);
        }
        // Chance does not find the last few edges of a dense graph.
        self.complete(&sides);
    }

    /// Bounds such as `u = [1, "a"], v = ["a+1", "n"]` leave no choice.
    fn sides_in_bounds(&self) -> Option<Sides> {
        let bounds = self.graph.sides(self.dice.format, &self.case)?;
        Some(bounds.map(|side| {
            let is_on_it =
                |&vertex: &usize| side.contains(&(self.first + self.labels[vertex] as Int));
            (0..self.labels.len()).filter(is_on_it).collect()
        }))
    }

    /// Whether the edges fit, if one side has this many vertices.
    fn has_room(&self, side: usize) -> bool {
        let [side, vertices] = [side, self.labels.len()].map(|count| count as Int);
        !self.graph.is_simple || self.graph.between(side, vertices - side) >= self.wanted as Int
    }

    /// Adds a tree of this form and gives its sides, unless those are too lopsided for the edges.
    fn tree_with_room(&mut self, form: Form) -> Option<Sides> {
        let parents = form.tree(self.labels.len(), self.dice.rng);
        let mut side_of = vec![0; parents.len()];
        let mut sides = [vec![0], Vec::new()];
        for child in 1..parents.len() {
            side_of[child] = 1 - side_of[parents[child]];
            sides[side_of[child]].push(child);
        }
        if !self.has_room(sides[1].len()) {
            return None;
        }
        (1..parents.len()).for_each(|child| self.add([parents[child], child]));
        if let (Form::Cycle, [_, .., last]) = (form, &sides[1][..]) {
            self.add([*last, 0]);
        }
        Some(sides)
    }

    /// Balanced, or as lopsided as the edges allow, or in between.
    fn random_sides(&mut self) -> Sides {
        let half = self.labels.len() / 2;
        let least = (1..half).find(|&side| self.has_room(side)).unwrap_or(half);
        let smaller = match self.dice.rng.random_range(0..3) {
            // The fill that gives cliques is sure to give the densest graph here too.
            _ if self.dice.shape.columns == Fill::Top => half,
            0 => half,
            1 => least,
            _ => self.dice.rng.random_range(least..=half),
        };
        // Shuffled, as the edges of a DAG go from the lower vertex of the form to the higher.
        let mut vertices: Vec<usize> = (0..self.labels.len()).collect();
        vertices.shuffle(self.dice.rng);
        [vertices.split_off(smaller), vertices]
    }

    /// Each vertex hangs from one of the other side that has joined before it.
    fn connect(&mut self, sides: &Sides) {
        for (vertex, earlier) in in_turns(sides) {
            if let Some(&parent) = earlier.choose(self.dice.rng) {
                self.add_either_way([parent, vertex]);
            }
        }
    }

    /// Joins all the first vertices of one side to all the first of the other.
    fn complete(&mut self, sides: &Sides) {
        let pairs = in_turns(sides).flat_map(|(u, earlier)| earlier.iter().map(move |&v| [u, v]));
        for [u, v] in pairs.take(self.wanted) {
            self.add([u, v]);
            if self.graph.is_directed && !self.graph.is_dag {
                self.add([v, u]);
            }
        }
    }

    fn add_either_way(&mut self, mut edge: Edge) {
        edge.shuffle(self.dice.rng);
        self.add(edge);
    }
}

/// The vertices, from each side in turn, each with those of the other side that came before it.
fn in_turns([left, right]: &Sides) -> impl Iterator<Item = (usize, &[usize])> {
    (0..left.len().max(right.len())).flat_map(move |rank| {
        let from_left = left.get(rank).map(|&vertex| (vertex, &right[..rank.min(right.len())]));
        let from_right = right.get(rank).map(|&vertex| (vertex, &left[..left.len().min(rank + 1)]));
        from_left.into_iter().chain(from_right)
    })
}
