//! A font, and the outline of one of its glyphs.

use std::cell::Cell;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, OnceLock};

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The units in an em. They are those of the built-in font, and other fonts are scaled to them.
pub const EM: f32 = 2048.0;

/// A font's picture of a missing character.
const BOX: GlyphId = GlyphId(0);

static BUILT_IN: LazyLock<Face> =
    LazyLock::new(|| Face::parse(file(), 0).expect("the font is valid"));

/// Gives the file of DejaVu Sans, where that is not built in.
pub static HOST_FONT: OnceLock<fn() -> Vec<u8>> = OnceLock::new();

thread_local! {
    static CHOSEN: Cell<Option<Font>> = const { Cell::new(None) };
}

fn file() -> &'static [u8] {
    match cfg!(all(feature = "host-font", target_arch = "wasm32")) {
        true => HOST_FONT.get().expect("the host has a font")().leak(),
        false => dejavu::sans::regular(),
    }
}

/// A font to letter pictures in. It is read once, and stays in memory.
#[derive(Clone, Copy)]
pub struct Font(pub(super) &'static Face<'static>);

impl Font {
    pub(super) fn built_in() -> Self {
        Self(&BUILT_IN)
    }

    /// The font of the innermost [`Self::letter`] on this thread.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn chosen() -> Option<Self> {
        CHOSEN.get()
    }

    /// Runs `draw`, and letters the pictures that it lays out in this font, as far as the font has their characters.
    pub fn letter<T>(self, draw: impl FnOnce() -> T) -> T {
        struct Restore(Option<Font>);
        impl Drop for Restore {
            fn drop(&mut self) {
                CHOSEN.set(self.0);
            }
        }
        let _outer = Restore(CHOSEN.replace(Some(self)));
        draw()
    }

    /// From its own units to ours.
    pub(super) fn scale(self) -> f32 {
        EM / f32::from(self.0.units_per_em())
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Font {}

impl Hash for Font {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Font").finish_non_exhaustive()
    }
}

/// A shape of a font, as it stands in a line.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Glyph {
    pub(super) font: Font,
    pub(super) id: GlyphId,
    /// How far it stands above its usual place, in the font's own units.
    pub(super) rise: i32,
    /// The characters that it stands for. Where several glyphs share some, the first has them all.
    pub text: String,
}

impl Glyph {
    /// Scripts that run from the right count as missing: set letter by letter they would be nonsense.
    pub(super) fn built_in(character: char) -> Self {
        let id = match character {
            '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}' => BOX,
            _ => BUILT_IN.glyph_index(character).unwrap_or(BOX),
        };
        Self { font: Font::built_in(), id, rise: 0, text: character.into() }
    }

    pub(super) fn is_box(&self) -> bool {
        self.id == BOX
    }

    /// Its number in the built-in font, if it is a plain glyph of that.
    pub fn number(&self) -> Option<u16> {
        (self.font == Font::built_in() && self.rise == 0).then_some(self.id.0)
    }

    pub fn advance(&self) -> f32 {
        f32::from(self.font.0.glyph_hor_advance(self.id).unwrap_or(0)) * self.font.scale()
    }

    /// What is added to the gap before the next glyph of the same font.
    pub(super) fn kerning(&self, next: &Self) -> f32 {
        let mut tables = self.font.0.tables().kern.into_iter().flat_map(|kern| kern.subtables);
        tables.find_map(|table| table.glyphs_kerning(self.id, next.id)).map_or(0.0, f32::from)
            * self.font.scale()
    }

    /// There is none if it is blank.
    pub fn outline(&self) -> Option<Path> {
        let (mut pen, scale) = (Pen(PathBuilder::new()), self.font.scale());
        self.font.0.outline_glyph(self.id, &mut pen)?;
        pen.0
            .finish()?
            .transform(Transform::from_scale(scale, scale).pre_translate(0.0, self.rise as f32))
    }
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, a: f32, b: f32, x: f32, y: f32) {
        self.0.quad_to(a, b, x, y);
    }

    fn curve_to(&mut self, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) {
        self.0.cubic_to(a, b, c, d, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
