//! Little work follows an interruption, wherever it falls.

use super::{Form, Forms, forms, read};
use crate::limits::Budget;
use crate::theory::form::stopping::{abandon, steps::assert_stops_soon};
use dashu_ratio::RBig;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, ThreadId};

/// {1000 | {999 | … {1 | end}}}, whose results are all found on the way back up.
fn chain(end: &str) -> Form {
    let mut forms = forms();
    let number = |n: u32| Form::number(&RBig::from(n)).unwrap();
    (1..=1_000).fold(read(end), |chain, n| forms.from_options(vec![number(n)], vec![chain]).unwrap())
}

#[test]
fn work_on_a_deep_form_stops_soon() {
    let (game, starred, star) = (chain("0"), chain("*"), read("*"));
    assert_stops_soon("temperature", |budget| Forms::new(budget).temperature(&game));
    assert_stops_soon("birthday", |budget| Forms::new(budget).birthday(&game));
    assert_stops_soon("negate", |budget| Forms::new(budget).negate(&game));
    assert_stops_soon("reduced", |budget| Forms::new(budget).reduced(&starred));
    assert_stops_soon("compare", |budget| Forms::new(budget).compare(&game, &starred));
    assert_stops_soon("add", |budget| Forms::new(budget).add(&game, &star));
}

#[test]
fn work_on_a_wide_form_stops_soon() {
    assert_stops_soon("options", |budget| Forms::new(budget).left_options(&Form::nimber(1_000)));
    let nimbers: Vec<_> = (1..100).map(Form::nimber).collect();
    assert_stops_soon("from_options", |budget| {
        Forms::new(budget).from_options(nimbers.clone(), vec![Form::zero()])
    });
}

/// Tells which thread frees it.
struct Table(Sender<ThreadId>);

impl Drop for Table {
    fn drop(&mut self) {
        self.0.send(thread::current().id()).unwrap();
    }
}

#[test]
fn only_large_tables_after_a_stop_are_freed_elsewhere() {
    let budget = Budget::default();
    let is_freed_here = |entries| {
        let (sender, freed_by) = mpsc::channel();
        abandon(&budget, entries, Table(sender));
        freed_by.recv().unwrap() == thread::current().id()
    };
    assert!(is_freed_here(1 << 20));
    budget.interrupt();
    assert!(is_freed_here(10) && !is_freed_here(1 << 20));
}
