use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::judging::Flags;
use super::options::Amount;
use super::{Status, output};
use crate::inputs::Extent;
use crate::judge::{Helper, Overrides, StressTest};
use crate::problem::SourceFile;
use crate::report::progress::Goal;

const USUAL_TIME: Duration = Duration::from_secs(5);
/// The least limits of the generator and the brute force, which are not on trial.
const HELPER_TIME: Duration = Duration::from_secs(10);
const HELPER_MB: u64 = 2048;

/// Stress-test a solution of any problem with your own generator and brute force
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge stress mine.cpp --gen gen.py --brute slow.py\n  judge stress mine.cpp --gen gen.cpp --brute slow.cpp --cases 5000 --seed 1"
)]
pub struct Args {
    /// A source file or an executable
    solution: PathBuf,
    /// Prints one input, given a seed as its only argument
    #[arg(long = "gen", value_name = "G")]
    generator: PathBuf,
    /// Prints the right output for an input
    #[arg(long, value_name = "B")]
    brute: PathBuf,
    #[command(flatten)]
    amount: Amount,
    #[command(flatten)]
    flags: Flags,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let judging = self.flags.judging()?;
        let roomy = Overrides {
            time: judging.overrides.time.max(Some(HELPER_TIME)),
            memory_mb: judging.overrides.memory_mb.max(Some(HELPER_MB)),
        };
        let helper = |role, path: &Path| -> Result<Helper> {
            let program = judging.toolchain.helper(role, path)?;
            let job = roomy.job(&program, None);
            Ok(Helper::new(path.display().to_string(), program, job))
        };
        let (generator, brute) = std::thread::scope(|scope| {
            let generator = scope.spawn(|| helper("generator", &self.generator));
            let brute = helper("brute force", &self.brute);
            (generator.join().expect("no build panicked"), brute)
        });
        let settings = self.amount.settings(USUAL_TIME);
        let source = StressTest::new(
            generator?,
            brute?,
            settings,
            format!("stress-{}", self.solution.file_stem().unwrap_or_default().display()),
        );
        let is_own_brute = self.brute.canonicalize().ok() == self.solution.canonicalize().ok();
        let goal = match settings.extent {
            Extent::Time(time) => Goal::Time(time),
            Extent::Cases(count) => Goal::Runs(count),
        };
        let mut report =
            judging.unknown(&source, &SourceFile::OnDisk(self.solution), settings.jobs, goal)?;
        if is_own_brute {
            report.notes.push(
                "The solution is its own brute force, so its answers were not checked.".into(),
            );
        }
        output::report(&report, self.flags.json)
    }
}
