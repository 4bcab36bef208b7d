//! The engines. Each implements `Method`, and is reached through the methods here, which let it see
//! only problems whose features it has declared.

pub(crate) mod backtrack;
pub(crate) mod clusters;
#[cfg(test)]
mod faulty;
mod linear;
mod lines;
mod method;
mod queens;
mod reference;
pub(crate) mod repair;
mod rook_numbers;
pub(crate) mod sat;
pub(crate) mod sweep;

use method::Method;

use crate::model::engine_list::with_engines;
use crate::model::{Count, Engine, Result};
use crate::problem::Problem;
use crate::runtime::jobs::Jobs;
use crate::runtime::{Recipe, Run, Work};

pub(crate) use method::{Answers, Budget, Finder, Odds, Outcome, Plan, Profile, declined};

macro_rules! declare_methods {
    ($($name:ident in $module:ident: $about:literal,)*) => {
        fn method(engine: Engine) -> &'static dyn Method {
            match engine { $(Engine::$name => &$module::$name,)* }
        }
    };
}
with_engines!(declare_methods);

impl Engine {
    pub(crate) fn profile(self) -> Profile {
        method(self).profile()
    }

    pub(crate) fn only_counts(self) -> bool {
        self.profile().answers == Answers::Counts
    }

    /// The engine that cuts jobs by this recipe.
    pub(crate) fn of_recipe(recipe: &Recipe) -> Option<Self> {
        Self::ALL.iter().copied().find(|engine| engine.profile().recipes.contains(&&*recipe.name))
    }

    fn for_problem(self, problem: &Problem) -> Result<&'static dyn Method> {
        self.profile().require(problem).map(|()| method(self))
    }

    pub(crate) fn require_form(self, problem: &Problem, run: &Run) -> Result<()> {
        self.for_problem(problem)?.require_form(problem, run)
    }

    pub(crate) fn price(self, problem: &Problem, run: &Run) -> Option<Work> {
        self.for_problem(problem).ok()?.price(problem, run)
    }

    pub(crate) fn is_sure_to_beat(
        self,
        problem: &Problem,
        search: Work,
        run: &Run,
    ) -> Result<bool> {
        self.for_problem(problem)
            .map_or(Ok(false), |method| method.is_sure_to_beat(problem, search, run))
    }

    pub(crate) fn count(
        self,
        problem: &Problem,
        budget: Budget,
        run: &Run,
    ) -> Result<Option<Plan>> {
        let plan = self.for_problem(problem)?.count(problem, budget, run)?;
        #[cfg(test)]
        let plan = faulty::count(self, plan, run)?;
        if let Some(Plan::Known(_)) = plan {
            run.credit(self);
        }
        Ok(plan)
    }

    pub(crate) fn count_by_amount(
        self,
        problem: &Problem,
        budget: Budget,
        run: &Run,
    ) -> Result<Option<Vec<Count>>> {
        let counts = self.for_problem(problem)?.count_by_amount(problem, budget, run)?;
        Ok(counts.inspect(|_| run.credit(self)))
    }

    pub(crate) fn follow(
        self,
        recipe: &Recipe,
        problem: &Problem,
        run: &Run,
    ) -> Result<Box<dyn Jobs>> {
        self.for_problem(problem)?.follow(recipe, problem, run)
    }

    /// Nothing, if it would refuse the problem.
    pub(crate) fn finder_setup(self, problem: &Problem) -> Work {
        self.for_problem(problem).map_or(0, |method| method.finder_setup(problem))
    }

    pub(crate) fn finder<'a>(
        self,
        problem: &'a Problem,
        run: &'a Run,
    ) -> Result<Box<dyn Finder + 'a>> {
        let finder = self.for_problem(problem)?.finder(problem, run);
        #[cfg(test)]
        let finder = finder.map(|finder| faulty::finder(self, finder, run));
        finder
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Board, Error, Puzzle, Standard};
    use crate::problem::{Compiled, Feature, Features};
    use crate::runtime::Settings;

    #[test]
    fn each_engine_knows_its_name_and_no_two_share_a_recipe() {
        for &engine in Engine::ALL {
            assert_eq!(engine.profile().engine, engine);
            for name in engine.profile().recipes {
                assert_eq!(Engine::of_recipe(&Recipe::named(name)), Some(engine));
            }
        }
    }

    #[test]
    fn backtracking_handles_every_feature() {
        assert_eq!(Engine::Backtrack.profile().features, Features::all());
    }

    #[test]
    fn an_engine_never_sees_a_feature_that_it_has_not_declared() {
        let run = Run::new(&Settings::default());
        let rooks = Puzzle::builder(Board::square(4).unwrap()).piece(Standard::Rook, 4);
        let plain = Compiled::new(&rooks.build().unwrap(), &run).unwrap().problem;
        let with_clause = plain.clone().with_clause([0]);
        assert_eq!(with_clause.features() - plain.features(), Feature::Clauses);
        let count = |problem| Engine::RookNumbers.count(problem, Budget::Unlimited, &run);
        assert!(matches!(count(&plain), Ok(Some(Plan::Known(count))) if count == 24));
        assert!(matches!(count(&with_clause), Err(Error::Unsuited { .. })));
    }
}
