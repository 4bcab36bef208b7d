//! Input that people have, but that holds no puzzle in a form that can be read. It is refused by name.

use crate::failure::{Failure, Result};
use crate::source::Text;

const FORMS: &str = "type the regions as a grid, with a letter for each square and a row on each line; \
a screenshot in PNG, JPEG or WebP, a puzz.link address, JSON with a grid in it, and a puzzle file in TOML work too";

/// What files of each sort begin with, after so many bytes.
const SIGNATURES: [(usize, &[u8], &str); 7] = [
    (0, b"\x89PNG", "a PNG image"),
    (0, b"\xff\xd8\xff", "a JPEG image"),
    (0, b"GIF8", "a GIF image"),
    (8, b"WEBP", "a WebP image"),
    (4, b"ftyp", "a HEIC or AVIF image"),
    (0, b"%PDF-", "a PDF document"),
    (0, b"PK\x03\x04", "a ZIP archive, such as a spreadsheet that was not saved as CSV"),
];

/// Fails if the file is of a known sort that is no text.
pub(super) fn refuse_bytes(name: &str, bytes: &[u8]) -> Result<()> {
    // A grid may begin with the letters of a signature, but has no zero byte.
    let is_binary = bytes.contains(&0) || str::from_utf8(bytes).is_err() || bytes.starts_with(b"%");
    let begins = |&&(skip, start, _): &&(usize, &[u8], _)| {
        bytes.get(skip..).is_some_and(|rest| rest.starts_with(start))
    };
    match SIGNATURES.iter().find(begins).filter(|_| is_binary) {
        Some((.., sort)) => {
            Err(Failure::input(format!("{name} is {sort}, which cannot be read here")).help(FORMS))
        }
        None => Ok(()),
    }
}

/// Fails if the text is markup, or an address that holds no puzzle of ours.
pub(super) fn refuse_text(text: &Text) -> Result<()> {
    let start = text.trim_start();
    let start = start[..start.floor_char_boundary(2000)].to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| start.contains(word));
    let is_markup = start.starts_with('<')
        && !start.starts_with("<http")
        && has(&["</", "/>", "<!", "<?", "=\""]);
    let first_word = start.split_whitespace().next().unwrap_or_default();
    let sort = match is_markup {
        true if has(&["<html", "<!doctype html", "<div", "<table", "<td", "<span"]) => "HTML",
        true if has(&["<svg"]) => "an SVG image",
        true => "XML",
        false if first_word.starts_with("data:image/") => "an image",
        false if has(&["/penpa-edit/"]) && text.trim().lines().count() == 1 => "a penpa+ address",
        false if !first_word.contains('/') => return Ok(()),
        false if first_word.contains("penpa") => "a penpa+ address",
        false
            if first_word.contains("://")
                && first_word.split_once('?').is_none_or(|(_, query)| !query.contains('/'))
                && !has(&["puzz.link", "pzv.jp"]) =>
        {
            "the address of a web page"
        }
        false => return Ok(()),
    };
    let first_line = text.part(text.trim_start().lines().next().unwrap_or(text));
    Err(first_line.error(format!("this is {sort}, which cannot be read as a puzzle")).help(FORMS))
}
