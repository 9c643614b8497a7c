//! Asking a user's rules or brute force again in a fresh process, which shows any state that they kept.

use anyhow::{Result, bail, ensure};

use super::Problem;
use crate::budget::Work;
use crate::reference::{Answered, Evidence};
use crate::text::clip;

impl Problem {
    /// Fails unless a plain run of the brute force on this whole input bears its answers out. They
    /// came from quick runs, and from inputs with other cases.
    pub fn confirm_brute_force(&self, batch: &[Answered]) -> Result<()> {
        let Some(brute) = self.references.giving(Evidence::Brute) else { return Ok(()) };
        if batch.iter().any(|answered| answered.evidence != Evidence::Brute) {
            return Ok(());
        }
        let input = self.input(batch);
        let output = brute.whole_output(&input)?;
        let inline = |text: &str| clip(&text.trim().replace('\n', " / "), 200);
        let Some(fault) = self.fault_in(batch, output.as_bytes())? else { return Ok(()) };
        ensure!(
            self.checker.is_none() && self.acceptor.is_none(),
            "the brute force {} prints \"{}\" for \"{}\", and that does not pass. {}",
            brute.name(),
            inline(&output),
            inline(&input),
            fault.message
        );
        bail!(
            "the brute force {} prints \"{}\" for \"{}\", but for the same cases in other inputs it gave \"{}\". \
             Its answers must not depend on chance or on the other cases. If they are numbered, say so in \
             problem.toml, as in case_label = \"Case #{{}}:\"",
            brute.name(),
            inline(&output),
            inline(&input),
            inline(&self.expected(batch))
        )
    }

    /// Fails if the oracle now gives another answer. The last case goes first, since a stale memo
    /// serves the first one rightly.
    pub fn ask_again<'a>(
        &self,
        answers: impl DoubleEndedIterator<Item = &'a Answered>,
        moves: Work,
    ) -> Result<()> {
        let statement = &self.statement;
        let is_comparable = self.acceptor.is_none() && statement.comparison.tolerance.is_none();
        let mut answers = answers.rev().filter(|it| it.evidence == Evidence::Oracle).peekable();
        if !self.is_users || !is_comparable || answers.peek().is_none() {
            return Ok(());
        }
        self.oracle()?.restart()?;
        let budget = &mut self.budget_apart(moves);
        for before in answers {
            let now = self.answer(before.case.clone(), budget)?;
            let Some((first, second)) = before.answer.as_ref().zip(now.answer.as_ref()) else {
                break;
            };
            let [first, second] = [first, second].map(|answer| statement.output.spell(answer));
            ensure!(
                first == second,
                "the rules gave \"{}\" for the case \"{}\", and \"{}\" when asked again; they must not depend on chance or on earlier calls",
                clip(&first, 80),
                clip(&statement.format.inline(&before.case), 80),
                clip(&second, 80)
            );
        }
        Ok(())
    }
}
