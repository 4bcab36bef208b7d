//! A question at work on a thread of its own. Python's thread only waits for it, without the GIL, and
//! wakes to hear signals and to report progress.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::de::DeserializeOwned;
use standoff_core::Progress;
use standoff_format::failure::{Failure, Result};
use standoff_format::question::{Context, FrontEnd};

use crate::answer::{Given, Item, answer};
use crate::error::exception;
use crate::placement::Placement;
use crate::puzzle::Puzzle;
use crate::request::Limits;

const TIME_BETWEEN_SIGNALS: Duration = Duration::from_millis(50);
/// The work runs ahead by as many items as have been taken, up to so many. So one `next` costs one
/// solution, and a long listing seldom waits for the other thread.
const MOST_AHEAD: usize = 2048;
/// As a main thread has, on which the command's searches run.
const STACK: usize = 8 << 20;

enum Message {
    Item(Item),
    Progress(f64),
    End(Result<()>),
}

struct Caller {
    messages: Sender<Message>,
    is_gone: Arc<AtomicBool>,
    puzzles: Vec<Puzzle>,
}

impl FrontEnd for Caller {
    fn is_interrupted(&self) -> bool {
        self.is_gone.load(Ordering::Relaxed) || self.puzzles.iter().any(Puzzle::has_failed)
    }

    fn progress(&self, _: &str, progress: &Progress) {
        _ = progress.fraction().map(|fraction| self.messages.send(Message::Progress(fraction)));
    }

    fn left_out(&self, why: &Failure) {
        _ = self.messages.send(Message::End(Err(why.clone())));
    }
}

/// The end of the work that Python holds. Dropping it stops the work.
struct Work {
    messages: Receiver<Message>,
    /// Takes the number of further items that are wanted.
    demand: Sender<usize>,
    is_gone: Arc<AtomicBool>,
    wanted: usize,
    taken: usize,
}

impl Drop for Work {
    fn drop(&mut self) {
        self.is_gone.store(true, Ordering::Relaxed);
    }
}

/// An iterator of the items of an answer.
#[pyclass(module = "standoff._native")]
pub struct Stream {
    /// The lock is only for the type to be `Sync`. None after the end.
    work: Option<Mutex<Work>>,
    puzzles: Vec<Puzzle>,
    progress: Option<Py<PyAny>>,
}

fn from_json<T: DeserializeOwned>(text: &str) -> PyResult<T> {
    let plain =
        |error: serde_json::Error| error.to_string().split(" at line ").take(1).collect::<String>();
    serde_json::from_str(text).map_err(|error| exception(Failure::input(plain(error))))
}

#[pymethods]
impl Stream {
    #[new]
    fn new(
        request: &str,
        puzzles: Vec<Puzzle>,
        placement: Option<Placement>,
        limits: &str,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let (request, limits) =
            (from_json(request)?, from_json::<Limits>(limits)?.read().map_err(exception)?);
        let ((sender, messages), (demand, demands)) = (mpsc::channel(), mpsc::channel());
        let is_gone = Arc::<AtomicBool>::default();
        let caller =
            Caller { messages: sender.clone(), is_gone: is_gone.clone(), puzzles: puzzles.clone() };
        let given = Given { puzzles: puzzles.clone(), placement: placement.map(|it| it.0) };
        thread::Builder::new().stack_size(STACK).spawn(move || {
            let Ok(mut wanted): Result<usize, _> = demands.recv() else { return };
            let context = Context::new(limits, Arc::new(caller), Duration::ZERO);
            let outcome = answer(request, &given, &context, |item| {
                _ = sender.send(Message::Item(item));
                wanted -= 1;
                if wanted == 0 {
                    wanted = demands.recv().map_err(|_| Failure::interrupted())?;
                }
                Ok(())
            });
            _ = sender.send(Message::End(outcome));
        })?;
        Ok(Self {
            work: Some(Work { messages, demand, is_gone, wanted: 0, taken: 0 }.into()),
            puzzles,
            progress,
        })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    /// JSON as a string, a file as bytes, or a solution as a tuple.
    fn __next__(&mut self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        let item = self.wait(py);
        if !matches!(item, Ok(Some(_))) {
            self.work = None;
        }
        self.puzzles.iter().try_for_each(|puzzle| puzzle.check(py))?;
        let convert = |item| match item {
            Item::Json(text) => text.into_py_any(py),
            Item::Solution(placement, about, is_proved) => {
                (Placement(placement), about, is_proved).into_py_any(py)
            }
            Item::File(bytes) => PyBytes::new(py, &bytes).into_py_any(py),
        };
        item?.map(convert).transpose()
    }
}

impl Stream {
    fn wait(&mut self, py: Python) -> PyResult<Option<Item>> {
        let Some(Ok(work)) = self.work.as_mut().map(Mutex::get_mut) else { return Ok(None) };
        let ahead = work.wanted - work.taken;
        if ahead == 0 || ahead * 4 < work.taken.min(MOST_AHEAD) {
            let more = (work.taken.min(MOST_AHEAD) - ahead).max(1);
            work.wanted += more;
            _ = work.demand.send(more);
        }
        let report = |fraction: f64| {
            self.progress.iter().try_for_each(|hear| hear.call1(py, (fraction,)).map(drop))
        };
        loop {
            py.check_signals()?;
            let messages = &mut work.messages;
            let message = messages
                .try_recv()
                .or_else(|_| py.detach(move || messages.recv_timeout(TIME_BETWEEN_SIGNALS)));
            match message {
                Ok(Message::Item(item)) => {
                    work.taken += 1;
                    return Ok(Some(item));
                }
                Ok(Message::Progress(fraction)) => report(fraction)?,
                Ok(Message::End(outcome)) => {
                    return outcome.map_err(exception).and_then(|()| report(1.0)).map(|()| None);
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("the solver has failed; please report it"));
                }
            }
        }
    }
}
