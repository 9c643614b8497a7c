//! Seeing what a program is refused. The kernel logs that only for root, and a program such as
//! `freopen` fails without a word. So a run whose verdict does not count is followed with ptrace.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::Command;

use libc::{c_long, c_uint};
use rustix::process::Pid;

use crate::run::sandbox::Refusal;

const MOST_REFUSALS: usize = 20;
const OPTIONS: i32 = libc::PTRACE_O_TRACESYSGOOD
    | libc::PTRACE_O_TRACECLONE
    | libc::PTRACE_O_TRACEFORK
    | libc::PTRACE_O_TRACEVFORK
    | libc::PTRACE_O_TRACEEXEC;
/// The signal of a stop at a system call, given those options.
const CALL_STOP: i32 = libc::SIGTRAP | 0x80;
const GET_SYSCALL_INFO: c_uint = 0x420e;
const AT_ENTRY: u8 = 1;

/// The kernel's `ptrace_syscall_info`.
#[derive(Default)]
#[repr(C)]
struct Call {
    moment: u8,
    _registers: [u64; 2],
    /// The call's number on entry, and its result on exit.
    value: i64,
    arguments: [u64; 6],
}

#[derive(Default)]
pub struct Tracer {
    pub refusals: Vec<Refusal>,
    /// The call that each thread is in.
    calls: HashMap<Pid, Call>,
}

impl Tracer {
    /// The program will stop at each system call, until [`Self::resume`]. Where tracing is not
    /// allowed, it just runs.
    #[allow(unsafe_code)]
    pub fn follow(command: &mut Command) {
        // SAFETY: the request takes no pointer, and a fork may make it.
        unsafe {
            command.pre_exec(|| {
                libc::ptrace(libc::PTRACE_TRACEME, 0, 0_usize, 0_usize);
                io::Result::Ok(())
            })
        };
    }

    /// For a thread that this signal has stopped. A request fails only if the thread has been killed.
    #[allow(unsafe_code)]
    pub fn resume(&mut self, thread: Pid, signal: i32) {
        let id = thread.as_raw_nonzero().get();
        let is_ours = [CALL_STOP, libc::SIGTRAP, libc::SIGSTOP].contains(&signal);
        if signal == CALL_STOP {
            let mut call = Call::default();
            // SAFETY: the kernel writes no more than the given size, and any bytes are a valid `Call`.
            unsafe { libc::ptrace(GET_SYSCALL_INFO as _, id, size_of::<Call>(), &raw mut call) };
            self.see(thread, call);
        } else if signal == libc::SIGTRAP {
            // SAFETY: the request takes no pointer.
            unsafe { libc::ptrace(libc::PTRACE_SETOPTIONS, id, 0_usize, OPTIONS as usize) };
        }
        let passed_on = if is_ours { 0 } else { signal as usize };
        // SAFETY: the request takes no pointer.
        unsafe { libc::ptrace(libc::PTRACE_SYSCALL, id, 0_usize, passed_on) };
    }

    fn see(&mut self, thread: Pid, call: Call) {
        if call.moment == AT_ENTRY {
            self.calls.insert(thread, call);
        } else if let Some(entry) = self.calls.remove(&thread)
            && let Some(refusal) = refusal(thread, &entry, -call.value)
            && !self.refusals.contains(&refusal)
            && self.refusals.len() < MOST_REFUSALS
        {
            self.refusals.push(refusal);
        }
    }
}

/// What a call that ended in this error was refused, if anything.
fn refusal(thread: Pid, call: &Call, error: i64) -> Option<Refusal> {
    let error = i32::try_from(error).ok()?;
    let is_refused = [libc::EACCES, libc::EPERM, libc::EXDEV].contains(&error);
    let path = |index: usize| text_at(thread, call.arguments[index]);
    let open_file = || path_of(thread, call.arguments[0] as i32);
    let opening = |index: usize| {
        let (path, flags) = (path(index)?, call.arguments[index + 1] as i32);
        let is_writing = flags & libc::O_ACCMODE != libc::O_RDONLY;
        match (is_refused, is_writing) {
            // Runtimes name their threads there, and shells look for a terminal. All do as well without.
            _ if path.starts_with("/proc/self/") || path == "/dev/tty" => None,
            (true, true) => Some(Refusal::Write(path)),
            // Runtimes look through folders for modules.
            _ if flags & libc::O_DIRECTORY != 0 => None,
            (true, false) => Some(Refusal::Read(path)),
            _ => (!path.starts_with(['/', '.'])).then_some(Refusal::Absent(path)),
        }
    };
    if !is_refused && error != libc::ENOENT {
        return None;
    }
    match call.value as c_long {
        libc::SYS_openat => opening(1),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_open => opening(0),
        _ if !is_refused => None,
        libc::SYS_execve => path(0).map(Refusal::Start),
        libc::SYS_truncate => path(0).map(Refusal::Write),
        libc::SYS_mkdirat
        | libc::SYS_mknodat
        | libc::SYS_unlinkat
        | libc::SYS_linkat
        | libc::SYS_renameat2 => path(1).map(Refusal::Write),
        // With no path, `utimensat` means an open file.
        libc::SYS_fchmodat | libc::SYS_fchownat | libc::SYS_utimensat => {
            path(1).or_else(open_file).map(alteration)
        }
        libc::SYS_fchmod | libc::SYS_fchown => open_file().map(alteration),
        libc::SYS_symlinkat => path(2).map(Refusal::Write),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_creat
        | libc::SYS_mkdir
        | libc::SYS_rmdir
        | libc::SYS_unlink
        | libc::SYS_link
        | libc::SYS_rename => path(0).map(Refusal::Write),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_chmod | libc::SYS_chown => path(0).map(alteration),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_symlink | libc::SYS_renameat => path(1).map(Refusal::Write),
        // The C library tries a local socket whenever it looks a user up.
        libc::SYS_socket if call.arguments[0] as i32 != libc::AF_UNIX => Some(Refusal::Connection),
        libc::SYS_kill | libc::SYS_tkill | libc::SYS_tgkill | libc::SYS_pidfd_send_signal => {
            Some(Refusal::Signal)
        }
        _ => None,
    }
}

/// A file in the scratch folder, which is the current one, is named from there.
fn alteration(path: String) -> Refusal {
    let from_scratch = || {
        let (real, scratch) = (fs::canonicalize(&path).ok()?, fs::canonicalize(".").ok()?);
        Some(real.strip_prefix(scratch).ok()?.to_string_lossy().into())
    };
    Refusal::Alter(from_scratch().unwrap_or(path))
}

fn path_of(thread: Pid, descriptor: i32) -> Option<String> {
    let link = format!("/proc/{}/fd/{descriptor}", thread.as_raw_nonzero());
    Some(fs::read_link(link).ok()?.to_string_lossy().into())
}

/// The C string at an address of the program's.
fn text_at(thread: Pid, address: u64) -> Option<String> {
    let memory = File::open(format!("/proc/{}/mem", thread.as_raw_nonzero())).ok()?;
    let mut bytes = [0; libc::PATH_MAX as usize];
    let length = memory.read_at(&mut bytes, address).ok()?;
    let text = std::ffi::CStr::from_bytes_until_nul(&bytes[..length]).ok()?;
    Some(text.to_string_lossy().into())
}
