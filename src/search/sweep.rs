//! `sweep`: every case, smallest first, as far as the oracle goes.

use anyhow::Result;

use super::plan::{Batches, Plan};
use super::settings::Extent;
use super::small;
use super::stage::{Inputs, Stage};

pub const STAGE: Stage = Stage { weight: 7, ..Stage::endless("sweep", Inputs::Made(inputs)) };

fn inputs<'a>(plan: &'a Plan) -> Result<Batches<'a>> {
    let count = match plan.extent {
        Extent::Time(_) => usize::MAX,
        Extent::Cases(count) => count.div_ceil(2),
    };
    plan.start_timer(|time| time / 3);
    let mut sweep = plan.generator.sweep();
    let cases = std::iter::from_fn(move || {
        let next = sweep.next();
        if sweep.is_complete() {
            plan.learned().is_sweep_complete = true;
        }
        next
    });
    let batches = small::inputs(plan, plan.in_time(cases.take(count)));
    let counted =
        batches.inspect(|batch| plan.learned().swept += batch.as_ref().map_or(0, Vec::len));
    Ok(Box::new(counted))
}
