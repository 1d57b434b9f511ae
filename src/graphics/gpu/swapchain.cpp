#include "gpu/swapchain.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace corsac::gpu {

namespace {

// A hidden window may never be given an image, and the game must go on handling events.
constexpr std::uint64_t acquireTimeoutNs = 100'000'000;

// Colours are written as they are, so an sRGB format would brighten them.
VkSurfaceFormatKHR chooseFormat(VkPhysicalDevice adapter, VkSurfaceKHR surface) {
    for (const auto& format : enumerate<VkSurfaceFormatKHR>(vkGetPhysicalDeviceSurfaceFormatsKHR, adapter, surface))
        if ((format.format == VK_FORMAT_B8G8R8A8_UNORM || format.format == VK_FORMAT_R8G8B8A8_UNORM) &&
            format.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR)
            return format;
    fail("the display offers no format of 8 bits a channel; set it to 24-bit colour, or run with --headless");
}

VkPresentModeKHR chooseMode(VkPhysicalDevice adapter, VkSurfaceKHR surface, bool vsync) {
    const auto offered = enumerate<VkPresentModeKHR>(vkGetPhysicalDeviceSurfacePresentModesKHR, adapter, surface);
    if (!vsync)
        for (const VkPresentModeKHR mode : {VK_PRESENT_MODE_IMMEDIATE_KHR, VK_PRESENT_MODE_MAILBOX_KHR})
            if (std::ranges::count(offered, mode)) return mode;
    return VK_PRESENT_MODE_FIFO_KHR;
}

}  // namespace

Swapchain::Surface::Surface(const SurfaceMaker& make)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a handle, which is a pointer only in name
    : instance(Instance::shared()), handle(reinterpret_cast<VkSurfaceKHR>(make(instance->handle()))) {}

Swapchain::Surface::~Surface() { vkDestroySurfaceKHR(instance->handle(), handle, nullptr); }

Swapchain::Swapchain(const SurfaceMaker& makeSurface)
    : surface_(makeSurface), device_(Device::shared(surface_.handle)) {
    const Adapter& adapter = device_->adapter();
    VkBool32 presents = VK_FALSE;
    vkGetPhysicalDeviceSurfaceSupportKHR(adapter.handle, adapter.queueFamily, surface_.handle, &presents);
    if (!presents || !adapter.hasSwapchain)
        fail("{} cannot draw to this display; choose another device with --device", adapter.report.name);
    for (auto& semaphore : acquired_) semaphore = makeSemaphore();
}

Swapchain::~Swapchain() {
    destroyImages();
    vkDestroySwapchainKHR(device_->handle(), swapchain_, nullptr);
}

Owned<VkSemaphore> Swapchain::makeSemaphore() const {
    return {device_, vkCreateSemaphore, vkDestroySemaphore,
            VkSemaphoreCreateInfo{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO}};
}

void Swapchain::destroyImages() {
    vkQueueWaitIdle(device_->queue());
    images_.clear();
    drawn_.clear();
    held_ = false;
}

bool Swapchain::rebuild(VkExtent2D windowPixels, bool vsync) {
    VkPhysicalDevice adapter = device_->adapter().handle;
    destroyImages();
    stale_ = true;
    const VkSurfaceFormatKHR format = chooseFormat(adapter, surface_.handle);
    const VkPresentModeKHR mode = chooseMode(adapter, surface_.handle, vsync);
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

    for (VkImage image : enumerate<VkImage>(vkGetSwapchainImagesKHR, device_->handle(), swapchain_)) {
        images_.push_back(std::make_shared<Texture>(device_, options, image, usage));
        drawn_.push_back(makeSemaphore());
    }
    builtFor_ = windowPixels;
    vsync_ = vsync;
    stale_ = false;
    return true;
}

std::optional<Swapchain::Turn> Swapchain::acquire(VkExtent2D windowPixels, bool vsync) {
    if (windowPixels.width == 0 || windowPixels.height == 0) return std::nullopt;
    stale_ |= windowPixels.width != builtFor_.width || windowPixels.height != builtFor_.height || vsync != vsync_;
    if (held_ && !stale_) return Turn{images_[index_], VK_NULL_HANDLE, drawn_[index_]};
    for (int attempt = 0; attempt < 2; ++attempt) {
        if (stale_ && !rebuild(windowPixels, vsync)) break;
        VkSemaphore acquired = acquired_[turns_ % gfx::framesInFlight];
        const VkResult result =
            vkAcquireNextImageKHR(device_->handle(), swapchain_, acquireTimeoutNs, acquired, VK_NULL_HANDLE, &index_);
        if (result == VK_TIMEOUT || result == VK_NOT_READY) break;
        stale_ = result != VK_SUCCESS;
        if (result == VK_ERROR_OUT_OF_DATE_KHR) continue;
        check(result, "waiting for the window");
        ++turns_;
        held_ = true;
        return Turn{images_[index_], acquired, drawn_[index_]};
    }
    return std::nullopt;
}

void Swapchain::present() {
    VkSemaphore drawn = drawn_[index_];
    const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                .waitSemaphoreCount = 1,
                                .pWaitSemaphores = &drawn,
                                .swapchainCount = 1,
                                .pSwapchains = &swapchain_,
                                .pImageIndices = &index_};
    const VkResult result = vkQueuePresentKHR(device_->queue(), &info);
    held_ = false;
    stale_ |= result != VK_SUCCESS;
    if (result != VK_ERROR_OUT_OF_DATE_KHR) check(result, "showing a frame");
}

}  // namespace corsac::gpu
