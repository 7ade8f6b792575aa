//! Little work follows an interruption, wherever it falls.

use super::{Form, Forms, forms, read};
use crate::theory::form::stopping::steps::assert_stops_soon;
use dashu_ratio::RBig;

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
