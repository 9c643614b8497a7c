//! The Python host's own suite, which is in `tests/host`.

use std::process::Command;

use crate::harness::{Ran, needs, root};

#[test]
fn the_hosts_own_suite_passes() {
    needs!("python3");
    let arguments = ["-B", "-m", "unittest", "discover", "tests/host"];
    let ran = Ran::of(Command::new("python3").args(arguments).current_dir(root()));
    assert!(ran.code == 0 && !ran.err.contains("Ran 0 tests"), "{}", ran.err);
}
