#include <corsac/raw_draw.hpp>

#include "api/draw_impl.hpp"
#include "base/fail.hpp"
#include "base/range_allocator.hpp"
#include "draw2d/texture_store.hpp"
#include "frame/numbers.hpp"
#include "frame/optics.hpp"
#include "gfx/checks.hpp"
#include "gfx/ranges.hpp"
#include "gfx/uploads.hpp"
#include "glsl/program.hpp"

#include <algorithm>

namespace corsac {

struct api::RawState {
    explicit RawState(const gfx::DevicePtr& device) : checker(device) {}

    gfx::Commands checker;  // never submitted
    gfx::Buffer shared;     // that RawDraw::copy is filling
};

namespace {

constexpr std::uint64_t maxBufferBytes = 1 << 30, sharedBufferBytes = 256 << 10;

// What is kept with each resource that a game holds.
struct Note {
    draw::Stamp owner = 0, drawnIn = 0;
    gfx::BufferContents contents;
    bool borrowed = false;  // from textureOf
    std::weak_ptr<draw::Storage> storage;
};

template <class Handle>
Note& addNote(const Draw::Impl& owner, const Handle& handle) {
    const auto note = std::make_shared<Note>(Note{.owner = owner.recorder.context.id()});
    handle.data()->note = note;
    return *note;
}

template <class Handle>
Note& noteOf(const char* call, const Draw::Impl& owner, const Handle& handle) {
    const char* kind = std::is_same_v<Handle, gfx::Buffer> ? "buffer" : "texture";
    if (!handle) fail("{}: the {} is empty; get one from RawDraw", call, kind);
    auto* note = static_cast<Note*>(handle.data()->note.get());
    if (!note || note->owner != owner.recorder.context.id())
        fail("{}: a {} belongs to another Draw; make it with this Draw's RawDraw", call, kind);
    return *note;
}

Note& noteForChange(const char* call, const Draw::Impl& owner, const gfx::Texture& texture) {
    Note& note = noteOf(call, owner, texture);
    if (note.borrowed)
        fail("{}: the texture came from textureOf; change it through the Texture or Canvas that it shows", call);
    return note;
}

api::RawState& stateOf(Draw::Impl& owner) {
    if (!owner.raw) owner.raw = std::make_shared<api::RawState>(owner.renderer.device());
    return *owner.raw;
}

// The section that a change must come before, so that what has been drawn does not see it.
std::uint32_t placeOfChange(draw::Context& context, const Note& note) {
    const draw::Frame& frame = context.frame();
    if (note.drawnIn != frame.stamp) return 0;
    if (frame.sections.back().firstBatch != frame.batches.size()) context.batcher().startSection();
    return context.section();
}

gfx::Buffer newBuffer(const char* call, Draw::Impl& owner, std::uint64_t bytes) {
    if (bytes == 0 || bytes > maxBufferBytes) fail("{}: there are {} bytes; pass 1 to {}", call, bytes, maxBufferBytes);
    gfx::Buffer buffer = owner.renderer.device()->createBuffer(bytes);
    // So that a write cannot fail after its upload has been queued.
    addNote(owner, buffer).contents.reserve(bytes);
    return buffer;
}

// Writes after the end of what the buffer holds, where no call that was accepted can read.
gfx::Slice append(const char* call, Draw::Impl& owner, const gfx::Buffer& buffer, std::span<const std::byte> bytes) {
    gfx::BufferContents& contents = noteOf(call, owner, buffer).contents;
    const std::uint64_t offset = contents.bytes().size();
    owner.renderer.uploads().write(buffer, offset, bytes, 0);
    contents.write(offset, bytes);
    return {buffer, offset, bytes.size()};
}

draw::Layout layoutOf(const draw::Context& context) {
    return draw::layoutOf(context.view(), context.target(), context.view().inOverlay);
}

// The window's images, and those of post-processing, take whatever an 8-bit canvas does.
void checkAgainstView(gfx::Commands& checker, const gfx::DeviceInfo& device, const gfx::DrawCall& call,
                      const draw::View& view) {
    gfx::TargetFormats targets{{gfx::Format::Rgba8}, device.depthStencilFormat()};
    gfx::Pass pass;
    const auto add = [&](draw::Storage* canvas) {
        const gfx::Texture& image = render::storageOf(*canvas).image;
        if (canvas != view.depth) targets.colors.at(pass.colors.size()) = image.format();
        pass.colors.push_back({{image}});
    };
    if (view.canvas) add(view.canvas);
    std::ranges::for_each(view.otherCanvases, add);
    checker.check(call, targets, std::move(pass));
}

void checkViewport(const char* call, const gfx::PixelRect& viewport, int most) {
    if (std::min(viewport.width, viewport.height) < 0 || std::max(viewport.width, viewport.height) > most)
        fail("{}: the viewport has {}x{} pixels; keep each side from 0 to {}", call, viewport.width, viewport.height,
             most);
}

// The notes of all that a call refers to.
std::vector<Note*> notesOf(const char* name, const Draw::Impl& owner, const gfx::DrawCall& call) {
    std::vector<Note*> notes;
    const auto add = [&](const gfx::Slice& slice) {
        if (!slice) return;
        const std::uint64_t held = notes.emplace_back(&noteOf(name, owner, slice.buffer))->contents.bytes().size();
        if (slice.offset > held || slice.size > held - slice.offset)
            fail("{}: a slice has {} bytes from {}, and its buffer holds {}; keep it inside", name, slice.size,
                 slice.offset, held);
    };
    std::ranges::for_each(call.vertices, add);
    add(call.indices);
    add(call.indirect);
    for (const gfx::Bindings& set : call.bindings) {
        if (!set) continue;
        for (const gfx::Binding& binding : set.data()->entries) {
            add(binding.buffer);
            if (binding.texture) notes.push_back(&noteOf(name, owner, binding.texture));
        }
    }
    return notes;
}

}  // namespace

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it is found with its neighbours
gfx::Program RawDraw::createProgram(const gfx::ProgramSource& source) const { return glsl::compileProgram(source); }

gfx::Texture RawDraw::createTexture(const gfx::TextureOptions& options) const {
    gfx::Texture texture = draw_->impl().renderer.device()->createTexture(options);
    addNote(draw_->impl(), texture);
    return texture;
}

gfx::Buffer RawDraw::createBuffer(std::uint64_t bytes) const {
    constexpr const char* call = "RawDraw::createBuffer";
    gfx::Buffer buffer = newBuffer(call, draw_->impl(), bytes);
    append(call, draw_->impl(), buffer, std::vector<std::byte>(bytes));
    return buffer;
}

gfx::Buffer RawDraw::createBuffer(std::span<const std::byte> bytes) const {
    constexpr const char* call = "RawDraw::createBuffer";
    return append(call, draw_->impl(), newBuffer(call, draw_->impl(), bytes.size()), bytes).buffer;
}

gfx::Slice RawDraw::copy(std::span<const std::byte> bytes) const {
    constexpr const char* call = "RawDraw::copy";
    Draw::Impl& owner = draw_->impl();
    if (bytes.empty() || bytes.size() > sharedBufferBytes / 4)
        return append(call, owner, newBuffer(call, owner, bytes.size()), bytes);

    const gfx::DeviceInfo& device = owner.renderer.device()->info();
    const std::uint64_t size =
        alignUp(bytes.size(), std::max({device.uniformAlignment, device.storageAlignment, std::uint64_t{16}}));
    gfx::Buffer& shared = stateOf(owner).shared;
    if (!shared || noteOf(call, owner, shared).contents.bytes().size() + size > shared.size())
        shared = newBuffer(call, owner, sharedBufferBytes);
    std::vector padded(bytes.begin(), bytes.end());
    padded.resize(size);
    return append(call, owner, shared, padded).part(0, bytes.size());
}

void RawDraw::update(const gfx::Buffer& buffer, std::span<const std::byte> bytes, std::uint64_t offset) const {
    constexpr const char* call = "RawDraw::update";
    Draw::Impl& owner = draw_->impl();
    Note& note = noteOf(call, owner, buffer);
    if (const std::uint64_t held = note.contents.bytes().size(); offset > held || bytes.size() > held - offset)
        fail("{}: there are {} bytes from {}, and the buffer holds {}; keep them inside", call, bytes.size(), offset,
             held);
    if (bytes.empty()) return;
    owner.renderer.uploads().write(buffer, offset, bytes, placeOfChange(owner.recorder.context, note));
    note.contents.write(offset, bytes);
}

void RawDraw::update(const gfx::Texture& texture, std::span<const std::byte> texels, const gfx::Region& region) const {
    constexpr const char* call = "RawDraw::update";
    Draw::Impl& owner = draw_->impl();
    const Note& note = noteForChange(call, owner, texture);
    if (const std::uint64_t needed = gfx::checkTexels(texture, region, true, 0); texels.size() != needed)
        fail("{}: there are {} bytes for {}x{}x{} texels of {}; pass {}", call, texels.size(), region.rect.width,
             region.rect.height, region.layers, gfx::describe(texture.options()), needed);
    owner.renderer.uploads().write(texture, region, texels, placeOfChange(owner.recorder.context, note));
}

void RawDraw::makeMipmaps(const gfx::Texture& texture) const {
    constexpr const char* call = "RawDraw::makeMipmaps";
    Draw::Impl& owner = draw_->impl();
    const Note& note = noteForChange(call, owner, texture);
    if (!owner.renderer.device()->info().supportOf(texture.format()).scaled || gfx::infoOf(texture.format()).depth)
        fail("{}: this device cannot scale {}; update each level yourself", call, gfx::describe(texture.options()));
    owner.renderer.uploads().makeMipmaps(texture, placeOfChange(owner.recorder.context, note));
}

gfx::Texture RawDraw::textureOf(const Texture& texture) const {
    Draw::Impl& owner = draw_->impl();
    const auto& storage =
        owner.recorder.context.requireDrawable("RawDraw::textureOf", texture.data().get()).surface->storage;
    gfx::Texture image = owner.renderer.imageOf(storage);
    if (!image.data()->note) {
        Note& note = addNote(owner, image);
        note.borrowed = true;
        note.storage = storage;
    }
    return image;
}

void RawDraw::draw(const gfx::DrawCall& call) const {
    constexpr const char* name = "RawDraw::draw";
    Draw::Impl& owner = draw_->impl();
    draw::Context& context = owner.frameRecorder(name).context;
    context.ensureOpen();
    if (call.indirect ? call.indirect.size == 0 : call.count == 0 || call.instances == 0) return;

    const gfx::DeviceInfo& device = owner.renderer.device()->info();
    const Size pixels = pixelSize();
    checkViewport(name, call.viewport.value_or(gfx::PixelRect{0, 0, pixels.width, pixels.height}), device.maxSize);
    if (call.state.usesStencil() && context.state().batch.masking != draw::Masking::Off)
        fail("{}: the call uses the stencil, which holds the view's mask; call clearMask first", name);
    const std::vector<Note*> notes = notesOf(name, owner, call);
    checkAgainstView(stateOf(owner).checker, device, call, context.view());
    const auto contentsOf = [&](const gfx::Slice& slice) {
        return slice ? &noteOf(name, owner, slice.buffer).contents : nullptr;
    };
    gfx::checkRanges(call, contentsOf(call.indices), contentsOf(call.indirect));

    for (Note* note : notes) {
        note->drawnIn = context.frame().stamp;
        if (const auto storage = note->storage.lock()) context.batcher().hold(storage);
    }
    context.batcher().addRawCall(call);
}

Size RawDraw::pixelSize() const {
    const Rect picture = layoutOf(draw_->recorder().context).drawn().picture;
    return {int(picture.width), int(picture.height)};
}

Mat4 RawDraw::toClip(const Vec3& origin) const {
    draw::requireUsable("RawDraw::toClip", "origin", origin);
    const draw::Context& context = draw_->recorder().context;
    const draw::Optics optics = draw::opticsOf(context.view().setup, layoutOf(context), context.view().inOverlay);
    draw::Matrix m = optics.toClip;
    const Vec3 shift = origin - optics.origin;
    for (std::size_t row = 0; row < 4; ++row)
        m[12 + row] += m[row] * shift.x + m[4 + row] * shift.y + m[8 + row] * shift.z;
    Mat4 result;
    for (std::size_t column = 0; column < 16; column += 4) {
        m[column + 1] = -m[column + 1];
        m[column + 2] = m[column + 3] - m[column + 2];
    }
    std::ranges::transform(m, result.m.begin(), [](double value) { return static_cast<float>(value); });
    return result;
}

}  // namespace corsac
