//! Which fields "the graph" is made of.

use super::bounds::Bounds;
use super::linear::Linear;
use crate::manifest::written::Key;
use crate::statement::language::Term;
use crate::statement::layout::{Field, FieldId, Layout};
use crate::statement::meaning::Fact;

/// What a word such as "tree" says of the fields. Nothing if it is unclear which it speaks of.
pub fn facts(
    word: &str,
    sentence: Option<usize>,
    is_directed: bool,
    layout: &Layout,
    bounds: &Bounds,
) -> Option<Vec<Fact>> {
    let mut edges = edges(layout, bounds);
    let is_tree = |&[u, v]: &[FieldId; 2]| {
        let count = layout.fields[u].count().map(Linear::of).unwrap_or_default();
        let highs = &bounds.sides[v][1];
        let is_one_short = |high: &Linear| {
            high.parts == count.parts && (0..=1).contains(&(high.constant - count.constant))
        };
        highs.iter().any(is_one_short) && count.constant < 0
            || (highs.is_empty() && count.constant == -1)
    };
    if word == "tree" || edges.iter().any(is_tree) {
        edges.retain(is_tree);
    }
    let is_told =
        |&[u, _]: &[FieldId; 2]| sentence.is_some_and(|own| layout.fields[u].sentence <= own);
    if edges.iter().any(is_told) {
        edges.retain(is_told);
    }
    if edges.is_empty() {
        return parents(layout, bounds).filter(|_| ["tree", "connected"].contains(&word));
    }
    let mut facts = Vec::new();
    for ends @ [u, v] in edges {
        let shape = |words: &str| Fact::Shape(ends.into(), words.into());
        facts.push(match word {
            "loopless" => Fact::Condition(Term::call("!=", ends.map(Term::Field))),
            "simple" if is_directed => shape("simple directed"),
            "single" | "simple" => shape("simple undirected"),
            "acyclic" => shape(if is_directed { "dag" } else { "forest" }),
            "connected" if is_tree(&ends) && !is_directed => shape("tree"),
            "connected" if is_directed => return None,
            _ => shape(word),
        });
        if bounds.sides[v][1].is_empty() {
            facts.extend(vertices(
                &[u, v],
                layout.fields[u].count().filter(|_| is_tree(&ends))?,
                layout,
            ));
        }
    }
    Some(facts)
}

/// Edges that differ, and are no loops, make a simple directed graph. As that, they are drawn far
/// faster.
pub fn implied(facts: &[Fact], layout: &Layout, bounds: &Bounds) -> Vec<Fact> {
    let is_simple = |&[u, v]: &[FieldId; 2]| {
        let ends = [u, v];
        facts.contains(&Fact::Listed(Key::Distinct, ends.into()))
            && facts.contains(&Fact::Condition(Term::call("!=", ends.map(Term::Field))))
            && bounds.sides[u] == bounds.sides[v]
    };
    edges(layout, bounds)
        .into_iter()
        .filter(is_simple)
        .map(|ends| Fact::Shape(ends.into(), "simple directed".into()))
        .collect()
}

/// All that is said of one shape, in a manifest's words. A graph that must be simple without its
/// directions has none.
pub fn shape(mut words: Vec<&str>) -> String {
    let is_undirected = ["undirected", "tree", "forest"].iter().any(|it| words.contains(it));
    let is_tree = words.contains(&"tree");
    words.retain(|&word| match word {
        "undirected" => false,
        "directed" => !is_undirected,
        "simple" | "connected" | "forest" => !is_tree,
        _ => true,
    });
    words.sort_unstable();
    words.dedup();
    words.join(" ")
}

/// In each table but those of queries, the first neighbours that are bounded by one size, or not at
/// all.
fn edges(layout: &Layout, bounds: &Bounds) -> Vec<[FieldId; 2]> {
    let is_column = |field: &Field| {
        !field.is_text
            && !field.is_tag()
            && field.kind().is_none()
            && field.depth() > 0
            && field.length.is_none()
    };
    let sizes = |id: FieldId| -> Vec<FieldId> {
        let named = bounds.sides[id][1].iter().flat_map(|high| high.term().fields());
        named.filter(|&it| layout.fields[it].depth() == 0).collect()
    };
    let are_ends = |&[u, v]: &[FieldId; 2]| {
        let is_unbounded = |id: FieldId| bounds.sides[id][1].is_empty();
        [u, v].iter().all(|&id| is_column(&layout.fields[id]))
            && layout.fields[u].rows() == layout.fields[v].rows()
            && (sizes(u).iter().any(|it| sizes(v).contains(it))
                || (is_unbounded(u) && is_unbounded(v)))
    };
    let mut edges: Vec<_> = (1..layout.fields.len()).map(|v| [v - 1, v]).filter(are_ends).collect();
    edges.dedup_by_key(|it| layout.fields[it[0]].rows());
    let is_of_queries = |id: FieldId| {
        let count = layout.fields[id].count().and_then(Term::as_field);
        count.is_some_and(|it| layout.fields[it].name.eq_ignore_ascii_case("q"))
    };
    if edges.len() > 1 {
        edges.retain(|it| !is_of_queries(it[0]));
    }
    edges
}

/// The bounds of the vertices of a tree with so many edges.
fn vertices(ids: &[FieldId], edges: &Term, layout: &Layout) -> Vec<Fact> {
    let first = ids.iter().map(|&id| layout.fields[id].first_label()).fold(1, i128::min);
    let bounds = ids.iter().flat_map(|&id| {
        [[Term::int(first), Term::Field(id)], [Term::Field(id), edges.plus(first)]]
    });
    bounds.map(|pair| Fact::Condition(Term::call("<=", pair))).collect()
}

/// A tree may come as the parents of all vertices but the root. Where each lies before its child,
/// it is one already.
fn parents(layout: &Layout, bounds: &Bounds) -> Option<Vec<Fact>> {
    let lists = layout.placed().filter(|(_, it)| !it.is_text && it.depth() == 1);
    let is_before = |id: FieldId| {
        bounds.sides[id][1].iter().any(|high| high.term().holds(&Term::Name("i".into())))
    };
    let is_short = |field: &Field| field.count().is_some_and(|count| count.offset().1 == -1);
    let is_vertex = |id: FieldId| bounds.sides[id][1].iter().any(|high| !high.parts.is_empty());
    let lists: Vec<_> = lists
        .filter(|&(id, it)| is_before(id) || (is_short(it) && is_vertex(id)))
        .map(|it| it.0)
        .collect();
    let shapes = lists
        .iter()
        .filter(|&&id| !is_before(id))
        .map(|&id| Fact::Shape(vec![id], "parents".into()));
    (!lists.is_empty()).then(|| shapes.collect())
}
