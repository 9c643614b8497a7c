#!/usr/bin/env bash
# Installs the last commit from a git URL and from its packaged crate, and uses each installed
# program in an empty folder with the sources gone. It builds without the optimiser, to save time.
set -euo pipefail
root=$(git rev-parse --show-toplevel)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export CARGO_TARGET_DIR=$scratch/target CARGO_PROFILE_DEV_OPT_LEVEL=0

git clone -q "$root" checkout
cargo install -q --debug --locked --bin judge --git "file://$scratch/checkout" --root from-git
(cd checkout && cargo package -q --locked --no-verify)
mkdir crate
tar -xzf target/package/grundy-judge-*.crate -C crate --strip-components 1
cargo install -q --debug --locked --bin judge --path crate --root from-crate
rm -rf checkout crate target

for install in from-git from-crate; do
    [ "$(ls "$install/bin")" = judge ]
    judge=$scratch/$install/bin/judge
    mkdir "$install/empty"
    (
        cd "$install/empty"
        export GRUNDY_JUDGE_CACHE=$scratch/$install/cache
        cp "$root/tests/programs/nim/right.cpp" mine.cpp
        "$judge" nim
        "$judge" nim mine.cpp
        "$judge" show nim --solution | grep -c 'fn main' >/dev/null
        "$judge" new game
        "$judge" game
        "$judge" new grid --like matrix-game
        "$judge" grid
    )
done
