//! Notes on what a user wrote that has no effect: a misspelled hook, or a key that a hook overrides.

use super::client::{Hook, Hooks};
use super::source::Outline;
use crate::game::Play;
use crate::manifest::Statement;
use crate::text::nearest;

pub fn notes(rules: &Outline, hooks: &Hooks, statement: &Statement) -> Vec<String> {
    let misspelled = |name: &String| {
        let hook = nearest(name, rules.absent_hooks.iter().map(String::as_str))?;
        Some(format!("Nothing calls {name}() in the rules. Did you mean the hook {hook}?"))
    };
    let mut notes: Vec<String> = rules.unused.iter().filter_map(misspelled).collect();
    for (hook, Hook { line, .. }) in hooks {
        if rules.functions.iter().filter(|&name| name == hook).count() > 1 {
            notes.push(format!(
                "The rules define {hook}() more than once, and only line {line} counts."
            ));
        }
    }
    if rules.unused.iter().any(|name| name == "interact") {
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
