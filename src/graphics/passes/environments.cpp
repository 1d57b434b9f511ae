#include "passes/environments.hpp"

#include "frame/linear.hpp"
#include "passes/stores.hpp"
#include "scene/scene.hpp"

#include <algorithm>
#include <bit>

namespace corsac::render {

namespace {

using draw::uint;
#include "frame/environment.inc"

constexpr int idleSkyFrames = 60;

struct Quality {
    int size;         // of the sharpest level
    int diffuseSize;  // and of the level that it is made from
    int samples;      // for each texel of a level
};

// A sky is smooth and may change in every frame. A panorama may hold a sun, and is filtered once.
Quality qualityOf(const gfx::DeviceInfo& device, uint kind, const draw::PanoramaImage* panorama) {
    if (kind == captureAmbientMap) return {32, 8, 32};
    if (kind == captureSky) return {device.software ? 64 : 128, 8, device.software ? 16 : 32};
    const int size = std::clamp(int(std::bit_ceil(uint(panorama->width))) / 4, 64, 256);
    return {size, size > 64 ? 16 : 8, device.software ? 64 : 512};
}

int levelsDownTo(int size, int smallest) { return int(std::bit_width(uint(size / smallest))); }

gfx::Texture makeCube(gfx::Device& device, int size, int levels) {
    return device.createTexture({.width = size,
                                 .height = size,
                                 .format = gfx::Format::Rgba16f,
                                 .kind = gfx::TextureKind::Cube,
                                 .layers = 6,
                                 .levels = levels,
                                 .storage = true});
}

gfx::Texture uploadPanorama(Stores& stores, gfx::Commands& commands, const draw::PanoramaImage& image) {
    gfx::Texture texture = stores.device->createTexture({.width = image.width,
                                                         .height = image.height,
                                                         .format = gfx::Format::Rgba16f,
                                                         .levels = levelsDownTo(image.height, 1)});
    commands.copy(stores.stream.copy(std::span(image.texels)), texture, texture.whole());
    commands.makeMipmaps(texture);
    return texture;
}

gfx::Dispatch dispatchInto(const gfx::Program& program, const gfx::Texture& cube, int level,
                           const gfx::Texture& source = {}) {
    const uint groups = uint(cube.size().width >> level) / environmentGroupSide;
    gfx::Dispatch dispatch{.program = program, .groups = {groups, groups, 6}};
    dispatch.bindings[ShaderSet] = {{.binding = 0, .texture = cube, .level = level}, {1, {}, source}};
    return dispatch;
}

// The inverse of environmentLevel in shaders/view_light.glsl, for a share of the way to the last level.
double roughnessAt(double share) { return (1.7 - std::sqrt(1.7 * 1.7 - 2.8 * share)) / 1.4; }

}  // namespace

bool Environments::Source::isLike(const Source& other) const {
    // One step of a displayed colour.
    const auto isClose = [](float a, float b) { return std::fabs(a - b) < 1 / 255.0F; };
    return kind == other.kind && id == other.id && std::ranges::equal(numbers, other.numbers, isClose);
}

Environments::Source Environments::sourceOf(const draw::SceneLighting& lighting) {
    if (lighting.panorama) return {capturePanorama, lighting.panorama->id};
    const Float3 toSun = toFloats(lighting.toSun);
    Source source{.numbers = {toSun.begin(), toSun.end()}};
    if (!lighting.sky) return {captureAmbientMap, lighting.ambientMap->id, source.numbers};
    const Sky& sky = *lighting.sky;
    // In a quarter of a second, clouds move by a small part of a texel.
    const Color clouds{sky.clouds, sky.clouds > 0 ? std::fmod(sky.drift, 1e4) / 64 : 0, 0};
    for (const Color& color : {lighting.towardsSun.far, lighting.awayFromSun.far, sky.middle, sky.zenith, sky.glow,
                               sky.cloudLight, sky.cloudShade, lighting.ground, clouds})
        for (const float channel : toFloats(color)) source.numbers.push_back(channel);
    return source;
}

void Environments::prepare(Stores& stores, gfx::Commands& commands, const draw::Frame& frame) {
    ofView_.clear();
    entries_.remove_if([](Entry& entry) {
        entry.idleFrames = std::min(entry.idleFrames, idleSkyFrames) + 1;
        if (entry.source.kind != capturePanorama) return entry.idleFrames > idleSkyFrames;
        const auto image = entry.image.lock();
        return !image || image->id != entry.source.id;
    });
    // All that are still good are marked before any is filled anew.
    for (const bool fills : {false, true})
        for (uint view = 0; view < frame.views.size(); ++view) {
            const draw::SceneLighting& lighting = frame.views[view].setup.lighting;
            if (!lighting.hasSurroundings() || of(view)) continue;
            Source source = sourceOf(lighting);
            auto found =
                std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.source.isLike(source); });
            if (found == entries_.end()) {
                if (!fills) continue;
                // It is out of the list while it is filled, which may run out of memory.
                Entry entry;
                const auto spare = std::ranges::find_if(entries_, [&](const Entry& other) {
                    return other.idleFrames && other.captured && other.source.kind == source.kind;
                });
                if (spare != entries_.end()) entry = std::move(*spare), entries_.erase(spare);
                fill(stores, commands, frame, view, source.kind, entry);
                entry.source = std::move(source);
                found = entries_.insert(entries_.end(), std::move(entry));
            }
            found->idleFrames = 0;
            ofView_.resize(frame.views.size());
            ofView_[view] = &*found;
        }
}

void Environments::fill(Stores& stores, gfx::Commands& commands, const draw::Frame& frame, uint view, uint kind,
                        Entry& entry) {
    const draw::SceneLighting& lighting = frame.views[view].setup.lighting;
    const auto [size, diffuseSize, samples] = qualityOf(stores.device->info(), kind, lighting.panorama.get());
    const int levels = levelsDownTo(size, environmentGroupSide);
    if (!entry.captured) {
        entry.captured = makeCube(*stores.device, size, levelsDownTo(size, 2));
        entry.mirrored = makeCube(*stores.device, size, levels);
        entry.diffuse = makeCube(*stores.device, diffuseSize, 1);
    }
    entry.image = lighting.panorama;
    if (lighting.panorama) entry.panorama = uploadPanorama(stores, commands, *lighting.panorama);

    ViewUniforms uniforms = Scene(frame, {.view = view}, {1, 1}, 1).uniforms;
    uniforms.ambient = toFloats(draw::linearLight(lighting.ground));
    gfx::Dispatch capture = dispatchInto(stores.programs->named({}, "environment_capture.comp"), entry.captured, 0);
    capture.constants = {0, kind};
    capture.bindings[ViewSet] = {
        {BindView, stores.stream.copy(bytesOf(uniforms))},
        {BindAmbientMap, {}, stores.look.cubeOf(lighting.ambientMap.get())},
        {BindBrush, {}, stores.look.brush(), {.wrapU = gfx::Wrap::Repeat, .wrapV = gfx::Wrap::Repeat}}};
    capture.bindings[BatchSet] = {{BindOwnTexture, {}, entry.panorama, panoramaSampler}};
    commands.dispatch(capture);
    commands.makeMipmaps(entry.captured);
    commands.copy(entry.captured, entry.captured.whole(), entry.mirrored, entry.mirrored.whole());

    const auto blur = [&](const gfx::Texture& cube, int level, double roughness, int sampleCount) {
        // As in shaders/environment_filter.comp.
        struct Lobe {
            float alphaSquared;
            std::int32_t samples, level;
        };
        gfx::Dispatch dispatch =
            dispatchInto(stores.programs->named({}, "environment_filter.comp"), cube, level, entry.captured);
        const int side = cube.size().width >> level;
        // No finer a level is read than the one that is written, or a small light could fall between the samples.
        dispatch.push.set(
            Lobe{float(std::pow(roughness, 4)), sampleCount, levelsDownTo(entry.captured.size().width, side) - 1});
        commands.dispatch(dispatch);
    };
    for (int level = 1; level < levels; ++level)
        blur(entry.mirrored, level, roughnessAt(double(level) / (levels - 1)),
             lighting.panorama && size >> level <= diffuseSize ? 0
             : level == 1                                      ? samples / 2
                                                               : 2 * samples);
    blur(entry.diffuse, 0, 1, lighting.panorama ? 0 : 2 * samples);
    if (lighting.panorama) entry.captured = {};
}

}  // namespace corsac::render
