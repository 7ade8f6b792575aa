//! Graphs from which moves delete vertices or edges. Such a graph is a row of bits within one fixed graph.

use super::sets::{has_bit, looked_up, without};
use super::ways::Way;
use super::{Made, Specialiser, Sym, ZERO, unsupported};
use crate::compile::builtin::Builtin;
use crate::eval::Oracle;
use crate::lower::{Collection, Form, Interval, Op, Routine, Step, Term, Universe, WORD_BITS, Whole};
use crate::value::Value;
use std::sync::Arc;

impl Sym {
    pub fn is_graph(&self) -> bool {
        matches!(self, Sym::Subgraph(..) | Sym::Known(Value::Graph(_)))
    }

    /// The whole graph, and the words for the vertices and for the edges.
    fn as_subgraph(&self, with_edges: bool) -> Made<(Arc<Whole>, Vec<Term>, Vec<Term>)> {
        let (whole, mut vertices): (Arc<Whole>, Vec<Term>) = match self {
            Sym::Subgraph(whole, words) => (whole.clone(), words.to_vec()),
            Sym::Known(Value::Graph(graph))
                if let Some(whole) = Whole::new(graph, with_edges)
                    && let Some(words) = whole.bits(graph) =>
            {
                (whole.into(), words.into_iter().map(Term::Const).collect())
            }
            _ => return unsupported(),
        };
        let edges = vertices.split_off(whole.vertices.words());
        Ok((whole, vertices, edges))
    }
}

impl<O: Oracle> Specialiser<'_, O> {
    pub(super) fn function_of_a_graph(&mut self, builtin: Builtin, arguments: &[Sym]) -> Made<Sym> {
        self.stock()?;
        let (whole, vertices, edges) = arguments[0].as_subgraph(builtin == Builtin::DeleteEdges)?;
        let (all, form) = ([&vertices[..], &edges].concat(), Form::Subgraph(whole.clone()));
        let set = |words: Vec<Term>| Sym::Bits(whole.vertices.clone(), words.into());
        Ok(match (builtin, arguments, &whole.edges) {
            (Builtin::Vertices, ..) => set(vertices),
            (Builtin::Edges, _, Some(universe)) => Sym::Bits(universe.clone(), edges.into()),
            (Builtin::Edges, _, None) => {
                let ways = self.edges_between_vertices(&arguments[0])?;
                self.set_of(ways)?
            }
            (Builtin::Neighbours, [_, vertex], _) => set(self.neighbours(&whole, &vertices, &edges, vertex)?),
            (Builtin::DeleteEdges, [_, deleted], Some(universe)) if !deleted.is_text() => {
                let ways = self.loosely(deleted)?;
                let deleted = self.union_of(ways, edges.len(), &mut |this, edge| {
                    let edge = this.edge(edge)?;
                    this.row_for(&edge, (universe, true), edges.len(), |index| universe.bits([index]))
                })?;
                let kept = edges.iter().zip(&deleted).map(|(word, deleted)| without(word, deleted));
                Sym::Subgraph(whole.clone(), vertices.into_iter().chain(kept).collect())
            }
            (Builtin::Components, ..) => {
                let routine = Routine::Components(self.form_number(form.clone())?);
                self.counted(routine, all, Collection::List, form)?
            }
            (Builtin::Reachable, [_, vertex], _) => {
                let (routine, vertex) = (Routine::Reachable(self.form_number(form)?), self.as_index(vertex)?);
                Sym::at(
                    &Form::Bits(whole.vertices.clone()),
                    &self.run(routine, [vec![vertex], all].concat())?,
                )
            }
            _ => return unsupported(),
        })
    }

    /// With its smaller end first.
    fn edge(&mut self, edge: &Sym) -> Made<Sym> {
        let ends = if let Sym::Among(_) = edge { Vec::new() } else { edge.elements()? };
        let [u, v] = &ends[..] else { return unsupported() };
        let (u, v) = (self.whole(u)?, self.whole(v)?);
        Ok(Sym::list([Op::Min, Op::Max].map(|op| Sym::integer(u.apply(op, &v))).into()))
    }

    fn neighbours(
        &mut self,
        whole: &Whole,
        vertices: &[Term],
        edges: &[Term],
        vertex: &Sym,
    ) -> Made<Vec<Term>> {
        let (universe, words) = (&whole.vertices, vertices.len());
        let is_present = self.has_member(universe, vertices, vertex)?;
        self.require(is_present);
        let vertex = self.as_index(vertex)?;
        let Some(all_edges) = &whole.edges else {
            let around = looked_up(&vertex, universe.len(), words, |vertex| whole.neighbours(vertex));
            return Ok(vertices
                .iter()
                .zip(&around)
                .map(|(word, around)| word.apply(Op::BitAnd, around))
                .collect());
        };
        let incident = looked_up(&vertex, universe.len(), edges.len(), |vertex| whole.incident(vertex));
        let mut ways = Vec::new();
        for (place, (word, incident)) in edges.iter().zip(&incident).enumerate() {
            let var = self.new_var(Interval::ALL);
            let edge = Sym::Integer(Term::Var(var).offset((place * WORD_BITS) as i64));
            ways.push((vec![Step::Bits { var, word: word.apply(Op::BitAnd, incident) }], Some(edge)));
        }
        let ends = self.union_of(ways, words, &mut |this, edge| {
            let ends =
                |edge: usize| universe.bits([whole.pairs[edge].0 as usize, whole.pairs[edge].1 as usize]);
            Ok(looked_up(&this.whole(edge)?, all_edges.len(), words, ends))
        })?;
        let own = looked_up(&vertex, universe.len(), words, |vertex| universe.bits([vertex]));
        Ok(ends.iter().zip(&own).map(|(ends, own)| without(ends, own)).collect())
    }

    /// `graph - deleted`.
    pub(super) fn without_vertices(&mut self, graph: &Sym, deleted: &Sym) -> Made<Sym> {
        self.stock()?;
        let (whole, vertices, edges) = graph.as_subgraph(false)?;
        let mut gone = self.row(deleted, &whole.vertices, true)?;
        if !edges.is_empty() {
            let ways = self.loosely(deleted)?;
            gone.extend(self.union_of(ways, edges.len(), &mut |this, vertex| {
                this.row_for(vertex, (&whole.vertices, true), edges.len(), |vertex| whole.incident(vertex))
            })?);
        }
        let kept = vertices.iter().chain(&edges).zip(&gone).map(|(word, gone)| without(word, gone)).collect();
        Ok(Sym::Subgraph(whole, kept))
    }

    /// The ways through the edges of a graph that has no bits for them.
    pub(super) fn edges_between_vertices(&mut self, graph: &Sym) -> Made<Vec<Way>> {
        let (whole, vertices, _) = graph.as_subgraph(false)?;
        if whole.edges.is_some() {
            return unsupported();
        }
        let (mut ways, universe) = (Vec::new(), &whole.vertices);
        if whole.pairs.len() <= WORD_BITS {
            for &(u, v) in &whole.pairs {
                let ends = [u, v].map(|end| Step::Guard(has_bit(&vertices, end as usize)));
                ways.push((ends.into(), Some(Sym::Known(Value::pair(u, v)))));
            }
            return Ok(ways);
        }
        let unrollable = self.unrollable.len();
        for (outer, u) in self.members(universe, &vertices, false)? {
            let u = u.map_or(Ok(ZERO), |u| self.whole(&u))?;
            let upward = |u: usize| {
                let above = universe.bits(u..universe.len());
                whole.neighbours(u).iter().zip(above).map(|(word, above)| word & above).collect::<Vec<_>>()
            };
            let around = looked_up(&u, universe.len(), vertices.len(), upward);
            let around: Vec<Term> =
                vertices.iter().zip(&around).map(|(a, b)| a.apply(Op::BitAnd, b)).collect();
            for (inner, v) in self.members(&Universe::clone(universe), &around, false)? {
                ways.push((
                    [&outer[..], &inner].concat(),
                    v.map(|v| Sym::list(vec![Sym::integer(u.clone()), v])),
                ));
            }
        }
        self.unrollable.truncate(unrollable);
        Ok(ways)
    }
}
