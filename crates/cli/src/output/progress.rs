//! The progress bar. It appears on a terminal once nothing has been printed there for a second.

use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use standoff_core::Progress;
use standoff_text::wording::{duration, printable};

use crate::lock::lock;

const DELAY: Duration = Duration::from_secs(1);
const STEPS: u64 = 1000;

struct Display {
    bar: Option<ProgressBar>,
    silent_since: Instant,
    /// The time and the share done from which the pace is reckoned, once they are known.
    origin: Option<(Duration, f64)>,
}

static DISPLAY: LazyLock<Mutex<Display>> = LazyLock::new(|| {
    let origin = Some(Default::default());
    Mutex::new(Display { bar: None, silent_since: Instant::now(), origin })
});

/// Starts the second of delay, unless it runs already.
pub fn start() {
    LazyLock::force(&DISPLAY);
}

/// Says that part of the work was done in an earlier run, and so tells nothing of the pace.
pub fn resume() {
    lock(&DISPLAY).origin = None;
}

/// Shows how far the work called `label` has got.
pub fn show(label: &str, progress: &Progress) {
    let mut display = lock(&DISPLAY);
    if display.silent_since.elapsed() < DELAY || !io::stderr().is_terminal() {
        return;
    }
    let template = match progress.fraction() {
        Some(_) => "{prefix} [{bar:20}] {percent}% {wide_msg}",
        None => "{prefix} {spinner} {wide_msg}",
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    display.origin = display.origin.or(progress.fraction().map(|done| (progress.elapsed(), done)));
    let message = message(progress, display.origin.unwrap_or_default());
    let bar = display.bar.get_or_insert_with(|| ProgressBar::new(STEPS));
    bar.set_style(style.progress_chars("=> ").tick_chars("|/-\\ "));
    bar.set_prefix(printable(label).chars().take(28).collect::<String>());
    bar.set_message(message);
    bar.set_position((progress.fraction().unwrap_or(0.0) * STEPS as f64) as u64);
    bar.tick();
}

fn message(progress: &Progress, (since, before): (Duration, f64)) -> String {
    let mut parts = vec![duration(progress.elapsed())];
    if let Some(done) =
        progress.fraction().filter(|done| (before + f64::EPSILON..1.0).contains(done))
    {
        let spent = progress.elapsed().saturating_sub(since).as_secs_f64();
        let left = Duration::try_from_secs_f64(spent * (1.0 - done) / (done - before));
        parts.extend(left.map(|left| format!("about {} left", duration(left))));
    }
    parts.extend(progress.best().map(|best| format!("best {}", best.value())));
    parts.extend(progress.value_bound().map(|bound| format!("bound {bound}")));
    parts.join(", ")
}

/// Takes the bar away, as something else is about to be printed.
pub fn clear() {
    let mut display = lock(&DISPLAY);
    display.silent_since = Instant::now();
    if let Some(bar) = display.bar.take() {
        bar.finish_and_clear();
    }
}
