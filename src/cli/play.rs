use std::io::BufRead;

use anyhow::{Context, Result};

use super::options::{Seed, Subject};
use super::{Status, output};
use crate::format::{Case, Fill, Shape};
use crate::game::{Move, Play, Score};
use crate::oracle::{Oracle, Position};
use crate::problem::{DEEP_SEARCH, Problem};
use crate::report::{BAD, BOLD, DIM, GOOD, paint, paragraph};
use crate::text::{clip, escape};

const TOO_LARGE: &str = "this position is beyond the oracle; try a smaller one";
const MOVES_SHOWN: usize = 60;

/// Play a small position against the oracle
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge play nim\n  judge play nim --case '3 / 3 4 5' --second")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// One case, with / for its line breaks [default: a random one that you can win]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    case: Option<String>,
    /// Let the oracle move first
    #[arg(long)]
    second: bool,
    #[command(flatten)]
    seed: Seed,
}

impl Args {
    pub fn run(self) -> Result<Status> {
        let problem = self.subject.open()?;
        let statement = &problem.statement;
        let case = match &self.case {
            Some(text) => statement.format.read_inline(text).context("in --case")?,
            None => self.opening(&problem)?,
        };
        let mut oracle = problem.oracle();
        let at = oracle.start(&case)?.context(TOO_LARGE)?;
        let mut game = Match { oracle: oracle.as_mut(), play: statement.play, at, scores: [0; 2] };
        game.value(at)?;
        let help = paint(
            DIM,
            "Type a move's number, or `to` and the position; `hint` shows a best move, and `quit` ends.",
        );
        output::styled(&format!(
            "{}\n{}{help}\n",
            paint(BOLD, problem.title()),
            paragraph(&statement.rules, "")
        ))?;
        game.run(!self.second)
    }

    /// The longest game among a few small ones, from those that the user can win if there are any.
    fn opening(&self, problem: &Problem) -> Result<Case> {
        let (format, rng) =
            (&problem.statement.format, &mut rand::SeedableRng::seed_from_u64(self.seed.get()));
        let (length, cap) =
            if format.value_fields().any(|field| field.list().is_some() && field.widest.end() > &9)
            {
                (3..=4, 6)
            } else {
                (7..=9, 20)
            };
        let (mut oracle, mut best) = (problem.oracle(), None);
        for case in (0..8)
            .filter_map(|_| {
                format.random(&Shape::new(length.clone(), cap, Fill::Uniform, Fill::Uniform), rng)
            })
            .chain(format.sweep().take(1))
        {
            if let Some(at) = oracle.start(&case)?
                && let Some(value) = oracle.value(at, &mut (DEEP_SEARCH / 10))?
            {
                let length = oracle.line(at)?.len();
                let merit = (length > 0, (value > 0) != self.second, length);
                best = best.into_iter().chain([(merit, case)]).max_by_key(|(merit, _)| *merit);
            }
        }
        Ok(best.context("every small position tried is beyond the oracle; give one with --case")?.1)
    }
}

struct Match<'a> {
    oracle: &'a mut dyn Oracle,
    play: Play,
    at: Position,
    /// The oracle's, then the user's.
    scores: [Score; 2],
}

impl Match<'_> {
    fn run(&mut self, mut is_users_turn: bool) -> Result<Status> {
        loop {
            let moves = self.oracle.moves(self.at, &mut { DEEP_SEARCH })?.context(TOO_LARGE)?;
            self.value(self.at)?;
            let Some(best) = self.oracle.best(self.at)? else { return self.finish(is_users_turn) };
            let chosen = if is_users_turn { self.ask(moves, &best)? } else { Some(best) };
            let Some(chosen) = chosen else {
                return output::styled("\nThe game is left unfinished.\n");
            };
            output::styled(&format!(
                "{} to {}\n",
                if is_users_turn { "You move" } else { "The oracle moves" },
                self.label(&chosen)
            ))?;
            let score = &mut self.scores[usize::from(is_users_turn)];
            (*score, self.at, is_users_turn) =
                (score.saturating_add(chosen.gain), chosen.to, !is_users_turn);
        }
    }

    fn value(&mut self, at: Position) -> Result<Score> {
        self.oracle.value(at, &mut { DEEP_SEARCH })?.context(TOO_LARGE)
    }

    fn label(&self, next: &Move<Position>) -> String {
        let gain = if self.play == Play::Scoring {
            format!(", scoring {}", next.gain)
        } else {
            String::new()
        };
        escape(&clip(&self.oracle.show(next.to), 200)) + &gain
    }

    fn ask(
        &mut self,
        mut moves: Vec<Move<Position>>,
        best: &Move<Position>,
    ) -> Result<Option<Move<Position>>> {
        let listed = (1..).zip(&moves).take(MOVES_SHOWN).map(|(number, next)| {
            format!("{}  {}\n", paint(DIM, format!("{number:>5}.")), self.label(next))
        });
        let more = if moves.len() > MOVES_SHOWN {
            format!("        … {} in all\n", moves.len())
        } else {
            String::new()
        };
        output::styled(&format!(
            "\n{} {}\n{}{more}",
            paint(BOLD, "Position"),
            escape(&self.oracle.show(self.at)),
            listed.collect::<String>()
        ))?;
        loop {
            output::styled("> ")?;
            let Some(line) = std::io::stdin().lock().split(b'\n').next().transpose()? else {
                return Ok(None);
            };
            match String::from_utf8_lossy(&line).trim().to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(None),
                "hint" | "h" | "?" => {
                    let number =
                        moves.iter().position(|next| (next.to, next.gain) == (best.to, best.gain));
                    let number =
                        number.map(|index| format!(" (move {})", index + 1)).unwrap_or_default();
                    let advice = match (self.play, self.value(self.at)?) {
                        (Play::Scoring, lead) => format!(
                            "You can gain a lead of {lead} from here, by moving to {}{number}.",
                            self.label(best)
                        ),
                        (_, 1..) => format!("You win by moving to {}{number}.", self.label(best)),
                        _ => "Every move loses against best play.".into(),
                    };
                    output::styled(&(advice + "\n"))?
                }
                typed => match self.find(typed, &moves) {
                    Some(index) => return Ok(Some(moves.swap_remove(index))),
                    None => output::styled(&format!(
                        "That is no legal move. Type a number from 1 to {}, `hint` or `quit`.\n",
                        moves.len()
                    ))?,
                },
            };
        }
    }

    fn find(&self, typed: &str, moves: &[Move<Position>]) -> Option<usize> {
        if let Ok(number) = typed.parse::<usize>() {
            return number.checked_sub(1).filter(|&index| index < moves.len());
        }
        let words = |text: &str| -> Vec<String> {
            text.split(|mark: char| !mark.is_alphanumeric() && mark != '-')
                .filter(|word| !word.is_empty())
                .map(str::to_lowercase)
                .collect()
        };
        let typed = words(typed.strip_prefix("to ").unwrap_or(typed));
        // A sum shows its heaps sorted, and leaves out the empty ones.
        let mut as_sum: Vec<String> = typed.iter().filter(|word| *word != "0").cloned().collect();
        as_sum.sort_by(|a, b| natord::compare(a, b));
        let matching = |wanted: &Vec<String>| {
            moves
                .iter()
                .position(|next| !wanted.is_empty() && words(&self.oracle.show(next.to)) == *wanted)
        };
        matching(&typed).or_else(|| matching(&as_sum))
    }

    fn finish(&self, is_users_turn: bool) -> Result<Status> {
        let [theirs, yours] = self.scores;
        let (account, lead) = match self.play {
            Play::Scoring => (
                format!("You scored {yours}, and the oracle {theirs}."),
                yours.saturating_sub(theirs),
            ),
            play if is_users_turn => ("You have no move.".into(), play.stuck()),
            play => ("The oracle has no move.".into(), -play.stuck()),
        };
        let result = match lead {
            1.. => paint(GOOD, "You win."),
            0 => paint(BOLD, "It is a draw."),
            _ => paint(BAD, "The oracle wins."),
        };
        output::styled(&format!("\n{account} {result}\n"))
    }
}
