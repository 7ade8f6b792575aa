//! Primes and factors of numbers that fit a machine word. Nothing here takes long enough to poll.

use super::sieve::each_factor;
use dashu_base::Gcd;
use smallvec::SmallVec;

pub const SMALL_PRIMES: [u64; 13] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];
const NEXT_PRIME: u64 = 43;

#[inline]
fn multiply(a: u64, b: u64, modulus: u64) -> u64 {
    if modulus >> 32 == 0 { a * b % modulus } else { (a as u128 * b as u128 % modulus as u128) as u64 }
}

/// The Miller-Rabin test, with bases that no composite number of this size passes.
pub fn is_prime_u64(n: u64) -> bool {
    if let Some(&prime) = SMALL_PRIMES.iter().find(|&&prime| n.is_multiple_of(prime)) {
        return n == prime;
    }
    let mut count = 0;
    if each_factor(n, |_| count += 1).is_some() {
        return count == 1;
    }
    let bases: &[u64] = match n {
        _ if n < NEXT_PRIME * NEXT_PRIME => return n > 1,
        ..1_373_653 => &[2, 3],
        1_373_653..4_759_123_141 => &[2, 7, 61],
        _ => &SMALL_PRIMES[..12],
    };
    bases.iter().all(|&base| is_strong_probable_prime(n, base))
}

fn is_strong_probable_prime(n: u64, base: u64) -> bool {
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    let mut x = base;
    for bit in (0..odd.ilog2()).rev() {
        x = multiply(x, x, n);
        if odd >> bit & 1 == 1 {
            x = multiply(x, base, n);
        }
    }
    x == 1
        || std::iter::successors(Some(x), |&x| Some(multiply(x, x, n)))
            .take(twos as usize)
            .any(|x| x == n - 1)
}

/// Visits what `factors_u64` lists.
#[inline]
pub fn each_prime_factor(n: u64, mut visit: impl FnMut(u64)) {
    if each_factor(n, &mut visit).is_none() {
        factors_u64(n).into_iter().for_each(visit);
    }
}

/// Ascending, with repeats. 0 and 1 have none.
pub fn factors_u64(mut n: u64) -> SmallVec<[u64; 16]> {
    let mut primes = SmallVec::new();
    if each_factor(n, |prime| primes.push(prime)).is_some() {
        return primes;
    }
    for prime in SMALL_PRIMES {
        while n > 1 && n.is_multiple_of(prime) {
            primes.push(prime);
            n /= prime;
        }
    }
    let mut pending = SmallVec::<[u64; 16]>::from_slice(&[n]);
    while let Some(n) = pending.pop() {
        if is_prime_u64(n) {
            primes.push(n);
        } else if n > 1 {
            let divisor = proper_divisor(n);
            pending.extend([divisor, n / divisor]);
        }
    }
    primes.sort_unstable();
    primes
}

/// Trial division, then Pollard's rho method, for a composite number with no factor in `SMALL_PRIMES`.
fn proper_divisor(n: u64) -> u64 {
    if let Some(divisor) = (NEXT_PRIME..256).step_by(2).find(|&divisor| n.is_multiple_of(divisor)) {
        return divisor;
    }
    let mut shift = 0;
    loop {
        shift += 1;
        let next = |x: u64| {
            let square = multiply(x, x, n);
            if square >= shift { square - shift } else { n - shift + square }
        };
        // One gcd serves a batch of steps. A batch that finds every factor at once is taken again singly.
        let (mut slow, mut fast, mut batch) = (3, 3, 32);
        loop {
            let (before, mut product) = ((slow, fast), 1);
            for _ in 0..batch {
                (slow, fast) = (next(slow), next(next(fast)));
                product = multiply(product, slow.abs_diff(fast), n);
            }
            match product.gcd(n) {
                1 => {}
                divisor if divisor < n => return divisor,
                _ if batch > 1 => ((slow, fast), batch) = (before, 1),
                _ => break,
            }
        }
    }
}

/// Euler's φ: how many of 1..n are coprime to n.
pub fn totient_u64(n: u64) -> u64 {
    factors_u64(n).chunk_by(|a, b| a == b).fold(n, |count, run| count / run[0] * (run[0] - 1))
}
