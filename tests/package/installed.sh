#!/usr/bin/env bash
# This build as cmake --install and CPack give it, moved to another place and used through find_package.
source tests/package/common.sh

cmake --install "$BUILD" --prefix first >/dev/null
cpack --config "$BUILD/CPackConfig.cmake" -B packages >/dev/null
mkdir tarball
tar -xf packages/baton-"$VERSION"-*.tar.gz -C tarball --strip-components 1
dpkg-deb --extract packages/baton_"$VERSION"_*.deb deb

files_in() { (cd "$1" && find . ! -type d | sort); }
diff <(files_in first) <(files_in tarball)
diff <(files_in first) <(files_in deb/usr)
[[ $(dpkg-deb --field packages/*.deb Depends) == *libstdc++6* ]] || fail "the .deb lacks its dependencies"
[[ $(tarball/bin/baton --version) == "baton $VERSION" ]] || fail "the tarball's command does not run"
expect_an_installed_scene_to_render deb/usr

mv first "moved hére"
if grep -rlF -e "$checkout" -e "$BUILD" -e "$scratch" "moved hére" --include '*.cmake'; then fail "a path is baked in"; fi
configure samples/embed -DCMAKE_PREFIX_PATH="$scratch/moved hére"
build embed
expect_embed_to_run

configure tests/package/host -DCMAKE_PREFIX_PATH="$scratch/tarball"
build host
host/out/host
if configure tests/package/host -DWANTED=0.0 >refusal 2>&1; then fail "another version was accepted"; fi
grep -q "version: $VERSION" refusal || fail "$(cat refusal)"
