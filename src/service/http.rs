//! The routes. Every reply is JSON, refusals too.

use std::io;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::body::Bytes;
use axum::extract::rejection::{BytesRejection, PathRejection};
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::{Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::request::parse;
pub(crate) use super::store::AttackStore;
use super::{MAX_BYTES, Refusal};

pub(crate) const DESCRIPTION_PATH: &str = "/api/v1/openapi.json";

#[derive(Clone)]
struct Shared(Arc<Mutex<AttackStore>>);

impl Shared {
    fn store(&self) -> MutexGuard<'_, AttackStore> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

type Body = Result<Bytes, BytesRejection>;
type Id = Result<Path<String>, PathRejection>;
type Reply = Result<(StatusCode, Json<Value>), Refusal>;

/// Answers until the process is stopped. An attack takes microseconds, so one thread serves all.
pub(crate) fn serve(listener: TcpListener, store: AttackStore) -> io::Result<()> {
    let routes = Router::new()
        .route("/api/v1/attacks", post(create))
        .route("/api/v1/attacks/{id}", get(show))
        .route("/api/v1/attacks/{id}/roll", patch(roll))
        .route("/api/v1/attacks/{id}/apply", post(apply))
        .route("/api/v1/actions", post(declare))
        .route(DESCRIPTION_PATH, get(([(header::CONTENT_TYPE, "application/json")], include_str!("openapi.json"))))
        .fallback(no_route)
        .method_not_allowed_fallback(wrong_method)
        .layer(DefaultBodyLimit::max(MAX_BYTES))
        .with_state(Shared(Arc::new(Mutex::new(store))));
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

async fn create(State(shared): State<Shared>, body: Body) -> Reply {
    let sent = read(body)?;
    Ok((StatusCode::CREATED, Json(shared.store().create(sent)?)))
}

async fn declare(State(shared): State<Shared>, body: Body) -> Reply {
    let sent = read(body)?;
    Ok((StatusCode::CREATED, Json(shared.store().declare(&sent)?)))
}

async fn show(State(shared): State<Shared>, id: Id) -> Reply {
    Ok((StatusCode::OK, Json(shared.store().get(&read_id(id)?)?)))
}

async fn roll(State(shared): State<Shared>, id: Id, body: Body) -> Reply {
    let sent = read(body)?;
    Ok((StatusCode::OK, Json(shared.store().roll(&read_id(id)?, &sent)?)))
}

async fn apply(State(shared): State<Shared>, id: Id, body: Body) -> Reply {
    if let Some(field) = read(body)?.as_object().and_then(|fields| fields.keys().next()) {
        let message = "unknown field; applying an attack takes none".to_owned();
        return Err(Refusal::Invalid { field: Some(field.clone()), message });
    }
    Ok((StatusCode::OK, Json(shared.store().apply(&read_id(id)?)?)))
}

async fn no_route(uri: Uri) -> Refusal {
    Refusal::NotFound(format!("there is nothing at {}; {DESCRIPTION_PATH} lists the routes", uri.path()))
}

async fn wrong_method(method: Method, uri: Uri) -> impl IntoResponse {
    let error = format!("{} does not take {method}; {DESCRIPTION_PATH} lists the routes", uri.path());
    (StatusCode::METHOD_NOT_ALLOWED, Json(json!({"error": error})))
}

fn read(body: Body) -> Result<Value, Refusal> {
    match body {
        Ok(bytes) => parse(&bytes),
        Err(rejection) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(Refusal::TooLarge),
        Err(rejection) => Err(Refusal::invalid(rejection.body_text())),
    }
}

fn read_id(id: Id) -> Result<String, Refusal> {
    id.map(|Path(id)| id).map_err(|rejection| Refusal::invalid(rejection.body_text()))
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut body = json!({"error": self.to_string()});
        let status = match self {
            Self::Invalid { field, .. } => {
                body["field"] = json!(field);
                StatusCode::BAD_REQUEST
            }
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Conflict(_) => StatusCode::CONFLICT,
        };
        (status, Json(body)).into_response()
    }
}
