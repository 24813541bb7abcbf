#!/usr/bin/env bash
# usage: run.sh BUILD [TARGET] [SECONDS]
# Inputs, logs and findings stay in BUILD/fuzz, so that each run goes on from the last.
set -euo pipefail

fuzzer=$1/bin/navkiln_fuzz
folder=$1/fuzz
seconds=120
mapfile -t targets < <("$fuzzer")
for word in "${@:2}"; do
  if [[ $word =~ ^[1-9][0-9]*$ ]]; then
    seconds=$word
  elif "$fuzzer" | grep -xF -- "$word" >/dev/null; then
    targets=("$word")
  else
    echo "error: \"$word\" is neither a number of seconds nor a fuzz target" >&2
    echo "       choose from $("$fuzzer" | xargs)" >&2
    exit 2
  fi
done

mkdir -p "$folder/scratch"
status=0
for target in "${targets[@]}"; do
  log=$folder/$target.log
  if TMPDIR=$folder/scratch UBSAN_OPTIONS=print_stacktrace=1 "$fuzzer" "$target" "$folder/$target" \
    -max_total_time="$seconds" -max_len=8192 -timeout=25 -malloc_limit_mb=1024 \
    -artifact_prefix="$folder/$target-" 2>"$log"; then
    echo "$target: $(tail -n 1 "$log")"
  else
    status=1
    echo "$target: failed; see $log"
    sed -n "s|.*Test unit written to |  to replay it: $fuzzer $target |p" "$log" | tail -n 1
  fi
done
rm -r "$folder/scratch"
exit "$status"
