//! The routes: the page's files, the news that it polls for, and its commands. All are behind the guard.

use std::io;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::extract::rejection::JsonRejection;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde_json::json;

use super::assets;
use super::bulletin::{Bulletin, News};
use super::command::Command;
use super::guard::Address;
use super::session::Session;
use crate::service::connections;

/// A poll without news is answered after this long, and the next one looks at the files again.
const POLL: Duration = Duration::from_millis(400);
const TIMEOUT: Duration = Duration::from_secs(60);
/// The page loads nothing from elsewhere, runs no script but its own files, and cannot be put in a frame.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src data:; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

#[derive(Clone)]
struct Shared {
    session: Arc<Mutex<Session>>,
    bulletin: Bulletin,
}

/// Answers until the process is stopped.
pub(crate) fn serve(listener: TcpListener, address: &Address, session: Arc<Mutex<Session>>) -> io::Result<()> {
    let (root, bulletin) = (address.root(), session.lock().unwrap_or_else(PoisonError::into_inner).bulletin.clone());
    let routes = Router::new()
        .route(&root, get(Redirect::temporary(&format!("{root}/"))))
        .route(&format!("{root}/"), get(|| file(Path("index.html".to_owned()))))
        .route(&format!("{root}/{{name}}"), get(file))
        .route(&format!("{root}/news/{{seen}}"), get(news))
        .route(&format!("{root}/command"), post(command))
        .layer(middleware::from_fn_with_state(address.clone(), guard))
        .with_state(Shared { session, bulletin });
    connections::accept(listener, &routes, TIMEOUT)
}

async fn guard(State(address): State<Address>, request: Request, next: Next) -> Response {
    let mut response = match address.objection(request.method(), request.uri().path(), request.headers()) {
        Some(objection) => (StatusCode::FORBIDDEN, objection).into_response(),
        None => next.run(request).await,
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

async fn file(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    assets::find(&name).map(|(kind, text)| ([(header::CONTENT_TYPE, kind)], text)).ok_or(StatusCode::NOT_FOUND)
}

async fn news(State(Shared { session, bulletin }): State<Shared>, Path(seen): Path<u64>) -> Json<News> {
    // The news does not wait for this, nor this for a command that is under way.
    tokio::task::spawn_blocking(move || session.try_lock().map(|mut session| session.follow_files()).is_ok());
    Json(bulletin.news(seen, POLL).await)
}

async fn command(
    State(Shared { session, bulletin }): State<Shared>,
    sent: Result<Json<Command>, JsonRejection>,
) -> Response {
    let refused = |status: StatusCode, why: String| (status, Json(json!({"error": why}))).into_response();
    let command = match sent {
        Ok(Json(command)) => command,
        Err(rejection) => return refused(rejection.status(), rejection.body_text()),
    };
    let work = move || session.lock().unwrap_or_else(PoisonError::into_inner).carry_out(command);
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(saved)) => Json(json!({"saved": saved, "posted": bulletin.count()})).into_response(),
        Ok(Err(refusal)) => refused(StatusCode::UNPROCESSABLE_ENTITY, refusal.0),
        Err(error) => refused(StatusCode::INTERNAL_SERVER_ERROR, error.to_string()),
    }
}
