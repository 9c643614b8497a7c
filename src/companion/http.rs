//! The little of HTTP that the extension needs: one post a connection, on loopback.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};

use super::inbox::{Inbox, Received};
use crate::folder::skeleton::Language;

/// The extension posts to all of these. Those of the best-known tools come last.
const PORTS: [u16; 7] = [10043, 10042, 10045, 6174, 4244, 1327, 27121];
const MOST_HEAD_BYTES: usize = 16 << 10;
const MOST_BODY_MIB: usize = 16;
const MOST_CONNECTIONS: usize = 32;
const PATIENCE: Duration = Duration::from_secs(5);
/// A browser says who made a post, and a page cannot pose as one of these.
const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

pub struct Server(TcpListener);

/// The status that turns a request away, and why.
struct Refusal(&'static str, String);

impl Server {
    pub fn bind(port: Option<u16>) -> Result<Self> {
        let bind = |port: u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}"))?,
            None => PORTS.into_iter().find_map(|port| bind(port).ok()).context(
                "all of Competitive Companion's ports are in use; add another in its options, and give that with --port",
            )?,
        };
        Ok(Self(listener))
    }

    pub fn port(&self) -> Result<u16> {
        Ok(self.0.local_addr()?.port())
    }

    /// Each problem as it comes, or why a request was turned away. It never ends.
    pub fn receive(self, language: Language) -> impl Iterator<Item = Result<Received>> {
        let (inbox, news) = Inbox::open(language);
        // A browser may take `localhost` for either address.
        let other =
            self.port().ok().and_then(|port| TcpListener::bind((Ipv6Addr::LOCALHOST, port)).ok());
        for listener in std::iter::once(self.0).chain(other) {
            let inbox = Arc::new(inbox.clone());
            std::thread::spawn(move || accept(&listener, &inbox));
        }
        news.into_iter()
    }
}

/// Browsers open connections that they never use, so each gets a thread.
fn accept(listener: &TcpListener, inbox: &Arc<Inbox>) {
    for mut stream in listener.incoming().flatten() {
        if Arc::strong_count(inbox) > MOST_CONNECTIONS {
            continue;
        }
        let inbox = inbox.clone();
        std::thread::spawn(move || {
            let taken = match read_post(&mut stream) {
                Ok(None) => return,
                Ok(Some(body)) => inbox.take(&body).map_err(|error| ("400 Bad Request", error)),
                Err(Refusal(status, why)) => {
                    Err((status, anyhow!("a request was turned away, as {why}")))
                }
            };
            let status = match taken {
                Ok(()) => "200 OK",
                Err((status, error)) => {
                    inbox.tell(Err(error));
                    status
                }
            };
            // The extension does not wait long for this, and ignores it.
            let _ = write!(
                stream,
                "HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"
            );
        });
    }
}

/// Nothing if the connection ends, or stays silent, before a whole request.
fn read_post(stream: &mut TcpStream) -> Result<Option<Vec<u8>>, Refusal> {
    let deadline = Instant::now() + PATIENCE;
    let mut bytes = Vec::new();
    let mut body = None;
    let mut chunk = [0; 1 << 14];
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        match stream.set_read_timeout(Some(left)).and_then(|()| stream.read(&mut chunk)) {
            Ok(length @ 1..) => bytes.extend(&chunk[..length]),
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            _ => return Ok(None),
        }
        if body.is_none() {
            body = place_of_body(&bytes)?;
        }
        if let Some(whole) = body.clone().and_then(|place| bytes.get(place)) {
            return Ok(Some(whole.to_vec()));
        }
    }
}

/// Nothing until the head of the request is whole.
fn place_of_body(bytes: &[u8]) -> Result<Option<std::ops::Range<usize>>, Refusal> {
    let refuse = |status, why: &str| Err(Refusal(status, why.into()));
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    let start = match request.parse(bytes) {
        Ok(httparse::Status::Complete(start)) => start,
        Ok(httparse::Status::Partial) if bytes.len() <= MOST_HEAD_BYTES => return Ok(None),
        _ => return refuse("400 Bad Request", "it is not HTTP, or its head is too long"),
    };
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value))
    };
    if header("Origin").is_some_and(|origin| !EXTENSIONS.iter().any(|it| origin.starts_with(it))) {
        return refuse("403 Forbidden", "it came from a web page");
    }
    if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "it is no post");
    }
    match header("Content-Length").and_then(|length| length.trim().parse::<usize>().ok()) {
        None => refuse("411 Length Required", "it does not give its length"),
        Some(length) if length > MOST_BODY_MIB << 20 => refuse(
            "413 Content Too Large",
            &format!("it is larger than the limit of {MOST_BODY_MIB} MiB"),
        ),
        Some(length) => Ok(Some(start..start + length)),
    }
}
