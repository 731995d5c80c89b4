#include "package.hpp"

#include <cstring>

#include <fmt/core.h>
#include <xxhash.h>

#include "compiler.hpp"
#include "handles.hpp"

namespace baton::compute {
namespace {

// The number changes with the layout below, and with what a signature means.
constexpr std::string_view magic = "baton program 1\n";
constexpr std::size_t digest_length = 32;

struct DeviceCode {
  std::string identity;
  std::string binary;
};

struct Contents {
  ProgramKind kind = ProgramKind::executable;
  std::string log;
  std::vector<KernelSignature> kernels;
  std::vector<DeviceCode> code;
};

// The layout, for both directions: `archive` moves plain values, and the lengths of strings and lists.
template <class Archive, class T>
void visit(Archive& archive, T& value) {
  const auto members = [&](auto&... each) { (visit(archive, each), ...); };
  if constexpr (std::is_same_v<T, Contents>) {
    members(value.kind, value.log, value.kernels, value.code);
  } else if constexpr (std::is_same_v<T, DeviceCode>) {
    members(value.identity, value.binary);
  } else if constexpr (std::is_same_v<T, KernelSignature>) {
    members(value.name, value.attributes, value.parameters);
  } else if constexpr (std::is_same_v<T, ParameterInfo>) {
    members(value.name, value.type_name, value.kind, value.type.scalar, value.type.width, value.type.size,
            value.access, value.is_restrict, value.is_volatile);
  } else if constexpr (std::is_scalar_v<T>) {
    archive.bytes(&value, sizeof value);
  } else {
    value.resize(archive.length(value.size()));
    if constexpr (std::is_same_v<T, std::string>) {
      archive.bytes(value.data(), value.size());
    } else {
      for (auto& element : value) visit(archive, element);
    }
  }
}

struct Writer {
  std::string out;

  void bytes(const void* data, std::size_t size) { out.append(static_cast<const char*>(data), size); }
  std::uint64_t length(std::uint64_t count) {
    bytes(&count, sizeof count);
    return count;
  }
};

struct Reader {
  std::string_view rest;
  std::string_view label;

  void require(bool sound) const {
    if (!sound)
      throw Error{ErrorCode::malformed_file, label, "is damaged, or not a binary of this version of Baton"};
  }
  void bytes(void* data, std::size_t size) {
    require(size <= rest.size());
    std::memcpy(data, rest.data(), size);
    rest.remove_prefix(size);
  }
  std::uint64_t length(std::uint64_t count) {
    bytes(&count, sizeof count);
    require(count <= rest.size());
    return count;
  }
};

std::vector<DeviceCode> device_code(const Program::State& program) {
  cl_program handle = program.handle();
  const auto devices =
      query<std::vector<cl_device_id>>(program.label, clGetProgramInfo, handle, CL_PROGRAM_DEVICES);
  auto sizes =
      query<std::vector<std::size_t>>(program.label, clGetProgramInfo, handle, CL_PROGRAM_BINARY_SIZES);
  sizes.resize(devices.size());
  std::vector<DeviceCode> code(devices.size());
  std::vector<char*> places;
  for (std::size_t i = 0; i < code.size(); ++i) {
    code[i] = {device_identity(Device::wrap(devices[i])), std::string(sizes[i], '\0')};
    places.push_back(code[i].binary.data());
  }
  check(clGetProgramInfo(handle, CL_PROGRAM_BINARIES, places.size() * sizeof(char*),
                         static_cast<void*>(places.data()), nullptr),
        program.label, "clGetProgramInfo");
  std::erase_if(code, [](const DeviceCode& entry) { return entry.binary.empty(); });
  if (code.empty()) throw Error{ErrorCode::unsupported, program.label, "the driver gives no binary for it"};
  return code;
}

}  // namespace

std::string device_identity(const Device& device) {
  const DeviceInfo& info = device.info();
  return fmt::format("{} ({}; driver {}; {})", info.name, info.version, info.driver_version,
                     device.platform().info().version);
}

std::string digest(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string pack(const Program::State& program) {
  Contents contents{program.kind, program.log, program.kernels, device_code(program)};
  Writer writer;
  visit(writer, contents);
  return std::string{magic} + digest(writer.out) + writer.out;
}

Program::State unpack(const BuildTarget& target, std::string_view package, const std::string& label) {
  Reader reader{package.substr(std::min(magic.size() + digest_length, package.size())), label};
  reader.require(package.starts_with(std::string{magic} + digest(reader.rest)));
  Contents contents;
  visit(reader, contents);

  std::vector<const unsigned char*> binaries;
  std::vector<std::size_t> sizes;
  for (const Device& device : target.devices) {
    const auto code = std::ranges::find(contents.code, device_identity(device), &DeviceCode::identity);
    if (code == contents.code.end())
      throw Error{ErrorCode::unsupported, label, "was not built for " + device_identity(device),
                  "build it from source"};
    binaries.push_back(reinterpret_cast<const unsigned char*>(code->binary.data()));
    sizes.push_back(code->binary.size());
  }
  const std::vector<cl_device_id> devices = native_handles(target.devices);
  cl_int status = CL_SUCCESS;
  Program::State program{
      cl::Program{clCreateProgramWithBinary(target.context.native(), count_of(devices), devices.data(),
                                            sizes.data(), binaries.data(), nullptr, &status)},
      target, label, contents.kind};
  check(status, label, "clCreateProgramWithBinary");
  if (program.kind == ProgramKind::executable) finish_build(program);
  program.log = std::move(contents.log);
  program.kernels = std::move(contents.kernels);
  return program;
}

}  // namespace baton::compute
