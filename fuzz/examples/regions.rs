//! Grids of labels, and puzz.link addresses.
#![no_main]

use standoff_fuzz::{try_file, try_value};

libfuzzer_sys::fuzz_target!(|text: &str| {
    try_value("rules.stars = 1\nboard.regions", text);
    try_value("board.regions", &format!("https://puzz.link/p?starbattle/{text}"));
    try_file(format!("board.regions = [{text}]").as_bytes());
});
