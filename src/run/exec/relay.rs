//! A solution and an interactor, each reading what the other prints. The judge stands between
//! them, to keep the transcript and to know who waits for whom.

use std::time::Duration;

use anyhow::Result;

use super::descendants::Activity;
use super::live::{Live, Lull};
use super::{End, Job, Run, Speaker, Transcript};

/// An interactor with several threads or an event loop does not show whether it waits for the
/// solution or for a timer. After this long without a line it is taken to be the solution.
const LONGEST_STANDOFF: Duration = Duration::from_secs(5);

pub struct Relayed {
    /// With the transcript.
    pub solution: Run,
    /// It has been [stopped](End::Stopped) if the solution slept for too long.
    pub interactor: Run,
    /// Whether the interactor ended by what it had read, and not because its input had ended.
    pub was_interactor_first: bool,
}

/// The solution may run on after the interactor only if that has ended in a way that `accepts`.
pub fn relay(solution: &Job, interactor: &Job, accepts: impl Fn(End) -> bool) -> Result<Relayed> {
    let mut solution = Live::start(solution)?;
    let mut interactor = Live::start(interactor)?;
    let mut transcript = Transcript::default();
    let (mut from_solution, mut from_interactor) = (0, 0);
    let mut was_interactor_first = true;
    let mut standoff = Duration::ZERO;
    while interactor.end().is_none() {
        let lull = Live::wait_for_any([&mut solution, &mut interactor])?;
        if (from_solution, from_interactor) != (solution.output.len(), interactor.output.len()) {
            standoff = Duration::ZERO;
        }
        for (speaker, from, passed) in [
            (Speaker::Judge, &interactor, from_interactor),
            (Speaker::Solution, &solution, from_solution),
        ] {
            transcript.record(speaker, &from.output[passed..]);
        }
        solution.send(&interactor.output[from_interactor..]);
        interactor.send(&solution.output[from_solution..]);
        from_solution = solution.output.len();
        from_interactor = interactor.output.len();

        let mut is_interactor_waiting = false;
        match lull {
            None | Some(Lull { activities: [_, Activity::Busy], .. }) => {}
            Some(Lull { length, activities: [_, other] })
                if other == Activity::Pausing || !was_interactor_first =>
            {
                interactor.charge(length, other)?;
            }
            Some(_) if solution.end().is_some() => is_interactor_waiting = true,
            Some(Lull { length, activities: [own, other] }) => {
                if other == Activity::Reading || own <= Activity::Pausing {
                    solution.charge(length, own)?;
                } else {
                    standoff += length;
                }
            }
        }
        if standoff > LONGEST_STANDOFF {
            solution.stop(End::Deadlocked)?;
        }
        match solution.end() {
            Some(End::Deadlocked | End::OverWallTime) => interactor.stop(End::Stopped)?,
            // After a crash it first gets to judge all that was printed before.
            Some(end) if end == End::Exited(0) || is_interactor_waiting => {
                was_interactor_first &= interactor.end().is_some();
                interactor.end_input();
            }
            _ => {}
        }
    }
    if interactor.end().is_some_and(accepts) {
        solution.finish()?;
    }
    let solution = Run { transcript, ..solution.into_run()? };
    Ok(Relayed { solution, interactor: interactor.into_run()?, was_interactor_first })
}
