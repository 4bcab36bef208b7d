//! Decodes a Star Battle address of puzz.link, which holds the whole puzzle.
//!
//! The query is `starbattle/WIDTH/HEIGHT/STARS/BORDERS`. The borders are bits in reading order,
//! five to a base-32 digit, highest first: those between neighbours in a row, and then, from a
//! fresh digit, those between neighbours in a column.

use standoff_core::Square;

use super::Regions;
use crate::failure::Result;
use crate::read::size::{self, Size};
use crate::read::values;
use crate::source::Text;

const FORM: &str = "an address is like https://puzz.link/p?starbattle/WIDTH/HEIGHT/STARS/BORDERS";

/// Whether the text is an address, and so no grid and no name of a file.
pub fn is_address(text: &str) -> bool {
    ["http://", "https://", "puzz.link/", "pzv.jp/"]
        .iter()
        .any(|start| text.trim_start().starts_with(start))
}

pub fn decode(address: &Text) -> Result<Regions> {
    let query = address.trim_end().split_once('?').map_or(&address[..0], |(_, query)| query);
    let fields: Vec<_> = query.split_terminator('/').map(|field| address.part(field)).collect();
    if let Some(genre) =
        fields.first().filter(|genre| !["starbattle", "starbattle_edit"].contains(&&***genre))
    {
        return Err(genre
            .error(format!("this is an address for {}, not for Star Battle", genre.quoted()))
            .help(FORM));
    }
    let [_, width, height, stars, digits] = fields.as_slice() else {
        return Err(address.error("this is not a whole Star Battle address").help(FORM));
    };
    let size = Size { width: size::side(width)?, height: size::side(height)? };
    let regions = Borders::read(digits, size)?.regions();
    let squares = (0..size.height)
        .rev()
        .flat_map(|rank| (0..size.width).map(move |file| Square::new(file, rank)));
    Ok(Regions {
        size: address.place().holds(size),
        labels: squares
            .zip(regions)
            .map(|(square, region)| (square, Square::file_name(region).to_uppercase()))
            .collect(),
        holes: Vec::new(),
        stars: Some(values::number(stars)?),
    })
}

struct Borders {
    width: usize,
    height: usize,
    bits: Vec<bool>,
    /// The first of the bits between neighbours in a column.
    second_part: usize,
}

impl Borders {
    fn read(digits: &Text, size: Size) -> Result<Self> {
        let (width, height) = (u64::from(size.width), u64::from(size.height));
        let first_part = ((width - 1) * height).div_ceil(5);
        let expected = first_part + (width * (height - 1)).div_ceil(5);
        let mut bits = Vec::new();
        for (at, digit) in digits.char_indices() {
            let value = digit.to_digit(32).ok_or_else(|| {
                digits.slice(at..at + 1).error(format!("`{digit}` is no digit of the borders"))
            })?;
            bits.extend((0..5).rev().map(|bit| value >> bit & 1 == 1));
        }
        if digits.len() as u64 != expected {
            let message = format!(
                "the borders of a {size} board take {expected} characters, but here are {}",
                digits.len()
            );
            return Err(digits.error(message).help("was the whole address copied?"));
        }
        Ok(Self {
            width: width as usize,
            height: height as usize,
            bits,
            second_part: first_part as usize * 5,
        })
    }

    /// The squares next to `at`, in reading order, with no border between.
    fn neighbours(&self, at: usize) -> impl Iterator<Item = usize> {
        let (row, column) = (at / self.width, at % self.width);
        let open_right = |at: usize| !self.bits[at - row];
        let open_below = |at: usize| !self.bits[self.second_part + at];
        [
            (column > 0 && open_right(at - 1)).then(|| at - 1),
            (column + 1 < self.width && open_right(at)).then(|| at + 1),
            (row > 0 && open_below(at - self.width)).then(|| at - self.width),
            (row + 1 < self.height && open_below(at)).then(|| at + self.width),
        ]
        .into_iter()
        .flatten()
    }

    /// The number of each square's region, in reading order.
    fn regions(&self) -> Vec<u32> {
        let mut regions = vec![None; self.width * self.height];
        let mut next = 0;
        for start in 0..regions.len() {
            if regions[start].is_some() {
                continue;
            }
            let mut reached = vec![start];
            while let Some(at) = reached.pop() {
                if regions[at].replace(next).is_none() {
                    reached.extend(self.neighbours(at));
                }
            }
            next += 1;
        }
        regions.into_iter().flatten().collect()
    }
}
