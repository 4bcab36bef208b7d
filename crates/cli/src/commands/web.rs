//! `web`: the page, served on this machine.

use std::net::{Ipv4Addr, TcpListener};

use clap::Args;
use standoff_request::Subject;
use standoff_text::failure::{Failure, Result, Status};

use crate::args::{LimitArgs, PuzzleArgs};
use crate::output::console;
use crate::output::sink::Sink;
use crate::{interrupt, server};

/// A browser keeps a saved game under the port, so the same one is best each time.
const USUAL_PORT: u16 = 8492;

const EXAMPLES: &str = "\
Examples:
  standoff web
  standoff web configs/star-battle.toml --port 0 --no-open

It listens on 127.0.0.1 alone, and serves until Ctrl-C. The address that it prints holds a secret,
without which it answers nothing.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("timeout", |arg| arg.help("Give up on a question after this long")))]
pub struct Web {
    /// The port; 0 picks a free one [default: 8492, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Do not open a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Web {
    pub fn run(&self) -> Result<Status> {
        let (limits, _) = self.limits.read()?;
        let description = self.puzzle.describe()?;
        let is_absent = description.has_only_size_and_stars()
            && description.size.is_none()
            && description.rules.stars.is_none();
        let subject = (!is_absent).then(|| Subject::new(description)).transpose()?;
        let start =
            subject.map(|it| it.description.keys(&it.puzzle).to_string()).unwrap_or_default();

        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = self.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        let cannot = |error| Failure::input(format!("cannot serve the page: {error}"));
        let listener =
            listener.map_err(|error| cannot(error).help("--port 0 picks a free port"))?;
        let (host, secret) =
            (listener.local_addr().map_err(cannot)?, server::Secret::new().map_err(cannot)?);
        Sink::print(format!("http://{host}{}\n", secret.path()).as_bytes())?;
        console::summary("The page is served until Ctrl-C");
        if self.port.is_none() && host.port() != USUAL_PORT {
            console::hint(&format!(
                "port {USUAL_PORT} is taken, perhaps by another `standoff web`. A browser keeps the games of each port apart, so those that you saved there are not on port {}",
                host.port()
            ));
        }
        if !self.no_open
            && open::that_detached(format!("http://{host}{}", secret.ticket_path())).is_err()
        {
            console::hint("no browser could be opened; give one that address");
        }
        server::serve(listener, secret, start, limits).map_err(cannot)?;
        interrupt::check().map(|()| Status::Answered)
    }
}
