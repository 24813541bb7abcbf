#!/usr/bin/env bash
# Makes a wheel that needs nothing but NumPy, for `./dev wheel`. Takes the source folder, an
# environment with the build tools, a folder to work in, and the folder for the wheel.
set -euo pipefail
source=$1 tools=$2 work=$3 output=$4

# Compiled in, and so in no library of their own.
header_packages=(libboost1.74-dev libcli11-dev nlohmann-json3-dev libflatbuffers-dev libfmt-dev
  libtomlplusplus-dev libxxhash-dev pybind11-dev)

# The Debian package of each library that auditwheel has copied, and given a hash in its name.
bundled_packages() {
  local library name
  for library in "$1"/navkiln.libs/*; do
    name=$(basename "$library" | sed -E 's/-[0-9a-f]{8}\./\./')
    dpkg-query --search "*/$name" | cut -d : -f 1
  done
}

add_licences() {
  local package packages licences
  licences=$(echo "$1"/navkiln-*.dist-info)/licenses/bundled
  packages=$(bundled_packages "$1")
  for package in $packages "${header_packages[@]}"; do
    install -D -m 644 "/usr/share/doc/$package/copyright" "$licences/$package"
  done
  cp /usr/share/common-licenses/Apache-2.0 "$licences"
}

rm -rf "$work"/{plain,repaired,unpacked}
"$tools/bin/python" -m build --wheel --no-isolation --outdir "$work/plain" "$source" \
  -Cbuild-dir="$work/build"
PATH=$tools/bin:$PATH
auditwheel repair --wheel-dir "$work/repaired" "$work"/plain/*.whl
wheel unpack --dest "$work/unpacked" "$work"/repaired/*.whl
add_licences "$work"/unpacked/*
mkdir -p "$output"
wheel pack --dest-dir "$output" "$work"/unpacked/*
