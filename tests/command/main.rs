//! The command, run as users run it.

mod boards;
mod check;
mod compare;
mod counting;
mod cover;
mod known;
mod messages;
mod output;
mod pictures;
mod process;
mod saved_files;
mod solve;
mod standoff;
mod trace;
