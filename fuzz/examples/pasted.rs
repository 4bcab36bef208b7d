//! Regions in any of their forms, as the whole file and beside rules.
#![no_main]

use standoff_fuzz::{explained, try_file};
use standoff_text::read::description::Description;
use standoff_text::read::file;
use standoff_text::read::rules::KEYS;
use standoff_text::source::Text;

libfuzzer_sys::fuzz_target!(|text: &str| {
    try_file(text.as_bytes());
    let Some(regions) = explained(file::parse_regions(&Text::new("regions", text))) else { return };
    let Some(key) = KEYS.iter().find(|key| key.name == "stars") else { return };
    for stars in [&[][..], &[Text::new("stars", "1")]] {
        let mut puzzle = Description::default();
        puzzle.replace_regions(regions.clone());
        explained(puzzle.replace_rule(key, stars));
        _ = (explained(puzzle.puzzle()), puzzle.remarks());
    }
});
