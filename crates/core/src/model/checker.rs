//! The independent checker. It reads the puzzle as stated, and shares no table with the engines.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{
    Axis, Fault, FaultKind, Group, GroupOrigin, Kind, Mode, Placement, Puzzle, Rules, Square,
    Symmetric,
};

/// Every fault of a placement, with `max` and `min` read as `any`.
pub(crate) fn faults(placement: &Placement) -> Vec<Fault> {
    // No `..`: a new rule must be checked here before it compiles.
    // Who may attack whom, through what, which squares need cover, and the groups, the puzzle tells.
    let Rules {
        equal,
        total_cover,
        cover_times,
        symmetric,
        connected,
        per_rank: _,
        per_file: _,
        per_region: _,
        per_diagonal: _,
        per_line: _,
        groups: _,
        clues: _,
        only: _,
        attacks: _,
        attacked_by: _,
        cover: _,
        targets: _,
        allow_attacks: _,
        see_through: _,
        // Whether a placement is best, only a search can tell.
        maximize: _,
        minimize: _,
        values: _,
        weights: _,
    } = *placement.puzzle().rules();
    let mut faults = misplaced(placement);
    faults.extend(forbidden_attacks(placement));
    if placement.puzzle().rules().counts_attacks() {
        faults.extend(
            [false, true].into_iter().flat_map(|is_passive| attack_counts(placement, is_passive)),
        );
    }
    faults.extend(amounts(placement, equal));
    faults
        .extend(placement.puzzle().groups().iter().filter_map(|group| miscount(placement, group)));
    faults.extend(uncovered(placement, total_cover, cover_times.unwrap_or(1)));
    faults.extend(asymmetries(placement, symmetric));
    faults.extend(connected.then(|| disconnection(placement)).flatten());
    faults
}

fn misplaced(placement: &Placement) -> Vec<Fault> {
    let (puzzle, mut faults) = (placement.puzzle(), Vec::new());
    let board = puzzle.board();
    for (number, kind) in puzzle.kinds().iter().enumerate() {
        let Kind { piece, given, amount: _, symbol: _, is_blocker: _, is_crowned: _ } = kind;
        let (name, squares) = (piece.name(), placement.squares(number));
        for &square in squares.iter().filter(|&&square| !puzzle.may_stand(number, square)) {
            let place = match (board.is_wall(square), board.is_hole(square)) {
                (true, _) => "on a wall",
                (_, true) => "on a hole",
                _ => "outside the squares where it may stand",
            };
            let message = format!("the {name} on {square} is {place}");
            faults.push(Fault::new(FaultKind::Square, message, [square]));
        }
        for &square in given.iter().filter(|given| squares.binary_search(given).is_err()) {
            let message = format!("the given {name} on {square} is missing");
            faults.push(Fault::new(FaultKind::MissingGiven, message, [square]));
        }
    }
    let sharing = (0..puzzle.kinds().len()).map(|kind| placement.squares(kind)).kmerge();
    for (&square, _) in sharing.tuple_windows().filter(|(a, b)| a == b) {
        faults.push(Fault::new(FaultKind::Square, format!("two pieces share {square}"), [square]));
    }
    faults
}

/// A fault for each pair of pieces in which one attacks the other against the rules.
fn forbidden_attacks(placement: &Placement) -> Vec<Fault> {
    let puzzle = placement.puzzle();
    let pairs = if puzzle.is_large() && puzzle.is_plain_queens() {
        queens_in_line(placement)
    } else {
        forbidden_pairs(placement)
    };
    let name = |square| placement.at(square).map_or("piece", |kind| kind.noun());
    let is_star = |square| placement.at(square).is_some_and(|kind| kind.name() == "star");
    let describe = |&(from, to): &(Square, Square)| {
        let (attacker, target) = (name(from), name(to));
        let message = match pairs.contains(&(to, from)) {
            true if to < from => return None,
            true if is_star(from) && is_star(to) => {
                format!("the {attacker}s on {from} and {to} touch")
            }
            true => format!("the {attacker} on {from} and the {target} on {to} attack each other"),
            false => format!("the {attacker} on {from} attacks the {target} on {to}"),
        };
        Some(Fault::new(FaultKind::Attack, message + &way(placement, from, to), [from, to]))
    };
    pairs.iter().filter_map(describe).collect()
}

/// The line of an attack in words, where pieces block: ` across c3 d4`, or ` over c3`.
fn way(placement: &Placement, from: Square, to: Square) -> String {
    let (puzzle, board) = (placement.puzzle(), placement.puzzle().board());
    let is_obstacle = |at| board.is_wall(at) || (at != from && placement.at(at).is_some());
    let lines =
        placement.at(from).filter(|_| puzzle.blocks()).and_then(|kind| kind.lines(board, from));
    let line = lines.into_iter().flatten().find(|line| line.attacks(is_obstacle).contains(&to));
    let Some(line) = line else { return String::new() };
    let between = line.squares.iter().copied().take_while(|&at| at != to).collect_vec();
    match (line.mode, &between[..]) {
        (_, []) => String::new(),
        (Mode::Hop | Mode::Cannon, _) => {
            format!(" over {}", between.iter().filter(|&&at| is_obstacle(at)).format(" "))
        }
        (_, [first, _, .., last]) => format!(" across {first}-{last}"),
        _ => format!(" across {}", between.iter().format(" ")),
    }
}

/// Each attack on a piece, as the squares of the attacker and of its target.
fn attacks_on_pieces(placement: &Placement) -> impl Iterator<Item = (Square, Square)> {
    let attacks =
        |(_, from)| placement.attacks_to_judge(from).into_iter().map(move |to| (from, to));
    placement.pieces().flat_map(attacks).filter(|&(_, to)| placement.kind_at(to).is_some())
}

fn forbidden_pairs(placement: &Placement) -> BTreeSet<(Square, Square)> {
    let is_forbidden = |&(from, to): &(Square, Square)| {
        let kinds = placement.kind_at(from).zip(placement.kind_at(to));
        kinds.is_some_and(|(attacker, target)| !placement.puzzle().may_attack(attacker, target))
    };
    attacks_on_pieces(placement).filter(is_forbidden).collect()
}

/// A fault for each piece that attacks a number of others that its rule does not allow, or is attacked by one.
fn attack_counts(placement: &Placement, is_passive: bool) -> Vec<Fault> {
    let counts =
        |&(_, to): &(Square, Square)| placement.at(to).is_some_and(|kind| !kind.is_blocker());
    let attacks = attacks_on_pieces(placement).filter(counts);
    let others =
        attacks.map(|(from, to)| if is_passive { (to, from) } else { (from, to) }).into_group_map();
    let (verb, infinitive) =
        if is_passive { ("is attacked by", "be attacked by") } else { ("attacks", "attack") };
    let fault = |(kind, square): (&Kind, Square)| {
        let wanted = placement.puzzle().attack_counts(placement.kind_at(square)?)
            [usize::from(is_passive)]
        .clone()?;
        let most = if *wanted.end() == u32::MAX { u64::MAX } else { (*wanted.end()).into() };
        let range =
            if most == 0 { "none".into() } else { in_words((*wanted.start()).into()..=most) };
        let others = others.get(&square).into_iter().flatten().copied().sorted().collect_vec();
        let found = match others.len() {
            count if kind.is_blocker() || wanted.contains(&(count as u32)) => return None,
            0 => "none".into(),
            count => format!("{count} ({})", others.iter().format(" ")),
        };
        let message = format!(
            "the {} on {square} {verb} {found}, but must {infinitive} {range}",
            kind.name()
        );
        let is_short = (others.len() as u32) < *wanted.start();
        let sort = if is_short { FaultKind::TooFewAttacks } else { FaultKind::TooManyAttacks };
        Some(Fault::new(sort, message, [square].into_iter().chain(others)))
    };
    placement.pieces().filter_map(fault).collect()
}

/// The neighbours along each line. This takes linear time, for boards of millions of queens.
fn queens_in_line(placement: &Placement) -> BTreeSet<(Square, Square)> {
    let (board, queens) = (placement.puzzle().board(), placement.squares(0));
    let mut pairs = BTreeSet::new();
    for axis in Axis::ALL {
        let line = |queen: &Square| board.line_number(axis, *queen);
        let mut used = FixedBitSet::with_capacity(board.most_lines());
        let shared: BTreeSet<usize> = queens.iter().map(line).filter(|&l| used.put(l)).collect();
        let crowded = queens.iter().filter(|queen| shared.contains(&line(queen)));
        for (a, b) in crowded.sorted_by_key(|queen| line(queen)).tuple_windows() {
            if line(a) == line(b) {
                pairs.extend([(*a, *b), (*b, *a)]);
            }
        }
    }
    pairs
}

fn amounts(placement: &Placement, equal: bool) -> Vec<Fault> {
    let (puzzle, mut faults, mut open) = (placement.puzzle(), Vec::new(), Vec::new());
    for (number, kind) in puzzle.kinds().iter().enumerate() {
        let (name, placed) = (kind.name(), placement.squares(number).len() as u64);
        let (least, most) = kind.amount().numbers().into_inner();
        if !(least..=most).contains(&placed) {
            let message =
                format!("{name}: {placed} placed, but the puzzle asks for {}", kind.amount());
            faults.push(Fault::new(too_few_or_many(placed, least.min(most)), message, []));
        }
        open.extend(kind.amount().is_open().then_some((name, placed)));
    }
    if equal && !open.iter().map(|(_, placed)| placed).all_equal() {
        let amounts = open.iter().map(|(name, placed)| format!("{name} {placed}")).join(", ");
        let message = format!("the kinds are not equally many: {amounts}");
        faults.push(Fault::new(FaultKind::Unequal, message, []));
    }
    faults
}

/// A fault for each piece that has none of its kind on its image.
fn asymmetries(placement: &Placement, symmetric: Symmetric) -> Vec<Fault> {
    let Some(transform) = symmetric.transform() else { return Vec::new() };
    let fault = |(kind, square): (&Kind, Square)| {
        let image = placement.puzzle().board().image(transform, square);
        (placement.kind_at(image) != placement.kind_at(square)).then(|| {
            let message =
                format!("the {} on {square} lacks its {symmetric} image on {image}", kind.name());
            Fault::new(FaultKind::Asymmetric, message, [square, image])
        })
    };
    placement.pieces().filter_map(fault).collect()
}

/// The fault of a group that holds too few or too many.
fn miscount(placement: &Placement, group: &Group) -> Option<Fault> {
    let (counted, wanted) = (group.counted(placement.puzzle()), group.numbers());
    let is_counted =
        |&&square: &&Square| placement.kind_at(square).is_some_and(|kind| counted.contains(&kind));
    let squares = group.squares().iter().filter(is_counted).copied().collect_vec();
    let (held, (least, most)) = (squares.len() as u64, wanted.clone().into_inner());
    if wanted.contains(&held) {
        return None;
    }
    let excess = if held < least {
        format!("{} too few", least - held)
    } else {
        format!("{} too many", held - most)
    };
    let message = match group.origin {
        GroupOrigin::Part(division, number) if least == most => {
            let group = division.phrase(placement.puzzle().board(), number);
            format!("{group} holds {held}, but must hold {least}")
        }
        GroupOrigin::Clue => format!("{group} has {held} beside it, which is {excess}"),
        _ if wanted.is_empty() => format!("{group} cannot hold {}", group.amount()),
        _ => {
            format!("{group} holds {held}, but must hold {}, so it has {excess}", in_words(wanted))
        }
    };
    Some(Fault::new(too_few_or_many(held, least), message, squares))
}

fn in_words(range: RangeInclusive<u64>) -> String {
    match range.into_inner() {
        (least, most) if least == most => least.to_string(),
        (least, u64::MAX) => format!("at least {least}"),
        (0, most) => format!("at most {most}"),
        (least, most) => format!("{least} to {most}"),
    }
}

/// The fault of pieces that do not hang together. It names those outside the largest part.
fn disconnection(placement: &Placement) -> Option<Fault> {
    let joined = attacks_on_pieces(placement).flat_map(|(a, b)| [(a, b), (b, a)]).into_group_map();
    let mut unseen: BTreeSet<Square> = placement.pieces().map(|(_, square)| square).collect();
    let mut parts = Vec::new();
    while let Some(first) = unseen.pop_first() {
        let (mut part, mut next) = (vec![first], 0);
        while let Some(square) = part.get(next) {
            part.extend(
                joined.get(square).into_iter().flatten().filter(|other| unseen.remove(other)),
            );
            next += 1;
        }
        parts.push(part);
    }
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let apart = parts.iter().skip(1).flatten().copied().sorted().collect_vec();
    let message = match parts.len() {
        0 => "connected pieces must be at least one".into(),
        1 => return None,
        number => format!(
            "the pieces form {number} parts; not joined to the largest: {}",
            apart.iter().format(" ")
        ),
    };
    Some(Fault::new(FaultKind::Disconnected, message, apart))
}

fn too_few_or_many(held: u64, wanted: u64) -> FaultKind {
    if held < wanted { FaultKind::TooFew } else { FaultKind::TooMany }
}

fn uncovered(placement: &Placement, is_total: bool, times: u32) -> Option<Fault> {
    let needed = placement.puzzle().squares_to_cover().into_iter();
    let needed = needed.filter(|&square| is_total || placement.at(square).is_none());
    let mut attackers: BTreeMap<Square, u32> = needed.map(|square| (square, 0)).collect();
    if attackers.is_empty() {
        return None;
    }
    for square in placement.pieces().flat_map(|(_, from)| placement.attacks_to_judge(from)) {
        attackers.entry(square).and_modify(|count| *count += 1);
    }
    attackers.retain(|_, count| *count < times);
    let message = match times {
        1 => format!("not covered: {}", attackers.keys().format(" ")),
        _ => {
            let counts = attackers.iter().map(|(square, count)| format!("{square} by {count}"));
            format!("attacked by fewer than {times}: {}", counts.format(", "))
        }
    };
    (!attackers.is_empty())
        .then(|| Fault::new(FaultKind::Uncovered, message, attackers.into_keys()))
}

/// The first attack among the givens that `is_final`, as the reason why a puzzle has no solution.
pub(crate) fn among_givens(
    puzzle: &Puzzle,
    is_final: impl Fn(&[Square]) -> bool,
) -> Option<String> {
    let given = puzzle.kinds().iter().map(|kind| kind.given().to_vec()).collect();
    let faults = forbidden_attacks(&Placement::from_kinds(puzzle, given));
    let fault = faults.into_iter().find(|fault| is_final(fault.squares()))?;
    Some(format!("among the givens, {fault}"))
}
