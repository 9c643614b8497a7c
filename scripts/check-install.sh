#!/usr/bin/env bash
# Installs the last commit from a git URL and from its packaged crate, and uses each installed
# program in an empty folder with the sources gone. It builds without the optimiser, to save time.
set -euo pipefail
root=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# The dependencies stay built from one run to the next.
export CARGO_TARGET_DIR=$root/target/ci/install-target CARGO_PROFILE_DEV_OPT_LEVEL=0

git clone -q "$root" checkout
cargo install -q --debug --locked --bin judge --git "file://$scratch/checkout" --root from-git
(cd checkout && cargo package -q --locked --no-verify)
mkdir crate
tar -xzf "$CARGO_TARGET_DIR"/package/grundy-judge-*.crate -C crate --strip-components 1
cargo install -q --debug --locked --bin judge --path crate --root from-crate
(cd checkout && cargo clean -q --package grundy-judge)
rm -rf checkout crate "$CARGO_TARGET_DIR/package"

use() {
    [ "$(ls "$1/bin")" = judge ]
    judge=$scratch/$1/bin/judge
    export GRUNDY_JUDGE_CACHE=$scratch/$1/cache
    mkdir "$1/empty"
    cd "$1/empty"
    cp "$root/tests/programs/nim/right.cpp" mine.cpp
    "$judge" nim --time 0.2
    "$judge" nim mine.cpp --time 0.2
    "$judge" show nim --solution | grep -c 'fn main' >/dev/null
    "$judge" new game
    "$judge" game --time 0.2
    "$judge" new grid --like matrix-game
    "$judge" grid --time 0.2
}
(use from-git)
(use from-crate)
