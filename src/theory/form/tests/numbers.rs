//! Dyadic arithmetic against that of fractions.

use super::{Form, forms};
use crate::theory::form::{Side, dyadic::Dyadic};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use std::ops::Bound::Excluded;

#[test]
fn dyadics_calculate_as_fractions_do() {
    let numerators = [0, 1, 3, (1 << 31) - 1, 1 << 31, 1 << 63, (1 << 64) + 1, 3 << 100, i128::MAX];
    let fractions: Vec<_> = (numerators.iter().flat_map(|&n| [n, -n]))
        .flat_map(|n| [0, 1, 32, 33, 64, 200].map(|k| RBig::from_parts(IBig::from(n), UBig::ONE << k)))
        .collect();
    let dyadic = |fraction: &RBig| Dyadic::new(fraction).unwrap();
    for a in &fractions {
        assert_eq!((dyadic(a).to_ratio(), dyadic(a).to_string()), (a.clone(), a.to_string()));
        assert!(dyadic(a).half() == dyadic(&(a / RBig::from(2))), "{a}");
        for b in &fractions {
            assert!(dyadic(a).minus(&dyadic(b)) == dyadic(&(a - b)), "{a} - {b}");
            assert_eq!(dyadic(a).cmp(&dyadic(b)), a.cmp(b));
            if a < b {
                // A number between two others is their simplest if neither of its options lies between them.
                let (low, high) = (dyadic(a), dyadic(b));
                let is_between = |number: &Dyadic| low < *number && *number < high;
                let simplest = Dyadic::simplest(Excluded(&low), Excluded(&high));
                let options = Side::BOTH.map(|side| simplest.option(side));
                assert!(is_between(&simplest) && !options.iter().flatten().any(is_between), "{a}, {b}");
            }
        }
    }
}

#[test]
fn a_long_chain_has_its_exact_temperature() {
    // {n | the game before} has the mean n - 1 + 2^-n.
    let (mut forms, mut chain) = (forms(), Form::zero());
    for n in 1..=300 {
        chain = forms.from_options(vec![Form::number(&RBig::from(n)).unwrap()], vec![chain]).unwrap();
        let rest = RBig::from_parts(IBig::ONE, UBig::ONE << n);
        assert_eq!(forms.mean(&chain), Ok(RBig::from(n - 1) + &rest));
        assert_eq!(forms.temperature(&chain), Ok(RBig::ONE - rest));
    }
}
