#pragma once

#include "gpu/resources.hpp"

#include <corsac/window.hpp>

namespace corsac::gpu {

// A window's surface and the images shown on it.
class Swapchain {
public:
    // One image, from acquire until present.
    struct Turn {
        std::shared_ptr<Texture> image;
        VkSemaphore drawn;  // the submission that draws it signals this
    };

    explicit Swapchain(Window window);
    ~Swapchain();

    const DevicePtr& device() const { return device_; }

    // Rebuilds the images if the window has changed. Gives nothing if there is nothing to draw to just now, as when
    // the window is minimised. An image that was not presented is given again.
    std::optional<Turn> acquire(VkExtent2D windowPixels, bool vsync);
    // Shows the image, and then waits for the submission `awaited` and for the next image.
    void present(Serial awaited);

private:
    struct Surface {
        explicit Surface(const Window& window);
        ~Surface();
        Surface(const Surface&) = delete;
        Surface& operator=(const Surface&) = delete;

        std::shared_ptr<Instance> instance;
        VkSurfaceKHR handle;
    };

    struct Image {
        std::shared_ptr<Texture> texture;
        Owned<VkSemaphore> drawn;
        std::uint64_t lastPresent = 0;  // as `presents_` counts them
    };

    // Of the image at `index_`. The display may still be reading an image that Vulkan has granted.
    enum class Hold : std::uint8_t { None, Granted, Ready };

    void openOn(const DevicePtr& device);
    void close();
    bool rebuild(VkExtent2D windowPixels, bool vsync);
    void destroyImages();
    bool awaitImage();

    Window window_;
    Surface surface_;
    DevicePtr device_;
    VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
    std::vector<Image> images_;
    Owned<VkFence> ready_;
    Hold hold_ = Hold::None;
    std::uint32_t index_ = 0;
    std::uint64_t presents_ = 0;
    VkExtent2D builtFor_{};
    bool vsync_ = true, stale_ = true;
};

}  // namespace corsac::gpu
