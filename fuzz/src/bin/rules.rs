//! Any statements: the parser, the compiler, the evaluator and the start of a search.

#![no_main]

use lasker_fuzz::{answer, session};

/// With these words a text could read or write any file of the machine.
const FILE_WORDS: [&str; 3] = ["use", "read_", "plot"];

libfuzzer_sys::fuzz_target!(|text: &str| {
    if !FILE_WORDS.iter().any(|word| text.contains(word)) {
        let mut session = session();
        let analysis = session.analyse("text", text);
        analysis.errors.iter().for_each(|error| drop(error.place()));
        let is_answered = matches!(answer(&mut session, text), Some(Ok(_)));
        assert!(analysis.errors.is_empty() || !is_answered, "the analysis refuses a text that runs");
    }
});
