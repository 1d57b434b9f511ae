#include "base/fail.hpp"
#include "gfx/format.hpp"
#include "gfx/reflect.hpp"
#include "gfx/state.hpp"

#include <algorithm>
#include <mutex>

namespace corsac::gfx {

namespace {

auto placeOf(const Slot& slot) { return std::tuple(slot.set, slot.binding, slot.element); }

auto typeOf(const Slot& slot) {
    return std::tuple(slot.kind, slot.textureKind, slot.scalar, slot.multisampled, slot.shadow, slot.format);
}

// Adds a fragment stage to what the vertex stage declares.
void link(const std::string& name, Reflection& program, const std::vector<Variable>& varyings, Reflection fragment) {
    for (const Variable& input : fragment.inputs)
        if (std::ranges::none_of(varyings, [&](const Variable& output) {
                return output.location == input.location && output.scalar == input.scalar &&
                       output.components >= input.components;
            }))
            fail("gfx: the fragment stage of the program '{}' reads {} as {} {}s at location {}, and its vertex stage "
                 "has no such output; declare it alike in both",
                 name, input.name, input.components, nameOf(input.scalar), input.location);
    program.outputs = std::move(fragment.outputs);
    std::ranges::move(fragment.slots, std::back_inserter(program.slots));
    if (fragment.pushBytes <= program.pushBytes) return;
    program.pushBytes = fragment.pushBytes;
    program.pushMembers = std::move(fragment.pushMembers);
}

// Both stages may declare a slot, and one may declare a buffer twice to read it in two ways.
std::vector<Slot> merged(const std::string& name, std::vector<Slot> slots) {
    std::ranges::stable_sort(slots, {}, placeOf);
    std::vector<Slot> unique;
    for (Slot& slot : slots) {
        if (unique.empty() || placeOf(unique.back()) != placeOf(slot)) {
            unique.push_back(std::move(slot));
            continue;
        }
        Slot& kept = unique.back();
        if (typeOf(kept) != typeOf(slot))
            fail("gfx: the program '{}' has both {} and {} at set {}, binding {}; give each its own binding", name,
                 kept.name, slot.name, slot.set, slot.binding);
        slot.writes = kept.writes |= slot.writes;
        if (slot.bytes > kept.bytes) kept = std::move(slot);
    }
    return unique;
}

std::uint32_t shapeOf(std::span<const Slot> slots) {
    const auto partOf = [](const Slot& slot) {
        return std::tuple(slot.binding, slot.element, slot.writes, slot.bytes, typeOf(slot));
    };
    using Shape = std::vector<decltype(partOf(slots[0]))>;
    Shape shape;
    std::ranges::transform(slots, std::back_inserter(shape), partOf);

    static std::mutex mutex;
    static std::map<Shape, std::uint32_t> numbers;
    const std::lock_guard lock(mutex);
    return numbers.emplace(std::move(shape), numbers.size() + 1).first->second;
}

}  // namespace

Program::Program(const ProgramOptions& options) : data_(std::make_shared<ProgramState>()) {
    const auto& [name, vertex, fragment, compute] = options;
    if (compute.empty() ? vertex.empty() : !vertex.empty() || !fragment.empty())
        fail("gfx: the program '{}' has the wrong stages; give it a vertex stage, with or without a fragment stage, or "
             "a compute stage alone",
             name);
    Reflection& found = data_->reflection;
    found = compute.empty() ? reflect(name, ShaderStage::Vertex, vertex) : reflect(name, ShaderStage::Compute, compute);
    const std::vector<Variable> varyings = std::exchange(found.outputs, {});
    if (!fragment.empty()) link(name, found, varyings, reflect(name, ShaderStage::Fragment, fragment));
    if (found.pushBytes > maxPushBytes)
        fail("gfx: the program '{}' has {} bytes of push constants; use at most {}, and a uniform block for the rest",
             name, found.pushBytes, maxPushBytes);
    found.slots = merged(name, std::move(found.slots));

    for (int set = 0; set < maxSets; ++set) {
        const std::span<const Slot> slots(std::ranges::lower_bound(found.slots, set, {}, &Slot::set),
                                          std::ranges::upper_bound(found.slots, set, {}, &Slot::set));
        data_->sets[set] = {slots, shapeOf(slots)};
    }
    data_->name = name;
    data_->vertex.assign(vertex.begin(), vertex.end());
    data_->fragment.assign(fragment.begin(), fragment.end());
    data_->compute.assign(compute.begin(), compute.end());
}

const Reflection& Program::reflection() const {
    if (!data_) fail("gfx: the program is a default-constructed handle; make one from its stages");
    return data_->reflection;
}

const Slot* Program::slot(std::string_view name) const {
    const std::vector<Slot>& slots = reflection().slots;
    const auto found = std::ranges::find(slots, name, &Slot::name);
    return found == slots.end() ? nullptr : &*found;
}

}  // namespace corsac::gfx
