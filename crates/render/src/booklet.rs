//! Puzzles to print and solve with a pencil, and then their solutions.

use itertools::Itertools;
use standoff_core::{Placement, Puzzle, Verdict};
use standoff_text::failure::{Failure, Result};

use standoff_text::wording::counted;
use standoff_text::write::diagram::Diagram;
use standoff_text::write::{caption, position};

use super::board::{self, Grid};
use super::document::{self, Card, Section, card_width};
use super::drawing::{Anchor, Drawing, GREY, INK, Type};
use super::pieces::Figures;
use super::position::{Position, listed};
use super::{Picture, Print, font, page};

const MOST_PUZZLES: usize = 500;

/// Columns and rows of a page, with the least side of a square for which they are chosen. A pencil
/// needs 25, which is 6.6 mm.
type Layout = (usize, usize, f32);
const PUZZLES: [Layout; 4] = [(2, 3, 34.0), (2, 2, 25.0), (1, 2, 25.0), (1, 1, 0.0)];
const SOLUTIONS: [Layout; 3] = [(3, 4, 11.0), (2, 3, 9.0), (1, 2, 0.0)];

/// Above a board, and beside or below it for the coordinates.
const CAPTION: f32 = 24.0;
const COORDINATES: f32 = 26.0;

/// Numbered puzzles for print, followed by their solutions on pages of their own.
#[derive(Clone, Debug)]
pub struct Booklet {
    title: Option<String>,
    entries: Vec<Entry>,
    print: Print,
}

#[derive(Clone, Debug)]
struct Entry {
    position: Position,
    diagram: Diagram,
    name: Option<String>,
    grade: Option<String>,
    /// What the pages of solutions show, and say of it.
    key: Option<(Placement, Option<&'static str>)>,
}

impl Booklet {
    /// A booklet with no puzzle yet.
    pub fn new(title: Option<&str>) -> Self {
        let title = title.filter(|title| !title.trim().is_empty());
        Self { title: title.map(Into::into), entries: Vec::new(), print: Print::default() }
    }

    /// Prints it as a setter has chosen. That holds for the puzzles that are added afterwards.
    #[must_use]
    pub fn with_print(self, print: &Print) -> Self {
        Self { print: print.clone(), ..self }
    }

    /// Fails if so many puzzles would be past the limit of 500, which is best known before they are made.
    pub fn check_room(puzzles: u64) -> Result<()> {
        match puzzles <= MOST_PUZZLES as u64 {
            true => Ok(()),
            false => Err(Failure::limit(format!(
                "{puzzles} puzzles are past the limit of {MOST_PUZZLES} in a booklet"
            ))),
        }
    }

    /// Fails if the puzzle's board is too large for a page.
    pub fn check_size(puzzle: &Puzzle) -> Result<()> {
        document::check_size(puzzle)
    }

    /// Adds a puzzle, which is shown with its givens. It fails past 500 puzzles or 64 squares a
    /// side, or if the solution is of another puzzle.
    pub fn add(
        &mut self,
        puzzle: &Puzzle,
        name: Option<&str>,
        grade: Option<&str>,
        solution: Option<&Placement>,
    ) -> Result<()> {
        let key = solution.map(|only| (only.clone(), None));
        self.push(Position::unsolved(puzzle), name, grade, key)
    }

    /// Adds a position, and what the pages of solutions are to show for its puzzle. It fails as
    /// [`Self::add`] does.
    pub fn add_position(
        &mut self,
        position: Position,
        name: Option<&str>,
        grade: Option<&str>,
        key: Option<&Verdict>,
    ) -> Result<()> {
        let puzzle = position.pieces.puzzle();
        let key = key.map(|verdict| match verdict {
            Verdict::None => (position::givens(puzzle), Some("no solution")),
            Verdict::Unique(only) => (only.clone(), None),
            Verdict::Several(one, _) => (one.clone(), Some("one of several")),
        });
        self.push(position, name, grade, key)
    }

    fn push(
        &mut self,
        position: Position,
        name: Option<&str>,
        grade: Option<&str>,
        key: Option<(Placement, Option<&'static str>)>,
    ) -> Result<()> {
        Self::check_room(self.entries.len() as u64 + 1)?;
        let puzzle = position.pieces.puzzle();
        Self::check_size(puzzle)?;
        key.iter().try_for_each(|key| board::check_pieces(puzzle, &key.0))?;
        let diagram = board::diagram(puzzle)?;
        let (name, grade) = (name.map(Into::into), grade.map(Into::into));
        self.entries.push(Entry {
            position: position.with_print(&self.print),
            diagram,
            name,
            grade,
            key,
        });
        Ok(())
    }

    /// Lays out what has been added. A puzzle that is alone has a page to itself, and no number.
    pub fn draw(&self) -> Picture {
        let (title, key_title, layouts) = match &self.entries[..] {
            [only] => (only.name.as_deref().unwrap_or("Puzzle"), "Solution", &PUZZLES[3..]),
            _ => ("Puzzles", "Solutions", &PUZZLES[..]),
        };
        let chosen = self.print.grid().map(|(columns, rows)| [(columns, rows, 0.0)]);
        let (title, layouts) =
            (self.title.as_deref().unwrap_or(title), chosen.as_ref().map_or(layouts, |only| only));
        let rules: Vec<_> =
            self.entries.iter().map(|entry| self.print.rules_of(entry.puzzle())).collect();
        let shared = rules.first().filter(|&first| rules.iter().all(|other| other == first));
        let mut puzzles =
            Section::new(title, &self.print.signed(shared.map_or("", String::as_str)), &[]);
        puzzles.most_rows = self.print.grid().map_or(usize::MAX, |(_, rows)| rows);
        let mut solutions = Section::new(key_title, self.title.as_deref().unwrap_or(""), &[]);
        let differ_in_stars =
            !self.entries.iter().map(|entry| caption::stars(entry.puzzle())).all_equal();
        let mut sentences = Vec::new();
        for (number, (entry, rules)) in (1..).zip(self.entries.iter().zip(&rules)) {
            let numbered =
                entry.name.as_ref().map_or(number.to_string(), |name| format!("{number}. {name}"));
            let label = if self.entries.len() == 1 { "" } else { &numbered };
            // A setter's own text is the same for all, so it cannot tell how many stars each one takes.
            let stars = caption::stars(entry.puzzle())
                .filter(|_| differ_in_stars)
                .map(|it| counted(it, "star"));
            let own_rules = if shared.is_some() { stars.as_deref().unwrap_or("") } else { rules };
            puzzles.cards.push(entry.puzzle_card(label, own_rules, layouts, &puzzles));
            let grade = entry.grade.as_ref().map(|grade| format!(", {grade}")).unwrap_or_default();
            let (board, pieces) = (page::board_name(entry.puzzle()), entry.position.description());
            sentences.push(format!("Puzzle {numbered}, {board}{grade}. {rules} {pieces}"));
            if let Some((pieces, remark)) = &entry.key {
                solutions.cards.push(entry.solution_card(label, pieces, *remark, &solutions));
                let remark = remark.map(|remark| format!(" ({remark})")).unwrap_or_default();
                sentences.push(format!("Solution {number}{remark}: {}.", listed(pieces)));
            }
        }
        let mut sections = vec![puzzles];
        sections.extend(Some(solutions).filter(|section| !section.cards.is_empty()));
        Picture {
            paper: self.print.paper,
            ..document::picture(title.into(), sentences.join(" "), &sections)
        }
    }
}

impl Entry {
    fn puzzle(&self) -> &Puzzle {
        self.position.pieces.puzzle()
    }

    /// The board in the first layout that has room for it, and the columns of that layout.
    /// `border` is kept free beside and below it.
    fn grid(&self, layouts: &[Layout], section: &Section, border: (f32, f32)) -> (Grid<'_>, usize) {
        let side = |&(columns, rows, _): &Layout| {
            let height = section.card_height(rows) - CAPTION - border.1;
            board::side_within(&self.diagram, card_width(columns) - border.0, height)
        };
        let layout = layouts.iter().find(|layout| side(layout) >= layout.2).unwrap_or(&layouts[0]);
        let side = ((side(layout) * 2.0).floor() / 2.0)
            .min(if self.position.print.per_page.is_some() { 72.0 } else { 48.0 });
        (Grid::new(&self.diagram, self.puzzle().board().wrap(), side).for_paper(), layout.0)
    }

    fn puzzle_card(&self, label: &str, rules: &str, layouts: &[Layout], section: &Section) -> Card {
        let style = Type::new(11.0, INK, Anchor::Middle);
        let lines =
            font::paragraph(rules, style.size, card_width(layouts[0].0.max(2))).len().min(4);
        let below = COORDINATES + lines as f32 * style.size * 1.4;
        let (grid, columns) = self.grid(layouts, section, (COORDINATES, below));
        let (width, (left, below)) = (card_width(columns), grid.margins());
        let x = ((width - grid.width) / 2.0).max(left).round();
        let (board, legend) = self.position.board(&grid);
        let mut card = Drawing::default();
        caption(&mut card, label, self.grade.as_deref(), (x, grid.width, width), 14.0);
        card.stamp(&board.into(), (x, CAPTION), 1.0);
        let mut y = CAPTION + grid.height + below;
        y += card.paragraph(rules, (width / 2.0, y), style, width);
        y += self.position.name_faults(&mut card, (left, y), width - left);
        if !legend.is_empty() {
            let (legend, height) = page::legend(&legend, width);
            card.stamp(&legend.into(), (0.0, y - 6.0), 1.0);
            y += height - 6.0;
        }
        Card { drawing: card.into(), height: y, columns }
    }

    fn solution_card(
        &self,
        label: &str,
        pieces: &Placement,
        remark: Option<&str>,
        section: &Section,
    ) -> Card {
        let (grid, columns) = self.grid(&SOLUTIONS, section, (8.0, 4.0));
        let (grid, width) = (grid.unlabelled(), card_width(columns));
        let corner = (((width - grid.width) / 2.0).round(), CAPTION);
        let mut card = Drawing::default();
        caption(&mut card, label, remark, (corner.0, grid.width, width), 12.0);
        // The puzzle's page has the legend.
        let (ground, Figures { figures, .. }) = grid.ground(self.puzzle().kinds());
        card.stamp(&ground.into(), corner, 1.0);
        grid.place(&mut card, &figures, pieces, corner);
        Card { drawing: card.into(), height: CAPTION + grid.height + 4.0, columns }
    }
}

/// A label over the left of a board and a remark over its right. Over a narrow board they take the
/// width of the card.
fn caption(
    card: &mut Drawing,
    label: &str,
    remark: Option<&str>,
    (left, board, whole): (f32, f32, f32),
    size: f32,
) {
    let (left, room) =
        if board < whole / 2.0 { (whole / 8.0, whole * 0.75) } else { (left, board) };
    let (y, small) = (CAPTION / 2.0 - 1.0, size * 0.88);
    let remark = font::wrap(remark.unwrap_or(""), small, room * 0.6, 1).concat();
    let label = font::wrap(label, size, room - font::width(&remark, small) - 6.0, 1).concat();
    card.text(&label, (left, y), Type::new(size, INK, Anchor::Start));
    card.text(&remark, (left + room, y), Type::new(small, GREY, Anchor::End));
}

#[cfg(test)]
mod tests {
    use standoff_format::read_puzzle;

    use super::*;

    #[test]
    fn twelve_graded_puzzles_take_three_pages_and_one_of_solutions() {
        let (puzzle, mut booklet) = (read_puzzle("board = 9").unwrap(), Booklet::new(None));
        let solution = puzzle.solve().unwrap();
        (0..12).for_each(|_| booklet.add(&puzzle, None, Some("hard"), solution.as_ref()).unwrap());
        let picture = booklet.draw();
        assert_eq!(picture.pages.len(), 4);
        assert_eq!(picture.svg().matches("label=\"hard\"").count(), 12);
    }

    #[test]
    fn the_solution_of_another_puzzle_is_refused() {
        let [small, large] = ["board = 4", "board = 5"].map(|file| read_puzzle(file).unwrap());
        let added = Booklet::new(None).add(&small, None, None, large.solve().unwrap().as_ref());
        assert!(!added.unwrap_err().is_limit());
    }

    #[test]
    fn an_empty_booklet_has_its_title_on_a_page() {
        let picture = Booklet::new(Some("Week")).draw();
        assert!(picture.pages.len() == 1 && picture.svg().contains("<g aria-label=\"Week\""));
    }
}
