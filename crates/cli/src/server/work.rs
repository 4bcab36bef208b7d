//! Answering requests, within limits that hold for all of them together.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use standoff_request::Limits;
use standoff_request::page::{self, Client, LARGEST_REQUEST};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::timeout;

/// A browser opens six connections to a host. Any further request waits for its turn.
const MOST_AT_ONCE: usize = 6;
/// Work whose page has gone stops within this time, and leaves its threads to the work that replaces it.
const TIME_TO_STOP: Duration = Duration::from_millis(150);
/// A request comes from this machine, so one that is not whole by then never will be.
const TIME_TO_UPLOAD: Duration = Duration::from_secs(10);
/// The work waits once so many lines are unread.
const MOST_LINES: usize = 256;

/// One count at a time has all the threads and half of the memory. Any other request has one thread,
/// and its share of the other half.
pub struct Slots {
    limits: Limits,
    any: Arc<Semaphore>,
    large: Arc<Semaphore>,
}

impl Slots {
    pub fn new(limits: Limits) -> Self {
        Self { limits, any: Semaphore::new(MOST_AT_ONCE).into(), large: Semaphore::new(1).into() }
    }
}

/// The connection drops the other end when its tab closes, or when the page cancels the request.
struct Connection(mpsc::Sender<String>);

impl Client for Connection {
    fn send(&self, line: String) {
        _ = self.0.blocking_send(line + "\n");
    }

    fn is_gone(&self) -> bool {
        self.0.is_closed()
    }
}

pub async fn ask(State(slots): State<Arc<Slots>>, body: Body) -> Response {
    let request = match timeout(TIME_TO_UPLOAD, to_bytes(body, LARGEST_REQUEST)).await {
        Ok(Ok(request)) => page::read(&request),
        Ok(Err(_)) => {
            return (StatusCode::PAYLOAD_TOO_LARGE, page::refusal(&page::too_large()) + "\n")
                .into_response();
        }
        Err(_) => return StatusCode::REQUEST_TIMEOUT.into_response(),
    };
    let slot = slots.any.clone().acquire_owned().await;
    let large = match request.as_ref().is_ok_and(|request| request.question.is_count()) {
        true => timeout(TIME_TO_STOP, slots.large.clone().acquire_owned()).await.ok(),
        false => None,
    };
    let (threads, share) = if large.is_some() {
        (slots.limits.threads, 2)
    } else {
        (Some(1), 2 * MOST_AT_ONCE as u64)
    };
    let max_memory = slots.limits.max_memory.map(|bytes| bytes / share);
    let limits = Limits { threads, max_memory, ..slots.limits };
    let (sender, mut receiver) = mpsc::channel(MOST_LINES);
    tokio::task::spawn_blocking(move || {
        page::respond(request, limits, Connection(sender));
        drop((slot, large));
    });
    let lines = futures_util::stream::poll_fn(move |context| {
        let mut lines = Vec::new();
        let received = receiver.poll_recv_many(context, &mut lines, MOST_LINES);
        received.map(|number| (number > 0).then(|| Ok::<_, Infallible>(lines.concat())))
    });
    ([(CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(lines)).into_response()
}
