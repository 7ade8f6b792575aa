//! Graph files. A refused edge list is tried in every format of bare numbers, so only the others need naming.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for format in ["auto", "csv", "dimacs", "graph6"] {
        lasker_fuzz::read_file("read_graphs", &format!(", format = \"{format}\""), bytes);
    }
});
