//! The fuzz target for the reader that `READER` names. `fuzz/run` starts it.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let reader = std::env::var("READER").expect("READER is set");
    // A file, so that a map finds the tilesets and templates beside it.
    std::fs::write("input", bytes).expect("the folder can be written to");
    hopgraph::bench::fuzz(&reader, "input".as_ref());
});
