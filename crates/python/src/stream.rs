//! A question at work on a thread of its own. Python's thread only waits for it, without the GIL, and
//! wakes to hear signals, to report progress and to ask pieces. The work itself never calls Python,
//! which may be gone before it has stopped.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use pyo3::exceptions::{PyRuntimeError, PyStopIteration};
use pyo3::prelude::*;
use standoff_cli::{Checkpoint, News};
use standoff_core::{Ledger, Progress, Solver};
use standoff_request::{Attempt, FrontEnd, Limits, Puzzles, Request, StatedLimits};
use standoff_text::failure::{Failure, Result};
use standoff_text::phrase::Vocabulary;
use standoff_text::read::file;
use standoff_text::source::VALUE;
use standoff_text::write::keys::Keys;

use crate::error::{exception, from_python, keywords};
use crate::item::Item;
use crate::piece::{Courier, Errand};
use crate::placement::Placement;
use crate::puzzle::Puzzle;

const TIME_BETWEEN_SIGNALS: Duration = Duration::from_millis(50);
/// The work runs ahead by as many items as have been taken, up to so many. So one `next` costs one
/// solution, and a long listing seldom waits for the other thread.
const MOST_AHEAD: usize = 2048;
/// As a main thread has, on which the command's searches run.
const STACK: usize = 8 << 20;

enum Message {
    Item(Item),
    Progress(f64),
    Errand(Errand),
    Hint(String),
    End(Result<()>),
}

#[derive(Clone)]
struct Caller {
    messages: Sender<Message>,
    is_gone: Arc<AtomicBool>,
    checkpoint: Option<Arc<Mutex<Checkpoint>>>,
}

impl Caller {
    /// It drops an errand only if the caller has gone.
    fn courier(&self) -> Courier {
        let messages = self.messages.clone();
        Box::new(move |errand| _ = messages.send(Message::Errand(errand)))
    }
}

impl FrontEnd for Caller {
    fn is_interrupted(&self) -> bool {
        self.is_gone.load(Ordering::Relaxed)
    }

    fn progress(&self, _: &str, progress: &Progress) {
        _ = progress.fraction().map(|fraction| self.messages.send(Message::Progress(fraction)));
    }

    fn vocabulary(&self) -> Vocabulary {
        keywords
    }

    fn resume(&self, solver: &Solver, blank: Ledger, verifies: bool) -> Option<Result<Ledger>> {
        Some(
            self.checkpoint
                .as_ref()?
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .finish(blank, solver, verifies),
        )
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
    /// A fork copies this, but not the thread.
    process: u32,
}

impl Drop for Work {
    fn drop(&mut self) {
        self.is_gone.store(true, Ordering::Relaxed);
    }
}

impl Work {
    fn start(Order { mut request, puzzles, limits, checkpoint }: Order) -> PyResult<Self> {
        let ((sender, messages), (demand, demands)) = (mpsc::channel(), mpsc::channel());
        let hints = sender.clone();
        let tell = move |news| match news {
            News::Trouble(failure) => _ = hints.send(Message::Hint(failure.parts(keywords).0)),
            News::Stopped(text) => _ = hints.send(Message::Hint(text)),
            News::Remark(_) | News::Resuming(_) => {}
        };
        let checkpoint =
            checkpoint.map(|path| Checkpoint::new(&path, tell)).transpose().map_err(exception)?;
        let checkpoint = checkpoint.map(|checkpoint| Arc::new(checkpoint.into()));
        let caller = Caller { messages: sender.clone(), is_gone: Arc::default(), checkpoint };
        // These are the puzzle's `notes`, which need not be said again with each answer.
        let notes = Vec::from_iter(puzzles.iter().flat_map(Puzzle::notes));
        if let Puzzles::Read(descriptions) = &mut request.input.puzzle {
            for puzzle in &puzzles {
                descriptions.push(puzzle.description(|| caller.courier()).map_err(exception)?);
            }
        }
        let is_gone = caller.is_gone.clone();
        thread::Builder::new().stack_size(STACK).spawn(move || {
            let mut wanted = 1;
            let report = request.ask(limits, Arc::new(caller), |part| {
                _ = sender.send(Message::Item(Item::new(part)?));
                wanted -= 1;
                if wanted == 0 {
                    wanted = demands.recv().map_err(|_| Failure::interrupted())?;
                }
                Ok(())
            });
            let hints = report
                .iter()
                .flat_map(|report| &report.hints)
                .filter_map(|hint| hint.advice(keywords));
            hints
                .filter(|hint| !notes.contains(hint))
                .for_each(|hint| _ = sender.send(Message::Hint(hint)));
            // An answer with a gap must not pass for a whole one.
            let outcome =
                report.and_then(|report| report.gaps.into_iter().next().map_or(Ok(()), Err));
            _ = sender.send(Message::End(outcome));
        })?;
        Ok(Self { messages, demand, is_gone, wanted: 1, taken: 0, process: process::id() })
    }

    fn wait(&mut self, py: Python, progress: Option<&Py<PyAny>>) -> PyResult<Option<Item>> {
        let ahead = self.wanted - self.taken;
        if ahead == 0 || ahead * 4 < self.taken.min(MOST_AHEAD) {
            let more = (self.taken.min(MOST_AHEAD) - ahead).max(1);
            self.wanted += more;
            _ = self.demand.send(more);
        }
        let report = |fraction: f64| {
            progress.iter().try_for_each(|hear| hear.call1(py, (fraction,)).map(drop))
        };
        loop {
            py.check_signals()?;
            let messages = &mut self.messages;
            let message = messages
                .try_recv()
                .or_else(|_| py.detach(move || messages.recv_timeout(TIME_BETWEEN_SIGNALS)));
            match message {
                Ok(Message::Item(item)) => {
                    self.taken += 1;
                    return Ok(Some(item));
                }
                Ok(Message::Progress(fraction)) => report(fraction)?,
                Ok(Message::Errand(errand)) => errand(py)?,
                Ok(Message::Hint(text)) => {
                    _ = py.import("standoff._errors")?.call_method1("hint", (text,))?
                }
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

/// All that the work needs.
struct Order {
    request: Request,
    puzzles: Vec<Puzzle>,
    limits: Limits,
    checkpoint: Option<PathBuf>,
}

enum State {
    Waiting(Box<Order>),
    Working(Work),
    Finished,
    /// After an exception. A plain end would pass off a part as the whole.
    Broken,
}

/// An iterator of the items of an answer.
#[pyclass(module = "standoff._native")]
pub struct Stream {
    /// The lock is only for the type to be `Sync`.
    state: Mutex<State>,
    progress: Option<Py<PyAny>>,
}

impl Stream {
    /// Says whether this is a fork's copy of work that was under way. The thread is missing from it, and
    /// may have held the channels' locks, so even to drop them could hang.
    fn forget_forked_work(&mut self) -> bool {
        let state = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        let is_forked = matches!(state, State::Working(work) if work.process != process::id());
        if is_forked {
            mem::forget(mem::replace(state, State::Broken));
        }
        is_forked
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.forget_forked_work();
    }
}

/// Raised from an iterator, `StopIteration` too would pass off a part as the whole.
fn without_stop(py: Python, error: PyErr) -> PyErr {
    if !error.is_instance_of::<PyStopIteration>(py) {
        return error;
    }
    let other = PyRuntimeError::new_err("a piece or a callback raised StopIteration");
    other.set_cause(py, Some(error));
    other
}

#[pymethods]
impl Stream {
    /// The request is about `keys`, if there are any, and then about the `puzzles`. Keys need not make a
    /// whole puzzle, as stars without regions do not.
    #[new]
    fn new(
        request: &Bound<PyAny>,
        keys: Option<&Bound<PyAny>>,
        puzzles: Vec<Puzzle>,
        placement: Option<Placement>,
        limits: &Bound<PyAny>,
        progress: Option<Py<PyAny>>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Self> {
        let mut request: Request = from_python(request)?;
        let keys: Option<Keys> = keys.map(from_python).transpose()?;
        let first =
            keys.map(|keys| file::parse_keys(VALUE, &keys.0)).transpose().map_err(exception)?;
        request.input.puzzle = Puzzles::Read(Vec::from_iter(first));
        request.input.placement = placement.map(|placement| Attempt::Read(placement.0));
        let mut limits = from_python::<StatedLimits>(limits)?.read().map_err(exception)?;
        limits.max_memory.get_or_insert_with(standoff_cli::default_memory);
        request.check().map_err(exception)?;
        Ok(Self {
            state: State::Waiting(Order { request, puzzles, limits, checkpoint }.into()).into(),
            progress,
        })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        if self.forget_forked_work() {
            return Err(PyRuntimeError::new_err(
                "a listing cannot go on in a forked process; start another there, with `start=`",
            ));
        }
        let state = self.state.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut work = match mem::replace(state, State::Broken) {
            State::Waiting(order) => Work::start(*order)?,
            State::Working(work) => work,
            State::Finished => {
                *state = State::Finished;
                return Ok(None);
            }
            State::Broken => {
                return Err(PyRuntimeError::new_err("this listing was stopped before its end"));
            }
        };
        let item =
            work.wait(py, self.progress.as_ref()).map_err(|error| without_stop(py, error))?;
        *state = if item.is_some() { State::Working(work) } else { State::Finished };
        item.map(|item| item.into_python(py)).transpose()
    }
}
