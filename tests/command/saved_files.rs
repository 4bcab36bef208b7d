//! Files as people type and save them mean what clean ones do.

use crate::standoff::{count, run_on};

const CLEAN: &str = "# Échecs\nboard = \"6×6\"\n\n[pieces]\nqueen = 6\n";

#[test]
fn encodings_and_line_ends_do_not_matter() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let marked = format!("\u{feff}{CLEAN}");
    let files = [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        CLEAN.chars().map(|latin1| latin1 as u8).collect(),
        CLEAN.replace('\n', "\r\n").into_bytes(),
        CLEAN.replace('\n', "\r").into_bytes(),
        CLEAN.replace(' ', "\u{a0}").into_bytes(),
        format!("```toml\n{CLEAN}```\n").into_bytes(),
    ];
    for file in files {
        assert_eq!(count(&file), "4", "{file:?}");
    }
}

#[test]
fn case_plurals_and_quotes_do_not_matter() {
    for file in [
        "board = 6",
        "Board = \"6 X 6\"\n[PIECES]\nQueens = \"6\"",
        "[Board]\nWidth = 6\nHeight = \"6\"\n[pieces]\nQ = \"N\"",
        "board.size = \" 6 \"\npieces = { \"♛\" = 6 }",
    ] {
        assert_eq!(count(file), "4", "{file}");
    }
}

#[test]
fn one_given_can_be_written_in_many_ways() {
    for file in [
        "board = 4\n[given]\nqueen = [\"a2\"]",
        "board = 4\n[Given]\nQueens = \"A2\"",
        "[board]\nlayout = \"\"\"\r\n\r\n    . . . .  \r\n\t. . . .\r\n    ♕\u{fe0e} . . .\r\n    ....\r\n\"\"\"",
        "[board]\nsize = 4\nlayout = \"....\\n....\\nq...\\n....\"",
        "[board]\nfen = \"4/4/q3/4 w - - 0 1\"",
    ] {
        assert_eq!(count(file), "1", "{file}");
    }
}

#[test]
fn a_picture_in_an_old_encoding_is_not_guessed_at() {
    run_on("count -", b"[board]\nlayout = \"\"\"\n\x81\x9a.\n...\n\"\"\"").fails(2, &["UTF-8"]);
    run_on("count -", b"\x7fELF\x02\x01\0\0").fails(2, &["not text"]);
}
