#include "base/fail.hpp"
#include "gpu/barriers.hpp"
#include "gpu/encode.hpp"
#include "gpu/open.hpp"
#include "gpu/swapchain.hpp"

#include <algorithm>

namespace corsac::gpu {

namespace {

// What one submission in flight holds.
struct Submission {
    explicit Submission(const DevicePtr& device)
        : pool(device, vkCreateCommandPool, vkDestroyCommandPool,
               VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                       .queueFamilyIndex = device->adapter().queueFamily}),
          descriptors(device) {
        const VkCommandBufferAllocateInfo info{
            .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = pool, .commandBufferCount = 1};
        check(vkAllocateCommandBuffers(device->handle(), &info, &commands), "making a command buffer");
    }

    Owned<VkCommandPool> pool;
    VkCommandBuffer commands = VK_NULL_HANDLE;
    Descriptors descriptors;
    Owned<VkQueryPool> timer;
    std::uint32_t timerCapacity = 0;
    std::shared_ptr<gfx::Timings> timings;  // until they are read
    Serial serial = 0;
};

class Queue final : public gfx::Queue {
public:
    explicit Queue(const Window* window)
        : swapchain_(window ? std::make_unique<Swapchain>(*window) : nullptr),
          device_(swapchain_ ? swapchain_->device() : Device::shared()), general_(device_), commands_(device_) {
        while (submissions_.size() < gfx::framesInFlight) submissions_.emplace_back(device_);
    }

    const gfx::DevicePtr& device() const override { return general_; }
    Serial lastSerial() const override { return lastSerial_; }
    const std::string& failure() const override { return failure_; }

    gfx::Commands& begin() override {
        if (open_) fail("gfx: a submission is open already; call submit or abandon first");
        Submission& next = current();
        device_->waitFor(next.serial);
        read(next);
        check(vkResetCommandPool(device_->handle(), next.pool, 0), "starting a frame");
        next.descriptors.reset();
        const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
        check(vkBeginCommandBuffer(next.commands, &info), "starting a frame");
        turn_.reset();
        open_ = true;
        return commands_;
    }

    gfx::Texture acquire(Size pixels, bool vsync) override {
        requireOpen();
        if (swapchain_ && !turn_)
            turn_ = swapchain_->acquire({std::uint32_t(pixels.width), std::uint32_t(pixels.height)}, vsync);
        return turn_ ? gfx::Texture(turn_->image) : gfx::Texture();
    }

    void submit() override {
        requireOpen();
        gfx::CommandList& list = commands_.finish();
        try {
            prepare(device_, list, current().descriptors);
            if (list.timings) reserveTimer(list.timings->cpuMs.size());
        } catch (...) {
            send(list, false);
            throw;
        }
        send(list, true);
    }

    void abandon() override {
        requireOpen();
        send(commands_.finish(), false);
    }

    void present() override {
        if (!open_ && std::exchange(turn_, std::nullopt)) swapchain_->present(current().serial);
    }

    void readTimings() override {
        for (Submission& submission : submissions_)
            if (submission.timings && device_->finished(submission.serial)) read(submission);
    }

private:
    Submission& current() { return submissions_[count_ % submissions_.size()]; }
    void requireOpen() const {
        if (!open_) fail("gfx: no submission is open; call begin first");
    }

    void reserveTimer(std::uint32_t count) {
        Submission& submission = current();
        if (submission.timerCapacity >= count || !device_->limits().timestampComputeAndGraphics) return;
        submission.timer = {device_, vkCreateQueryPool, vkDestroyQueryPool,
                            VkQueryPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                                  .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                                  .queryCount = 2 * count}};
        submission.timerCapacity = 2 * count;
    }

    void send(gfx::CommandList& list, bool whole) {
        Submission& submission = current();
        VkCommandBuffer commands = submission.commands;
        const auto timings = whole ? list.timings : nullptr;
        VkQueryPool timer = timings ? VkQueryPool(submission.timer) : VK_NULL_HANDLE;
        if (timer) vkCmdResetQueryPool(commands, timer, 0, timings->cpuMs.size());
        encode(commands, list, whole ? &submission.descriptors : nullptr, timer);
        if (!whole) turn_.reset();
        if (turn_) {
            Barrier barrier;
            barrier.change(*turn_->image, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
            barrier.encode(commands);
        }

        open_ = false;
        try {
            check(vkEndCommandBuffer(commands), "ending a frame");
            lastSerial_ = submission.serial = device_->submit(commands, turn_ ? turn_->drawn : VK_NULL_HANDLE);
        } catch (const Error& error) {
            failure_ = error.message();
            turn_.reset();
            commands_.reset();
            throw;
        }
        // Only after the submission has its serial, by which what the list alone held is retired.
        commands_.reset();
        submission.timings = timings;
        ++count_;
    }

    void read(Submission& submission) const {
        const auto timings = std::exchange(submission.timings, nullptr);
        if (!timings) return;
        std::vector<std::uint64_t> ticks(timings->cpuMs.size());
        if (submission.timer)
            vkGetQueryPoolResults(device_->handle(), submission.timer, 0, ticks.size(), ticks.size() * sizeof ticks[0],
                                  ticks.data(), sizeof ticks[0], VK_QUERY_RESULT_64_BIT);
        std::uint64_t latest = 0;
        for (const std::uint64_t tick : ticks) {
            latest = std::max(latest, tick);
            timings->gpuMs.push_back(double(latest - ticks[0]) * device_->limits().timestampPeriod * 1e-6);
        }
        timings->ready = true;
    }

    std::unique_ptr<Swapchain> swapchain_;
    DevicePtr device_;
    gfx::DevicePtr general_;  // the same device
    gfx::Commands commands_;
    std::vector<Submission> submissions_;
    std::optional<Swapchain::Turn> turn_;
    std::size_t count_ = 0;
    Serial lastSerial_ = 0;
    bool open_ = false;
    std::string failure_;
};

}  // namespace

std::unique_ptr<gfx::Queue> openQueue(const Window* window) { return std::make_unique<Queue>(window); }

}  // namespace corsac::gpu
