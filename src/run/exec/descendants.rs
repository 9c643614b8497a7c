//! The processes below this one, as Linux shows them in `/proc`.
//!
//! Other systems have no such view. There a program's time and memory are known only once it has
//! ended, and a process that leaves its group is not found.

pub use system::{activity_below, adopt_orphans, are_visible, children, kill, look, resident};

use super::Usage;

/// All descendants together, at one moment.
#[derive(Default)]
pub struct Snapshot {
    pub usage: Usage,
    /// Whether any thread is running, or waits only for a core or the disk.
    pub is_busy: bool,
}

/// What the threads of a program are doing. The first of these that holds for any of them counts,
/// so it is `Reading` only if nothing but input can wake it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code))]
pub enum Activity {
    Busy,
    /// Asleep until a time of its own choice.
    Pausing,
    /// Asleep, and the system does not say on what. It may be a timer.
    Idle,
    /// Asleep on an empty pipe.
    Reading,
}

#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::ops::RangeInclusive;
    use std::path::{Path, PathBuf};
    use std::time::Duration;

    use rustix::param::{clock_ticks_per_second, page_size};
    use rustix::process::{Pid, Signal, getpid, kill_process, set_child_subreaper};

    use super::{Activity, Snapshot, Usage};

    // Fields of `/proc/PID/stat`, numbered as in proc_pid_stat(5).
    const STATE_FIELD: usize = 3;
    const PARENT_FIELD: usize = 4;
    /// User and system time, of the process and of the children that it has waited for.
    const CPU_TICKS_FIELDS: RangeInclusive<usize> = 14..=17;
    const RESIDENT_PAGES_FIELD: usize = 24;

    /// The fields from the state on. Any process may end while it is being read, and then has none.
    struct Stat(Vec<String>);

    impl Stat {
        fn of(folder: &Path) -> Self {
            let text = fs::read(folder.join("stat")).unwrap_or_default();
            let text = String::from_utf8_lossy(&text);
            // The command's name is in brackets, and may itself hold spaces and brackets.
            let after_name = text.rsplit(')').next().unwrap_or_default();
            Self(after_name.split_whitespace().map(String::from).collect())
        }

        fn state(&self) -> &str {
            self.0.first().map_or("", String::as_str)
        }

        fn number(&self, field: usize) -> u64 {
            self.0.get(field - STATE_FIELD).and_then(|text| text.parse().ok()).unwrap_or(0)
        }
    }

    /// From now on, a descendant whose parent ends becomes a child of this process.
    pub fn adopt_orphans() -> std::io::Result<()> {
        Ok(set_child_subreaper(Some(getpid()))?)
    }

    pub fn are_visible() -> bool {
        folder(getpid()).join("stat").exists()
    }

    fn folder(pid: Pid) -> PathBuf {
        format!("/proc/{}", pid.as_raw_nonzero()).into()
    }

    fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
    }

    fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
        entries(&folder(pid).join("task"))
    }

    fn pid_of(text: &str) -> Option<Pid> {
        Pid::from_raw(text.parse().ok()?)
    }

    /// Gives the children of any process.
    fn family() -> Box<dyn Fn(Pid) -> Vec<Pid>> {
        // The lists are quicker to read, but are an option that some kernels lack.
        if Path::new("/proc/thread-self/children").exists() {
            Box::new(by_lists)
        } else {
            Box::new(by_parents())
        }
    }

    fn by_lists(parent: Pid) -> Vec<Pid> {
        let lists = threads(parent).flat_map(|thread| fs::read_to_string(thread.join("children")));
        lists.collect::<String>().split_whitespace().filter_map(pid_of).collect()
    }

    fn by_parents() -> impl Fn(Pid) -> Vec<Pid> {
        let with_parent = |folder: PathBuf| {
            Some((pid_of(folder.file_name()?.to_str()?)?, Stat::of(&folder).number(PARENT_FIELD)))
        };
        let everyone: Vec<_> = entries("/proc".as_ref()).filter_map(with_parent).collect();
        move |parent| {
            let parent = parent.as_raw_nonzero().get() as u64;
            everyone.iter().filter(|(_, own)| *own == parent).map(|&(pid, _)| pid).collect()
        }
    }

    /// How many children this process has.
    pub fn children() -> usize {
        family()(getpid()).len()
    }

    fn all() -> Vec<Pid> {
        descend(getpid(), family())
    }

    fn descend(root: Pid, children: impl Fn(Pid) -> Vec<Pid>) -> Vec<Pid> {
        let mut found = children(root);
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            found.extend(children(parent));
            next += 1;
        }
        found
    }

    pub fn look() -> Snapshot {
        let processes: Vec<_> =
            all().into_iter().map(|pid| (pid, Stat::of(&folder(pid)))).collect();
        let ticks: u64 = (processes.iter())
            .flat_map(|(_, stat)| CPU_TICKS_FIELDS.map(|field| stat.number(field)))
            .sum();
        let time = Duration::from_millis(ticks * 1000 / clock_ticks_per_second());
        let mut threads = processes.iter().flat_map(|&(pid, _)| threads(pid));
        Snapshot {
            usage: Usage { time, memory: memory(&processes), ..Usage::default() },
            is_busy: threads.any(|thread| matches!(Stat::of(&thread).state(), "R" | "D")),
        }
    }

    /// A warden with no living child is starting one or collecting it, which counts as busy.
    pub fn activity_below(warden: Pid) -> Activity {
        let of_thread = |thread: PathBuf| {
            // The kernel's function in which it sleeps, such as `pipe_read` or `hrtimer_nanosleep`.
            let place = || fs::read_to_string(thread.join("wchan")).unwrap_or_default();
            match Stat::of(&thread).state() {
                "Z" | "X" | "" => None,
                "R" | "D" => Some(Activity::Busy),
                _ => Some(match place() {
                    place if place.contains("nanosleep") => Activity::Pausing,
                    place if place.contains("pipe_read") => Activity::Reading,
                    _ => Activity::Idle,
                }),
            }
        };
        let all = descend(warden, family()).into_iter().flat_map(threads);
        let if_none = if are_visible() { Activity::Busy } else { Activity::Idle };
        all.filter_map(of_thread).min().unwrap_or(if_none)
    }

    /// Far cheaper than [`look`], but shared pages count for each process.
    pub fn resident() -> u64 {
        let pages =
            all().into_iter().map(|pid| Stat::of(&folder(pid)).number(RESIDENT_PAGES_FIELD));
        pages.sum::<u64>() * page_size() as u64
    }

    /// Pages that processes share, as they do after `fork`, count once.
    fn memory(processes: &[(Pid, Stat)]) -> u64 {
        let pages = processes.iter().map(|(_, stat)| stat.number(RESIDENT_PAGES_FIELD)).max();
        let largest = pages.unwrap_or(0) * page_size() as u64;
        if processes.len() < 2 {
            return largest;
        }
        // A parent in `vfork` waits in state D, and its child shows all the same pages as its own.
        let apart = processes.iter().filter(|(_, stat)| stat.state() != "D");
        largest.max(apart.filter_map(|&(pid, _)| share_of_memory(pid)).sum())
    }

    fn share_of_memory(pid: Pid) -> Option<u64> {
        let totals = fs::read_to_string(folder(pid).join("smaps_rollup")).ok()?;
        let line = totals.lines().find_map(|line| line.strip_prefix("Pss:"))?;
        Some(1024 * line.split_whitespace().next()?.parse::<u64>().ok()?)
    }

    pub fn kill() {
        for pid in all() {
            let _ = kill_process(pid, Signal::KILL);
        }
    }

    #[test]
    fn a_grandchild_is_found_without_the_kernels_lists() {
        use std::io::{BufRead, BufReader};
        use std::process::{Command, Stdio};

        let mut shell = Command::new("sh")
            .args(["-c", "sleep 30 & echo $!; wait"])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let line = BufReader::new(shell.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let grandchild = pid_of(&line).unwrap();
        let found = descend(getpid(), by_parents());
        kill_process(grandchild, Signal::KILL).unwrap();
        shell.wait().unwrap();
        assert!(found.contains(&grandchild) && found.contains(&Pid::from_child(&shell)));
        assert!(!found.contains(&getpid()) && !found.contains(&Pid::INIT));
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use super::{Activity, Snapshot};

    pub fn activity_below(_warden: rustix::process::Pid) -> Activity {
        Activity::Idle
    }

    pub fn adopt_orphans() -> std::io::Result<()> {
        Ok(())
    }

    pub fn are_visible() -> bool {
        false
    }

    pub fn look() -> Snapshot {
        Snapshot::default()
    }

    pub fn children() -> usize {
        0
    }

    pub fn resident() -> u64 {
        0
    }

    pub fn kill() {}
}
