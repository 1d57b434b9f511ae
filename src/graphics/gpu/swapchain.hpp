#pragma once

#include "gpu/open.hpp"
#include "gpu/resources.hpp"

namespace corsac::gpu {

// A window's surface and the images shown on it.
class Swapchain {
public:
    // One image, from acquire until present.
    struct Turn {
        std::shared_ptr<Texture> image;
        VkSemaphore acquired;  // the submission that draws it waits for this, unless it is null
        VkSemaphore drawn;     // and signals this
    };

    explicit Swapchain(const SurfaceMaker& makeSurface);
    ~Swapchain();

    const DevicePtr& device() const { return device_; }

    // Rebuilds the images if the window has changed. Gives nothing if there is nothing to draw to just now, as when
    // the window is minimised. Call it after Queue::begin, whose wait frees the semaphore that it reuses.
    // An image that was not presented is given again, so a submission that gave it up must still wait for `acquired`.
    std::optional<Turn> acquire(VkExtent2D windowPixels, bool vsync);
    void present();

private:
    struct Surface {
        explicit Surface(const SurfaceMaker& make);
        ~Surface();
        Surface(const Surface&) = delete;
        Surface& operator=(const Surface&) = delete;

        std::shared_ptr<Instance> instance;
        VkSurfaceKHR handle;
    };

    bool rebuild(VkExtent2D windowPixels, bool vsync);
    void destroyImages();
    Owned<VkSemaphore> makeSemaphore() const;

    Surface surface_;
    DevicePtr device_;
    VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
    std::vector<std::shared_ptr<Texture>> images_;
    std::vector<Owned<VkSemaphore>> drawn_;
    std::array<Owned<VkSemaphore>, gfx::framesInFlight> acquired_;
    std::uint32_t index_ = 0, turns_ = 0;
    VkExtent2D builtFor_{};
    bool vsync_ = true, stale_ = true, held_ = false;
};

}  // namespace corsac::gpu
