//! Verdicts, and the one that a run earns by how it ended.

use serde::Serialize;

use crate::run::{End, Job, MB, Run};
use crate::text::clip;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Verdict {
    #[default]
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
    /// There is evidence against the solution, and no proof.
    #[serde(rename = "UNSURE")]
    Unsure,
}

/// What runtimes print when an allocation is refused, before the memory is ever resident.
const OUT_OF_MEMORY: [&str; 4] =
    ["java.lang.OutOfMemoryError", "std::bad_alloc", "\nMemoryError", "memory allocation of"];

const NOT_FLUSHED: &str = "It waited while the judge was waiting for its output. Most likely it did not \
    flush: end each line with endl or fflush(stdout) in C++, flush=True in Python, or flush() in Java \
    and Rust. Otherwise it reads when it should print.";

impl Verdict {
    pub fn code(self) -> &'static str {
        self.code_and_name().0
    }

    pub fn name(self) -> &'static str {
        self.code_and_name().1
    }

    fn code_and_name(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "Accepted"),
            Self::WrongAnswer => ("WA", "Wrong answer"),
            Self::TimeLimit => ("TLE", "Time limit exceeded"),
            Self::MemoryLimit => ("MLE", "Memory limit exceeded"),
            Self::OutputLimit => ("OLE", "Output limit exceeded"),
            Self::RuntimeError => ("RE", "Runtime error"),
            Self::CompileError => ("CE", "Compile error"),
            Self::Unsure => ("UNSURE", "Unsure"),
        }
    }

    /// The verdict that a wrong solution named `<fault>.<verdict>.<extension>` declares.
    pub fn declared_by(file_name: &str) -> Option<Self> {
        let code = file_name.rsplit('.').nth(1)?;
        let rejections = [
            Self::WrongAnswer,
            Self::TimeLimit,
            Self::MemoryLimit,
            Self::OutputLimit,
            Self::RuntimeError,
        ];
        rejections.into_iter().find(|verdict| verdict.code().eq_ignore_ascii_case(code))
    }
}

/// Why a run was rejected.
#[derive(Clone, Debug)]
pub struct Fault {
    pub verdict: Verdict,
    pub message: String,
    /// The index of the case at fault, where that is known.
    pub case: Option<usize>,
    /// The index of the first wrong token within that case's answer.
    pub token: Option<usize>,
    pub difference: Option<Difference>,
    /// Why this may be no fault of the solution's, with what would settle it.
    pub doubt: Option<String>,
}

/// The first place where two outputs part. A side that has ended has no token.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub line: usize,
    /// Counted from 1 within the line.
    pub token: usize,
    pub expected: Option<String>,
    pub actual: Option<String>,
    pub expected_line: String,
    pub actual_line: String,
}

/// A run, and what was wrong with it.
#[derive(Clone)]
pub struct Trial {
    pub run: Run,
    pub fault: Option<Fault>,
}

impl Trial {
    /// `check` is asked about the output only if the program ended well.
    pub fn new(
        run: Run,
        job: &Job,
        check: impl FnOnce(&[u8]) -> anyhow::Result<Option<Fault>>,
    ) -> anyhow::Result<Self> {
        let fault = match Fault::of(&run, job) {
            None => check(&run.stdout)?.map(|fault| fault.with_files_of(&run)),
            fault => fault,
        };
        Ok(Self { run, fault })
    }

    pub fn verdict(&self) -> Verdict {
        self.fault.as_ref().map_or(Verdict::Accepted, |fault| fault.verdict)
    }

    pub fn is_doubtful(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| fault.doubt.is_some())
    }

    /// Whether it can stand in for another, without trading a proof for a doubt.
    pub fn fails_like(&self, other: &Self) -> bool {
        self.verdict() == other.verdict() && (other.is_doubtful() || !self.is_doubtful())
    }
}

impl Fault {
    pub fn new(verdict: Verdict, message: String) -> Self {
        Self { verdict, message, case: None, token: None, difference: None, doubt: None }
    }

    pub fn doubted(self, doubt: impl Into<String>) -> Self {
        Self { doubt: Some(doubt.into()), ..self }
    }

    /// A program that prints nothing may have put its answer in a file.
    fn with_files_of(mut self, run: &Run) -> Self {
        if run.stdout.trim_ascii().is_empty() && !run.files.is_empty() {
            let files = clip(&run.files.join(" and "), 200);
            self.message += &format!(" It wrote to {files}, but only standard output is judged.");
        }
        self
    }

    pub fn of(run: &Run, Job { limits, .. }: &Job) -> Option<Self> {
        let limit = limits.time.as_secs_f64();
        let wall = limits.wall_time().as_secs_f64();
        let used = run.usage.time.as_secs_f64();
        let (verdict, message) = match run.end {
            End::Exited(0) => return None,
            End::OverTime if run.was_killed => (
                Verdict::TimeLimit,
                format!(
                    "It was stopped after {used:.2} s of CPU time, and the limit is {limit} s."
                ),
            ),
            End::OverTime => (
                Verdict::TimeLimit,
                format!("It used {used:.2} s of CPU time, and the limit is {limit} s."),
            ),
            End::OverWallTime => (
                Verdict::TimeLimit,
                format!(
                    "It was idle: stopped after {wall} s on the clock, with {used:.2} s of CPU time used. It may be asleep, or waiting for input that will not come."
                ),
            ),
            End::Deadlocked => (Verdict::TimeLimit, NOT_FLUSHED.into()),
            End::Stopped => (Verdict::RuntimeError, "The judge stopped it.".into()),
            End::OverMemory => (
                Verdict::MemoryLimit,
                format!(
                    "It reached {} MB of memory, and the limit is {} MB.",
                    run.usage.memory.div_ceil(MB),
                    limits.memory / MB
                ),
            ),
            End::OverOutput => (
                Verdict::OutputLimit,
                format!("It wrote more than the limit of {} MB.", limits.output / MB),
            ),
            _ if OUT_OF_MEMORY.iter().any(|sign| run.stderr.contains(sign)) => {
                (Verdict::MemoryLimit, "It asked for more memory than it could be given.".into())
            }
            End::Exited(code) => (Verdict::RuntimeError, format!("It exited with status {code}.")),
            End::Signalled(signal) => {
                let name = signal_hook::low_level::signal_name(signal)
                    .map_or(format!("signal {signal}"), String::from);
                (Verdict::RuntimeError, format!("It was killed by {name}."))
            }
        };
        let remark = run.remark.as_ref().map(|remark| format!(" {remark}")).unwrap_or_default();
        Some(Self { doubt: run.doubt.clone(), ..Self::new(verdict, message + &remark) })
    }
}
