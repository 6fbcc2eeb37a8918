#!/usr/bin/env bash
# Runs `tflift --check` with the inputs of action.yml. Each line of an input is one argument, whatever it holds.
set -euo pipefail

arguments=(--check "--target=$INPUT_TARGET" "--providers=$INPUT_PROVIDERS")
add_lines() {
  while IFS= read -r line; do
    [[ -z ${line%$'\r'} ]] || arguments+=("${line%$'\r'}")
  done <<<"$1"
}
add_lines "$INPUT_ARGUMENTS"
arguments+=(--)
add_lines "$INPUT_PATHS"

messages=$(mktemp)
status=0
if [[ -z $INPUT_SARIF_FILE ]]; then
  tflift --format=github "${arguments[@]}" 2>"$messages" || status=$?
else
  tflift --format=sarif "${arguments[@]}" 2>"$messages" >"$INPUT_SARIF_FILE" || status=$?
fi
# These quote the code, and the runner would obey a line that starts with `::` or holds `##[`.
sed 's/^/| /; s/##\[/## [/g' "$messages"
rm "$messages"
exit "$status"
