//! The full-screen browser. A [`Browser`] is its whole state and knows no terminal: keys go in,
//! `view` draws it, and `terminal` runs the loop.

mod board;
mod gallery;
mod player;
mod scene;
mod task;
mod terminal;
#[cfg(test)]
mod tests;
mod view;

use std::ops::ControlFlow;
use std::time::Instant;

use gallery::Gallery;
use player::Player;
use ratatui::crossterm::event::KeyCode;
use standoff_core::{Puzzle, SearchMethod, Square};
use standoff_request::{Limits, Subject};
use standoff_text::failure::{Failure, Result};
use standoff_text::write::diagram::{Diagram, MOST_SQUARES, Spot, Window};
use task::Setting;

pub use terminal::{require_terminal, run};

/// How many squares a capital H, J, K or L moves the cursor.
const STRIDE: i32 = 10;

pub struct Browser {
    puzzle: Puzzle,
    setting: Setting,
    title: String,
    colour: bool,
    diagram: Diagram,
    gallery: Gallery,
    /// The search, while it is watched.
    player: Option<Player>,
    /// The search as it was left, while the solutions are shown.
    parked: Option<Player>,
    cursor: Option<Square>,
    /// Whether the latest key moved the cursor, whose caption then goes before all other news.
    is_pointing: bool,
    /// The lowest, leftmost spot in view.
    corner: Spot,
    /// The digits typed so far, while a number is asked for.
    number: Option<String>,
    shows_help: bool,
}

impl Browser {
    /// Starts the work in the background, and returns at once.
    pub fn new(subject: Subject, limits: Limits, colour: bool) -> Result<Self> {
        let (title, Subject { description, puzzle }) = (subject.title(), subject);
        let setting = Setting { puzzle: description, limits };
        let diagram = Diagram::new(&puzzle).ok_or_else(|| {
            let board = puzzle.board();
            Failure::limit(format!(
                "{board} is past the limit of {MOST_SQUARES} squares for browse"
            ))
            .help("`standoff solve` lists the squares of a solution")
        })?;
        let (layout, whole) = (diagram.layout(), diagram.layout().whole());
        let lowest_row = Window { rows: whole.rows.end - 1..whole.rows.end, ..whole };
        let corner =
            layout.squares_in(lowest_row).next().map(|it| layout.spot(it)).unwrap_or_default();
        Ok(Self {
            puzzle,
            title,
            colour,
            corner,
            diagram,
            gallery: Gallery::new(&setting, false),
            setting,
            player: None,
            parked: None,
            cursor: None,
            is_pointing: false,
            number: None,
            shows_help: false,
        })
    }

    /// Opens on the search by this method, in place of the solutions.
    pub fn watching(self, method: SearchMethod) -> Self {
        Self { player: Some(Player::new(&self.setting, method)), ..self }
    }

    /// Takes in what the background has found, and plays the steps that are due.
    fn tick(&mut self, now: Instant) {
        self.gallery.tick();
        if let Some(player) = &mut self.player {
            player.tick(now);
        }
    }

    fn is_busy(&self) -> bool {
        self.gallery.is_busy() || self.player.as_ref().is_some_and(Player::is_busy)
    }

    /// Acts on a key; `Break` is the wish to quit.
    fn press(&mut self, key: KeyCode) -> ControlFlow<()> {
        use KeyCode::{Char, Down, Esc, F, Left, Right, Tab, Up};
        self.is_pointing = false;
        match key {
            Char('q' | 'Q') => return ControlFlow::Break(()),
            _ if self.shows_help => self.shows_help = false,
            _ if self.number.is_some() => self.press_in_prompt(key),
            Char('?') | F(1) => self.shows_help = true,
            Left | Char('h') => self.move_cursor(-1, 0),
            Right | Char('l') => self.move_cursor(1, 0),
            Down | Char('j') => self.move_cursor(0, -1),
            Up | Char('k') => self.move_cursor(0, 1),
            Char('H') => self.move_cursor(-STRIDE, 0),
            Char('L') => self.move_cursor(STRIDE, 0),
            Char('J') => self.move_cursor(0, -STRIDE),
            Char('K') => self.move_cursor(0, STRIDE),
            Esc => {
                self.cursor = None;
                match &mut self.player {
                    Some(player) => player.pause(),
                    None => self.gallery.cancel(),
                }
            }
            Char('t') | Tab => {
                self.cursor = None;
                std::mem::swap(&mut self.player, &mut self.parked);
                match &mut self.parked {
                    Some(player) => player.pause(),
                    None => {
                        _ = self.player.get_or_insert_with(|| {
                            Player::new(&self.setting, SearchMethod::default())
                        })
                    }
                }
            }
            _ if self.player.is_some() => self.press_in_search(key),
            _ => self.press_in_gallery(key),
        }
        ControlFlow::Continue(())
    }

    fn press_in_gallery(&mut self, key: KeyCode) {
        use KeyCode::{Backspace, Char, End, Enter, Home, PageDown, PageUp};
        match key {
            Char('n' | ' ') | Enter | PageDown => self.gallery.next(),
            Char('p') | Backspace | PageUp => self.gallery.previous(),
            Home => self.gallery.first(),
            End => self.gallery.last(),
            Char('r') => self.gallery.random(),
            Char('d') => self.gallery.toggle_distinct(),
            Char('g') => self.number = Some(String::new()),
            Char(digit @ '0'..='9') => self.number = Some(digit.into()),
            _ => {}
        }
    }

    fn press_in_search(&mut self, key: KeyCode) {
        use KeyCode::{Backspace, Char, Enter, Home, PageDown, PageUp};
        let Some(player) = &mut self.player else { return };
        // The view follows the cursor while there is one, and now it is to follow the search.
        self.cursor = None;
        match key {
            Char('n') | Enter | PageDown => player.forward(),
            Char('p') | Backspace | PageUp => player.back(),
            Char(' ') => player.play_or_pause(),
            Char('s') => player.skip_to_solution(),
            Char('+' | '=') => player.change_speed(1),
            Char('-') => player.change_speed(-1),
            Home => *player = Player::new(&self.setting, player.method),
            Char('m') => {
                let mut later =
                    SearchMethod::ALL.iter().skip_while(|&&method| method != player.method).skip(1);
                let next = later.next().copied().unwrap_or_default();
                *player = Player::new(&self.setting, next);
            }
            _ => {}
        }
    }

    fn press_in_prompt(&mut self, key: KeyCode) {
        let Some(digits) = &mut self.number else { return };
        match key {
            KeyCode::Char(digit @ '0'..='9') => digits.push(digit),
            KeyCode::Backspace => _ = digits.pop(),
            KeyCode::Esc => self.number = None,
            KeyCode::Enter => {
                if let Some(Ok(number)) = self.number.take().map(|digits| digits.parse()) {
                    self.gallery.jump(number);
                }
            }
            _ => {}
        }
    }

    /// The first move only brings the cursor into view.
    fn move_cursor(&mut self, right: i32, up: i32) {
        let (layout, Spot { row, column }) = (self.diagram.layout(), self.corner);
        let step = |at, _| layout.moved(at, right.signum(), -up.signum());
        let moved = |at: Square| (0..right.abs().max(up.abs())).fold(at, step);
        let first = || {
            let row_in_view =
                |row| Window { rows: row..row + 1, columns: column..layout.whole().columns.end };
            (0..=row).rev().find_map(|row| layout.squares_in(row_in_view(row)).next())
        };
        self.is_pointing = true;
        self.cursor = self.cursor.map(moved).or_else(first);
    }
}
