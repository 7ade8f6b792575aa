use super::*;
use crate::limits::{Budget, INTEGER_SIZE, Stop};
use dashu_base::{BitTest, Gcd};
use dashu_int::UBig;

fn big(n: u128) -> UBig {
    n.into()
}

fn mersenne(exponent: usize) -> UBig {
    (UBig::ONE << exponent) - UBig::ONE
}

#[test]
fn small_numbers_agree_with_the_definitions() {
    let budget = Budget::default();
    for n in 1..2_500u64 {
        let expected: Vec<_> = (1..=n).filter(|&d| n.is_multiple_of(d)).map(UBig::from).collect();
        assert_eq!(is_prime_u64(n), expected.len() == 2);
        assert_eq!(divisors(&n.into(), &budget).unwrap(), expected);
        assert_eq!(totient_u64(n), (1..=n).filter(|k| k.gcd(n) == 1).count() as u64);
    }
    assert!(!is_prime_u64(0));
    assert_eq!((0..2_000_000).filter(|&n| is_prime_u64(n)).count(), 148_933);
}

#[test]
fn strong_pseudoprimes_are_composite() {
    let budget = Budget::default();
    for (p, q) in [
        (829, 1_657),
        (48_781, 97_561),
        (10_670_053, 32_010_157),
        (149_491, 747_451 * 34_233_211),
        (399_165_290_221, 798_330_580_441),
        (1_287_836_182_261, 2_575_672_364_521),
    ] {
        assert_eq!(is_prime(&big(p * q), &budget), Ok(false), "{p} * {q}");
    }
}

#[test]
fn large_primes_are_certified() {
    let budget = Budget::default();
    let exponents: Vec<_> = (60..700).filter(|&p| is_prime(&mersenne(p), &budget).unwrap()).collect();
    assert_eq!(exponents, [61, 89, 107, 127, 521, 607]);
    let is_factorial_prime =
        |&n: &u64| is_prime(&(factorial(n, &budget).unwrap() + UBig::ONE), &budget).unwrap();
    assert_eq!((1..80).filter(is_factorial_prime).collect::<Vec<_>>(), [1, 2, 3, 11, 27, 37, 41, 73, 77]);
    for (exponent, gap) in [(20, 39), (25, 13), (30, 57)] {
        assert_eq!((0..).find(|gap| is_prime(&big(10u128.pow(exponent) + gap), &budget).unwrap()), Some(gap));
    }
}

#[test]
fn products_of_known_primes_come_apart() {
    let (mut random, budget) = (fastrand::Rng::with_seed(1), Budget::default());
    let primes = [2, 3, 41, 43, 251, 257, 263, 4_099, 4_111, 65_537, 1_000_003, 1_000_033, 2_147_483_647];
    for _ in 0..300 {
        let mut chosen: Vec<_> =
            (0..random.usize(..9)).map(|_| big(random.choice(primes).unwrap())).collect();
        chosen.sort();
        let n: UBig = chosen.iter().product();
        assert_eq!(factors(&n, &budget).unwrap(), chosen);
        // Gauss: the totients of the divisors add up to the number.
        if chosen.len() < 5 {
            let totients = divisors(&n, &budget).unwrap().into_iter().map(|d| totient(&d, &budget).unwrap());
            assert_eq!(totients.sum::<UBig>(), n);
        }
    }
    assert_eq!(factors(&mersenne(67), &budget).unwrap(), [big(193_707_721), big(761_838_257_287)]);
    assert_eq!(factors(&mersenne(89).pow(6), &budget).unwrap(), vec![mersenne(89); 6]);
}

#[test]
fn counting_follows_the_recurrences() {
    let budget = Budget::default();
    let (mut row, mut product, mut pair) = (vec![UBig::ONE], UBig::ONE, (UBig::ZERO, UBig::ONE));
    for n in 0..200u64 {
        row.push(UBig::ZERO);
        for (k, expected) in row.iter().enumerate() {
            assert_eq!(&binomial(&n.into(), &k.into(), &budget).unwrap(), expected);
        }
        assert_eq!(factorial(n, &budget).unwrap(), product);
        assert_eq!(fibonacci(n, &budget).unwrap(), pair.0);
        for k in (1..row.len()).rev() {
            row[k] = &row[k] + &row[k - 1];
        }
        product *= n + 1;
        pair = (pair.1.clone(), pair.0 + pair.1);
    }
    let n = big(10).pow(50);
    assert_eq!(binomial(&n, &(&n - 2u8), &budget).unwrap(), &n * (&n - 1u8) / 2u8);
}

#[test]
fn only_what_passes_the_size_limit_is_refused() {
    let (budget, refused) = (Budget::default(), Err(Stop::Limit(INTEGER_SIZE)));
    assert_eq!(factorial(u64::MAX, &budget), refused);
    assert_eq!(fibonacci(u64::MAX, &budget), refused);
    assert_eq!(binomial(&mersenne(200), &mersenne(100), &budget), refused);
    assert_eq!(binomial(&mersenne(200), &big(100_000), &budget), refused);
    // C(2m, m) is close to 4^m / √(πm).
    assert_eq!(binomial(&big(1 << 20), &big(1 << 19), &budget).unwrap().bit_len(), (1 << 20) - 10);
}

#[test]
fn an_interruption_stops_long_work() {
    let budget = Budget::default();
    budget.interrupt();
    assert_eq!(is_prime(&mersenne(999_983), &budget), Err(Stop::Interrupted));
    assert_eq!(factors(&mersenne(1_277), &budget), Err(Stop::Interrupted));
}

#[test]
fn the_sieve_agrees_with_trial_division() {
    let mut from_the_table = 0;
    for n in 1..70_000 {
        let (mut rest, mut expected, mut found) = (n, Vec::new(), Vec::new());
        for divisor in 2..=265 {
            while rest % divisor == 0 {
                expected.push(divisor);
                rest /= divisor;
            }
        }
        expected.extend((rest > 1).then_some(rest));
        if super::sieve::each_factor(n, |prime| found.push(prime)).is_some() {
            assert_eq!(found, expected);
            from_the_table += 1;
        }
    }
    assert!(from_the_table > 60_000);
}
