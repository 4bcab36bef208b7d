//! The dual simplex method on a dense table. It holds only the constraints that matter at
//! the moment, and takes in the others when they are broken.
//!
//! Nothing here is trusted. It only suggests prices, which [`Program::bound`] checks in integers,
//! so rounding can make the search slower, and never wrong.

use super::program::{Program, State};
use crate::runtime::Work;

/// Rows are padded to a multiple of this, so that their loops become vector code. Sums are taken
/// lane by lane, which gives the same result on every CPU.
const LANES: usize = 16;
/// A variable that is nearer than this to a bound keeps it.
const TOLERANCE: f64 = 1e-3;
/// Smaller entries are no pivots, since dividing by them would magnify the errors of rounding.
const SMALLEST_PIVOT: f64 = 1e-5;
/// How far a reduced cost may pass 0, for the sake of a larger pivot.
const COST_TOLERANCE: f64 = 1e-6;
/// Costs are moved apart by up to this, as ties make the method stall.
pub(super) const PERTURBATION: f64 = 5e-5;
/// A constraint with more surplus than this leaves the table. For knights on 15x15, 0.01 was about
/// as fast, and keeping nearly all took half as long again.
const SPARE: f64 = 0.3;
/// So many constraints enter at once, which keeps the table small where thousands are broken.
const MOST_ADDED: usize = 100;

/// A column of the program, or the surplus of one of its constraints.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Variable {
    Column(u32),
    Surplus(u32),
}

/// A variable that the others determine.
#[derive(Clone, Copy)]
struct Basic {
    variable: Variable,
    value: f64,
    least: f64,
    most: f64,
    /// 1 and the squares of its row.
    norm: f64,
}

/// Why [`Tableau::step`] made no pivot.
pub(super) enum Halt {
    Optimal,
    /// No variable can bring this row within its bounds.
    Infeasible(usize),
}

/// A basis whose reduced costs are all of the right sign, so that its objective is a lower bound.
#[derive(Default)]
pub(super) struct Tableau {
    /// For each basic variable, how it changes with each nonbasic one.
    entries: Vec<f64>,
    stride: usize,
    basic: Vec<Basic>,
    nonbasic: Vec<Variable>,
    /// For each nonbasic variable, 1 if it is at its lower bound, -1 at its upper, 0 if it is fixed.
    directions: Vec<f64>,
    reduced_costs: Vec<f64>,
    /// For each column of the program, its value when it was last nonbasic.
    resting: Vec<f64>,
    /// For each constraint, whether the table has it.
    is_present: Vec<bool>,
    pivot_row: Vec<f64>,
    pub(super) objective: f64,
}

impl Tableau {
    /// The optimum without any constraint.
    pub(super) fn new(program: &Program) -> Self {
        let (columns, mut random) = (program.costs.len(), fastrand::Rng::with_seed(1));
        let stride = columns.next_multiple_of(LANES).max(LANES);
        let mut table = Self { stride, ..Self::default() };
        for (column, &cost) in program.costs.iter().enumerate() {
            let cost = cost as f64 + PERTURBATION * random.f64();
            table.nonbasic.push(Variable::Column(column as u32));
            table.directions.push(if cost < 0.0 { -1.0 } else { 1.0 });
            table.resting.push(if cost < 0.0 { 1.0 } else { 0.0 });
            table.reduced_costs.push(cost);
            table.objective += cost.min(0.0);
        }
        table.directions.resize(stride, 0.0);
        table.reduced_costs.resize(stride, 0.0);
        table.is_present = vec![false; program.constraints.len()];
        table
    }

    /// About what a pivot or a copy costs: a nanosecond for three entries, as measured with AVX2.
    pub(super) fn work_of_a_pass(&self) -> Work {
        (self.entries.len() / 3 + 4 * self.stride + 100) as Work
    }

    pub(super) fn bytes(&self) -> usize {
        8 * self.entries.capacity() + 100 * self.resting.len() + self.is_present.len()
    }

    /// Becomes a copy of `other`, less the constraints that have room to spare.
    #[inline(always)]
    pub(super) fn copy_from(&mut self, other: &Self) {
        self.stride = other.nonbasic.len().next_multiple_of(LANES).max(LANES);
        self.is_present.clone_from(&other.is_present);
        self.entries.clear();
        self.entries.reserve_exact(other.basic.len() * self.stride);
        self.basic.clear();
        for (basic, row) in other.basic.iter().zip(other.entries.chunks_exact(other.stride)) {
            match basic.variable {
                Variable::Surplus(number) if basic.value > SPARE => {
                    self.is_present[number as usize] = false;
                }
                _ => {
                    self.basic.push(*basic);
                    self.entries.extend_from_slice(&row[..self.stride]);
                }
            }
        }
        self.nonbasic.clone_from(&other.nonbasic);
        self.resting.clone_from(&other.resting);
        other.directions[..self.stride].clone_into(&mut self.directions);
        other.reduced_costs[..self.stride].clone_into(&mut self.reduced_costs);
        self.objective = other.objective;
    }

    /// Holds the columns that are decided to their values, and drops those that are nonbasic.
    #[inline(always)]
    pub(super) fn fix(&mut self, states: &[State]) {
        let value_of = |variable| match variable {
            Variable::Column(column) => states[column as usize].value().map(|v| (column, v)),
            Variable::Surplus(_) => None,
        };
        for basic in &mut self.basic {
            if let Some((_, value)) = value_of(basic.variable) {
                (basic.least, basic.most) = (value, value);
            }
        }
        for place in (0..self.nonbasic.len()).rev() {
            let Some((column, value)) = value_of(self.nonbasic[place]) else { continue };
            let change = value - std::mem::replace(&mut self.resting[column as usize], value);
            self.objective += change * self.reduced_costs[place];
            self.nonbasic.swap_remove(place);
            let last = self.nonbasic.len();
            let remove = |row: &mut [f64]| {
                row[place] = row[last];
                row[last] = 0.0;
            };
            let rows = self.entries.chunks_exact_mut(self.stride);
            for (basic, row) in self.basic.iter_mut().zip(rows) {
                basic.value += change * row[place];
                basic.norm = (basic.norm - row[place] * row[place]).max(1.0);
                remove(row);
            }
            remove(&mut self.directions);
            remove(&mut self.reduced_costs);
        }
    }

    /// The value of each column.
    #[inline(always)]
    pub(super) fn values(&self, values: &mut Vec<f64>) {
        values.clone_from(&self.resting);
        for basic in &self.basic {
            if let Variable::Column(column) = basic.variable {
                values[column as usize] = basic.value;
            }
        }
    }

    /// Adds the constraints that `values` break, and says whether there were any.
    #[inline(always)]
    pub(super) fn add_broken(&mut self, program: &Program, values: &[f64]) -> bool {
        let (before, mut places) = (self.basic.len(), Vec::new());
        self.is_present.resize(program.constraints.len(), false);
        for (number, constraint) in program.constraints.iter().enumerate() {
            if self.is_present[number] {
                continue;
            }
            let terms = constraint.terms.iter().map(|&(c, weight)| (c as usize, weight as f64));
            let sum: f64 = terms.clone().map(|(column, weight)| weight * values[column]).sum();
            let value = sum - constraint.least as f64;
            if value > -10.0 * TOLERANCE {
                continue;
            }
            if places.is_empty() {
                places = self.places();
            }
            let start = self.entries.len();
            if self.entries.capacity() < start + self.stride {
                self.entries.reserve_exact(MOST_ADDED / 4 * self.stride);
            }
            self.entries.resize(start + self.stride, 0.0);
            let (rows, new) = self.entries.split_at_mut(start);
            for (column, weight) in terms {
                match places[column] {
                    Place::Row(row) => _ = add(new, weight, &rows[row * self.stride..]),
                    Place::Column(place) => new[place] += weight,
                    Place::Dropped => {}
                }
            }
            let norm = 1.0 + new.iter().map(|entry| entry * entry).sum::<f64>();
            let variable = Variable::Surplus(number as u32);
            self.basic.push(Basic { variable, value, least: 0.0, most: f64::MAX, norm });
            self.is_present[number] = true;
            if self.basic.len() - before == MOST_ADDED {
                break;
            }
        }
        self.basic.len() > before
    }

    fn places(&self) -> Vec<Place> {
        let mut places = vec![Place::Dropped; self.resting.len()];
        let rows = self.basic.iter().enumerate().map(|(row, b)| (b.variable, Place::Row(row)));
        let columns = self.nonbasic.iter().enumerate().map(|(at, &v)| (v, Place::Column(at)));
        for (variable, place) in rows.chain(columns) {
            if let Variable::Column(column) = variable {
                places[column as usize] = place;
            }
        }
        places
    }

    /// Makes one pivot, on the row that is furthest out of bounds for its norm.
    #[inline(always)]
    pub(super) fn step(&mut self) -> Result<(), Halt> {
        let (mut steepest, mut leaving) = (0.0, None);
        for (row, basic) in self.basic.iter().enumerate() {
            let excess = (basic.least - basic.value).max(basic.value - basic.most);
            if excess > TOLERANCE && excess * excess > steepest * basic.norm {
                (steepest, leaving) = (excess * excess / basic.norm, Some(row));
            }
        }
        let row = leaving.ok_or(Halt::Optimal)?;
        let place = self.entering(row).ok_or(Halt::Infeasible(row))?;
        self.pivot(row, place);
        Ok(())
    }

    /// 1 if the row's variable must rise, -1 if it must fall.
    #[inline(always)]
    fn sign(&self, row: usize) -> f64 {
        if self.basic[row].value < self.basic[row].least { 1.0 } else { -1.0 }
    }

    /// Harris's ratio test: of the variables that mend the row at about the least cost, the one with
    /// the largest entry.
    #[inline(always)]
    fn entering(&self, row: usize) -> Option<usize> {
        let (sign, entries) = (self.sign(row), &self.entries[row * self.stride..][..self.stride]);
        let mut ratios = [f64::MAX; LANES];
        let costs = lanes(&self.directions).iter().zip(lanes(&self.reduced_costs));
        for (entries, (directions, costs)) in lanes(entries).iter().zip(costs) {
            for lane in 0..LANES {
                let gain = sign * entries[lane] * directions[lane];
                let cost = costs[lane] * directions[lane];
                let ratio = (if cost > 0.0 { cost } else { 0.0 } + COST_TOLERANCE) / gain;
                let is_lower = (gain > SMALLEST_PIVOT) & (ratio < ratios[lane]);
                ratios[lane] = if is_lower { ratio } else { ratios[lane] };
            }
        }
        let ratio = ratios.into_iter().fold(f64::MAX, f64::min);
        let (mut largest, mut best) = (SMALLEST_PIVOT, None);
        let costs = self.directions.iter().zip(&self.reduced_costs);
        for (place, (entry, (direction, cost))) in entries.iter().zip(costs).enumerate() {
            let gain = sign * entry * direction;
            if (cost * direction <= ratio * gain) & (gain > largest) {
                (largest, best) = (gain, Some(place));
            }
        }
        best
    }

    #[inline(always)]
    fn pivot(&mut self, row: usize, place: usize) {
        let (stride, sign, old) = (self.stride, self.sign(row), self.basic[row]);
        let bound = if sign > 0.0 { old.least } else { old.most };
        let inverse = 1.0 / self.entries[row * stride + place];
        let change = (bound - old.value) * inverse;
        let pivot_row = &mut self.pivot_row;
        pivot_row.clear();
        pivot_row.extend(self.entries[row * stride..][..stride].iter().map(|e| -e * inverse));
        // Each row holds the factor in this place, so adding 1 less leaves factor times inverse.
        pivot_row[place] = inverse - 1.0;
        for (basic, entries) in self.basic.iter_mut().zip(self.entries.chunks_exact_mut(stride)) {
            let factor = entries[place];
            if factor.abs() > 1e-10 {
                basic.value += factor * change;
                basic.norm = 1.0 + add(entries, factor, pivot_row);
            }
        }
        let cost = self.reduced_costs[place];
        self.objective += cost * change;
        add(&mut self.reduced_costs, cost, pivot_row);

        pivot_row[place] = inverse;
        let entries = &mut self.entries[row * stride..][..stride];
        entries.fill(0.0);
        let norm = 1.0 + add(entries, 1.0, pivot_row);
        let variable = std::mem::replace(&mut self.nonbasic[place], old.variable);
        let (start, most) = match variable {
            Variable::Column(column) => (self.resting[column as usize], 1.0),
            Variable::Surplus(_) => (0.0, f64::MAX),
        };
        self.basic[row] = Basic { variable, value: start + change, least: 0.0, most, norm };
        self.directions[place] = if old.least == old.most { 0.0 } else { sign };
        if let Variable::Column(column) = old.variable {
            self.resting[column as usize] = bound;
        }
    }

    /// The price of each constraint that has one. With a row that is infeasible, they are moved in
    /// the direction that shows it, until the bound has risen by more than `gap`.
    #[inline(always)]
    pub(super) fn prices(&self, infeasible: Option<usize>, gap: f64) -> Vec<(u32, f64)> {
        let mut prices = Vec::with_capacity(self.nonbasic.len() + 1);
        let ray = infeasible.map(|row| {
            let Basic { variable, value, least, most, .. } = self.basic[row];
            let length = (gap + 1.0) / (least - value).max(value - most);
            if let Variable::Surplus(number) = variable {
                prices.push((number, length));
            }
            (&self.entries[row * self.stride..], length * self.sign(row))
        });
        for (place, &variable) in self.nonbasic.iter().enumerate() {
            if let Variable::Surplus(number) = variable {
                let shift = ray.map_or(0.0, |(entries, length)| length * entries[place]);
                prices.push((number, self.reduced_costs[place] - shift));
            }
        }
        prices
    }
}

/// Where the table has a column of the program.
#[derive(Clone, Copy)]
enum Place {
    Row(usize),
    Column(usize),
    Dropped,
}

#[inline(always)]
fn lanes(row: &[f64]) -> &[[f64; LANES]] {
    row.as_chunks().0
}

/// Adds a multiple of `source` to `target`, and gives the sum of the squares of the result.
#[inline(always)]
fn add(target: &mut [f64], factor: f64, source: &[f64]) -> f64 {
    let mut squares = [0.0; LANES];
    for (target, source) in target.as_chunks_mut::<LANES>().0.iter_mut().zip(lanes(source)) {
        let sum: [f64; LANES] = std::array::from_fn(|lane| target[lane] + factor * source[lane]);
        *target = sum;
        squares = std::array::from_fn(|lane| squares[lane] + sum[lane] * sum[lane]);
    }
    let eight: [f64; 8] = std::array::from_fn(|lane| squares[lane] + squares[lane + 8]);
    let four: [f64; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}
