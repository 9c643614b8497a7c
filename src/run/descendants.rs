//! The processes below this one, as Linux shows them in `/proc`.
//!
//! Other systems have no such view. There a program's time and memory are known only once it has
//! ended, and a process that leaves its group is not found.

pub use system::{adopt_orphans, kill, usage};

#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::time::Duration;

    use rustix::param::{clock_ticks_per_second, page_size};
    use rustix::process::{Pid, Signal, getpid, kill_process, set_child_subreaper};

    use crate::run::Usage;

    pub fn adopt_orphans() -> std::io::Result<()> {
        Ok(set_child_subreaper(Some(getpid()))?)
    }

    /// Any process may end while it is being read, so errors are passed over.
    fn all() -> Vec<Pid> {
        let (mut found, mut next) = (vec![getpid()], 0);
        while let Some(parent) = found.get(next) {
            for thread in fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()))
                .into_iter()
                .flatten()
                .flatten()
            {
                let children =
                    fs::read_to_string(thread.path().join("children")).unwrap_or_default();
                found.extend(
                    children.split_whitespace().filter_map(|pid| Pid::from_raw(pid.parse().ok()?)),
                );
            }
            next += 1;
        }
        found.split_off(1)
    }

    pub fn usage() -> Usage {
        let (mut ticks, mut pages) = (0, 0);
        for pid in all() {
            let stat = fs::read(format!("/proc/{}/stat", pid.as_raw_nonzero())).unwrap_or_default();
            // The command's name, in brackets, may hold anything. Field 3 of proc_pid_stat(5) follows it.
            let stat = String::from_utf8_lossy(&stat);
            let fields: Vec<&str> =
                stat.rsplit(')').next().unwrap_or_default().split_whitespace().collect();
            let field = |number: usize| {
                fields.get(number - 3).and_then(|text| text.parse::<u64>().ok()).unwrap_or(0)
            };
            ticks += (14..=17).map(field).sum::<u64>();
            pages += field(24);
        }
        Usage {
            time: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            memory: pages * page_size() as u64,
        }
    }

    pub fn kill() {
        for pid in all() {
            let _ = kill_process(pid, Signal::KILL);
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use crate::run::Usage;

    pub fn adopt_orphans() -> std::io::Result<()> {
        Ok(())
    }

    pub fn usage() -> Usage {
        Usage::default()
    }

    pub fn kill() {}
}
