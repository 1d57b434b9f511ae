#pragma once

// What is impossible is refused here, before a backend sees it. Each error says which part is at fault.

#include "gfx/device.hpp"

namespace corsac::gfx {

void checkTexture(const DeviceInfo& device, const TextureOptions& texture);
// Gives the size of its targets, and fills in their formats.
Size checkPass(const DeviceInfo& device, const Pass& pass, TargetFormats& formats);
void checkState(const RenderState& state, const TargetFormats& targets, bool depthIsReadOnly);
// The binding has a buffer or a texture, unless the slot is a sampler's.
void checkBinding(const DeviceInfo& device, const ProgramState& program, const Slot& slot, const Binding& binding);

// `what` names it in the error. Its offset must be a multiple of `alignment`, and it must hold at least `bytes`.
BufferState& checkSlice(std::string_view what, const Slice& slice, std::uint64_t alignment, std::uint64_t bytes);
// For a copy from the texture, or to it.
TextureState& checkRegion(const Texture& texture, const Region& region, bool written);
// Likewise where the other side is a buffer, as in Commands::copy. Gives the bytes that it needs.
std::uint64_t checkTexels(const Texture& texture, const Region& region, bool written, int rowTexels);

inline PipelineKey keyOf(const DrawCall& call, const TargetFormats& targets) {
    const RenderState& state = call.state;
    return {call.constants, call.layout.data(), targets,         state.topology,
            state.blend,    state.colorMask,    state.wireframe, state.alphaToCoverage};
}

// Finds the program's pipeline for that key, or checks the combination and adds one, which is not yet compiled.
Pipeline& pipelineFor(const DeviceInfo& device, const Program& program, const PipelineKey& key, bool computes);

}  // namespace corsac::gfx
