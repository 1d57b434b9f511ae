#include "passes/span_values.hpp"

#include <algorithm>

namespace corsac::render {

using std::uint32_t;

uint32_t valueSetCapacity(const Encoder& encoder, const draw::Shading* shading,
                          std::span<const draw::BatchSpan> spans) {
    // Some devices take larger blocks, but keep only this much where a shader reads it quickly.
    constexpr std::uint64_t mostBytes = 65536;
    const auto differs = [&](const draw::BatchSpan& span) { return span.firstByte != shading->firstByte; };
    if (!shading || !shading->program || std::ranges::none_of(spans, differs) || shading->program->blockBytes == 0)
        return 0;
    return std::min(encoder.stores.device->info().maxUniformBytes, mostBytes) / shading->program->blockBytes;
}

std::size_t bindValueSets(Encoder& encoder, const draw::Shading& shading, std::span<const draw::BatchSpan> spans,
                          uint32_t capacity) {
    const std::size_t bytes = shading.program->blockBytes;
    gfx::Slice block = encoder.stores.stream.allocate(capacity * bytes);
    auto* const to = block.as<std::byte>();
    std::size_t count = 0, sets = 0;
    for (; count < spans.size(); ++count) {
        if (count > 0 && !startsValueSet(spans, count)) continue;
        if (sets == capacity) break;
        std::memcpy(to + bytes * sets++, &encoder.frame.shaderValues[spans[count].firstByte], bytes);
    }
    // The binding must be as long as the array, but the part that is not read can hold other things.
    encoder.call.bindings[ShaderSet] = encoder.shadingInputs(shading, block);
    encoder.stores.stream.shrink(block, bytes * sets);
    return count;
}

}  // namespace corsac::render
