//! The example folders, embedded. `judge new` copies them, and the catalogue shares their samples.

use include_dir::{Dir, include_dir};

pub static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");
