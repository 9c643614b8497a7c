//! The referee of the catalogue's interactive games. In each, the solution picks its side and must
//! win, a move is two numbers, and "0 0" from the judge says that it has no move.

use std::marker::PhantomData;

use anyhow::{Result, ensure};

use crate::budget::Budget;
use crate::format::{Case, Int};
use crate::problem::{Chooser, Ending, Opponent, Played, Problem, Referee};
use crate::reference::{Answered, Evidence, Outcome, Output};
use crate::run::Dialogue;
use crate::text::clip;

pub type Move = [Int; 2];

/// A game in progress.
pub trait Duel: Clone + 'static {
    /// How many moves the solution may make.
    const MOST_MOVES: usize = usize::MAX;

    fn open(case: &Case) -> Self;

    /// A case, perhaps outside the format, that the problem's oracle and theory take for this position.
    fn as_case(&self) -> Case;

    /// Makes the move, or says why it is illegal.
    fn make(&mut self, next: Move) -> Result<(), String>;

    /// Nothing if there is no move. Every legal move can come of it.
    fn any_move(&self, chooser: &mut Chooser) -> Option<Move>;

    /// By theory. Nothing in a lost position.
    fn winning_move(&self) -> Option<Move>;
}

pub struct DuelReferee<D>(pub PhantomData<fn() -> D>);

struct Table<'a> {
    problem: &'a Problem,
    dialogue: &'a mut Dialogue,
    chooser: Chooser<'a>,
    /// For the oracle, where it reaches.
    budget: Option<&'a mut Budget>,
}

impl<D: Duel> Referee for DuelReferee<D> {
    fn play(
        &self,
        problem: &Problem,
        game: &Answered,
        opponent: &Opponent,
        dialogue: &mut Dialogue,
        budget: &mut Budget,
    ) -> Result<Played> {
        let budget = Some(budget).filter(|_| game.evidence == Evidence::Oracle);
        let mut table = Table { problem, dialogue, chooser: opponent.chooser(), budget };
        let ending = table.play(D::open(&game.case))?;
        Ok(Played { ending, was_perfect: true, forks: table.chooser.forks })
    }
}

impl Table<'_> {
    fn play<D: Duel>(&mut self, mut duel: D) -> Result<Ending> {
        let statement = &self.problem.statement;
        let Output::Words(sides) = &statement.output else { unreachable!("a duel has a winner") };
        let Some(word) = self.dialogue.token()? else { return Ok(Ending::Silent) };
        let is_word =
            |side: &String| statement.comparison.check(side.as_bytes(), word.as_bytes()).is_none();
        let Some(side) = sides.iter().position(is_word) else {
            return Ok(misplaced(&word, &sides.join(" or ")));
        };
        let mut is_winning = self.winning_move(&duel)?.is_some() == (side == 0);
        if !is_winning {
            self.mark(&sides[1 - side]);
        }

        let mut moves_made = 0;
        for turn in side.. {
            if turn % 2 == 1 {
                let next = self.winning_move(&duel)?.or_else(|| duel.any_move(&mut self.chooser));
                self.dialogue.say(&(spell(next.unwrap_or_default()) + "\n"))?;
                let Some(next) = next else { break };
                duel.make(next).expect("the judge's moves are legal");
                continue;
            }
            if duel.any_move(&mut Opponent::First.chooser()).is_none() {
                let lost = "It has no move, and so lost a game that it could have won.";
                return Ok(Ending::Failed(lost.into()));
            }
            let next = match self.read_move()? {
                Ok(next) => next,
                // With no good move left, it may well crash or hang. It had lost before that.
                Err(Ending::Silent) if !is_winning => {
                    return Ok(Ending::Failed("It threw away the win, and then stopped.".into()));
                }
                Err(ending) => return Ok(ending),
            };
            let before = duel.clone();
            if let Err(reason) = duel.make(next) {
                return Ok(Ending::Failed(format!(
                    "The move \"{}\" is illegal: {reason}.",
                    spell(next)
                )));
            }
            moves_made += 1;
            if moves_made > D::MOST_MOVES {
                return Ok(Ending::Failed(format!("It made more than {} moves.", D::MOST_MOVES)));
            }
            if is_winning && duel.winning_move().is_some() {
                is_winning = false;
                self.mark(&spell(before.winning_move().expect("the position was won")));
            }
        }
        Ok(Ending::Passed)
    }

    /// Within its reach, the oracle has to agree.
    fn winning_move(&mut self, duel: &impl Duel) -> Result<Option<Move>> {
        let found = duel.winning_move();
        if let Some(budget) = &mut self.budget {
            let mut after = duel.clone();
            found.map(|next| after.make(next)).transpose().map_err(anyhow::Error::msg)?;
            ensure!(
                self.problem.answer(after.as_case(), budget)?.outcome()
                    == Some(Outcome::SecondWins),
                "a fault of the judge's own: the opponent of {} misjudges a position",
                self.problem.name
            );
        }
        Ok(found)
    }

    /// The game ends here if what comes is no move.
    fn read_move(&mut self) -> Result<Result<Move, Ending>> {
        let mut next = Move::default();
        for number in &mut next {
            let Some(word) = self.dialogue.token()? else { return Ok(Err(Ending::Silent)) };
            match word.parse::<i64>().ok().filter(|number| number.to_string() == word) {
                Some(parsed) => *number = parsed.into(),
                None => return Ok(Err(misplaced(&word, "an integer"))),
            }
        }
        Ok(Ok(next))
    }

    fn mark(&mut self, better: &str) {
        self.dialogue.mark(format!("throws away the win; \"{better}\" keeps it"));
    }
}

fn spell([first, second]: Move) -> String {
    format!("{first} {second}")
}

fn misplaced(word: &str, wanted: &str) -> Ending {
    Ending::Failed(format!("\"{}\" stands where {wanted} should.", clip(word, 40)))
}
