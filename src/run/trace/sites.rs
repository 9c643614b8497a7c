//! Where a compiled program calls the tracer, by the lines of its source.

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use crate::run::exec::{End, Job, Limits, Runner, Spawner};

#[derive(Default)]
pub struct Sites {
    /// By the address that a call returns to. Those in libraries are left out.
    pub lines: FxHashMap<i64, usize>,
    pub lines_of_blocks: Vec<usize>,
}

impl Sites {
    /// `job` runs the program.
    pub fn of(job: &Job, source: &Path) -> Result<Self> {
        let mut runner = Spawner::new()?;
        let mut run = |tool: &str, flags: &[&str], input: &str| -> Result<String> {
            let tool = which::which(tool)?;
            let mut access = job.access.clone();
            access.iter_mut().for_each(|access| access.read([&tool]));
            let words = [tool.as_os_str()].into_iter().chain(flags.iter().map(OsStr::new));
            let command = words.map(Into::into).chain(job.command.clone()).collect();
            let run = runner.run(&Job::new(command, Limits::GENEROUS, access), input.as_bytes())?;
            ensure!(run.end == End::Exited(0), "{}", run.stderr);
            Ok(String::from_utf8_lossy(&run.stdout).into())
        };
        let listing = run("objdump", &["-d", "--no-show-raw-insn"], "")?;
        let calls: Vec<_> = calls(&listing).collect();
        let addresses: String = calls.iter().map(|(site, _)| format!("{:x}\n", site - 1)).collect();
        let places = run("addr2line", &["-e"], &addresses)?;
        let mut sites = Self::default();
        for (&(site, is_block), place) in calls.iter().zip(places.lines()) {
            if let Some(line) = line_in(place, source) {
                sites.lines.insert(site, line);
                sites.lines_of_blocks.extend(is_block.then_some(line));
            }
        }
        Ok(sites)
    }
}

/// The address after each call, and whether it is that of a block.
fn calls(listing: &str) -> impl Iterator<Item = (i64, bool)> {
    listing.lines().zip(listing.lines().skip(1)).filter_map(|(call, next)| {
        let (_, name) = call.strip_suffix('>')?.split_once("<__sanitizer_cov_trace_")?;
        let address = i64::from_str_radix(next.split_once(':')?.0.trim(), 16).ok()?;
        Some((address, name == "pc"))
    })
}

/// From `/work/a.cpp:12 (discriminator 3)`. A build from the cache may have been made elsewhere.
fn line_in(place: &str, source: &Path) -> Option<usize> {
    let (file, rest) = place.rsplit_once(':')?;
    let line = rest.split(' ').next()?.parse().ok()?;
    (Path::new(file).file_name() == source.file_name() && line > 0).then_some(line)
}
