#pragma once

#include "recorder/recorder.hpp"

#include <corsac/emitter.hpp>
#include <corsac/random.hpp>

namespace corsac::look {

// What a corsac::Emitter refers to.
class Particles {
public:
    explicit Particles(const EmitterOptions& options);

    // Whoever changes these checks them.
    EmitterOptions options;
    Vec3 movedFrom;

    void update(double dt);
    void burst(int count, const Vec3& at);
    void clear();
    int count() const { return static_cast<int>(all_.size() - ended_); }

    // `disc` is for when the options name no image.
    void record(draw::Recorder& recorder, const draw::Image* disc, const Vec3& offset) const;

private:
    struct Particle {
        Vec3 position;
        std::array<float, 3> velocity;
        float age;  // as a share of its life; from 1 it has ended
        float agePerSecond;
        float scale, angle, spin;
    };
    // How a particle looks at some age.
    struct Stage {
        std::uint32_t color;
        float size, sizeChange;
    };
    struct Step;
    static constexpr int stageCount = 255;

    void start(const Vec3& at, double secondsAgo);
    double pick(const Interval& interval);
    Vec3 pickOffset();
    Vec3 pickDirection(const Vec3& around, double spread);
    void recordFlat(draw::Recorder& recorder, std::span<const draw::Image* const> images, const Vec3& offset) const;
    void recordSolid(draw::Recorder& recorder, std::span<const draw::Image* const> images, const Vec3& offset) const;
    std::array<Stage, stageCount + 1> tintedStages(std::uint32_t tint) const;

    math::Random random_;
    std::vector<Particle> all_;  // oldest first
    std::size_t ended_ = 0;      // of those
    double owed_ = 0;            // the share of a particle that the rate has called for
    std::array<Stage, stageCount + 1> stages_{};
};

void checkRate(const char* call, double rate);
// The largest speed, size or acceleration. Their products with a particle's life still fit a float.
inline constexpr double maxQuantity = 1e9;
void checkQuantity(const char* call, const char* name, const Vec3& vector);

}  // namespace corsac::look
