// GPUs and displays that this machine lacks, made by standing in for volk's pointers.

#include "base/settings.hpp"
#include "desktop/presenting.hpp"
#include "gpu/instance.hpp"
#include "gpu/open.hpp"
#include "support/display.hpp"
#include "support/expect.hpp"

#include <corsac/window.hpp>

#include <chrono>
#include <cstring>
#include <thread>
#include <utility>

namespace corsac::gpu {

namespace {

// Puts `stand` in the place of one of volk's pointers while it lasts.
template <auto* function>
class Mock {
public:
    using Function = std::remove_pointer_t<decltype(function)>;

    explicit Mock(Function stand) { real = std::exchange(*function, stand); }
    ~Mock() { *function = real; }
    Mock(const Mock&) = delete;
    Mock& operator=(const Mock&) = delete;

    static inline Function real;
};

void drawFrame(gfx::Queue& queue, const Window& window) {
    queue.begin();
    EXPECT_TRUE(queue.acquire(window.pixelSize(), true));
    queue.submit();
    queue.present();
}

struct Gpu {
    const char* name;
    VkPhysicalDeviceType type;
    std::uint32_t version = VK_API_VERSION_1_3;
    bool opens = true, makesSwapchains = true;
};

// It has two devices, which are this machine's own as two instances see it.
class Laptop : public testing::Test {
protected:
    Laptop() {
        gpus = {{{"Discrete", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU},
                 {"Integrated", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU}}};
        handles = {enumerate<VkPhysicalDevice>(devices_.real, instance_->handle()).front(),
                   enumerate<VkPhysicalDevice>(devices_.real, other_.handle()).front()};
    }
    ~Laptop() override { settings() = before_; }

    static Gpu& gpuOf(VkPhysicalDevice handle) { return gpus[handle == handles[0] ? 0 : 1]; }

    std::string chosenForWindow() {
        const auto queue = openQueue(&window_);
        drawFrame(*queue, window_);
        return queue->device()->info().name;
    }

    static inline std::array<Gpu, 2> gpus;

private:
    static inline std::array<VkPhysicalDevice, 2> handles;
    static inline const Gpu* opened;

    // The validation layers would object to the second instance.
    Settings before_ = std::exchange(settings(), {});
    Display display_;
    Window window_{{.width = 32, .height = 32}};
    Instance other_;
    std::shared_ptr<Instance> instance_ = Instance::shared();

    Mock<&vkEnumeratePhysicalDevices> devices_{[](VkInstance, std::uint32_t* count, VkPhysicalDevice* found) {
        *count = handles.size();
        if (found) std::ranges::copy(handles, found);
        return VK_SUCCESS;
    }};
    Mock<&vkGetPhysicalDeviceProperties> properties_{[](VkPhysicalDevice handle, VkPhysicalDeviceProperties* found) {
        Mock<&vkGetPhysicalDeviceProperties>::real(handle, found);
        const Gpu& gpu = gpuOf(handle);
        std::snprintf(found->deviceName, sizeof found->deviceName, "%s", gpu.name);
        found->deviceType = gpu.type;
        found->apiVersion = gpu.version;
    }};
    Mock<&vkCreateDevice> opening_{[](VkPhysicalDevice handle, auto... rest) {
        opened = &gpuOf(handle);
        return opened->opens ? Mock<&vkCreateDevice>::real(handle, rest...) : VK_ERROR_INITIALIZATION_FAILED;
    }};
    Mock<&vkGetDeviceProcAddr> functions_{[](VkDevice device, const char* name) {
        const PFN_vkCreateSwapchainKHR refuse = [](auto...) { return VK_ERROR_INITIALIZATION_FAILED; };
        return std::strcmp(name, "vkCreateSwapchainKHR") == 0 && !opened->makesSwapchains
                   ? reinterpret_cast<PFN_vkVoidFunction>(refuse)
                   : Mock<&vkGetDeviceProcAddr>::real(device, name);
    }};
};

}  // namespace

TEST_F(Laptop, UsesTheDeviceThatTheSystemListsFirst) {
    EXPECT_EQ(chosenForWindow(), "Discrete");
    std::swap(gpus[0], gpus[1]);
    EXPECT_EQ(chosenForWindow(), "Integrated");
}

TEST_F(Laptop, TriesTheNextDeviceIfOneCannotMakeASwapchain) {
    gpus[0].makesSwapchains = false;
    EXPECT_EQ(chosenForWindow(), "Integrated");
    EXPECT_EQ(openQueue()->device()->info().name, "Discrete");

    settings().device = "discrete";
    EXPECT_TRUE(failsWith("making the window's images", [&] { chosenForWindow(); }));
}

TEST_F(Laptop, TriesTheNextDeviceIfOneCannotBeOpenedAndSaysWhyNoneCould) {
    gpus[0].opens = false;
    EXPECT_EQ(chosenForWindow(), "Integrated");
    gpus[1].makesSwapchains = false;
    EXPECT_TRUE(failsWith("0: Discrete (Vulkan gave error -3 while opening the device), 1: Integrated (Vulkan gave "
                          "error -3 while making the window's images)",
                          [&] { chosenForWindow(); }));
}

TEST_F(Laptop, SaysOnceThatAnOldGpuLeavesOnlySoftware) {
    gpus[0].version = VK_API_VERSION_1_2;
    const auto printed = [&] {
        testing::internal::CaptureStderr();
        chosenForWindow();
        return testing::internal::GetCapturedStderr();
    };
    EXPECT_EQ(printed().find("corsac:"), std::string::npos);
    gpus[1] = {"llvmpipe", VK_PHYSICAL_DEVICE_TYPE_CPU};
    const std::string warning =
        "Discrete (Vulkan 1.2.0) cannot be used: it lacks Vulkan 1.3. The game is drawn by llvmpipe";
    EXPECT_NE(printed().find(warning), std::string::npos);
    EXPECT_EQ(printed().find(warning), std::string::npos);
}

TEST(Vsync, WaitsForTheDisplayBeforeInputIsPolledAndMeasuresTheLatency) {
    const Display display;
    Window window({.width = 32, .height = 32});
    const auto queue = openQueue(&window);
    static std::string calls;
    calls.clear();
    const Mock<&vkAcquireNextImageKHR> acquiring([](auto... arguments) {
        calls += " wait";
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        return Mock<&vkAcquireNextImageKHR>::real(arguments...);
    });
    const Mock<&vkQueuePresentKHR> presenting([](auto... arguments) {
        calls += " present";
        return Mock<&vkQueuePresentKHR>::real(arguments...);
    });
    EXPECT_FALSE(platform::inputLatencyMs(window));
    for (int frame = 0; frame < 3; ++frame) {
        calls += " poll";
        window.pollEvents();
        drawFrame(*queue, window);
    }
    EXPECT_EQ(calls, " poll wait present wait poll present wait poll present wait");
    EXPECT_GE(platform::inputLatencyMs(window), 10);
}

TEST(Vsync, GoesOnWhileTheDisplayKeepsAnImageThatWasGranted) {
    const Display display;
    const Window window({.width = 32, .height = 32});
    const auto queue = openQueue(&window);
    {
        const Mock<&vkWaitForFences> busy([](auto...) { return VK_TIMEOUT; });
        for (int frame = 0; frame < 3; ++frame) {
            queue->begin();
            EXPECT_FALSE(queue->acquire(window.pixelSize(), true));
            queue->submit();
            queue->present();
        }
    }
    drawFrame(*queue, window);
}

}  // namespace corsac::gpu
