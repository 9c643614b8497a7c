//! Cutting a failing input down to the case at fault. It comes before any other shrinking, and has
//! no deadline, as it takes only two runs for each halving.

use anyhow::Result;

use crate::check::Trial;
use crate::lab::feedback::Feedback;
use crate::lab::input::{Expected, Input};
use crate::reference::{Answer, Answered};

/// Gives the fewest cases found that earn the same verdict, unless those are all of them.
pub fn isolate<'p>(
    failed: &Feedback<'p>,
    mut attempt: impl FnMut(&mut Input) -> Result<Trial>,
) -> Result<Option<Feedback<'p>>> {
    let Expected::Cases(problem, whole) = &failed.input.expected else { return Ok(None) };
    // One output for all the cases says nothing of some of them.
    let is_joined = whole.iter().any(|answered| answered.answer == Some(Answer::Joined));
    let mut fails = |cases: &[Answered]| -> Result<Option<Feedback<'p>>> {
        let alone = |it: &Answered| {
            if is_joined { Answered::unknown(it.case.clone()) } else { it.clone() }
        };
        let batch = cases.iter().map(alone).collect();
        let mut input = Input::of(problem, batch).against(&failed.input.opponent);
        let trial = attempt(&mut input)?;
        Ok(trial.fails_like(&failed.trial).then(|| Feedback::new(input, trial)))
    };

    let blamed = failed.trial.fault.as_ref().and_then(|fault| fault.case);
    if let Some(case) = blamed.and_then(|index| whole.get(index..=index))
        && whole.len() > 1
        && let Some(found) = fails(case)?
    {
        return Ok(Some(found));
    }
    let mut cases = &whole[..];
    let mut best = None;
    'halving: while cases.len() > 1 {
        let halves: [&[Answered]; 2] = cases.split_at(cases.len() / 2).into();
        for half in halves {
            if let Some(found) = fails(half)? {
                cases = half;
                best = Some(found);
                continue 'halving;
            }
        }
        break;
    }
    Ok(best)
}
