//! Image files, and images that are made of blocks of colour.
#![no_main]

use standoff_vision::{Image, decode, read};

/// Any outcome will do, but a reading must be whole.
fn try_image(image: &Image) {
    if let Ok(reading) = read(image) {
        let squares = reading.side * reading.side;
        assert_eq!([reading.regions.len(), reading.marks.len()], [squares; 2]);
        assert_eq!(reading.regions.iter().max(), Some(&(reading.side - 1)));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(image) = decode(bytes) {
        return try_image(&image);
    }
    // Damage seldom leaves a file that can be decoded, so most boards come this way.
    let [across, pitch, gap, blocks @ ..] = bytes else { return };
    let (across, pitch) = (usize::from(across % 9) + 1, usize::from(pitch % 24) + 1);
    let (width, height) = (across * pitch, (blocks.len() / across).min(9) * pitch);
    let pixel = |at: usize| {
        let (x, y) = (at % width, at / width);
        let block = blocks[y / pitch * across + x / pitch];
        let is_line = (x % pitch).min(y % pitch) < usize::from(gap % 4);
        let is_marked =
            [x, y].iter().all(|at| (at % pitch).abs_diff(pitch / 2) < usize::from(block >> 6) * 2);
        if is_line || is_marked {
            [0; 3]
        } else {
            [block, block >> 2, block >> 4].map(|it| it % 4 * 70 + 40)
        }
    };
    Image::new(width, &Vec::from_iter((0..width * height).flat_map(pixel)))
        .iter()
        .for_each(try_image);
});
