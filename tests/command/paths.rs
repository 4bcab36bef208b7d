//! Files are named as people name them, on each system.

use std::fs;
use std::path::MAIN_SEPARATOR;

use crate::folder::Folder;

#[test]
fn a_path_may_have_spaces_accents_and_the_separator_of_the_system() {
    let folder = Folder::new();
    fs::create_dir(folder.path("my puzzles")).unwrap();
    folder.write("my puzzles/Königin.toml", "board = 8\r\n[pieces]\r\nqueen = 8\r\n");
    let [puzzle, answer] =
        ["Königin.toml", "ANSWER.TXT"].map(|it| format!("my puzzles{MAIN_SEPARATOR}{it}"));
    folder.write(&answer, "an older answer");
    folder.run(&format!("count '{puzzle}' -o '{answer}'")).answer();
    assert_eq!(folder.read(&answer), "92\n");
    assert_eq!(fs::read_dir(folder.path("my puzzles")).unwrap().count(), 2);
}

#[test]
#[cfg(windows)]
fn wildcards_are_expanded_where_the_shell_does_not() {
    let folder = Folder::new();
    for part in 1..=2 {
        folder.run(&format!("count -b 8 --shard {part}/2 -o {part}.shard")).answer();
    }
    assert_eq!(folder.run("merge *.shard").answer(), "92\n");
    assert_eq!(folder.run("count https://puzz.link/p?starbattle/4/4/1/94g1s0").answer(), "2\n");
}

#[test]
#[cfg(windows)]
fn an_input_is_known_under_another_letter_case() {
    let folder = Folder::new();
    folder.write("level.txt", "board = 8");
    folder.run("count level.txt -o LEVEL.TXT").fails(2, &["both the output and an input"]);
}
