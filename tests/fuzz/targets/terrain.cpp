#include "fuzz/targets.hpp"

#include "terrain/mesher.hpp"
#include "terrain/queries.hpp"
#include "terrain/save_format.hpp"

#include <zlib.h>

void corsac::fuzz::terrain(std::string_view bytes) {
    using namespace corsac::terrain;
    const std::uint32_t checksum = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    SavedEdits saved = decodeEdits(std::string(bytes).append(reinterpret_cast<const char*>(&checksum), 4));

    const Options options{.seed = saved.seed,
                          .generator =
                              [](int, int) {
                                  return Sample{0, "rock"};
                              },

                          .objects = std::vector<Object>{},
                          .size = saved.size};
    World world(options);
    world.replaceEdits(editsFor("input", world, std::move(saved), {.otherGround = true}));
    require(editsFor("input", world, decodeEdits(encodeEdits(world))).blocks == world.edits(),
            "saving and loading change nothing");
    if (world.edits().empty()) return;

    for (const auto& [x, z] : world.takeChanges())
        require(std::max(std::abs(double(x)), std::abs(double(z))) <= 2 * maxCoordinate, "blocks are in the world");
    const auto [x, z] = world.edits().begin()->first;
    const Key key{floorDiv(x, groupSide), floorDiv(z, groupSide)};
    const GroupMesh mesh = meshGroup(world, Style(options, world), key);
    for (const std::uint32_t index : mesh.geometry->indices)
        require(index < mesh.geometry->vertexCount, "indices name vertices");

    const Vec3 above{x + 0.25, heightAt(world, x + 0.25, z + 0.5, INFINITY).value_or(0) + 1, z + 0.5};
    if (const std::optional<Hit> hit = raycast(world, above, Vec3{0.6, -0.8, 0}, 8))
        require(std::isfinite(hit->distance), "a hit has a distance");
    require(std::isfinite(math::length(move(world, above, {1, -3, 1}, {}).position)), "a body stays somewhere");
}
