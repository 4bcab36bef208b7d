//! The ways to write an answer as text, one file each. [`Table`] picks among those for numbers.

mod aligned;
pub mod ascii;
pub mod caption;
mod colour;
mod column;
mod csv;
pub mod diagram;
pub mod export;
pub mod fen;
mod format;
pub mod json;
pub mod keys;
mod markdown;
pub mod position;
pub mod puzzlink;
pub mod squares;
mod table;

pub use column::Column;
pub use format::Format;
pub use table::Table;

/// What `write` writes, without the end of its line.
pub fn to_line(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory does not fail");
    String::from_utf8_lossy(&bytes).trim_end().to_owned()
}
