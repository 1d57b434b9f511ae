#include "terrain/world.hpp"

#include "terrain/checks.hpp"
#include "terrain/pulse.hpp"

#include <zlib.h>

#include <mutex>
#include <shared_mutex>
#include <utility>

namespace corsac::terrain {

namespace {

int checkedSize(int size) {
    if (size < 0 || size % 64 || size > maxCoordinate)
        fail("terrain.new: size is {}; pass a multiple of 64 up to {:g}, or 0 for an endless world", size,
             maxCoordinate);
    return size;
}

int highestOf(const Block& block) { return block.empty() ? worldBottom : std::ranges::max(block.back().top); }

// Saves keep what comes of these, so neither they nor the corners that groundAround looks at can change.
template <class... Values>
std::uint32_t crcOf(std::uint32_t crc, const Values&... values) {
    ((crc = crc32_z(crc, reinterpret_cast<const Bytef*>(&values), sizeof values)), ...);
    return crc;
}

// Materials are left out, since the sea's level chooses some, and edits fit whatever it is.
std::uint32_t fingerprintOf(std::pair<int, int> place, const Block& block) {
    std::uint32_t crc = crcOf(0, place.first, place.second);
    for (const Slab& slab : block) crc = crcOf(crc, slab.bottom, slab.top);
    return crc;
}

}  // namespace

World::World(const Options& options)
    : palette(options), seed(options.seed), size(checkedSize(options.size)), water(options.water),
      generator_(generatorOf(options)), climate_(options), slopes_(options.slopes) {
    if (water) requireWithin("terrain.new", "water", *water, minHeight, maxHeight);
}

Key World::wrapped(const Key& key) const {
    return size ? Key{floorMod(key.x, size / key.side()), floorMod(key.z, size / key.side()), key.level} : key;
}

Sample World::ask(int x, int z) const {
    const Pulse::Call call(x, z);
    Sample sample = generator_(x, z);
    const auto check = [&](const char* name, double height) {
        if (std::isnan(height)) fail("the terrain's generator gave NaN at {}, {}; return numbers", x, z);
        if (height < minHeight || height > maxHeight)
            fail("the terrain's generator gave {} as the {} at {}, {}; return a number from {:g} to {:g}", height, name,
                 x, z, minHeight, maxHeight);
    };
    check("height", sample.height);
    for (const Cave& cave : sample.caves) check("cave's floor", cave.floor), check("cave's ceiling", cave.ceiling);
    return sample;
}

World::Corner World::sample(int x, int z) const {
    x = wrapped(x), z = wrapped(z);
    const Sample sample = ask(x, z);
    const auto units = [&](double height) { return toUnits(slopes_ ? height : std::round(height)); };
    Corner corner{.height = units(sample.height)};
    corner.material = sample.material.empty() ? palette.find("", climate_.materialAt(x, z, sample.height))
                                              : palette.find("the terrain's generator", sample.material);
    for (int i = 0; i < 2; ++i) corner.caves[i] = {units(sample.caves[i].floor), units(sample.caves[i].ceiling)};
    return corner;
}

Block World::joined(const std::array<const Corner*, 4>& corners) const {
    Block block{{level(worldBottom), {}, corners[0]->material}};
    for (int i = 0; i < 4; ++i) block[0].top[i] = corners[slopes_ ? i : 0]->height;
    tidy(block);
    for (int cave = 0; cave < 2; ++cave) {
        Corners floor, ceiling;
        int open = 0, middles = 0;
        for (int i = 0; i < 4; ++i) {
            const auto [low, high] = corners[slopes_ ? i : 0]->caves[cave];
            floor[i] = low, ceiling[i] = high;
            if (high > low) ++open, middles += (low + high) / 2;
        }
        if (open == 0) continue;
        // A closed corner that says nothing of where the cave runs pinches it off at its middle.
        for (int i = 0; i < 4; ++i)
            if (ceiling[i] <= floor[i])
                floor[i] = ceiling[i] = static_cast<std::int16_t>(floor[i] || ceiling[i] ? floor[i] : middles / open);
        carve(block, floor, ceiling, palette.beneath());
    }
    return block;
}

// A coarse block shows what was built on it, however thin, and what was dug from it if that was most of it.
void World::applyEdits(Block& block, int x, int z, int cell) const {
    const Block* highest = nullptr;
    int count = 0;
    for (auto at = edits_.lower_bound({x, z}); at != edits_.end() && at->first.first < x + cell;) {
        const auto [editX, editZ] = at->first;
        if (editZ < z || editZ >= z + cell) {
            at = edits_.lower_bound({editX + (editZ >= z), z});
            continue;
        }
        if (!highest || highestOf(at->second) > highestOf(*highest)) highest = &at->second;
        ++count, ++at;
    }
    if (highest && (2 * count > cell * cell || highestOf(*highest) > highestOf(block) + unitsPerBlock))
        block = *highest;
}

Patch World::patch(const Key& key) const {
    std::array<std::array<Corner, Patch::side + 1>, Patch::side + 1> corners;
    for (int z = 0; z <= Patch::side; ++z)
        for (int x = 0; x <= Patch::side; ++x)
            corners[z][x] =
                sample(key.x * key.side() + (x - 1) * key.cell(), key.z * key.side() + (z - 1) * key.cell());
    Patch patch{key};
    for (int z = 0; z < Patch::side; ++z)
        for (int x = 0; x < Patch::side; ++x)
            patch.at(x - 1, z - 1) =
                joined({&corners[z][x], &corners[z][x + 1], &corners[z + 1][x], &corners[z + 1][x + 1]});
    const std::shared_lock lock(editing_);
    for (int z = -1; z <= groupSide; ++z)
        for (int x = -1; x <= groupSide; ++x)
            applyEdits(patch.at(x, z), wrapped(key.x * key.side() + x * key.cell()),
                       wrapped(key.z * key.side() + z * key.cell()), key.cell());
    return patch;
}

Block World::generated(int x, int z) const {
    const std::array corners{sample(x, z), sample(x + 1, z), sample(x, z + 1), sample(x + 1, z + 1)};
    return joined({&corners[0], &corners[1], &corners[2], &corners[3]});
}

std::optional<Block> World::edited(int x, int z) const {
    const std::shared_lock lock(editing_);
    const auto found = edits_.find({wrapped(x), wrapped(z)});
    return found == edits_.end() ? std::nullopt : std::optional(found->second);
}

const Block& World::block(int x, int z) const {
    x = wrapped(x), z = wrapped(z);
    if (const auto found = edits_.find({x, z}); found != edits_.end()) return found->second;
    const Ground& ground = grounds_.at(x, z, [&] {
        Block block = generatedFromCorners(x, z);
        if (block.size() == 1 && block[0].bottom == level(worldBottom))
            return Ground{block[0].top, block[0].material, true};
        otherBlocks_.at(x, z, [&] { return std::move(block); });
        return Ground{};
    });
    if (!ground.isWholeBlock) return otherBlocks_.at(x, z, [&] { return generatedFromCorners(x, z); });
    lastGround_[0].top = ground.top;
    lastGround_[0].material = ground.material;
    return lastGround_;
}

Block World::generatedFromCorners(int x, int z) const {
    const auto corner = [&](int atX, int atZ) { return corners_.at(atX, atZ, [&] { return sample(atX, atZ); }); };
    const std::array corners{corner(x, z), corner(x + 1, z), corner(x, z + 1), corner(x + 1, z + 1)};
    return joined({&corners[0], &corners[1], &corners[2], &corners[3]});
}

void World::set(int x, int z, std::optional<Block> block) {
    const std::pair place{wrapped(x), wrapped(z)};
    if (block ? *block == this->block(x, z) : !edits_.contains(place)) return;
    if (!block)
        groundUnderEdits_ -= fingerprintOf(place, generated(place.first, place.second));
    else if (!edits_.contains(place))
        groundUnderEdits_ += fingerprintOf(place, this->block(x, z));
    const std::unique_lock lock(editing_);
    if (block)
        edits_[place] = std::move(*block);
    else
        edits_.erase(place);
    noteChange(place);
}

void World::noteChange(std::pair<int, int> place) {
    changes_.insert(place);
    revisions_[{floorDiv(place.first, groupSide), floorDiv(place.second, groupSide)}] = ++revision_;
}

std::uint64_t World::revisionOf(const Key& key) const {
    const auto found = revisions_.find(wrapped(key));
    return found == revisions_.end() ? 0 : found->second;
}

void World::replaceEdits(GroundedEdits edits) {
    for (const Edits* list : {&edits_, &edits.blocks})
        for (const auto& [place, block] : *list) noteChange(place);
    const std::unique_lock lock(editing_);
    edits_ = std::move(edits.blocks);
    groundUnderEdits_ = edits.ground;
}

std::uint64_t World::groundUnder(const Edits& edits) const {
    std::uint64_t sum = 0;
    for (const auto& [place, block] : edits) sum += fingerprintOf(place, generated(place.first, place.second));
    return sum;
}

std::uint32_t World::groundAround() const {
    if (groundAround_ != 0) return groundAround_;
    // They are dense near the origin, where a small world lies, and reach as far as the land is drawn by default.
    constexpr std::array<int, 17> steps{-499, -401, -293, -197, -113, -53, -19, -5, 0,
                                        7,    23,   59,   127,  211,  307, 409, 503};
    std::uint32_t crc = 0;
    for (const int x : steps)
        for (const int z : steps) {
            try {
                const Sample at = ask(wrapped(x), wrapped(z));
                crc = crcOf(crc, slopes_, toUnits(at.height));
                for (const Cave& cave : at.caves)
                    if (cave.ceiling > cave.floor) crc = crcOf(crc, toUnits(cave.floor), toUnits(cave.ceiling));
                for (const char c : at.material) crc = crcOf(crc, c);
            } catch (const Stalled&) {
                return 0;
            } catch (const std::exception&) {
                crc = crcOf(crc, x, z);  // the generator of a small world need not answer outside it
            }
        }
    return groundAround_ = std::max(crc, 1U);
}

std::set<std::pair<int, int>> World::takeChanges() { return std::exchange(changes_, {}); }

}  // namespace corsac::terrain
