//! What version 0.1.0 promised. Before you change one of these tests, see `tests/released/README.md`.

mod commands;
mod config;
mod folders;
mod json;
mod library;
mod saved;
mod started;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::harness::{Desk, root};

const NAMES: &str = "nim counter-game number-reducing number-reducing-to chalkboard-xor and-cards
    nim-game-i nim-game-ii stair-game another-game grundys-game stick-game removal-game
    game-of-stones tower-breakers tower-breakers-revisited chessboard-game misere-nim nimble-game
    bowling-pins silly-game stones deque constrained-nim-2 game-on-tree candy-piles dual-nim
    sequential-nim wythoff fibonacci-nim euclids-game bachets-game multiplication-game nim-move";

fn stored(path: &str) -> PathBuf {
    root().join("tests/released").join(path)
}

/// Copies a stored folder, so that no run can write to the original.
fn copy(desk: &Desk, from: &str, to: &str) {
    for entry in fs::read_dir(stored(from)).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let source = format!("{from}/{name}");
        let target = format!("{to}/{name}");
        if stored(&source).is_dir() {
            copy(desk, &source, &target);
        } else {
            desk.write(&target, fs::read(stored(&source)).unwrap());
        }
    }
}

fn desk_with(problem: &str) -> Desk {
    let desk = Desk::new();
    copy(&desk, &format!("problems/{problem}"), problem);
    desk
}

/// The items of an array that must have some, so that a loop over them checks something.
#[track_caller]
fn items(array: &Value) -> &[Value] {
    let items = array.as_array().map_or(&[][..], Vec::as_slice);
    assert!(!items.is_empty(), "wanted an array with items, got {array}");
    items
}

/// Checks the fields that `wanted` has, and allows any others.
#[track_caller]
fn assert_holds(object: &Value, wanted: Value) {
    for (field, value) in wanted.as_object().unwrap() {
        assert_eq!(object.get(field), Some(value), "{field} in {object}");
    }
}
