//! Puzzle files, in any encoding.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| standoff_fuzz::try_file(bytes));
