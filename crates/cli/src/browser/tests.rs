//! The browser on a screen in memory.

use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;
use standoff_core::{Board, Puzzle, Square, Standard};
use standoff_request::{Limits, Subject};
use standoff_text::read::file;
use standoff_text::source::Text;

use super::Browser;

fn subject(side: u32, piece: Standard, amount: u64) -> Subject {
    let text = format!("name = \"Test\\u001b[31m\"\nboard = {side}\npieces.{piece} = {amount}");
    Subject::new(file::parse(&Text::new("test", text)).unwrap()).unwrap()
}

fn open(side: u32, piece: Standard, amount: u64) -> Browser {
    let (mut subject, limits) =
        (subject(side, piece, amount), Limits { threads: Some(1), ..Limits::default() });
    subject.description.name = None;
    Browser::new(subject, limits, false).unwrap()
}

/// Two rooks on the board that these keys describe.
fn open_board(keys: &str) -> Browser {
    let text = format!("board = {{ {keys} }}\npieces.rook = 2");
    let subject = Subject::new(file::parse(&Text::new("test", text)).unwrap()).unwrap();
    Browser::new(subject, Limits { threads: Some(1), ..Limits::default() }, false).unwrap()
}

impl Browser {
    fn screen(&mut self, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| self.draw(frame)).unwrap();
        let rows = terminal.backend().buffer().content.chunks(width.max(1).into());
        let rows = rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| format!("{}\n", row.trim())).collect()
    }

    /// Types the keys, and returns the first screen that shows `expected`.
    #[track_caller]
    fn after(&mut self, keys: &str, expected: &str) -> String {
        for key in keys.chars() {
            let key = match key {
                '\n' => KeyCode::Enter,
                '$' => KeyCode::End,
                '\x1b' => KeyCode::Esc,
                key => KeyCode::Char(key),
            };
            assert!(self.press(key).is_continue());
        }
        loop {
            self.tick(Instant::now());
            let screen = self.screen(80, 24);
            if screen.contains(expected) {
                return screen;
            }
            assert!(self.is_busy(), "`{expected}` is missing from\n{screen}");
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

#[test]
fn a_wall_shows_its_clue() {
    let akari = Subject::new(file::parse(&Text::new("test", ".2.\n.#.")).unwrap()).unwrap();
    let limits = Limits { threads: Some(1), ..Limits::default() };
    Browser::new(akari, limits, false).unwrap().after("", "R  2  R");
}

#[test]
fn it_shows_the_first_solution_with_the_total_and_the_keys() {
    let mut browser = open(4, Standard::Queen, 4);
    let screen = browser.after("", "solution 1 of 2");
    let second = "4  .  .  Q  .\n3  Q  .  .  .\n2  .  .  .  Q\n1  .  Q  .  .\n";
    let first = "4  .  Q  .  .\n3  .  .  .  Q\n2  Q  .  .  .\n1  .  .  Q  .\na  b  c  d\n";
    assert!(screen.contains(first) && screen.contains("n next") && screen.contains("q quit"));
    browser.after("n", second);
    browser.after("?", "the last solution");
    assert!(browser.press(KeyCode::Char('q')).is_break());
}

#[test]
fn every_way_to_a_solution_shows_the_one_with_its_number() {
    let mut browser = open(8, Standard::Queen, 8);
    let listed: Vec<_> = browser.puzzle.solutions().map(Result::unwrap).collect();
    let back = "p".repeat(40);
    for (keys, number) in [("", 1), ("nnn", 4), ("g70\n", 70), (&back, 30), ("$", 92), ("17\n", 17)]
    {
        browser.after(keys, &format!("solution {number} of 92"));
        assert_eq!(browser.gallery.placement(), Some(&listed[number - 1]));
    }
    browser.after("93\n", "There is no solution 93.");
    browser.after("0\n", "The first solution is 1.");
    browser.after("r", "Q = queen");
    let drawn = listed.iter().position(|solution| Some(solution) == browser.gallery.placement());
    browser.after("", &format!("solution {} of 92", drawn.unwrap() + 1));
    browser.after("d$", "distinct solution 12 of 12");
    browser.after("d", "\nsolution 1 of 92");
}

#[test]
fn a_puzzle_without_solutions_says_so() {
    let mut browser = open(3, Standard::Queen, 3);
    browser.after("nprd$5\n", "no solution, proved");
    browser.after("ts", "The search is over: 0 solutions.");
}

#[test]
fn solutions_are_shown_while_a_hopeless_count_runs() {
    let mut browser = open(24, Standard::Queen, 24);
    browser.after("n", "solution 2 of … (counting");
    browser.after("r", "Looking for a random solution");
    browser.after("\x1bn", "solution 3 of …");
    open(16, Standard::King, 16).after("nn", "solution 3 of ");
}

#[test]
fn the_cursor_shows_attacks_and_attackers() {
    let mut browser = open(4, Standard::Queen, 4);
    browser.after("", "solution 1 of 2");
    let screen = browser.after("kk", "a2: the queen attacks 9 squares");
    assert!(
        screen.contains("4  *  Q  *  .\n3  *  *  .  Q\n2  Q  *  *  *\n1  *  *  Q  ."),
        "{screen}"
    );
    assert!(browser.after("j", "a1: empty, attacked from a2 c1").contains("[Q]"));
}

#[test]
fn the_search_steps_both_ways_and_plays() {
    let mut browser = open(4, Standard::Queen, 4);
    let screen = browser.after("tnn", "try queen b1: attacked by the queen on a1");
    assert!(screen.contains("1 [Q]?Q? .  ."), "{screen}");
    browser.after("p", "place queen a1");
    browser.after("pp", "step 0,");
    browser.after("s", "This is solution 1.");
    browser.after("p", "0 solutions so far");
    browser.after("n++++++ ", "This is solution 2.");
    browser.after("s", "The search is over: 2 solutions.");
}

#[test]
fn a_large_board_scrolls_with_the_cursor() {
    let mut browser = open(60, Standard::Rook, 2);
    browser.after("", "showing a1-y19");
    assert!(browser.after("lLLLLLLKKKKKK", "showing aj42-bh60").contains("bh60: "));
}

#[test]
fn the_cursor_keeps_to_a_leaning_file_and_goes_from_layer_to_layer() {
    let mut hexagon = open_board("shape = 'hexagon', size = 3");
    hexagon.after("", "solution 1");
    for (keys, square) in [("l", "c1: "), ("kk", "c3: "), ("L", "e3: "), ("k", "d4: ")] {
        hexagon.after(keys, square);
    }
    let mut tesseract = open_board("size = '2^4'");
    tesseract.after("", "solution 1");
    for (keys, square) in [("l", "a1.1.2: "), ("ll", "a1.2.2: "), ("kk", "a1.2.1: ")] {
        tesseract.after(keys, square);
    }
}

#[test]
fn every_screen_can_be_drawn_at_every_small_size() {
    let squares =
        (0..9).map(|at| (Square::new(at % 3, at / 3), ["🟥", "long", "\x1b"][at as usize % 3]));
    let board = Board::new(3, 3).unwrap().with_regions(squares).unwrap();
    let regions = Puzzle::builder(board).piece(Standard::Rook, 3).build().unwrap();
    let regions = Browser::new(
        Subject { puzzle: regions, ..subject(3, Standard::Rook, 3) },
        Limits::default(),
        true,
    )
    .unwrap();
    let shapes = ["shape = 'triangle', size = 28", "size = '3^4'"].map(open_board);
    for mut browser in [regions, open(30, Standard::King, 2)].into_iter().chain(shapes) {
        for (keys, expected) in [
            ("", "solution 1"),
            ("lLK", ""),
            ("g12", ""),
            ("\x1bt", "step 0"),
            ("nn", ""),
            ("?", ""),
        ] {
            browser.after(keys, expected);
            for (width, height) in
                (0..12).chain([23, 61]).flat_map(|w| (0..17).map(move |h| (w, h)))
            {
                assert!(!browser.screen(width, height).contains('\x1b'));
            }
        }
    }
}

#[test]
fn the_search_waits_where_it_was_left() {
    let mut browser = open(4, Standard::Queen, 4);
    browser.after("t", "step 0");
    browser.after("nnnn", "step 4");
    browser.after("t", "solution 1 of 2");
    browser.after("t", "step 4");
}

#[test]
fn the_keys_fit_one_line_of_eighty_columns() {
    let mut browser = open(4, Standard::Queen, 4);
    for keys in ["", "t"] {
        let screen = browser.after(keys, "q quit");
        assert!(screen.lines().last().unwrap().starts_with("n "), "{screen}");
    }
}
