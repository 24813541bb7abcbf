# The part of ./dev that builds for other platforms, and makes packages.
# shellcheck shell=bash disable=SC2154 # ./dev sets the variables that are not set here.

windows_packages=(g++-mingw-w64-x86-64-posix wine wine64)
arm64_packages=(g++-aarch64-linux-gnu qemu-user)
wasm_packages=(libfast-float-dev)
emscripten_version=3.1.58 # from conda-forge, whose later builds lack a Binaryen to match

# Installs a port's tools, and configures it as `build`.
configure_port() {
  build=$root/build/ports/$1
  need_packages "${build_packages[@]}" libgtest-dev libgmock-dev
  need_programs node=nodejs npm=npm
  case $1 in
    windows) need_packages "${windows_packages[@]}" ;;
    arm64) need_packages "${arm64_packages[@]}" ;;
    wasm) need_emscripten ;;
  esac
  local output
  output=$(cmake -S "$root" --preset "$1" 2>&1) || {
    echo "$output" >&2
    fail "CMake could not configure the build for $1" "if the cause is an old build, delete $build"
  }
}

need_emscripten() {
  need_packages "${wasm_packages[@]}"
  need_node_modules
  local tools=$root/build/ports/emscripten
  export EMSCRIPTEN=$tools/lib/emscripten-$emscripten_version PATH=$PATH:$tools/bin
  [[ ! -d $EMSCRIPTEN ]] || return 0
  need_micromamba "install it; Debian's Emscripten is too old"
  micromamba create --quiet --yes --prefix "$tools" --override-channels --channel conda-forge \
    "emscripten=$emscripten_version" || fail "micromamba could not install Emscripten" "check the network"
}

# Takes the port, and its targets.
build_port() {
  configure_port "$1"
  compile "${@:2}"
  [[ $1 != wasm ]] || "$browser/node_modules/.bin/tsc" -p "$build/npm"
}

# Wine gets a folder of its own, and one server for all the tests.
start_wine() {
  export WINEPREFIX=$root/build/ports/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
  mkdir -p "$WINEPREFIX"
  trap 'wineserver --kill || true' EXIT
  wineserver -p60 || true # one may be running
  wineboot --init >/dev/null 2>&1
}

test_port() {
  local port=${1%-runtime} target=all only=()
  [[ $1 == "$port" ]] || target=ports_runtime only=(--tests-regex ^Runtime/)
  build_port "$port" "$target"
  [[ $port != wasm ]] || need_programs chromium=chromium
  [[ $port != windows ]] || start_wine
  ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error --timeout 600 "${only[@]}"
}

run_ports() {
  local port
  (($#)) || set -- windows arm64 wasm
  for port; do
    [[ $port =~ ^(windows|windows-runtime|arm64|wasm)$ ]] ||
      fail "there is no port \"$port\"" "choose from windows, arm64, wasm and windows-runtime"
  done
  for port; do (test_port "$port"); done
}

make_package() {
  local output=$build/packages
  mkdir -p "$output"
  case $1 in
    linux)
      need_packages dpkg-dev file
      run_build
      cpack --config "$build/CPackConfig.cmake"
      ;;
    windows)
      build_port windows "${libraries[@]}"
      cpack --config "$build/CPackConfig.cmake" -B "$output"
      ;;
    unity)
      run_build
      local standalone=lib/navkiln/standalone
      local linux=$build/$standalone/libnavkiln.so
      build_port windows navkiln_standalone
      cmake "-DPACKAGES=$output" "-DWINDOWS_BUILD=$build" "-DLIBRARIES=$linux;$build/$standalone/navkiln.dll" \
        -P "$root/framework/bindings/csharp/unity_package.cmake"
      ;;
    npm)
      build_port wasm navkiln_wasm
      npm pack "$build/npm" --pack-destination "$output"
      ;;
  esac
}

run_package() {
  local kind
  (($#)) || set -- linux windows unity
  for kind; do
    [[ $kind =~ ^(linux|windows|unity|npm)$ ]] ||
      fail "there is no package \"$kind\"" "choose from linux, windows, unity and npm"
  done
  for kind; do (make_package "$kind"); done
}
