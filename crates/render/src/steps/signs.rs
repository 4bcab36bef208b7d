//! What a panel puts on its squares. Each differs from the others in shape or weight, not only in colour.

use std::f32::consts::TAU;
use std::rc::Rc;

use crate::drawing::{Anchor, Colour, Drawing, GREEN, GREY, Outline, PAPER, RED, Type, outline};
use crate::ground;
use crate::page::ICON;

/// Darker in grey than any square for paper, and lighter than any sign.
pub const FOCUS: Colour = Colour(0xf7c23c);
const SUPPOSED: Colour = Colour(0x14549c);

pub struct Signs {
    /// Whether the focus is a frame, which leaves the colour of its square to be seen.
    pub keeps_colours: bool,
    pub focus: Rc<Drawing>,
    pub cross: Rc<Drawing>,
    pub new_cross: Rc<Drawing>,
    /// These two go behind a piece.
    pub new_piece: Rc<Drawing>,
    pub supposed: Rc<Drawing>,
    pub supposed_cross: Rc<Drawing>,
    pub fault: Rc<Drawing>,
}

impl Signs {
    pub fn new(keeps_colours: bool) -> Self {
        let [mut focus, mut cross, mut new_cross, mut new_piece, mut supposed, mut supposed_cross] =
            [(); 6].map(|()| Drawing::default());
        match keeps_colours {
            true => focus.stroke(outline().rectangle((11.0, 11.0), 78.0, 78.0), SUPPOSED, 6.0),
            false => focus.fill(outline().rectangle((0.0, 0.0), ICON, ICON), FOCUS),
        }
        cross.stroke(&Outline::traced("M39 39L61 61M61 39L39 61"), GREY, 4.5);
        new_cross.stroke(&Outline::traced("M29 29L71 71M71 29L29 71"), RED, 13.0);

        let ring = outline().circle((50.0, 50.0), 42.0).clone();
        new_piece.fill(&ring, PAPER);
        new_piece.stroke(&ring, GREEN, 9.0);
        let on_ring = |step: u8| {
            let (sine, cosine) = (TAU * f32::from(step) / 24.0).sin_cos();
            (50.0 + 42.0 * cosine, 50.0 + 42.0 * sine)
        };
        let mut dashes = outline();
        (0..24).step_by(2).for_each(|step| _ = dashes.line([on_ring(step), on_ring(step + 1)]));
        supposed.fill(&ring, PAPER);
        supposed.stroke(&dashes, SUPPOSED, 4.5);
        supposed_cross.stroke(
            &Outline::traced("M30 30L42 42M58 58L70 70M70 30L58 42M42 58L30 70"),
            SUPPOSED,
            8.0,
        );
        Self {
            keeps_colours,
            supposed_cross: supposed_cross.into(),
            fault: ground::fault().into(),
            focus: focus.into(),
            cross: cross.into(),
            new_cross: new_cross.into(),
            new_piece: new_piece.into(),
            supposed: supposed.into(),
        }
    }
}

/// `?` or a number, in the lower right corner of a supposed piece.
pub fn badge(text: &str) -> Rc<Drawing> {
    let (mut badge, centre) = (Drawing::default(), (76.0, 75.0));
    badge.fill(outline().circle(centre, 25.0), SUPPOSED);
    badge.text_within(text, centre, Type::new(40.0, PAPER, Anchor::Middle), 43.0);
    badge.into()
}
