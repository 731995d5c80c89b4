# shellcheck shell=bash
# For the package tests, which start in the checkout's root with BUILD, CXX and VERSION set.
set -euo pipefail

checkout=$PWD
jobs=$(getconf _NPROCESSORS_ONLN)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit 1
unset DISPLAY WAYLAND_DISPLAY

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# The sources as they are now, committed or not.
copy_sources() {
  mkdir "$1"
  (cd "$checkout" && cp -r CMakeLists.txt LICENSE assets benchmarks cmake compute core docs engine kernels render \
    samples shaders testing tests "$scratch/$1")
}

# configure PROJECT [FLAG]: copies a folder of the checkout here, and prepares its build in PROJECT/out.
configure() {
  local name=${1##*/}
  [[ -d $name ]] || cp -r "$checkout/$1" .
  cmake -S "$name" -B "$name/out" -G Ninja --log-level=WARNING -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
    -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON "${@:2}"
}

build() {
  cmake --build "$1/out" --parallel "$jobs" "${@:2}"
}

# A black PNG of these sizes compresses to much less.
expect_picture() {
  [[ $(file -b "$1") == "PNG image data, $2,"* ]] || fail "$1 is not a PNG of $2"
  (($(stat -c %s "$1") > $3)) || fail "$1 shows next to nothing"
}

expect_embed_to_run() {
  embed/out/embed --frames 5 --out embed.png
  expect_picture embed.png "960 x 540" 80000
}

# The installed command, with a scene that names other installed files.
expect_an_installed_scene_to_render() {
  "$1/bin/baton" render "$1/share/baton/scenes/rain.toml" --particles 20000 --size 160x90 --frames 2 --out scene.png
  expect_picture scene.png "160 x 90" 8000
}

# Of a project that builds Baton: only its own program is linked, and with its own flags alone.
expect_no_leaks() {
  local programs command
  programs=$(ninja -C "$1/out" -t targets all | grep -c EXECUTABLE_LINKER)
  ((programs == 1)) || fail "$programs programs would be built"
  command=$(grep "\"command\".*CMakeFiles/$1.dir" "$1/out/compile_commands.json")
  if grep -E -- ' -W| -O| -fPIC|glad|CL_|FMT_|NDEBUG|/src[ "]|/driver' <<<"$command"; then fail "flags leaked"; fi
  grep -qx 'CMAKE_BUILD_TYPE:STRING=' "$1/out/CMakeCache.txt" || fail "the build type was changed"
  cmake --install "$1/out" --prefix "$scratch/nothing" >/dev/null
  [[ ! -e nothing ]] || fail "Baton joined the project's installation"
}
