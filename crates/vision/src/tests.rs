//! Boards are drawn in the styles of apps and newspapers, and must be read back.

use std::io::Cursor;

use fastrand::Rng;
use image::{ImageFormat, RgbImage};
use itertools::{Itertools, iproduct};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Rect, Stroke, Transform};

use super::*;

const COLOURS: [u32; 11] = [
    0xbfa0e0, 0xffc58f, 0x90b8ff, 0xaee09a, 0xdcdcdc, 0xff8066, 0xe8f080, 0xb8b09c, 0xe09cc0,
    0x9cd0d8, 0x5ce8c8,
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Bordered,
    Thin,
    Tiles,
    Unruled,
    Print,
    DarkPrint,
}

struct Game {
    side: usize,
    regions: Vec<usize>,
    marks: Vec<Mark>,
}

impl Game {
    /// The regions grow from a square in each row.
    fn new(random: &mut Rng) -> Self {
        let side = random.usize(5..=11);
        let mut grown = vec![None; side * side];
        (0..side).for_each(|row| grown[row * side + random.usize(..side)] = Some(row));
        while grown.contains(&None) {
            let (at, step) = (random.usize(..side * side), [1, side][random.usize(..2)]);
            if at + step < grown.len() && (step == side || (at + 1) % side > 0) {
                let region = grown[at].or(grown[at + step]);
                grown[at] = grown[at].or(region);
                grown[at + step] = grown[at + step].or(region);
            }
        }
        let order = grown.iter().unique().collect_vec();
        let regions =
            grown.iter().map(|it| order.iter().position(|&other| other == it).unwrap()).collect();
        let mark = |_| {
            [Mark::Piece, Mark::Cross, Mark::Cross, Mark::Cross].get(random.usize(..14)).copied()
        };
        Self {
            side,
            regions,
            marks: (0..side * side).map(mark).map(|it| it.unwrap_or(Mark::Blank)).collect(),
        }
    }

    /// The board fills a square of this size from a corner.
    fn draw(&self, screen: &mut Pixmap, style: Style, [left, top, size]: [f32; 3]) {
        let (side, pitch) = (self.side, size / self.side as f32);
        let view = Transform::from_scale(pitch, pitch).post_translate(left, top);
        let (paper, ink) =
            if style == Style::DarkPrint { (0x181818, 0xffffff) } else { (0xffffff, 0x101010) };
        let fill = |screen: &mut Pixmap, [x, y, width, height]: [f32; 4], colour| {
            let path = PathBuilder::from_rect(Rect::from_xywh(x, y, width, height).unwrap());
            screen.fill_path(&path, &paint(colour), FillRule::Winding, view, None);
        };
        let squares =
            || iproduct!(0..side, 0..side).map(|(y, x)| (y * side + x, x as f32, y as f32));
        let is_print = matches!(style, Style::Print | Style::DarkPrint);
        fill(
            screen,
            [0.0, 0.0, side as f32, side as f32],
            if style == Style::Tiles { paper } else { 0x707070 },
        );
        for (at, x, y) in squares() {
            let gap = match style {
                Style::Tiles => 0.06,
                Style::Unruled => -0.01,
                _ => 0.012,
            };
            let colour = if is_print { paper } else { COLOURS[self.regions[at]] };
            fill(screen, [x + gap, y + gap, 1.0 - 2.0 * gap, 1.0 - 2.0 * gap], colour);
            let mut path = PathBuilder::new();
            match self.marks[at] {
                Mark::Blank => continue,
                Mark::Cross => [-0.15, 0.15].into_iter().for_each(|arm| {
                    path.move_to(x + 0.35, y + 0.5 - arm);
                    path.line_to(x + 0.65, y + 0.5 + arm);
                }),
                Mark::Piece => {
                    path.move_to(x + 0.28, y + 0.7);
                    let crown = [
                        (0.24, 0.36),
                        (0.4, 0.5),
                        (0.5, 0.28),
                        (0.6, 0.5),
                        (0.76, 0.36),
                        (0.72, 0.7),
                    ];
                    crown.into_iter().for_each(|(u, v)| path.line_to(x + u, y + v));
                    path.close();
                }
            }
            let stroke = Stroke { width: 0.05, ..Stroke::default() };
            screen.stroke_path(&path.finish().unwrap(), &paint(ink), &stroke, view, None);
        }
        for (at, x, y) in squares().filter(|_| is_print || style == Style::Bordered) {
            if at % side > 0 && self.regions[at - 1] != self.regions[at] {
                fill(screen, [x - 0.035, y - 0.035, 0.07, 1.07], ink);
            }
            if at >= side && self.regions[at - side] != self.regions[at] {
                fill(screen, [x - 0.035, y - 0.035, 1.07, 0.07], ink);
            }
        }
    }

    fn alone(&self, style: Style) -> Pixmap {
        let mut screen = Pixmap::new(500, 500).unwrap();
        self.draw(&mut screen, style, [0.0, 0.0, 500.0]);
        screen
    }
}

fn paint(colour: u32) -> Paint<'static> {
    let ([_, red, green, blue], mut paint) = (colour.to_be_bytes(), Paint::default());
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

/// A light or a dark screen, with some bars for its buttons.
fn screen(random: &mut Rng) -> Pixmap {
    let mut screen = Pixmap::new(600, 1100).unwrap();
    screen.fill(
        [Color::from_rgba8(244, 241, 236, 255), Color::from_rgba8(27, 31, 35, 255)]
            [random.usize(..2)],
    );
    for top in [0.0, 90.0, 150.0, 950.0, 1030.0] {
        let bar =
            Rect::from_xywh(random.f32() * 200.0, top, 150.0 + random.f32() * 250.0, 40.0).unwrap();
        screen.fill_rect(bar, &paint(0x145abe), Transform::identity(), None);
    }
    screen
}

fn saved(screen: &Pixmap, format: ImageFormat) -> Vec<u8> {
    let rgb = screen.data().chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
    let mut file = Cursor::new(Vec::new());
    RgbImage::from_raw(screen.width(), screen.height(), rgb)
        .unwrap()
        .write_to(&mut file, format)
        .unwrap();
    file.into_inner()
}

fn reading(screen: &Pixmap) -> Result<Reading, Unreadable> {
    read(&decode(&saved(screen, ImageFormat::Png)).unwrap())
}

#[test]
fn each_style_is_read_alone_and_on_a_screen() {
    use Style::*;
    let seeds = std::env::var("STANDOFF_SEEDS").map_or(18, |seeds| seeds.parse().unwrap());
    let mut refused = Vec::new();
    for (seed, style) in
        (0..seeds).zip([Bordered, Thin, Tiles, Unruled, Print, DarkPrint].into_iter().cycle())
    {
        let random = &mut Rng::with_seed(seed);
        let game = Game::new(random);
        let mut image = game.alone(style);
        if random.u8(..3) > 0 {
            image = screen(random);
            game.draw(
                &mut image,
                style,
                [
                    20.0 + random.f32() * 40.0,
                    250.0 + random.f32() * 100.0,
                    450.0 + random.f32() * 70.0,
                ],
            );
        }
        let format =
            [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP][seed as usize / 6 % 3];
        match read(&decode(&saved(&image, format)).unwrap()) {
            Ok(read) if read.doubts.is_empty() => {
                assert_eq!((read.regions, read.marks), (game.regions, game.marks), "{seed}")
            }
            _ => refused.push((seed, style)),
        }
    }
    assert!(refused.len() as u64 <= seeds / 18, "{refused:?}");
}

#[test]
fn colours_are_named_as_a_player_would() {
    let game =
        Game { side: 4, regions: (0..16).map(|at| at / 4).collect(), marks: vec![Mark::Blank; 16] };
    assert_eq!(
        reading(&game.alone(Style::Thin)).unwrap().colours.unwrap(),
        ["purple", "orange", "blue", "green"]
    );
    assert_eq!(reading(&game.alone(Style::Print)).unwrap().colours, None);
    let greens = colour_names::names(&[[60, 130, 80], [150, 210, 130]]);
    assert_eq!(greens.unwrap(), ["dark-green", "light-green"]);
}

#[test]
fn a_square_that_is_tinted_or_blotted_is_named() {
    let game =
        Game { side: 5, regions: (0..25).map(|at| at / 5).collect(), marks: vec![Mark::Blank; 25] };
    let doubts = |[x, y, width, height]: [f32; 4], colour| {
        let mut image = game.alone(Style::Thin);
        image.fill_rect(
            Rect::from_xywh(x, y, width, height).unwrap(),
            &paint(colour),
            Transform::identity(),
            None,
        );
        reading(&image).unwrap().doubts
    };
    assert_eq!(doubts([102.0, 2.0, 96.0, 96.0], 0xaf88d8), [Doubt::Colours(6, vec![1])]);
    assert_eq!(doubts([220.0, 146.0, 60.0, 8.0], 0), [Doubt::Mark(vec![7])]);
}

#[test]
fn a_part_of_a_board_or_two_boards_are_refused() {
    let random = &mut Rng::with_seed(1);
    let (game, mut cut, mut both) =
        (Game::new(random), Pixmap::new(500, 430).unwrap(), screen(random));
    game.draw(&mut cut, Style::Tiles, [0.0, 0.0, 500.0]);
    assert!(
        matches!(reading(&cut), Err(Unreadable::Size(columns, rows)) if columns == game.side && rows < columns)
    );
    assert_eq!(reading(&both).unwrap_err(), Unreadable::NoBoard);
    game.draw(&mut both, Style::Thin, [100.0, 200.0, 350.0]);
    Game::new(random).draw(&mut both, Style::Thin, [100.0, 580.0, 350.0]);
    assert_eq!(reading(&both).unwrap_err(), Unreadable::SeveralBoards);
}

#[test]
fn a_damaged_or_oversized_file_is_refused() {
    let image = Game::new(&mut Rng::with_seed(1)).alone(Style::Thin);
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let file = saved(&image, format);
        assert!(
            matches!(decode(&file[..file.len() * 9 / 10]), Err(DecodeError::Damaged(_))),
            "{format:?}"
        );
    }
    let mut huge = saved(&image, ImageFormat::Jpeg);
    let size = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap() + 5;
    huge[size..size + 4].copy_from_slice(&[0x20, 0, 0x20, 0]);
    assert_eq!(decode(&huge).err(), Some(DecodeError::TooManyPixels));
    huge.resize(LARGEST_FILE + 1, 0);
    assert_eq!(decode(&huge).err(), Some(DecodeError::TooManyBytes));
}

#[test]
fn a_board_that_is_cut_off_at_two_sides_is_not_taken_for_a_smaller_one() {
    // The last row and column are one region, so what is left has as many regions as rows.
    let regions = iproduct!(0..6, 0..6).map(|(y, x)| if x == 5 { 5 } else { y }).collect();
    let game = Game { side: 6, regions, marks: vec![Mark::Blank; 36] };
    for style in [Style::Bordered, Style::Thin, Style::Tiles, Style::Print] {
        let mut cut = Pixmap::new(560, 560).unwrap();
        game.draw(&mut cut, style, [0.0, 0.0, 600.0]);
        assert_eq!(reading(&cut).unwrap_err(), Unreadable::CutOff, "{style:?}");
    }
}

#[test]
fn a_pointer_or_a_disc_is_not_taken_for_a_piece() {
    let game =
        Game { side: 5, regions: (0..25).map(|at| at / 5).collect(), marks: vec![Mark::Blank; 25] };
    let mut pointer = PathBuilder::new();
    pointer.move_to(235.0, 125.0);
    [
        (235.0, 172.0),
        (246.0, 160.0),
        (254.0, 176.0),
        (260.0, 172.0),
        (253.0, 157.0),
        (267.0, 157.0),
    ]
    .into_iter()
    .for_each(|(x, y)| pointer.line_to(x, y));
    for figure in [pointer.finish(), PathBuilder::from_circle(250.0, 150.0, 22.0)] {
        let mut image = game.alone(Style::Thin);
        image.fill_path(
            &figure.unwrap(),
            &paint(0),
            FillRule::Winding,
            Transform::identity(),
            None,
        );
        assert_eq!(reading(&image).unwrap().doubts, [Doubt::Mark(vec![7])]);
    }
}
