//! The patterns that problem setters try first.

use crate::format::pattern::{
    Form, HashTable, Height, Order, Pattern, Rhythm, Slope, Step, Wave, Weave,
};
use crate::format::{FieldId, Format};

/// The likeliest to matter come first. Each is `base` with a few changes.
pub fn classics(format: &Format, base: &Pattern) -> Vec<Pattern> {
    use Height::*;
    let flat = Wave::Flat;
    let mix = |rhythm, heights: [Height; 2]| Wave::Mix(rhythm, heights.into());
    let is_free = |id: FieldId| !format.fields[id].is_count() && format.fields[id].kinds.is_empty();
    let is_column = |id: FieldId| is_free(id) && format.fields[id].is_column();
    let is_label = |id: FieldId| is_column(id) && format.holds_places(id);
    let in_columns = |wave: Wave| base.clone().with(is_column, &wave);

    // Of two labels in a row, the second is as a rule the right end, or the other vertex.
    let is_second = |id: FieldId| (0..=id).rev().take_while(|&it| is_label(it)).count() % 2 == 0;
    let in_pairs = |first: Wave, second: Wave| {
        base.clone().with(is_label, &first).with(|id| is_label(id) && is_second(id), &second)
    };
    let count = |slope, start| Wave::Ramp(slope, Step::FromLeast(start));
    let pairs = [
        in_pairs(flat(Least), flat(Greatest)),
        in_pairs(count(Slope::Rising, 0), Wave::Echo(1)),
        in_pairs(flat(Least), count(Slope::Rising, 1)),
        in_pairs(count(Slope::Rising, 1), flat(Least)),
        in_pairs(count(Slope::Falling, 0), Wave::Echo(1)),
        in_pairs(count(Slope::Rising, 1), Wave::Echo(-1)),
    ];
    let lists = [
        flat(Greatest),
        flat(Least),
        Wave::Ramp(Slope::Rising, Step::Even),
        Wave::Ramp(Slope::Falling, Step::Even),
        count(Slope::Rising, 0),
        mix(Rhythm::InTurn, [Least, Greatest]),
        mix(Rhythm::Phases, [Least, Greatest]),
        Wave::Near(Greatest),
        count(Slope::Falling, 0),
        mix(Rhythm::Phases, [Greatest, Least]),
        mix(Rhythm::Coin, [Least, Above(1)]),
        Wave::Ramp(Slope::Peak, Step::Even),
        mix(Rhythm::ButLast, [Least, Greatest]),
        Wave::Primes,
        flat(Composite),
        mix(Rhythm::ThueMorse, [Least, Above(1)]),
    ];
    let is_grid = |id: FieldId| is_free(id) && format.fields[id].width.is_some();
    let grids = [[Least, Greatest], [Greatest, Least]]
        .map(|heights| base.clone().with(is_grid, &mix(Rhythm::Snake, heights)));
    let is_number = |id: FieldId| is_free(id) && !is_column(id);
    let all_numbers = |height| base.clone().with(is_number, &flat(height));
    let mut numbers =
        Vec::from([Greatest, Least, Height::MIDDLE, Prime, Below(1)].map(all_numbers));
    let alone = (0..format.fields.len()).filter(|&id| is_number(id));
    numbers.extend(alone.map(|own| all_numbers(Least).with(|id| id == own, &flat(Greatest))));
    let mut weaves = Vec::new();
    if format.is_woven() {
        let woven = |weave| Pattern { weave, ..base.clone() };
        for form in Form::ALL {
            let weave = Weave::of(form, Order::Forward);
            weaves.push(woven(weave));
            if [Form::Path, Form::Star].contains(&form) {
                weaves.push(woven(Weave { edges: Order::Backward, ..weave }));
                weaves.push(woven(Weave { ends: Order::Backward, ..weave }));
            }
        }
    }
    let many = vec![Pattern { is_many: format.has_cases_to_trade(), ..base.clone() }];
    let families =
        [weaves, lists.map(in_columns).into(), pairs.into(), numbers, grids.into(), many];
    let longest = families.iter().map(Vec::len).max().unwrap_or(0);
    let in_turn = (0..longest).flat_map(|rank| families.iter().filter_map(move |it| it.get(rank)));
    let mut seeds = vec![base.clone()];
    in_turn.for_each(|seed| seeds.extend((!seeds.contains(seed)).then(|| seed.clone())));
    seeds
}

/// Keys that collide, in all the columns that have room for them.
pub fn killers(format: &Format, base: &Pattern, tables: &[HashTable]) -> Vec<Pattern> {
    /// Smaller keys cannot crowd a table that is large enough to matter.
    const ROOMY: i128 = 100_000;
    let is_roomy = |id: FieldId| {
        let field = &format.fields[id];
        field.is_column() && !field.is_count() && *field.widest.end() >= ROOMY
    };
    let killer = |table: &HashTable| base.clone().with(is_roomy, &Wave::Collisions(table.clone()));
    tables.iter().map(killer).filter(|killer| killer != base).collect()
}
