//! Accepts connections, and closes those that stall.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};

/// Answers until the process is stopped. One thread serves all, so a route must hand long work to another.
pub(crate) fn accept(listener: std::net::TcpListener, routes: &Router, timeout: Duration) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let mut listener = TcpListener::from_std(listener)?;
        loop {
            // This `accept` waits out errors, such as having no file descriptor left.
            let (stream, _) = Listener::accept(&mut listener).await;
            tokio::spawn(converse(stream, routes.clone(), timeout));
        }
    })
}

/// Serves one connection. The wait for a request's headers is timed, and so an idle connection is too.
async fn converse(stream: TcpStream, routes: Router, timeout: Duration) {
    let (routes, has_asked) = (TowerToHyperService::new(routes), Arc::new(AtomicBool::new(false)));
    let service = service_fn(|request| {
        has_asked.store(true, Ordering::Relaxed);
        routes.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(timeout);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
    // hyper does not time its writes. A body and the next headers take two timeouts at most,
    // so a client that asks nothing in three has stopped reading its replies.
    while tokio::time::timeout(3 * timeout, connection.as_mut()).await.is_err() {
        if !has_asked.swap(false, Ordering::Relaxed) {
            break;
        }
    }
}
