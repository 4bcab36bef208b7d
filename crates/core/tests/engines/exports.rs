//! The models of an export are the solutions, each once.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use itertools::Itertools;
use standoff_core::{Constraints, Placement, Puzzle, Solver};

use crate::{random, seeds};

/// The placement of each model of the clauses that also keeps the sums.
fn models(puzzle: &Puzzle, constraints: &Constraints) -> Vec<Placement> {
    let mut solver = BasicSolver::default();
    let variables = (0..constraints.variables).map(|_| solver.new_var_default()).collect_vec();
    let literal =
        |number: &i32| Lit::new(variables[number.unsigned_abs() as usize - 1], *number > 0);
    for clause in &constraints.clauses {
        solver.add_clause_reuse(&mut clause.iter().map(literal).collect());
    }
    // Or else nearly every model would break the sum of a clique.
    let cliques = constraints.sums.iter().filter(|sum| (sum.least, sum.most) == (0, 1));
    for [a, b] in cliques.flat_map(|clique| clique.terms.iter().array_combinations()) {
        solver.add_clause_reuse(&mut vec![!literal(a), !literal(b)]);
    }
    let mut found = Vec::new();
    while solver.solve_limited(&[]) == lbool::TRUE {
        let values = variables.iter().map(|&v| solver.value_var(v) == lbool::TRUE).collect_vec();
        let keeps_sums = constraints.sums.iter().all(|sum| {
            let terms = sum.terms.iter().filter(|term| values[term.unsigned_abs() as usize - 1]);
            (sum.least as i32..=sum.most as i32).contains(&terms.map(|term| term.signum()).sum())
        });
        let pieces = constraints.choices.iter().zip(&values).filter(|(_, is_set)| **is_set);
        found.extend(
            keeps_sums.then(|| Placement::new(puzzle, pieces.map(|(piece, _)| *piece)).unwrap()),
        );
        solver.add_clause_reuse(
            &mut variables.iter().zip(values).map(|(&v, is_set)| Lit::new(v, !is_set)).collect(),
        );
    }
    found
}

#[test]
fn each_solution_is_exactly_one_model() {
    let mut solvable = 0;
    for seed in seeds(600) {
        let puzzle = random::puzzle(seed, 7);
        if puzzle.seeks_best() {
            continue;
        }
        let grids =
            |all: Vec<Placement>| all.iter().map(Placement::to_string).sorted().collect_vec();
        let wanted = grids(puzzle.solutions().map(Result::unwrap).collect());
        for sums in [false, true] {
            let constraints = Solver::new(&puzzle).constraints(sums).unwrap();
            assert!(sums || constraints.sums.is_empty());
            assert_eq!(grids(models(&puzzle, &constraints)), wanted, "{seed} {puzzle:?}");
        }
        solvable += usize::from(!wanted.is_empty());
    }
    assert!(solvable > 50, "{solvable}");
}
