//! The sizes and values that a run left far below their bounds, as when `valid_input` turns down
//! every large case.

use serde::Serialize;

use crate::format::{FieldId, Format, Int, Role};
use crate::reference::Answered;

#[derive(Serialize)]
pub struct Shortfall {
    /// Nothing for the number of cases.
    #[serde(skip)]
    field: Option<FieldId>,
    pub name: String,
    /// The greatest that was run, and that is allowed, without their signs.
    pub reached: u64,
    pub bound: u64,
}

/// As they stand before any input. Letters and vertices are no sizes.
pub fn all(format: &Format) -> Vec<Shortfall> {
    let fields = format.fields.iter().enumerate().filter(|(_, field)| field.role != Role::Label);
    let fields = fields.map(|(id, field)| {
        let name = match field.is_written {
            true => field.name.clone(),
            false => format!("the length of {}", format.measured_by(field).name),
        };
        let whole = |value: Int| distance(value / field.notation.unit());
        let bound = whole(format.greatest(id)).max(whole(*field.widest.start()));
        Shortfall { field: Some(id), name, reached: 0, bound }
    });
    let cases = format.most_cases().map(|most| Shortfall {
        field: None,
        name: "the number of cases".into(),
        reached: 0,
        bound: most as u64,
    });
    fields.chain(cases).collect()
}

/// The sizes that one input leaves short. Rivals may hold each other down, but not all at once.
pub fn short_sizes(format: &Format, batch: &[Answered]) -> Vec<Shortfall> {
    let rivals = format.rivals();
    let is_rival = |size: &Shortfall| size.field.is_some_and(|id| rivals.contains(&id));
    let mut sizes = all(format);
    sizes.retain(|size| {
        is_rival(size) || size.field.is_some_and(|id| format.fields[id].role == Role::Size)
    });
    let count = sizes.iter().filter(|size| is_rival(size)).count();
    sizes.retain_mut(|size| size.outlasts(format, batch));
    let short_rivals: Vec<_> = sizes.iter().filter(|size| is_rival(size)).collect();
    let product =
        short_rivals.iter().fold(1, |product: u64, size| product.saturating_mul(size.reached));
    if short_rivals.len() < count || short_rivals.iter().any(|size| product >= size.bound / 2) {
        sizes.retain(|size| !is_rival(size));
    }
    sizes
}

impl Shortfall {
    /// Takes an input into account, and says whether half of the bound is still not reached.
    pub fn outlasts(&mut self, format: &Format, batch: &[Answered]) -> bool {
        let greatest = self.field.map_or(batch.len() as u64, |id| {
            let field = &format.fields[id];
            let values = batch.iter().flat_map(|it| field.values(&it.case));
            distance(values.map(|value| value.abs()).max().unwrap_or(0) / field.notation.unit())
        });
        self.reached = self.reached.max(greatest);
        self.reached < self.bound / 2
    }
}

fn distance(value: Int) -> u64 {
    u64::try_from(value.unsigned_abs()).unwrap_or(u64::MAX)
}
