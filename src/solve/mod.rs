//! The planner and the engines: from a position to its outcome, value or winning moves.
//!
//! `query` answers the language's questions, and `planner` reduces them to those of `means` by the position's class.
//! `fast` answers these by an engine or the general search, and `plain` by the definitions alone.

mod apart;
mod fast;
mod heaps;
mod hints;
mod horizon;
mod loopy;
mod means;
mod method;
mod parts;
mod plain;
mod plan;
mod planner;
mod plans;
mod plays;
mod progress;
pub mod prove;
mod query;
mod quotients;
mod sides;
mod sweep;
mod turns;

use crate::engine::{Method, Methods};
pub use crate::search::{Step, Turn};
pub use crate::theory::verdict::Verdict;
pub use plays::{Listing, Play, Wanted};
pub use sweep::{Block, Progress, Shard};

use crate::compile::reach::Definition;
use crate::eval::Machine;
use crate::fault::Fallible;
use crate::limits::Budget;
use crate::search::{Halt, Solved, Store};
use crate::theory::form::Forms;
use crate::value::{Class, Ruleset};
use hashbrown::{HashMap, HashSet};

/// The evaluator, with the means to answer its queries.
pub type Solver = Machine<Knowledge>;

/// All that is known of the games so far. It holds only finished results, so it survives any interruption.
pub struct Knowledge {
    /// Visit every option, with no native code, derived parts, assumptions or engines.
    pub plain: bool,
    pub threads: usize,
    pub methods: Methods,
    pub hints: hints::Hints,
    store: Store,
    plain_tables: plain::Tables,
    labels: turns::Labels,
    horizons: HashMap<Definition, Class>,
    plans: plans::Plans,
    lemmas: prove::Lemmas,
    towers: HashMap<Ruleset, quotients::Tower>,
    /// The addresses of this statement's loops that had no lowered form, so that a short one is read only once.
    pub unreadable: HashSet<usize>,
}

impl Knowledge {
    pub fn new(plain: bool, threads: usize, budget: &Budget) -> Knowledge {
        Knowledge {
            plain,
            threads,
            methods: Methods::default(),
            hints: hints::Hints::default(),
            store: Store::new(budget),
            plain_tables: plain::Tables::default(),
            labels: turns::Labels::default(),
            horizons: HashMap::new(),
            plans: plans::Plans::default(),
            lemmas: prove::Lemmas::default(),
            towers: HashMap::new(),
            unreadable: HashSet::new(),
        }
    }
}

impl Solver {
    /// Frees every table. Constants keep their values.
    pub fn forget(&mut self) {
        self.record_searches();
        let fresh = Knowledge::new(self.oracle.plain, self.oracle.threads, &self.budget);
        let old = std::mem::replace(&mut self.oracle, fresh);
        (self.oracle.methods, self.oracle.hints) = (old.methods, old.hints);
        self.forms = Forms::new(self.budget.clone());
        self.forget_calls();
    }

    /// Runs `work` for the narrowest class, from `class` on, that holds every position it meets.
    fn widening<T>(
        &mut self,
        mut class: Class,
        mut work: impl FnMut(&mut Self, Class) -> Solved<T>,
    ) -> Fallible<T> {
        loop {
            match work(self, class) {
                Ok(answer) => return Ok(answer),
                Err(Halt::Fault(fault)) => return Err(fault),
                Err(Halt::Moved) => {}
                Err(Halt::Wider(met)) => {
                    assert_ne!(
                        class,
                        class.join(met),
                        "a method must accept the class that it was chosen for"
                    );
                    class = class.join(met);
                }
            }
        }
    }
}
