//! Takes over the terminal, runs the loop, and gives the terminal back however that ends.

use std::io::{self, BufWriter, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{env, panic};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute, style};
use standoff_text::failure::{Failure, Result};

use super::Browser;
use crate::interrupt;

/// How long a key is waited for, before the background and the signals get their turn.
const FRAME: Duration = Duration::from_millis(30);

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Fails unless standard output is a terminal that can be drawn on.
pub fn require_terminal() -> Result<()> {
    let cause = if !io::stdout().is_terminal() {
        "standard output is not one"
    } else if env::var_os("TERM").is_some_and(|name| name == "dumb") {
        "TERM is `dumb`"
    } else {
        return Ok(());
    };
    Err(Failure::input(format!("browse needs a terminal, but {cause}"))
        .help("`standoff solve --all` lists the solutions, and `solve --trace` the search"))
}

/// Shows the browser until the user quits, or a signal comes.
pub fn run(mut browser: Browser) -> Result<()> {
    style::force_color_output(browser.colour);
    interrupt::heed_hangup();
    let _screen = Screen::take().map_err(unusable)?;
    let backend = CrosstermBackend::new(BufWriter::new(io::stdout()));
    let mut terminal = Terminal::new(backend).map_err(unusable)?;
    let mut is_stale = true;
    // A panic on another thread gives the terminal back, and that ends the loop.
    while IS_TAKEN.load(Ordering::Relaxed) {
        interrupt::check()?;
        if std::mem::take(&mut is_stale) || browser.is_busy() {
            browser.tick(Instant::now());
            terminal.draw(|frame| browser.draw(frame)).map_err(unusable)?;
        }
        // All the waiting keys are taken before the next frame, so that a held key does not lag.
        while event::poll(if is_stale { Duration::ZERO } else { FRAME }).map_err(unusable)? {
            is_stale = true;
            let Event::Key(key) = event::read().map_err(unusable)? else { continue };
            match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                _ if key.kind == KeyEventKind::Release => {}
                (KeyCode::Char('c'), true) => return Err(Failure::interrupted()),
                (code, false) if browser.press(code).is_break() => return Ok(()),
                _ => {}
            }
        }
    }
    Err(Failure::input("the browser closed after an internal error"))
}

fn unusable(error: io::Error) -> Failure {
    Failure::input(format!("cannot use the terminal: {error}"))
}

/// The terminal in raw mode and on its other screen, until this is dropped or a thread panics.
struct Screen;

impl Screen {
    fn take() -> io::Result<Self> {
        // The message of a panic must come after the screen is back, or it vanishes with it.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
        }));
        terminal::enable_raw_mode()?;
        IS_TAKEN.store(true, Ordering::Relaxed);
        let screen = Self;
        execute!(io::stdout(), EnterAlternateScreen)?;
        Ok(screen)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if IS_TAKEN.swap(false, Ordering::Relaxed) {
        // If the terminal is gone there is nothing to restore.
        _ = terminal::disable_raw_mode();
        _ = execute!(io::stdout(), LeaveAlternateScreen, cursor::Show);
    }
}
