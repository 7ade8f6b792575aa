//! Runs one player's lowered moves: by native code where that pays, and otherwise by the interpreter.

use super::{Link, Marks, Options, Valuer};
use crate::limits::{Budget, OPTIONS};
use crate::lower::keying::Keying;
use crate::lower::{Failed, Rules, Runtime};
use std::cell::RefCell;
use std::sync::Arc;

/// Rules of up to this size compile too fast to notice.
const SHORT: usize = 500;

pub struct Lister {
    rules: Arc<Rules>,
    /// The work that is left before compiling is tried. `None` once that has failed.
    patience: Option<usize>,
    /// What looking at one position counts for, beside its options.
    effort: usize,
    links: Option<Options>,
    cases: Option<Options>,
    valuer: Option<Valuer>,
}

/// A position whose moves are wanted.
#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub cell: &'a [i64],
    /// Its keying and its key there, if it has one.
    pub keyed: Option<(&'a Keying, u64)>,
}

/// What native code can find out from a dense table of the options, without listing them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Glance {
    /// It marks the entries, for their mex.
    Mex,
    /// The least entry, or at once a 1.
    Least,
    /// The most that a move's points minus its entry come to.
    Margin,
}

impl Lister {
    pub fn new(rules: Arc<Rules>, compiles_at_once: bool, budget: &Budget) -> Lister {
        let (size, least) = (rules.size(), budget.thresholds().options_before_compiling);
        let patience = if compiles_at_once && size <= SHORT { 0 } else { least * size.div_ceil(300) };
        Lister {
            rules,
            patience: Some(patience),
            effort: 1 + size / 8,
            links: None,
            cases: None,
            valuer: None,
        }
    }

    pub fn is_native(&self) -> bool {
        self.links.is_some() || self.cases.is_some() || self.valuer.is_some()
    }

    /// Appends a link with this tag for each part of each option. False, with nothing appended, unless the rules
    /// are compiled and every part has a key. No option or points may be boxed.
    #[inline]
    pub fn links(
        &mut self,
        at: Place,
        (tag, most): (u64, usize),
        links: &mut Vec<Link>,
        runtime: &mut Runtime,
        budget: &Budget,
    ) -> bool {
        let compile = || Options::of_links(&self.rules, at.keyed?.0, budget);
        let code = ready(&mut self.links, &mut self.patience, |code| code.accepts(at), compile);
        code.is_some_and(|code| code.list(at, (tag, most), links, runtime, budget))
    }

    /// Replaces `words` by the index of the rule and then its results, for each case. It may fail past `most`.
    pub fn cases(
        &mut self,
        at: Place,
        most: usize,
        words: &mut Vec<i64>,
        runtime: &mut Runtime,
        budget: &Budget,
    ) -> Result<(), Failed> {
        words.clear();
        // Where links are compiled, this is only asked for the few positions at which they give up.
        if self.links.is_none() {
            let compile = || Options::of_cases(&self.rules, at.keyed.map(|keyed| keyed.0), budget);
            if let Some(code) = ready(&mut self.cases, &mut self.patience, |code| code.accepts(at), compile) {
                return code
                    .list(at, (0, most.saturating_mul(2 + at.cell.len())), words, runtime, budget)
                    .then_some(())
                    .ok_or(Failed);
            }
        }
        let (around, mut count) = ((budget, RefCell::new(runtime)), 0);
        self.rules.tree().each_case(&mut self.rules.vars(at.cell), &around, &mut |index, vars| {
            count += 1;
            if count > most {
                return Err(Failed);
            }
            OPTIONS.admit(count).and_then(|()| budget.grow(words, 1 << 8)).map_err(|_| Failed)?;
            words.push(*index as i64);
            for term in self.rules.rules[*index].results() {
                words.push(term.value(vars, &around)?);
            }
            Ok(true)
        })?;
        self.patience = self.patience.map(|left| left.saturating_sub(count + self.effort));
        Ok(())
    }

    /// `None` unless the rules are compiled, and there is a move. Only `Glance::Mex` allows an unsolved option.
    #[inline]
    pub fn glance(
        &mut self,
        glance: Glance,
        at: Place,
        (table, marks): (&[u16], &mut Marks),
        runtime: &mut Runtime,
        budget: &Budget,
    ) -> Option<i64> {
        let compile = || Valuer::compile(&self.rules, at.keyed?.0, glance, budget);
        let code = ready(&mut self.valuer, &mut self.patience, |code| code.accepts(glance, at), compile)?;
        code.look(at, table, marks, runtime, budget)
    }

    /// For an engine that fills a fixed box: appends the options' keys. Each option must have one part.
    pub fn append_keys(
        &mut self,
        cell: &[i64],
        keying: &Keying,
        keys: &mut Vec<u64>,
        budget: &Budget,
    ) -> Result<(), Failed> {
        let (at, mut links) =
            (Place { cell, keyed: Some((keying, keying.key(cell).ok_or(Failed)?)) }, Vec::new());
        if Runtime::without_arena(|runtime| self.links(at, (0, usize::MAX), &mut links, runtime, budget)) {
            keys.extend(links.iter().map(|link| link.code));
            return Ok(());
        }
        let before = keys.len();
        self.rules.each_option(cell, budget, |option| {
            budget.grow(keys, 1).map_err(|_| Failed)?;
            keying.key(option).map(|key| keys.push(key)).ok_or(Failed)
        })?;
        self.patience = self.patience.map(|left| left.saturating_sub(keys.len() - before + self.effort));
        Ok(())
    }
}

/// The code in `slot`, which is compiled anew if it is time and it is not `fit`.
#[inline]
fn ready<'c, C>(
    slot: &'c mut Option<C>,
    patience: &mut Option<usize>,
    fit: impl FnOnce(&C) -> bool,
    compile: impl FnOnce() -> Option<C>,
) -> Option<&'c C> {
    if *patience != Some(0) {
        return None;
    }
    if !slot.as_ref().is_some_and(fit) {
        *slot = compile();
        *patience = slot.as_ref().map(|_| 0);
    }
    slot.as_ref()
}
