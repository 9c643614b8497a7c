//! The seccomp filter: system calls that reach outside by ways that Landlock does not guard.

use std::collections::BTreeMap;

use anyhow::Result;
use libc::c_long;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCondition, SeccompFilter, SeccompRule, sock_filter,
};

use crate::run::sandbox::Role;

const REFUSED: &[c_long] = &[
    // io_uring opens sockets too.
    libc::SYS_socket,
    libc::SYS_io_uring_setup,
    // What the user's processes share outside of files.
    libc::SYS_shmget,
    libc::SYS_shmat,
    libc::SYS_shmctl,
    libc::SYS_msgget,
    libc::SYS_msgsnd,
    libc::SYS_msgrcv,
    libc::SYS_msgctl,
    libc::SYS_semget,
    libc::SYS_semop,
    libc::SYS_semtimedop,
    libc::SYS_semctl,
    libc::SYS_mq_open,
    libc::SYS_mq_unlink,
    libc::SYS_add_key,
    libc::SYS_request_key,
    libc::SYS_keyctl,
    // Large parts of the kernel that no solution needs.
    libc::SYS_bpf,
    libc::SYS_perf_event_open,
    libc::SYS_userfaultfd,
    libc::SYS_unshare,
    libc::SYS_setns,
    // Older kernels' Landlock lets this through.
    libc::SYS_truncate,
];

/// Landlock lets these change any file of the user's, so only compilers keep them.
const METADATA: &[c_long] = &[
    libc::SYS_fchmod,
    libc::SYS_fchmodat,
    libc::SYS_fchown,
    libc::SYS_fchownat,
    libc::SYS_utimensat,
    libc::SYS_setxattr,
    libc::SYS_lsetxattr,
    libc::SYS_fsetxattr,
    libc::SYS_removexattr,
    libc::SYS_lremovexattr,
    libc::SYS_fremovexattr,
];
#[cfg(target_arch = "x86_64")]
const OLD_METADATA: &[c_long] = &[
    libc::SYS_chmod,
    libc::SYS_chown,
    libc::SYS_lchown,
    libc::SYS_utime,
    libc::SYS_utimes,
    libc::SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const OLD_METADATA: &[c_long] = &[];

/// `fchmodat2`. It and all later calls are said not to exist, as they may be new ways to do what is
/// refused above. So are those of x32, whose numbers are higher still.
const FIRST_UNKNOWN_CALL: u32 = 452;

/// A filter cannot be taken off, so it is tried on a thread of its own.
pub fn can_filter() -> bool {
    std::thread::spawn(|| apply(Role::Program).is_ok()).join().unwrap_or(false)
}

/// For this thread and all that it starts. The report says so where the system has no such filters.
pub fn filter(role: Role) -> Result<()> {
    apply(role).or_else(|error| if can_filter() { Err(error) } else { Ok(()) })
}

fn apply(role: Role) -> Result<()> {
    let metadata = METADATA.iter().chain(OLD_METADATA).filter(|_| role == Role::Program);
    let mut refused: BTreeMap<i64, Vec<SeccompRule>> =
        REFUSED.iter().chain(metadata).map(|&call| (call as _, Vec::new())).collect();
    let argument = SeccompCondition::new;
    // Unlike a pair of streams, a pair for datagrams can send to any local socket. `SOCK_RAW` gives one too.
    let datagrams = SeccompRule::new(vec![argument(1, Dword, MaskedEq(2), 2)?])?;
    refused.insert(libc::SYS_socketpair as _, vec![datagrams]);
    // A limit on another process is a way to kill it.
    let on_another = SeccompRule::new(vec![argument(0, Dword, Ne, 0)?, argument(2, Qword, Ne, 0)?]);
    refused.insert(libc::SYS_prlimit64 as _, vec![on_another?]);
    // The flags of a file, which `chattr` sets.
    let flags = SeccompRule::new(vec![argument(1, Dword, Eq, libc::FS_IOC_SETFLAGS as _)?])?;
    refused.insert(libc::SYS_ioctl as _, vec![flags]);

    let refuse = SeccompAction::Errno(libc::EACCES as u32);
    let machine = std::env::consts::ARCH.try_into()?;
    let filter = SeccompFilter::new(refused, SeccompAction::Allow, refuse, machine)?;
    Ok(seccompiler::apply_filter(&[unknown_calls(), filter.try_into()?].concat())?)
}

/// The crate can name single calls only, and not a range of them.
fn unknown_calls() -> BpfProgram {
    use libc::{BPF_ABS, BPF_JGE, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W};
    const CALL_NUMBER_OFFSET: u32 = 0;
    let step = |code: u32, k, skipped_if_false| sock_filter {
        code: code as u16,
        k,
        jt: 0,
        jf: skipped_if_false,
    };
    vec![
        step(BPF_LD | BPF_W | BPF_ABS, CALL_NUMBER_OFFSET, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, FIRST_UNKNOWN_CALL, 1),
        step(BPF_RET | BPF_K, SeccompAction::Errno(libc::ENOSYS as u32).into(), 0),
    ]
}
