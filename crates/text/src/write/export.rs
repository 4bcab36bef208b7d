//! A puzzle for other solvers: DIMACS and LP.

use std::io::{self, Write};

use standoff_core::{Constraints, Puzzle, Sum};

use super::caption;
use crate::wording::printable;

/// Readers of LP take lines of 255 characters at least, and a term has at most 12, or 26 with a weight.
const TERMS_IN_A_LINE: usize = 16;

/// Writes clauses. There must be no sums.
pub fn dimacs(out: &mut impl Write, puzzle: &Puzzle, constraints: &Constraints) -> io::Result<()> {
    comments(out, ("c", ""), puzzle, constraints)?;
    writeln!(out, "p cnf {} {}", constraints.variables, constraints.clauses.len())?;
    constraints.clauses.iter().try_for_each(|clause| {
        clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        writeln!(out, "0")
    })
}

/// Writes an integer program, with `max`, `min`, `maximize` or `minimize` as its objective.
pub fn lp(out: &mut impl Write, puzzle: &Puzzle, constraints: &Constraints) -> io::Result<()> {
    comments(out, ("\\", "x"), puzzle, constraints)?;
    let name =
        puzzle.rules().objective().map_or("pieces".into(), |objective| objective.to_string());
    write!(out, "{}\n {name}:", if puzzle.maximizes() { "Maximize" } else { "Minimize" })?;
    terms(out, &constraints.objective)?;
    writeln!(out, "\nSubject To")?;

    let mut rows = 0;
    let mut row = |variables: &[i32], relation: &str, bound: i64| {
        rows += 1;
        write!(out, " c{rows}:")?;
        terms(
            out,
            &Vec::from_iter(variables.iter().map(|it| (it.unsigned_abs(), it.signum().into()))),
        )?;
        writeln!(out, " {relation} {bound}")
    };
    for clause in &constraints.clauses {
        let negated = clause.iter().filter(|&&literal| literal < 0).count() as i64;
        match negated {
            0 => row(clause, ">=", 1)?,
            _ => row(&Vec::from_iter(clause.iter().map(|it| -it)), "<=", negated - 1)?,
        }
    }
    for &Sum { ref terms, least, most } in &constraints.sums {
        match least == most {
            true => row(terms, "=", least as i64)?,
            false if least == 0 => row(terms, "<=", most as i64)?,
            false => row(terms, ">=", least as i64).and_then(|()| row(terms, "<=", most as i64))?,
        }
    }
    // Some readers want a row and a variable, where the puzzle has no rule or no square.
    if constraints.variables == 0 || constraints.clauses.len() + constraints.sums.len() == 0 {
        row(&[1], "<=", constraints.variables.min(1).into())?;
    }
    writeln!(out, "Binary")?;
    (1..=constraints.variables.max(1)).try_for_each(|variable| writeln!(out, " x{variable}"))?;
    writeln!(out, "End")
}

/// Writes variables with their weights.
fn terms(out: &mut impl Write, variables: &[(u32, i64)]) -> io::Result<()> {
    if variables.is_empty() {
        return write!(out, " 0 x1");
    }
    let in_a_line = if variables.iter().all(|it| it.1.abs() == 1) {
        TERMS_IN_A_LINE
    } else {
        TERMS_IN_A_LINE / 2
    };
    variables.iter().enumerate().try_for_each(|(place, &(variable, weight))| {
        let gap = if place > 0 && place % in_a_line == 0 { "\n   " } else { " " };
        let sign = match weight {
            ..0 => "- ",
            _ if place > 0 => "+ ",
            _ => "",
        };
        match weight.abs() {
            1 => write!(out, "{gap}{sign}x{variable}"),
            factor => write!(out, "{gap}{sign}{factor} x{variable}"),
        }
    })
}

/// What the puzzle is, and what each of the first variables places.
fn comments(
    out: &mut impl Write,
    (mark, variable): (&str, &str),
    puzzle: &Puzzle,
    constraints: &Constraints,
) -> io::Result<()> {
    writeln!(out, "{mark} standoff: {}", printable(&caption::summary(puzzle)))?;
    let word =
        |name: &str| printable(&name.split_whitespace().collect::<Vec<_>>().join("_")).into_owned();
    let names: Vec<_> =
        puzzle.kinds().iter().map(|kind| word(&kind.name().replace(" + ", "+"))).collect();
    (1..).zip(&constraints.choices).try_for_each(|(number, &(kind, square))| {
        writeln!(out, "{mark} choice {variable}{number} {} {square}", names[kind])
    })
}
