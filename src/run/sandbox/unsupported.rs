//! A system with no Landlock and no seccomp, where nothing is confined.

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
    pub fn confine(&mut self, _: &mut Command, _: Option<&Access>) -> Result<()> {
        Ok(())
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
