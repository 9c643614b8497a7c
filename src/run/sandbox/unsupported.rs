//! A system with no Landlock and no seccomp, where nothing is confined.

use std::io;
use std::process::Command;

use anyhow::Result;
use rustix::process::Pid;

use super::{Access, Protection, Refusal};

pub fn offers(_: Protection) -> bool {
    false
}

#[derive(Default)]
pub struct Confiner {}

impl Confiner {
    pub fn entrance(&mut self, _: Option<&Access>) -> Result<fn() -> io::Result<()>> {
        Ok(|| Ok(()))
    }
}

#[derive(Default)]
pub struct Tracer {
    pub refusals: Vec<Refusal>,
}

impl Tracer {
    pub fn follow(_: &mut Command) {}

    pub fn resume(&mut self, _: Pid, _: i32) {}
}
