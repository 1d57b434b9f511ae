// How particles start and move.

#include "look/particles.hpp"

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "frame/blends.hpp"
#include "frame/colors.hpp"
#include "frame/ramp.hpp"

#include <corsac/vector.hpp>

#include <algorithm>
#include <atomic>

namespace corsac::look {

namespace {

constexpr const char* make = "emitter.new";
constexpr std::size_t particlesPerWorker = 8192;
constexpr std::size_t maxImages = 256;

void checkBetween(const char* call, const char* name, double value, double low, double high = maxQuantity) {
    if (!(value >= low && value <= high)) fail("{}: {} is {:g}; pass {:g} to {:g}", call, name, value, low, high);
}

void checkInterval(const char* name, const Interval& interval, double least) {
    checkBetween(make, name, interval.low, least);
    checkBetween(make, name, interval.high, least);
    if (interval.low > interval.high)
        fail("{}: {} is {:g} to {:g}; pass the lower number first", make, name, interval.low, interval.high);
}

const EmitterOptions& checked(const EmitterOptions& options) {
    checkRate(make, options.rate);
    if (options.capacity < 1 || std::cmp_greater(options.capacity, draw::maxEffects))
        fail("{}: capacity is {}; pass 1 to {}", make, options.capacity, draw::maxEffects);
    checkInterval("life", options.life, 1e-6);
    checkInterval("speed", options.speed, -maxQuantity);
    checkInterval("scale", options.scale, 0);
    checkInterval("angle", options.angle, -maxQuantity);
    checkInterval("spin", options.spin, -maxQuantity);
    draw::requireUsable(make, "position", options.position);
    checkQuantity(make, "extent", options.extent);
    checkQuantity(make, "direction", options.direction);
    checkQuantity(make, "velocity", options.velocity);
    checkQuantity(make, "gravity", options.gravity);
    if (!(options.spread >= 0 && options.spread <= pi))
        fail("{}: spread is {:g}; pass an angle in radians from 0 to pi", make, options.spread);
    checkBetween(make, "drag", options.drag, 0);
    checkBetween(make, "stretch", options.stretch, 0, 1e3);
    checkBetween(make, "soft", options.soft, 0);
    draw::checkRamp(make, "color", options.color);
    // Colours are mixed before they are clamped.
    const auto require = options.color.values.size() == 1 ? draw::requireClampedColor : draw::requireColor;
    for (const Color& color : options.color.values) require(make, "color", color);
    draw::checkRamp(make, "size", options.size);
    if (options.color.values.empty() || options.size.values.empty())
        fail("{}: {} has no values; pass one or more", make, options.size.values.empty() ? "size" : "color");
    for (const double size : options.size.values) checkBetween(make, "size", size, 0);
    if (options.images.size() > maxImages)
        fail("{}: there are {} images; pass at most {}", make, options.images.size(), maxImages);
    for (const Image& image : options.images) draw::requireLive(make, image.data().get());
    if (draw::blendingOf(options.blend) != draw::Blending::Over)
        fail(R"({}: particles have only three blends; pass the blend "alpha", "premultiplied" or "add")", make);
    return options;
}

}  // namespace

void checkRate(const char* call, double rate) { checkBetween(call, "rate", rate, 0); }

void checkQuantity(const char* call, const char* name, const Vec3& vector) {
    for (const double part : {vector.x, vector.y, vector.z}) checkBetween(call, name, part, -maxQuantity);
}

// The exact motion under gravity and drag, so that paths do not depend on the frame rate.
struct Particles::Step {
    Step(const EmitterOptions& options, double dt) : seconds(float(dt)) {
        const double slowing = options.drag * dt;
        const bool slight = slowing < 1e-4;
        const double coasting = slight ? dt * (1 - slowing / 2) : -std::expm1(-slowing) / options.drag;
        const Vec3 gravity{options.gravity.x, options.gravity.y, options.flat ? 0 : options.gravity.z};
        kept = float(1 - coasting * options.drag);
        coast = float(coasting);
        fall = gravity * (slight ? dt * dt / 2 : (dt - coasting) / options.drag);
        gain = {float(gravity.x * coasting), float(gravity.y * coasting), float(gravity.z * coasting)};
    }

    void move(Particle& particle) const {
        auto& [x, y, z] = particle.velocity;
        particle.position += Vec3{x * coast, y * coast, z * coast} + fall;
        particle.velocity = {x * kept + gain[0], y * kept + gain[1], z * kept + gain[2]};
        particle.age = std::min(particle.age + particle.agePerSecond * seconds, 1.0F);
        particle.angle += particle.spin * seconds;
    }

    float seconds, kept, coast;
    Vec3 fall;
    std::array<float, 3> gain;
};

Particles::Particles(const EmitterOptions& given)
    : options(checked(given)), movedFrom(given.position), random_(given.seed) {
    const auto sizeAt = [&](int stage) { return float(draw::valueAt(options.size, double(stage) / stageCount)); };
    for (int stage = 0; stage <= stageCount; ++stage) {
        const auto [r, g, b, a] = draw::valueAt(options.color, double(stage) / stageCount);
        stages_[stage] = {draw::packColor(r, g, b, a), sizeAt(stage), sizeAt(stage + 1) - sizeAt(stage)};
    }
}

void Particles::update(double dt) {
    checkBetween("emitter:update", "dt", dt, 0);
    const Step step(options, dt);
    std::atomic<std::size_t> ended = 0;
    parallelFor(all_.size(), particlesPerWorker, [&](std::size_t first, std::size_t end) {
        std::size_t count = 0;
        for (Particle& particle : std::span(all_).subspan(first, end - first)) {
            step.move(particle);
            count += particle.age >= 1;
        }
        ended += count;
    });
    ended_ = ended;
    // Closing the gaps moves every particle, so it waits until there are many, or a view would have no room for them.
    if (ended_ > all_.size() / 8 || ended_ + options.capacity > draw::maxEffects) {
        std::erase_if(all_, [](const Particle& particle) { return particle.age >= 1; });
        ended_ = 0;
    }

    // Each starts at its own moment of the step, so that they do not leave in clumps.
    const double owed = owed_ + options.rate * dt, due = std::floor(owed + 1e-9);
    owed_ = std::max(owed - due, 0.0);
    const double wanted = std::min(due, std::ceil(options.rate * options.life.high));
    for (int left = static_cast<int>(std::min<double>(wanted, options.capacity - count())); left > 0; --left) {
        const double ago = std::min((owed_ + left - 1) / options.rate, dt);
        start(dt > 0 ? math::lerp(options.position, movedFrom, ago / dt) : options.position, ago);
    }
    movedFrom = options.position;
}

void Particles::burst(int wanted, const Vec3& at) {
    if (wanted < 0) fail("emitter:burst: count is {}; pass 0 or more", wanted);
    draw::requireUsable("emitter:burst", "x y z", at.x, at.y, at.z);
    for (int left = std::min(wanted, options.capacity - count()); left > 0; --left) start(at, 0);
}

void Particles::clear() {
    all_ = {};
    ended_ = 0;
}

void Particles::start(const Vec3& at, double secondsAgo) {
    Particle particle{.position = at + pickOffset()};
    const Vec3 direction = pickDirection(options.direction, options.spread);
    const Vec3 velocity = direction * pick(options.speed) + options.velocity;
    particle.velocity = {float(velocity.x), float(velocity.y), options.flat ? 0 : float(velocity.z)};
    particle.agePerSecond = float(1 / pick(options.life));
    particle.scale = float(pick(options.scale));
    particle.angle = float(pick(options.angle));
    particle.spin = float(pick(options.spin));
    if (secondsAgo > 0) Step(options, secondsAgo).move(particle);
    if (particle.age < 1) all_.push_back(particle);
}

double Particles::pick(const Interval& interval) {
    return interval.low == interval.high ? interval.low : random_.number(interval.low, interval.high);
}

Vec3 Particles::pickOffset() {
    const SpawnShape shape = options.shape;
    if (options.extent == Vec3{}) return {};
    if (shape == SpawnShape::Box) return Vec3{pick({-1, 1}), pick({-1, 1}), pick({-1, 1})} * options.extent;
    const bool filled = shape == SpawnShape::Sphere || shape == SpawnShape::Disc;
    if (!options.flat && (shape == SpawnShape::Sphere || shape == SpawnShape::Shell)) {
        const double radius = filled ? std::cbrt(random_.number()) : 1;
        return pickDirection({}, pi) * radius * options.extent;
    }
    const double radius = filled ? std::sqrt(random_.number()) : 1;
    const auto [x, y] = math::fromAngle(pick({-pi, pi}), radius);
    return (options.flat ? Vec3{x, y, 0} : Vec3{x, 0, y}) * options.extent;
}

// Evenly over the cone.
Vec3 Particles::pickDirection(const Vec3& around, double spread) {
    if (options.flat) {
        const double middle = around.x == 0 && around.y == 0 ? pi / 2 : std::atan2(around.y, around.x);
        const auto [x, y] = math::fromAngle(middle + pick({-spread, spread}));
        return {x, y, 0};
    }
    const Vec3 axis = math::length(around) > 0 ? math::normalized(around) : Vec3{0, 1, 0};
    const Vec3 side = math::normalized(math::cross(axis, std::fabs(axis.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0}));
    const double along = pick({std::cos(spread), 1});
    const auto [sine, cosine] = draw::sineAndCosine(pick({-pi, pi}));
    return axis * along + (side * cosine + math::cross(axis, side) * sine) * std::sqrt(1 - along * along);
}

}  // namespace corsac::look
