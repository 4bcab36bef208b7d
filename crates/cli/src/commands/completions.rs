//! `completions`: a script that lets a shell complete commands and flags.

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use standoff_text::failure::{Result, Status};

use super::Cli;
use crate::output::sink::Sink;

const EXAMPLES: &str = "\
Examples:
  standoff completions bash > standoff.bash    then source it from ~/.bashrc
  standoff completions zsh > _standoff         then move it to a folder of $fpath
  standoff completions fish > standoff.fish    then move it to ~/.config/fish/completions";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell that is to read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(&self) -> Result<Status> {
        // The generator panics where a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "standoff", &mut script);
        Sink::print(&script)
    }
}
