#!/usr/bin/env bash
# Holds the shipped solutions and `judge solve` against CSES's tests, which are not ours to ship.
# Usage: check-cses.sh JUDGE FOLDER, where FOLDER holds a <problem>.zip for each problem.
set -euo pipefail
judge=$(realpath "$1")
if [ ! -d "$2" ]; then
    echo "Skipped: there is no $2"
    exit
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for tests in "$2"/*.zip; do
    problem=$(basename "$tests" .zip)
    "$judge" show "$problem" --solution >"$scratch/$problem.rs"
    "$judge" test "$scratch/$problem.rs" "$tests" --time-limit 1 --memory-limit 512
    printf '#!/usr/bin/env bash\nexec %q solve %q\n' "$judge" "$problem" >"$scratch/solve"
    chmod +x "$scratch/solve"
    # The sandbox would keep the wrapper from the judge's own executable.
    "$judge" test "$scratch/solve" "$tests" --time-limit 20 --no-sandbox
done
