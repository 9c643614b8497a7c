//! Playing an input's games against a solution, for an interactive problem.

use anyhow::Result;
use serde::Deserialize;

use super::{Opponent, Problem};
use crate::budget::{Budget, PLAYING_A_GAME, Work};
use crate::check::{Fault, Trial, Verdict};
use crate::clock::Who;
use crate::reference::Answered;
use crate::run::{Dialogue, Job, ensure_installed};

const PLAYING_AN_INPUT: Work = 3 * PLAYING_A_GAME;
/// What it counts as when the other side's turn comes.
const TURN: Work = 25;

/// How an input's games went, beside their verdict.
#[derive(Clone, Default)]
pub struct Course {
    /// Of the last game. See [`Played::forks`].
    pub forks: Vec<u64>,
    pub cost: Work,
}

/// Speaks a problem's protocol, and plays the other side.
pub trait Referee: Send + Sync {
    /// Plays one game, whose case has just been sent. Its evidence says what knows the right moves.
    fn play(
        &self,
        problem: &Problem,
        game: &Answered,
        opponent: &Opponent,
        dialogue: &mut Dialogue,
        budget: &mut Budget,
    ) -> Result<Played>;

    /// For the report, once the stages have ended.
    fn note(&self) -> Option<String> {
        None
    }
}

#[derive(Deserialize)]
pub struct Played {
    pub ending: Ending,
    /// Whether the opponent would have punished any mistake.
    pub was_perfect: bool,
    /// See [`Chooser::forks`](super::Chooser::forks).
    pub forks: Vec<u64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Passed,
    /// By an illegal move or a lost game.
    Failed(String),
    /// The solution's output ended first.
    Silent,
    /// The rules could not go on.
    Abandoned,
}

impl Problem {
    /// A game whose opponent was not perfect loses its answer.
    pub fn play(
        &self,
        referee: &dyn Referee,
        job: &Job,
        games: &mut [Answered],
        opponent: &Opponent,
    ) -> Result<(Trial, Course)> {
        let format = &self.statement.format;
        let mut budget = Budget::of_moves(PLAYING_AN_INPUT);
        let mut dialogue = Dialogue::start(job)?;
        dialogue.say(&format.before_cases(games.len()))?;
        let mut ending = Ending::Passed;
        let mut forks = Vec::new();
        let mut begun = 0;
        let spent = || self.clock.account(Who::Referee).spent;
        let end = spent() + self.clock.whole();
        while let (Ending::Passed, Some(game)) = (&ending, games.get_mut(begun)) {
            if spent() > end {
                self.clock.cut(Who::Referee);
                ending = Ending::Abandoned;
                break;
            }
            let mut case = String::new();
            format.write_case(&game.case, &mut case);
            dialogue.say(&case)?;
            let played = budget.lend(PLAYING_A_GAME, |budget| {
                referee.play(self, game, opponent, &mut dialogue, budget)
            })?;
            if !played.was_perfect {
                game.forget();
            }
            ending = played.ending;
            forks = played.forks;
            begun += 1;
        }

        let wrong = |message| Fault::new(Verdict::WrongAnswer, message);
        let in_this_game = |fault| Some(Fault { case: Some(begun - 1), ..fault });
        let (run, fault) = match ending {
            Ending::Passed => {
                dialogue.say(&format.after_cases())?;
                let run = dialogue.finish()?;
                let fault = Fault::of(&run, job);
                (run, fault)
            }
            Ending::Failed(message) => (dialogue.stop()?, in_this_game(wrong(message))),
            Ending::Silent => {
                let run = dialogue.finish()?;
                let too_soon =
                    || wrong("It ended while the judge was waiting for its output.".into());
                let fault = Fault::of(&run, job).unwrap_or_else(too_soon);
                (run, in_this_game(fault))
            }
            Ending::Abandoned => {
                games[begun..].iter_mut().for_each(Answered::forget);
                (dialogue.stop()?, None)
            }
        };
        ensure_installed(&run)?;
        let cost = PLAYING_AN_INPUT - budget.moves() + TURN * run.transcript.turns() as Work;
        Ok((Trial { run, fault }, Course { forks, cost }))
    }
}
