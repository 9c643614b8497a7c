//! One suite that every problem of the catalogue passes. The parts that run solutions are in
//! `tests/cli/catalogue.rs`.

use std::collections::{BTreeSet, HashMap};

use rand::SeedableRng;

use super::{CASES, SOLUTIONS, find, names, problems};
use crate::budget::Budget;
use crate::check::Verdict;
use crate::files::EXAMPLES;
use crate::format::{Case, Int, Rng, Shape};
use crate::inputs::{Generator, Level, Reach};
use crate::problem::Problem;
use crate::reference::{Batch, Evidence, Outcome, Theory};
use crate::search::{Plan, STAGES, Settings};
use crate::text::join;

fn generator(problem: &Problem) -> Generator<'_> {
    Generator::new(problem, 1)
}

/// The batch reads back as itself, which also holds it to every bound.
fn assert_round_trip(problem: &Problem, batch: &Batch) {
    let read = problem
        .statement
        .format
        .read(&problem.input(batch))
        .unwrap_or_else(|error| panic!("{}: {error}", problem.name));
    assert!(read.iter().eq(batch.iter().map(|item| &item.case)), "{}", problem.name);
}

fn assert_balanced(problem: &Problem, stage: &str, outcomes: &[bool]) {
    let wins = outcomes.iter().filter(|&&wins| wins).count();
    let all = outcomes.len();
    assert!(
        10 * wins >= 3 * all && 10 * wins <= 7 * all,
        "{} {stage}: {wins} wins in {all}",
        problem.name
    );
}

fn outcomes(batch: &Batch) -> impl Iterator<Item = bool> {
    batch.iter().filter_map(|item| item.outcome().and_then(Outcome::first_wins))
}

#[test]
fn every_file_is_registered_and_every_problem_has_its_files() {
    let stem = |path: &std::path::Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let registered: BTreeSet<String> = names().map(String::from).collect();
    assert_eq!(registered.len(), names().count());
    assert_eq!(
        SOLUTIONS.entries().iter().map(|entry| stem(entry.path())).collect::<BTreeSet<_>>(),
        registered
    );
    assert_eq!(
        CASES.entries().iter().map(|entry| stem(entry.path())).collect::<BTreeSet<_>>(),
        registered
    );
    let declared =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/catalog/problems")).unwrap();
    let declared = declared
        .map(|entry| stem(&entry.unwrap().path()).replace('_', "-"))
        .filter(|name| name != "mod");
    assert_eq!(declared.collect::<BTreeSet<_>>(), registered);

    for problem in problems() {
        let name = &problem.name;
        assert!(
            include_str!("../../Cargo.toml").contains(&format!("solutions/{name}.rs")),
            "{name} is no binary"
        );
        assert!(!problem.samples.is_empty() && problem.wrong.len() >= 2, "{name}");
        let folders = [CASES.get_dir(name), EXAMPLES.get_dir(format!("{name}/samples"))];
        assert_eq!(
            folders.iter().flatten().map(|folder| folder.entries().len()).sum::<usize>(),
            2 * problem.samples.len() + 1,
            "{name} has a stray file"
        );
        assert!(
            problem.wrong.iter().all(|wrong| Verdict::declared_by(&wrong.name()).is_some()),
            "{name}"
        );
        let solution = problem.solution.as_ref().unwrap().text().unwrap();
        assert!(
            ["//! Problem:", "//! Why:", "//! Complexity:"]
                .iter()
                .all(|part| solution.contains(part)),
            "{name}"
        );
    }
}

#[test]
fn samples_agree_with_the_rules_and_are_written_back_exactly() {
    for problem in problems() {
        let plan = Plan::new(&problem, Settings::quick(1));
        let batches: Vec<Batch> = STAGES[0].batches(&plan).unwrap().map(Result::unwrap).collect();
        assert_eq!(batches.len(), problem.samples.len());
        for (sample, batch) in problem.samples.iter().zip(&batches) {
            assert_eq!(problem.input(batch), sample.input, "{}", sample.name);
            assert_eq!(problem.expected(batch), sample.output, "{}", sample.name);
        }
    }
}

/// Every answer of the oracle is held against theory as it is found, so an error here is a disagreement.
#[test]
fn theory_agrees_with_the_oracle_and_every_stage_stays_within_bounds() {
    for problem in problems() {
        let generator = generator(&problem);
        let swept: Vec<_> = generator.sweep().take(2000).map(|item| item.unwrap().case).collect();
        assert!(
            swept.len() >= 50,
            "{}: the oracle reaches only {} cases",
            problem.name,
            swept.len()
        );
        assert_eq!(
            swept.iter().collect::<std::collections::HashSet<_>>().len(),
            swept.len(),
            "{}",
            problem.name
        );

        let reach = Reach::of(&problem).unwrap();
        let random: Vec<Batch> = generator
            .pack(generator.random(generator.lanes(&reach), generator.rng("random")).take(300))
            .map(Result::unwrap)
            .collect();
        assert_eq!(
            random.iter().flatten().filter(|item| item.evidence == Evidence::Oracle).count(),
            300,
            "{}",
            problem.name
        );
        assert_balanced(&problem, "random", &random.iter().flat_map(outcomes).collect::<Vec<_>>());
        let generated =
            random.into_iter().chain(generator.edges(&reach).unwrap().map(Result::unwrap));
        generated.for_each(|batch| assert_round_trip(&problem, &batch));
    }
}

#[test]
#[ignore = "slow"]
fn the_limits_are_reached_and_balanced() {
    for problem in problems() {
        let format = &problem.statement.format;
        let generator = generator(&problem);
        let mut decided = Vec::new();
        let mut most_cases = 0;
        let mut longest = 0;
        let mut greatest = 0;
        for batch in generator.limits(Reach::NONE, 1).map(Result::unwrap) {
            assert_round_trip(&problem, &batch);
            decided.extend(outcomes(&batch));
            most_cases = most_cases.max(batch.len());
            for item in &batch {
                longest = longest.max(format.length(&item.case));
                greatest = greatest.max(format.magnitude(&item.case));
            }
        }
        let bounds = (generator.room().cases, *format.length_span().end(), format.max_magnitude());
        assert_eq!((most_cases, longest, greatest), bounds, "{}", problem.name);
        assert_balanced(&problem, "limits", &decided);
    }
}

#[test]
fn shrinking_offers_only_valid_inputs_and_ends_at_the_smallest() {
    for (problem, seed) in problems().zip(0..) {
        let format = &problem.statement.format;
        let rng = &mut Rng::seed_from_u64(seed);
        let shape = Shape::uniform(5..=12, format.max_magnitude());
        let cases: Vec<Case> = (0..generator(&problem).room().cases.min(3))
            .map(|_| format.random(&shape, rng).unwrap())
            .collect();
        // Turning down every other candidate walks through more of the passes.
        let mut offered = 0;
        let shrunk = format.shrink(cases, |candidates| {
            let mut seen = candidates
                .take(2)
                .map(|candidate| candidate.cases)
                .inspect(|cases| {
                    assert_eq!(
                        &format.read(&format.write(cases)).unwrap(),
                        cases,
                        "{}",
                        problem.name
                    )
                })
                .collect::<Vec<_>>();
            offered += seen.len();
            Ok(seen.pop())
        });
        let shrunk = shrunk.unwrap();
        let smallest = format.sweep().next().unwrap();
        assert!(offered > 0 && shrunk.len() == 1, "{}", problem.name);
        assert_eq!(
            (shrunk[0].size(), format.magnitude(&shrunk[0])),
            (smallest.size(), format.magnitude(&smallest)),
            "{}: {shrunk:?}",
            problem.name
        );
    }
}

#[test]
fn a_wrong_theory_is_the_judges_own_fault() {
    let mut nim = find("nim").unwrap();
    nim.references.0[1] = Box::new(Theory::new(|_| true));
    let error = nim.solve("2\n3 3\n", None).err().unwrap().to_string();
    assert!(error.contains("judge's own") && error.contains("2 / 3 3"), "{error}");
}

/// The oracle sorts these games' positions. This search does not.
#[test]
fn sorting_a_position_changes_no_outcome() {
    type Moves = fn(&[Int]) -> Vec<Vec<Int>>;
    fn wins(
        piles: Vec<Int>,
        moves: Moves,
        stuck_wins: bool,
        memo: &mut HashMap<Vec<Int>, bool>,
    ) -> bool {
        if let Some(&known) = memo.get(&piles) {
            return known;
        }
        let options = moves(&piles);
        let result = if options.is_empty() {
            stuck_wins
        } else {
            options.into_iter().any(|next| !wins(next, moves, stuck_wins, memo))
        };
        memo.insert(piles, result);
        result
    }
    fn replaced(piles: &[Int], index: usize, by: &[Int]) -> Vec<Int> {
        [&piles[..index], by, &piles[index + 1..]].concat()
    }
    let nim: Moves = |piles| {
        (0..piles.len())
            .flat_map(|i| (0..piles[i]).map(move |left| replaced(piles, i, &[left])))
            .collect()
    };
    let chalkboard: Moves = |piles| {
        (0..piles.len())
            .filter(|_| piles.iter().fold(0, |a, b| a ^ b) != 0)
            .map(|i| replaced(piles, i, &[]))
            .collect()
    };
    let candies: Moves = |piles| {
        let largest = (0..piles.len()).max_by_key(|&i| piles[i]).filter(|&i| piles[i] > 0);
        largest.map_or(Vec::new(), |i| {
            vec![replaced(piles, i, &[0]), piles.iter().map(|pile| (pile - 1).max(0)).collect()]
        })
    };
    for (name, moves, stuck_wins) in [
        ("nim", nim, false),
        ("misere-nim", nim, true),
        ("chalkboard-xor", chalkboard, true),
        ("candy-piles", candies, true),
    ] {
        let mut problem = find(name).unwrap();
        problem.references.0.truncate(1);
        let mut memo = HashMap::new();
        for case in problem.statement.format.sweep().take(500) {
            let unsorted = wins(case.list().into(), moves, stuck_wins, &mut memo);
            assert_eq!(
                problem.answer(case.clone(), &mut Budget::unlimited()).unwrap().answer,
                Some(unsorted.into()),
                "{name} {case:?}"
            );
        }
    }
}

#[test]
fn a_declared_heap_game_has_the_values_that_the_rules_give() {
    for problem in problems() {
        let Some(game) = &problem.statement.heap_game else { continue };
        let table = game.parse::<crate::grundy::TakeAndBreak>().unwrap().values(60);
        let mut oracle = problem.oracle().unwrap();
        let mut values = crate::grundy::Values::default();
        let budget = &mut Budget::unlimited();
        for (heap, &value) in table.iter().enumerate().skip(1) {
            let case = Case::new(
                [heap as Int],
                [if problem.name == "bowling-pins" { vec![1; heap] } else { vec![heap as Int] }],
            );
            let at = oracle.start(&case, budget).unwrap().unwrap();
            assert_eq!(
                values.of(oracle.as_mut(), at, budget).unwrap(),
                Some(value),
                "{} {heap}",
                problem.name
            );
        }
    }
}

#[test]
fn the_catalogue_page_is_current() {
    let section = |problem: Problem| {
        let statement = &problem.statement;
        let reach = Reach::of(&problem).unwrap();
        let format = &statement.format;
        let level = |&Level { length, cap }: &Level| match (
            format.tables.len(),
            cap.min(format.max_magnitude()),
        ) {
            (0, cap) if cap == format.max_magnitude() => "all values".into(),
            (0, cap) => format!("values up to {cap}"),
            (_, 0 | 1) => format!("length {length}"),
            (_, cap) => format!("length {length} with values up to {cap}"),
        };
        let mut shown = vec![
            reach.levels.iter().rfind(|level| level.length <= 3).unwrap(),
            reach.levels.last().unwrap(),
        ];
        shown.dedup();
        let faults = problem.wrong.iter().map(|wrong| {
            format!(
                "[{}](../{})",
                wrong.name().rsplit('/').next().unwrap().trim_end_matches(".rs"),
                wrong.name()
            )
        });
        let note = if statement.note.is_empty() {
            String::new()
        } else {
            format!("- **Note:** {}\n", statement.note)
        };
        format!(
            "## {name}\n\n- **Source:** {}, \"{}\"\n- **Rules:** {}\n- **Idea:** {} ([solution](../solutions/{name}.rs))\n- **Bounds:** {}; {} s, {} MB\n- **Oracle's reach:** {}\n- **Wrong solutions:** {}\n{note}",
            statement.source,
            statement.title,
            statement.rules,
            statement.idea,
            join(format.bounds(), ", "),
            statement.time_limit.as_secs(),
            statement.memory_mb,
            join(shown.into_iter().map(level), "; "),
            join(faults, ", "),
            name = problem.name,
        )
    };
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/catalogue.md");
    let page = std::fs::read_to_string(path).unwrap();
    let current =
        format!("{}\n{}", page.split("\n## ").next().unwrap(), join(problems().map(section), "\n"));
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &current).unwrap();
    } else {
        assert!(
            page == current,
            "docs/catalogue.md is out of date: run UPDATE_DOCS=1 cargo test --lib catalogue_page"
        );
    }
}
