//! What newcomers type first.

use crate::standoff::{answer, run, run_on};

#[test]
fn a_first_guess_is_answered_with_a_line_that_works() {
    for (typed, better) in [
        ("8", "solve -b 8"),
        ("solve 6x9", "solve -b 6x9"),
        ("count queens 8", "count -p queens -b 8"),
        ("count 8 rooks", "count -b 8 -p rooks"),
        ("count 8queens", "count -p queens=8 -b 8"),
        ("-n 8", "solve -b 8"),
        ("solve n=8", "solve -b 8"),
        ("solve 10-queens", "solve -p queens=10 -b 10"),
        ("count --queens 6 --all", "count -b 6"),
        ("count -b 8 -p queen 5", "count -b 8 -p queen=5"),
        ("count -n8 --unique", "count -b 8 --distinct"),
        ("count --size=6 --json", "count -b 6 --format json"),
        ("count -b 8 -p queen:8", "count -b 8 -p queen=8"),
        ("count -b 8 -p castle", "count -b 8 -p rook"),
        ("count -b 8 -p Castles=2", "count -b 8 -p rook=2"),
        ("configs/eight-queens.toml", "solve configs/eight-queens.toml"),
    ] {
        run(typed).fails(2, &[&format!("try `standoff {better}`")]);
        answer(better);
    }
    run("solve eight-queens")
        .fails(2, &["try `standoff examples eight-queens | standoff solve -`"]);
}

#[test]
fn a_line_that_is_beyond_guessing_gets_no_guess() {
    for typed in [
        "solve missing.toml",
        "count -b 8 -p qeen",
        "count --frob",
        "frob",
        "count -b 0",
        "count -b 8 -p queen:x",
    ] {
        let failed = run(typed);
        assert!(failed.status == 2 && !failed.err.contains("try `"), "{failed:?}");
    }
}

#[test]
fn sizes_in_a_file_are_read_or_explained() {
    assert_eq!(run_on("count -", "board = [6, 6]").answer(), "4\n");
    run_on("count -", "board = [6, 9]").fails(2, &["\"6x9\" for 6 files"]);
    run_on("count -", "n = 8").fails(2, &["board = 8"]);
    assert_eq!(run_on("count -", "board.fen = '3/1*1/3'\npieces.rook = 4").answer(), "1\n");
}

#[test]
fn the_summary_names_what_was_counted() {
    for (flags, summary) in [
        ("-b 4 -p n=2", "4x4, 2 knights:"),
        ("-b 5 --wrap torus -p R2=1 -p king=any", "5x5 torus, 1 × R2, any number of kings:"),
        ("-b 4 -p queen=min --cover", "4x4, the fewest queens that cover the board:"),
        ("configs/star-battle.toml", "Star Battle (9x9, 9 regions, 2 stars):"),
    ] {
        let said = run(&format!("count {flags}")).err;
        assert!(said.starts_with(summary), "{said}");
    }
}

#[test]
fn a_bfile_ends_at_its_first_gap() {
    let line = "count -b 170..172 -p queen=9 --max-memory 30MB";
    let (all, bfile) =
        (run(&format!("{line} --format csv")), run(&format!("{line} --format bfile")));
    assert!(all.err.matches("error").count() > 1, "{}", all.err);
    assert_eq!((bfile.status, bfile.err.matches("error").count()), (3, 1));
}

#[test]
fn the_choice_of_colour_reaches_messages_about_flags() {
    assert!(run("count --frob --color always").err.contains('\x1b'));
    let mut never = crate::standoff::command("count --frob --color=never");
    assert!(!never.env("CLICOLOR_FORCE", "1").output().unwrap().stderr.contains(&0x1b));
}

#[test]
fn a_shard_that_powershell_saved_is_merged() {
    let shard = "\u{feff}".to_owned() + &answer("count -b 8 --shard 1/1").replace('\n', "\r\n");
    let bytes: Vec<u8> = shard.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(run_on("merge -", bytes).answer(), "92\n");
}

#[test]
fn control_characters_stay_text_in_excerpts_and_json() {
    let said = run_on("count -", "board = 4\npieces.\"a\u{9b}b\u{202e}\" = 1").err;
    assert!(
        !said.contains(['\u{9b}', '\u{202e}']) && said.contains("pieces.\"a\\u{9b}b"),
        "{said}"
    );
    let file =
        "board = 2\npieces.\"a\u{9b}\u{202e}é\" = 1\ndefine.\"a\u{9b}\u{202e}é\".moves = 'K'";
    assert!(run_on("solve - --format json", file).answer().contains(r#""a\u009b\u202eé""#));
}
