//! Lists of steps that begin alike, put together so that their common steps run once.

use super::{Step, Term};

/// In each case of the steps comes the leaf, or else each branch in turn.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tree<T> {
    pub steps: Vec<Step>,
    pub leaf: Option<T>,
    pub branches: Vec<Tree<T>>,
}

/// Steps, and what is made in each of their cases. `None` if they fail or leave no case.
pub type Line<T> = (Vec<Step>, Option<T>);

impl<T: Clone> Tree<T> {
    /// Each loop has a variable of its own, so neighbours that share a loop were unrolled inside it. Sharing it
    /// puts their cases back in their true order.
    pub fn of(lines: &[Line<T>]) -> Tree<T> {
        Tree::sharing(lines, 0, &|_| true)
    }

    /// As `of`, but each line keeps its own loops. That changes the order, and leaves each loop a simple body.
    pub fn with_own_loops(lines: &[Line<T>]) -> Tree<T> {
        Tree::sharing(lines, 0, &|step| !step.is_loop())
    }

    fn sharing(lines: &[Line<T>], from: usize, may_share: &dyn Fn(&Step) -> bool) -> Tree<T> {
        if let [(steps, leaf)] = lines {
            return Tree { steps: steps[from..].to_vec(), leaf: leaf.clone(), branches: Vec::new() };
        }
        let agree = |a: &Line<T>, b: &Line<T>, at: usize| {
            a.0.get(at).is_some_and(|step| may_share(step) && b.0.get(at) == Some(step))
        };
        let mut fork = from;
        while !lines.is_empty() && lines.windows(2).all(|pair| agree(&pair[0], &pair[1], fork)) {
            fork += 1;
        }
        let groups = lines.chunk_by(|a, b| agree(a, b, fork));
        Tree {
            steps: lines.first().map_or(Vec::new(), |line| line.0[from..fork].to_vec()),
            leaf: None,
            branches: groups.map(|group| Tree::sharing(group, fork, may_share)).collect(),
        }
    }
}

impl<T> Tree<T> {
    /// This tree and all that are inside it.
    pub fn nodes(&self) -> impl Iterator<Item = &Tree<T>> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|node| pending.extend(node.branches.iter().rev())))
    }
}

impl Tree<Term> {
    pub fn map(&self, change: &mut dyn FnMut(&Term) -> Term) -> Tree<Term> {
        Tree {
            steps: self.steps.iter().map(|step| step.map(change)).collect(),
            leaf: self.leaf.as_ref().map(&mut *change),
            branches: self.branches.iter().map(|branch| branch.map(change)).collect(),
        }
    }
}
