//! The command, run as users run it.

mod blocking;
mod boards;
mod check;
mod checkpoints;
mod compare;
mod counting;
mod cover;
mod damage;
mod folder;
mod guesses;
mod known;
mod large;
mod limits;
mod manual;
mod messages;
mod output;
mod pasted;
mod pictures;
mod placements;
mod process;
mod saved_files;
mod shards;
mod shipped;
mod solve;
mod standoff;
mod trace;
