//! Starting a program in the warden's own memory, which saves the copy that a fork makes.
//! `posix_spawn` does the same, but has no place to enter the sandbox.

use std::collections::BTreeMap;
use std::ffi::{CString, OsStr, OsString, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;

use rustix::process::{Pid, WaitOptions, chdir, setpgid, waitpid};

use super::Job;

/// The child needs a stack only until its `exec`.
const STACK_BYTES: usize = 64 << 10;

/// Starts the job in a process group of its own, once `enter` has run in it. The caller must have
/// one thread.
#[allow(unsafe_code)]
pub fn spawn(job: &Job, stderr: OwnedFd, enter: impl Fn() -> io::Result<()>) -> io::Result<Pid> {
    let (arguments, variables) = (c_strings(&job.command)?, c_strings(&environment(job))?);
    let (argv, envp) = (pointers(&arguments), pointers(&variables));
    let exec = || -> io::Result<()> {
        setpgid(None, None)?;
        job.folder.iter().try_for_each(chdir)?;
        enter()?;
        // SAFETY: both lists hold strings that outlive the call, and end in a null pointer.
        unsafe {
            // Rust ignores this signal, and the program would inherit that.
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            if libc::dup2(stderr.as_raw_fd(), libc::STDERR_FILENO) >= 0 {
                libc::execvpe(argv[0], argv.as_ptr(), envp.as_ptr());
            }
        }
        Err(io::Error::last_os_error())
    };
    let mut outcome = Ok(());
    let child = vfork(|| outcome = exec())?;
    if outcome.is_err() {
        waitpid(Some(child), WaitOptions::empty())?;
    }
    outcome.map(|()| child)
}

/// Runs `work` in a child that shares this process's memory. Returns once the child has ended or
/// has started a program.
#[allow(unsafe_code)]
fn vfork<F: FnMut()>(mut work: F) -> io::Result<Pid> {
    extern "C" fn child<F: FnMut()>(work: *mut c_void) -> c_int {
        // SAFETY: this is the closure below, whose owner sleeps.
        unsafe { (*work.cast::<F>())() };
        libc::EXIT_FAILURE
    }
    let mut stack = Box::<[u128]>::new_uninit_slice(STACK_BYTES / size_of::<u128>());
    let top = stack.as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the only thread sleeps for as long as the child uses its memory, and the child has
    // an aligned stack of its own.
    let id = unsafe { libc::clone(child::<F>, top.cast(), flags, (&raw mut work).cast()) };
    Pid::from_raw(id.max(0)).ok_or_else(io::Error::last_os_error)
}

fn environment(job: &Job) -> Vec<OsString> {
    let added = job.env.iter().map(|(name, value)| (name.into(), value.clone()));
    let variables: BTreeMap<_, _> = std::env::vars_os().chain(added).collect();
    variables.into_iter().map(|(name, value)| [name, value].join(OsStr::new("="))).collect()
}

fn c_strings(words: &[OsString]) -> io::Result<Vec<CString>> {
    words.iter().map(|word| Ok(CString::new(word.as_bytes())?)).collect()
}

fn pointers(strings: &[CString]) -> Vec<*const c_char> {
    strings.iter().map(|it| it.as_ptr()).chain([std::ptr::null()]).collect()
}
