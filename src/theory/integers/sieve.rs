//! A table of least prime factors, which grows once enough numbers were factored without it to have paid for it.

use std::cell::RefCell;

/// The table takes a byte for each number below its bound.
const LARGEST_BOUND: u64 = 1 << 25;
/// Factoring one number takes about as long as sieving so many.
const COST_OF_A_MISS: u64 = 64;

#[derive(Default)]
struct Sieve {
    /// For each odd number: its least prime factor, or 0 if it is prime.
    least: Vec<u16>,
    misses: u64,
}

thread_local! {
    static SIEVE: RefCell<Sieve> = RefCell::default();
}

/// Visits the prime factors of `n`, ascending, if the table reaches it.
#[inline]
pub fn each_factor(n: u64, mut visit: impl FnMut(u64)) -> Option<()> {
    (1..LARGEST_BOUND).contains(&n).then_some(())?;
    SIEVE.with_borrow_mut(|sieve| {
        let mut rest = n as u32 >> n.trailing_zeros();
        if rest as usize / 2 >= sieve.least.len() {
            sieve.miss(rest.into())?;
        }
        (0..n.trailing_zeros()).for_each(|_| visit(2));
        while let prime @ 1.. = u32::from(sieve.least[rest as usize / 2]) {
            visit(prime.into());
            rest /= prime;
        }
        if rest > 1 {
            visit(rest.into());
        }
        Some(())
    })
}

impl Sieve {
    #[cold]
    fn miss(&mut self, odd: u64) -> Option<()> {
        let bound = (odd + 1).next_power_of_two().max(1 << 10) as usize;
        self.misses += 1;
        (self.misses * COST_OF_A_MISS >= bound as u64).then_some(())?;
        *self = Sieve { least: vec![0; bound / 2], misses: 0 };
        // The smaller factors come later, and overwrite the larger.
        let is_prime = |n: &usize| (3..=n.isqrt()).all(|divisor| !n.is_multiple_of(divisor));
        for prime in (3..bound.isqrt() + 1).step_by(2).rev().filter(is_prime) {
            self.least
                .iter_mut()
                .skip(prime * prime / 2)
                .step_by(prime)
                .for_each(|least| *least = prime as u16);
        }
        Some(())
    }
}
