#!/usr/bin/env bash
# add_subdirectory with shared libraries. That build is then installed, and used with its sources gone.
source tests/package/common.sh

copy_sources sources
configure tests/package/host -DBATON_SOURCE_DIR="$scratch/sources" -DBUILD_SHARED_LIBS=ON
build host
host/out/host
expect_no_leaks host

configure tests/package/host -DBATON_INSTALL=ON -DBATON_BUILD_SAMPLES=ON
build host --target baton host
cmake --install host/out --prefix first >/dev/null
rm -rf sources host
mv first moved

[[ $(ldd moved/bin/baton) == *"$scratch/moved/"*libbaton_core.so* ]] || fail "the command lacks the shared libraries"
expect_an_installed_scene_to_render moved
configure tests/package/host -DCMAKE_PREFIX_PATH="$scratch/moved"
build host
host/out/host
