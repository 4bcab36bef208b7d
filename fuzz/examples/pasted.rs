//! Regions in any of their forms, as the whole file and beside rules.
#![no_main]

use standoff_fuzz::{explained, try_file};
use standoff_text::read::description::Description;
use standoff_text::read::file;
use standoff_text::source::Text;

libfuzzer_sys::fuzz_target!(|text: &str| {
    try_file(text.as_bytes());
    let Some(regions) = explained(file::parse_regions(&Text::new("regions", text))) else { return };
    for stars in [None, Some(1)] {
        let mut puzzle = Description::default();
        puzzle.replace_regions(regions.clone());
        stars.into_iter().for_each(|stars| puzzle.replace_stars(stars));
        _ = (explained(puzzle.puzzle()), puzzle.remarks());
    }
});
