//! `shape`: two columns that are the edges of a graph, on the vertices that their bounds give.

mod algorithms;
mod forms;

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::{Cell, Cut, Dice, Flaw, Options, Structure, Validator, python};
use crate::format::{
    Case, Expression, Field, FieldId, Fill, Format, Int, Role, Slot, Span, Variable, count, size_of,
};
use crate::text::join;
use algorithms::{Components, is_acyclic, merge_into_neighbours};

const WORDS: &str = "tree, forest, connected, simple, directed and dag";
const MAX_VERTICES: Int = 2_000_001;
/// A graph with this many vertices tests limits. It keeps its number of edges, and takes its form
/// from the shape's fill, so that each form is sure to come up.
const LARGE: usize = 1000;

/// The two ends, counted from 0.
type Edge = [usize; 2];

#[derive(Debug, Default)]
pub struct Graph {
    ends: [FieldId; 2],
    is_connected: bool,
    /// No cycle, whatever the directions.
    is_forest: bool,
    /// No loop, and no edge twice.
    is_simple: bool,
    is_directed: bool,
    /// No cycle that follows the directions.
    is_dag: bool,
}

impl Graph {
    /// `words` are those of the manifest. The fields that count vertices and edges get their roles.
    pub fn new(format: &mut Format, ends: [FieldId; 2], words: &str) -> Result<Self, String> {
        let mut graph = Self { ends, ..Self::default() };
        for word in words.split([' ', ',']).filter(|word| !word.is_empty()) {
            match word {
                "tree" => (graph.is_connected, graph.is_forest) = (true, true),
                "forest" => graph.is_forest = true,
                "connected" => graph.is_connected = true,
                "simple" => graph.is_simple = true,
                "directed" => graph.is_directed = true,
                "dag" => (graph.is_directed, graph.is_dag) = (true, true),
                _ => return Err(format!("\"{word}\" is no shape; the words are {WORDS}")),
            }
        }
        let mut counters = Vec::new();
        for id in ends {
            let field = &mut format.fields[id];
            if field.width.is_some() || field.letters.is_some() || field.role == Role::Size {
                return Err(format!("{} must be one vertex in each row", field.name));
            }
            if size_of(&field.widest) > MAX_VERTICES {
                return Err(format!(
                    "the bounds of {} give more than 2,000,000 vertices",
                    field.name
                ));
            }
            field.role = Role::Label;
            counters.extend(field.high.fields());
        }
        let Slot::Column { table, .. } = format.fields[ends[0]].slot else {
            return Err("the edges must be columns".into());
        };
        if let Expression::Variable(Variable::Field(edges) | Variable::Outer(edges)) =
            format.tables[table].rows
        {
            let counts = |rows: &Expression| rows.names(edges);
            if format.tables.iter().filter(|table| counts(&table.rows)).count() == 1 {
                format.fields[edges].role = Role::RowCount;
            }
        }
        for id in counters {
            if format.fields[id]
                .table_id()
                .is_none_or(|own| format.enclosing(Some(table)).skip(1).any(|it| it.id == own))
            {
                format.fields[id].role = Role::Size;
            }
        }
        Ok(graph)
    }

    fn fields<'a>(&self, format: &'a Format) -> [&'a Field; 2] {
        self.ends.map(|id| &format.fields[id])
    }

    fn vertices(&self, format: &Format, case: &Case) -> Span {
        let [from, to] = self.fields(format).map(|field| format.extent(field, case));
        *from.start().min(to.start())..=*from.end().max(to.end())
    }

    fn vertex_count(&self, format: &Format, case: &Case) -> usize {
        count(size_of(&self.vertices(format, case)).min(MAX_VERTICES))
    }

    fn edges(&self, format: &Format, case: &Case) -> Vec<Edge> {
        let first = *self.vertices(format, case).start();
        let [from, to] = self.fields(format).map(|field| field.values(case));
        from.iter().zip(to).map(|(u, v)| [count(u - first), count(v - first)]).collect()
    }

    fn set_edges(&self, format: &Format, case: &mut Case, first: Int, edges: &[Edge]) {
        for (side, field) in self.fields(format).into_iter().enumerate() {
            field.set(case, edges.iter().map(|edge| first + edge[side] as Int).collect());
        }
    }

    /// What two edges share if they count as the same.
    fn key(&self, [u, v]: Edge) -> Edge {
        if self.is_directed { [u, v] } else { [u.min(v), u.max(v)] }
    }

    fn has_fixed_bounds(&self, format: &Format) -> bool {
        self.fields(format).iter().all(|field| field.has_fixed_bounds)
    }

    fn name(&self, format: &Format) -> String {
        let [from, to] = self.fields(format);
        let own = format.table_of(from).and_then(|table| table.name.clone());
        own.unwrap_or_else(|| format!("the graph {} {}", from.name, to.name))
    }

    /// The most edges that a simple graph of this kind has.
    fn complete(&self, vertices: Int) -> Int {
        let pairs = vertices * (vertices - 1);
        if self.is_directed && !self.is_dag { pairs } else { pairs / 2 }
    }
}

impl Structure for Graph {
    fn columns(&self) -> &[FieldId] {
        &self.ends
    }

    fn flaw(&self, format: &Format, case: &Case) -> Option<Flaw> {
        let flaw =
            |row, rule| Some(Flaw { row, message: format!("{} must {rule}", self.name(format)) });
        let edges = self.edges(format, case);
        let vertices = self.vertex_count(format, case);
        let mut components = Components::new(vertices);
        let mut seen = FxHashSet::default();
        for (row, &edge) in edges.iter().enumerate() {
            if !components.join(edge) && self.is_forest {
                return flaw(row, "have no cycle, but this edge closes one");
            }
            if self.is_simple && edge[0] == edge[1] {
                return flaw(row, "have no edge from a vertex to itself");
            }
            if self.is_simple && !seen.insert(self.key(edge)) {
                return flaw(row, "not repeat an edge");
            }
        }
        if self.is_connected && components.count > 1 {
            return flaw(edges.len(), "be connected");
        }
        if self.is_dag && !is_acyclic(vertices, &edges) {
            return flaw(edges.len(), "have no directed cycle");
        }
        None
    }

    fn validator(&self, format: &Format) -> Validator {
        let [from, to] = self.fields(format);
        let traits = [
            (self.is_connected, "connected"),
            (self.is_forest, "forest"),
            (self.is_simple, "simple"),
            (self.is_directed, "directed"),
            (self.is_dag, "dag"),
        ];
        let flags =
            traits.iter().filter(|(holds, _)| *holds).map(|(_, name)| format!(", {name}=True"));
        let [first, last] = [false, true].map(|is_upper| {
            let ends = [from, to].map(|field| python_extreme(format, field, is_upper));
            format!("{}({})", if is_upper { "max" } else { "min" }, join(ends, ", "))
        });
        let edges = format!("list(zip({}, {}))", python(from), python(to));
        Validator {
            definition: VALIDATOR,
            call: format!("is_graph(range({first}, {last} + 1), {edges}{})", join(flags, "")),
        }
    }

    fn describe(&self, format: &Format) -> String {
        let kind = match (self.is_forest, self.is_connected, self.is_dag) {
            (true, true, _) => "tree",
            (true, false, _) => "forest",
            (false, true, true) => "connected graph with no directed cycle",
            (false, true, false) => "connected graph",
            (false, false, true) => "graph with no directed cycle",
            (false, false, false) => "graph",
        };
        let [from, to] = self.fields(format);
        let direction = if self.is_directed { "directed edges" } else { "edges" };
        let vertices = if self.has_fixed_bounds(format) {
            format!(" on the vertices {} to {}", format.spell(&from.low), format.spell(&to.high))
        } else {
            String::new()
        };
        let simple = if self.is_simple { ", with no loop and no repeated edge" } else { "" };
        format!("{} {} are the {direction} of a {kind}{vertices}{simple}", from.name, to.name)
    }

    fn rows_allowed(&self, format: &Format, case: &Case) -> Span {
        let vertices = self.vertex_count(format, case) as Int;
        let most = if self.is_forest {
            (vertices - 1).max(0)
        } else if self.is_simple || (self.is_dag && vertices < 2) {
            self.complete(vertices)
        } else {
            Int::MAX
        };
        (if self.is_connected { (vertices - 1).max(0) } else { 0 })..=most
    }

    /// As many as a path, a cycle, a clique, or a dense or a sparse graph has.
    fn rows_wanted(&self, dice: &mut Dice, case: &Case) -> Option<Int> {
        let format = dice.format;
        let rows = &format.table_of(self.fields(format)[0])?.rows;
        let vertices = self.vertex_count(format, case);
        let is_free = rows.fields().iter().any(|&id| format.fields[id].role == Role::RowCount);
        if !is_free || vertices >= LARGE {
            return None;
        }
        let vertices = vertices as Int;
        let complete = self.complete(vertices);
        // The largest shapes ask for more edges than there are vertices.
        if dice.shape.is_full && dice.shape.columns == Fill::Top {
            return Some(complete.max(*dice.shape.length.end() as Int));
        }
        Some(match dice.rng.random_range(0..8) {
            0 => vertices - 1,
            1 => vertices,
            2 => complete,
            3 | 4 => dice.uniform(&(complete / 2..=complete)),
            _ => dice.uniform(&(0..=2 * vertices)),
        })
    }

    fn arrange(&self, dice: &mut Dice, case: &mut Case) {
        forms::arrange(self, dice, case);
    }

    /// Each graph comes with its edges in one order only.
    fn narrow<'a>(&self, format: &Format, case: &'a Case, cell: Cell, options: &mut Options<'a>) {
        let [from, to] = self.fields(format).map(|field| field.values(case));
        let is_first_end = cell.field == self.ends[0];
        if self.ends[0] > self.ends[1] || !self.has_fixed_bounds(format) {
            return;
        }
        if self.is_forest && self.is_connected {
            // Each vertex in turn hangs from an earlier one.
            let child = self.vertices(format, case).start() + cell.row as Int + 1;
            options.at_most(if is_first_end { child - 1 } else { child });
            return options.at_least(if is_first_end { Int::MIN } else { child });
        }
        let step = Int::from(self.is_simple || self.is_forest);
        if is_first_end {
            return options.at_least(from.last().copied().unwrap_or(Int::MIN));
        }
        if !self.is_directed {
            options.at_least(from[cell.row] + step);
        }
        if cell.row > 0 && from[cell.row] == from[cell.row - 1] {
            options.at_least(to[cell.row - 1] + step);
        }
    }

    /// Drops vertices with their edges. In a connected graph each merges into a neighbour.
    fn cut(&self, format: &Format, case: &Case, cut: &Cut, shorter: &mut Case) -> bool {
        let [from, to] = self.fields(format);
        let Some(table) = format.table_of(from) else { return false };
        if !from.high.names(cut.size) && !to.high.names(cut.size) {
            return false;
        }
        let edges = self.edges(format, case);
        let vertices = self.vertex_count(format, case);
        if edges.iter().flatten().any(|&end| end >= vertices) {
            return false;
        }
        let mut labels = vec![None; vertices];
        let kept = (0..vertices).filter(|vertex| !cut.places.contains(vertex));
        kept.zip(0..).for_each(|(vertex, label)| labels[vertex] = Some(label));
        if self.is_connected {
            merge_into_neighbours(&edges, &mut labels);
        }
        let mut seen = FxHashSet::default();
        let mut relabel = |&[u, v]: &Edge| {
            let edge = [labels[u]?, labels[v]?];
            let is_new_loop = edge[0] == edge[1] && u != v;
            (!is_new_loop && (!self.is_simple || seen.insert(self.key(edge)))).then_some(edge)
        };
        let relabelled: Vec<Option<Edge>> = edges.iter().map(&mut relabel).collect();
        let rows: Vec<usize> = (0..edges.len()).filter(|&row| relabelled[row].is_some()).collect();
        format.copy_rows(table, case, &rows, shorter);
        let edges: Vec<Edge> = relabelled.into_iter().flatten().collect();
        self.set_edges(format, shorter, *self.vertices(format, case).start(), &edges);
        if !table.rows.names(cut.size) {
            format.resize(&table.rows, edges.len() as Int, shorter);
        }
        true
    }
}

/// One end of [`Format::extent`] in Python: a bound, at its most extreme over all rows.
fn python_extreme(format: &Format, field: &Field, is_upper: bool) -> String {
    let bound = if is_upper { &field.high } else { &field.low };
    let at = |is_upper: bool| {
        bound.to_python(&|variable| match variable {
            Variable::Row if is_upper => format!("len({})", python(field)),
            Variable::Row => "1".into(),
            Variable::Field(id) if format.fields[id].is_column() => {
                format!("({})", python_extreme(format, &format.fields[id], is_upper))
            }
            Variable::Field(id) | Variable::Outer(id) => python(&format.fields[id]),
        })
    };
    let extreme = if is_upper { "max" } else { "min" };
    if format.varies(bound) { format!("{extreme}({}, {})", at(false), at(true)) } else { at(false) }
}

const VALIDATOR: &str = "def is_graph(vertices, edges, connected=False, forest=False, simple=False, directed=False, dag=False):
    leader = {vertex: vertex for vertex in vertices}

    def find(vertex):
        while leader[vertex] != vertex:
            leader[vertex] = leader[leader[vertex]]
            vertex = leader[vertex]
        return vertex

    joined = 0
    successors = {vertex: [] for vertex in vertices}
    edges_in = dict.fromkeys(vertices, 0)
    for u, v in edges:
        joined += find(u) != find(v)
        leader[find(u)] = find(v)
        successors[u].append(v)
        edges_in[v] += 1
    sources = [vertex for vertex in vertices if edges_in[vertex] == 0]
    for source in sources:
        for vertex in successors[source]:
            edges_in[vertex] -= 1
            if edges_in[vertex] == 0:
                sources.append(vertex)
    different = {(u, v) if directed or u < v else (v, u) for u, v in edges if u != v}
    return (
        (not connected or joined >= len(vertices) - 1)
        and (not forest or joined == len(edges))
        and (not simple or len(different) == len(edges))
        and (not dag or len(sources) == len(vertices))
    )
";
