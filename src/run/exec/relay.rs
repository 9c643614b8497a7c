//! A solution and an interactor, each reading what the other prints. The judge stands between
//! them, to keep the transcript and to know who waits for whom.

use anyhow::Result;

use super::descendants::Activity;
use super::live::Live;
use super::{End, Job, Run, Speaker, Transcript};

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
    while interactor.end().is_none() {
        let silence = Live::wait_for_any(&mut [&mut solution, &mut interactor])?;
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

        let waited = match silence.map(|silence| (silence, interactor.activity())) {
            None | Some((_, Activity::Busy)) => None,
            Some((silence, activity)) if activity == Activity::Pausing || !was_interactor_first => {
                interactor.charge(silence)?;
                None
            }
            Some((silence, _)) => Some(silence),
        };
        match (solution.end(), waited) {
            (None, Some(silence)) => solution.charge(silence)?,
            (Some(End::Deadlocked | End::OverWallTime), _) => interactor.stop(End::Stopped)?,
            // After a crash it first gets to judge all that was printed before.
            (Some(end), _) if end == End::Exited(0) || waited.is_some() => {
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
