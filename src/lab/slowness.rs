//! The note on a run that was long or cut short, which names whatever took the time.

use std::cmp::Reverse;
use std::time::Duration;

use super::Report;
use crate::check::Verdict;
use crate::clock::Clock;
use crate::text::{counted, join};

const CLOSE_TO_THE_LIMIT: f64 = 0.8;
/// With this much time in the problem's own programs, a run is longer than it should be.
const LONG: Duration = Duration::from_secs(20);
/// A program is named if the slowest took at most this many times as long.
const MINOR: u32 = 5;

pub fn note(report: &Report, clock: &Clock) -> Option<String> {
    let cut = report.stages.iter().filter(|stage| stage.is_cut_short);
    let cut = join(cut.map(|stage| stage.name), ", ");
    let is_long = clock.times().iter().map(|&(_, time)| time).sum::<Duration>() > LONG;
    let is_close = report.slowest_seconds > CLOSE_TO_THE_LIMIT * report.time_limit_seconds;
    let sentences = [
        is_close.then(|| {
            "The slowest run came close to the time limit, which a slower machine may exceed.".into()
        }),
        (is_long || !cut.is_empty()).then(|| account(report, clock)),
        (!cut.is_empty()).then(|| {
            format!("To save time, inputs or answers were left out of these stages: {cut}. To run them whole, add --full.")
        }),
    ];
    let note = join(sentences.into_iter().flatten(), " ");
    (!note.is_empty() && report.verdict == Verdict::Accepted).then_some(note)
}

fn account(report: &Report, clock: &Clock) -> String {
    let solution = format!("{} of the solution", counted(report.runs, "run"));
    let mut times: Vec<(&str, Duration)> = clock.times();
    times.push((&solution, report.own_time));
    times.sort_by_key(|&(_, time)| Reverse(time));
    let named = times.iter().filter(|(_, time)| *time * MINOR >= times[0].1);
    let named = named.map(|(who, time)| format!("{who} ({:.1} s)", time.as_secs_f64()));
    format!("The time went to {}.", join(named, " and "))
}

#[test]
fn a_quick_solution_is_not_blamed_for_the_time_of_other_programs() {
    let mut stage = super::StageReport::new("limits", crate::reference::Evidence::None);
    stage.is_cut_short = true;
    let mut report = Report {
        runs: 100,
        own_time: Duration::from_secs(4),
        slowest_seconds: 0.038,
        time_limit_seconds: 3.0,
        ..Report::default()
    };
    let clock = Clock::default();
    clock.charge(crate::clock::Who::Checker, Duration::from_secs(1));
    assert_eq!(note(&report, &clock), None);
    clock.charge(crate::clock::Who::Rules, Duration::from_secs(25));
    assert_eq!(note(&report, &clock).unwrap(), "The time went to the rules (25.0 s).");
    report.stages.push(stage);
    let note = note(&report, &Clock::default()).unwrap();
    assert!(note.starts_with("The time went to 100 runs of the solution (4.0 s). "), "{note}");
    assert!(note.contains("left out of these stages: limits"), "{note}");
}
