//! The colours of regions, as `0xrrggbb`. They are all light, so that pieces show on them.

use svgtypes::Color;

/// For regions whose labels name no colour.
pub const SHADES: [u32; 12] = [
    0xf6c9c0, 0xc3ddf2, 0xfbe9a9, 0xc9e6c0, 0xdccdee, 0xfbd5aa, 0xbde6df, 0xf4cde4, 0xe0e0dc,
    0xe2eaa9, 0xc6cbf0, 0xe2ceb5,
];

/// The colours that emoji have. As words too, these go before those of CSS, whose green and purple
/// are dark, and whose brown is nearly red.
const COMMON: [(&str, &str, u32); 13] = [
    ("red", "🟥🔴❤♥", 0xf58276),
    ("orange", "🟧🟠🧡🔶", 0xffb866),
    ("yellow", "🟨🟡💛", 0xfbee7a),
    ("green", "🟩🟢💚", 0x93d98a),
    ("blue", "🟦🔵💙🔷", 0x86b3fa),
    ("purple", "🟪🟣💜", 0xbf9bea),
    ("brown", "🟫🟤🤎", 0xc09a78),
    ("black", "⬛⚫🖤", 0x8c8c8c),
    ("white", "⬜⚪🤍", 0xffffff),
    ("pink", "🩷", 0xffc2dc),
    ("lightblue", "🩵", 0xbfe6f7),
    ("grey", "🩶", 0xcccccc),
    ("teal", "", 0x7fd1cf),
];

/// The colour that a label stands for: an emoji, a light or dark shade of such a colour, or a name or `#rrggbb`
/// of CSS.
pub fn named(label: &str) -> Option<u32> {
    let word = label.to_lowercase().replace([' ', '-', '_'], "").replace("gray", "grey");
    let is_meant = |name: &str, emoji: &str| {
        name == word || word.parse().is_ok_and(|c: char| emoji.contains(c))
    };
    if let Some(&(.., colour)) = COMMON.iter().find(|(name, emoji, _)| is_meant(name, emoji)) {
        return Some(colour);
    }
    for (shade, towards, share) in [("light", u8::MAX, 0.35), ("dark", 0, 0.2)] {
        if let Some((.., colour)) = COMMON.iter().find(|it| word.strip_prefix(shade) == Some(it.0))
        {
            let mixed = |it: u8| (f32::from(it) * (1.0 - share) + f32::from(towards) * share) as u8;
            return Some(u32::from_be_bytes(colour.to_be_bytes().map(mixed)) & 0xff_ffff);
        }
    }
    let Color { red, green, blue, alpha: u8::MAX } = word.parse().ok()? else { return None };
    // A dark colour goes towards white until it is as light as the darkest of those above.
    let lightness = 0.3 * f32::from(red) + 0.59 * f32::from(green) + 0.11 * f32::from(blue);
    let share = ((150.0 - lightness) / (256.0 - lightness)).max(0.0);
    let [red, green, blue] = [red, green, blue].map(|c| c + (f32::from(u8::MAX - c) * share) as u8);
    Some(u32::from_be_bytes([0, red, green, blue]))
}

#[cfg(test)]
mod tests {
    use super::named;

    #[test]
    fn labels_that_name_a_colour_get_it() {
        assert_eq!(named("🟥"), named("Red"));
        assert_eq!(named("gray"), named("🩶"));
        assert_eq!(named("sky blue"), Some(0x87ceeb));
        assert_eq!(named("#FFCC00"), Some(0xffcc00));
        assert_eq!(named("navy"), Some(0x8f8fc7));
        assert_eq!(["A", "1", "", "transparent", "🐱"].map(named), [None; 5]);
    }
}
