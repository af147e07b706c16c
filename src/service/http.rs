//! The routes. Every reply is JSON, refusals too.

use std::io;
use std::net::TcpListener;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::rejection::PathRejection;
use axum::extract::{DefaultBodyLimit, FromRequest, Path, Request, State};
use axum::http::{HeaderValue, Method, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, patch, post};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::request::parse;
pub(crate) use super::store::{AttackStore, Capacity};
use super::{MAX_BYTES, Refusal, connections};

pub(crate) const DESCRIPTION_PATH: &str = "/api/v1/openapi.json";

#[derive(Clone)]
struct Shared {
    store: Arc<Mutex<AttackStore>>,
    timeout: Duration,
}

impl Shared {
    fn store(&self) -> MutexGuard<'_, AttackStore> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A request's JSON.
struct Body(Value);

impl FromRequest<Shared> for Body {
    type Rejection = Refusal;

    async fn from_request(request: Request, shared: &Shared) -> Result<Self, Refusal> {
        match tokio::time::timeout(shared.timeout, Bytes::from_request(request, shared)).await {
            Ok(Ok(bytes)) => parse(&bytes).map(Self),
            Ok(Err(rejection)) if rejection.status() == StatusCode::PAYLOAD_TOO_LARGE => Err(Refusal::TooLarge),
            Ok(Err(rejection)) => Err(Refusal::invalid(rejection.body_text())),
            Err(_) => Err(Refusal::TimedOut(shared.timeout)),
        }
    }
}

type Id = Result<Path<String>, PathRejection>;
type Reply = Result<(StatusCode, Json<Value>), Refusal>;

/// Answers until the process is stopped. A client has `timeout` for a request's headers, and as long for its body.
pub(crate) fn serve(listener: TcpListener, store: AttackStore, timeout: Duration) -> io::Result<()> {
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
        .with_state(Shared { store: Arc::new(Mutex::new(store)), timeout });
    connections::accept(listener, &routes, timeout)
}

async fn create(State(shared): State<Shared>, Body(sent): Body) -> Reply {
    Ok((StatusCode::CREATED, Json(shared.store().create(sent)?)))
}

async fn declare(State(shared): State<Shared>, Body(sent): Body) -> Reply {
    Ok((StatusCode::CREATED, Json(shared.store().declare(&sent)?)))
}

async fn show(State(shared): State<Shared>, id: Id) -> Reply {
    Ok((StatusCode::OK, Json(shared.store().get(&read_id(id)?)?)))
}

async fn roll(State(shared): State<Shared>, id: Id, Body(sent): Body) -> Reply {
    Ok((StatusCode::OK, Json(shared.store().roll(&read_id(id)?, &sent)?)))
}

async fn apply(State(shared): State<Shared>, id: Id, Body(sent): Body) -> Reply {
    if let Some(field) = sent.as_object().and_then(|fields| fields.keys().next()) {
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
            Self::TimedOut(_) => StatusCode::REQUEST_TIMEOUT,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::Conflict(_) => StatusCode::CONFLICT,
        };
        let mut response = (status, Json(body)).into_response();
        if status == StatusCode::REQUEST_TIMEOUT {
            response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }
}
