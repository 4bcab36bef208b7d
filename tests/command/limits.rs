//! Limits of time and memory, where no engine watches them.

use std::io::Write;

use crate::folder::{Folder, ending};
use crate::standoff::{command, run, run_on};

#[test]
fn the_time_limit_covers_input_that_never_ends() {
    let mut child = command("count - --timeout 0.1").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"board = 8\n").unwrap();
    ending(child).fails(3, &["time limit"]);
}

#[test]
fn the_memory_limit_covers_reading() {
    let holes = format!("board.size = 8\nboard.holes = [{}]", "'a1',".repeat(800_000));
    run_on("count - --max-memory 1MB", holes).fails(3, &["memory limit"]);
}

#[test]
fn what_the_sat_solver_learns_counts_as_memory() {
    run("solve -b 16 --wrap torus --engine sat --max-memory 2MB").fails(3, &["memory limit"]);
}

#[test]
fn a_picture_that_is_painted_in_bands_is_the_same() {
    let folder = Folder::new();
    folder.run("solve -b 16 -o whole.png").answer();
    folder.run("solve -b 16 -o bands.png --max-memory 20MB").answer();
    let [whole, bands] = ["whole.png", "bands.png"]
        .map(|name| tiny_skia::Pixmap::load_png(folder.path(name)).unwrap());
    assert_eq!((whole.width(), whole.height()), (bands.width(), bands.height()));
    // Curves that a band cuts are rounded a little differently.
    let differing = whole.data().iter().zip(bands.data()).filter(|(a, b)| a.abs_diff(**b) > 64);
    assert!(differing.count() < 200);
}

#[test]
fn definitions_may_each_name_all_the_later_ones() {
    let later = |number: u32| (number + 1..500).map(|n| format!("p{n} + ")).collect::<String>();
    let definitions = (0..500).map(|n| format!("define.p{n}.moves = '{}Q'\n", later(n)));
    let file = "board = 6\npieces.p0 = 6\n".to_owned() + &definitions.collect::<String>();
    assert_eq!(run_on("count -", file).answer(), "4\n");
}

#[test]
fn an_address_of_millions_of_regions_is_refused_at_once() {
    run("solve https://puzz.link/p?starbattle/3200/3200/1/vvvv").fails(3, &["3200x3200", "limit"]);
}
