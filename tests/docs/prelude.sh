# shellcheck shell=bash
# Sets up an empty folder for a page's examples. Takes the source folder, the build folder and Python.
set -euo pipefail
export LC_ALL=C PATH=$2/bin:$PATH PYTHONPATH=$2/python
python=("$3" -B "$1/tests/docs/run_blocks.py")

# The pages name port 8080, which may be taken. So a server gets a free port, and curl goes there.
navkiln() {
  [[ $1 != serve ]] || exec navkiln "$@" --port 0 >address
  command navkiln "$@"
}

curl() {
  until grep -qs listening address; do
    kill -0 $! || return
    sleep 0.05
  done
  command curl --disable --silent --show-error --fail-with-body --noproxy '*' \
    --connect-to "::127.0.0.1:$(sed 's/.*://' address)" "$@"
}

python_block() {
  cat >block.py
  [[ -v blocks ]] || coproc blocks { exec "${python[@]}"; }
  echo >&"${blocks[1]}"
  read -r status <&"${blocks[0]}"
  cat block.log
  return "$status"
}

trap 'jobs -p | xargs -r kill; wait' EXIT
cp -r "$1/configs" .
navkiln bake configs/sample.obj -o sample.navkiln >/dev/null
