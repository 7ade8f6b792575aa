//! Forms that are huge, deep, or exponentially long in print.

use super::{Form, forms, read};
use crate::fault::mistake::ReadError;
use crate::limits::{COLLECTION_SIZE, INTEGER_SIZE, NESTING, Stop};
use crate::theory::form::stopping::steps;
use dashu_ratio::RBig;
use std::cmp::Ordering::{Greater, Less};

#[test]
fn large_compact_forms_are_never_unfolded() {
    let cases = [
        ("1000000 + *1000", "1000000*1000"),
        ("{1|0} + 100000000000000000000", "{100000000000000000001|100000000000000000000}"),
        ("{1|0} + *1000", "{1*1000|*1000}"),
        ("{3|2||0} + ^1000000 + ^1000000", "{{3↑2000000|2↑2000000}|↑2000000}"),
        ("{0|^1000000}", "↑1000001*"),
        ("{0|1/4294967296}", "1/8589934592"),
        ("{2147483647|}", "2147483648"),
    ];
    for (typed, printed) in cases {
        assert_eq!(read(typed).to_string(), printed);
    }
    assert_eq!(read("2147483648 - 1"), read("2147483647"));
    assert_eq!(forms().compare(&read("^1000000"), &read("Tiny(1)")), Ok(Some(Greater)));
    assert_eq!(forms().compare(&read("*1000000000000"), &read("{0|Tiny(1)} + ^")), Ok(Some(Less)));
}

#[test]
fn deep_forms_need_no_deep_stack() {
    let mut forms = forms();
    let depth = 20_000;
    let number = |n: usize| Form::number(&RBig::from(n)).unwrap();
    let mut chain = Form::zero();
    for n in 1..=depth {
        chain = forms.from_options(vec![number(n)], vec![chain]).unwrap();
    }
    let negative = forms.negate(&chain).unwrap();
    assert_eq!(forms.negate(&negative).unwrap(), chain);
    assert_eq!(forms.birthday(&chain), Ok((depth + 1).into()));
    let starred = forms.add(&chain, &Form::nimber(1)).unwrap();
    assert_eq!(forms.compare(&chain, &starred), Ok(None));
    assert_eq!(forms.reduced(&starred).unwrap(), chain);
    assert_eq!(forms.parse(&chain.to_string()), Err(ReadError::Stopped(Stop::Limit(NESTING))));
}

#[test]
fn text_has_a_limit() {
    // Each level holds the one below twice. Printing does not need the form to be canonical.
    let mut game = Form::zero();
    for level in 1..40 {
        let [high, low] = [level, -level].map(|n| Form::number(&RBig::from(n * 10i128.pow(30))).unwrap());
        game = Form::branching([vec![high, game.clone()], vec![low, game, Form::nimber(2)]]);
    }
    assert!(steps::taken_by(|| assert_eq!(game.text(), Err(Stop::Limit(COLLECTION_SIZE)))) < 1_000);
    assert!(game.to_string().ends_with('…'));
}

#[test]
fn reading_has_limits() {
    for opening in ["{", "(", "±", "Tiny(", "±{"] {
        assert_eq!(forms().parse(&opening.repeat(100_000)), Err(ReadError::Stopped(Stop::Limit(NESTING))));
    }
    assert_eq!(forms().parse(&"9".repeat(400_000)), Err(ReadError::Stopped(Stop::Limit(INTEGER_SIZE))));
}
