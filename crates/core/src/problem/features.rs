//! What a problem asks of an engine, beyond choices that clash.

use enumset::{EnumSet, EnumSetType, enum_set};
use fixedbitset::FixedBitSet;

use super::{Cardinality, Graph, Problem};

/// An engine lists those that it handles, and never sees a problem that has another.
#[derive(Debug, EnumSetType)]
pub(crate) enum Feature {
    /// So many of some choices.
    Cardinalities,
    /// A choice that counts more than once in a cardinality constraint.
    Weights,
    /// A choice that counts in several cardinality constraints.
    OverlappingCardinalities,
    /// At least one of some choices.
    Clauses,
    /// A choice that places other than one piece, or choices that are not one for each piece.
    Orbits,
    /// A rule on how many pieces attack.
    AttackCounts,
    /// An attack that a third piece changes.
    Blocking,
    /// The pieces hang together by their attacks.
    Connection,
    /// The value of an objective must be so good.
    Threshold,
}

pub(crate) type Features = EnumSet<Feature>;

/// Cardinality constraints of every sort, on single pieces or on orbits.
pub(crate) const CARDINALITIES: Features = enum_set!(
    Feature::Cardinalities | Feature::Weights | Feature::OverlappingCardinalities | Feature::Orbits
);
/// All that is a linear constraint on the choices.
pub(crate) const LINEAR: Features = enum_set!(CARDINALITIES | Feature::Clauses);

/// Those, and all that a [`Propagator`](super::Propagator) applies.
pub(crate) const PROPAGATED: Features = enum_set!(
    LINEAR | Feature::AttackCounts | Feature::Blocking | Feature::Connection | Feature::Threshold
);

impl Problem {
    pub(crate) fn features(&self) -> Features {
        // No `..`: a new field does not compile until it is a feature, or is passed over here
        // because an engine is right without it.
        let Self {
            graph,
            taken,
            open,
            cardinalities,
            clauses,
            attack_rules,
            connection,
            threshold,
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

        let mut features = Features::empty();
        let mut counted = FixedBitSet::with_capacity(self.choices());
        for Cardinality { members, least: _, most: _ } in cardinalities {
            features |= Feature::Cardinalities;
            for &(choice, weight) in members {
                features.extend((weight != 1).then_some(Feature::Weights));
                features.extend(counted.put(choice).then_some(Feature::OverlappingCardinalities));
            }
        }
        features.extend((!clauses.is_empty()).then_some(Feature::Clauses));
        if let Some(rules) = attack_rules {
            features.extend(rules.counts().then_some(Feature::AttackCounts));
            features.extend(rules.has_rays().then_some(Feature::Blocking));
        }
        if let Some(sight) = connection {
            features |= Feature::Connection;
            features.extend(sight.has_rays().then_some(Feature::Blocking));
        }
        features.extend(threshold.is_some().then_some(Feature::Threshold));
        let mut choices = open.ones().chain(taken.iter().copied());
        let has_orbits = places.is_some() || choices.any(|choice| pieces[choice].len() != 1);
        features.extend(has_orbits.then_some(Feature::Orbits));
        features
    }
}
