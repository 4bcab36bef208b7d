//! The fonts of this machine, which are looked up only when a picture needs one.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use fontdb::{Database, FaceInfo, ID, Source, Stretch, Style};
use itertools::Itertools;
use standoff_text::failure::{Failure, Result};
use ttf_parser::Face;

use super::face::Font;

#[derive(Default)]
struct Fonts {
    database: Database,
    /// Those of the system, the plainest first.
    installed: Vec<ID>,
    loaded: HashMap<ID, Font>,
    by_name: HashMap<String, Font>,
    /// The fonts that have filled a gap. They are tried first, so that a word keeps to one.
    used: Vec<Font>,
    missing: Vec<String>,
}

fn fonts() -> MutexGuard<'static, Fonts> {
    static FONTS: LazyLock<Mutex<Fonts>> = LazyLock::new(|| {
        let mut database = Database::new();
        database.load_system_fonts();
        let installed =
            database.faces().sorted_by_key(|&face| oddness(face)).map(|face| face.id).collect();
        Fonts { database, installed, ..Fonts::default() }.into()
    });
    FONTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// An upright face of the usual weight, without serifs, goes best with the built-in font.
fn oddness(face: &FaceInfo) -> impl Ord + use<> {
    let name = face.post_script_name.clone();
    let is_plain =
        face.style == Style::Normal && face.stretch == Stretch::Normal && !face.monospaced;
    (!is_plain, face.weight.0.abs_diff(400), !name.contains("Sans"), name)
}

/// Whether a font has an outline for each character. A font of coloured emoji has only bitmaps.
pub(super) fn covers(face: &Face, text: &str) -> bool {
    text.chars().filter(|&c| !super::is_invisible(c)).all(|c| {
        face.glyph_index(c).is_some_and(|id| {
            id.0 > 0 && (c.is_whitespace() || face.glyph_bounding_box(id).is_some())
        })
    })
}

/// A font of the system that has all of these characters.
pub(super) fn covering(text: &str) -> Option<Font> {
    let mut fonts = fonts();
    let known = fonts.used.iter().copied().find(|font| covers(font.0, text));
    if known.is_some() || fonts.missing.iter().any(|missing| missing == text) {
        return known;
    }
    let has_it =
        |data: &[u8], index| Face::parse(data, index).is_ok_and(|face| covers(&face, text));
    let id = fonts
        .installed
        .iter()
        .copied()
        .find(|&id| fonts.database.with_face_data(id, has_it) == Some(true));
    let found = id.and_then(|id| fonts.load(id));
    match found {
        Some(font) => fonts.used.push(font),
        None => fonts.missing.push(text.into()),
    }
    found
}

impl Fonts {
    fn load(&mut self, id: ID) -> Option<Font> {
        if !self.loaded.contains_key(&id) {
            let face = self
                .database
                .with_face_data(id, |data, index| Face::parse(data.to_vec().leak(), index));
            self.loaded.insert(id, Font(Box::leak(Box::new(face?.ok()?))));
        }
        self.loaded.get(&id).copied()
    }
}

impl Font {
    /// The font in a TrueType or OpenType file of this name, or else the installed family of this name.
    pub fn named(name: &str) -> Result<Self> {
        let mut fonts = fonts();
        if let Some(&font) = fonts.by_name.get(name) {
            return Ok(font);
        }
        let is_meant = |face: &FaceInfo| {
            face.families.iter().any(|(family, _)| family.eq_ignore_ascii_case(name.trim()))
        };
        let (id, why) = match Path::new(name).is_file() {
            true => (
                fonts.database.load_font_source(Source::File(name.into())).first().copied(),
                "is no TrueType or OpenType font",
            ),
            false => {
                let mut installed = fonts.installed.iter().copied();
                (
                    installed.find(|&id| fonts.database.face(id).is_some_and(is_meant)),
                    "is neither a file nor a font of this machine",
                )
            }
        };
        let font = id
            .and_then(|id| fonts.load(id))
            .ok_or_else(|| Failure::input(format!("`{name}` {why}")))?;
        fonts.by_name.insert(name.into(), font);
        Ok(font)
    }
}
