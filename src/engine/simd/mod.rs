//! Vector code, chosen at run time. Most kernels are written once, as loops over arrays of a fixed length,
//! and compiled for each instruction set.

#![allow(unsafe_code)]

mod kernels;
mod value_sets;
#[cfg(wasm_vectors)]
mod wasm;

pub use value_sets::ValueSets;

/// How many consecutive heaps a kernel treats at once.
pub const LANES: usize = 64;

/// An instruction set that this processor has. Only detection makes one, which is why using it is safe.
#[derive(Debug, Clone, Copy)]
pub struct Vectors(InstructionSet);

#[derive(Debug, Clone, Copy)]
enum InstructionSet {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(wasm_vectors)]
    Wasm,
    Portable,
}

impl Vectors {
    pub fn widest() -> Self {
        Self::available().next().unwrap_or(Vectors(InstructionSet::Portable))
    }

    /// All that this processor can run, widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        let sets = [
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx512, has!("avx512f") && has!("avx512bw") && has!("avx512vl")),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx2, has!("avx2")),
            #[cfg(wasm_vectors)]
            (InstructionSet::Wasm, true),
            (InstructionSet::Portable, true),
        ];
        sets.into_iter().filter_map(|(set, present)| present.then_some(Vectors(set)))
    }

    /// The width of a register, for estimates of cost.
    pub fn bits(self) -> usize {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => 512,
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => 256,
            _ => 128,
        }
    }

    /// Runs `kernel` compiled for this instruction set. The closure and what it calls must be
    /// `#[inline(always)]`, or they are compiled for the portable one.
    #[inline]
    pub fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` makes this variant only after detecting the three features.
            InstructionSet::Avx512 => unsafe { with_avx512(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` makes this variant only after detecting AVX2.
            InstructionSet::Avx2 => unsafe { with_avx2(kernel) },
            _ => kernel(),
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512bw,avx512vl")]
fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}
