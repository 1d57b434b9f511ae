#include "love/particles/system.hpp"

#include "base/fail.hpp"
#include "frame/numbers.hpp"
#include "love/numbers.hpp"

#include <algorithm>
#include <bit>
#include <cstddef>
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

Point axisOf(float size, float rotation, bool followsVelocity, Point velocity) {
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

using FourRows = std::array<draw::Floats, 4>;

[[gnu::always_inline]] inline FourRows transposed(const FourRows& rows) {
    const auto first = draw::rowsOf(rows[0], rows[1], rows[2], rows[3]);
    const draw::Floats last =
        __builtin_shufflevector(__builtin_shufflevector(rows[0], rows[1], 2, 6, 3, 7),
                                __builtin_shufflevector(rows[2], rows[3], 2, 6, 3, 7), 2, 3, 6, 7);
    return {std::bit_cast<draw::Floats>(first[0]), std::bit_cast<draw::Floats>(first[1]),
            std::bit_cast<draw::Floats>(first[2]), last};
}

struct FourVectors {
    draw::Floats x, y;
};

// One with no length becomes `ifZero` along X.
[[gnu::always_inline]] inline FourVectors unitsAlong(draw::Floats x, draw::Floats y, float ifZero) {
    const draw::Floats square = x * x + y * y, zero{};
    const draw::Floats scale =
        1 / draw::Floats{std::sqrt(square[0]), std::sqrt(square[1]), std::sqrt(square[2]), std::sqrt(square[3])};
    return {square > 0 ? x * scale : zero + ifZero, square > 0 ? y * scale : zero};
}

// Cosines and sines, to within what a float keeps of the angles.
[[gnu::always_inline]] inline FourVectors directionsOf(draw::Floats angle) {
    constexpr float shift = 12582912;  // 1.5 * 2^23 rounds to a whole number, left in the lowest bits
    const draw::Floats usable = draw::magnitude(angle) < 1e6F ? angle : draw::Floats{};
    const draw::Floats shifted = usable * static_cast<float>(1 / pi) + shift, halfTurns = shifted - shift;
    // In two parts, of which the first is exact.
    const draw::Floats x = (usable - halfTurns * 3.140625F) - halfTurns * static_cast<float>(pi - 3.140625), xx = x * x;
    const draw::Floats cosine =
        1 + xx * (-1 / 2.0F + xx * (1 / 24.0F + xx * (-1 / 720.0F + xx * (1 / 40320.0F + xx * (-1 / 3628800.0F)))));
    const draw::Floats sine =
        x * (1 + xx * (-1 / 6.0F + xx * (1 / 120.0F + xx * (-1 / 5040.0F + xx * (1 / 362880.0F)))));
    const draw::Ints isOdd = (std::bit_cast<draw::Ints>(shifted) & 1) != 0;
    return {isOdd ? -cosine : cosine, isOdd ? -sine : sine};
}

// In a list of sizes or colours: the one before each progress, and the share of the way to the next.
struct FourStops {
    draw::Ints index;
    draw::Floats share;
};

[[gnu::always_inline]] inline FourStops stopsAt(draw::Floats progress, int last) {
    const draw::Floats zero{}, end = zero + static_cast<float>(last);
    const draw::Floats place = draw::lower(draw::higher(progress * end, zero), end);
    const draw::Ints index = __builtin_convertvector(place, draw::Ints);
    return {index, place - __builtin_convertvector(index, draw::Floats)};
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

// Four particles at a time, each in a lane. A particle starts with five rows of four numbers.
void ParticleSystem::advanceFour(Particle* four, float dt) const {
    using draw::Floats;
    const auto rows = [&](std::size_t offset) {
        const auto row = [&](int i) {
            return draw::load<Floats>(reinterpret_cast<const std::byte*>(four + i) + offset);
        };
        return transposed({row(0), row(1), row(2), row(3)});
    };
    const auto store = [&](std::size_t offset, const FourRows& columns) {
        const FourRows turnedBack = transposed(columns);
        for (int i = 0; i < 4; ++i)
            std::memcpy(reinterpret_cast<std::byte*>(four + i) + offset, &turnedBack[i], sizeof(Floats));
    };
    auto [x, y, speedX, speedY] = rows(offsetof(Particle, position));
    auto [originX, originY, pushX, pushY] = rows(offsetof(Particle, origin));
    const auto [radial, tangential, damping, lifetime] = rows(offsetof(Particle, radial));
    const auto [sizeStart, sizeSpan, spinStart, spinEnd] = rows(offsetof(Particle, sizeStart));
    const auto [lifeBefore, rotationBefore, unusedX, unusedY] = rows(offsetof(Particle, life));

    if (draw::any((radial != 0) | (tangential != 0))) {
        const auto [outX, outY] = unitsAlong(x - originX, y - originY, 0);
        pushX += outX * radial - outY * tangential;
        pushY += outY * radial + outX * tangential;
    }
    const Floats kept = 1 / (1 + damping * dt);
    speedX = (speedX + pushX * dt) * kept;
    speedY = (speedY + pushY * dt) * kept;
    store(offsetof(Particle, position), {x + speedX * dt, y + speedY * dt, speedX, speedY});

    const Floats life = lifeBefore - dt, age = 1 - life / lifetime;
    const Floats rotation = rotationBefore + (spinStart * (1 - age) + spinEnd * age) * dt;
    Floats size = Floats{} + sizes_[0];
    if (lastSize_ > 0) {
        const auto [index, share] = stopsAt(sizeStart + age * sizeSpan, lastSize_);
        const Floats from{sizes_[index[0]], sizes_[index[1]], sizes_[index[2]], sizes_[index[3]]};
        const Floats to{sizes_[index[0] + 1], sizes_[index[1] + 1], sizes_[index[2] + 1], sizes_[index[3] + 1]};
        size = from * (1 - share) + to * share;
    }
    auto [cosine, sine] = directionsOf(rotation);
    if (isRelative_) {
        const auto [alongX, alongY] = unitsAlong(speedX, speedY, 1);
        const Floats across = alongX * cosine - alongY * sine;
        sine = alongY * cosine + alongX * sine;
        cosine = across;
    }
    store(offsetof(Particle, life), {life, rotation, size * cosine, size * sine});

    const auto [index, share] = stopsAt(age, lastColor_);
    for (int i = 0; i < 4; ++i) {
        four[i].age = age[i];
        four[i].color = particleColorOf(colors_[index[i]] * (1 - share[i]) + colors_[index[i] + 1] * share[i]);
    }
}

void ParticleSystem::advance(float dt) {
    // The living move down over the dead, and are advanced while they are still in the cache.
    std::size_t living = 0, advanced = 0;
    for (const Particle& one : particles_) {
        if (one.life - dt <= 0) continue;
        if (&particles_[living] != &one) particles_[living] = one;
        if (++living - advanced == 8) advanceFour(&particles_[std::exchange(advanced, advanced + 4)], dt);
    }
    particles_.resize(living);
    particles_.resize((living + 3) / 4 * 4);
    for (; advanced < living; advanced += 4) advanceFour(&particles_[advanced], dt);
    particles_.resize(living);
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
