//! The server of `web`: the page's files, which are built in, and the answers to its requests. It
//! touches no file, and hears only its own page, in the hands of whoever started it.

mod guard;
mod secret;
mod work;

use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use include_dir::{Dir, include_dir};
use standoff_request::Limits;

pub use self::secret::Secret;
use crate::interrupt;

static PAGE: Dir = include_dir!("$PAGE");

/// Serves until a signal comes. `start` is the puzzle that the page opens on, if not the usual one.
pub fn serve(
    listener: TcpListener,
    secret: Secret,
    start: String,
    limits: Limits,
) -> std::io::Result<()> {
    let port = listener.local_addr()?.port();
    let (folder, ticket, secret) = (secret.path(), secret.ticket_path(), Arc::new(secret));
    let slots = Arc::new(work::Slots::new(limits));
    let redeem = async move || match secret.redeem() {
        Some(path) => Redirect::to(&path).into_response(),
        None => refusal(),
    };
    // The page's own files are no secret, and old links lead to them.
    let routes = Router::new()
        .route(&format!("{folder}ask"), post(work::ask).with_state(slots))
        .route(&format!("{folder}start.toml"), get(start))
        .route(&ticket, get(redeem))
        .fallback(async move |uri: Uri| {
            file(uri.path().strip_prefix(&folder).unwrap_or(uri.path()))
        })
        .layer(from_fn_with_state(port, guard::own_page_only));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let served = runtime.block_on(async {
        // Without this, each line after the first waits 40 ms for the browser to confirm the last.
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
        let serving = tokio::spawn(axum::serve(listener, routes).into_future());
        while interrupt::check().is_ok() && !serving.is_finished() {
            tokio::time::sleep(Duration::from_millis(100)).await;
        }
        Ok(())
    });
    runtime.shutdown_background();
    served
}

fn refusal() -> Response {
    (StatusCode::FORBIDDEN, "open the address that `standoff web` has printed\n").into_response()
}

fn file(path: &str) -> Response {
    let path =
        Some(path.trim_start_matches('/')).filter(|path| !path.is_empty()).unwrap_or("index.html");
    let kind = match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    };
    match PAGE.get_file(path) {
        Some(file) => ([(CONTENT_TYPE, kind)], file.contents()).into_response(),
        None => refusal(),
    }
}
