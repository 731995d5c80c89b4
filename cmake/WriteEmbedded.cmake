# The build-time half of baton_embed().
foreach(path IN LISTS FILES)
  file(RELATIVE_PATH name ${FOLDER} ${path})
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", \"${escaped}\"},\n")
endforeach()
string(REGEX MATCH "^(.+)::([^:]+)$" matched ${FUNCTION})
file(WRITE ${OUTPUT} "#include <baton/core/embedded.hpp>

namespace ${CMAKE_MATCH_1} {
baton::EmbeddedFiles ${CMAKE_MATCH_2}() {
  static constexpr baton::EmbeddedFile files[] = {
${entries}  };
  return baton::EmbeddedFiles{files};
}
}
")
