#!/usr/bin/env bash
# The runtime beside the shared library. `./dev bench --runtime` runs it: compare.sh BUILD DATA
set -euo pipefail
bin=$1/bin data=$2
folder=$(mktemp --directory)
trap 'rm -r "$folder"' EXIT

# Takes the level's name, and the command that makes its mesh. Each time is the best of five.
measure() {
  [[ -f $3 ]] || return 0
  local mesh=$folder/$1.navkiln
  "$bin/navkiln" "${@:2}" -o "$mesh" >&2
  for _ in 1 2 3 4 5; do
    echo "$("$bin/game_on_runtime" "$mesh") $("$bin/game_on_library" "$mesh")"
  done | awk -v name="$1" '
    { for (i = 1; i <= 6; ++i) if (NR == 1 || $i < best[i]) best[i] = $i }
    END { printf "| %s | %.2f | %.2f | %.2f |\n", name, best[1] / best[4], best[2] / best[5], best[3] / best[6] }'
}

printf '| Level | Path | Obstacle | Step of a crowd |\n|---|--:|--:|--:|\n'
measure sample bake "$(dirname "$0")/../../configs/sample.obj"
measure dungeon bake "$data/levels/dungeon.obj"
measure cube2_auster bake "$data/levels/cube2_auster.obj" --set input.scale=0.05
measure aurora-merged import "$data/meshes/aurora-merged.mesh"
