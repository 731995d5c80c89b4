#!/usr/bin/env bash
# Each installed header compiles alone, with GCC and with Clang, and brings in no private dependency.
source tests/package/common.sh

cmake --install "$BUILD" --prefix prefix >/dev/null
mapfile -t headers < <(cd prefix/include && find baton -name '*.hpp')
public=$(cd "$checkout" && find core render compute engine testing -path '*/include/*' -name '*.hpp' | wc -l)
((${#headers[@]} == public)) || fail "${#headers[@]} of $public headers were installed"
if grep -rE '#include <(CL|GL|GLFW|EGL|glad|fmt|toml|nlohmann|vulkan|stb)' prefix/include; then
  fail "a private dependency is in a public header"
fi

for header in "${headers[@]}"; do echo "#include <$header>" >"${header//\//-}.cpp"; done
for compiler in g++ "$(command -v clang++-19 || echo clang++)"; do
  echo "$compiler: ${#headers[@]} headers"
  printf '%s\n' ./*.cpp | xargs -P "$jobs" -n 1 "$compiler" -std=c++20 -fsyntax-only -Iprefix/include \
    -Wall -Wextra -Wpedantic -Werror
done
