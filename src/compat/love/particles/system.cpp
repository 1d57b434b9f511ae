#include "love/particles/system.hpp"

#include "base/fail.hpp"
#include "frame/numbers.hpp"
#include "love/numbers.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace corsac::love {

namespace {

using Setting = ParticleSetting;

// From 0 to `most`, and 0 for NaN.
float keptUnder(float value, float most) { return value > 0 ? std::min(value, most) : 0; }

Point turned(Point point, Point by) { return {by.x * point.x - by.y * point.y, by.y * point.x + by.x * point.y}; }

Point unitAlong(Point vector, Point ifZero) {
    const float length = std::sqrt(vector.x * vector.x + vector.y * vector.y);
    return length > 0 ? Point{vector.x * (1 / length), vector.y * (1 / length)} : ifZero;
}

[[gnu::always_inline]] inline Point axisOf(float size, float rotation, bool followsVelocity, Point velocity) {
    Point axis{size, 0};
    if (rotation != 0) {
        const draw::SineAndCosine turn = draw::sineAndCosine(rotation);
        axis = {size * static_cast<float>(turn.cosine), size * static_cast<float>(turn.sine)};
    }
    return followsVelocity ? turned(axis, unitAlong(velocity, {1, 0})) : axis;
}

std::uint32_t particleColorOf(draw::Floats color) {
    return draw::bytesOf(__builtin_convertvector(color * 255, draw::Ints));
}

template <class Value, std::size_t Count>
Value blendAt(const std::array<Value, Count>& stops, int last, float progress) {
    const float place = keptUnder(progress * static_cast<float>(last), static_cast<float>(last));
    const int index = static_cast<int>(place);
    const float share = place - static_cast<float>(index);
    return stops[index] * (1 - share) + stops[index + 1] * share;
}

}  // namespace

ParticleDice::ParticleDice() : generator(std::make_shared<Generator>(Generator::seeded())) {}

ParticleSystem::ParticleSystem(const ParticleDice& dice, int capacity) : generator_(dice.generator) {
    set(Setting::EmitterLifetime, -1, 0);
    setCapacity(capacity);
}

ParticleSystem ParticleSystem::clone() {
    std::vector<Particle> own = std::exchange(particles_, {});
    ParticleSystem copy = *this;
    particles_ = std::move(own);
    copy.reset();
    return copy;
}

void ParticleSystem::set(ParticleSetting setting, double first, double second) {
    const SettingValues values = settings_[static_cast<int>(setting)] = {narrowed(first), narrowed(second)};
    if (setting == Setting::Position) lastPosition_ = {values.first, values.second};
    if (setting == Setting::EmitterLifetime) life_ = values.first;
    if (setting == Setting::Rate && values.first > 0) sinceEmitting_ = std::min(sinceEmitting_, 1 / values.first);
}

void ParticleSystem::moveTo(double x, double y) {
    settings_[static_cast<int>(Setting::Position)] = {narrowed(x), narrowed(y)};
}

void ParticleSystem::setArea(ParticleArea area, bool pointsOutwards) {
    area_ = area;
    pointsOutwards_ = pointsOutwards;
}

void ParticleSystem::setOrder(ParticleOrder order) { order_ = order; }
void ParticleSystem::setRelativeRotation(bool isRelative) { isRelative_ = isRelative; }
void ParticleSystem::setActive(bool isActive) { isActive_ = isActive; }

void ParticleSystem::setSize(int index, double size) {
    sizes_.at(index) = sizes_.at(index + 1) = narrowed(size);
    lastSize_ = index;
}

void ParticleSystem::setColor(int index, double r, double g, double b, double a) {
    const auto channel = [](double value) { return keptUnder(narrowed(value), 1); };
    colors_.at(index) = colors_.at(index + 1) = draw::Floats{channel(r), channel(g), channel(b), channel(a)};
    lastColor_ = index;
}

void ParticleSystem::setFrame(int index, double width, double height, double u0, double v0, double u1, double v1) {
    frames_.resize(index + 1);
    frames_.at(index) = {narrowed(width), narrowed(height), {narrowed(u0), narrowed(v0)}, {narrowed(u1), narrowed(v1)}};
}

void ParticleSystem::setCapacity(int capacity) {
    // LÖVE would need 13 GB for this many.
    if (capacity > 1 << 26) fail("Out of memory");
    capacity_ = capacity;
    reset();
    particles_.shrink_to_fit();
}

void ParticleSystem::stop() {
    isActive_ = false;
    life_ = get(Setting::EmitterLifetime).first;
    sinceEmitting_ = 0;
}

void ParticleSystem::reset() {
    particles_.clear();
    arrivals_.clear();
    life_ = get(Setting::EmitterLifetime).first;
    sinceEmitting_ = 0;
}

float ParticleSystem::between(float low, float high) {
    return static_cast<float>(generator_->number() * (double{high} - low) + low);
}

float ParticleSystem::within(ParticleSetting range) { return between(get(range).first, get(range).second); }

// From the emitter, before the area is turned.
Point ParticleSystem::placeInArea() {
    const auto [width, height] = get(Setting::Area);  // halves
    switch (area_) {
    case ParticleArea::Uniform: {
        const float x = between(-width, width);
        return {x, between(-height, height)};
    }
    case ParticleArea::Normal: {
        const float x = narrowed(generator_->normal() * width);
        return {x, narrowed(generator_->normal() * height)};
    }
    case ParticleArea::Ellipse: {
        // A square, with its corners pressed in.
        const float x = between(-1, 1);
        const float y = between(-1, 1);
        return {width * x * std::sqrt(1 - y * y / 2), height * y * std::sqrt(1 - x * x / 2)};
    }
    case ParticleArea::Borderellipse: {
        const auto angle = static_cast<float>(generator_->number() * 2 * pi);
        return {width * std::cos(angle), height * std::sin(angle)};
    }
    case ParticleArea::Borderrectangle: {
        // The top, left, right and bottom sides, laid end to end around 0.
        const float along = between(-2 * (width + height), 2 * (width + height));
        const float side = along < 0 ? -1 : 1, distance = std::fabs(along);
        if (distance < 2 * height) return {side * width, side * (distance - height)};
        return {side * (distance - 2 * height - width), side * height};
    }
    case ParticleArea::None: break;
    }
    return {};
}

// `along` is how far it starts on the emitter's way from its last position.
void ParticleSystem::add(float along) {
    Particle made;
    const auto [x, y] = get(Setting::Position);
    made.position = made.origin = {lastPosition_.x + (x - lastPosition_.x) * along,
                                   lastPosition_.y + (y - lastPosition_.y) * along};
    const auto [shortest, longest] = get(Setting::Lifetime);
    made.life = made.lifetime = shortest == longest ? shortest : between(shortest, longest);

    const float aim = get(Setting::Direction).first, halfSpread = get(Setting::Spread).first / 2;
    const draw::SineAndCosine turn = draw::sineAndCosine(between(aim - halfSpread, aim + halfSpread));
    Point heading{static_cast<float>(turn.cosine), static_cast<float>(turn.sine)};
    if (area_ != ParticleArea::None) {
        const Point offset = turned(placeInArea(), axisOf(1, get(Setting::AreaAngle).first, false, {}));
        made.position = {made.origin.x + offset.x, made.origin.y + offset.y};
        if (pointsOutwards_) heading = turned(heading, unitAlong(offset, {1, 0}));
    }
    const float speed = within(Setting::Speed);
    made.velocity = {heading.x * speed, heading.y * speed};
    made.acceleration.x = within(Setting::AccelerationX);
    made.acceleration.y = within(Setting::AccelerationY);
    made.radial = within(Setting::Radial);
    made.tangential = within(Setting::Tangential);
    made.damping = within(Setting::Damping);
    made.sizeStart = between(0, get(Setting::SizeVariation).first);
    made.sizeSpan = 1 - between(0, get(Setting::SizeVariation).first) - made.sizeStart;

    // Each end's spin varies by a share of the other's.
    const auto [firstSpin, lastSpin] = get(Setting::Spin);
    const float variation = get(Setting::SpinVariation).first / 2;
    made.spinStart = between(firstSpin - lastSpin * variation, firstSpin + lastSpin * variation);
    made.spinEnd = between(lastSpin - firstSpin * variation, lastSpin + firstSpin * variation);
    made.rotation = within(Setting::Rotation);
    made.axis = axisOf(sizes_[0], made.rotation, isRelative_, made.velocity);
    made.color = particleColorOf(colors_[0]);

    const std::size_t index = particles_.size(), settled = index - arrivals_.size();
    particles_.push_back(made);
    const auto rank = static_cast<std::ptrdiff_t>(index) + 1;
    if (order_ == ParticleOrder::Bottom) {
        arrivals_.push_back({0, -rank, index});
    } else if (order_ == ParticleOrder::Random) {
        const std::uint64_t bits = generator_->bits();
        arrivals_.push_back({bits % (settled + 1), static_cast<std::ptrdiff_t>(bits >> 40) % rank, index});
    } else if (!arrivals_.empty()) {
        arrivals_.push_back({settled, rank, index});
    }
}

// Merges the arrivals into their places, all at once, so that a burst takes no longer than one pass.
void ParticleSystem::settle() {
    if (arrivals_.empty()) return;
    std::ranges::sort(arrivals_, {}, [](const Arrival& one) { return std::tuple(one.below, one.rank, one.index); });
    const auto first = particles_.begin();
    auto settledEnd = particles_.end() - std::ssize(arrivals_), out = particles_.end();
    const std::vector<Particle> arrived(settledEnd, particles_.end());
    for (auto arrival = arrivals_.rbegin(); arrival != arrivals_.rend(); ++arrival) {
        const auto above = first + static_cast<std::ptrdiff_t>(arrival->below);
        out = std::move_backward(above, settledEnd, out);
        settledEnd = above;
        *--out = arrived[arrival->index - (particles_.size() - arrived.size())];
    }
    arrivals_.clear();
}

void ParticleSystem::emit(int count) {
    // A negative count fills it, as in LÖVE.
    const std::size_t room = capacity_ - particles_.size();
    for (std::size_t left = count < 0 ? room : std::min<std::size_t>(count, room); isActive_ && left > 0; --left)
        add(1);
}

void ParticleSystem::advance(float dt) {
    // Copies, which the compiler knows that the particles do not overlap.
    const auto sizes = sizes_;
    const auto colors = colors_;
    const int lastSize = lastSize_, lastColor = lastColor_;
    const bool isRelative = isRelative_;
    Particle* out = particles_.data();
    for (const Particle& before : particles_) {
        if (before.life - dt <= 0) continue;
        if (out != &before) *out = before;
        Particle& one = *out++;
        one.life -= dt;
        Point push = one.acceleration;
        if (one.radial != 0 || one.tangential != 0) {
            const Point outwards = unitAlong({one.position.x - one.origin.x, one.position.y - one.origin.y}, {});
            const Point around = turned({one.radial, one.tangential}, outwards);
            push = {around.x + push.x, around.y + push.y};
        }
        const float kept = one.damping != 0 ? 1 / (1 + one.damping * dt) : 1;
        one.velocity = {(one.velocity.x + push.x * dt) * kept, (one.velocity.y + push.y * dt) * kept};
        one.position = {one.position.x + one.velocity.x * dt, one.position.y + one.velocity.y * dt};
        const float age = one.age = 1 - one.life / one.lifetime;
        one.rotation += (one.spinStart * (1 - age) + one.spinEnd * age) * dt;
        const float size = lastSize > 0 ? blendAt(sizes, lastSize, one.sizeStart + age * one.sizeSpan) : sizes[0];
        one.axis = axisOf(size, one.rotation, isRelative, one.velocity);
        one.color = particleColorOf(blendAt(colors, lastColor, age));
    }
    particles_.resize(out - particles_.data());
}

void ParticleSystem::emitOver(float dt) {
    sinceEmitting_ += dt;
    if (!(get(Setting::Rate).first > 0)) return;
    const float interval = 1 / get(Setting::Rate).first, total = sinceEmitting_ - interval;
    // Once it is full, the rest of a long wait is dropped at once.
    for (int missed = 0; sinceEmitting_ > interval; sinceEmitting_ -= interval) {
        if (particles_.size() < capacity_) {
            add(1 - (sinceEmitting_ - interval) / total);
        } else if (++missed > 4096) {
            sinceEmitting_ = keptUnder(std::fmod(sinceEmitting_, interval), interval);
            break;
        }
    }
}

void ParticleSystem::update(double dt) {
    const float seconds = narrowed(dt);
    if (seconds == 0) return;
    settle();
    advance(seconds);
    if (isActive_) {
        emitOver(seconds);
        life_ -= seconds;
        if (get(Setting::EmitterLifetime).first != -1 && life_ < 0) stop();
    }
    lastPosition_ = {get(Setting::Position).first, get(Setting::Position).second};
}

void ParticleSystem::draw(std::int64_t texture) {
    settle();
    const auto [offsetX, offsetY] = get(Setting::Offset);
    const auto frameCount = static_cast<float>(frames_.size());
    // A few at a time, so that the quads are still in the cache when they are copied.
    static std::array<Quad, 256> quads;
    for (std::size_t first = 0; first < particles_.size(); first += quads.size()) {
        const std::size_t count = std::min(quads.size(), particles_.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            const Particle& one = particles_[first + i];
            const Frame& frame = frames_[static_cast<int>(keptUnder(one.age * frameCount, frameCount - 1))];
            const Point back = turned({offsetX, offsetY}, one.axis);
            const Point corner{one.position.x - back.x, one.position.y - back.y};
            quads[i] = {corner,
                        {corner.x - one.axis.y * frame.height, corner.y + one.axis.x * frame.height},
                        {corner.x + one.axis.x * frame.width, corner.y + one.axis.y * frame.width},
                        frame.firstUv,
                        frame.lastUv,
                        one.color};
        }
        drawQuads(*std::bit_cast<TextureBase*>(texture), {quads.data(), count}, Space::Local);
    }
}

}  // namespace corsac::love
