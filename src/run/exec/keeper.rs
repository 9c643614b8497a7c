//! The warden of a program that stays running: a [fork server](super::forker), or a user's rules.
//!
//! The judge talks to the server itself, and times its work. This process confines it and keeps it
//! from hurting the machine: at any sign of that it ends the server.

use std::io::{self, BufReader};
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::children::{kill_all, reap};
use super::start::{set_inherited_limits, spawn};
use super::warden::{broken_limit, bytes_in_files, control_socket, read_job};
use super::{Limits, Usage, descendants};
use crate::run::sandbox::Confiner;

/// The argument that makes the executable a keeper. The server's job comes on its socket.
pub const ARGUMENT: &str = "--keeper";
const CHECK_INTERVAL: Duration = Duration::from_millis(40);

pub fn keep() -> Result<()> {
    let socket = control_socket()?;
    let job = read_job(&mut BufReader::new(&socket))?.context("no job was sent")?;
    descendants::adopt_orphans()?;
    set_inherited_limits(&job.limits)?;
    let server = spawn(&job, socket.into(), &mut Confiner::default())?;
    let watched = watch(&job.limits);
    kill_all(server, &mut Usage::default());
    watched
}

fn watch(limits: &Limits) -> Result<()> {
    let socket = io::stderr();
    let timeout = Timespec::try_from(CHECK_INTERVAL)?;
    loop {
        // Asked for no event, `poll` reports only that the judge has hung up.
        let mut hang_up = [PollFd::new(&socket, PollFlags::empty())];
        if rustix::io::retry_on_intr(|| poll(&mut hang_up, Some(&timeout)))? > 0 {
            return Ok(());
        }
        // Any child but the server was left behind by a run.
        let is_alone = descendants::children() == 1 && reap()?.is_none();
        let usage = Usage { memory: descendants::resident(), ..Usage::default() };
        if !is_alone || broken_limit(usage, limits)?.is_some() || bytes_in_files() > limits.output {
            return Ok(());
        }
    }
}
