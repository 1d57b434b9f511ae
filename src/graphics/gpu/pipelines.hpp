#pragma once

#include "gpu/device.hpp"

#include <mutex>

namespace corsac::gpu {

// The slot of a set whose offset is given when the set is bound: its first uniform buffer, unless that is an array. One
// for each set keeps a program within the eight that every device allows.
const gfx::Slot* dynamicSlotOf(std::span<const gfx::Slot> slots);

// A program's shader modules and layouts. Sets of one shape have layouts that are defined alike, so one descriptor set
// serves every program that has that shape.
struct Program final : gfx::BackendObject {
    Program(const DevicePtr& device, const gfx::ProgramState& program);
    // Once a Pipeline has been made of it.
    static const Program& of(const gfx::ProgramState& program) { return static_cast<Program&>(*program.backend); }

    VkPipelineBindPoint bindPoint;
    VkShaderStageFlags stages;
    std::vector<std::pair<VkShaderStageFlagBits, Owned<VkShaderModule>>> modules;
    std::array<Owned<VkDescriptorSetLayout>, gfx::maxSets> sets;
    Owned<VkPipelineLayout> layout;
};

class Pipeline final : public gfx::BackendObject {
public:
    // Makes it, and its program's modules, if they are new. It compiles nothing.
    static Pipeline& of(const DevicePtr& device, gfx::Pipeline& pipeline);
    // Compiles those that are not ready, side by side, and waits for any that a worker has started.
    static void finish(std::span<Pipeline* const> pipelines);

    Pipeline(DevicePtr device, const gfx::Pipeline& source);
    ~Pipeline() override;

    void compileAhead(JobQueue& workers);
    bool isReady() const { return ready_; }
    // Once it is ready.
    VkPipeline handle() const { return handle_; }

private:
    // What a worker holds, which may outlive the pipeline.
    struct Job {
        std::mutex mutex;
        Pipeline* pipeline = nullptr;  // null once it is gone
        void run();
    };

    VkResult create();

    DevicePtr device_;
    const gfx::Pipeline& source_;
    std::shared_ptr<Job> job_ = std::make_shared<Job>();
    VkPipeline handle_ = VK_NULL_HANDLE;  // this and the result are under the job's mutex until it is ready
    VkResult result_ = VK_SUCCESS;
    bool queued_ = false, ready_ = false;
};

}  // namespace corsac::gpu
