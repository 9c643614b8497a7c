//! Keeping freed memory for the next batch of cases.

/// By default glibc hands a batch's pages back to the system, and each costs a fault again soon
/// after. That took about an eighth of the time of `sweep`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
pub fn keep_freed_pages() {
    const KEPT_BYTES: i32 = 32 << 20;
    // SAFETY: `mallopt` takes only integers, and no other thread has started yet.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, KEPT_BYTES);
        libc::mallopt(libc::M_TOP_PAD, KEPT_BYTES);
        libc::mallopt(libc::M_MMAP_THRESHOLD, KEPT_BYTES / 4);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn keep_freed_pages() {}
