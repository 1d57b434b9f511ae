#include "love/graphics/shader_drawing.hpp"

#include "base/range_allocator.hpp"
#include "glsl/value_sets.hpp"

#include <algorithm>

namespace corsac::love {

namespace {

// A mesh needs a call of its own either way, so it gains less from an array.
constexpr int costOfMeshValues = 1, costOfQuadValues = 16, costOfArrayOfSets = 1024;

const gfx::Slot* firstSlotOf(const gfx::Program& program, Call::Set set) {
    const std::span<const gfx::Slot> slots = program.data()->sets[set].slots;
    return slots.empty() ? nullptr : slots.data();
}

}  // namespace

ShaderDrawing::ShaderDrawing(const ShaderBase& shader)
    : source(shader.program), program(source), mainTexture(firstSlotOf(source, Call::MainTextures)) {
    if (const gfx::Slot* block = firstSlotOf(source, Call::ShaderValues))
        setBytes = std::uint32_t(alignUp(std::max<std::uint64_t>(block->bytes, shader.values.size()), 16));
}

void ShaderDrawing::useArrayOfSets(const gfx::DeviceInfo& device) {
    constexpr std::uint64_t mostBytes = 1 << 16, mostSets = 1024, fewestSets = 16;
    const auto count = std::uint32_t(std::min(std::min(device.maxUniformBytes, mostBytes) / setBytes, mostSets));
    if (count < fewestSets) return;
    const gfx::ProgramState& stages = *source.data();
    program = gfx::Program({stages.name, glsl::withValueSets(stages.vertex, setBytes, count),
                            glsl::withValueSets(stages.fragment, setBytes, count)});
    setsUsed = capacity = count;
}

void ShaderDrawing::writeValues(Schedule& schedule, const ShaderBase& shader, bool isInBatch) {
    if (std::exchange(recording, schedule.recording()) != recording)
        valuesAreStale = true, setsUsed = capacity, changes = 0;
    if (!std::exchange(valuesAreStale, false) || setBytes == 0) return;
    if (capacity == 1 && (changes += isInBatch ? costOfQuadValues : costOfMeshValues) > costOfArrayOfSets)
        useArrayOfSets(schedule.device().info());
    if (!hasRoomForValues()) {
        sets = schedule.allocate(std::uint64_t{capacity} * setBytes);
        values = {{.buffer = sets}};
        setsUsed = 0;
    }
    std::ranges::copy(shader.values, sets.as() + std::size_t{setsUsed++} * setBytes);
}

}  // namespace corsac::love
