#pragma once

#include <corsac/camera.hpp>
#include <corsac/mesh.hpp>
#include <corsac/pixels.hpp>
#include <corsac/texture.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {
class Draw;
}

/// A streamed, editable world of blocks. Block x, z is the column from x to x + 1 and from z to z + 1, and y is up.
namespace corsac::terrain {

inline constexpr double minHeight = -512, maxHeight = 512;
inline constexpr double maxCoordinate = 1e9;  ///< of x and z
inline constexpr int maxSpans = 64;           ///< in one block

/// At a block's corners: (x, z), (x + 1, z), (x, z + 1) and (x + 1, z + 1). They are kept in sixteenths.
using Heights = std::array<double, 4>;

/// A solid stretch of a block.
struct Span {
    Heights bottom{minHeight, minHeight, minHeight, minHeight}, top{};
    std::string material = "rock";
    friend bool operator==(const Span&, const Span&) = default;
};

struct Material {
    Color color = {0.6, 0.6, 0.6};
    std::optional<Color> side;          ///< of walls, ceilings and steep tops
    std::optional<Color> patches;       ///< a second colour, that wanders over the tops
    std::string beneath;                ///< the material that digging and caves lay bare; itself unless given
    double glow = 0;                    ///< 0 to 1
    double grass = 0;                   ///< tufts on each block, 0 to 8
    bool smooth = true;                 ///< blends into its neighbours, with brush marks and fringes; false for masonry
    std::optional<int> tile, sideTile;  ///< of Options::texture, along its rows from 0 at the top left
};

enum class Shape : std::uint8_t { Tree, Pine, Bush, Rock, Flower, Crystal };

/// A rule that scatters one kind of thing over the ground.
struct Object {
    Shape shape = Shape::Tree;
    std::optional<Mesh> mesh;                 ///< instead of a shape; it stands on its origin
    std::vector<std::string> on = {"grass"};  ///< materials
    std::vector<Color> colors;                ///< each copy takes one; the shape's own unless given
    int spacing = 6;                          ///< at most one grows in each square of this side
    double density = 0.5;                     ///< the share of those squares that have one
    double clumps = 0;                        ///< the width of the groves that they gather in; 0 for none
    double scale = 1;
    double glow = 0;                                 ///< 0 to 1
    bool inCaves = false;                            ///< on the floors under a roof, rather than in the open
    double lowest = minHeight, highest = maxHeight;  ///< of the ground under them
    std::optional<double> distance;                  ///< where they have shrunk away; it follows the size unless given
    /// It stops bodies and rays. Unless this is given, trees, pines and rocks do, and a mesh that is a block tall or
    /// more.
    std::optional<bool> solid;
};

struct Cave {
    double floor = 0, ceiling = 0;  ///< closed where the ceiling is not above the floor
};

/// The land at one corner of the grid. Blocks join their four corners.
struct Sample {
    double height = 0;
    std::string material;  ///< chosen by height unless given
    std::array<Cave, 2> caves{};
};

/// Called on several threads at once, and again for the same corner, for which it must give the same answer. A call
/// that takes a worker over 5 s is an error, and is left running when the terrain is released.
using Generator = std::function<Sample(int x, int z)>;

/// Heights from the brightness of a picture, whose middle lies at the origin. Its edges continue outwards.
struct HeightMap {
    std::string path;              ///< of a PNG or JPEG
    std::optional<Pixels> pixels;  ///< instead of a path
    double low = -16, high = 64;   ///< the heights of black and of white
    double scale = 1;              ///< blocks along a pixel
};

struct Options {
    std::int64_t seed = 0;

    double hills = 14;                   ///< their height
    double mountains = 110;              ///< likewise
    double cliffs = 0.5;                 ///< the share of the land that rises in steps, 0 to 1
    double caves = 0.5;                  ///< 0 to 1
    double trees = 0.5;                  ///< 0 to 1; it sets the default objects
    double scale = 1;                    ///< stretches the land sideways
    std::optional<HeightMap> heightMap;  ///< instead of the built-in land
    Generator generator;                 ///< likewise
    bool slopes = true;                  ///< false makes every top flat, at a whole height

    std::optional<double> water = 0.0;  ///< the sea's level
    Color waterColor = {0.05, 0.3, 0.42}, shallowColor = {0.25, 0.68, 0.62};
    bool reflections = false;  ///< the water mirrors what the picture shows, and not only the colours of the sky
    Vec2 wind = {1, 0.4};      ///< along x and z; a length of 1 is a breeze

    std::map<std::string, Material> materials;   ///< these add to the default ones, or replace them
    std::optional<std::vector<Object>> objects;  ///< instead of the default ones
    std::optional<Image> texture;
    Size tiles = {1, 1};  ///< the texture's columns and rows

    double radius = 0;  ///< of the planet; 0 is flat
    int size = 0;       ///< the world repeats after this many blocks, a multiple of 64; 0 is endless

    double distance = 512;      ///< how far the land is drawn
    double detail = 96;         ///< how far single blocks are; they double in size each time the distance does
    int workers = 0;            ///< threads; 0 suits the processor
    int uploadBytes = 1 << 20;  ///< of new groups in one frame
    std::optional<bool>
        blocking;  ///< `draw` waits for every group that it needs; by default, if headless or holes would show
};

struct Hit {
    Vec3 position, normal;
    double distance = 0;
    int x = 0, z = 0;  ///< the block, or the one that an object stands on
    std::string material;
    std::optional<int> object;  ///< if one was hit, the number of its rule, counted from 1
};

enum class BodyShape : std::uint8_t { Capsule, Box };

/// An upright shape. Its position is the middle of its underside.
struct Body {
    BodyShape shape = BodyShape::Capsule;
    double radius = 0.35;  ///< half its width
    double height = 1.8;
    double step = 0.6;   ///< the highest ledge that it walks up
    double slope = 0.9;  ///< the steepest ground that it stands on, in radians
};

struct Movement {
    Vec3 position;
    bool grounded = false, hitWall = false, hitCeiling = false;
};

struct Stats {
    int groups = 0;                                  ///< resident
    int pending = 0;                                 ///< wanted, and not yet resident
    std::uint64_t bytes = 0;                         ///< of the resident groups' meshes
    int drawnGroups = 0, ranges = 0, triangles = 0;  ///< of the last `draw`, before the frustum culls them
    int editedBlocks = 0;
    std::uint64_t meshedGroups = 0;  ///< since the start
    double meshingMs = 0;            ///< that generating and meshing those took, summed over the workers
};

struct LoadOptions {
    /// Loads edits that were made on other ground, as of another seed or generator. Each edited block is a whole
    /// column, so it keeps the heights that it had there.
    bool otherGround = false;
};

/// Copies refer to the same terrain. Use it from one thread.
class Terrain {
public:
    explicit Terrain(const Options& options = {});

    /// Moves the wind and the water on.
    void update(double dt);
    /// Streams the land round the current view's camera, and draws it. Call it once in each view.
    void draw(Draw& draw);
    /// Starts on what a camera at x, z needs, and gives the share of that which is ready, from 0 to 1.
    double preload(double x, double z);
    /// Likewise, and returns when all is ready within `distance`, or as far as the land is drawn.
    void wait(double x, double z, std::optional<double> distance = {});
    void setWind(double x, double z);
    Stats stats() const;

    /// From the lowest up.
    std::vector<Span> getBlock(int x, int z) const;
    void setBlock(int x, int z, std::span<const Span> spans);
    /// Returns the block to what the generator made.
    void resetBlock(int x, int z);
    /// Removes, or adds, a ball.
    void dig(double x, double y, double z, double radius);
    void build(double x, double y, double z, double radius, std::string_view material);
    /// Removes, or fills, every block that the box between two corners reaches into, between their heights.
    void digBox(const Vec3& from, const Vec3& to);
    void buildBox(const Vec3& from, const Vec3& to, std::string_view material);

    /// Of the highest top, or of the highest that is not above `below`. Nothing if there is none.
    std::optional<double> heightAt(double x, double z, double below = maxHeight) const;
    /// Nothing in the air.
    std::optional<std::string> materialAt(double x, double y, double z) const;
    std::optional<double> water() const;
    /// A ray that starts in the ground hits at once.
    std::optional<Hit> raycast(const Vec3& origin, const Vec3& direction, double distance = 1000) const;
    /// What shows at a point of the current view, given in the overlay's coordinates. It allows for the planet's curve.
    std::optional<Hit> pick(const Draw& draw, double x, double y, double distance = 1000) const;
    /// Moves a body as far as it can go, sliding along walls and stepping up ledges.
    Movement move(const Vec3& position, const Vec3& motion, const Body& body = {}) const;

    /// Keeps the edits as NAME.terrain among the game's saves; see corsac::storage. A file that `load` would refuse
    /// is copied aside first.
    void save(const std::string& name) const;
    /// Replaces the edits with those saved. False if there is no such save. Edits that were made on other ground are an
    /// error.
    bool load(const std::string& name, const LoadOptions& options = {});
    void clearEdits();

    /// Stops the workers and frees everything now. Any later use, through any copy, is an error.
    void release();

    /// For the engine's own use.
    struct Impl;

private:
    friend class Surfaces;

    Impl& live(const char* call) const;

    std::shared_ptr<std::unique_ptr<Impl>> impl_;
};

}  // namespace corsac::terrain
