//! A layer as a note in a checkpoint, from which the sweep can go on.
//!
//! A note has the fingerprint of the schedule, six numbers, and the states: each word of each key
//! and row as LEB128, all in Base64. A note for another schedule is passed over.

use std::io::{BufReader, BufWriter};
use std::time::Duration;

use base64::prelude::BASE64_STANDARD;
use base64::read::DecoderReader;
use base64::write::EncoderStringWriter;
use itertools::Itertools;

use super::layer::Layer;
use super::schedule::Schedule;
use super::table::{Fold, Shape};
use crate::model::Result;
use crate::runtime::{Lease, Notes, Run, SLICE, Stopwatch, Work};

const TOPIC: &str = "sweep";

/// The pause between two notes is at least this, and so many times what the last took to write.
const SHORTEST_PAUSE: Duration = Duration::from_millis(250);
const PAUSE_FOR_A_NOTE: u32 = 12;
/// Beside a note there may be the one before, and the text of the file.
const COPIES: usize = 3;

/// Keeps the note of one sweep.
pub(super) struct Snapshots<'a> {
    notes: &'a Notes,
    schedule: &'a Schedule,
    fingerprint: String,
    since: Stopwatch,
    pause: Duration,
    lease: Option<Lease>,
}

impl<'a> Snapshots<'a> {
    pub(super) fn new(notes: &'a Notes, schedule: &'a Schedule) -> Self {
        let (fingerprint, since) = (schedule.fingerprint(), Stopwatch::start());
        Self { notes, schedule, fingerprint, since, pause: SHORTEST_PAUSE, lease: None }
    }

    /// The layer that was saved, and the work that led to it.
    pub(super) fn restore<const WORDS: usize>(
        &mut self,
        run: &Run,
    ) -> Result<Option<(Layer<WORDS>, Work)>> {
        let note = self.notes.get(TOPIC);
        let Some((head, body)) = note.as_deref().and_then(|note| self.own(note)?.rsplit_once(' '))
        else {
            return Ok(None);
        };
        let numbers = head.split_whitespace().map_while(|word| word.parse::<usize>().ok());
        let Some([step, slices, states, least, cells, limbs]) = numbers.collect_array() else {
            return Ok(None);
        };
        let before = step.checked_sub(1).and_then(|step| self.schedule.steps.get(step));
        let fits = before.is_some_and(|before| {
            (least, cells) == (before.least, (before.most + 1).saturating_sub(before.least))
        });
        if !fits || !(1..=step + 1).contains(&limbs) || cells * limbs > body.len() {
            return Ok(None);
        }
        let shape = Shape { least, cells, limbs, fold: Fold::Counts };
        let mut layer = Layer::empty(self.schedule, step, shape, states, run)?;
        let mut bytes = BufReader::new(DecoderReader::new(body.as_bytes(), &BASE64_STANDARD));
        let (mut key, mut row) = ([0; WORDS], vec![0; shape.words()]);
        for state in 0..states {
            for word in key.iter_mut().chain(&mut row) {
                let Ok(read) = leb128::read::unsigned(&mut bytes) else { return Ok(None) };
                *word = read;
            }
            layer.push(&key, &row)?;
            if state % 4096 == 0 {
                run.check()?;
            }
        }
        self.since = Stopwatch::start();
        Ok(Some((layer, (slices as Work).saturating_mul(SLICE))))
    }

    /// Saves the layer, if it is time to, and there is memory for that.
    pub(super) fn offer<const WORDS: usize>(
        &mut self,
        layer: &Layer<WORDS>,
        spent: Work,
        run: &Run,
    ) -> Result<()> {
        if self.since.elapsed() < self.pause || layer.is_growing() {
            return Ok(());
        }
        // The layer must keep room to double.
        self.lease = None;
        if layer.bytes().saturating_mul(COPIES + 2) > run.memory().free() {
            return Ok(());
        }
        self.save(layer, spent, run)
    }

    pub(super) fn save<const WORDS: usize>(
        &mut self,
        layer: &Layer<WORDS>,
        spent: Work,
        run: &Run,
    ) -> Result<()> {
        let (writing, Shape { least, cells, limbs, fold: _ }) = (Stopwatch::start(), layer.shape());
        let (step, slices, states) = (layer.steps().start, spent / SLICE, layer.len());
        let mut note =
            format!("{} {step} {slices} {states} {least} {cells} {limbs} ", self.fingerprint);
        let mut bytes =
            BufWriter::new(EncoderStringWriter::from_consumer(&mut note, &BASE64_STANDARD));
        for (state, (key, row)) in layer.states().enumerate() {
            for &word in key.iter().chain(row) {
                leb128::write::unsigned(&mut bytes, word).expect("a string takes any text");
            }
            if state % 4096 == 0 {
                run.check()?;
            }
        }
        drop(bytes);
        self.lease = run.memory().lease(COPIES * note.len()).ok();
        self.notes.put(TOPIC, note);
        self.pause = SHORTEST_PAUSE.max(PAUSE_FOR_A_NOTE * writing.elapsed());
        self.since = Stopwatch::start();
        Ok(())
    }

    /// Removes the note of a sweep that has ended.
    pub(super) fn finish(self) {
        if self.notes.get(TOPIC).is_some_and(|note| self.own(&note).is_some()) {
            self.notes.remove(TOPIC);
        }
    }

    fn own<'b>(&self, note: &'b str) -> Option<&'b str> {
        note.strip_prefix(&self.fingerprint)
    }
}
