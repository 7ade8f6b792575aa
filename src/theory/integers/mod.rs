//! Elementary number theory, exact at every size.

mod counting;
mod factoring;
mod modular;
mod primality;
mod sieve;
#[cfg(test)]
mod tests;
mod word;

pub use counting::{binomial, factorial, fibonacci};
pub use factoring::{divisors, factors, totient};
pub use primality::is_prime;
pub use word::{each_prime_factor, factors_u64, is_prime_u64, totient_u64};
