#include "layers/layer.hpp"

namespace baton::layers {
namespace {

const char* extension_name = nullptr;
void* (*find_function)(std::string_view) = nullptr;

cl_int get_device_info(cl_device_id device, cl_device_info name, std::size_t room, void* to,
                       std::size_t* size_out) {
  if (name != CL_DEVICE_EXTENSIONS) return next->clGetDeviceInfo(device, name, room, to, size_out);
  std::array<char, 16384> listed{};
  if (const cl_int status = next->clGetDeviceInfo(device, name, listed.size(), listed.data(), nullptr))
    return status;
  const std::string extensions = std::string{listed.data()} + ' ' + extension_name;
  return answer(extensions.c_str(), extensions.size() + 1, room, to, size_out);
}

void* get_function(cl_platform_id platform, const char* name) {
  void* ours = find_function(name);
  return ours ? ours : next->clGetExtensionFunctionAddressForPlatform(platform, name);
}

}  // namespace

const cl_icd_dispatch* next = nullptr;

cl_int answer(const void* value, std::size_t size, std::size_t room, void* to, std::size_t* size_out) {
  if (to && room < size) return CL_INVALID_VALUE;
  if (to) std::memcpy(to, value, size);
  if (size_out) *size_out = size;
  return CL_SUCCESS;
}

void add_extension(cl_icd_dispatch& table, const char* name, void* (*find)(std::string_view)) {
  extension_name = name;
  find_function = find;
  table.clGetDeviceInfo = get_device_info;
  table.clGetExtensionFunctionAddressForPlatform = get_function;
}

}  // namespace baton::layers

// NOLINTBEGIN(readability-identifier-naming): the loader's names.
extern "C" [[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info name, std::size_t room,
                                                                void* to, std::size_t* size_out) {
  constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return baton::layers::answer(&version, sizeof version, room, to, size_out);
}

extern "C" [[gnu::visibility("default")]] cl_int clInitLayer(cl_uint count, const cl_icd_dispatch* target,
                                                             cl_uint* count_out,
                                                             const cl_icd_dispatch** ours) {
  static cl_icd_dispatch table;
  *count_out = std::min<cl_uint>(count, sizeof table / sizeof(void*));
  std::memcpy(&table, target, *count_out * sizeof(void*));
  baton::layers::next = target;
  baton::layers::install(table);
  *ours = &table;
  return CL_SUCCESS;
}
// NOLINTEND(readability-identifier-naming)
