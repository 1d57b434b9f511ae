#pragma once

#include <corsac/draw.hpp>
#include <corsac/ramp.hpp>

namespace corsac {

namespace look {
class Particles;
}

/// Each particle gets a number of its own between the two.
struct Interval {
    double low = 0, high = low;
};

/// Where particles start. A disc or ring lies level in 3D. In 2D a sphere is a disc, and a shell a ring.
enum class SpawnShape : std::uint8_t { Box, Sphere, Shell, Disc, Ring };

struct EmitterOptions {
    bool flat = false;      ///< 2D: z is left out, and the particles are drawn in order, as sprites are
    double rate = 0;        ///< particles a second
    int capacity = 100000;  ///< no particle starts while this many live; at most 2^21
    std::int64_t seed = 0;
    Interval life = {1};  ///< in seconds

    Vec3 position;
    SpawnShape shape = SpawnShape::Box;
    Vec3 extent;  ///< half the shape's size along each axis

    Vec3 direction = {0, 1, 0};
    double spread = pi;  ///< the widest angle to `direction`
    Interval speed;
    Vec3 velocity;  ///< added to each particle's own
    Vec3 gravity;
    double drag = 0;  ///< speed shrinks by a factor of e in 1 / drag seconds

    Ramp<Color> color = {{Color{}}};  ///< over a particle's life
    Ramp<double> size = {{1.0}};      ///< likewise; its width
    Interval scale = {1};             ///< multiplies the size
    Interval angle, spin;             ///< in radians, and radians a second
    double stretch = 0;               ///< above 0, a particle is a beam, longer by its travel in this many seconds

    std::vector<Image> images;   ///< shown in turn over a particle's life; a soft disc unless given
    Blend blend = Blend::Alpha;  ///< Alpha, Premultiplied or Add
    bool lit = false;            ///< takes on the colour of the view's light, as smoke and dust do
    double soft = 0;             ///< a billboard fades over this distance in front of solids
};

/// Starts, moves and ends particles. The same options and calls give the same particles. Copies refer to one emitter.
class Emitter {
public:
    explicit Emitter(const EmitterOptions& options = {});

    /// Moves the particles, and starts those that the rate calls for.
    void update(double dt);
    /// Starts `count` particles now, at the emitter or at the point given.
    void burst(int count);
    void burst(int count, double x, double y, double z = 0);
    /// Ends every particle.
    void clear();
    /// How many live.
    int count() const;

    /// Puts the emitter there at once. Particles that have started stay where they are.
    void setPosition(double x, double y, double z = 0);
    /// Likewise, but the next update starts its particles along the way, which makes an even trail.
    void moveTo(double x, double y, double z = 0);
    void setRate(double rate);
    void setDirection(double x, double y, double z = 0);
    void setVelocity(double x, double y, double z = 0);
    void setGravity(double x, double y, double z = 0);

    /// Frees the particles now. Any later use, through any copy, is an error.
    void release();

    /// For the engine's own use.
    look::Particles& data(const char* call) const;

private:
    std::shared_ptr<std::unique_ptr<look::Particles>> data_;
};

}  // namespace corsac
