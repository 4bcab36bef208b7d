//! The flags that say which solutions count as one.

use clap::Args;
use standoff_core::UpTo;
use standoff_request::Classes;
use standoff_text::source::Text;

use super::{Offered, Typed};

#[derive(Args)]
pub struct ClassArgs {
    /// Treat solutions that are rotations or reflections of each other as one
    #[arg(long)]
    distinct: bool,

    /// Like --distinct, but also treat solutions as one if they differ by a shift round a wrapped board (shifts), by a swap of kinds (kinds), or by either (shifts,kinds)
    #[arg(long, value_name = "MAPS", value_parser = Typed(Offered::new(UpTo::ALL)), hide_possible_values = true)]
    up_to: Vec<Text>,
}

impl ClassArgs {
    pub fn classes(&self) -> Classes {
        Classes { distinct: self.distinct, up_to: self.up_to.clone() }
    }
}
