// The sky, light maps, effects, emitters and mist.

#include "api/assets_impl.hpp"

#include "api/reload.hpp"
#include "base/fail.hpp"
#include "formats/image.hpp"
#include "frame/cube_map.hpp"
#include "look/mist_field.hpp"
#include "look/particles.hpp"

#include <corsac/sky.hpp>

namespace corsac {

namespace {

constexpr int softSize = 64;

// White, and fading from the middle to nothing at the rim: all round, or only up and down.
Texture makeSoftTexture(Draw::Impl& draw, const char* call, bool round) {
    std::vector<std::uint8_t> rgba(std::size_t{4} * softSize * softSize, 255);
    const auto squared = [](int texel) { return std::pow(2.0 * texel / (softSize - 1) - 1, 2); };
    for (int y = 0; y < softSize; ++y)
        for (int x = 0; x < softSize; ++x) {
            const double inside = std::max(1 - squared(y) - (round ? squared(x) : 0), 0.0);
            rgba[4 * (y * softSize + x) + 3] = static_cast<std::uint8_t>(std::lround(255 * inside * inside * inside));
        }
    return draw.makeTexture(call, softSize, softSize, rgba, {});
}

}  // namespace

void Draw::setSky(double hour) { setSky(hour, {}); }
void Draw::setSky(double hour, const sky::Options& options) { setLighting(sky::lighting(hour, options)); }
void Draw::setSky(std::string_view preset) { setSky(sky::hour(preset)); }
void Draw::setSky(std::string_view preset, const sky::Options& options) { setSky(sky::hour(preset), options); }

void Draw::setCurvature(double radius) { impl_->frameRecorder("draw:setCurvature").scene.setCurvature(radius); }
void Draw::clearCurvature() { impl_->frameRecorder("draw:clearCurvature").scene.setCurvature(std::nullopt); }

void Draw::billboard(double x, double y, double z, double size, double angle) {
    impl_->frameRecorder("draw:billboard").scene.billboard(x, y, z, size, angle);
}

void Draw::beam(double x1, double y1, double z1, double x2, double y2, double z2, double width) {
    impl_->frameRecorder("draw:beam").scene.beam({x1, y1, z1}, {x2, y2, z2}, width);
}

void Draw::emitter(const Emitter& emitter, double x, double y, double z) {
    const look::Particles& particles = emitter.data("draw:emitter");
    Texture& disc = impl_->particleDisc;
    if (particles.options.images.empty() && !disc) disc = makeSoftTexture(*impl_, "draw:emitter", true);
    particles.record(*recorder_, disc.data().get(), {x, y, z});
}

void Draw::mist(const Mist& mist) { mist.data().record(impl_->frameRecorder("draw:mist")); }

Texture Assets::softDisc() { return makeSoftTexture(impl_->draw("assets:softDisc"), "assets:softDisc", true); }
Texture Assets::softLine() { return makeSoftTexture(impl_->draw("assets:softLine"), "assets:softLine", false); }

LightMap Assets::lightMap(const std::string& path, const LightMapOptions& options) {
    const auto load = [path, options] {
        const std::string place = fmt::format("assets:lightMap: '{}'", path);
        const Pixels faces = formats::decodeImage(readAsset("light map", path), place, 6 * draw::maxCubeMapSize);
        return LightMap(draw::cubeMapOf(place.c_str(), faces, options));
    };
    LightMap map = load();
    api::followLightMap(map, path, load);
    return map;
}

}  // namespace corsac
