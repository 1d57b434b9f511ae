// Passes, draw calls and dispatches.

#include "gfx/commands.hpp"

#include "base/fail.hpp"
#include "gfx/checks.hpp"

#include <algorithm>

namespace corsac::gfx {

using std::uint32_t, std::uint64_t;

namespace {

PixelRect clipped(const PixelRect& rect, Size size) {
    const auto edge = [](std::int64_t at, int low, int high) { return int(std::clamp<std::int64_t>(at, low, high)); };
    const int x = edge(rect.x, 0, size.width), y = edge(rect.y, 0, size.height);
    return {x, y, edge(std::int64_t{rect.x} + rect.width, x, size.width) - x,
            edge(std::int64_t{rect.y} + rect.height, y, size.height) - y};
}

bool isEmpty(const PixelRect& rect) { return rect.width == 0 || rect.height == 0; }

bool drawsInto(const Pass& pass, const Texture& texture) {
    return (pass.depth.image.texture == texture && !pass.depth.readOnly) ||
           std::ranges::any_of(pass.colors, [&](const ColorTarget& color) {
               return color.image.texture == texture || color.resolve.texture == texture;
           });
}

// Takes over a match that an earlier list left, or adds one.
BindingsState::Match& matchOf(BindingsState& bindings, Stamp list, uint32_t shape) {
    const auto fits = [&](const BindingsState::Match& match) { return match.list != list || match.shape == shape; };
    if (fits(bindings.first)) return bindings.first;
    const auto found = std::ranges::find_if(bindings.more, fits);
    return found != bindings.more.end() ? *found : bindings.more.emplace_back();
}

}  // namespace

template <class Handle>
void Commands::read(const Handle& handle) {
    if (std::exchange(handle.data()->readIn, stepStamp_) != stepStamp_)
        list_.uses.push_back({handle.data(), std::is_same_v<Handle, Texture>, Access::Read});
}

void Commands::beginPass(Pass pass) {
    requirePass("begin a pass", false);
    size_ = checkPass(device_->info(), pass, targets_);
    startStep(true);
    const auto add = [&](const TargetImage& image, Load load) {
        if (image.texture)
            use(image.texture, Access::Target, {{0, 0, size_.width, size_.height}, image.level, image.layer},
                load != Load::Keep);
    };
    for (const ColorTarget& color : pass.colors) {
        add(color.image, color.load);
        add(color.resolve, Load::Discard);
    }
    if (!pass.depth.readOnly)
        add(pass.depth.image, pass.depth.load);
    else if (pass.depth.image.texture)
        read(pass.depth.image.texture);
    list_.commands.emplace_back(command::BeginPass{uint32_t(list_.passes.size()), size_});
    list_.passes.push_back(std::move(pass));
    inPass_ = true;
}

void Commands::endPass() {
    requirePass("end a pass");
    list_.commands.emplace_back(command::EndPass{});
    inPass_ = false;
}

void Commands::clearColor(const PixelRect& rect, const Float4& color, int target) {
    requirePass("clear a rectangle");
    if (target < 0 || target >= int(list_.passes.back().colors.size()))
        fail("gfx: the pass has no colour target {} to clear; count its targets from 0", target);
    if (const PixelRect shown = clipped(rect, size_); !isEmpty(shown))
        list_.commands.emplace_back(command::ClearColor{shown, uint32_t(target), color});
}

void Commands::clearDepth(const PixelRect& rect, std::optional<float> depth, std::optional<std::uint8_t> stencil) {
    requirePass("clear a rectangle");
    const FormatInfo& format = infoOf(targets_.depth);
    if (!format.depth || list_.passes.back().depth.readOnly || (stencil && !format.stencil))
        fail("gfx: the pass has no {} that it can clear; give it one that is not read-only",
             stencil ? "stencil" : "depth target");
    if (depth && !(*depth >= 0 && *depth <= 1)) fail("gfx: cannot clear depth to {}; use 0 to 1", *depth);
    if (const PixelRect shown = clipped(rect, size_); !isEmpty(shown) && (depth || stencil))
        list_.commands.emplace_back(command::ClearDepth{shown, depth, stencil});
}

const Texture& Commands::blankFor(const Slot& slot) {
    const TextureOptions options{.format = slot.shadow                   ? Format::Depth32f
                                           : slot.scalar == Scalar::Uint ? Format::R32ui
                                                                         : Format::Rgba8,
                                 .kind = slot.textureKind,
                                 .layers = slot.textureKind == TextureKind::Cube ? 6 : 1,
                                 .samples = slot.multisampled ? 4 : 1,
                                 .target = slot.multisampled};
    if (slot.scalar == Scalar::Int) fail("gfx: no format holds the ints that {} reads; use a usampler", slot.name);
    for (const Texture& blank : blanks_)
        if (blank.data()->options == options) return blank;
    return blanks_.emplace_back(device_->createTexture(options));
}

uint32_t Commands::addSet(uint32_t set, const Bindings& bindings) {
    static constexpr Sampler plain{Filter::Nearest, Filter::Nearest, std::nullopt};
    static constexpr Sampler comparing{Filter::Nearest, Filter::Nearest, std::nullopt, {}, {}, {}, Compare::Never};
    ProgramState& program = *current_.pipeline->program;
    const auto first = uint32_t(list_.bound.size());
    const std::vector<Binding>& entries = bindings.data()->entries;
    auto entry = entries.begin();
    for (const Slot& slot : program.sets[set].slots) {
        const std::pair place(slot.binding, slot.element);
        while (entry != entries.end() && std::pair(entry->binding, entry->element) < place) ++entry;
        if (entry == entries.end() || std::pair(entry->binding, entry->element) != place)
            fail("gfx: nothing is bound to {} in the program '{}'; add binding {}, element {}, to set {}", slot.name,
                 program.name, slot.binding, slot.element, set);
        checkBinding(device_->info(), program, slot, *entry);
        if (slot.kind == SlotKind::Texture && !entry->texture)
            list_.bound.push_back({&*entry, blankFor(slot).data().get(), slot.shadow ? &comparing : &plain});
        else
            list_.bound.push_back({&*entry, entry->texture.data().get(), &entry->sampler});
    }
    list_.sets.push_back({bindings.data(), &program, set, first});
    return uint32_t(list_.sets.size() - 1);
}

void Commands::useSet(std::span<const Slot> slots, const BoundSet& set) {
    const Bound* bound = &list_.bound[set.first];
    for (const Slot& slot : slots) {
        const auto& [binding, texture, sampler] = *bound++;
        if (slot.kind < SlotKind::Texture) {
            const Slice& slice = binding->buffer;
            slot.writes ? use(slice.buffer, Access::Write, slice.offset, slice.offset + slice.size)
                        : read(slice.buffer);
        } else if (slot.writes) {
            use(binding->texture, Access::Write, binding->texture.whole(binding->level), false);
        } else if (texture->readIn != stepStamp_) {
            if (inPass_ && binding->texture && drawsInto(list_.passes.back(), binding->texture))
                fail("gfx: {} in the program '{}' reads {}, which its pass draws into; draw into another texture",
                     slot.name, current_.pipeline->program->name, describe(texture->options));
            read(binding->texture ? binding->texture : blankFor(slot));
        }
    }
}

void Commands::setBindings(uint32_t set, const Bindings& bindings) {
    const ProgramState& program = *current_.pipeline->program;
    const auto& [slots, shape] = program.sets[set];
    if (!bindings)
        fail("gfx: nothing is bound to {} in the program '{}'; give bindings for set {}", slots[0].name, program.name,
             set);
    BindingsState::Match& match = matchOf(*bindings.data(), listStamp_, shape);
    if (match.list != listStamp_) match = {listStamp_, 0, shape, addSet(set, bindings)};
    if (match.step != stepStamp_) useSet(slots, list_.sets[match.index]);
    match.step = stepStamp_;
    list_.commands.emplace_back(command::SetBindings{set, match.index});
    current_.bindings[set] = bindings.data().get();
}

void Commands::setProgram(const Program& program, const PipelineKey& key, const std::array<Bindings, maxSets>& bindings,
                          const PushConstants& push) {
    const bool sameProgram = current_.pipeline && current_.pipeline->program == program.data().get();
    if (!sameProgram || current_.pipeline->key != key) {
        Pipeline& pipeline = pipelineFor(device_->info(), program, key, !inPass_);
        if (std::exchange(pipeline.usedIn, listStamp_) != listStamp_) list_.pipelines.emplace_back(program, &pipeline);
        list_.commands.emplace_back(command::SetPipeline{&pipeline});
        const Pipeline* const last = std::exchange(current_.pipeline, &pipeline);
        if (last && !sameProgram) {
            // As in Vulkan, a set stays bound if the two programs agree on it, on those before it and on the push
            // block.
            const ProgramState &was = *last->program, &is = *pipeline.program;
            bool agree = was.reflection.pushBytes == is.reflection.pushBytes;
            if (!agree) current_.pushed = {};
            for (uint32_t set = 0; set < maxSets; ++set)
                if (!(agree &= was.sets[set].shape == is.sets[set].shape)) current_.bindings[set] = nullptr;
        }
    }

    const ProgramState& state = *program.data();
    for (uint32_t set = 0; set < maxSets; ++set)
        if (!state.sets[set].slots.empty() && (!bindings[set] || current_.bindings[set] != bindings[set].data().get()))
            setBindings(set, bindings[set]);

    const uint32_t bytes = state.reflection.pushBytes;
    if (bytes == 0 || (current_.pushed && std::memcmp(&list_.pushed[*current_.pushed], &push, bytes) == 0)) return;
    current_.pushed = uint32_t(list_.pushed.size());
    list_.pushed.insert(list_.pushed.end(), push.bytes.begin(), push.bytes.begin() + bytes);
    list_.commands.emplace_back(command::Push{*current_.pushed, bytes});
}

// Gives false if no pixel can be drawn.
bool Commands::setArea(const DrawCall& call) {
    const PixelRect all{0, 0, size_.width, size_.height};
    const command::SetArea area{call.viewport.value_or(all), call.scissor ? clipped(*call.scissor, size_) : all};
    if (call.viewport) {
        const auto& [x, y, width, height] = area.viewport;
        const int most = device_->info().maxSize;
        if (std::min(width, height) < 0 || std::max(width, height) > most || std::min(x, y) < -most ||
            std::max(x, y) >= most)
            fail("gfx: a viewport is {}x{} at {}, {}; keep its sides from 0 to {}, and its corner within that", width,
                 height, x, y, most);
    }
    if (isEmpty(area.viewport) || isEmpty(area.scissor)) return false;
    if (area.viewport != current_.area.viewport || area.scissor != current_.area.scissor)
        list_.commands.emplace_back(current_.area = area);
    return true;
}

void Commands::setVertices(const DrawCall& call) {
    const VertexLayoutState& layout = *call.layout.data();
    for (uint32_t index = 0; index < layout.buffers.size(); ++index) {
        if (layout.ends[index] == 0) continue;
        // How many records it reads is known unless they are chosen by a buffer.
        const auto& [stride, perInstance] = layout.buffers[index];
        uint64_t end = 1;
        if (!call.indirect && perInstance) end = uint64_t{call.firstInstance} + call.instances;
        if (!call.indirect && !perInstance && !call.indices) end = uint64_t{call.first} + call.count;
        const Slice& slice = call.vertices[index];
        BufferState& buffer = checkSlice(perInstance ? "instances" : "vertices", slice, layout.alignments[index],
                                         (end - 1) * stride + layout.ends[index]);
        command::SetVertices& current = current_.vertices[index];
        if (current.buffer == &buffer && current.offset == slice.offset) continue;
        read(slice.buffer);
        list_.commands.emplace_back(current = {index, &buffer, slice.offset});
    }
}

void Commands::setIndices(const DrawCall& call) {
    const uint64_t size = call.indexType == IndexType::Uint16 ? 2 : 4;
    BufferState& buffer =
        checkSlice("indices", call.indices, size, call.indirect ? size : size * (uint64_t{call.first} + call.count));
    // lavapipe 22.3 ignores the offset.
    if (call.indirect && call.indices.offset)
        fail("gfx: the indices of an indirect call start at byte {}; pass the whole buffer, and add to each `first`",
             call.indices.offset);
    command::SetIndices& current = current_.indices;
    if (current.buffer == &buffer && current.offset == call.indices.offset && current.type == call.indexType) return;
    read(call.indices.buffer);
    list_.commands.emplace_back(current = {&buffer, call.indices.offset, call.indexType});
}

void Commands::draw(const DrawCall& call) {
    requirePass("draw");
    if (call.indirect ? call.indirect.size == 0 : call.count == 0 || call.instances == 0) return;
    if (!setArea(call)) return;
    setProgram(call.program, keyOf(call, targets_), call.bindings, call.push);
    if (current_.state != call.state) {
        checkState(call.state, targets_, list_.passes.back().depth.readOnly);
        current_.state = call.state;
        list_.commands.emplace_back(command::SetState{call.state});
    }
    const bool indexed = static_cast<bool>(call.indices);
    if (call.layout.data()) setVertices(call);
    if (indexed) setIndices(call);
    if (!call.indirect) {
        list_.commands.emplace_back(
            command::Draw{indexed, {call.count, call.instances, call.first, call.baseVertex, call.firstInstance}});
        return;
    }

    const uint64_t stride = indexed ? sizeof(IndexedIndirectDraw) : sizeof(IndirectDraw);
    BufferState& buffer = checkSlice("indirect records", call.indirect, 4, stride);
    const uint64_t count = call.indirect.size / stride;
    if (call.indirect.size % stride || count > device_->info().maxIndirectDraws)
        fail("gfx: the slice for indirect records has {} bytes; give it 1 to {} whole records of {}",
             call.indirect.size, device_->info().maxIndirectDraws, stride);
    read(call.indirect.buffer);
    list_.commands.emplace_back(command::DrawIndirect{indexed, &buffer, call.indirect.offset, uint32_t(count)});
}

void Commands::check(DrawCall call, const TargetFormats& targets, Pass pass) {
    reset();
    call.viewport = call.scissor = std::nullopt;
    targets_ = targets;
    size_ = {1, 1};
    startStep(true);
    list_.passes.push_back(std::move(pass));
    inPass_ = true;
    draw(call);
    reset();
}

void Commands::dispatch(const Dispatch& dispatch) {
    requirePass("dispatch", false);
    const auto &groups = dispatch.groups, &most = device_->info().maxGroups;
    if (groups[0] > most[0] || groups[1] > most[1] || groups[2] > most[2])
        fail("gfx: a dispatch has {}x{}x{} groups; use at most {}x{}x{}", groups[0], groups[1], groups[2], most[0],
             most[1], most[2]);
    const Slice& indirect = dispatch.indirect;
    BufferState* buffer = indirect ? &checkSlice("a dispatch's groups", indirect, 4, sizeof groups) : nullptr;
    startStep(true);
    setProgram(dispatch.program, {.constants = dispatch.constants}, dispatch.bindings, dispatch.push);
    if (buffer) read(indirect.buffer);
    list_.commands.emplace_back(command::Compute{groups, buffer, indirect.offset});
}

}  // namespace corsac::gfx
