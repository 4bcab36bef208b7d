//! No command loses a file, or work that it has finished.

use std::fs;

use crate::folder::{Folder, ending};
use crate::standoff::command;

const LEVEL: &str = "ABBB\nABCC\nAACD\nAADD\n";

#[test]
fn no_command_writes_over_its_input() {
    let folder = Folder::new();
    folder.write("level.txt", LEVEL);
    fs::hard_link(folder.path("level.txt"), folder.path("same.txt")).unwrap();
    for name in ["solve", "count", "check", "explain", "hint", "draw", "compare", "generate"] {
        for line in ["level.txt -o ./level.txt", "--regions level.txt --stars 1 -o same.txt"] {
            let line = format!("{name} {line} --format text");
            folder.run(&line).fails(2, &["both the output and an input"]);
        }
    }
    let piped = fs::File::open(folder.path("level.txt")).unwrap();
    let child = command("count - -o same.txt").current_dir(folder.path("")).stdin(piped).spawn();
    ending(child.unwrap()).fails(2, &["both the output and an input"]);
    assert_eq!((folder.read("level.txt"), folder.names().len()), (LEVEL.into(), 2));
}

#[test]
fn the_finished_rows_of_a_range_never_replace_a_file() {
    let folder = Folder::new();
    let line = "count -b 4..40 --timeout 1 --threads 1 --format bfile -o b.txt";
    folder.run(line).fails(3, &["b.txt holds only what was finished"]);
    assert!(folder.read("b.txt").starts_with("4 2\n5 10\n"));
    folder.write("b.txt", "old");
    // The second of these has nothing that the new rows lack.
    for older in ["older", "4 2\n"] {
        folder.write("b.txt.partial", older);
        folder.run(line).fails(3, &["b.txt is left as it was", "b.txt.partial"]);
        assert_eq!(folder.names(), ["b.txt", "b.txt.partial", "b.txt.partial.1"]);
        assert_eq!([folder.read("b.txt"), folder.read("b.txt.partial.1")], ["old", "older"]);
        assert!(folder.read("b.txt.partial").starts_with("4 2\n5 10\n"));
    }
}

#[cfg(unix)]
#[test]
fn a_signal_keeps_the_finished_rows() {
    for (line, row) in [
        ("count -b 4..40 --format bfile", "5 10\n"),
        ("optimum -b 4..40 -p knight=min --cover --allow-attacks all --format bfile", "5 5\n"),
        ("compare queen -b 4..40 --format csv", "5x5,10\n"),
    ] {
        let folder = Folder::new();
        folder.write("out", "old");
        let child = folder.start(&format!("{line} -o out"));
        let has_row =
            |name: &String| fs::read_to_string(folder.path(name)).unwrap_or_default().contains(row);
        crate::folder::wait_until(|| folder.names().iter().any(has_row));
        crate::process::signal(&child, "INT");
        assert_eq!(ending(child).status, 130);
        assert_eq!(folder.names(), ["out", "out.partial"]);
        assert!(folder.read("out") == "old" && folder.read("out.partial").contains(row), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_private_file_stays_private_and_so_do_its_rows() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::new();
    folder.write("b.txt", "old");
    fs::set_permissions(folder.path("b.txt"), fs::Permissions::from_mode(0o600)).unwrap();
    folder.run("count -b 4..40 --timeout 1 --threads 1 --format bfile -o b.txt");
    folder.run("count -b 8 -o b.txt");
    for name in ["b.txt", "b.txt.partial"] {
        assert_eq!(fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn the_name_of_a_bfile_chooses_that_format() {
    let folder = Folder::new();
    folder.run("count -b 4..5 -o b000170.txt").answer();
    assert_eq!(folder.read("b000170.txt"), "4 2\n5 10\n");
    folder.run("count -b 4..5 -o b000170.txt --format text").answer();
    assert_eq!(folder.read("b000170.txt"), "4x4  2\n5x5  10\n");
}
