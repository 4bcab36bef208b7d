//! The flags that say which solutions count as one.

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use standoff_core::UpTo;
use standoff_text::question::Classes;

#[derive(Debug, Args)]
pub struct ClassArgs {
    /// Take solutions that are rotations or reflections of each other as one
    #[arg(long)]
    distinct: bool,

    /// The same, and also under the shifts of a cylinder or torus, under swaps of kinds, or both: shifts,kinds
    #[arg(
        long,
        value_name = "MAPS",
        value_delimiter = ',',
        ignore_case = true,
        hide_possible_values = true
    )]
    #[arg(value_parser = PossibleValuesParser::new(UpTo::ALL.iter().map(UpTo::to_string)).try_map(|name| name.parse::<UpTo>()))]
    up_to: Vec<UpTo>,
}

impl ClassArgs {
    pub fn classes(&self) -> Classes {
        Classes { distinct: self.distinct, up_to: self.up_to.clone() }
    }
}
