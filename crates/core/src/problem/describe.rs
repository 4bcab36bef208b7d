//! A problem's part in the fingerprint of a saved count.

use itertools::Itertools;

use super::{Cardinality, Graph, Problem};
use crate::model::Result;
use crate::runtime::{Fingerprint, Run};

/// Marks what follows as the attacks of the rule `connected`.
const CONNECTED: u64 = u64::MAX;

impl Problem {
    /// The kinds, in the order of their choices.
    pub(super) fn order_of_kinds(&self) -> Vec<usize> {
        self.graph.pieces.iter().flatten().map(|piece| piece.kind).unique().collect()
    }

    /// Adds all that decides the solutions. A new field must add nothing while it is empty, so that
    /// saved counts still match.
    pub(crate) fn describe(
        &self,
        has_open_amount: impl Fn(usize) -> bool,
        print: &mut Fingerprint,
        run: &Run,
    ) -> Result<()> {
        // No `..`: a new field does not compile until it is dealt with.
        let Self {
            graph,
            taken,
            open,
            cardinalities,
            clauses,
            attack_rules,
            connection,
            // It follows from the objective, which `Merit::describe` adds.
            threshold: _,
            symmetries: _,
            shift: _,
        } = self;
        let Graph {
            pieces,
            clashes: _,
            folded_ends: _,
            places,
            pattern: _,
            fewest_pieces: _,
            _lease,
        } = &**graph;

        print.add_places(taken.iter().copied());
        for choice in open.ones() {
            run.check()?;
            let is_open = has_open_amount(pieces[choice][0].kind);
            print.add_places([choice, is_open.into()].into_iter().chain(self.rivals(choice)));
        }
        print.add_places([cardinalities.len(), clauses.len()]);
        let in_order = cardinalities
            .iter()
            .sorted_by_key(|cardinality| (&cardinality.members, cardinality.least));
        for Cardinality { members, least, most } in in_order {
            print.add([*least, *most].map(u64::from));
            print.add_places(members.iter().map(|&(choice, _)| choice));
            if members.iter().any(|&(_, weight)| weight != 1) {
                print.add(members.iter().map(|&(_, weight)| weight.into()));
            }
        }
        clauses.iter().for_each(|clause| print.add_places(clause.iter().copied()));
        for orbit in places.iter().flat_map(|places| places.iter()) {
            print.add_places(orbit.iter().copied());
        }
        attack_rules.iter().for_each(|rules| rules.describe(&self.order_of_kinds(), print));
        if let Some(sight) = connection {
            print.add([CONNECTED]);
            sight.describe(&self.order_of_kinds(), print);
        }
        Ok(())
    }
}
