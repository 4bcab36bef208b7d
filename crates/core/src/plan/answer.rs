//! An answer, with the engines on whose word it rests.

use crate::model::{Engine, Result};

/// A value and its authors. Verifying takes one, so that it never asks an engine to confirm itself.
#[derive(Clone)]
pub(crate) struct Answer<T> {
    pub(crate) value: T,
    /// At least one. The last did the main work.
    engines: Vec<Engine>,
}

impl<T> Answer<T> {
    pub(crate) fn by(engine: Engine, value: T) -> Self {
        Self { value, engines: vec![engine] }
    }

    /// The engine that did the main work.
    pub(crate) fn engine(&self) -> Engine {
        self.engines[self.engines.len() - 1]
    }

    pub(crate) fn rests_on(&self, engine: Engine) -> bool {
        self.engines.contains(&engine)
    }

    /// Another value that follows from this one.
    pub(crate) fn with<U>(&self, value: U) -> Answer<U> {
        Answer { value, engines: self.engines.clone() }
    }

    pub(crate) fn try_map<U>(self, change: impl FnOnce(T) -> Result<U>) -> Result<Answer<U>> {
        Ok(Answer { value: change(self.value)?, engines: self.engines })
    }

    /// The values of several answers, resting on all their engines. `None` if there are none.
    pub(crate) fn all(answers: impl IntoIterator<Item = Self>) -> Option<Answer<Vec<T>>> {
        let (value, engines): (_, Vec<_>) =
            answers.into_iter().map(|one| (one.value, one.engines)).unzip();
        (!engines.is_empty()).then(|| Answer { value, engines: engines.concat() })
    }
}
