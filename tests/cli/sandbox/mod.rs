//! The sandbox: what it refuses, what it leaves open, and what it says. Each test aims only at
//! files, a server and a process of its own.

mod grants;
mod refusals;

use crate::harness::Desk;

const ONE_NUMBER: &str = "input = ['n']\noutput = ['A', 'B']\nbounds = { n = [1, 9] }\n";

/// A desk with one test in the folder `t`, whose answer is `done`.
fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("t/1.in", "1\n").write("t/1.out", "done\n");
    desk
}

/// Ends the test on a kernel that lacks part of the sandbox.
macro_rules! needs_sandbox {
    () => {
        if !$crate::harness::has_sandbox() {
            return;
        }
    };
}
use needs_sandbox;
