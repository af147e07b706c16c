//! `hexfray serve`, running on loopback for as long as a test holds it.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::program;

pub struct Server {
    process: Child,
    address: String,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(program());
        command.args(["serve", "--port", "0"]).args(flags).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut server = Self { process: command.spawn().unwrap(), address: String::new() };
        BufReader::new(server.process.stdout.take().unwrap()).read_line(&mut server.address).unwrap();
        assert!(server.address.starts_with("http://127.0.0.1:"), "{}", server.address);
        server
    }

    pub fn call(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> (u16, Value) {
        let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent();
        let request =
            ureq::http::Request::builder().method(method).uri(format!("{}/api/v1/{path}", self.address.trim()));
        let mut reply = match method {
            "GET" => agent.run(request.body(()).unwrap()),
            _ => agent.run(request.body(body.as_ref()).unwrap()),
        }
        .unwrap();
        (reply.status().as_u16(), serde_json::from_str(&reply.body_mut().read_to_string().unwrap()).unwrap())
    }

    /// A bare connection. Its own timeouts make a test fail, and not hang, if the server never closes it.
    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(self.address.trim().trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.set_write_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// The path of a new draft.
    pub fn draft(&self, request: &str) -> String {
        let (status, attack) = self.call("POST", "attacks", request);
        assert_eq!((status, &attack["status"]), (201, &json!("draft")), "{attack}");
        format!("attacks/{}", attack["id"].as_str().unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = (self.process.kill(), self.process.wait());
    }
}
