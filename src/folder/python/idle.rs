//! Notes on what a user wrote that has no effect: a misspelled hook, or a key that a hook overrides.

use super::client::{Hook, Hooks};
use crate::game::Play;
use crate::manifest::Statement;
use crate::text::nearest;

/// As in `host/hooks.py`, less the two for the moves, whose absence is an error.
const OPTIONAL_HOOKS: [&str; 7] = [
    "start",
    "whose_turn",
    "final_value",
    "valid_input",
    "repair_input",
    "expected_output",
    "accept_output",
];

pub fn notes(source: &str, hooks: &Hooks, statement: &Statement) -> Vec<String> {
    let words = || source.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let functions = source.lines().filter_map(|line| line.strip_prefix("def ")?.split('(').next());
    let is_idle =
        |name: &str| !hooks.contains_key(name) && words().filter(|&word| word == name).count() == 1;
    let misspelled = |name: &str| {
        let missing = OPTIONAL_HOOKS.into_iter().filter(|&hook| !hooks.contains_key(hook));
        let hook = nearest(name, missing).filter(|_| is_idle(name))?;
        Some(format!("Nothing calls {name}() in the rules. Did you mean the hook {hook}?"))
    };
    let mut notes: Vec<String> = functions.clone().map(str::trim).filter_map(misspelled).collect();
    for (hook, Hook { line, .. }) in hooks {
        if functions.clone().filter(|name| name.trim() == hook).count() > 1 {
            notes.push(format!(
                "The rules define {hook}() more than once, and only line {line} counts."
            ));
        }
    }
    if !statement.is_interactive && functions.clone().any(|it| it == "interact" && is_idle(it)) {
        notes.push("Nothing calls interact(), as problem.toml lacks interactive = true.".into());
    }
    if statement.convention.play == Play::Misere && hooks.contains_key("final_value") {
        notes.push("play = \"misere\" does nothing, as final_value says who wins.".into());
    }
    if statement.comparison.tolerance.is_some() && hooks.contains_key("accept_output") {
        notes.push("tolerance is not applied, as accept_output reads the output itself.".into());
    }
    notes
}
