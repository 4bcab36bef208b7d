//! The commands, puzzle files and links of the manual and of `--help`, tried as a reader would.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TextMergeStream};

use crate::folder::{Folder, ending};
use crate::shipped::commands;
use crate::standoff::{answer, run_on};

/// A command that is still at work after this long has hung.
const PATIENCE: Duration = Duration::from_secs(180);

/// The counts that the manual says are long. They get a second, and must stop when it is up.
const LONG: &[&str] = &[
    "-b 11 -p zebra",
    "-b 12 -p nightrider",
    "-b 21 --checkpoint",
    "-b 23 --checkpoint",
    "-b 30 --shard",
    "-b 17 -p king=any",
    "-b 19 -p ferz=any",
    "-b 11..12 -p antelope",
    "-b 9..10 -p zebra",
    "-b 8..9 --shape triangle",
    "-b 21..23 --shape triangle",
];

/// What a page holds that can be tried.
enum Sample {
    Block { language: String, text: String },
    Inline(String),
    Link(String),
    Heading(String),
}

/// The pages in a folder and in those below it.
fn pages_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let is_page = |path: &Path| path.extension().is_some_and(|extension| extension == "md");
    entries.flat_map(|path| if is_page(&path) { vec![path] } else { pages_in(&path) }).collect()
}

fn pages() -> Vec<PathBuf> {
    [pages_in("docs".as_ref()), vec!["README.md".into()]].concat()
}

fn samples(page: &Path) -> Vec<Sample> {
    let text = fs::read_to_string(page).unwrap();
    let mut events = TextMergeStream::new(Parser::new_ext(&text, Options::ENABLE_TABLES));
    let mut samples = Vec::new();
    while let Some(event) = events.next() {
        let mut text = || match events.next() {
            Some(Event::Text(text) | Event::Code(text)) => text.to_string(),
            _ => String::new(),
        };
        samples.push(match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => {
                Sample::Block { language: language.to_string(), text: text() }
            }
            Event::Start(Tag::Heading { .. }) => Sample::Heading(text()),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                Sample::Link(dest_url.to_string())
            }
            Event::Code(code) => Sample::Inline(code.to_string()),
            _ => continue,
        });
    }
    samples
}

fn blocks(page: &Path, wanted: &str) -> impl Iterator<Item = String> {
    samples(page).into_iter().filter_map(move |sample| match sample {
        Sample::Block { language, text } if language == wanted => Some(text),
        _ => None,
    })
}

/// A folder with the files that the manual speaks of.
fn desk() -> Folder {
    let folder = Folder::new();
    std::os::unix::fs::symlink(fs::canonicalize("configs").unwrap(), folder.path("configs"))
        .unwrap();
    let level = "A B B B\nA B C C\nA A C D\nA A D D\n";
    fs::create_dir(folder.path("levels")).unwrap();
    ["level.txt", "levels/1.txt"].into_iter().for_each(|name| folder.write(name, level));
    fs::copy("tests/data/tiny.png", folder.path("screenshot.png")).unwrap();
    folder
}

/// The same, with the puzzle files of a page. Such a file begins with a comment that is its name.
fn desk_for(page: &Path) -> Folder {
    let folder = desk();
    for file in blocks(page, "toml") {
        let name = file.lines().next().and_then(|line| line.strip_prefix("# "));
        name.filter(|name| name.ends_with(".toml")).inspect(|name| folder.write(name, &file));
    }
    folder
}

fn shell(folder: &Folder, script: &str) -> Child {
    let program = Path::new(env!("CARGO_BIN_EXE_standoff")).parent().unwrap();
    // Tests must not open windows on a developer's desk.
    let script = script.replace(" --no-open", "").replace("standoff web", "standoff web --no-open");
    Command::new("sh")
        .args(["-ec", &script])
        .env("PATH", format!("{}:{}", program.display(), env::var("PATH").unwrap()))
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder.path(""))
        .process_group(0)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn kill(child: &mut Child) {
    Command::new("sh").args(["-c", &format!("kill -KILL -{}", child.id())]).status().unwrap();
    child.wait().unwrap();
}

/// Asserts that the script is answered, or that the server which it starts gives its address.
fn assert_runs(folder: &Folder, script: &str) {
    let is_long = LONG.iter().any(|long| script.contains(long));
    let limit = if is_long { " --timeout 1" } else { "" };
    if script.contains("standoff web") {
        let mut child = shell(folder, script);
        let (out, (sender, line)) = (child.stdout.take().unwrap(), std::sync::mpsc::channel());
        thread::spawn(move || sender.send(BufReader::new(out).lines().next()));
        let address = line.recv_timeout(PATIENCE);
        kill(&mut child);
        let address = address.unwrap().unwrap().unwrap();
        return assert!(address.starts_with("http://127.0.0.1:"), "{script}");
    }
    // Nobody reads the answer, which could fill a pipe.
    let command = script.split(" #").next().unwrap().trim_end();
    let mut child = shell(folder, &format!("exec > /dev/null\n{command}{limit}"));
    let started = Instant::now();
    while child.try_wait().unwrap().is_none() {
        if started.elapsed() > PATIENCE {
            kill(&mut child);
            panic!("`{script}` has hung");
        }
        thread::sleep(Duration::from_millis(2));
    }
    let run = ending(child);
    if is_long && run.status == 3 {
        return assert!(run.err.contains("time limit"), "{script}\n{run:?}");
    }
    let is_answered = run.status == 0 || run.status == 1 && script.contains("standoff check");
    let lacks_terminal = script.contains("standoff browse") && run.err.contains("needs a terminal");
    assert!(is_answered || lacks_terminal, "{script}\n{run:?}");
}

/// Whether inline code is a whole command, rather than its name or a pattern with `NAME` in it.
fn is_command(code: &str) -> bool {
    let is_pattern =
        |word: &str| word.contains('…') || ["NAME", "MOVES", "SHELL", "COMMAND"].contains(&word);
    code.starts_with("standoff ") && code.split(' ').count() > 2 && !code.split(' ').any(is_pattern)
}

#[test]
fn the_commands_of_the_manual_run() {
    let mut tried = 0;
    for page in pages() {
        let inline = samples(&page).into_iter().filter_map(|sample| match sample {
            Sample::Inline(code) if is_command(&code) => Some(code),
            _ => None,
        });
        // Cargo and the cluster's tools are not ours to test here.
        let is_ours =
            |script: &String| script.starts_with("standoff") || script.starts_with("for ");
        let folder = desk_for(&page);
        for script in blocks(&page, "sh").filter(is_ours).chain(inline) {
            let whole = script.starts_with("for ").then_some(vec![&*script]);
            whole.unwrap_or(script.lines().collect()).iter().for_each(|s| assert_runs(&folder, s));
            tried += 1;
        }
    }
    assert!(tried > 20, "{tried}");
}

#[test]
fn the_transcripts_of_the_manual_are_true() {
    let mut tried = 0;
    for page in pages() {
        let (folder, transcripts) = (desk_for(&page), String::from_iter(blocks(&page, "console")));
        for exchange in format!("\n{transcripts}").split("\n$ ").skip(1) {
            let (script, shown) = exchange.split_once('\n').unwrap_or((exchange, ""));
            let run = ending(shell(&folder, script));
            let printed = if run.status > 0 && run.out.is_empty() { &run.err } else { &run.out };
            assert_eq!(printed.trim_end(), shown.trim_end(), "{script}");
            tried += 1;
        }
    }
    assert!(tried > 5, "{tried}");
}

#[test]
fn the_puzzle_files_of_the_manual_are_read() {
    let files: Vec<_> = pages().iter().flat_map(|page| blocks(page, "toml")).collect();
    assert!(files.len() > 4);
    for file in files {
        run_on(if file.contains("board") { "count -" } else { "count - -b 8" }, &file).answer();
    }
}

#[test]
fn the_links_of_the_manual_lead_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading.chars().filter(|&c| c.is_alphanumeric() || c == ' ' || c == '-');
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let others = ["CHANGELOG.md", "CONTRIBUTING.md"].map(PathBuf::from);
    for page in [pages(), pages_in("crates".as_ref()), others.into()].concat() {
        for sample in samples(&page) {
            let Sample::Link(link) = sample else { continue };
            let (file, section) = link.split_once('#').unwrap_or((&link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            // The project is on no package index, so a link to its page there would lead nowhere.
            assert!(!link.contains("/standoff"), "{page:?} links to {link}");
            if link.starts_with("https://") {
                continue;
            }
            assert!(target.exists(), "{page:?} links to {link}");
            let is_section = |s: &Sample| matches!(s, Sample::Heading(h) if anchor(h) == section);
            assert!(
                section.is_empty() || samples(&target).iter().any(is_section),
                "{page:?} links to {link}"
            );
        }
    }
}

#[test]
fn every_help_has_examples_that_run() {
    for command in commands().into_iter().chain([String::new()]) {
        let (help, folder) = (answer(&format!("{command} --help")), desk());
        let lines = help.lines().skip_while(|line| *line != "Examples:").skip(1);
        // A remark may follow an example, after a wide gap.
        let examples = lines.map_while(|line| line.strip_prefix("  ")?.split("   ").next());
        let examples: Vec<_> = examples.collect();
        assert!(!examples.is_empty(), "{command}");
        examples.into_iter().for_each(|example| assert_runs(&folder, example));
    }
}
