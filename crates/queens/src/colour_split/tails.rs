//! What all the steps of a tally need to know.

use super::board::Quarter;
use super::bundles::Bundle;
use super::file_sets::FileSets;
use super::lanes::Lanes;
use crate::stop_check::StopCheck;

/// The tails that are to be added to heads.
pub(super) struct Tails<'a> {
    pub(super) quarter: &'a Quarter,
    pub(super) bundle: &'a Bundle,
    pub(super) lanes: &'a Lanes,
    pub(super) file_sets: &'a FileSets,
    pub(super) stop_check: &'a StopCheck<'a>,
}
