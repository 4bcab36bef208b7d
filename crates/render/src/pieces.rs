//! The pieces, each drawn in a box of 100 by 100: those of chess, a star, and lettered discs.

use std::rc::Rc;

use standoff_core::{Kind, Piece, Side, Standard};
use standoff_text::sides;

use super::drawing::{ACCENTS, Anchor, Colour, Drawing, INK, Outline, PAPER, Type, outline};
use super::font;
use super::page::Key;

const IVORY: Colour = Colour(0xfffdf7);
const EBONY: Colour = Colour(0x3b3733);
const STONE: Colour = Colour(0xa9a49c);
const PEN: f32 = 3.2;

/// A chess piece, from back to front.
struct Shape {
    piece: Standard,
    /// Each is filled and outlined.
    parts: &'static [&'static str],
    /// Centres and radii.
    balls: &'static [(f32, f32, f32)],
    /// Lines within the parts.
    details: &'static str,
}

const FOOT: &str = "M30 78L70 78Q77 79 77 87L23 87Q23 79 30 78Z";
const BAND: &str = "M31 68Q50 63 69 68Q66 73 69 78L31 78Q34 73 31 68Z";

const SHAPES: [Shape; 7] = [
    Shape {
        piece: Standard::Queen,
        parts: &[
            "M31 69Q26 50 16 31L34 51L32 21L45 48L50 16L55 48L68 21L66 51L84 31Q74 50 69 69Z",
            BAND,
            FOOT,
        ],
        balls: &[
            (15., 29., 4.6),
            (32., 19., 4.6),
            (50., 15., 4.6),
            (68., 19., 4.6),
            (85., 29., 4.6),
        ],
        details: "",
    },
    Shape {
        piece: Standard::King,
        parts: &[
            "M47 8L53 8L53 14L59 14L59 20L53 20L53 30L47 30L47 20L41 20L41 14L47 14Z",
            "M50 56C42 45 37 29 50 28C63 29 58 45 50 56Z",
            "M31 69C29 61 15 57 15 46C15 32 41 29 50 54C59 29 85 32 85 46C85 57 71 61 69 69Z",
            BAND,
            FOOT,
        ],
        balls: &[],
        details: "M50 54L50 64",
    },
    Shape {
        piece: Standard::Rook,
        parts: &[
            "M36 39L64 39L66 70L34 70Z",
            "M27 15L37 15L37 23L45 23L45 15L55 15L55 23L63 23L63 15L73 15L73 32L64 40L36 40L27 32Z",
            "M34 69L66 69L70 78L30 78Z",
            FOOT,
        ],
        balls: &[],
        details: "M29 32L71 32",
    },
    Shape {
        piece: Standard::Bishop,
        parts: &[
            "M42 66L58 66Q59 74 66 78L34 78Q41 74 42 66Z",
            "M50 19C62 28 69 37 69 46C69 53 65 58 61 61L39 61C35 58 31 53 31 46C31 37 38 28 50 19Z",
            "M37 60L63 60C68 60 68 68 63 68L37 68C32 68 32 60 37 60Z",
            FOOT,
        ],
        balls: &[(50., 14.5, 5.)],
        details: "M50 35L50 51M43 42L57 42",
    },
    Shape {
        piece: Standard::Knight,
        parts: &[
            "M33 78C33 64 47 59 49 46C44 51 38 51 34 54C31 57 29 61 25 60C20 59 15 55 16 50\
             C18 44 25 38 27 32C28 28 31 25 34 23L33 12L43 19L48 11L53 20C73 23 80 46 74 78Z",
            "M32 78L73 78Q79 79 79 87L25 87Q25 79 32 78Z",
        ],
        balls: &[(35.5, 33., 1.2)],
        details: "M22 51L23 50M49 46Q51 42 51 38M57 29C67 36 69 52 67 69",
    },
    Shape {
        piece: Standard::Pawn,
        parts: &[
            "M43 48L57 48Q57 68 68 78L32 78Q43 68 43 48Z",
            "M38 43L62 43C67 43 67 51 62 51L38 51C33 51 33 43 38 43Z",
            FOOT,
        ],
        balls: &[(50., 31., 12.)],
        details: "",
    },
    Shape {
        piece: Standard::Star,
        parts: &[
            "M50 19L58.5 41.3L82.3 42.5L63.8 57.5L70 80.5L50 67.5L30 80.5L36.2 57.5L17.7 42.5\
                  L41.5 41.3Z",
        ],
        balls: &[],
        details: "",
    },
];

/// A drawing for each kind, no two alike.
pub struct Figures {
    pub figures: Vec<Rc<Drawing>>,
    /// Empty where a chess player knows them all.
    pub legend: Vec<Key>,
}

impl Figures {
    /// The figures for squares with this `side`. On small ones, an outline would be too faint.
    pub fn new(kinds: &[Kind], side: f32) -> Self {
        let has_sides = kinds.iter().any(|kind| kind.side().is_some());
        let usual = match (has_sides, side < 20.0) {
            (true, _) => STONE,
            (_, true) => EBONY,
            _ => IVORY,
        };
        let (mut taken, mut discs, mut figures) = (Vec::new(), 0, Vec::new());
        for (number, kind) in (1..).zip(kinds) {
            let look = look(kind, usual)
                .filter(|(shape, colour)| !taken.contains(&(shape.piece, *colour)));
            figures.push(Rc::new(match look {
                Some((shape, colour)) => {
                    taken.push((shape.piece, colour));
                    shape.draw(colour)
                }
                None => {
                    discs += 1;
                    let accent = ACCENTS[(discs - 1) % ACCENTS.len()];
                    disc(kind.symbol(), number, kind.side().map_or(accent, colour_of))
                }
            }));
        }
        let is_familiar = discs == 0
            && kinds.iter().all(|kind| {
                if has_sides { kind.side().is_some() } else { own_shape(kind).is_some() }
            });
        let keys =
            kinds.iter().zip(&figures).map(|(kind, icon)| Key::new(icon.clone(), kind.name()));
        let legend = if is_familiar { Vec::new() } else { keys.collect() };
        Self { figures, legend }
    }
}

/// The shape of a built-in piece, unless its name has been given to other moves.
fn own_shape(kind: &Kind) -> Option<&'static Shape> {
    let piece =
        Standard::named(kind.name()).filter(|piece| piece.moves() == kind.piece().moves())?;
    SHAPES.iter().find(|shape| shape.piece == Standard::named(kind.noun()).unwrap_or(piece))
}

fn colour_of(side: Side) -> Colour {
    if side == Side::White { IVORY } else { EBONY }
}

/// Kinds that have a side or are called by one, and move as chess pieces, look the part. A blocker is
/// a grey pawn.
fn look(kind: &Kind, usual: Colour) -> Option<(&'static Shape, Colour)> {
    let shape_of = |piece| SHAPES.iter().find(|shape| shape.piece == piece);
    if let Some(side) = kind.side() {
        return Some((shape_of(sides::chess_piece(kind.piece())?)?, colour_of(side)));
    }
    if kind.is_blocker() {
        return Some((shape_of(Standard::Pawn)?, STONE));
    }
    if let Some(shape) = own_shape(kind) {
        return Some((shape, if kind.name() == Standard::Star.name() { EBONY } else { usual }));
    }
    let name = kind.name().to_lowercase();
    let (_, colour) = [("white", IVORY), ("black", EBONY)]
        .into_iter()
        .find(|(side, _)| name.starts_with(side))?;
    Some((SHAPES.iter().find(|shape| shape.piece.moves() == kind.piece().moves())?, colour))
}

impl Shape {
    fn draw(&self, colour: Colour) -> Drawing {
        let mut drawing = Drawing::default();
        let balls =
            self.balls.iter().map(|&(x, y, radius)| outline().circle((x, y), radius).clone());
        for part in self.parts.iter().map(|data| Outline::traced(data)).chain(balls) {
            drawing.fill(&part, colour);
            drawing.stroke(&part, INK, PEN);
        }
        if colour == EBONY && self.parts.contains(&BAND) {
            drawing.stroke(&Outline::traced("M35 68Q50 64 65 68M35 78L65 78"), IVORY, PEN * 0.7);
        }
        let contrast = if colour == EBONY { IVORY } else { INK };
        drawing.stroke(&Outline::traced(self.details), contrast, PEN * 0.9);
        drawing
    }
}

/// A disc with the symbol, or with the kind's number where the font cannot show that.
fn disc(symbol: char, number: usize, colour: Colour) -> Drawing {
    let (mut drawing, centre) = (Drawing::default(), (50.0, 50.0));
    drawing.fill(outline().circle(centre, 37.0), colour);
    drawing.stroke(outline().circle(centre, 37.0), INK, PEN);
    let ink = if colour == IVORY { INK } else { PAPER };
    drawing.stroke(outline().circle(centre, 31.0), ink, 1.6);
    let symbol = symbol.to_string();
    let is_legible = font::is_built_in(&symbol) && font::width(&symbol, 1.0) > 0.0;
    let label = if is_legible { symbol } else { format!("#{number}") };
    // Struck twice, for a bold letter.
    for x in [49.0, 51.0] {
        drawing.text_within(&label, (x, 50.0), Type::new(44.0, ink, Anchor::Middle), 46.0);
    }
    drawing
}
