#!/usr/bin/env bash
# Usage: loop.sh MICROSECONDS CASES [PYTHON]
# The usual stress loop, over the programs in the working directory. Prints how many inputs passed.
# With an interpreter, the generator and the brute force are those in Python.
set -eu
gen=(./gen) brute=(./brute)
if [ $# = 3 ]; then
    gen=("$3" "$(dirname "$0")/gen.py") brute=("$3" "$(dirname "$0")/brute.py")
fi

# Bash 5 reads this clock without starting a process, which would slow the loop.
end=$((${EPOCHREALTIME/[.,]/} + $1))
for ((runs = 0; ${EPOCHREALTIME/[.,]/} < end; runs++)); do
    "${gen[@]}" "$runs" --cases "$2" >in
    "${brute[@]}" <in >expected
    ./solution <in >out
    cmp expected out >&2
done
echo "$runs"
