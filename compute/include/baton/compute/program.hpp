#pragma once

#include <future>
#include <memory>
#include <string>
#include <string_view>

#include <baton/compute/defines.hpp>
#include <baton/compute/kernel.hpp>
#include <baton/core/embedded.hpp>
#include <baton/core/files.hpp>

namespace baton::compute {

/// The files of `kernels/`, which any program can `#include` by their path in that folder.
EmbeddedFiles kernel_library();
/// `BATON_KERNEL_DIR`, or empty: a folder whose files stand in for the library's, for working on them.
std::filesystem::path kernel_folder();

/// OpenCL C: `text`, which is the preamble if there are files, and then each file.
struct ProgramSource {
  std::string text = {};
  std::vector<std::filesystem::path> files = {};
};

/// How a program's source is put together and built.
struct ProgramOptions {
  Defines defines = {};
  std::string label = "program";
  /// `#include` looks beside the including file, then in these, then in the kernel library.
  std::vector<std::filesystem::path> include_folders = {};
  /// Replaces the disk for files and includes. It throws for a file that it does not have.
  FileReader read_file = {};
  /// Enabled in the source. A device that lacks one gives `unsupported`.
  std::vector<std::string> extensions = {};
  std::string flags = {};            ///< For the compiler, for example "-cl-fast-relaxed-math".
  std::vector<Device> devices = {};  ///< Empty means all of the context's.
};

/// Only an executable has kernels; the others are for linking.
enum class ProgramKind : std::uint8_t { executable, object, library };

/// How compiled objects and libraries are linked.
struct LinkOptions {
  bool as_library = false;  ///< To be linked again, not run.
  std::string label = "program";
  std::string flags = {};
};

/// Where the host has one member of a struct. `BATON_FIELD` makes one.
struct FieldLayout {
  std::string_view name;
  std::size_t offset = 0;
  std::size_t size = 0;
};

#define BATON_FIELD(Struct, member)                           \
  ::baton::compute::FieldLayout {                             \
    #member, offsetof(Struct, member), sizeof(Struct::member) \
  }

/// Compiled OpenCL C. Copies refer to the same one. Building throws `build_failed` with the compiler's log,
/// which gives the original files and lines.
class Program {
 public:
  /// Takes the program from the context's cache, or builds it and puts it there.
  static Program build(const Context& context, const ProgramSource& source,
                       const ProgramOptions& options = {});
  static Program from_source(const Context& context, std::string_view source,
                             const ProgramOptions& options = {});
  /// Builds a file of the kernel library, for example "interop/probe.cl".
  static Program from_library(const Context& context, std::string_view file, ProgramOptions options = {});
  /// `build` on a thread of its own.
  static std::future<Program> build_in_background(Context context, ProgramSource source,
                                                  ProgramOptions options = {});

  /// An object for `link`.
  static Program compile(const Context& context, const ProgramSource& source,
                         const ProgramOptions& options = {});
  /// Joins objects and libraries.
  static Program link(const std::vector<Program>& parts, const LinkOptions& options = {});

  /// Loads what `binary()` gave. Throws `malformed_file` if it is damaged, and `unsupported` if it is for
  /// another device or driver. A binary is code: load only what you trust.
  static Program from_binary(const Context& context, std::string_view binary,
                             const std::string& label = "program");
  /// Kernels from `DeviceInfo::built_in_kernels`.
  static Program from_built_in(const Context& context, const std::vector<std::string>& names);
  /// Adds a reference to a program that was built elsewhere.
  static Program wrap(const Context& context, _cl_program* native, const std::string& label = "program");

  Kernel kernel(const std::string& name) const;
  std::vector<std::string> kernel_names() const;
  ProgramKind kind() const;
  /// The compiler's warnings.
  const std::string& build_log() const;
  bool is_from_cache() const;
  /// The code for each device and the kernels' signatures, with a checksum.
  std::string binary() const;

  /// Throws `kernel_argument`, with both figures, unless the device gives the struct `type_name` the size
  /// of `T` and these fields: `verify_layout<Body>("Body", {BATON_FIELD(Body, mass)})`. It compiles.
  template <class T>
  void verify_layout(std::string_view type_name, const std::vector<FieldLayout>& fields = {}) const {
    compare_layout(type_name, sizeof(T), fields);
  }

  const Context& context() const;
  _cl_program* native() const;

  struct State;
  explicit Program(State state);

 private:
  void compare_layout(std::string_view type_name, std::size_t size,
                      std::span<const FieldLayout> fields) const;
  std::shared_ptr<const State> state_;
};

}  // namespace baton::compute
