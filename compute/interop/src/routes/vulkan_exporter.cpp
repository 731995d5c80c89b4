#include "routes/vulkan_exporter.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "route_driver.hpp"

// Vulkan's functions come typed by name only, which takes a macro to spell once.
#define BATON_VK(owner, name) reinterpret_cast<PFN_##name>((owner).function(#name))

namespace baton::interop {
namespace {

using platform::handle_names;

void check(VkResult result, std::string_view call) {
  if (result == VK_SUCCESS) return;
  const bool is_full = result == VK_ERROR_OUT_OF_DEVICE_MEMORY || result == VK_ERROR_OUT_OF_HOST_MEMORY;
  throw Error{is_full ? ErrorCode::out_of_memory : ErrorCode::driver_failure, "Vulkan",
              fmt::format("{} failed with error {}", call, static_cast<int>(result)),
              is_full ? "memory has run out" : ""};
}

class Instance {
 public:
  Instance() {
    if (!get_function_) refuse("Vulkan", "its loader is not installed (libvulkan1)");
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                        .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application};
    check(BATON_VK(*this, vkCreateInstance)(&info, nullptr, &handle_), "vkCreateInstance");
  }
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  ~Instance() { BATON_VK(*this, vkDestroyInstance)(handle_, nullptr); }

  PFN_vkVoidFunction function(const char* name) const { return get_function_(handle_, name); }

  VkPhysicalDevice find_card(const std::array<std::uint8_t, 16>& uuid) const {
    const auto enumerate = BATON_VK(*this, vkEnumeratePhysicalDevices);
    std::uint32_t count = 0;
    check(enumerate(handle_, &count, nullptr), "vkEnumeratePhysicalDevices");
    std::vector<VkPhysicalDevice> cards(count);
    check(enumerate(handle_, &count, cards.data()), "vkEnumeratePhysicalDevices");
    for (VkPhysicalDevice card : cards) {
      VkPhysicalDeviceIDProperties identity{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
      VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                             .pNext = &identity};
      BATON_VK(*this, vkGetPhysicalDeviceProperties2)(card, &properties);
      if (std::ranges::equal(identity.deviceUUID, uuid) &&
          properties.properties.apiVersion >= VK_API_VERSION_1_2)
        return card;
    }
    refuse("Vulkan", "has no driver of version 1.2 or later for the card that OpenGL runs on");
  }

 private:
  PFN_vkGetInstanceProcAddr get_function_ = platform::open_vulkan_loader();
  VkInstance handle_ = nullptr;
};

}  // namespace

struct VulkanExporter::Device {
  explicit Device(const std::array<std::uint8_t, 16>& uuid) {
    VkPhysicalDevice card = instance.find_card(uuid);
    BATON_VK(instance, vkGetPhysicalDeviceMemoryProperties)(card, &memory_types);
    constexpr float priority = 0;
    const VkDeviceQueueCreateInfo queue{
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const auto& extensions = handle_names().vulkan_extensions;
    const VkPhysicalDeviceTimelineSemaphoreFeatures timelines{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_TIMELINE_SEMAPHORE_FEATURES, .timelineSemaphore = VK_TRUE};
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &timelines,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .enabledExtensionCount = static_cast<std::uint32_t>(extensions.size()),
                                  .ppEnabledExtensionNames = extensions.data()};
    check(BATON_VK(instance, vkCreateDevice)(card, &info, nullptr, &handle), "vkCreateDevice");
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device() { BATON_VK(*this, vkDestroyDevice)(handle, nullptr); }

  PFN_vkVoidFunction function(const char* name) const { return get_function(handle, name); }

  std::uint32_t device_local_type(std::uint32_t allowed) const {
    for (std::uint32_t type = 0; type < memory_types.memoryTypeCount; ++type)
      if ((allowed >> type & 1) != 0 &&
          (memory_types.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) != 0)
        return type;
    throw Error{ErrorCode::unsupported, "Vulkan", "has no device memory that can be exported"};
  }

  Instance instance;
  PFN_vkGetDeviceProcAddr get_function = BATON_VK(instance, vkGetDeviceProcAddr);
  VkPhysicalDeviceMemoryProperties memory_types{};
  VkDevice handle = nullptr;
};

namespace {

using DevicePointer = std::shared_ptr<const VulkanExporter::Device>;

class Memory : public Exportable {
 public:
  Memory(DevicePointer device, const VkMemoryRequirements& needs) : device_{std::move(device)} {
    size_bytes = needs.size;
    const VkExportMemoryAllocateInfo exported{.sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                              .handleTypes = handle_names().vulkan_memory};
    const VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &exported, needs.size,
                                    device_->device_local_type(needs.memoryTypeBits)};
    check(BATON_VK(*device_, vkAllocateMemory)(device_->handle, &info, nullptr, &handle_),
          "vkAllocateMemory");
  }
  ~Memory() override { BATON_VK(*device_, vkFreeMemory)(device_->handle, handle_, nullptr); }

  ExportedHandle export_handle() const override {
    ExportedHandle exported;
    check(platform::export_memory(device_->get_function, device_->handle, handle_, exported),
          "exporting memory");
    return exported;
  }

 private:
  DevicePointer device_;
  VkDeviceMemory handle_{};
};

template <class Interface, VkSemaphoreType Type>
class Semaphore : public Interface {
 public:
  explicit Semaphore(DevicePointer device) : device_{std::move(device)} {
    const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                         .semaphoreType = Type};
    const VkExportSemaphoreCreateInfo exported{.sType = VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                               .pNext = &type,
                                               .handleTypes = handle_names().vulkan_semaphore};
    const VkSemaphoreCreateInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &exported};
    check(BATON_VK(*device_, vkCreateSemaphore)(device_->handle, &info, nullptr, &handle_),
          "vkCreateSemaphore");
  }
  ~Semaphore() override { BATON_VK(*device_, vkDestroySemaphore)(device_->handle, handle_, nullptr); }

  ExportedHandle export_handle() const override {
    ExportedHandle exported;
    check(platform::export_semaphore(device_->get_function, device_->handle, handle_, exported),
          "exporting a semaphore");
    return exported;
  }

 protected:
  DevicePointer device_;
  VkSemaphore handle_{};
};

class TimelineSemaphore : public Semaphore<ExportableTimeline, VK_SEMAPHORE_TYPE_TIMELINE> {
 public:
  using Semaphore::Semaphore;

  std::uint64_t count() const override {
    std::uint64_t value = 0;
    check(get_value_(device_->handle, handle_, &value), "vkGetSemaphoreCounterValue");
    return value;
  }

  void wait_for(std::uint64_t least, std::chrono::nanoseconds longest) const override {
    const VkSemaphoreWaitInfo info{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_WAIT_INFO,
                                   .semaphoreCount = 1,
                                   .pSemaphores = &handle_,
                                   .pValues = &least};
    const VkResult result = wait_(device_->handle, &info, static_cast<std::uint64_t>(longest.count()));
    if (result != VK_TIMEOUT) check(result, "vkWaitSemaphores");
  }

  void raise_to(std::uint64_t value) override {
    const VkSemaphoreSignalInfo info{VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, nullptr, handle_, value};
    check(signal_(device_->handle, &info), "vkSignalSemaphore");
  }

 private:
  PFN_vkGetSemaphoreCounterValue get_value_ = BATON_VK(*device_, vkGetSemaphoreCounterValue);
  PFN_vkWaitSemaphores wait_ = BATON_VK(*device_, vkWaitSemaphores);
  PFN_vkSignalSemaphore signal_ = BATON_VK(*device_, vkSignalSemaphore);
};

VkFormat vulkan_format(render::Format format) {
#define BATON_R_RG_RGBA(bits, number)                                  \
  VK_FORMAT_R##bits##_##number, VK_FORMAT_R##bits##G##bits##_##number, \
      VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##number
  // The plain formats, in the order of render::Format.
  constexpr std::array formats{
      BATON_R_RG_RGBA(8, UNORM),  BATON_R_RG_RGBA(16, UNORM),  BATON_R_RG_RGBA(8, SNORM),
      BATON_R_RG_RGBA(16, SNORM), BATON_R_RG_RGBA(16, SFLOAT), BATON_R_RG_RGBA(32, SFLOAT),
      BATON_R_RG_RGBA(8, SINT),   BATON_R_RG_RGBA(16, SINT),   BATON_R_RG_RGBA(32, SINT),
      BATON_R_RG_RGBA(8, UINT),   BATON_R_RG_RGBA(16, UINT),   BATON_R_RG_RGBA(32, UINT)};
  return formats.at(static_cast<std::size_t>(format));
}

}  // namespace

VulkanExporter::VulkanExporter(const std::array<std::uint8_t, 16>& device_uuid)
    : device_{std::make_shared<Device>(device_uuid)} {}

// Here and below, the Vulkan object exists only to say what memory one like it needs.
std::unique_ptr<Exportable> VulkanExporter::buffer_memory(std::size_t bytes) const {
  const VkExternalMemoryBufferCreateInfo external{
      .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO,
      .handleTypes = handle_names().vulkan_memory};
  const VkBufferCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
      .pNext = &external,
      .size = bytes,
      .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
               VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT};
  VkBuffer buffer{};
  check(BATON_VK(*device_, vkCreateBuffer)(device_->handle, &info, nullptr, &buffer), "vkCreateBuffer");
  VkMemoryRequirements needs{};
  BATON_VK(*device_, vkGetBufferMemoryRequirements)(device_->handle, buffer, &needs);
  BATON_VK(*device_, vkDestroyBuffer)(device_->handle, buffer, nullptr);
  return std::make_unique<Memory>(device_, needs);
}

std::unique_ptr<Exportable> VulkanExporter::image_memory(glm::uvec2 size, render::Format format) const {
  const VkExternalMemoryImageCreateInfo external{.sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO,
                                                 .handleTypes = handle_names().vulkan_memory};
  const VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                               .pNext = &external,
                               .imageType = VK_IMAGE_TYPE_2D,
                               .format = vulkan_format(format),
                               .extent = {size.x, size.y, 1},
                               .mipLevels = 1,
                               .arrayLayers = 1,
                               .samples = VK_SAMPLE_COUNT_1_BIT,
                               .tiling = VK_IMAGE_TILING_OPTIMAL,
                               .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT |
                                        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                        VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
  VkImage image{};
  check(BATON_VK(*device_, vkCreateImage)(device_->handle, &info, nullptr, &image), "vkCreateImage");
  VkMemoryRequirements needs{};
  BATON_VK(*device_, vkGetImageMemoryRequirements)(device_->handle, image, &needs);
  BATON_VK(*device_, vkDestroyImage)(device_->handle, image, nullptr);
  return std::make_unique<Memory>(device_, needs);
}

std::unique_ptr<Exportable> VulkanExporter::semaphore() const {
  return std::make_unique<Semaphore<Exportable, VK_SEMAPHORE_TYPE_BINARY>>(device_);
}

std::unique_ptr<ExportableTimeline> VulkanExporter::timeline() const {
  return std::make_unique<TimelineSemaphore>(device_);
}

}  // namespace baton::interop
