//! Who may talk to the workbench. It writes files, so that is its own page and nobody else.

use std::fmt;
use std::io;
use std::net::Ipv4Addr;

use axum::http::{HeaderMap, Method, header};

/// Where the page is: a port of the loopback address, and a secret.
#[derive(Clone, Debug)]
pub(crate) struct Address {
    port: u16,
    secret: String,
}

impl Address {
    pub(crate) const HOST: Ipv4Addr = Ipv4Addr::LOCALHOST;

    /// With a new secret of 128 bits.
    pub(crate) fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(format!("cannot make a secret: {error}")))?;
        Ok(Self { port, secret: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    /// The start of every path.
    pub(super) fn root(&self) -> String {
        format!("/{}", self.secret)
    }

    /// Why a request is turned away, if it is.
    pub(super) fn objection(&self, method: &Method, path: &str, headers: &HeaderMap) -> Option<&'static str> {
        // Another site can have its own name lead to this machine, but its requests then carry that name.
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()).filter(|host| self.is_own(host));
        let Some(host) = host else { return Some("The workbench answers only to its own address.") };
        let is_own_page = match headers.get(header::ORIGIN) {
            Some(origin) => origin.as_bytes().strip_prefix(b"http://") == Some(host.as_bytes()),
            None => method == Method::GET || method == Method::HEAD,
        };
        if !is_own_page {
            return Some("The workbench takes requests only from its own page.");
        }
        let secret = path.split('/').nth(1).unwrap_or_default();
        (!self.is_secret(secret))
            .then_some("Open the whole address that hexfray open printed. It is new at each start.")
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        (name == Self::HOST.to_string() || name == "localhost") && port == self.port.to_string()
    }

    /// Every byte is compared, so that the time taken tells nothing of how near a guess was.
    fn is_secret(&self, guess: &str) -> bool {
        let differences = guess.bytes().zip(self.secret.bytes()).fold(0, |bits, (one, other)| bits | (one ^ other));
        guess.len() == self.secret.len() && differences == 0
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "http://{}:{}{}/", Self::HOST, self.port, self.root())
    }
}
