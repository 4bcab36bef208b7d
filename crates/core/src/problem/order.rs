//! Orders of the choices that keep the frontier between decided and open ones narrow. Its width sets
//! the whole cost of an engine that decides them one by one.

use std::collections::HashMap;

use itertools::Itertools;

use super::connection::Joins;
use super::{Choice, Problem, cliques};
use crate::model::Result;
use crate::runtime::{Run, Work};

/// The most bits that a frontier may take.
pub(crate) const WIDEST: usize = 1024;
/// Growing an order takes the square of this: a few milliseconds.
const MOST_TO_GROW: usize = 2048;

/// About what it costs to choose an order.
pub(crate) fn work(problem: &Problem) -> Work {
    let choices = problem.open.count_ones(..);
    (choices.min(MOST_TO_GROW).pow(2) + 2000 * choices) as Work
}

/// The best of several orders of the open choices, with a rough count of its states, unless all are too wide.
pub(crate) fn narrowest(problem: &Problem, run: &Run) -> Result<Option<(Vec<Choice>, f64)>> {
    if problem.is_impossible() {
        return Ok(Some((Vec::new(), 0.0)));
    }
    let conditions = problem
        .conditions()
        .iter()
        .map(|condition| condition.choices().collect_vec())
        .chain(joins(problem))
        .filter(|choices| !choices.is_empty())
        .collect_vec();
    let mut best: Option<(f64, Vec<Choice>)> = None;
    for order in candidates(problem) {
        run.check()?;
        // The earlier orders are the simpler ones, and the measure is rough.
        if let Some(cost) = cost(problem, &conditions, &order)
            .filter(|&c| best.as_ref().is_none_or(|b| c < 0.9 * b.0))
        {
            best = Some((cost, order));
        }
    }
    Ok(best.map(|(cost, order)| (order, cost)))
}

/// Under the rule `connected`, each open choice with those that it could be joined to.
fn joins(problem: &Problem) -> Vec<Vec<Choice>> {
    let Some(sight) = &problem.connection else { return Vec::new() };
    let Joins { vertices, neighbours } = Joins::new(problem, sight);
    let around = |(vertex, others): (usize, Vec<usize>)| {
        let choices = others.into_iter().chain([vertex]).map(|vertex| vertices[vertex].1);
        choices.filter(|&choice| problem.open.contains(choice)).collect()
    };
    neighbours.into_iter().enumerate().map(around).collect()
}

/// By file, by rank and along the diagonals; the same for one component after another; and a grown one.
pub(crate) fn candidates(problem: &Problem) -> Vec<Vec<Choice>> {
    let open = problem.open.ones().collect_vec();
    let mut orders = cliques::orders(problem, &open).to_vec();
    orders.extend(through_a_box(problem, &open));
    // Finishing one independent component before the next multiplies their counts at no cost.
    let components = components(problem);
    if !open.iter().map(|&choice| components[choice]).all_equal() {
        let by_component =
            |order: &Vec<Choice>| order.iter().copied().sorted_by_key(|&c| components[c]).collect();
        orders.extend(orders.iter().map(by_component).collect_vec());
    }
    if open.len() <= MOST_TO_GROW {
        orders.push(grown(problem, &orders[0]));
    }
    orders
}

/// In a box: from corner to corner, and layer by layer along its longest side, then along the next.
fn through_a_box(problem: &Problem, open: &[Choice]) -> Vec<Vec<Choice>> {
    let square = |choice: Choice| problem.pieces(choice)[0].square;
    if open.first().is_none_or(|&first| square(first).is_planar()) {
        return Vec::new();
    }
    let points = |choice: Choice| square(choice).coordinates().collect_vec();
    let longest =
        |axis: &usize| open.iter().filter_map(|&it| square(it).coordinates().nth(*axis)).max();
    let axes = (0..points(open[0]).len()).sorted_by_cached_key(longest).rev().collect_vec();
    let place = |choice: Choice| {
        let point = points(choice);
        axes.iter().map(|&axis| point[axis]).collect_vec()
    };
    let by_layer = open.iter().copied().sorted_by_cached_key(|&choice| place(choice)).collect_vec();
    let by_sum =
        by_layer.iter().copied().sorted_by_cached_key(|&it| square(it).coordinates().sum::<u32>());
    vec![by_sum.collect(), by_layer]
}

/// For each open choice, the first choice that it is connected to by clashes.
fn components(problem: &Problem) -> Vec<Choice> {
    let mut components = vec![0; problem.choices()];
    let mut unseen = problem.open.clone();
    for first in problem.open.ones() {
        let mut stack = if unseen.contains(first) { vec![first] } else { Vec::new() };
        while let Some(choice) = stack.pop() {
            components[choice] = first;
            stack.extend(problem.clashes(choice).ones().filter(|&rival| unseen.contains(rival)));
            problem.clashes(choice).remove_from(&mut unseen);
        }
    }
    components
}

/// Takes next whichever choice widens the frontier least, and of those the longest in it.
fn grown(problem: &Problem, open: &[Choice]) -> Vec<Choice> {
    // For each choice, its rivals that are neither decided nor in the frontier.
    let mut unreached = vec![0; problem.choices()];
    open.iter().for_each(|&choice| unreached[choice] = problem.rivals(choice).count());
    let mut met: Vec<Option<usize>> = vec![None; problem.choices()];
    let (mut waiting, mut order) = (open.to_vec(), Vec::new());
    while let Some(next) = waiting.iter().copied().position_min_by_key(|c| {
        (unreached[c] + usize::from(met[c].is_none()), met[c].unwrap_or(usize::MAX))
    }) {
        let choice = waiting.remove(next);
        for reached in problem.rivals(choice).chain([choice]) {
            if met[reached].is_none() {
                met[reached] = Some(order.len());
                problem.rivals(reached).for_each(|rival| unreached[rival] -= 1);
            }
        }
        order.push(choice);
    }
    order
}

/// A measure of the states that an order makes, or `None` if it is too wide.
fn cost(problem: &Problem, conditions: &[Vec<Choice>], order: &[Choice]) -> Option<f64> {
    let mut place = vec![0; problem.choices()];
    order.iter().enumerate().for_each(|(step, &choice)| place[choice] = step);
    // At each step, the change in the bits that clauses and sums hold.
    let mut change = vec![0i32; order.len()];
    // A condition takes more bits than a clause, but they follow from the same few choices.
    let clauses = problem.clauses.iter().chain(conditions).map(|clause| (clause.clone(), 1));
    let cardinalities =
        problem.cardinalities.iter().map(|q| (q.choices().collect(), q.most.ilog2() as i32 + 1));
    for (members, bits) in clauses.chain(cardinalities) {
        let (first, last) = members.iter().map(|&choice| place[choice]).minmax().into_option()?;
        change[first] += bits;
        change[last] -= bits;
    }

    // Later choices with the same decided rivals are closed together, and so count once. A sum of
    // random marks tells such sets apart, and is 0 outside the frontier.
    let mut random = fastrand::Rng::with_seed(1);
    let mut marks = vec![0u64; problem.choices()];
    let mut classes: HashMap<u64, usize> = HashMap::new();
    let (mut frontier, mut held, mut cost) = (0, 0, 0.0);
    for (step, &choice) in order.iter().enumerate() {
        let mark = random.u64(1..1 << 48);
        for moved in problem.rivals(choice).filter(|&rival| place[rival] > step).chain([choice]) {
            if let Some(members) = classes.remove(&marks[moved]) {
                classes.extend(Some((marks[moved], members - 1)).filter(|_| members > 1));
                frontier -= 1;
            }
            if moved != choice {
                marks[moved] += mark;
                *classes.entry(marks[moved]).or_default() += 1;
                frontier += 1;
            }
        }
        held += change[step];
        if frontier + held >= WIDEST as i32 {
            return None;
        }
        cost += (0..classes.len() as i32 + held).fold(1.0, |states, _| states * 1.6);
    }
    Some(cost)
}
