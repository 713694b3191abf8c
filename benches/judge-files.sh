#!/usr/bin/env bash
# Compares the processor time that two builds of kinarow take to judge large files, in interleaved rounds.
# Usage: benches/judge-files.sh OLD NEW [GAMES] [ROUNDS]
set -euo pipefail
old=$1 new=$2 games=${3:-1000000} rounds=${4:-15}
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

moves=$("$new" convert --to moves "$(dirname "$0")/../crates/cli/samples/gomoku.psq" 2>/dev/null)
for format in psq sgf; do
  "$new" convert --rules gomoku --to $format <(yes "$moves" | head -n "$games") >"$folder/$format"
done
sed 's/;W\[..\]/&C[a remark on this move]/g' "$folder/sgf" >"$folder/commented sgf"

seconds() {
  local TIMEFORMAT='%U %S'
  { time "$1" judge --json "$2" >/dev/null; } 2>&1 | awk '{ print $1 + $2 }'
}

# The median of the numbers in a column, and their quartiles.
spread() {
  cut -d ' ' -f "$1" "$folder/rounds" | sort -n | awk '{ all[NR] = $1 } END {
    low = int((NR + 3) / 4)
    printf "%.2f (%.2f to %.2f)", all[int((NR + 1) / 2)], all[low], all[NR + 1 - low]
  }'
}

echo "| File of $games games | Old, s | New, s | Old / new |"
echo "| --- | --- | --- | --- |"
for file in psq sgf "commented sgf"; do
  for ((round = 0; round < rounds; round++)); do
    echo "$(seconds "$old" "$folder/$file") $(seconds "$new" "$folder/$file")"
  done | awk '{ print $1, $2, $1 / $2 }' >"$folder/rounds"
  echo "| $file | $(spread 1) | $(spread 2) | $(spread 3) |"
done
