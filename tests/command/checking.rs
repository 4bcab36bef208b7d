//! Answers that others can check: `--verify` and `export`.

use crate::folder::Folder;
use crate::standoff::{answer, run};

#[test]
fn a_verified_answer_names_both_methods() {
    for question in [
        "count -b 9",
        "count -b 6 -p king=any --distinct",
        "count -b 6 -p queen=7 -p blocker=1",
        "optimum -b 6 -p queen=min --cover",
    ] {
        let (plain, verified) = (answer(question), run(&format!("{question} --verify")));
        assert!(verified.out == plain && verified.err.contains("verified by"), "{verified:?}");
        let line = &run(&format!("{question} --verify --format json")).json()[0];
        assert!(line["verified_by"].is_string() && line["verified_by"] != line["engine"], "{line}");
    }
    for question in ["check configs/star-battle.toml", "formula -b 2x1.. -p king=any"] {
        let line = &run(&format!("{question} --verify --format json")).json()[0];
        assert!(line["verified_by"].is_string(), "{line}");
    }
    assert_eq!(run("count -b 9 --format json").json()[0].get("verified_by"), None);
}

#[test]
fn an_answer_that_cannot_be_verified_is_not_given() {
    assert_eq!(run("count -b 5000 -p king=2").status, 0);
    run("count -b 5000 -p king=2 --verify").fails(3, &["clusters"]);
}

#[test]
fn an_export_names_its_choices_first() {
    let clauses = answer("export -b 2x1 -p king=any");
    assert!(clauses.ends_with("c choice 1 king a1\nc choice 2 king b1\np cnf 2 1\n-1 -2 0\n"));
    let program = answer("export -b 2x1 -p king=max --format lp");
    assert!(program.contains("\\ choice x2 king b1\nMaximize\n pieces: x1 + x2\n"), "{program}");
    assert!(program.contains("x1 + x2 <= 1") && program.ends_with("Binary\n x1\n x2\nEnd\n"));
    run("export -b 2 -p king=max").fails(2, &["give a number", "--format lp"]);
}

#[test]
fn the_extension_picks_the_export() {
    let folder = Folder::new();
    for (file, mark) in [("four.cnf", "p cnf"), ("four.lp", "Subject To")] {
        folder.run(&format!("export -b 4 -o {file}")).answer();
        assert!(folder.read(file).contains(mark));
    }
}
