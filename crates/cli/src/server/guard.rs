//! Keeps other sites from using the server through the user's browser.

use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, HOST, ORIGIN, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The page's own policy, which a `<meta>` cannot make forbid frames.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Another site's name can be made to lead here, which the `Host` shows. And its scripts can post
/// here, which the `Origin` shows.
pub async fn own_page_only(State(port): State<u16>, request: Request, next: Next) -> Response {
    let given = request.headers();
    let header = |name| given.get(name).map(|value| value.to_str().unwrap_or_default());
    let is_own = |host: &str| {
        let (name, number) = host.rsplit_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && number.parse() == Ok(port)
    };
    let is_allowed = header(HOST).is_some_and(|host| {
        is_own(host)
            && header(ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
    });
    if !is_allowed {
        return (StatusCode::FORBIDDEN, "this server answers only its own page\n").into_response();
    }
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
        (REFERRER_POLICY, "same-origin"),
    ];
    (headers, next.run(request).await).into_response()
}
