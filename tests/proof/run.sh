#!/usr/bin/env bash
# Proves two answers without trusting any engine: standoff only states the clauses, CaDiCaL refutes
# them, and rate checks the refutation.
#
#   apt-get install cadical && cargo install rate
#   cargo build --release && tests/proof/run.sh
set -euo pipefail

declare root program work
root=$(realpath -- "$(dirname -- "$0")/../..")
program=$(realpath -- "${STANDOFF:-$root/target/release/standoff}")
work=$(mktemp -d)
trap 'rm -rf -- "$work"' EXIT
cd "$work"

# The exit statuses of a SAT solver.
declare -ri SATISFIABLE=10 UNSATISFIABLE=20

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Runs CaDiCaL with the other arguments, and fails unless its status is the first.
decide() {
    local -i status=0
    cadical -q "${@:2}" >answer || status=$?
    ((status == $1)) || fail "cadical ${*:2} ended with status $status"
}

# Fails unless the clauses in this file have no model, by a checked proof.
refute() {
    decide $UNSATISFIABLE "$1" proof.drat
    rate "$1" proof.drat | grep -x 's VERIFIED' || fail "the proof for $1 is refused"
}

echo "No four queens cover 8x8, and five do."
"$program" export -q -b 8 -p queen=4 --cover --allow-attacks all -o four.cnf
"$program" export -q -b 8 -p queen=5 --cover --allow-attacks all -o five.cnf
refute four.cnf
decide $SATISFIABLE five.cnf
! rate five.cnf proof.drat >/dev/null || fail "the checker takes a proof of a falsehood"

echo "The Star Battle has one solution, and no other."
"$program" export -q "$root/configs/star-battle.toml" -o stars.cnf
decide $SATISFIABLE stars.cnf
# A solution is exactly one model, so any other differs from this one in some variable.
awk '$1 == "p" { $4++ } 1' stars.cnf >other.cnf
awk '$1 == "v" { for (i = 2; i <= NF; i++) printf "%d ", -$i } END { print "" }' answer >>other.cnf
refute other.cnf
