#include "gpu/swapchain.hpp"

#include "base/fail.hpp"
#include "base/stopwatch.hpp"
#include "desktop/dialog.hpp"
#include "desktop/presenting.hpp"

#include <algorithm>

namespace corsac::gpu {

namespace {

// A hidden window may never be given an image, and the game must go on handling events.
constexpr int timeoutMs = 50;
constexpr std::uint64_t timeoutNs = timeoutMs * std::uint64_t{1'000'000};

// Whether `wait` had anything to wait for.
template <class Wait>
bool blocks(const Wait& wait) {
    const Stopwatch stopwatch;
    wait();
    return stopwatch.ms() > 0.5;
}

// Colours are written as they are, so an sRGB format would brighten them.
VkSurfaceFormatKHR chooseFormat(VkPhysicalDevice adapter, VkSurfaceKHR surface) {
    for (const auto& format : enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, adapter, surface))
        if ((format.format == VK_FORMAT_B8G8R8A8_UNORM || format.format == VK_FORMAT_R8G8B8A8_UNORM) &&
            format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
            return format;
    fail("the display offers no format of 8 bits a channel; set it to 24-bit colour, or run with --headless");
}

VkPresentModeKHR chooseMode(VkPhysicalDevice adapter, VkSurfaceKHR surface, bool vsync, bool isPaced) {
    const auto offered = enumerate<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, adapter, surface);
    const auto has = [&](VkPresentModeKHR mode) { return std::ranges::count(offered, mode) > 0; };
    if (!vsync && has(VK_PRESENT_MODE_IMMEDIATE_KHR)) return VK_PRESENT_MODE_IMMEDIATE_KHR;
    // Vulkan promises this mode on Wayland.
    if ((!vsync || isPaced) && has(VK_PRESENT_MODE_MAILBOX_KHR)) return VK_PRESENT_MODE_MAILBOX_KHR;
    return VK_PRESENT_MODE_FIFO_KHR;
}

}  // namespace

Swapchain::Surface::Surface(const Window& window)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a handle, which is a pointer only in name
    : instance(Instance::shared()),
      handle(reinterpret_cast<VkSurfaceKHR>(platform::createVulkanSurface(window, instance->handle()))) {}

Swapchain::Surface::~Surface() { vkDestroySurfaceKHR(instance->handle(), handle, nullptr); }

Swapchain::Swapchain(Window window) : window_(std::move(window)), surface_(window_) {
    Device::shared(surface_.handle, [this](const DevicePtr& device) { openOn(device); });
    platform::setWindowAwaited(false);
}

Swapchain::~Swapchain() { close(); }

// On some laptops a GPU says that it can show a window, and then cannot make its images.
void Swapchain::openOn(const DevicePtr& device) {
    const Adapter& adapter = device->adapter();
    VkBool32 presents = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(adapter.handle, adapter.queueFamily, surface_.handle, &presents);
    if (!presents || !adapter.hasSwapchain)
        fail("{} cannot draw to this display; choose another device with --device", adapter.report.name);
    device_ = device;
    try {
        const Size pixels = window_.pixelSize();
        rebuild({std::uint32_t(pixels.width), std::uint32_t(pixels.height)}, window_.vsync());
    } catch (...) {
        close();
        throw;
    }
}

void Swapchain::close() {
    destroyImages();
    vkDestroySwapchainKHR(device_->handle(), std::exchange(swapchain_, VK_NULL_HANDLE), nullptr);
    device_.reset();
}

void Swapchain::destroyImages() {
    vkQueueWaitIdle(device_->queue());
    if (VkFence ready = ready_; hold_ == Hold::Granted)
        vkWaitForFences(device_->handle(), 1, &ready, VK_TRUE, 20 * timeoutNs);
    images_.clear();
    ready_ = {};
    hold_ = Hold::None;
}

bool Swapchain::rebuild(VkExtent2D windowPixels, bool vsync) {
    VkPhysicalDevice adapter = device_->adapter().handle;
    destroyImages();
    stale_ = true;
    const VkSurfaceFormatKHR format = chooseFormat(adapter, surface_.handle);
    const VkPresentModeKHR mode = chooseMode(adapter, surface_.handle, vsync, platform::isPacedByCompositor(window_));
    VkSurfaceCapabilitiesKHR offered;
    check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(adapter, surface_.handle, &offered), "measuring the window");
    const VkExtent2D extent{
        std::clamp(windowPixels.width, offered.minImageExtent.width, offered.maxImageExtent.width),
        std::clamp(windowPixels.height, offered.minImageExtent.height, offered.maxImageExtent.height)};
    if (extent.width == 0 || extent.height == 0) return false;

    // Copying into a window pays only without a GPU, and allowing it may slow one down.
    const VkImageUsageFlags usage =
        offered.supportedUsageFlags & (VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                       (device_->info().software ? VK_IMAGE_USAGE_TRANSFER_DST_BIT : 0));
    const gfx::TextureOptions options{.width = int(extent.width),
                                      .height = int(extent.height),
                                      .format = format.format == VK_FORMAT_B8G8R8A8_UNORM ? gfx::Format::Bgra8
                                                                                          : gfx::Format::Rgba8,
                                      .sampled = false,
                                      .target = true};
    const std::uint32_t most = offered.maxImageCount ? offered.maxImageCount : UINT32_MAX;
    const VkCompositeAlphaFlagsKHR alphas = offered.supportedCompositeAlpha;  // the lowest bit is "opaque"
    const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                        .surface = surface_.handle,
                                        .minImageCount = std::clamp(3U, offered.minImageCount, most),
                                        .imageFormat = format.format,
                                        .imageColorSpace = format.colorSpace,
                                        .imageExtent = extent,
                                        .imageArrayLayers = 1,
                                        .imageUsage = usage,
                                        .preTransform = offered.currentTransform,
                                        .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alphas & -alphas),
                                        .presentMode = mode,
                                        .clipped = VK_FALSE,  // a capture needs covered pixels too
                                        .oldSwapchain = swapchain_};
    VkSwapchainKHR made = VK_NULL_HANDLE;
    const VkResult result = vkCreateSwapchainKHR(device_->handle(), &info, nullptr, &made);
    vkDestroySwapchainKHR(device_->handle(), std::exchange(swapchain_, made), nullptr);
    if (result == VK_ERROR_OUT_OF_DATE_KHR) return false;
    check(result, "making the window's images");

    for (VkImage image : enumerate<VkImage>(vkGetSwapchainImagesKHR, device_->handle(), swapchain_))
        images_.push_back({std::make_shared<Texture>(device_, options, image, usage),
                           {device_, vkCreateSemaphore, vkDestroySemaphore,
                            VkSemaphoreCreateInfo{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}}});
    ready_ = {device_, vkCreateFence, vkDestroyFence, VkFenceCreateInfo{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}};
    builtFor_ = windowPixels;
    vsync_ = vsync;
    stale_ = false;
    return true;
}

// Some drivers grant an image at once, and leave the wait for the display to its fence.
bool Swapchain::awaitImage() {
    VkFence ready = ready_;
    if (hold_ == Hold::None) {
        const VkResult result =
            vkAcquireNextImageKHR(device_->handle(), swapchain_, timeoutNs, VK_NULL_HANDLE, ready, &index_);
        if (result == VK_TIMEOUT || result == VK_NOT_READY) return false;
        stale_ = result != VK_SUCCESS;
        if (result == VK_ERROR_OUT_OF_DATE_KHR) return false;
        check(result, "waiting for the window");
        hold_ = Hold::Granted;
    }
    if (hold_ == Hold::Granted) {
        const VkResult result = vkWaitForFences(device_->handle(), 1, &ready, VK_TRUE, timeoutNs);
        if (result == VK_TIMEOUT) return false;
        check(result, "waiting for the window");
        check(vkResetFences(device_->handle(), 1, &ready), "waiting for the window");
        hold_ = Hold::Ready;
    }
    return true;
}

std::optional<Swapchain::Turn> Swapchain::acquire(VkExtent2D windowPixels, bool vsync) {
    if (windowPixels.width == 0 || windowPixels.height == 0) return std::nullopt;
    stale_ |= windowPixels.width != builtFor_.width || windowPixels.height != builtFor_.height || vsync != vsync_;
    for (int attempt = 0; attempt < 2; ++attempt) {
        if (stale_ && !rebuild(windowPixels, vsync)) break;
        if (awaitImage()) return Turn{images_[index_].texture, images_[index_].drawn};
        if (!stale_) break;
    }
    return std::nullopt;
}

void Swapchain::present(Serial awaited) {
    // Vulkan does not tell when a frame is shown. But a wait ends because an earlier frame has got that far.
    std::uint64_t shownAge = vsync_ && blocks([&] { platform::awaitCompositor(window_, timeoutMs); }) ? 1 : 0;

    VkSemaphore drawn = images_[index_].drawn;
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &drawn,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain_,
                                .pImageIndices = &index_};
    const VkResult result = vkQueuePresentKHR(device_->queue(), &info);
    hold_ = Hold::None;
    images_[index_].lastPresent = ++presents_;
    stale_ |= result != VK_SUCCESS;
    if (result != VK_ERROR_OUT_OF_DATE_KHR) check(result, "showing a frame");

    if (blocks([&] { device_->waitUncounted(awaited); })) shownAge = 1;
    // An image comes back when the frame after its own takes its place on the screen.
    if (!stale_ && blocks([&] { awaitImage(); }) && hold_ == Hold::Ready)
        if (const std::uint64_t last = images_[index_].lastPresent; last > 0 && last < presents_)
            shownAge = std::max(shownAge, presents_ - last - 1);
    platform::noteShown(window_, shownAge);
}

}  // namespace corsac::gpu
