#include "terrain/save_format.hpp"

#include "base/fail.hpp"
#include "storage/format.hpp"

#include <corsac/storage.hpp>

#include <zlib.h>

#include <bit>
#include <cstring>

namespace corsac::terrain {

namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view magic = "corsac-terrain\r\n";
constexpr std::uint32_t version = 2;
constexpr int furthestEdit = maxCoordinate + 512;  // a ball at the world's edge reaches past it

std::uint32_t checksumOf(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

template <class... Values>
void append(std::string& bytes, Values... values) {
    (bytes.append(reinterpret_cast<const char*>(&values), sizeof values), ...);
}

struct Reader {
    std::string_view rest;

    std::string_view take(std::size_t count) {
        if (count > rest.size()) fail("it is cut short");
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(count);
        return taken;
    }
    template <class Value>
    Value read() {
        Value value;
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }
};

}  // namespace

std::string encodeEdits(const World& world) {
    std::string bytes(magic);
    append(bytes, version, world.seed, std::int32_t{world.size}, world.groundUnderEdits(), world.groundAround(),
           static_cast<std::uint8_t>(world.palette.size()));
    for (std::size_t id = 0; id < world.palette.size(); ++id) {
        append(bytes, static_cast<std::uint8_t>(world.palette[id].name.size()));
        bytes += world.palette[id].name;
    }
    append(bytes, static_cast<std::uint32_t>(world.edits().size()));
    for (const auto& [place, block] : world.edits()) {
        append(bytes, std::int32_t{place.first}, std::int32_t{place.second}, static_cast<std::uint8_t>(block.size()));
        for (const Slab& slab : block) append(bytes, slab.bottom, slab.top, slab.material);
    }
    append(bytes, checksumOf(bytes));
    if (bytes.size() > storage::maxBytes)
        fail("{} edited blocks take over {} MiB; reset some", world.edits().size(), storage::maxBytes >> 20);
    return bytes;
}

SavedEdits decodeEdits(std::string_view bytes) {
    if (!bytes.starts_with(magic)) fail("it does not start as a terrain's save does");
    Reader reader{bytes.substr(magic.size())};
    const auto found = reader.read<std::uint32_t>();
    const std::string_view body = bytes.substr(0, bytes.size() - 4);
    if (Reader{bytes.substr(body.size())}.read<std::uint32_t>() != checksumOf(body)) fail("its checksum is wrong");
    if (found > version)
        throw storage::NewerFormat(
            fmt::format("its format has version {}, and this Corsac reads up to {}; update the game", found, version));

    SavedEdits saved{.seed = reader.read<std::int64_t>(), .size = reader.read<std::int32_t>()};
    if (found >= 2) {
        saved.groundUnder = reader.read<std::uint64_t>();
        saved.groundAround = reader.read<std::uint32_t>();
    }
    for (int count = reader.read<std::uint8_t>(); count > 0; --count)
        saved.materials.emplace_back(reader.take(reader.read<std::uint8_t>()));
    for (auto count = reader.read<std::uint32_t>(); count > 0; --count) {
        const auto [x, z] = reader.read<std::array<std::int32_t, 2>>();
        Block block(reader.read<std::uint8_t>());
        for (Slab& slab : block) slab = {reader.read<Corners>(), reader.read<Corners>(), reader.read<MaterialId>()};
        const auto isKnown = [&](const Slab& slab) { return slab.material < saved.materials.size(); };
        const bool inside = saved.size == 0 ? std::min(x, z) >= -furthestEdit && std::max(x, z) <= furthestEdit
                                            : std::min(x, z) >= 0 && std::max(x, z) < saved.size;
        if (!inside || block.size() > maxSpans || !isOrdered(block) || !std::ranges::all_of(block, isKnown))
            fail("block {}, {} is not a valid one", x, z);
        tidy(block);
        saved.edits.insert_or_assign(saved.edits.end(), {x, z}, std::move(block));
    }
    if (reader.rest.size() != 4) fail("its blocks do not end where it does");
    return saved;
}

bool looksMisplaced(const World& world, const SavedEdits& saved) {
    if (saved.groundUnder) return false;
    const auto isEdited = [&](int x, int z) { return saved.edits.contains({world.wrapped(x), world.wrapped(z)}); };
    std::int64_t rims = 0, fitting = 0;
    for (const auto& edit : saved.edits) {
        const auto [x, z] = edit.first;
        // A level top may be a box's, which says nothing of the ground.
        if (std::ranges::all_of(edit.second, [](const Slab& slab) { return slab.top == level(slab.top[0]); })) continue;
        for (int corner = 0; corner < 4; ++corner) {
            const int besideX = x - 1 + 2 * (corner & 1), besideZ = z - 1 + 2 * (corner >> 1);
            if (isEdited(besideX, z) && isEdited(x, besideZ) && isEdited(besideX, besideZ)) continue;
            const Block ground = world.generated(x, z);
            const auto fits = [&](const Slab& slab) { return slab.top[corner] == ground.back().top[corner]; };
            ++rims;
            fitting += !ground.empty() && std::ranges::any_of(edit.second, fits) ? 1 : 0;
        }
    }
    return rims >= 8 && 4 * fitting < rims;
}

GroundedEdits editsFor(const std::string& call, const World& world, SavedEdits saved, const LoadOptions& options) {
    if (saved.size != world.size || (saved.seed != world.seed && !options.otherGround))
        fail(
            "{}: it was saved from a terrain of seed {} and size {}, and this one has {} and {}; make the terrain with "
            "the same ones",
            call, saved.seed, saved.size, world.seed, world.size);
    for (auto& [place, block] : saved.edits)
        for (Slab& slab : block) slab.material = world.palette.find(call, saved.materials[slab.material]);

    const std::uint64_t under = world.groundUnder(saved.edits);
    const bool differsUnder = saved.groundUnder.value_or(under) != under;
    if (!options.otherGround &&
        (differsUnder || (saved.groundAround != 0 && saved.groundAround != world.groundAround())))
        fail("{}: it was saved from other ground, which differs {}; make the terrain with the options and the "
             "generator that it had, or load it with the option otherGround",
             call, differsUnder ? "under the edits" : "only away from the edits");
    return {std::move(saved.edits), under};
}

}  // namespace corsac::terrain
