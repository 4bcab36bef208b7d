//! Tells the crate where the page is.

use std::path::Path;

fn main() {
    // A package has its own copy, by way of the link `page`. A checkout on Windows may have no
    // links, and then the repository's folder serves.
    let folder = if Path::new("page").is_dir() { "page" } else { "../../web/page" };
    println!("cargo::rustc-env=PAGE={}/{folder}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed={folder}");
}
