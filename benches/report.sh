#!/usr/bin/env bash
# Measures everything in docs/benchmarks.md, and rewrites its tables and its plot.
# Usage: benches/report.sh [FOLDER of Gomocup renju games]
set -euo pipefail
games=()
if (($#)); then games=(--renju-games "$(realpath "$1")"); fi
cd "$(dirname "$0")/.."

# Replaces what stands between <!-- NAME --> and <!-- /NAME --> with the output of a command.
section() {
  local name=$1 text page
  text=$("${@:2}")
  page=$(TEXT=$text awk -v name="$name" '
    $0 == "<!-- /" name " -->" { print ENVIRON["TEXT"] "\n"; inside = 0 }
    !inside { print }
    $0 == "<!-- " name " -->" { print ""; inside = 1 }
  ' docs/benchmarks.md)
  printf '%s\n' "$page" >docs/benchmarks.md.new
  mv docs/benchmarks.md.new docs/benchmarks.md
}

cargo build --release -p kinarow-benches --features rivals --bin race --bin sweep --bin batch
cargo build --profile lto -p kinarow-benches --features rivals --bin race

target=${CARGO_TARGET_DIR:-target}
section race "$target/release/race" "${games[@]}"
section race-lto "$target/lto/race" "${games[@]}"
section batch "$target/release/batch"
section sweep "$target/release/sweep" --plot docs/sweep.svg
