#pragma once

// love.graphics' ParticleSystem. It takes the same random numbers in the same order as LÖVE's, from a generator with
// the same fixed seed, so a game's particles are where they are in LÖVE, and replays need no tape.

#include "frame/lanes.hpp"
#include "love/graphics/quads.hpp"
#include "love/math/generator.hpp"

#include <array>

namespace corsac::love {

// Each has two numbers: the least and the most, x and y, or as its name says.
enum class ParticleSetting : std::uint8_t {
    Lifetime,
    Speed,
    AccelerationX,
    AccelerationY,
    Radial,
    Tangential,
    Damping,
    Rotation,
    Spin,  // at the start and at the end
    Offset,
    Area,
    AreaAngle,
    Direction,
    Spread,
    SizeVariation,
    SpinVariation,
    Rate,
    EmitterLifetime,
    Position,
};

enum class ParticleArea : std::uint8_t { None, Uniform, Normal, Ellipse, Borderellipse, Borderrectangle };
enum class ParticleOrder : std::uint8_t { Top, Bottom, Random };

struct SettingValues {
    float first = 0, second = 0;
};

// What all of a game's systems draw their numbers from.
class ParticleDice {
public:
    ParticleDice();
    std::shared_ptr<Generator> generator;
};

class ParticleSystem {
public:
    ParticleSystem(const ParticleDice& dice, int capacity);
    // It has the same settings, and no particles.
    ParticleSystem clone();

    void set(ParticleSetting setting, double first, double second);
    SettingValues get(ParticleSetting setting) const { return settings_[static_cast<int>(setting)]; }
    void moveTo(double x, double y);
    void setArea(ParticleArea area, bool pointsOutwards);
    void setOrder(ParticleOrder order);
    void setRelativeRotation(bool isRelative);
    // These make `index`, from 0 to 7, the last.
    void setSize(int index, double size);
    void setColor(int index, double r, double g, double b, double a);
    // Likewise, for the parts of the texture that a particle shows in turn.
    void setFrame(int index, double width, double height, double u0, double v0, double u1, double v1);
    void setCapacity(int capacity);

    void setActive(bool isActive);
    void stop();
    void reset();
    void emit(int count);
    void update(double dt);
    // Draws at the placement. `texture` is the address of a TextureBase.
    void draw(std::int64_t texture);

    int count() const { return static_cast<int>(particles_.size()); }
    bool isActive() const { return isActive_; }
    // Whether some of the emitter's lifetime has passed.
    bool hasAged() const { return life_ < get(ParticleSetting::EmitterLifetime).first; }

private:
    static constexpr int maxStops = 8;

    struct Particle {
        Point position, velocity;
        Point origin, acceleration;
        float radial = 0, tangential = 0, damping = 0, lifetime = 1;
        float sizeStart = 0, sizeSpan = 0, spinStart = 0, spinEnd = 0;
        float life = 0, rotation = 0;
        Point axis;  // its turned X axis, as long as its size
        std::uint32_t color = 0;
        float age = 0;  // from 0 to 1
    };

    struct Frame {
        float width = 0, height = 0;
        Point firstUv, lastUv;
    };

    // Of a particle that is at the end of the list for now: how many of the settled ones belong below it.
    struct Arrival {
        std::size_t below = 0;
        std::ptrdiff_t rank = 0;  // among those with the same
        std::size_t index = 0;
    };

    float between(float low, float high);
    float within(ParticleSetting range);
    Point placeInArea();
    void add(float along);
    void settle();
    void advanceFour(Particle* four, float dt) const;
    void advance(float dt);
    void emitOver(float dt);

    std::shared_ptr<Generator> generator_;
    std::array<SettingValues, static_cast<int>(ParticleSetting::Position) + 1> settings_{};
    // Each has its last value once more at the end.
    std::array<float, maxStops + 1> sizes_{1, 1};
    std::array<draw::Floats, maxStops + 1> colors_{draw::Floats{1, 1, 1, 1}, draw::Floats{1, 1, 1, 1}};
    int lastSize_ = 0, lastColor_ = 0;
    std::vector<Frame> frames_{1};
    ParticleArea area_ = ParticleArea::None;
    ParticleOrder order_ = ParticleOrder::Top;
    bool pointsOutwards_ = false, isRelative_ = false, isActive_ = true;
    std::size_t capacity_ = 0;

    Point lastPosition_;
    float life_ = -1, sinceEmitting_ = 0;
    std::vector<Particle> particles_;  // from the bottom
    std::vector<Arrival> arrivals_;
};

}  // namespace corsac::love
