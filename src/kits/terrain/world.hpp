#pragma once

#include "os/shared_mutex.hpp"
#include "terrain/generators.hpp"
#include "terrain/grid_cache.hpp"
#include "terrain/palette.hpp"

#include <set>
#include <unordered_map>

namespace corsac::terrain {

inline constexpr int maxLevel = 6;

// A group. Its blocks are 2^level wide, and x and z count groups of that level.
struct Key {
    int x = 0, z = 0, level = 0;

    int cell() const { return 1 << level; }
    int side() const { return groupSide << level; }
    Key child(int i) const { return {2 * x + (i & 1), 2 * z + (i >> 1), level - 1}; }
    friend auto operator<=>(const Key&, const Key&) = default;
};

struct KeyHash {
    std::size_t operator()(const Key& key) const {
        return static_cast<std::size_t>(key.x) * 0x9e3779b1 + static_cast<std::size_t>(key.z) * 8 + key.level;
    }
};

template <class T>
using KeyMap = std::unordered_map<Key, T, KeyHash>;

// A group's blocks, with a border of its neighbours'.
struct Patch {
    static constexpr int side = groupSide + 2;

    Key key;
    std::array<Block, std::size_t{side} * side> blocks;

    // From -1 to 8.
    Block& at(int x, int z) { return blocks[(z + 1) * side + x + 1]; }
    const Block& at(int x, int z) const { return blocks[(z + 1) * side + x + 1]; }
};

// Edited blocks by x and z, which are inside the world if it repeats.
using Edits = std::map<std::pair<int, int>, Block>;

// Edits, with what World::groundUnder gives for them.
struct GroundedEdits {
    Edits blocks;
    std::uint64_t ground = 0;
    friend bool operator==(const GroundedEdits&, const GroundedEdits&) = default;
};

// What the world is made of: the generator's blocks, and the edits that replace some.
class World {
public:
    explicit World(const Options& options);

    const Palette palette;
    const std::int64_t seed;
    const int size;
    const std::optional<double> water;

    int wrapped(int coordinate) const { return size ? floorMod(coordinate, size) : coordinate; }
    Key wrapped(const Key& key) const;

    // Safe on any thread.

    Patch patch(const Key& key) const;
    Block generated(int x, int z) const;
    std::optional<Block> edited(int x, int z) const;

    // For the thread that edits.

    // Valid until the next call.
    const Block& block(int x, int z) const;
    // No block means the generator's.
    void set(int x, int z, std::optional<Block> block);
    const Edits& edits() const { return edits_; }
    void replaceEdits(GroundedEdits edits);
    // Fingerprints of what the generator makes, however it is written. The first two are of the shape of every block
    // that the edits replace, and the second calls no generator. The third is of the land round the origin, or 0 if the
    // generator is stalled.
    std::uint64_t groundUnder(const Edits& edits) const;
    std::uint64_t groundUnderEdits() const { return groundUnderEdits_; }
    std::uint32_t groundAround() const;
    // It rises with each edit. That of a group of single blocks is what it was when that group last changed.
    std::uint64_t revision() const { return revision_; }
    std::uint64_t revisionOf(const Key& key) const;
    // The blocks changed since the last call.
    std::set<std::pair<int, int>> takeChanges();

private:
    struct Corner {
        std::int16_t height;
        MaterialId material;
        std::array<std::array<std::int16_t, 2>, 2> caves;
    };

    // Most blocks are one span from the world's bottom, and are remembered as no more than this.
    struct Ground {
        Corners top;
        MaterialId material;
        bool isWholeBlock;
    };

    void noteChange(std::pair<int, int> place);
    Block generatedFromCorners(int x, int z) const;
    Sample ask(int x, int z) const;
    Corner sample(int x, int z) const;
    Block joined(const std::array<const Corner*, 4>& corners) const;
    void applyEdits(Block& block, int x, int z, int cell) const;

    Generator generator_;
    Climate climate_;
    bool slopes_;

    mutable os::SharedMutex editing_;
    Edits edits_;
    std::uint64_t groundUnderEdits_ = 0;
    mutable std::uint32_t groundAround_ = 0;
    std::set<std::pair<int, int>> changes_;
    std::uint64_t revision_ = 0;
    KeyMap<std::uint64_t> revisions_;
    // The generator's blocks where the game has asked, in about 65 MB at most, and the corners that the next blocks
    // along may share.
    mutable GridCache<Ground> grounds_{1 << 21};
    mutable GridCache<Block> otherBlocks_{1 << 18};
    mutable Block lastGround_{{level(worldBottom), {}, 0}};
    mutable GridCache<Corner> corners_{1 << 12};
};

}  // namespace corsac::terrain
