//! The results of recursive functions. A large argument that is passed along is hashed only once.

use super::expression::Arguments;
use crate::limits::{Budget, Stop};
use crate::value::{Value, hash};
use hashbrown::HashMap;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// Below this weight, hashing costs no more than a look-up.
const HEAVY: u32 = 16;

#[derive(Default)]
pub struct Memo {
    results: HashMap<Call, Value>,
    /// The hashes of heavy arguments, by address. Each value is kept, so that its address is not used again.
    hashes: HashMap<usize, (Value, u64)>,
}

#[derive(PartialEq, Eq)]
pub struct Call {
    hash: u64,
    function: usize,
    /// Rules may build positions that a question may not, so they do not share results.
    serves_rules: bool,
    arguments: Arguments,
}

impl Hash for Call {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Memo {
    /// The result if it is known, and else the call under which to remember it.
    pub fn recall(
        &mut self,
        function: usize,
        serves_rules: bool,
        arguments: Arguments,
        budget: &Budget,
    ) -> Result<Result<Value, Call>, Stop> {
        let (mut whole, mut heavy) = (function as u64, Vec::new());
        for argument in &arguments {
            let Some(address) = address(argument) else {
                whole = hash((whole, argument));
                continue;
            };
            let known = self.hashes.get(&address).map(|known| known.1);
            let own = known.unwrap_or_else(|| hash(argument));
            if known.is_none() && argument.bulk().weight() >= HEAVY {
                heavy.push((address, (argument.clone(), own)));
            }
            whole = hash((whole, own));
        }
        let call = Call { hash: whole, function, serves_rules, arguments };
        if let Some(result) = self.results.get(&call) {
            return Ok(Ok(result.clone()));
        }
        heavy
            .into_iter()
            .try_for_each(|(address, known)| budget.remember(&mut self.hashes, address, known))?;
        Ok(Err(call))
    }

    pub fn remember(&mut self, call: Call, result: Value, budget: &Budget) -> Result<(), Stop> {
        budget.remember(&mut self.results, call, result)
    }
}

/// Where a value that may be large lies. One `Items` can serve as a list and as a set, which differ by one.
fn address(value: &Value) -> Option<usize> {
    Some(match value {
        Value::List(items) => items.as_ptr().addr(),
        Value::Set(items) => items.as_ptr().addr() + 1,
        Value::Text(text) => Arc::as_ptr(text).addr(),
        Value::Big(integer) => Arc::as_ptr(integer).addr(),
        Value::Graph(graph) => Arc::as_ptr(graph).addr(),
        Value::Grid(grid) => Arc::as_ptr(grid).addr(),
        Value::Position(position) => Arc::as_ptr(position).addr(),
        _ => return None,
    })
}
