#!/usr/bin/env bash
# Runs benchmarks, and writes the tables of each to benches/results/NAME.md.
# Usage: benches/report.sh [NAME...], by default all of them.
# RENJU_GAMES may name a folder of renju games as psq files, for the race for forbidden points.
set -euo pipefail
games=()
if [[ -n ${RENJU_GAMES:-} ]]; then games=(--renju-games "$(realpath "$RENJU_GAMES")"); fi
cd "$(dirname "$0")/.."

# Usage: report TITLE PROFILE PROGRAM [ARGUMENT...].
report() {
  report_of "$1" cargo run --profile "$2" -p kinarow-benches --features rivals --bin "$3" -- "${@:4}"
}

# Usage: report_of TITLE COMMAND... A run that fails leaves the old file.
report_of() {
  local tables processor
  tables=$("${@:2}")
  processor=$(lscpu | sed -n 's/^Model name: *//p') || processor=$(uname -m)
  cat >"benches/results/$name.md" <<END
# $1

Written by \`benches/report.sh $name\`, on $processor with $(rustc --version | cut -d ' ' -f 1,2).

$tables
END
}

if (($# == 0)); then set -- race race-lto batch earlier sweep solver-values formats; fi
for name; do
  case $name in
  race) report "The race, in Cargo's release profile" release race "${games[@]}" ;;
  race-lto) report "The race, with fat LTO" lto race "${games[@]}" ;;
  batch) report "Batches" release batch ;;
  earlier) report_of "Against earlier commits" benches/earlier/run ;;
  sweep) report "Every strategy, by board size" release sweep --plot docs/sweep.svg ;;
  formats) report_of "Reading, judging and writing each format" cargo bench -p kinarow-benches --bench formats ;;
  solver-values)
    report "Values of empty boards" release solver-values \
      connect4,{4x{4..9},5x{4..8},6x{4..7},7x{4..7},8x4,8x5,9x4} \
      {3x3,4x3,4x4,5x{3..5},6x{3..6}},k=3 {{4..6}x3,{4..9}x4,5x5,6x5,6x6},k=4 7x7,k=5
    ;;
  *) echo "There is no benchmark named $name." >&2 && exit 2 ;;
  esac
done
