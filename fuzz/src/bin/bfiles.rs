//! B-files of the OEIS, in any encoding.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| lasker_fuzz::read_file("read_bfile", "", bytes));
