#include <cstring>

#include <fmt/core.h>

#include "kernel_state.hpp"
#include "layout.hpp"
#include "queue_state.hpp"
#include "quirks.hpp"
#include "type_names.hpp"

namespace baton::compute {
namespace {

bool is_numeric(const ValueType& type) {
  return type.scalar > ScalarType::untyped;
}

// C++ has no half, so its bits travel as ushort.
bool same_scalar(const ValueType& given, const ValueType& wanted) {
  return !is_numeric(given) || !is_numeric(wanted) || given.scalar == wanted.scalar ||
         (given.scalar == ScalarType::uint16 && wanted.scalar == ScalarType::float16);
}

// So that a plain 5 will do for a uint, and -5 will not.
bool same_value_either_sign(const Argument& argument, const ValueType& wanted) {
  const ValueType& given = argument.type;
  const std::size_t size = scalar_size(given.scalar);
  if (!is_integer(given.scalar) || !is_integer(wanted.scalar) || size != scalar_size(wanted.scalar))
    return false;
  const std::size_t top_byte = std::endian::native == std::endian::little ? size - 1 : 0;
  for (std::size_t i = 0; i < given.width; ++i)
    if (static_cast<const std::uint8_t*>(argument.data)[i * size + top_byte] >= 0x80) return false;
  return true;
}

std::string_view image_type_name(ImageType type) {
  constexpr std::array<std::string_view, 6> names{"image2d_t", "image3d_t",       "image2d_array_t",
                                                  "image1d_t", "image1d_array_t", "image1d_buffer_t"};
  return names.at(static_cast<std::size_t>(type) - static_cast<std::size_t>(ImageType::image_2d));
}

// One argument meeting one parameter.
class Binding {
 public:
  Binding(const Kernel::State& kernel, cl_uint index, const Argument& argument)
      : kernel_{kernel}, index_{index}, argument_{argument}, parameter_{kernel.signature.parameters[index]} {}

  void bind_value() const {
    require_kind(parameter_.kind == ParameterKind::value, "a value");
    const ValueType& given = argument_.type;
    const ValueType& wanted = parameter_.type;
    if (is_numeric(given) && is_numeric(wanted)) {
      const bool same_shape = given.columns == 1
                                  ? given.width == wanted.width
                                  : given.columns * (given.width == 3 ? 4 : given.width) == wanted.width;
      if (!same_shape || !(same_scalar(given, wanted) || same_value_either_sign(argument_, wanted)))
        refuse_type("a value", argument_.size);
    }
    if (argument_.size == wanted.size || (wanted.size == 0 && given.width != 3)) {
      set(argument_.size, argument_.data);
    } else if (given.width != 3 || !bind_padded()) {
      // With no size to go by, the driver is the judge of the packed form too.
      if (wanted.size != 0) refuse_type("a value", argument_.size);
      set(argument_.size, argument_.data);
    }
  }

  void bind_memory(const detail::QueueState& queue) const {
    const Device& device = queue.device;
    const Memory& memory = *argument_.memory;
    const Memory::State& state = memory.state();
    cl_mem handle = state.usable_in(kernel_.context, queue.handle.get());
    if (state.is_image()) {
      check_image(state, device);
    } else {
      check_buffer(memory, device);
    }
    if (state.access != Access::read_write && parameter_.kind != ParameterKind::unknown) check_access(state);
    set(sizeof(cl_mem), static_cast<const void*>(&handle));
  }

  std::size_t bind_local(std::size_t group_items) const {
    require_kind(parameter_.kind == ParameterKind::local_pointer, "local memory");
    check_elements("local memory");
    const bool per_item = argument_.kind == Argument::Kind::local_per_item;
    if (argument_.size == 0) refuse("was given empty local memory");
    if (per_item && group_items == 0)
      refuse("was given local memory per work item", "set the group size with Range::in_groups_of");
    const std::string& name = kernel_.signature.name;
    const std::size_t bytes = checked_product(
        argument_.size, std::max<std::size_t>(argument_.type.size, 1) * (per_item ? group_items : 1), name);
    set(bytes, nullptr);
    return bytes;
  }

  void bind_sampler() const {
    require_kind(parameter_.kind == ParameterKind::sampler, "a sampler");
    const auto& sampler = *static_cast<const Sampler*>(argument_.data);
    if (sampler.context() != kernel_.context) throw_wrong_context("sampler");
    cl_sampler handle = sampler.native();
    set(sizeof(cl_sampler), static_cast<const void*>(&handle));
  }

  void bind_null() const {
    require_kind(takes_buffer(), "nullptr");
    cl_mem none = nullptr;
    set(sizeof(cl_mem), static_cast<const void*>(&none));
  }

 private:
  // OpenCL's three-component vectors take the room of four, and glm's do not.
  bool bind_padded() const {
    const ValueType& given = argument_.type;
    const std::size_t component = scalar_size(given.scalar);
    const std::size_t size = 4 * component * given.columns;
    std::array<std::byte, 16 * sizeof(double)> padded{};
    if (size == 0 || size > padded.size() || (parameter_.type.size != 0 && parameter_.type.size != size))
      return false;
    for (std::size_t column = 0; column < given.columns; ++column)
      std::memcpy(&padded.at(column * 4 * component),
                  static_cast<const std::byte*>(argument_.data) + column * given.size / given.columns,
                  3 * component);
    return clSetKernelArg(kernel_.handle(), index_, size, padded.data()) == CL_SUCCESS;
  }

  bool takes_buffer() const {
    return parameter_.kind == ParameterKind::global_pointer ||
           parameter_.kind == ParameterKind::constant_pointer;
  }

  void check_buffer(const Memory& buffer, const Device& device) const {
    require_kind(takes_buffer(), "a buffer");
    check_elements("a buffer");
    if (buffer.native_offset().value != 0)
      refuse(fmt::format("was given a slice of '{}' that starts inside it", buffer.label()),
             "use sub_buffer");
    if (parameter_.kind == ParameterKind::constant_pointer &&
        buffer.size_bytes() > device.info().max_constant_bytes)
      refuse(fmt::format("was given {} bytes, and the device has {} of constant memory", buffer.size_bytes(),
                         device.info().max_constant_bytes),
             "declare it global const");
  }

  void check_image(const Memory::State& image, const Device& device) const {
    require_kind(parameter_.kind == ParameterKind::image, "an image");
    const std::string_view name = image_type_name(image.image.type);
    // A typedef hides which type of image it is.
    if (parameter_.type_name.starts_with("image") && parameter_.type_name.ends_with("_t") &&
        parameter_.type_name != name)
      refuse(fmt::format("was given '{}', an {}", image.label, name));
    if (mishandles(device.platform(), image.image.type))
      throw Error{ErrorCode::unsupported, image.label,
                  fmt::format("this driver cannot run a kernel on an {}", name), "pass the buffer itself"};
  }

  void check_access(const Memory::State& memory) const {
    if (memory.access == Access::read_only && writes(parameter_.access))
      refuse(fmt::format("can write, and '{}' is read-only", memory.label),
             memory.is_image() ? "declare it read_only" : "declare it const");
    if (memory.access == Access::write_only && !writes(parameter_.access))
      refuse(fmt::format("only reads, and '{}' is write-only", memory.label));
  }

  void check_elements(std::string_view what) const {
    const ValueType& given = argument_.type;
    const ValueType& wanted = parameter_.type;
    if (given.size == 0 || given.scalar == ScalarType::untyped || wanted.size == 0) return;
    if (given.size != wanted.size || !same_scalar(given, wanted)) refuse_type(what, given.size);
  }

  void require_kind(bool fits, std::string_view what) const {
    if (!fits && parameter_.kind != ParameterKind::unknown) refuse(fmt::format("was given {}", what));
  }

  void set(std::size_t size, const void* value) const {
    if (const cl_int status = clSetKernelArg(kernel_.handle(), index_, size, value); status != CL_SUCCESS)
      refuse(fmt::format("was refused {} bytes with OpenCL error {}", size, status));
  }

  [[noreturn]] void refuse_type(std::string_view what, std::size_t size) const {
    const std::string sizes = size == parameter_.type.size
                                  ? ""
                                  : fmt::format(", of {} bytes and not {} bytes", size, parameter_.type.size);
    refuse(fmt::format("was given {} of {}{}", what, type_name(argument_.type), sizes),
           argument_.memory ? "Buffer::as views it as another type"
                            : "a value is not converted, so give it that type");
  }

  [[noreturn]] void refuse(std::string_view problem, std::string_view advice = {}) const {
    constexpr std::array<std::string_view, 7> spaces{"", "", "global ", "constant ", "local ", "", ""};
    const std::string declaration =
        parameter_.kind == ParameterKind::unknown
            ? ""
            : fmt::format(" '{}' ({}{})", parameter_.name,
                          spaces.at(static_cast<std::size_t>(parameter_.kind)), parameter_.type_name);
    throw Error{ErrorCode::kernel_argument, kernel_.signature.name,
                fmt::format("argument {}{} {}", index_, declaration, problem), advice};
  }

  const Kernel::State& kernel_;
  cl_uint index_;
  const Argument& argument_;
  const ParameterInfo& parameter_;
};

}  // namespace

std::size_t bind_argument(const Kernel::State& kernel, cl_uint index, const Argument& argument,
                          const detail::QueueState& queue, std::size_t group_items) {
  const Binding binding{kernel, index, argument};
  if (argument.memory) {
    binding.bind_memory(queue);
  } else if (argument.kind == Argument::Kind::sampler) {
    binding.bind_sampler();
  } else if (argument.kind == Argument::Kind::null_pointer) {
    binding.bind_null();
  } else if (argument.data) {
    binding.bind_value();
  } else {
    return binding.bind_local(group_items);
  }
  return 0;
}

}  // namespace baton::compute
