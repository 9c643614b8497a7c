//! A program that stays running under a [`keeper`], and answers requests on a socket.

use std::io::{BufRead, BufReader, Read};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::thread::JoinHandle;

use anyhow::Result;

use super::helper::{send, start_warden};
use super::{Job, keeper};
use crate::run::cleanup::{Guard, Scratch};
use crate::text::{escape, lossless};

/// A longer line of its standard error is passed on in pieces.
const LINE_BYTES: u64 = 1 << 16;

/// Dropping it ends the program, and all that it has started.
pub struct Server {
    keeper: Option<Guard>,
    stderr: Option<JoinHandle<()>>,
    _scratch: Scratch,
}

impl Server {
    /// Also gives the other end of its standard input and output.
    pub fn start(job: &Job) -> Result<(Self, UnixStream)> {
        let (ours, theirs) = UnixStream::pair()?;
        let [input, output] = [theirs.try_clone()?, theirs].map(OwnedFd::from);
        let scratch = Scratch::new()?;
        let (socket, _, keeper) = start_warden(keeper::ARGUMENT, &scratch, input, output)?;
        send(&socket, Some(job))?;
        let stderr = std::thread::spawn(move || pass_on(socket));
        Ok((Self { keeper: Some(keeper), stderr: Some(stderr), _scratch: scratch }, ours))
    }
}

/// The program never holds the user's terminal, which it could read from and type into.
fn pass_on(stderr: UnixStream) {
    let mut stderr = BufReader::new(stderr);
    let mut line = Vec::new();
    while stderr.by_ref().take(LINE_BYTES).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
        anstream::eprint!("{}", escape(&lossless(&line)));
        line.clear();
    }
}

impl Drop for Server {
    /// Its last words come before the judge's.
    fn drop(&mut self) {
        self.keeper = None;
        let _ = self.stderr.take().map(JoinHandle::join);
    }
}
