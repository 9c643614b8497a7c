//! A server on loopback that stands for the whole web. It is the judge's proxy too, so that no
//! request leaves this machine, whatever host it names.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};

use crate::harness::Desk;

pub struct Web {
    address: SocketAddr,
    heads: Arc<Mutex<Vec<String>>>,
}

impl Web {
    /// `answer` gives the bytes to send for a URL. A tunnel for HTTPS is refused.
    pub fn start(answer: impl Fn(&str) -> Vec<u8> + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let web = Self { address: listener.local_addr().unwrap(), heads: Arc::default() };
        let shared = Arc::new((answer, web.heads.clone()));
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let shared = shared.clone();
                std::thread::spawn(move || serve(&stream, &shared.0, &shared.1));
            }
        });
        web
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn command(&self, desk: &Desk, arguments: &str) -> Command {
        let mut command = desk.command(arguments);
        command.env("ALL_PROXY", self.url("")).env_remove("NO_PROXY").env_remove("no_proxy");
        command
    }

    /// Each request so far, up to its blank line.
    pub fn heads(&self) -> Vec<String> {
        self.heads.lock().unwrap().clone()
    }

    pub fn urls(&self) -> Vec<String> {
        self.heads().iter().map(|head| target(head).into()).collect()
    }
}

fn serve(mut stream: &TcpStream, answer: &impl Fn(&str) -> Vec<u8>, heads: &Mutex<Vec<String>>) {
    let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
    let head = Vec::from_iter(lines.by_ref().take_while(|line| !line.is_empty())).join("\n");
    heads.lock().unwrap().push(head.clone());
    let bytes = if head.starts_with("GET") { answer(target(&head)) } else { reply(502, "", "") };
    // The judge may hang up early, and is always the one to do so.
    let _ = stream.write_all(&bytes);
    lines.for_each(drop);
}

fn target(head: &str) -> &str {
    head.split(' ').nth(1).unwrap_or_default()
}

/// Each of the `headers` ends its line.
pub fn reply(status: u16, headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let length = body.as_ref().len();
    let head = format!("HTTP/1.1 {status} -\r\n{headers}Content-Length: {length}\r\n\r\n");
    [head.as_bytes(), body.as_ref()].concat()
}

pub fn page(html: &str) -> Vec<u8> {
    reply(200, "Content-Type: text/html\r\n", html)
}

pub fn redirect(to: &str) -> Vec<u8> {
    reply(302, &format!("Location: {to}\r\n"), "")
}
