#pragma once

// A track is a straight, looping row of blocks. A point on it is given as `across` (from the middle, over the surface,
// positive to the right), `along` (from the start line; any number of laps) and `lift` (above the surface). In the
// world the road runs towards -Z, with +X to its right.

#include <corsac/math.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {
class Draw;
}

namespace corsac::track {

class Layout;
struct ViewState;

/// A block's type. Bits 1 to 128 are for strips, and those from 512 up are the game's own.
using Bits = std::uint32_t;
namespace bits {
inline constexpr Bits outerRight = 1, innerRight = 2, floor = 4, innerLeft = 8, outerLeft = 16, startLine = 256;
}

/// A flat band of the cross-section.
struct Strip {
    double width = 0;
    double roll = 0;         ///< radians; positive rises to the right
    Bits bit = bits::floor;  ///< a block has the strip if its type has this
    Color color;             ///< multiplies the block's
};

/// A patch on each block whose type has `bit`: a boost pad, say, or a hazard.
struct Mark {
    std::string name;
    Bits bit = 0;
    double from = 0, to = 0;  ///< across
    Color color;
};

struct Options {
    double blockLength = 64;
    std::optional<double> width;  ///< over the surface; it scales the profile, whose own width is the default
    std::vector<Strip> profile;   ///< from left to right; a half-pipe 112 wide unless given
    std::vector<Mark> marks;
    double taper = 16;  ///< the most that an edge moves across in one block, where a wall starts or ends
    std::map<std::string, std::string> properties;  ///< for the game's own use
};

struct Block {
    double height = 0;  ///< where it starts
    double curve = 0;   ///< what it adds to the sideways rate; positive turns right
    Color color = {0.5, 0.5, 0.55};
    Bits type = bits::floor;
};

/// A point of the world, and how the road lies there: turn by `yaw` about Y, `pitch` about X, then `roll` about Z.
struct Place {
    Vec3 position;
    double roll = 0, pitch = 0, yaw = 0;
};

struct Edges {
    double left = 0, right = 0;
};

/// Something that hovers over the road. Units are the world's, and seconds.
struct Craft {
    double across = 0, along = 0, lift = 0;
    double drift = 0, speed = 0, climb = 0;  ///< their rates
    double roll = 0;

    double thrust = 0, steer = 0;  ///< accelerations along and across, which the game sets

    double mass = 1;
    double width = 8, length = 8, height = 4;
    double hover = 3;             ///< the lift at which it rests
    double drag = 0.5, grip = 3;  ///< the rates at which `speed` and `drift` die away
    bool solid = true;            ///< whether it collides with others

    // What the last step found.
    double impact = 0;      ///< the largest change of velocity that another craft caused
    double edgeImpact = 0;  ///< its largest speed into an edge
    int edge = 0;           ///< -1 if it touched the left edge, and 1 the right
    Bits marks = 0;         ///< those that it hovered over
    bool airborne = false;  ///< it is far above the road, or there is none under it
};

struct StepOptions {
    double gravity = 600;
    double push = 1;      ///< how hard turns push outwards; 1 is as on a real road
    double bounce = 0.4;  ///< 0 to 1: the share of a collision's speed that is given back
};

struct ViewOptions {
    int ahead = 48, behind = 2;  ///< blocks
};

/// The track as it is bent for one camera. The road is straight and unmoved at the view's own `along`, and curves away
/// from there. Copies refer to the same view.
class View {
public:
    explicit View(std::shared_ptr<ViewState> data) : data_(std::move(data)) {}

    void moveTo(double along);
    double along() const;

    /// These take `along` in whichever lap brings it nearest to what the view shows.
    double offset(double along) const;
    bool sees(double along) const;
    Place fold(double across, double along, double lift = 0) const;
    /// Moves and turns the model matrix to that point, with the strip's roll unless one is given.
    void place(Draw& draw, double across, double along, double lift = 0, std::optional<double> roll = {}) const;

    /// Draws the road and then every mark, as Draw::mesh would.
    void draw(Draw& draw) const;
    /// On the road, u runs across the whole profile and v along each block.
    void drawRoad(Draw& draw) const;
    /// Those among `bits`, which may include `startLine`. On a mark, u runs across it and v along each block.
    void drawMarks(Draw& draw, Bits bits = ~Bits{0}) const;

private:
    std::shared_ptr<ViewState> data_;
};

/// A track never changes and works in any Draw. Copies refer to the same track.
class Track {
public:
    explicit Track(std::vector<Block> blocks, const Options& options = {});

    std::span<const Block> blocks() const;
    /// With the width and the profile filled in.
    const Options& options() const;
    /// Of a lap.
    double length() const;

    const Block& blockAt(double along) const;
    Place fold(double across, double along, double lift = 0) const;
    Edges edges(double along) const;
    /// False outside the edges, and over a strip that the block lacks.
    bool isRoad(double across, double along) const;
    /// The block's bits from `startLine` up, less the marks that do not reach `across`.
    Bits marksAt(double across, double along) const;
    /// The radians that the road has turned to the right since `along` was 0; for turning a backdrop.
    double heading(double along) const;
    /// How far `to` is ahead of `from`, the shorter way round.
    double gap(double from, double to) const;

    /// Moves the craft on by `dt` seconds, in equal steps of at most 1/240. The same input gives the same result.
    void step(std::span<Craft> crafts, double dt = 1.0 / 60, const StepOptions& options = {}) const;

    View view(const ViewOptions& options = {}) const;

private:
    std::shared_ptr<const Layout> layout_;
};

enum class Ease : std::uint8_t { None, Linear, Smooth };

struct SectionOptions {
    double curve = 0;  ///< at its tightest
    double rise = 0;   ///< from its start to its end
    /// How the curve comes and goes over the first and last quarters. `Smooth` also levels both ends of a rise.
    Ease ease = Ease::Smooth;
    std::optional<Bits> type;  ///< the floor, and in a turn the outside walls, unless given
};

/// Makes a track from sections. Its first block is the start line.
class Builder {
public:
    explicit Builder(const Options& options = {});

    Builder& straight(int blocks, const SectionOptions& options = {});
    Builder& turn(int blocks, double curve, const SectionOptions& options = {});
    Builder& hill(int blocks, double rise, const SectionOptions& options = {});
    /// For later sections. With a `stripe`, blocks take the two colours in turn.
    Builder& setColor(const Color& color, const std::optional<Color>& stripe = {});

    /// These change `count` blocks of the last section, after its first `skip`. `force` replaces their strips, and
    /// `put` adds bits.
    Builder& force(Bits type, int skip = 0, int count = 1);
    Builder& put(Bits bits, int skip = 0, int count = 1);

    /// The rises must add up to nothing, so that the road meets itself.
    Track build() const;

private:
    Builder& add(const char* call, int blocks, const SectionOptions& options);
    Builder& change(const char* call, Bits kept, Bits added, int skip, int count);

    Options options_;
    std::vector<Block> blocks_;
    std::size_t lastSection_ = 0;
    double height_ = 0;
    Color color_ = Block{}.color, stripe_ = {0.44, 0.44, 0.49};
};

/// Reads the text of a track file. Errors give `name` and the line.
Track parse(std::string_view text, const std::string& name = "track");
Track load(const std::string& path);

}  // namespace corsac::track
