#include "gfx/checks.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace corsac::gfx {

namespace {

void checkFormat(const DeviceInfo& device, Format format, bool FormatSupport::*use, std::string_view verb) {
    if (!(device.supportOf(format).*use))
        fail("gfx: {} cannot {} the format {}; choose another format", device.name, verb, infoOf(format).name);
}

// Gives its size.
Size checkTarget(const TargetImage& image, std::string_view role, bool depth) {
    if (!image.texture) fail("gfx: a pass has no texture for its {}; give it one", role);
    const TextureOptions& texture = image.texture.options();
    if (!texture.target) fail("gfx: {} is a pass's {}; make it with target = true", describe(texture), role);
    if (infoOf(texture.format).depth != depth)
        fail("gfx: {} cannot be a pass's {}; use a {} format", describe(texture), role, depth ? "depth" : "colour");
    const Region whole = image.texture.whole(image.level);
    if (image.layer < 0 || image.layer >= whole.layers)
        fail("gfx: {} has no layer {} to draw into; use 0 to {}", describe(texture), image.layer, whole.layers - 1);
    return {whole.rect.width, whole.rect.height};
}

void checkTargets(const DeviceInfo& device, const ProgramState& program, const PipelineKey& key) {
    const TargetFormats& targets = key.targets;
    if (device.sampleCount(targets.samples) != targets.samples)
        fail("gfx: {} cannot draw with {} samples; use {}", device.name, targets.samples,
             device.sampleCount(targets.samples));
    if (targets.depth != Format::None) {
        checkFormat(device, targets.depth, &FormatSupport::target, "draw into");
        if (!infoOf(targets.depth).depth)
            fail("gfx: {} cannot be a depth target; use a depth format", infoOf(targets.depth).name);
    }
    const auto hasAlpha = [](const Variable& output) {
        return output.location == 0 && output.components == 4 && output.scalar == Scalar::Float;
    };
    if (key.alphaToCoverage && std::ranges::none_of(program.reflection.outputs, hasAlpha))
        fail("gfx: the program '{}' has no alpha for alphaToCoverage; write a vec4 at location 0", program.name);
    for (int location = 0; location < maxTargets; ++location) {
        const Format format = targets.colors[location];
        if (format == Format::None) continue;
        checkFormat(device, format, &FormatSupport::target, "draw into");
        if (infoOf(format).depth || location >= device.maxTargets)
            fail("gfx: {} cannot be colour target {}; use at most {}, with colour formats", infoOf(format).name,
                 location, device.maxTargets);
        const auto output = std::ranges::find(program.reflection.outputs, location, &Variable::location);
        if (output == program.reflection.outputs.end()) continue;
        if (key.blend != BlendState{}) checkFormat(device, format, &FormatSupport::blended, "blend");
        if (output->scalar != infoOf(format).scalar)
            fail("gfx: the program '{}' writes {} as {}, and its target is {}; declare it as {}", program.name,
                 output->name, nameOf(output->scalar), infoOf(format).name, nameOf(infoOf(format).scalar));
    }
}

void checkInputs(const DeviceInfo& device, const ProgramState& program, const PipelineKey& key) {
    const std::span<const Attribute> attributes = key.layout ? key.layout->attributes : std::span<const Attribute>();
    for (const Variable& input : program.reflection.inputs) {
        const auto found = std::ranges::find(attributes, input.location, &Attribute::location);
        if (found == attributes.end())
            fail("gfx: the program '{}' reads {} at location {}, and the vertex layout has no attribute there; add one",
                 program.name, input.name, input.location);
        if (scalarOf(found->type) != input.scalar)
            fail("gfx: the program '{}' reads {} as {}, and the vertex layout gives {} at location {}; change one",
                 program.name, input.name, nameOf(input.scalar), nameOf(scalarOf(found->type)), input.location);
        if (!device.attributes[std::size_t(found->type)][found->components - 1])
            fail("gfx: {} cannot read {} components of the type at location {}; use 4", device.name, found->components,
                 input.location);
    }
    if (key.topology == Topology::Points && !program.reflection.writesPointSize)
        fail("gfx: the program '{}' draws points of no size; set gl_PointSize in its vertex stage", program.name);
    if (key.wireframe && !device.wireframe) fail("gfx: {} cannot draw wireframes; draw lines", device.name);
}

void checkLimits(const DeviceInfo& device, const ProgramState& program) {
    constexpr std::array names{"uniform blocks", "storage blocks", "samplers", "images"};
    for (std::size_t kind = 0; kind < names.size(); ++kind)
        if (const auto count = std::ranges::count(program.reflection.slots, SlotKind(kind), &Slot::kind);
            count > device.maxSlots[kind])
            fail("gfx: the program '{}' has {} {}, and {} takes {}; use fewer", program.name, count, names[kind],
                 device.name, device.maxSlots[kind]);
    const auto [x, y, z] = program.reflection.groupSize;
    const auto& most = device.maxGroupSize;
    if (std::uint32_t(x) > most[0] || std::uint32_t(y) > most[1] || std::uint32_t(z) > most[2] ||
        double(x) * y * z > device.maxGroupThreads)
        fail(
            "gfx: the program '{}' has groups of {}x{}x{}, and {} takes {} threads, within {}x{}x{}; make them smaller",
            program.name, x, y, z, device.name, device.maxGroupThreads, most[0], most[1], most[2]);
}

// Why the slot cannot take the texture, or nothing if it can.
std::string mismatchOf(const DeviceInfo& device, const Slot& slot, const Binding& binding) {
    const TextureOptions& texture = binding.texture.options();
    const FormatInfo& format = infoOf(texture.format);
    const Sampler& sampler = binding.sampler;
    // The layers of any texture but a volume can be read as an array.
    if (slot.textureKind != texture.kind &&
        (slot.textureKind != TextureKind::Array || texture.kind == TextureKind::Volume))
        return fmt::format("bind a {} texture", nameOf(slot.textureKind));
    if (slot.multisampled != (texture.samples > 1))
        return slot.multisampled ? "bind one with several samples" : "resolve its samples first";
    if (slot.scalar != format.scalar) return fmt::format("bind a format that holds {}s", nameOf(slot.scalar));
    if (slot.kind == SlotKind::StorageTexture) {
        if (!texture.storage) return "make it with storage = true";
        if (slot.format != texture.format) return fmt::format("bind the format {}", infoOf(slot.format).name);
        return binding.level >= 0 && binding.level < texture.levels ? "" : "choose a mip level that it has";
    }
    if (!texture.sampled) return "make it with sampled = true";
    if (slot.shadow && !format.depth) return "bind a depth format to a shadow sampler";
    if (slot.shadow != sampler.compare.has_value()) return "give `compare` to a shadow sampler, and to no other";
    const bool filters =
        sampler.minify == Filter::Linear || sampler.magnify == Filter::Linear || sampler.mipmaps == Filter::Linear;
    if (filters && !slot.shadow && !device.supportOf(texture.format).filtered)
        return "this device cannot filter that format, so use Filter::Nearest throughout";
    return {};
}

}  // namespace

void checkTexture(const DeviceInfo& device, const TextureOptions& texture) {
    const auto refuse = [&](std::string_view remedy) { fail("gfx: cannot make {}; {}", describe(texture), remedy); };
    const bool volume = texture.kind == TextureKind::Volume, cube = texture.kind == TextureKind::Cube;
    const int most = volume ? device.maxVolumeSize : device.maxSize;
    const int mostLayers = volume ? most : texture.kind == TextureKind::Array ? device.maxLayers : 1;
    if (texture.format == Format::None) refuse("give it a format");
    if (std::min(texture.width, texture.height) < 1 || std::max(texture.width, texture.height) > most)
        refuse(fmt::format("give it sides of 1 to {}", most));
    if (cube && (texture.width != texture.height || texture.layers != 6)) refuse("give it 6 square layers");
    if (!cube && (texture.layers < 1 || texture.layers > mostLayers))
        refuse(fmt::format("it has {} layers, so give it 1 to {}", texture.layers, mostLayers));
    const int levels = std::bit_width(unsigned(std::max({texture.width, texture.height, volume ? texture.layers : 1})));
    if (texture.levels < 1 || texture.levels > levels)
        refuse(fmt::format("it has {} mip levels, so give it 1 to {}", texture.levels, levels));
    if (device.sampleCount(texture.samples) != texture.samples)
        refuse(fmt::format("{} cannot draw with {} samples, so use {}", device.name, texture.samples,
                           device.sampleCount(texture.samples)));
    if (texture.samples > 1 && (!texture.target || texture.storage || texture.levels > 1 || cube || volume))
        refuse("only a 2D or array target with one mip level and no storage can have several samples");
    if (!texture.sampled && !texture.target && !texture.storage) refuse("make it sampled, a target, or storage");
    if (texture.sampled) checkFormat(device, texture.format, &FormatSupport::sampled, "sample");
    if (texture.target) checkFormat(device, texture.format, &FormatSupport::target, "draw into");
    if (texture.storage) checkFormat(device, texture.format, &FormatSupport::storage, "compute into");
}

Size checkPass(const DeviceInfo& device, const Pass& pass, TargetFormats& formats) {
    const TargetImage& depth = pass.depth.image;
    if (pass.colors.empty() && !depth.texture) fail("gfx: a pass has no target; give it a colour or a depth target");
    if (int(pass.colors.size()) > device.maxTargets)
        fail("gfx: a pass has {} colour targets, and {} takes {}; use fewer", pass.colors.size(), device.name,
             device.maxTargets);

    std::array<const TargetImage*, 2 * maxTargets + 1> seen{};
    std::size_t count = 0;
    Size size;
    const auto add = [&](const TargetImage& image, std::string_view role) {
        const Size own = checkTarget(image, role, &image == &depth);
        if (count == 0) size = own;
        if (own != size)
            fail("gfx: a pass has targets of {}x{} and of {}x{}; give them all one size", size.width, size.height,
                 own.width, own.height);
        for (const TargetImage* other : std::span(seen).first(count))
            if (other->texture == image.texture && other->layer == image.layer && other->level == image.level)
                fail("gfx: {} is a target of one pass twice; use it once", describe(image.texture.options()));
        seen[count++] = &image;
    };
    const auto addDrawn = [&](const TargetImage& image, std::string_view role) {
        add(image, role);
        const int samples = image.texture.options().samples;
        if (count == 1) formats.samples = std::uint8_t(samples);
        if (samples != formats.samples)
            fail("gfx: a pass has targets with {} and with {} samples; give them all one count", formats.samples,
                 samples);
        return image.texture.format();
    };

    formats = {};
    for (std::size_t i = 0; i < pass.colors.size(); ++i) {
        const auto& [image, load, clear, resolve] = pass.colors[i];
        const Format format = formats.colors[i] = addDrawn(image, "colour target");
        if (!resolve.texture) continue;
        add(resolve, "resolve target");
        if (formats.samples == 1 || resolve.texture.options().samples > 1 || resolve.texture.format() != format)
            fail("gfx: {} cannot be resolved into {}; resolve several samples into one, of the same format",
                 describe(image.texture.options()), describe(resolve.texture.options()));
    }
    if (depth.texture) formats.depth = addDrawn(depth, "depth target");
    if (!(pass.depth.clear >= 0 && pass.depth.clear <= 1))
        fail("gfx: a pass clears depth to {}; use 0 to 1", pass.depth.clear);
    if (pass.depth.readOnly && pass.depth.load != Load::Keep)
        fail("gfx: a pass clears or discards a read-only depth target; use Load::Keep");
    return size;
}

void checkState(const RenderState& state, const TargetFormats& targets, bool depthIsReadOnly) {
    const StencilState back = state.backStencil.value_or(state.stencil);
    if (state.usesDepth() && targets.depth == Format::None)
        fail("gfx: a draw call tests or writes depth, and its pass has no depth target; add one");
    if (state.usesStencil() && !infoOf(targets.depth).stencil)
        fail("gfx: a draw call uses the stencil, and its pass has none; add a depth target whose format has one");
    if (depthIsReadOnly && (state.depthWrite || state.stencil.writes() || back.writes()))
        fail("gfx: a draw call writes depth or stencil, and its pass has them read-only; draw it in another pass");
    if (!std::isfinite(state.depthBias + state.depthSlopeBias))
        fail("gfx: a draw call has a depth bias of {} and {}; use finite numbers", state.depthBias,
             state.depthSlopeBias);
}

void checkBinding(const DeviceInfo& device, const ProgramState& program, const Slot& slot, const Binding& binding) {
    const bool uniform = slot.kind == SlotKind::UniformBuffer, takesBuffer = slot.kind < SlotKind::Texture;
    if (takesBuffer ? !binding.buffer : binding.buffer || (!binding.texture && slot.kind != SlotKind::Texture))
        fail("gfx: {} in the program '{}' takes a {}; give one at set {}, binding {}", slot.name, program.name,
             takesBuffer ? "buffer" : "texture", slot.set, slot.binding);
    if (takesBuffer) {
        checkSlice(slot.name, binding.buffer, uniform ? device.uniformAlignment : device.storageAlignment,
                   std::max(slot.bytes, 1U));
        const std::uint64_t bytes = uniform ? slot.bytes : binding.buffer.size;
        if (const std::uint64_t most = uniform ? device.maxUniformBytes : device.maxStorageBytes; bytes > most)
            fail("gfx: {} in the program '{}' has {} bytes, and {} takes {}; make it smaller", slot.name, program.name,
                 bytes, device.name, most);
    } else if (binding.texture) {
        if (const std::string remedy = mismatchOf(device, slot, binding); !remedy.empty())
            fail("gfx: {} in the program '{}' cannot take {}; {}", slot.name, program.name,
                 describe(binding.texture.options()), remedy);
    }
}

BufferState& checkSlice(std::string_view what, const Slice& slice, std::uint64_t alignment, std::uint64_t bytes) {
    BufferState* buffer = slice.buffer.data().get();
    if (!buffer) fail("gfx: there is no buffer for {}; give one", what);
    if (slice.offset >= buffer->size || slice.size > buffer->size - slice.offset)
        fail("gfx: the slice for {} has {} bytes from {}, and its buffer has {}; keep it inside", what, slice.size,
             slice.offset, buffer->size);
    if (slice.offset & (alignment - 1))
        fail("gfx: the slice for {} starts at byte {}; start it at a multiple of {}", what, slice.offset, alignment);
    if (slice.size < bytes) fail("gfx: the slice for {} has {} bytes; give it at least {}", what, slice.size, bytes);
    return *buffer;
}

TextureState& checkRegion(const Texture& texture, const Region& region, bool written) {
    const Region whole = texture.whole(region.level);
    TextureState& state = *texture.data();
    const auto& [x, y, width, height] = region.rect;
    const auto within = [](int first, int count, int all) { return first >= 0 && count > 0 && first <= all - count; };
    if (!within(x, width, whole.rect.width) || !within(y, height, whole.rect.height) ||
        !within(region.layer, region.layers, whole.layers))
        fail("gfx: {}x{}x{} texels from {}, {}, {} are not in level {} of {}; keep a copy inside, and not empty", width,
             height, region.layers, x, y, region.layer, region.level, describe(state.options));
    const int block = infoOf(state.options.format).block;
    const auto aligned = [&](int first, int count, int all) {
        return first % block == 0 && (count % block == 0 || first + count == all);
    };
    if (block > 1 && !(aligned(x, width, whole.rect.width) && aligned(y, height, whole.rect.height)))
        fail("gfx: a copy cuts through the blocks of {}; use multiples of {}", describe(state.options), block);
    if (state.options.samples > 1)
        fail("gfx: {} has several samples, which cannot be copied; resolve it in a pass", describe(state.options));
    if (!(written ? state.copiesTo : state.copiesFrom))
        fail("gfx: this window's image cannot be copied {}; use a pass", written ? "to" : "from");
    return state;
}

std::uint64_t checkTexels(const Texture& texture, const Region& region, bool written, int rowTexels) {
    const TextureOptions& options = checkRegion(texture, region, written).options;
    const FormatInfo& format = infoOf(options.format);
    if (written && format.depth) fail("gfx: cannot copy bytes to {}; draw into it", describe(options));
    if (rowTexels && (rowTexels < region.rect.width || rowTexels % format.block))
        fail("gfx: rows of {} texels cannot start {} apart; use whole blocks, and at least the width",
             region.rect.width, rowTexels);
    const auto blocks = [&](int texels) { return (std::uint64_t(texels) + format.block - 1) / format.block; };
    const std::uint64_t rows = blocks(region.rect.height) * region.layers, width = blocks(region.rect.width);
    return ((rows - 1) * (rowTexels ? blocks(rowTexels) : width) + width) * format.bytes;
}

Pipeline& pipelineFor(const DeviceInfo& device, const Program& program, const PipelineKey& key, bool computes) {
    if (!program) fail("gfx: a {} has no program; give it one", computes ? "dispatch" : "draw call");
    ProgramState& state = *program.data();
    if (state.compute.empty() == computes)
        fail("gfx: the program '{}' has no {} stage; {} it", state.name, computes ? "compute" : "vertex",
             computes ? "draw with" : "dispatch");
    if (const auto found = state.pipelines.find(key); found != state.pipelines.end()) return found->second;
    checkLimits(device, state);
    if (!computes) {
        checkTargets(device, state, key);
        checkInputs(device, state, key);
    }
    return state.pipelines.emplace(key, Pipeline{&state, key}).first->second;
}

}  // namespace corsac::gfx
