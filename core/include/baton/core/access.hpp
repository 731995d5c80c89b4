#pragma once

namespace baton {

/// What OpenCL may do with an object.
enum class Access { read_write, read_only, write_only };

/// Whether the old contents are needed.
constexpr bool reads(Access access) {
  return access != Access::write_only;
}

/// Whether the contents may change.
constexpr bool writes(Access access) {
  return access != Access::read_only;
}

}  // namespace baton
