//! Why a case has the answer that it has.

use std::cmp::Ordering;

use anyhow::{Context, Result};
use serde::Serialize;

use super::Problem;
use crate::budget::{Budget, DEEP_SEARCH, Work};
use crate::format::Case;
use crate::game::{Goal, Play, Player, Score};
use crate::reference::{Answer, Evidence, Outcome, Output, Reason};
use crate::solver::{Oracle, Position, Value, View};
use crate::text::{clip, counted, grouped, join};

/// After this many searches that came to nothing, later cases get only a glance.
const VAIN_SEARCHES: usize = 3;
const GLANCE_AFTERWARDS: Work = 500;
/// The most moves that a line keeps; it then skips to its end.
const LINE_MOVES: usize = 24;
/// The most positions that are listed, of those that an answer rests on.
const LISTED_POSITIONS: usize = 12;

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
    /// Whether the line has come back to an earlier position.
    pub endless: bool,
    /// Where the answer rests on several positions, the first few.
    pub positions: Vec<Valued>,
    pub reason: String,
}

#[derive(Serialize)]
pub struct Step {
    pub position: String,
    /// Who moved to this position, where the players have names or differ.
    pub player: Option<String>,
    /// What the move to this position scored, in scoring play.
    pub gain: Option<Score>,
}

#[derive(Serialize)]
pub struct Valued {
    pub position: String,
    pub mover: String,
    /// The result of best play from there, in words.
    pub result: String,
}

/// Explains cases in turn.
pub struct Explainer<'a> {
    problem: &'a Problem,
    /// The moves of search for each case, if the user chose them.
    effort: Option<Work>,
    vain_searches: usize,
}

impl<'a> Explainer<'a> {
    pub fn new(problem: &'a Problem, effort: Option<Work>) -> Self {
        Self { problem, effort, vain_searches: 0 }
    }

    /// `token` picks one of many answers, if a solution got that one wrong.
    pub fn explain(
        &mut self,
        case: &Case,
        token: Option<usize>,
        budget: &mut Budget,
    ) -> Result<Explanation> {
        let problem = self.problem;
        let statement = &problem.statement;
        let usual =
            if self.vain_searches < VAIN_SEARCHES { DEEP_SEARCH } else { GLANCE_AFTERWARDS };
        let granted = self.effort.unwrap_or(usual);
        let answered =
            budget.lend(granted, |budget| problem.answer_by_rules(case.clone(), budget))?;
        self.vain_searches += usize::from(!problem.is_reached(&answered));
        let outcome = answered.outcome();
        let mut explanation = Explanation {
            case: statement.format.inline(case),
            answer: answered
                .answer
                .filter(Answer::is_spelled)
                .map(|answer| statement.output.spell(&answer)),
            first_wins: outcome.and_then(Outcome::first_wins),
            evidence: answered.evidence,
            line: Vec::new(),
            skipped: 0,
            endless: false,
            positions: Vec::new(),
            reason: String::new(),
        };
        let beyond = format!(
            "There is no line of play, as the position is beyond the oracle: {}.",
            budget.shortfall(granted)
        );
        let reference = problem.references.giving(answered.evidence);
        // The search has just been made, so the memo makes the rest cheap.
        match reference
            .map(|reference| reference.reason(case, &mut Budget::of_moves(granted)))
            .transpose()?
        {
            None if problem.has_brute_force() => {
                explanation.reason =
                    "The answer is not known, as the brute force does not finish.".into()
            }
            Some(Reason::Idea(idea)) if problem.has_brute_force() => explanation.reason = idea,
            None => {
                explanation.reason =
                    format!("The answer is not known, as this problem has no theory. {beyond}")
            }
            Some(Reason::Idea(idea)) => {
                let result = outcome
                    .map(|outcome| format!(", {}", self.result(outcome)))
                    .unwrap_or_default();
                explanation.reason =
                    format!("By {}{result}. {idea} {beyond}", answered.evidence.name());
            }
            Some(Reason::Position(at)) => {
                self.follow(problem.oracle()?.as_mut(), case, at, &mut explanation)?
            }
            Some(Reason::Positions(asked)) => {
                self.list(problem.oracle()?.as_mut(), case, &asked, token, &mut explanation)?
            }
        }
        Ok(explanation)
    }

    /// For an answer that rests on several positions.
    fn list(
        &self,
        oracle: &mut dyn Oracle,
        case: &Case,
        asked: &[Position],
        token: Option<usize>,
        explanation: &mut Explanation,
    ) -> Result<()> {
        let players = &self.problem.statement.players;
        let tokens = explanation.answer.as_deref().unwrap_or_default().split_whitespace().count();
        if let Some(token) = token.filter(|&token| asked.len() == tokens && token < tokens) {
            let at = asked[token];
            self.follow(oracle, case, at, explanation)?;
            let position = clip(&oracle.show(at)?, 80);
            let mover = players.name(at.mover);
            explanation.reason = format!(
                "Position {} of the {} that the answer rests on is {position}, with {mover} to move. {}",
                token + 1,
                asked.len(),
                explanation.reason
            );
            return Ok(());
        }
        for &at in asked.iter().take(LISTED_POSITIONS) {
            let value = value_again(oracle, at)?;
            explanation.positions.push(Valued {
                position: oracle.show(at)?,
                mover: players.name(at.mover).into(),
                result: self.outcome(&value).map_or_else(
                    || format!("the value is {value}"),
                    |outcome| self.result(outcome),
                ),
            });
        }
        explanation.reason = match asked.len() {
            0 => "The answer follows from the input, with no search.".into(),
            count if count > LISTED_POSITIONS => {
                format!("The answer rests on {}. The first of them:", counted(count, "position"))
            }
            count => format!("The answer rests on {}:", counted(count, "position")),
        };
        Ok(())
    }

    /// Adds the line of best play from a position, and what it shows.
    fn follow(
        &self,
        oracle: &mut dyn Oracle,
        case: &Case,
        start: Position,
        explanation: &mut Explanation,
    ) -> Result<()> {
        let statement = &self.problem.statement;
        let Some(value) = oracle.value(start, &mut Budget::of_moves(DEEP_SEARCH))? else {
            explanation.reason =
                "The opening position is beyond the oracle, so there is no line of play.".into();
            return Ok(());
        };
        let line = oracle.line(start)?;
        let count = line.moves.len();
        let names_movers = statement.players.are_named() || !oracle.is_symmetric();
        let mut view = View::new();
        let mut spot = view.open(oracle, start, case)?;
        explanation.line.push(Step { position: spot.show(oracle)?, player: None, gain: None });
        let mut mover = start.mover;
        for (index, next) in line.moves.iter().enumerate() {
            spot = view.follow(oracle, &spot, *next)?.to;
            if index < LINE_MOVES - 1 || index + 1 == count {
                explanation.line.push(Step {
                    position: spot.show(oracle)?,
                    player: names_movers.then(|| statement.players.label(mover).into()),
                    gain: statement.is_scoring().then_some(next.gain),
                });
            }
            mover = next.to.mover;
        }
        explanation.skipped = count.saturating_sub(LINE_MOVES);
        explanation.endless = line.is_endless;
        explanation.reason = match self.outcome(&value) {
            Some(outcome) if !statement.is_scoring() => {
                self.how(outcome, start.mover, explanation, oracle.is_symmetric())
            }
            _ => self.valued(&value),
        };
        let has_two_words = matches!(&statement.output, Output::Words(words) if words.len() == 2);
        if has_two_words && self.outcome(&value) == Some(Outcome::Draw) {
            explanation.reason += " With no word for a draw, the answer is the second word.";
        }
        Ok(())
    }

    /// Who wins with this value, if the game is about winning.
    fn outcome(&self, value: &Value) -> Option<Outcome> {
        let statement = &self.problem.statement;
        let is_unit = value.number().is_some_and(|number| number.abs() <= 1);
        let is_about_winning = match statement.output {
            Output::Words(_) => true,
            Output::Text => is_unit && !statement.is_scoring(),
            Output::Value | Output::Total => false,
        };
        let sign: Ordering = value.sign();
        (is_about_winning && statement.convention.goal == Goal::Max).then(|| Outcome::of(sign))
    }

    fn result(&self, outcome: Outcome) -> String {
        let players = &self.problem.statement.players;
        match outcome {
            Outcome::FirstWins => format!("{} wins", players.name(Player::First)),
            Outcome::SecondWins => format!("{} wins", players.name(Player::Second)),
            Outcome::Draw => "it is a draw".into(),
        }
    }

    fn valued(&self, value: &Value) -> String {
        let statement = &self.problem.statement;
        let first = statement.players.name(Player::First);
        let wish = if statement.convention.goal == Goal::Max { "greatest" } else { "least" };
        match statement.convention.play {
            Play::Scoring if statement.convention.goal == Goal::Max => {
                let second = if statement.players.are_named() {
                    statement.players.name(Player::Second)
                } else {
                    "the second"
                };
                format!("With best play, {first}'s score minus {second}'s is {value}.")
            }
            _ => format!("With best play the value is {value}; {first} wants it {wish}."),
        }
    }

    fn how(
        &self,
        outcome: Outcome,
        mover: Player,
        explanation: &Explanation,
        is_symmetric: bool,
    ) -> String {
        let players = &self.problem.statement.players;
        let subject = players.subject(mover);
        let line = &explanation.line;
        let winner =
            outcome.first_wins().map(|wins| if wins { Player::First } else { Player::Second });
        match (winner, line.get(1)) {
            (None, _) if explanation.endless => {
                "Neither player can force a win, and play goes on for ever.".into()
            }
            (None, _) => "Neither player can force a win, so it is a draw.".into(),
            (Some(winner), None) if winner == mover => {
                format!("The game is over before it starts, and {} wins.", players.name(winner))
            }
            (Some(_), None) => format!("{subject} has no move, and loses."),
            (Some(winner), Some(_)) if winner != mover => {
                format!("{subject} loses: every move hands {} a win.", players.name(winner))
            }
            (Some(_), Some(_)) if line.len() == 2 && is_symmetric => {
                format!("{subject} wins with a move that leaves no reply.")
            }
            (Some(_), Some(next)) if line.len() == 2 => {
                format!("{subject} wins by moving to {}.", clip(&next.position, 80))
            }
            (Some(_), Some(next)) => {
                format!(
                    "{subject} wins by moving to {}, after which every reply loses.",
                    clip(&next.position, 80)
                )
            }
        }
    }
}

fn value_again(oracle: &mut dyn Oracle, at: Position) -> Result<Value> {
    let value = oracle.value(at, &mut Budget::of_moves(DEEP_SEARCH))?;
    value.context("the rules gave different moves when asked again")
}

impl Explanation {
    /// The steps of the line, each as `Alice: (+3) 1 2`.
    pub fn steps(&self) -> Vec<String> {
        let spell = |Step { position, player, gain }: &Step| {
            let player = player.as_ref().map(|player| format!("{player}: ")).unwrap_or_default();
            let gain = gain.map(|gain| format!("({gain:+}) ")).unwrap_or_default();
            format!("{player}{gain}{}", clip(position, 70))
        };
        let mut steps: Vec<String> = self.line.iter().map(spell).collect();
        if self.skipped > 0 {
            steps.insert(steps.len() - 1, format!("… {} more …", grouped(self.skipped)));
        }
        steps.extend(self.endless.then(|| "… and so on for ever".into()));
        steps
    }

    /// The line as `1 2 → 1 1 → 1`.
    pub fn play(&self) -> String {
        join(self.steps(), " → ")
    }
}
