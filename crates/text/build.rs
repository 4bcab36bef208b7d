//! Tells the crate where the bundled puzzles are.

use std::path::Path;

fn main() {
    // A package has its own copy, by way of the link `configs`. A checkout on Windows may have no
    // links, and then the repository's folder serves.
    let folder = if Path::new("configs").is_dir() { "configs" } else { "../../configs" };
    println!("cargo::rustc-env=CONFIGS={}/{folder}/", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=build.rs");
}
