// How particles become effects or quads.

#include "look/particles.hpp"

#include "base/parallel.hpp"

#include <corsac/vector.hpp>

#include <algorithm>

namespace corsac::look {

namespace {

constexpr const char* call = "draw:emitter";
constexpr std::size_t recordsPerWorker = 8192;

struct Picture {
    draw::PaintRef paint;
    float tallness;  // its height over its width
};

std::vector<Picture> picturesOf(draw::Recorder& recorder, std::span<const draw::Image* const> images) {
    std::vector<Picture> pictures;
    for (const draw::Image* image : images)
        pictures.push_back({recorder.context.paint(call, *image), float(image->height) / float(image->width)});
    return pictures;
}

const Picture& pictureAt(const std::vector<Picture>& pictures, float age) {
    const int count = static_cast<int>(pictures.size());
    return pictures[std::min(static_cast<int>(age * float(count)), count - 1)];
}

}  // namespace

std::array<Particles::Stage, Particles::stageCount + 1> Particles::tintedStages(std::uint32_t tint) const {
    auto stages = stages_;
    if (tint != UINT32_MAX)
        for (Stage& stage : stages) stage.color = draw::multiplyColors(tint, stage.color);
    return stages;
}

void Particles::record(draw::Recorder& recorder, const draw::Image* disc, const Vec3& offset) const {
    draw::requireUsable(call, "x y z", offset.x, offset.y, offset.z);
    std::vector<const draw::Image*> images;
    for (const Image& image : options.images)
        images.push_back(&recorder.context.requireDrawable(call, image.data().get()));
    if (images.empty()) images.push_back(disc);
    if (options.flat)
        recordFlat(recorder, images, offset);
    else
        recordSolid(recorder, images, offset + recorder.scene.origin());
}

void Particles::recordSolid(draw::Recorder& recorder, std::span<const draw::Image* const> images,
                            const Vec3& offset) const {
    using namespace draw;
    EffectList& list = recorder.context.effects(call);
    // Even with no particles it says what it uses, so that the first of them does not stall a frame to compile a
    // shader.
    const std::vector<Picture> pictures = picturesOf(recorder, images);
    for (const Picture& picture : pictures) list.note(picture.paint);
    if (count() == 0) return;
    const auto stages = tintedStages(recorder.context.color());
    const auto stretch = float(options.stretch), soft = float(options.soft);
    const uint style = styleOf(options.blend) | (stretch > 0 ? effectBeam : 0) | (options.lit ? effectLit : 0);
    const uint uses = stretch > 0 ? useBeams : soft > 0 ? useSoftness : 0;

    Effect* const out = list.add(all_.size(), {}, uses, options.blend == Blend::Add, recorder.context.section());
    parallelFor(all_.size(), recordsPerWorker, [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            const Particle& particle = all_[i];
            const float place = particle.age * stageCount;
            const int whole = static_cast<int>(place);
            const Stage& stage = stages[whole];
            const Picture& picture = pictureAt(pictures, particle.age);
            const float size = (stage.size + stage.sizeChange * (place - float(whole))) * particle.scale;
            Effect effect{particle.position + offset,
                          particle.age < 1 ? size : 0,
                          {particle.angle, size * picture.tallness, soft},
                          stage.color,
                          picture.paint.index | style};
            if (stretch > 0) {
                const auto [x, y, z] = particle.velocity;
                // The particle is at the head, and the ends reach past its path by half the size.
                const float cap = size / 2 / std::sqrt(x * x + y * y + z * z + 1e-20F), length = stretch + 2 * cap;
                effect.position -= Vec3{x, y, z} * (stretch + cap);
                effect.shape = {x * length, y * length, z * length};
            }
            out[i] = effect;
        }
    });
}

void Particles::recordFlat(draw::Recorder& recorder, std::span<const draw::Image* const> images,
                           const Vec3& offset) const {
    if (count() == 0) return;
    const std::vector<Picture> pictures = picturesOf(recorder, images);
    const auto stages = tintedStages(recorder.context.color());
    const std::uint32_t style = draw::styleOf(options.blend);
    for (const Particle& particle : all_) {
        if (particle.age >= 1) continue;
        const float place = particle.age * stageCount;
        const int whole = static_cast<int>(place);
        const Stage& stage = stages[whole];
        const Picture& picture = pictureAt(pictures, particle.age);
        const double size = (stage.size + stage.sizeChange * (place - float(whole))) * particle.scale;
        Vec2 center{particle.position.x + offset.x, particle.position.y + offset.y}, across, up;
        if (options.stretch > 0) {
            const Vec2 travel = Vec2{particle.velocity[0], particle.velocity[1]} * options.stretch;
            const Vec2 heading = math::normalized(travel) * size;
            center -= travel / 2;
            across = travel + heading;
            up = math::perpendicular(heading);
        } else {
            const auto [sine, cosine] = draw::sineAndCosine(particle.angle);
            across = {cosine * size, sine * size};
            up = math::perpendicular(across) * picture.tallness;
        }
        recorder.flat.particle(call, picture.paint, style, stage.color, center - (across + up) / 2, across, up);
    }
}

}  // namespace corsac::look
