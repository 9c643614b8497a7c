//! Reading a program's standard error as it runs, so that a full pipe never blocks it.

use std::io::{self, PipeReader, Read};

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::text::lossless;

/// How many bytes are kept from the beginning, and how many from the end.
const KEPT_BYTES: usize = 8192;

pub struct StderrReader {
    /// `None` once the program has closed it.
    pipe: Option<PipeReader>,
    kept: Vec<u8>,
    is_middle_dropped: bool,
}

impl StderrReader {
    pub fn new(pipe: PipeReader) -> Self {
        Self { pipe: Some(pipe), kept: Vec::new(), is_middle_dropped: false }
    }

    pub fn poll_fd(&self) -> Option<PollFd<'_>> {
        self.pipe.as_ref().map(|pipe| PollFd::new(pipe, PollFlags::IN))
    }

    /// Reads one chunk. This blocks unless the pipe is ready.
    pub fn read(&mut self) -> io::Result<()> {
        let Some(pipe) = &mut self.pipe else { return Ok(()) };
        let mut chunk = [0; KEPT_BYTES];
        match pipe.read(&mut chunk)? {
            0 => self.pipe = None,
            length => self.kept.extend(&chunk[..length]),
        }
        if self.kept.len() > 2 * KEPT_BYTES {
            self.kept.drain(KEPT_BYTES..self.kept.len() - KEPT_BYTES);
            self.is_middle_dropped = true;
        }
        Ok(())
    }

    /// Reads what is left in the pipe, and gives the text that was kept.
    pub fn finish(mut self) -> io::Result<String> {
        // A process that could not be ended may write for ever, and no pipe holds more than this.
        const MOST_CHUNKS: usize = 128;
        for _ in 0..MOST_CHUNKS {
            if !self.is_ready() {
                break;
            }
            self.read()?;
        }
        if !self.is_middle_dropped {
            return Ok(lossless(&self.kept));
        }
        let (beginning, end) = self.kept.split_at(KEPT_BYTES);
        Ok(format!("{}\n…\n{}", lossless(beginning), lossless(end)))
    }

    fn is_ready(&self) -> bool {
        let no_wait = Timespec::default();
        self.poll_fd().is_some_and(|pipe| poll(&mut [pipe], Some(&no_wait)) == Ok(1))
    }
}
