//! Why a case has the answer that it has.

use anyhow::Result;
use serde::Serialize;

use crate::format::Case;
use crate::game::{Play, Score, WIN, Work};
use crate::problem::{DEEP_SEARCH, Evidence, Problem};
use crate::text::{clip, grouped, join};

/// After this many searches that came to nothing, later cases get only a glance.
const VAIN_SEARCHES: usize = 3;
const GLANCE: Work = 500;
/// The most moves that a line keeps; it then skips to its end.
const LINE_MOVES: usize = 24;

#[derive(Serialize)]
pub struct Explanation {
    pub case: String,
    pub answer: Option<String>,
    pub first_wins: Option<bool>,
    pub evidence: Evidence,
    /// Best play, from the opening position on. It is empty where the oracle does not reach.
    pub line: Vec<Step>,
    /// The moves left out of the line, before its last position.
    pub skipped: usize,
    pub reason: String,
}

#[derive(Serialize)]
pub struct Step {
    pub position: String,
    /// What the move to this position scored, in scoring play.
    pub gain: Option<Score>,
}

/// Explains cases in turn, each with up to `effort` moves of search.
pub fn explain(
    problem: &Problem,
    effort: Option<Work>,
) -> impl FnMut(&Case) -> Result<Explanation> {
    let mut vain = 0;
    move |case| {
        let statement = &problem.statement;
        let spent = if problem.theory.is_some() { GLANCE } else { 0 };
        let granted = effort.unwrap_or(if vain < VAIN_SEARCHES { DEEP_SEARCH } else { spent });
        let (answer, evidence) = problem.answer(case, &mut { granted })?;
        let (mut line, mut skipped) = (Vec::new(), 0);
        let first_wins = answer.as_ref().and_then(|answer| answer.first_wins());
        let beyond = format!(
            "The position is beyond the oracle's budget of {} moves, so there is no line of play.",
            grouped(granted as usize)
        );
        let reason = match evidence {
            Evidence::Oracle => {
                let value;
                (value, line, skipped) = best_play(problem, case)?;
                reason(statement.play, value, &line)
            }
            Evidence::Theory => {
                let winner = first_wins.map(|wins| {
                    format!(", the {} player wins", if wins { "first" } else { "second" })
                });
                format!("By theory{}. {} {beyond}", winner.unwrap_or_default(), statement.idea)
            }
            _ => format!("The answer is not known, as this problem has no theory. {beyond}"),
        };
        vain += usize::from(evidence != Evidence::Oracle);
        let answer = answer.map(|answer| statement.output.spell(&answer));
        Ok(Explanation {
            case: statement.format.inline(case),
            answer,
            first_wins,
            evidence,
            line,
            skipped,
            reason,
        })
    }
}

fn best_play(problem: &Problem, case: &Case) -> Result<(Score, Vec<Step>, usize)> {
    let mut oracle = problem.oracle();
    let unreached =
        || anyhow::anyhow!("the rules of {} gave different moves when asked again", problem.name);
    let start = oracle.start(case)?.ok_or_else(unreached)?;
    let value = oracle.value(start, &mut { Work::MAX })?.ok_or_else(unreached)?;
    let mut moves = oracle.line(start)?;
    let skipped = moves.len().saturating_sub(LINE_MOVES);
    if skipped > 0 {
        moves.drain(LINE_MOVES - 1..moves.len() - 1);
    }
    let step = |at, gain: Option<Score>| Step {
        position: oracle.show(at),
        gain: gain.filter(|_| problem.statement.play == Play::Scoring),
    };
    let steps = std::iter::once(step(start, None))
        .chain(moves.iter().map(|next| step(next.to, Some(next.gain))));
    Ok((value, steps.collect(), skipped))
}

fn reason(play: Play, value: Score, line: &[Step]) -> String {
    match (play, value == WIN, line.get(1)) {
        (Play::Scoring, ..) => {
            format!("With best play, the first player's score minus the second's is {value}.")
        }
        (_, true, None) => {
            "The game is over before it starts, and here the player to move then wins.".into()
        }
        (_, false, None) => "The first player has no move, and loses.".into(),
        (_, true, Some(_)) if line.len() == 2 => {
            "The first player wins with a move that leaves no reply.".into()
        }
        (_, true, Some(next)) => format!(
            "The first player wins by moving to {}, after which every reply loses.",
            clip(&next.position, 80)
        ),
        (_, false, Some(_)) => {
            "The first player loses: every move hands the second player a win.".into()
        }
    }
}

impl Explanation {
    /// The line as `1 2 → 1 1 → 1`.
    pub fn play(&self) -> String {
        let mut steps: Vec<String> = self
            .line
            .iter()
            .map(|Step { position, gain }| {
                let scored = gain.map(|gain| format!("({gain:+}) ")).unwrap_or_default();
                scored + &clip(position, 60)
            })
            .collect();
        if self.skipped > 0 {
            steps.insert(steps.len() - 1, format!("… {} more …", grouped(self.skipped)));
        }
        join(steps, " → ")
    }
}
