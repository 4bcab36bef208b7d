//! Betza notation. A term is modifiers, an atom, and then the atom again or a range.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::Mode;
use super::moves::{Atom, Leap, Moves, UNLIMITED};
use crate::model::{Error, Result};

const DIRECTIONS: &str = "fblrvsh";

/// Adds the terms in one part of `text` to `moves`.
pub(super) fn read(text: &str, span: Range<usize>, moves: &mut Moves) -> Result<()> {
    let part = &text[span.clone()];
    if part.is_empty() {
        return Err(refusal(text, span, "a name or a Betza term is missing".into()));
    }
    let mut rest = part;
    while !rest.is_empty() {
        let start = span.end - rest.len();
        if let Err(reason) = term(&mut rest, moves) {
            return Err(if is_word(part) {
                Error::UnknownPiece { name: part.into(), span }
            } else {
                refusal(text, start..span.end - rest.len(), reason)
            });
        }
        rest = rest.trim_start();
    }
    Ok(())
}

pub(super) fn refusal(text: &str, span: Range<usize>, reason: String) -> Error {
    let text = if span.is_empty() { text } else { &text[span.clone()] }.into();
    Error::BadMoves { text, span, reason }
}

/// Whether text that is not Betza was more likely meant as a name.
fn is_word(part: &str) -> bool {
    let shouted = part.len() > 3 && part.chars().all(|c| c.is_ascii_uppercase());
    let spelt = !part.contains('(') && !part.chars().skip(1).any(|c| c.is_ascii_uppercase());
    let ends_in_letter = part.ends_with(char::is_alphabetic) && part.chars().count() > 1;
    shouted || (spelt && (ends_in_letter || !part.starts_with(char::is_uppercase)))
}

fn term(rest: &mut &str, moves: &mut Moves) -> Result<(), String> {
    let modifiers = take_while(rest, |c| c.is_ascii_lowercase());
    let before_atom = *rest;
    let (atom, mut range) = atom(rest)?;
    let leaps = match &atom {
        Atom::Neighbours => vec![(1, 0), (1, 1)],
        Atom::Leap(legs) if legs.len() > 2 => Vec::new(),
        Atom::Leap(legs) => vec![(legs[0], legs.get(1).copied().unwrap_or(0))],
    };
    let spelling = &before_atom[..before_atom.len() - rest.len()];
    if let Some(after) = rest.strip_prefix(spelling) {
        (*rest, range) = (after, UNLIMITED);
    }
    if let digits @ [_, ..] = take_while(rest, |c| c.is_ascii_digit()).as_bytes() {
        let steps = digits.iter().fold(0u32, |steps, digit| {
            steps.saturating_mul(10).saturating_add(u32::from(digit - b'0'))
        });
        range = if steps == 0 { UNLIMITED } else { steps };
    }

    let attacks = modifiers.contains('c') || !modifiers.contains('m');
    let directions = directions_among(modifiers, attacks)?;
    if leaps.len() > 1 && !directions.is_empty() {
        let others = modifiers.replace(|c| DIRECTIONS.contains(c), "");
        return Err(on_a_compound(spelling, &others, &directions, range));
    }
    if leaps.is_empty() && !directions.is_empty() {
        return Err("a leap in three or more dimensions takes no direction letters".into());
    }
    if attacks {
        moves.add_atom(
            atom,
            mode(modifiers, leaps.first().copied().unwrap_or_default(), range)?,
            range,
        );
        moves.is_directed |= !directions.is_empty();
    }
    for leap in leaps {
        for kept in directed(leap, &directions)?.into_iter().filter(|_| attacks) {
            moves.add(kept, mode(modifiers, leap, range)?, range);
        }
    }
    Ok(())
}

fn mode(modifiers: &str, leap: Leap, range: u32) -> Result<Mode, &'static str> {
    const HAVE_A_WAY: [Leap; 5] = [(2, 0), (2, 1), (2, 2), (3, 0), (3, 3)];
    match modifiers.chars().filter(|&c| "gpn".contains(c)).unique().at_most_one() {
        Ok(None) => Ok(Mode::Ride),
        Ok(Some('n')) if range == 1 && HAVE_A_WAY.contains(&leap) => Ok(Mode::Lame),
        Ok(Some('n')) => Err("only a single leap of D, N, A, H or G can be lame"),
        Ok(Some(_)) if range == 1 => {
            Err("only a ride can hop, as in `gQ` or `pR`; a leap passes no square")
        }
        Ok(Some('g')) => Ok(Mode::Hop),
        Ok(Some(_)) => Ok(Mode::Cannon),
        Err(_) => Err("a term takes only one of `g`, `p` and `n`"),
    }
}

fn take_while<'a>(rest: &mut &'a str, keep: impl Fn(char) -> bool) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|c| !keep(c)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

/// An atom, and its range.
fn atom(rest: &mut &str) -> Result<(Atom, u32), String> {
    let letter = rest.chars().next().ok_or("an atom such as W, F or N must follow")?;
    *rest = &rest[letter.len_utf8()..];
    let range = if "RBQ".contains(letter) { UNLIMITED } else { 1 };
    let legs = match letter {
        'K' | 'Q' => return Ok((Atom::Neighbours, range)),
        'W' | 'R' => vec![1],
        'F' | 'B' => vec![1, 1],
        'D' => vec![2],
        'N' => vec![2, 1],
        'A' => vec![2, 2],
        'H' => vec![3],
        'C' | 'L' => vec![3, 1],
        'Z' | 'J' => vec![3, 2],
        'G' => vec![3, 3],
        '(' => legs(rest).ok_or("write a leap as `(4,1)`, and not `(0,0)`")?,
        _ => return Err(format!("{letter:?} is not an atom: use W F D N A H C Z G K R B Q")),
    };
    Ok((Atom::Leap(legs), range))
}

/// Reads `x,y)` or a longer list, and gives the legs that are not 0, from the longest.
fn legs(rest: &mut &str) -> Option<Vec<i32>> {
    let inside = take_while(rest, |c| c != ')');
    *rest = rest.strip_prefix(')')?;
    let leg = |text: &str| text.trim().parse().ok().filter(|&leg: &i32| leg >= 0);
    let legs: Vec<_> = inside.split(',').map(leg).collect::<Option<_>>()?;
    let longest_first = legs.iter().copied().filter(|&leg| leg > 0).sorted().rev().collect_vec();
    (legs.len() > 1 && !longest_first.is_empty()).then_some(longest_first)
}

/// `e`, en passant, changes no attack. Nor does anything on a term that only moves.
fn directions_among(modifiers: &str, attacks: bool) -> Result<String, String> {
    let is_known = |c: char| "mcegpn".contains(c) || (!attacks && c == 'i');
    match modifiers.chars().find(|&c| !DIRECTIONS.contains(c) && !is_known(c)) {
        Some('i') => {
            Err("`i` is for a first move, which no piece here has; it is taken only beside `m`"
                .into())
        }
        Some(other) => Err(format!("`{other}` is not a modifier: use f b l r v s h m c g p n i e")),
        None => Ok(modifiers.chars().filter(|&c| DIRECTIONS.contains(c)).collect()),
    }
}

/// The refusal of directions on `K` or `Q`, with the term spelled out in its straight and its
/// diagonal steps.
fn on_a_compound(atom: &str, modifiers: &str, directions: &str, range: u32) -> String {
    let spelt = |steps: &[Leap]| {
        let ([straight, diagonal], suffix) = match range {
            1 => (['W', 'F'], String::new()),
            UNLIMITED => (['R', 'B'], String::new()),
            _ => (['R', 'B'], range.to_string()),
        };
        let terms = letters_for(steps, (1, 0)).into_iter().map(|letters| (letters, straight));
        let terms = terms.chain(letters_for(steps, (1, 1)).into_iter().map(|l| (l, diagonal)));
        terms.map(|(letters, atom)| format!("{modifiers}{letters}{atom}{suffix}")).join("")
    };
    // As people mean it: each letter adds its straight step, and the upright ones their diagonals.
    let letters = directions.replace('h', "");
    let upright = letters.replace(['l', 'r', 's'], "");
    let each = |leap, letters: &str| {
        letters
            .chars()
            .flat_map(|letter| directed(leap, &letter.to_string()).unwrap_or_default())
            .collect_vec()
    };
    let diagonal = if upright.is_empty() { &letters } else { &upright };
    let meant = spelt(&[each((1, 0), &letters), each((1, 1), diagonal)].concat());
    // Fairy-Stockfish picks among a knight's leaps, and takes the two steps that each lies between.
    let leaps = directed((2, 1), directions).unwrap_or_default();
    let theirs = spelt(
        &leaps.iter().flat_map(|&(x, y)| [(x / 2, y / 2), (x.signum(), y.signum())]).collect_vec(),
    );
    let refusal = format!("programs disagree on directions put on {atom}; spell it out");
    match (meant.is_empty(), theirs.is_empty() || theirs == meant) {
        (true, _) => refusal,
        (false, true) => format!("{refusal}, as in `{meant}`"),
        (false, false) => {
            format!("{refusal}, as in `{meant}`, or `{theirs}` as Fairy-Stockfish reads it")
        }
    }
}

/// The direction letters of the fewest terms that give those of `steps` which are images of `leap`.
fn letters_for(steps: &[Leap], leap: Leap) -> Vec<String> {
    let images = |letters: &str| directed(leap, letters).unwrap_or_default();
    let mut left = images("").into_iter().filter(|step| steps.contains(step)).collect_vec();
    let candidates: &[&str] = match leap {
        (1, 0) => &["", "v", "s", "f", "b", "l", "r"],
        _ => &["", "f", "b", "l", "r", "fl", "fr", "bl", "br"],
    };
    let mut chosen = Vec::new();
    for &letters in candidates {
        if images(letters).iter().all(|step| left.contains(step)) {
            left.retain(|step| !images(letters).contains(step));
            chosen.push(letters);
        }
    }
    if leap != (1, 0) || chosen.is_empty() {
        return chosen.into_iter().map(String::from).collect();
    }
    // On a straight leap the letters add up, so one term has them all.
    vec![chosen.into_iter().sorted_by_key(|letter| "fbvlrs".find(letter)).collect()]
}

/// The rotations and reflections of a leap that the direction letters keep.
fn directed((long, short): Leap, directions: &str) -> Result<Vec<Leap>, String> {
    let all = iproduct!([(long, short), (short, long)], [1, -1], [1, -1])
        .map(|((x, y), right, forward)| (x * right, y * forward));
    if directions.is_empty() {
        return Ok(all.collect());
    }
    let oblique = short != 0 && short != long;
    let mut kept = Vec::new();
    let mut letters = directions.chars().peekable();
    while let Some(first) = letters.next() {
        // Straight leaps take each letter alone; the others pair letters of different axes.
        let second = letters.next_if(|&second| short != 0 && pairs(first, second));
        let second = second.unwrap_or(first);
        let wanted: &dyn Fn(Leap) -> bool = match (first, second) {
            ('h', 'r') if oblique => &|(x, y)| (x.signum() == y.signum()) == (y.abs() == long),
            ('h', 'l') if oblique => &|(x, y)| (x.signum() == y.signum()) != (y.abs() == long),
            ('f' | 'b' | 'l' | 'r', 'h') if oblique => &|leap| along(leap, first) > 0,
            ('h', _) | (_, 'h') => {
                return Err("`h` halves an oblique leap, as in `fhN` or `hrN`".into());
            }
            _ if first == second => &|leap| along(leap, first) == long,
            ('v' | 's', _) => return Err(disputed(first, second)),
            (_, 'v' | 's') if !oblique => return Err(disputed(first, second)),
            _ => &|leap| along(leap, first) > 0 && along(leap, second) == long,
        };
        kept.extend(all.clone().filter(|&leap| wanted(leap)));
    }
    Ok(kept)
}

fn pairs(first: char, second: char) -> bool {
    let upright = |letter| "fbv".contains(letter);
    first == second || first == 'h' || second == 'h' || upright(first) != upright(second)
}

fn disputed(first: char, second: char) -> String {
    format!(
        "programs disagree on `{first}{second}` here; \
         spell it out with a term for each direction, as in `fFsF` or `frFflF`"
    )
}

/// How far a leap goes in a direction.
fn along((right, forward): Leap, direction: char) -> i32 {
    match direction {
        'f' => forward,
        'b' => -forward,
        'r' => right,
        'l' => -right,
        'v' => forward.abs(),
        _ => right.abs(),
    }
}
