//! Counts that are stopped, killed and resumed.

use std::fs;
use std::io::{BufRead, BufReader};
#[cfg(unix)]
use std::os::unix::fs::symlink;
use std::process::Child;

use crate::damage::damaged;
use crate::folder::{Folder, KILLED, ending, wait_until};
#[cfg(unix)]
use crate::process::signal;
use crate::standoff::answer;

/// Of many short jobs, and far too long to finish.
const ENDLESS: &str = "count -b 21 --shard 1/2 --threads 1";

fn has_a_sum(ledger: &str) -> bool {
    !ledger.contains("\nsums 0\n")
}

/// Starts a count that saves to `saved`, and waits until it has made the file.
fn start(folder: &Folder, line: &str) -> Child {
    let child = folder.start(&format!("{line} --checkpoint saved"));
    wait_until(|| folder.path("saved").exists());
    child
}

#[test]
fn a_count_that_is_killed_at_many_points_is_exact() {
    for (puzzle, total) in [
        ("-b 17", "95815104\n"),
        ("-b 16 --distinct", "1846955\n"),
        ("-b 13 --engine backtrack", "73712\n"),
    ] {
        let folder = Folder::new();
        // Each life is longer than the last, so that the slowest machine gets to the end too.
        for life in 0.. {
            let (threads, time) = (1 + life % 3, 0.002 * 1.25f64.powi(life));
            let read = || fs::read_to_string(folder.path("saved")).unwrap_or_default();
            let (saved, names) = (read(), folder.names());
            let mut child = folder.start(&format!(
                "count {puzzle} --checkpoint saved --threads {threads} --timeout {time}"
            ));
            // The end of its time starts a save, and the kill comes before that, within it or after it.

            wait_until(|| {
                child.try_wait().unwrap().is_some()
                    || match life % 4 {
                        0 => true,
                        1 => folder.names().len() > names.len(),
                        2 => read() != saved,
                        _ => false,
                    }
            });
            child.kill().unwrap();
            let run = ending(child);
            assert!([KILLED, 0, 3].contains(&run.status), "{run:?}");
            assert!(run.out.is_empty() || run.out == total, "{run:?}");
            if run.status == 0 {
                assert_eq!((run.out.as_str(), life > 0), (total, true));
                break;
            }
        }
        assert_eq!(folder.names(), ["saved"]);
    }
}

#[test]
fn a_running_count_saves_by_itself_and_survives_a_kill() {
    let folder = Folder::new();
    let mut child = start(&folder, ENDLESS);
    wait_until(|| has_a_sum(&folder.read("saved")));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(folder.read("saved").contains("\nunfinished\n"));
    let (mut again, mut said) = (start(&folder, ENDLESS), String::new());
    BufReader::new(again.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
    again.kill().unwrap();
    again.wait().unwrap();
    assert_eq!(said, "Resuming from saved\n");
    assert!(has_a_sum(&folder.read("saved")));
}

#[test]
#[cfg(unix)]
fn signals_and_time_outs_save_what_is_finished() {
    for way in ["INT", "TERM", "time-out"] {
        let folder = Folder::new();
        // Each life ends within the second between two saves that come by themselves.
        wait_until(|| {
            _ = fs::remove_file(folder.path("saved"));
            if way == "time-out" {
                folder
                    .run(&format!("{ENDLESS} --checkpoint saved --timeout 0.4"))
                    .fails(3, &["time limit"]);
                return fs::read_to_string(folder.path("saved"))
                    .is_ok_and(|saved| has_a_sum(&saved));
            }
            let child = start(&folder, ENDLESS);
            wait_until(|| has_a_sum(&folder.read("saved")));
            let before = folder.read("saved");
            signal(&child, way);
            ending(child).fails(130, &["saved in saved"]);
            folder.read("saved") != before
        });
    }
}

#[test]
fn every_question_has_the_answer_that_it_has_without_a_checkpoint() {
    for question in [
        "-b 9 --distinct",
        "-b 3",
        "-b 6 -p king=max",
        "-b 4 -p knight=any --by-amount --format csv",
        "-b 5 --walls b2 --holes c4 --by-square",
        "-b 12 -p king=12 --engine sweep",
    ] {
        let (folder, expected) = (Folder::new(), answer(&format!("count {question}")));
        let line = format!("count {question} --checkpoint saved");
        assert_eq!(folder.run(&line).answer(), expected);
        let (saved, again) = (folder.read("saved"), folder.run(&line));
        assert!(again.err.contains("holds the finished count"), "{again:?}");
        assert_eq!((again.answer(), folder.read("saved")), (expected, saved));
    }
}

#[test]
fn a_damaged_file_is_refused_and_left_as_it_is() {
    let folder = Folder::new();
    let line = "count -b 10 --checkpoint saved";
    folder.run(line).answer();
    let text = folder.read("saved");
    for copy in damaged(&text) {
        folder.write("saved", &copy);
        folder.run(line).fails(2, &["cannot resume from saved"]);
        assert_eq!(fs::read(folder.path("saved")).unwrap(), copy);
    }
    folder.write("saved", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert_eq!(folder.run(line).answer(), "724\n");
}

#[test]
fn the_file_of_other_work_is_refused_and_left_as_it_is() {
    let folder = Folder::new();
    folder.run("count -b 8 --checkpoint saved").answer();
    let text = folder.read("saved");
    for (other, reason) in [
        ("-b 9", "another puzzle"),
        ("-b 8 -p rook", "another puzzle"),
        ("-b 8 --holes c3", "another puzzle"),
        ("-b 8 --wrap torus", "another puzzle"),
        ("-b 8 --distinct", "not distinct"),
        ("-b 8 --by-square", "by-square"),
        ("-b 8 --shard 1/2", "shard 1/1, not 1/2"),
    ] {
        folder.run(&format!("count {other} --checkpoint saved")).fails(2, &["saved", reason]);
        assert_eq!(folder.read("saved"), text);
    }
}

#[test]
#[cfg(unix)]
fn a_bad_path_is_found_before_the_work() {
    let folder = Folder::new();
    folder.write("puzzle", "board = 21");
    symlink("answer", folder.path("link")).unwrap();
    for (flags, reason) in [
        ("absent/saved", "cannot write"),
        ("puzzle/saved", "cannot write"),
        (".", "not a plain file"),
        ("new/", "not a plain file"),
        ("/dev/null", "not a plain file"),
        ("-", "needs a file"),
        ("./puzzle", "both the checkpoint and an input"),
        ("answer -o ./answer", "both the checkpoint and the output"),
        ("link -o answer --shard 1/2", "both the checkpoint and the output"),
    ] {
        folder.run(&format!("count puzzle --checkpoint {flags}")).fails(2, &[reason]);
    }
    assert_eq!(folder.names(), ["link", "puzzle"]);
}

#[test]
#[cfg(unix)]
fn a_link_is_followed_and_only_its_own_drafts_are_swept() {
    let folder = Folder::new();
    symlink("saved", folder.path("link")).unwrap();
    for draft in [".saved.draft-a1B2c3", ".saved.draft-Zz9Yy8", ".other.draft-a1B2c3"] {
        folder.write(draft, "standoff led");
    }
    assert_eq!(folder.run("count -b 8 --checkpoint link").answer(), "92\n");
    assert_eq!(folder.names(), [".other.draft-a1B2c3", "link", "saved"]);
    assert!(folder.path("link").is_symlink());
}

#[test]
#[cfg(unix)]
fn a_disk_without_room_is_found_before_the_work_and_loses_nothing() {
    let folder = Folder::new();
    let child = start(&folder, ENDLESS);
    signal(&child, "TERM");
    ending(child);
    let saved = folder.read("saved");
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {ENDLESS} --checkpoint saved");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_standoff")]).current_dir(folder.path(""));
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write the checkpoint"));
    assert_eq!((folder.read("saved"), folder.names()), (saved, vec!["saved".to_owned()]));
}

#[test]
#[cfg(unix)]
fn a_failed_save_is_reported_and_the_count_goes_on() {
    let folder = Folder::new();
    fs::create_dir(folder.path("disk")).unwrap();
    let mut child = folder.start(&format!("{ENDLESS} --checkpoint disk/saved"));
    wait_until(|| folder.path("disk/saved").exists());
    fs::rename(folder.path("disk"), folder.path("away")).unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let complaint = said.next();
    fs::rename(folder.path("away"), folder.path("disk")).unwrap();
    let has_recovered = said.any(|line| line.contains("disk/saved is saved again"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(complaint.unwrap().contains("cannot write the checkpoint disk/saved"));
    assert!(has_recovered && folder.read("disk/saved").contains("\nterm colours"));
}

#[test]
fn a_count_by_amount_goes_on_as_it_was_begun() {
    let (folder, knights) = (Folder::new(), "count -b 8 -p knight=any --by-amount");
    while !folder.path("c").exists() || !folder.read("c").contains("subtrees") {
        let begin = format!("{knights} --engine backtrack --checkpoint c --timeout 0.2");
        folder.run(&begin).fails(3, &[]);
    }
    let resumed = folder.run(&format!("{knights} --checkpoint c")).answer();
    assert_eq!(resumed, folder.run(knights).answer());
}

#[test]
fn a_stop_that_saves_nothing_says_so() {
    let run = Folder::new().run("count -b 20 -p knight --checkpoint c --timeout 1");
    run.fails(3, &["nothing new is saved"]);
}

#[test]
fn a_sweep_is_saved_between_its_steps() {
    let (folder, line) = (Folder::new(), "count -b 25 -p king --threads 1");
    let mut child = start(&folder, line);
    wait_until(|| {
        assert!(child.try_wait().unwrap().is_none(), "it ended without a note");
        folder.read("saved").contains("\nnote sweep ")
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(folder.read("saved").starts_with("standoff ledger 2\n"));
    assert_eq!(folder.run(&format!("{line} --checkpoint saved")).answer(), answer(line));
    assert!(folder.read("saved").starts_with("standoff ledger 1\n"));
}

#[test]
fn a_range_keeps_all_its_boards_in_one_file() {
    let folder = Folder::new();
    let saved = |line: &str| folder.run(&format!("count {line} --checkpoint saved"));
    assert_eq!(saved("-b 4..8").answer(), answer("count -b 4..8"));
    let before = folder.read("saved");
    assert_eq!(saved("-b 6..10").answer(), answer("count -b 6..10"));
    let after = folder.read("saved");
    assert!(after.starts_with(&before) && after.matches("\nfinished ").count() == 7);
    assert_eq!(saved("-b 9").answer(), "352\n");
    saved("-b 4..8 -p rook").fails(2, &["another puzzle"]);
    saved("-b 11..12").fails(2, &["another puzzle"]);
    assert_eq!(folder.read("saved"), after);
}
