//! Runs the built command.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

/// The command with these arguments, which are split at spaces outside single quotes.
pub fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_standoff"));
    for (position, stretch) in line.split('\'').enumerate() {
        match position % 2 {
            0 => command.args(stretch.split_whitespace()),
            _ => command.arg(stretch),
        };
    }
    command
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .env_remove("NO_COLOR")
        .env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn run(line: &str) -> Run {
    run_on(line, "")
}

/// Runs the command with `input` on standard input.
pub fn run_on(line: &str, input: impl AsRef<[u8]>) -> Run {
    let mut child = command(line).spawn().unwrap();
    // The command may rightly stop reading.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

/// The standard output of a run that succeeds.
#[track_caller]
pub fn answer(line: &str) -> String {
    run(line).answer()
}

/// The count of the puzzle in `file`.
#[track_caller]
pub fn count(file: impl AsRef<[u8]>) -> String {
    run_on("count -", file).answer().trim_end().to_owned()
}

impl Run {
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.status, 0, "{}", self.err);
        self.out
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Asserts that the run ended with `status` and no answer, and said all of `words`.
    #[track_caller]
    pub fn fails(&self, status: i32, words: &[&str]) {
        assert_eq!((self.status, self.out.as_str()), (status, ""), "{}", self.err);
        for word in words {
            assert!(self.err.contains(word), "`{word}` is missing from\n{}", self.err);
        }
    }
}
