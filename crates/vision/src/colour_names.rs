//! What a player would call the colours of a board.

use color::{Oklch, OpaqueColor, Srgb};
use itertools::Itertools;

use crate::pixels::Rgb;

/// A different name for each colour, such as `purple` or `light-green`. There are none if four would share one.
pub(crate) fn names(colours: &[Rgb]) -> Option<Vec<String>> {
    let shade = |&[red, green, blue]: &Rgb| {
        OpaqueColor::<Srgb>::from_rgb8(red, green, blue).convert::<Oklch>()
    };
    let shades = colours.iter().map(|colour| shade(colour).components).collect_vec();
    let name = |own: usize| {
        let alike = (0..shades.len()).filter(|&other| family(shades[other]) == family(shades[own]));
        let alike = alike.sorted_by(|&a, &b| shades[b][0].total_cmp(&shades[a][0])).collect_vec();
        let prefixes: &[&str] = match alike.len() {
            1 => &[""],
            2 => &["light-", "dark-"],
            3 => &["light-", "", "dark-"],
            _ => return None,
        };
        Some(format!(
            "{}{}",
            prefixes[alike.iter().position(|&it| it == own)?],
            family(shades[own])
        ))
    };
    (0..shades.len()).map(name).collect()
}

fn family([lightness, chroma, hue]: [f32; 3]) -> &'static str {
    match hue as u32 {
        _ if chroma < 0.02 && lightness > 0.97 => "white",
        _ if chroma < 0.02 => "grey",
        35..115 if chroma < 0.05 && lightness < 0.8 || chroma < 0.12 && lightness < 0.68 => "brown",
        10..42 if lightness < 0.78 => "red",
        42..78 => "orange",
        78..122 => "yellow",
        122..175 => "green",
        175..228 => "teal",
        228..278 => "blue",
        278..320 => "purple",
        320..350 if lightness < 0.62 => "purple",
        _ => "pink",
    }
}
