//! The built-in pieces.

use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use super::{Moves, Piece, betza};
use crate::model::{Board, Error, Square};

macro_rules! standard_pieces {
    ($($variant:ident $symbol:literal $betza:literal $($alias:literal)*;)*) => {
        /// The five chess pieces, well-known fairy and shogi pieces, and the blocker, which attacks
        /// nothing and may be attacked under every rule.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
        #[strum(serialize_all = "kebab-case")]
        #[non_exhaustive]
        pub enum Standard {
            $(#[doc = concat!("Its moves are `\"", $betza, "\"`.")] $variant,)*
        }

        impl Standard {
            /// Every built-in piece. A later release may have more.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its moves in Betza notation; nothing for the blocker.
            pub fn betza(self) -> &'static str {
                match self { $(Self::$variant => $betza,)* }
            }

            /// Its other names.
            pub fn aliases(self) -> &'static [&'static str] {
                match self { $(Self::$variant => &[$($alias),*],)* }
            }

            fn letter(self) -> char {
                match self { $(Self::$variant => $symbol,)* }
            }
        }
    };
}

standard_pieces! {
    Queen       'Q' "Q";
    Rook        'R' "R";
    Bishop      'B' "B";
    Knight      'N' "N";
    King        'K' "K";
    Pawn        'P' "fF";
    Amazon      'A' "QN" "superqueen" "maharajah";
    Chancellor  'C' "RN" "empress" "marshal";
    Archbishop  'H' "BN" "princess" "cardinal";
    Nightrider  'I' "NN" "knightrider";
    Centaur     'U' "KN";
    DragonKing  'D' "RF" "crowned-rook";
    DragonHorse 'O' "BW" "crowned-bishop";
    Gold        'G' "WfF" "gold-general";
    Silver      'V' "FfW" "silver-general";
    Lance       'L' "fR";
    ShogiKnight 'J' "fN";
    SemiQueen   'M' "RfrBblB";
    Wazir       'W' "W";
    Ferz        'F' "F" "fers";
    Alfil       'E' "A";
    Dabbaba     'D' "D";
    Camel       'C' "C";
    Zebra       'Z' "Z";
    Giraffe     'G' "(4,1)";
    Antelope    'T' "(4,3)";
    Star        'S' "K";
    Grasshopper 'G' "gQ";
    Cannon      'C' "pR" "pao";
    Mao         'M' "nN" "horse";
    Elephant    'E' "nA";
    Blocker     'P' "";
}

impl Standard {
    /// The five pieces of the classic puzzles.
    pub const CHESS: [Self; 5] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::King];

    /// The piece with this name or other name, as [`same_name`] compares them. The letters
    /// `K`, `Q`, `R`, `B` and `N` are names, and so are the chess glyphs.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.trim().trim_end_matches(['\u{fe0e}', '\u{fe0f}']);
        Some(match name {
            "Q" | "q" | "♕" | "♛" => Self::Queen,
            "R" | "r" | "♖" | "♜" => Self::Rook,
            "B" | "b" | "♗" | "♝" => Self::Bishop,
            "N" | "n" | "♘" | "♞" => Self::Knight,
            "K" | "k" | "♔" | "♚" => Self::King,
            "♙" | "♟" => Self::Pawn,
            _ => *Self::ALL.iter().find(|piece| {
                let mut names = piece.aliases().iter().copied().chain([piece.name()]);
                names.any(|known| is_form_of(&folded(name), &folded(known)))
            })?,
        })
    }

    pub(crate) fn as_moves(self) -> &'static Moves {
        static READ: [OnceLock<Moves>; Standard::ALL.len()] = [const { OnceLock::new() }; _];
        READ[self as usize].get_or_init(|| {
            let (text, mut moves) = (self.betza(), Moves::none());
            if !text.is_empty() {
                betza::read(text, 0..text.len(), &mut moves).expect("built-in moves are valid");
            }
            moves
        })
    }
}

/// Whether two names are one, apart from case, a plural, spaces, hyphens and underscores.
///
/// ```
/// assert!(standoff_core::same_name("Dragon Kings", "dragon-king"));
/// ```
pub fn same_name(a: &str, b: &str) -> bool {
    let (a, b) = (folded(a), folded(b));
    is_form_of(&a, &b) || is_form_of(&b, &a)
}

/// What all the forms of a name have in common, to look it up by. Other names may share it.
pub fn name_stem(name: &str) -> String {
    folded(name).trim_end_matches(['s', 'e', 'i', 'y']).to_owned()
}

fn folded(name: &str) -> String {
    let letters = name.chars().filter(|&c| !c.is_whitespace() && c != '-' && c != '_');
    letters.flat_map(char::to_lowercase).collect()
}

/// Whether `word` is `singular` or its plural.
fn is_form_of(word: &str, singular: &str) -> bool {
    match word.strip_prefix(singular) {
        Some("" | "s") => true,
        Some("es") => singular.ends_with(['s', 'z', 'x', 'h', 'o']),
        _ => singular.strip_suffix('y').is_some_and(|stem| word.strip_prefix(stem) == Some("ies")),
    }
}

impl Piece for Standard {
    fn name(&self) -> &str {
        <&'static str>::from(self)
    }

    fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
        self.as_moves().attacks(board, from)
    }

    fn symbol(&self) -> char {
        self.letter()
    }

    fn moves(&self) -> Option<Moves> {
        Some(self.as_moves().clone())
    }

    fn supports(&self, board: &Board) -> bool {
        self.as_moves().objection(board).is_none()
    }
}

impl fmt::Display for Standard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a name as [`Standard::named`] does.
impl FromStr for Standard {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let span = 0..name.len();
        Self::named(name).ok_or_else(|| Error::UnknownPiece { name: name.into(), span })
    }
}
