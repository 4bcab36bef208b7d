//! How far work has got that is not cut into jobs, for a checkpoint to keep.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A line of text for each topic, which is a word.
pub(crate) type Texts = BTreeMap<String, Arc<String>>;

/// A note only saves work. Whoever reads one passes it over unless it fits the work in hand.
pub(crate) struct Notes(Mutex<State>);

struct State {
    texts: Texts,
    changes: Option<SyncSender<()>>,
}

impl Notes {
    /// The receiver hears of new notes, until [`Self::close`].
    pub(crate) fn new(texts: Texts) -> (Self, Receiver<()>) {
        let (sender, receiver) = mpsc::sync_channel(1);
        (Self(Mutex::new(State { texts, changes: Some(sender) })), receiver)
    }

    pub(crate) fn get(&self, topic: &str) -> Option<Arc<String>> {
        self.state().texts.get(topic).cloned()
    }

    pub(crate) fn put(&self, topic: &str, text: String) {
        let mut state = self.state();
        state.texts.insert(topic.into(), Arc::new(text));
        state.changes.iter().for_each(|changes| _ = changes.try_send(()));
    }

    pub(crate) fn remove(&self, topic: &str) {
        self.state().texts.remove(topic);
    }

    pub(crate) fn texts(&self) -> Texts {
        self.state().texts.clone()
    }

    pub(crate) fn close(&self) {
        self.state().changes = None;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
