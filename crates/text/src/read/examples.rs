//! The puzzles of `configs/`, built into the program.

use super::suggest;
use crate::failure::Result;
use crate::phrase::Phrase;
use crate::source::Text;

/// A puzzle file that comes with the program.
pub struct Example {
    /// The file's name, without `.toml`.
    pub name: &'static str,
    /// Its contents.
    pub text: &'static str,
}

macro_rules! examples {
    ($($name:literal),* $(,)?) => {
        &[$(Example {
            name: $name,
            text: include_str!(concat!(env!("CONFIGS"), $name, ".toml")),
        }),*]
    };
}

/// In the order of a tour: the chess pieces, other pieces and boards, regions, covers and armies,
/// pieces that block, groups and objectives, and other boards.
pub const EXAMPLES: &[Example] = examples![
    "eight-queens",
    "n-queens",
    "completion-1850",
    "eight-rooks",
    "eight-bishops",
    "eight-knights",
    "sixteen-kings",
    "mixed-7x7",
    "most-bishops",
    "any-knights",
    "amazons",
    "nightriders",
    "limited-rook",
    "rook-plus-king",
    "torus-queens",
    "walls",
    "daily-queens",
    "star-battle",
    "five-queens-cover",
    "twelve-knights-cover",
    "peaceable-queens",
    "queens-and-knights",
    "nine-queens",
    "grasshoppers",
    "two-sides",
    "queens-attacking-two",
    "total-cover",
    "mixed-cover",
    "real-set-cover",
    "diagonal-cover",
    "no-three-in-line",
    "akari",
    "fewest-covered",
    "valuable-army",
    "heaviest-squares",
    "connected-kings",
    "cube-queens",
    "hexagon-rooks",
];

impl Example {
    /// The example of this name, which may be typed as its path in the repository.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name.trim().to_lowercase().replace([' ', '_'], "-");
        let name = name.trim_start_matches("configs/").trim_end_matches(".toml");
        EXAMPLES.iter().find(|example| example.name == name)
    }

    /// As [`Self::named`], with a message that suggests the nearest name.
    pub fn find(name: &Text) -> Result<&'static Self> {
        Self::named(name).ok_or_else(|| {
            let advice = match suggest::nearest(name, EXAMPLES.iter().map(|example| example.name)) {
                Some(nearest) => format!("did you mean `{nearest}`?").into(),
                None => Phrase::from("<ask examples> lists them"),
            };
            name.error(format!("there is no example called {}", name.quoted())).help(advice)
        })
    }

    /// The answer that its comment states.
    pub fn answer(&self) -> &'static str {
        self.text.lines().find_map(|line| line.strip_prefix("# Answer: ")).unwrap_or_default()
    }
}
