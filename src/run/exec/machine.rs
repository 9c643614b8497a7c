//! Telling a run that the machine or the shell's limits ended from one that failed by itself.

use anyhow::{Result, bail};
use rustix::process::{Resource, getrlimit};

use super::{End, Job, MB, Start, Usage};

/// What a program or its runtime prints when the disk is full, in the plain locale that it is given.
const FULL_DISK: [&str; 2] = ["No space left on device", "Disk quota exceeded"];
const STACK_OVERFLOW: &str = "has overflowed its stack";

/// An error if the run's end says nothing of the program. Otherwise, any way in which the
/// machine may have caused its crash.
pub fn blame(end: End, usage: Usage, stderr: &str, job: &Job) -> Result<Option<String>> {
    let limits = &job.limits;
    if !matches!(end, End::Exited(1..) | End::Signalled(_)) {
        return Ok(None);
    }
    if let Some(sign) = FULL_DISK.iter().find(|sign| stderr.contains(**sign)) {
        bail!(
            "the disk is full (\"{sign}\"); free some space, or point TMPDIR and GRUNDY_JUDGE_CACHE at another disk"
        );
    }
    if end == End::Signalled(libc::SIGSYS) && job.access.is_some() {
        bail!(
            "the sandbox cannot confine a program for another kind of machine, such as a 32-bit one. If you trust it, add --no-sandbox"
        );
    }
    let held_to = |resource| getrlimit(resource).maximum;
    if let Some(seconds) = held_to(Resource::Cpu)
        && matches!(end, End::Signalled(libc::SIGKILL | libc::SIGXCPU))
        && usage.time.as_secs_f64() >= 0.9 * seconds as f64
    {
        bail!("a program was stopped because {}", holds("CPU time", &format!("{seconds} s"), 't'));
    }
    if let Some(bytes) = held_to(Resource::Fsize).filter(|&bytes| bytes <= limits.output)
        && (end == End::Signalled(libc::SIGXFSZ) || stderr.contains("File too large"))
    {
        bail!("a program was stopped because {}", holds("files", &size(bytes), 'f'));
    }
    let is_segfault = matches!(end, End::Signalled(libc::SIGSEGV | libc::SIGBUS));
    // Runtimes reserve far more than they use, so no such limit is sure to be enough.
    let memory = held_to(Resource::As).zip(Some('v')).or(held_to(Resource::Data).zip(Some('d')));
    if let Some((bytes, flag)) = memory {
        let held = holds("memory", &size(bytes), flag);
        let is_refused = ["alloc", "emory", "reserve"].iter().any(|sign| stderr.contains(sign));
        if is_refused || (is_segfault && bytes < limits.memory) {
            bail!("a program failed, most likely because {held}");
        }
        return Ok(Some(format!("The crash may be because {held}.")));
    }
    if let Some(bytes) = held_to(Resource::Stack).filter(|&bytes| bytes < limits.stack) {
        let held = holds("the stack", &size(bytes), 's');
        // A cheap start's peak may be the warden's.
        let may_be_full = job.start != Start::Cheap && usage.memory >= bytes;
        if stderr.contains(STACK_OVERFLOW) || (is_segfault && may_be_full) {
            bail!(
                "a program crashed, most likely because {held}. Its stack should have {}",
                size(limits.stack)
            );
        }
        if is_segfault {
            return Ok(Some(format!("The crash may be because {held}.")));
        }
    }
    let is_killed = end == End::Signalled(libc::SIGKILL);
    Ok(is_killed
        .then(|| "The judge did not send SIGKILL; the machine may be out of memory.".into()))
}

fn holds(what: &str, limit: &str, flag: char) -> String {
    format!(
        "the shell holds {what} to {limit}. A plain `ulimit -{flag}` cannot be undone in the same \
         shell: start a new one without it, or use `ulimit -S -{flag}`, which the judge lifts"
    )
}

fn size(bytes: u64) -> String {
    if bytes >= MB { format!("{} MB", bytes / MB) } else { format!("{} KB", bytes / 1024) }
}
