//! Collecting and ending a warden's children.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};

use super::{End, Usage, descendants};

/// A process that has not ended this long after it was killed is left behind.
const KILL_PATIENCE: Duration = Duration::from_secs(3);
/// How long killed processes get to end before the warden looks for them again.
const KILL_INTERVAL: Duration = Duration::from_micros(200);
/// The unit of `ru_maxrss`, in bytes.
pub const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

/// Kills the program's group, then any process that left it, until the warden has no child.
pub fn kill_all(program: Pid, usage: &mut Usage) {
    // An error means that the group is empty already.
    let _ = kill_process_group(program, Signal::KILL);
    let killed = Instant::now();
    while let Ok(ended) = reap() {
        match ended {
            Some(EndedChild { stop: Some(_), .. }) => descendants::kill(),
            Some(child) => *usage = usage.max(child.usage),
            None if killed.elapsed() > KILL_PATIENCE => return,
            None => {
                descendants::kill();
                std::thread::sleep(KILL_INTERVAL);
            }
        }
    }
}

pub struct EndedChild {
    pub pid: Pid,
    pub end: End,
    pub usage: Usage,
    /// The signal, if it is traced and has only stopped.
    pub stop: Option<i32>,
}

/// Collects one child that has ended, if any has. An error means that no child is left.
#[allow(unsafe_code)]
pub fn reap() -> io::Result<Option<EndedChild>> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, so zeroes are a valid value, and `wait4` writes only
    // through the two pointers, to live locals. Neither std nor rustix gives a child's usage.
    let (pid, used) = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG, &mut used), used)
    };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    let usage = Usage {
        time: duration(used.ru_utime) + duration(used.ru_stime),
        memory: used.ru_maxrss as u64 * MAXRSS_UNIT,
        ..Usage::default()
    };
    let stop = ExitStatus::from_raw(status).stopped_signal();
    Ok(Pid::from_raw(pid).map(|pid| EndedChild { pid, end: end_of(status), usage, stop }))
}

/// `status` is as `wait4` gives it.
pub fn end_of(status: i32) -> End {
    let status = ExitStatus::from_raw(status);
    status.code().map_or_else(|| End::Signalled(status.signal().unwrap_or(0)), End::Exited)
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
