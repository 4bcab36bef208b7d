//! Shards, run as plain processes, and their merging.

use std::fs;

use crate::damage::damaged;
use crate::folder::{Folder, ending};
use crate::standoff::{answer, run, run_on};

/// A folder with the shards of a count, in files named by their numbers.
fn shards(question: &str, parts: u32) -> Folder {
    let folder = Folder::new();
    let start = |part| {
        folder.start(&format!("count {question} --shard {part}/{parts} -o {part} --threads {part}"))
    };
    for child in (1..=parts).map(start).collect::<Vec<_>>() {
        assert_eq!(ending(child).answer(), "");
    }
    folder
}

#[test]
fn merged_shards_print_what_count_prints() {
    for question in [
        "-b 13",
        "-b 12 --distinct",
        "-b 1",
        "-b 3 --by-amount",
        "-b 10 --given queen=b4 --holes e5",
        "-b 6x5 -p king=2 -p queen=1 -p knight=2 --engine backtrack --distinct",
        "-b 5 -p bishop=max",
        "-b 4 -p knight=any --by-amount --distinct",
        "-b 7 --holes c3 --by-square",
        "-b 10 -p king=12 --engine sweep",
        "-b 25 -p rook",
    ] {
        let folder = shards(question, 3);
        for format in ["text", "csv", "markdown", "bfile"] {
            let merged = folder.run(&format!("merge 3 1 2 --format {format}"));
            let whole = run(&format!("count {question} --format {format}"));
            assert_eq!((merged.status, merged.out), (whole.status, whole.out), "{question}");
        }
        let mut merged = folder.run("merge 1 2 3 --format json").json();
        let mut whole = run(&format!("count {question} --format json")).json();
        for key in ["engine", "seconds"] {
            for line in [&mut merged[0], &mut whole[0]] {
                line.as_object_mut().unwrap().remove(key).unwrap();
            }
        }
        assert_eq!(merged, whole, "{question}");
    }
}

#[test]
fn a_shard_has_one_form_and_never_looks_like_an_answer() {
    let (folder, ledger) = (Folder::new(), answer("count -b 10 --shard 2/3"));
    assert!(ledger.starts_with("standoff ledger 1\n") && ledger.contains("\nshard 2/3\n"));
    run("count -b 10 --shard 2/3 --format json").fails(2, &["no effect", "standoff merge"]);
    for name in ["a.json", "a.csv", "a.shard", "a.png"] {
        assert_eq!(folder.run(&format!("count -b 10 --shard 2/3 -o {name}")).answer(), "");
        assert_eq!(folder.read(name), ledger);
    }
}

#[test]
fn shards_may_be_piped_together() {
    let all: String =
        (1..=4).map(|part| answer(&format!("count -b 11 --shard {part}/4"))).collect();
    assert_eq!(run_on("merge -", &all).answer(), "2680\n");
    run_on("merge -", &all[..all.len() - 50]).fails(2, &["standard input", "cut short"]);
}

#[test]
fn a_shard_resumes_and_is_missing_until_it_is_finished() {
    let folder = shards("-b 17", 2);
    let line = "count -b 17 --shard 2/2 --threads 1 --checkpoint saved -o resumed";
    for life in 0.. {
        let run = folder.run(&format!("{line} --timeout {}", 0.01 * 1.5f64.powi(life)));
        if run.status == 0 {
            break;
        }
        run.fails(3, &[]);
        assert!(!folder.path("resumed").exists());
        if folder.path("saved").exists() {
            folder.run("merge 1 saved").fails(2, &["\n--array=2\n"]);
        }
    }
    assert_eq!(folder.read("resumed"), folder.read("2"));
    assert_eq!(folder.run("merge 1 resumed saved 2 1").answer(), "95815104\n");
}

#[test]
fn missing_shards_are_listed_for_sbatch_however_many() {
    shards("-b 9", 8).run("merge 1 3 4 8 3").fails(2, &["of 8 shards", "\n--array=2,5-7\n"]);
    let part = |half: u32| answer(&format!("count -b 4 --shard {}/1000000", half * 2 + 900_000));
    let gaps: String = (1..50).map(|half| format!("{},", half * 2 + 900_001)).collect();
    run_on("merge -", (1..=50).map(part).collect::<String>())
        .fails(2, &[&format!("\n--array=1-900001,{gaps}900101-1000000\n")]);
}

#[test]
fn shards_that_do_not_go_together_are_named() {
    let folder = shards("-b 12", 2);
    for (other, reason) in [
        ("-b 11 --shard 2/2", "another puzzle"),
        ("-b 12 --holes a1 --shard 2/2", "another puzzle"),
        ("-b 12 --distinct --shard 2/2", "distinct"),
        ("-b 12 --shard 2/3", "overlap"),
        ("-b 12 --shard 2/2 --engine backtrack", "other jobs"),
    ] {
        folder.run(&format!("count {other} -o other")).answer();
        for files in ["1 other", "1 2 other"] {
            folder.run(&format!("merge {files}")).fails(2, &["other does not go with 1", reason]);
        }
    }
}

#[test]
fn a_damaged_shard_is_named_and_listed_as_missing() {
    let folder = shards("-b 11", 3);
    for copy in damaged(&folder.read("2")) {
        folder.write("bad", copy);
        folder.run("merge 1 bad 3 -o total").fails(2, &["bad: ", "\n--array=2\n"]);
    }
    folder.run("merge 1 2 3 bad -o total").fails(2, &["bad: "]);
    folder.run("merge 1 absent 3").fails(2, &["cannot read absent", "\n--array=2\n"]);
    assert!(!folder.path("total").exists());
}

#[test]
fn bad_requests_are_refused() {
    for shard in ["0/4", "5/4", "1/0", "3", "a/b", "1/99999999999"] {
        run(&format!("count -b 8 --shard {shard}")).fails(2, &["not a shard"]);
    }
    run("count -b 4..8 --shard 1/2").fails(2, &["not a range"]);
    run("count -b 8 --shard 1/2 --distinct --by-square").fails(2, &["cannot be cut into jobs"]);
    let folder = shards("-b 8", 1);
    folder.run("count -b 30 --shard 1/2 -o absent/1").fails(2, &["cannot write"]);
    folder.run("merge 1 -o ./1").fails(2, &["both the output and an input"]);
    assert_eq!(folder.run("merge 1").answer(), "92\n");
}

/// Every release must take up what an earlier one saved.
#[test]
fn files_of_format_1_are_resumed_and_merged() {
    let folder = Folder::new();
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/ledger-1");
    for sample in fs::read_dir(samples).unwrap().map(Result::unwrap) {
        fs::copy(sample.path(), folder.path(sample.file_name().to_str().unwrap())).unwrap();
    }
    let army = "-b 7 -p king=2 -p queen=2 -p bishop=2 -p knight=1";
    for (puzzle, name, total) in [
        ("-b 17", "queens", "95815104\n"),
        (army, "backtrack", "3063828\n"),
        ("-b 9 -p knight=any --wrap torus", "sweep", "242407820869\n"),
    ] {
        let run = folder.run(&format!("count {puzzle} --checkpoint {name}.checkpoint"));
        assert!(run.err.contains("Resuming") && run.err.contains(&format!("engine: {name}")));
        assert_eq!(run.answer(), total);
    }
    assert_eq!(folder.run("merge 1.shard 2.shard 3.shard").answer(), "285053\n");
    folder.run("count -b 15 --distinct --shard 2/3 -o new.shard").answer();
    assert_eq!(folder.run("merge 1.shard new.shard 3.shard").answer(), "285053\n");
    // This is shard 2 as a faulty machine might write it: a wrong sum under a right checksum.
    folder
        .run("merge 1.shard 2.shard 3.shard disagreeing.shard")
        .fails(2, &["2.shard", "disagree"]);
}

#[test]
fn one_damaged_shard_in_a_stream_is_named_and_listed() {
    let folder = shards("-b 8", 3);
    folder
        .write("all", ["1", "2", "3"].map(|name| folder.read(name)).concat().replace("2/3", "2/4"));
    folder.run("merge all").fails(2, &["all: part 2", "--array=2\n"]);
}

#[test]
fn files_of_format_2_and_of_a_range_are_resumed() {
    let folder = Folder::new();
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/ledger-2");
    for (puzzle, name, total) in [
        ("-b 14x4000 -p king=2 --engine sweep", "sweep", "1567760040\n"),
        ("-b 9 -p queen=min --cover", "optimum", "92\n"),
        ("-b 5..7", "range", "5x5  10\n6x6  4\n7x7  40\n"),
    ] {
        fs::copy(format!("{samples}/{name}.checkpoint"), folder.path(name)).unwrap();
        let run = folder.run(&format!("count {puzzle} --checkpoint {name}"));
        assert!(run.err.contains("Resuming"), "{run:?}");
        assert_eq!(run.answer(), total);
    }
}

#[test]
fn merge_names_the_engine_that_makes_the_missing_shards() {
    let folder = Folder::new();
    for (part, engine) in [(1, "color-split"), (2, "queens"), (3, "queens")] {
        folder.run(&format!("count -b 12 --shard {part}/3 --engine {engine} -o {part}")).answer();
    }
    folder
        .run("merge 1 2 3")
        .fails(2, &["1 does not go with 2", "--engine queens makes", "\n--array=1\n"]);
    folder.run("merge 1").fails(2, &["--array=2-3", "--engine colour-split makes"]);
    folder.run("count -b 12 --shard 1/3 --engine queens -o 1").answer();
    assert_eq!(folder.run("merge 1 2 3").answer(), "14200\n");
}

#[test]
fn a_shard_is_cut_like_another_where_no_one_engine_did_that() {
    for question in
        ["-b 8 --by-square", "-b 10 -p queen=7 --distinct", "-b 6 -p queen=any --by-amount"]
    {
        let folder = Folder::new();
        folder.run(&format!("count {question} --shard 1/2 --max-memory 20MB -o 1")).answer();
        let advice = folder.run("merge 1").err;
        let flag = advice.split("help: ").nth(1).unwrap().split(" makes").next().unwrap();
        folder.run(&format!("count {question} --shard 2/2 {flag} --checkpoint 2")).answer();
        assert_eq!(folder.run("merge 1 2").answer(), answer(&format!("count {question}")));
    }
    let folder = Folder::new();
    folder.run("count -b 9 --distinct --shard 1/2 --engine backtrack -o 1").answer();
    folder.run("count -b 9 --distinct --shard 2/2 --like 1 -o 2").answer();
    assert_eq!(folder.run("merge 1 2").answer(), "46\n");
    folder.run("count -b 8 --distinct --shard 2/2 --like 1").fails(2, &["another puzzle"]);
    folder.run("count -b 9 --distinct --like 1").fails(2, &["--shard"]);
}

#[test]
fn a_shard_without_a_job_is_not_called_verified() {
    let idle = run("count -b 17 --shard 1/1000000 --verify");
    assert!(idle.err.contains("nothing was checked") && !idle.err.contains("verified"), "{idle:?}");
}

#[test]
fn a_shard_is_the_same_when_a_sample_of_it_is_verified() {
    for puzzle in [
        "-b 12",
        "-b 14 --engine colour-split",
        "-b 13 --given c5 --distinct",
        "-b 7 -p king=2 -p queen=2 -p knight=3 --engine backtrack",
    ] {
        let line = format!("count {puzzle} --shard 2/3");
        let verified = run(&format!("{line} --verify"));
        assert!(verified.err.contains("verified by"), "{verified:?}");
        assert_eq!(verified.answer(), run(&line).answer());
    }
    run("count -b 17 --shard 2/3 --engine queens --verify").fails(3, &["not verified"]);
    let folder = Folder::new();
    let line = "count -b 14 --shard 1/2 --checkpoint saved";
    let shard = folder.run(line).answer();
    let again = folder.run(&format!("{line} --verify"));
    assert!(again.err.contains("verified by") && again.answer() == shard);
}
