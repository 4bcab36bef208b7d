//! Counts against the size of the board, on a logarithmic scale.
//!
//! Such a scale has no place for zero, so zeros get a band below it, and counts that were not
//! reached a band above. A line joins only neighbours that are both on the scale.

use std::rc::Rc;

use itertools::Itertools;
use standoff_core::Count;
use standoff_text::failure::{Failure, Result};

use super::drawing::{ACCENTS, Anchor, Colour, Drawing, GREY, INK, Outline, PAPER, Type, outline};
use super::page::{ICON, Key, Page};
use super::{Picture, font, magnitude};

const MOST_BOARDS: usize = 500;
const MOST_SERIES: usize = 12;

/// More markers along a line would run together and lose their shapes.
const MOST_MARKERS: usize = 40;

const WIDTH: f32 = 600.0;
const HEIGHT: f32 = 340.0;
const LABEL: f32 = 12.0;
const BAND_GAP: f32 = 10.0;
/// The height of one series' row in a band.
const BAND_ROW: f32 = 10.0;

/// With the colours, and filled or hollow, these tell the series apart also in grey.
const MARKERS: [&str; 6] = [
    "M50 30C77 30 77 70 50 70C23 70 23 30 50 30Z",
    "M32 32L68 32L68 68L32 68Z",
    "M50 26L73 67L27 67Z",
    "M50 25L73 50L50 75L27 50Z",
    "M50 74L73 33L27 33Z",
    "M43 28L57 28L57 43L72 43L72 57L57 57L57 72L43 72L43 57L28 57L28 43L43 43Z",
];

/// What is known of one count: the count, or why it is not known.
type Reading = Result<Count, &'static str>;

/// Its place on the scale, if it has one.
fn logarithm(reading: &Reading) -> Option<f64> {
    let count = reading.as_ref().ok().filter(|count| !count.is_zero())?;
    Some(magnitude::log10(&count.to_string()))
}

/// The name of its band, if it is not on the scale.
fn band_of(reading: &Reading) -> Option<&'static str> {
    reading.as_ref().map_or_else(|&why| Some(why), |count| count.is_zero().then_some("0"))
}

/// Some series of counts, over the same boards.
pub struct Chart {
    title: String,
    names: Vec<String>,
    /// Each board's name, and a reading for each series.
    boards: Vec<(String, Vec<Reading>)>,
}

impl Chart {
    /// Fails if the series, or the boards that are to come, are too many to draw.
    pub fn new(names: Vec<String>, mut boards: impl Iterator) -> Result<Self> {
        let past = if names.len() > MOST_SERIES {
            format!("{MOST_SERIES} lines")
        } else if boards.nth(MOST_BOARDS).is_some() {
            format!("{MOST_BOARDS} boards")
        } else {
            return Ok(Self {
                title: "Solutions by size of board".into(),
                names,
                boards: Vec::new(),
            });
        };
        Err(Failure::limit(format!("the comparison is past the limit of {past} in a chart"))
            .help("<option format=csv> holds any number"))
    }

    /// The same under another title, for counts of something other than solutions.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Adds a board such as `8x8`. For each series it has a count, or a word for why that is not known.
    pub fn add(
        &mut self,
        board: &str,
        counts: impl IntoIterator<Item = Result<Count, &'static str>>,
    ) {
        let readings = counts.into_iter().chain(std::iter::repeat(Err("unknown")));
        self.boards.push((with_times_signs(board), readings.take(self.names.len()).collect()));
    }

    /// Draws what has been added.
    pub fn draw(&self) -> Picture {
        let markers: Vec<_> = (0..self.names.len()).map(|series| Rc::new(marker(series))).collect();
        let bands = self.readings().filter_map(band_of).sorted().dedup().collect_vec();
        let (mut plot, mut y) = (Drawing::default(), 6.0);
        for band in bands.iter().filter(|&&band| band != "0") {
            y += self.draw_band(&mut plot, band, y, &markers) + BAND_GAP;
        }
        self.draw_scale(&mut plot, y, &markers);
        y += HEIGHT;
        if bands.contains(&"0") {
            y += BAND_GAP + self.draw_band(&mut plot, "0", y + BAND_GAP, &markers);
        }
        self.draw_boards(&mut plot, y);

        let left = bands.iter().map(|band| font::width(band, LABEL)).fold(40.0, f32::max) + 10.0;
        let mut body = Drawing::default();
        body.stamp(&plot.into(), (left.round(), 0.0), 1.0);
        let key = |(series, name): (usize, &String)| {
            let mut icon = Drawing::default();
            icon.stroke(&Outline::traced("M0 50L100 50"), colour(series), 8.0);
            icon.stamp(&markers[series], (0.0, 0.0), 1.0);
            Key::new(icon, name)
        };
        Picture::from(Page {
            title: self.title.clone(),
            subtitle: "on a logarithmic scale".to_owned(),
            description: self.description(),
            body,
            width: left + WIDTH + 24.0,
            height: y + 28.0,
            legend: self.names.iter().enumerate().map(key).collect(),
        })
    }

    fn readings(&self) -> impl Iterator<Item = &Reading> {
        self.boards.iter().flat_map(|(_, readings)| readings)
    }

    /// A series' readings, each with its distance from the left.
    fn series(&self, series: usize) -> impl Iterator<Item = (f32, &Reading)> {
        (0..).zip(&self.boards).map(move |(at, (_, readings))| (self.x(at), &readings[series]))
    }

    fn x(&self, board: usize) -> f32 {
        (board as f32 + 0.5) * WIDTH / self.boards.len() as f32
    }

    fn mark(&self, plot: &mut Drawing, marker: &Rc<Drawing>, x: f32, y: f32) {
        let side = (2.0 * WIDTH / self.boards.len() as f32).clamp(15.0, 19.0);
        plot.stamp(marker, (x - side / 2.0, y - side / 2.0), side / ICON);
    }

    fn draw_scale(&self, plot: &mut Drawing, top: f32, markers: &[Rc<Drawing>]) {
        let highest = self.readings().filter_map(logarithm).fold(1.0, f64::max);
        let step = decades_between_lines(highest);
        let ceiling = (highest / step as f64).ceil() as usize * step;
        let y = |logarithm: f64| {
            top + HEIGHT - 8.0 - (HEIGHT - 12.0) * (logarithm / ceiling as f64) as f32
        };
        for exponent in (0..=ceiling).step_by(step) {
            let y = y(exponent as f64);
            plot.stroke(outline().line([(0.0, y), (WIDTH, y)]), Colour(0xdedbd6), 0.8);
            let label = match exponent {
                0 | 1 => 10usize.pow(exponent as u32).to_string(),
                _ => magnitude::power(exponent),
            };
            plot.text(&label, (-8.0, y), Type::new(LABEL + 1.0, INK, Anchor::End));
        }
        plot.stroke(outline().line([(0.0, top), (0.0, top + HEIGHT)]), INK, 1.0);
        for (series, marker) in markers.iter().enumerate() {
            let point = |(x, reading): (f32, &Reading)| Some((x, y(logarithm(reading)?)));
            let points: Vec<_> = self.series(series).map(point).collect();
            for joined in points.split(Option::is_none) {
                plot.stroke(outline().line(joined.iter().flatten().copied()), colour(series), 1.7);
                let spaced = joined.iter().step_by(self.boards.len().div_ceil(MOST_MARKERS));
                for &(x, y) in spaced.chain(joined.last()).flatten() {
                    self.mark(plot, marker, x, y);
                }
            }
        }
    }

    /// Gives each series that is in the band a row of its own, and returns the band's height.
    fn draw_band(&self, plot: &mut Drawing, band: &str, top: f32, markers: &[Rc<Drawing>]) -> f32 {
        let within =
            |series| self.series(series).filter(|(_, reading)| band_of(reading) == Some(band));
        let rows: Vec<_> = (0..markers.len()).filter(|&at| within(at).next().is_some()).collect();
        let height = (rows.len() + 1) as f32 * BAND_ROW;
        plot.tile(outline().rectangle((0.0, top), WIDTH, height), Colour(0xf3f1ed));
        plot.text(band, (-8.0, top + height / 2.0), Type::new(LABEL, INK, Anchor::End));
        for (row, series) in (1u8..).zip(rows) {
            let y = top + f32::from(row) * BAND_ROW;
            within(series).for_each(|(x, _)| self.mark(plot, &markers[series], x, y));
        }
        height
    }

    /// The lower axis, which names as many boards as have room.
    fn draw_boards(&self, plot: &mut Drawing, y: f32) {
        let widest =
            self.boards.iter().map(|(name, _)| font::width(name, LABEL)).fold(0.0, f32::max);
        let step = ((widest + 8.0) * self.boards.len() as f32 / WIDTH).ceil().max(1.0) as usize;
        let mut axis = outline();
        axis.line([(0.0, y), (WIDTH, y)]);
        for (at, (name, _)) in self.boards.iter().enumerate().step_by(step) {
            axis.line([(self.x(at), y), (self.x(at), y + 4.0)]);
            plot.text(name, (self.x(at), y + 15.0), Type::new(LABEL, GREY, Anchor::Middle));
        }
        plot.stroke(&axis, INK, 1.0);
    }

    fn description(&self) -> String {
        let sentence = |(series, name): (usize, &String)| {
            let mut counts = self.boards.iter().map(|(board, readings)| match &readings[series] {
                Ok(count) => format!("{board} {count}"),
                Err(why) => format!("{board} {why}"),
            });
            format!("{name}: {}.", counts.join(", "))
        };
        self.names.iter().enumerate().map(sentence).join(" ")
    }
}

/// `8×8` for `8x8`. The x of `hexagon` stays.
fn with_times_signs(board: &str) -> String {
    let follows_digit = |at: usize| board[..at].ends_with(|c: char| c.is_ascii_digit());
    board
        .char_indices()
        .map(|(at, c)| if c == 'x' && follows_digit(at) { '×' } else { c })
        .collect()
}

/// 1, 2, 5, 10, 20 and so on: the first that needs no more than ten lines.
fn decades_between_lines(highest: f64) -> usize {
    let mut steps = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    steps.find(|&step| highest <= 10.0 * step as f64).unwrap_or(highest as usize)
}

fn colour(series: usize) -> Colour {
    ACCENTS[series % ACCENTS.len()]
}

fn marker(series: usize) -> Drawing {
    let round = series / MARKERS.len();
    let shape = Outline::traced(MARKERS[(series + round) % MARKERS.len()]);
    let mut marker = Drawing::default();
    marker.fill(&shape, if round == 0 { colour(series) } else { PAPER });
    marker.stroke(&shape, colour(series), 6.0);
    marker
}
