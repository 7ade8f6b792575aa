//! Games in which play may go on for ever, as graphs.

mod graph;
mod retrograde;
mod smith;

pub use graph::{Edge, Graph, Node};
pub use retrograde::{Bounds, Predecessors, Standing, work_back};
pub use smith::{Label, Smith, labels};
