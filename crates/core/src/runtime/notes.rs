//! How far work has got that is not cut into jobs, for a checkpoint to keep.

use std::collections::BTreeMap;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};

use super::lock;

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
        lock(&self.0).texts.get(topic).cloned()
    }

    pub(crate) fn put(&self, topic: &str, text: String) {
        let mut state = lock(&self.0);
        state.texts.insert(topic.into(), Arc::new(text));
        state.changes.iter().for_each(|changes| _ = changes.try_send(()));
    }

    pub(crate) fn remove(&self, topic: &str) {
        lock(&self.0).texts.remove(topic);
    }

    pub(crate) fn texts(&self) -> Texts {
        lock(&self.0).texts.clone()
    }

    pub(crate) fn close(&self) {
        lock(&self.0).changes = None;
    }
}
