//! The screen: a title, a headline, the board, a line of status, and the keys.

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};
use standoff_text::wording::printable;
use standoff_text::write::position;

use super::Browser;
use super::board::Board;
use super::scene::Scene;

/// A key, its word at the foot of the screen if it has one, and its line in the help.
type Key = (&'static str, &'static str, &'static str);

const GALLERY_KEYS: &[Key] = &[
    ("n", "next", "the next solution"),
    ("p", "back", "the previous solution"),
    ("g", "goto", "go to a number; or just type it"),
    ("r", "random", "a solution at random"),
    ("d", "distinct", "distinct solutions only, or all"),
    ("t", "trace", "watch the search"),
    ("Home", "", "the first solution"),
    ("End", "", "the last solution"),
];
const SEARCH_KEYS: &[Key] = &[
    ("n", "step", "one step on"),
    ("p", "back", "one step back"),
    ("space", "play", "play to the next solution, or pause"),
    ("+-", "", "play faster or slower"),
    ("s", "skip", "skip to the next solution"),
    (
        "m",
        "method",
        "start again with the next method; o marks a square that is left, x one just removed",
    ),
    ("t", "list", "back to the solutions"),
    ("Home", "", "start again"),
];
const SHARED_KEYS: &[Key] = &[
    ("←→", "move", "move a cursor that shows attacks; or h j k l"),
    ("HJKL", "", "move it ten squares"),
    ("Esc", "", "hide the cursor, and stop waiting or playing"),
    ("?", "help", "this list; any key closes it"),
    ("q", "quit", "quit"),
];

impl Browser {
    pub(super) fn draw(&mut self, frame: &mut Frame) {
        let mut area = frame.area();
        if self.shows_help {
            let line =
                |&(key, _, text): &Key| Line::from(vec![format!("{key:7}").bold(), text.into()]);
            let lines: Vec<_> = self.keys().map(line).collect();
            return frame.render_widget(Paragraph::new(lines), area);
        }
        let scene = self.stage();
        let (headline, status) = match &self.player {
            Some(player) => (player.headline(), scene.caption.clone().or(Some(player.status()))),
            None if self.is_pointing => (self.gallery.headline(), scene.caption.clone()),
            None => (self.gallery.headline(), self.gallery.status().or(scene.caption.clone())),
        };
        let status = match &self.number {
            Some(digits) => {
                let room = usize::from(area.width).saturating_sub(8).max(1);
                format!("Go to: {}_", &digits[digits.len().saturating_sub(room)..])
            }
            None => status.unwrap_or_else(|| self.legend()),
        };

        // On a small screen the title goes first, then all keys but two, then the status.
        let (width, is_roomy) = (area.width, area.height >= 14);
        let title = take_top(&mut area, is_roomy.into());
        let rows = if is_roomy { rows_for(&headline, width) } else { 1 };
        frame.render_widget(wrapped(&headline).bold(), take_top(&mut area, rows));
        let keys = self.key_lines(width, if is_roomy { 3 } else { 1 });
        let rows = if area.height > 3 { keys.len() as u16 } else { 0 };
        frame.render_widget(Paragraph::new(keys).centered(), take_bottom(&mut area, rows));
        let rows = if area.height > 2 || self.number.is_some() { 1 } else { 0 };
        let rows = if is_roomy && (width < 60 || self.player.is_some()) { 2 } else { rows };
        frame.render_widget(wrapped(&status), take_bottom(&mut area, rows));

        let board = Board { diagram: &self.diagram, scene: &scene, colour: self.colour };
        let part = board.draw(frame.buffer_mut(), area, &mut self.corner);
        let part = part.map(|part| format!(", showing {part}")).unwrap_or_default();
        frame.render_widget(wrapped(&format!("{}{part}", self.title)), title);
    }

    /// Puts the pieces and marks on the diagram.
    fn stage(&mut self) -> Scene {
        let step = self.player.as_ref().and_then(|player| player.step());
        let placement = match &self.player {
            Some(_) => step.map(|step| step.placement()),
            None => self.gallery.placement(),
        };
        let placement = placement.cloned().unwrap_or_else(|| position::givens(&self.puzzle));
        let scene = match self.cursor {
            Some(cursor) => Scene::of_cursor(&placement, cursor),
            None => step.map(Scene::of_step).unwrap_or_default(),
        };
        self.diagram.show(&placement);
        self.diagram.mark(&scene.marked);
        scene
    }

    /// Names the pieces that are drawn as letters.
    fn legend(&self) -> String {
        let letters = self.diagram.figures().iter().filter(|f| !self.colour || f.glyph.is_none());
        letters.map(|f| format!("{} = {}", f.symbol, f.name)).join(", ")
    }

    fn keys(&self) -> impl Iterator<Item = &'static Key> + use<> {
        if self.player.is_some() { SEARCH_KEYS } else { GALLERY_KEYS }.iter().chain(SHARED_KEYS)
    }

    /// The keys in at most `most` lines; if they need more, only the last two, help and quit.
    fn key_lines(&self, width: u16, most: usize) -> Vec<Line<'static>> {
        let keys: Vec<&Key> = match self.number {
            Some(_) => vec![&("Enter", "go", ""), &("Esc", "cancel", "")],
            None => self.keys().filter(|(_, word, _)| !word.is_empty()).collect(),
        };
        let all = flow(&keys, width.into());
        if all.len() <= most { all } else { flow(&keys[keys.len() - 2..], usize::MAX) }
    }
}

fn flow(keys: &[&Key], width: usize) -> Vec<Line<'static>> {
    let mut lines: Vec<Line> = Vec::new();
    for &&(key, word, _) in keys {
        let spans = [key.bold(), format!(" {word}").dim()];
        match lines.last_mut() {
            Some(line) if line.width() + key.chars().count() + word.len() + 3 <= width => {
                line.extend([Span::raw("  ")].into_iter().chain(spans));
            }
            _ => lines.push(Line::from_iter(spans)),
        }
    }
    lines
}

fn wrapped(text: &str) -> Paragraph<'static> {
    Paragraph::new(printable(text).into_owned()).centered().wrap(Wrap { trim: true })
}

/// Numbers of any size are shown whole, up to a few lines.
fn rows_for(text: &str, width: u16) -> u16 {
    match text.chars().count().div_ceil(width.max(1).into()) {
        0 | 1 => 1,
        rows => (rows + 1).min(5) as u16,
    }
}

fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let taken = Rect { height: rows.min(area.height), ..*area };
    (area.y, area.height) = (taken.bottom(), area.height - taken.height);
    taken
}

fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}
