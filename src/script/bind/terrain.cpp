#include <corsac/terrain.hpp>

#include "script/handles.hpp"
#include "script/look.hpp"
#include "script/lua_generator.hpp"

#include <algorithm>
#include <cstddef>

extern "C" {
#include "script/c/terrain.h"
}

using namespace corsac;
using namespace corsac::script;

struct corsac_terrain : terrain::Terrain {};
struct corsac_terrain_recipe : terrain::Options {};

namespace {

template <class T>
std::optional<T> givenIf(bool given, T value) {
    return given ? std::optional(value) : std::nullopt;
}

template <class... Numbers>
void storeAll(double* out, Numbers... numbers) {
    ((*out++ = static_cast<double>(numbers)), ...);
}

void storeHit(const std::optional<terrain::Hit>& hit, double* out) {
    out[0] = NAN;
    if (!hit) return;
    const auto& [at, normal, distance, x, z, material] = *hit;
    storeAll(out, distance, at.x, at.y, at.z, normal.x, normal.y, normal.z, x, z);
    setResult(material);
}

// The fields that have the same name and type on both sides.
template <class To, class From>
void copyOptions(To& to, const From& from) {
    to.seed = from.seed, to.hills = from.hills, to.mountains = from.mountains, to.cliffs = from.cliffs;
    to.caves = from.caves, to.trees = from.trees, to.scale = from.scale, to.radius = from.radius;
    to.distance = from.distance, to.detail = from.detail, to.size = from.size, to.workers = from.workers;
    to.uploadBytes = from.uploadBytes, to.slopes = from.slopes;
}

template <class To, class From>
void copyObject(To& to, const From& from) {
    to.density = from.density, to.clumps = from.clumps, to.scale = from.scale, to.glow = from.glow;
    to.lowest = from.lowest, to.highest = from.highest, to.spacing = from.spacing, to.inCaves = from.inCaves;
}

}  // namespace

void corsac_terrain_defaults(corsac_terrain_options* options, corsac_terrain_object* object) {
    const terrain::Options given;
    copyOptions(*options, given);
    options->water = given.water.value_or(0);
    storeAll(options->waterColor, given.waterColor.r, given.waterColor.g, given.waterColor.b);
    storeAll(options->shallowColor, given.shallowColor.r, given.shallowColor.g, given.shallowColor.b);
    storeAll(options->wind, given.wind.x, given.wind.y);
    options->tiles[0] = given.tiles.width, options->tiles[1] = given.tiles.height;
    copyObject(*object, terrain::Object{});
}

corsac_terrain_recipe* corsac_terrain_recipe_new() {
    return created([] { return corsac_terrain_recipe{{.objects = std::vector<terrain::Object>{}}}; });
}
void corsac_terrain_recipe_free(corsac_terrain_recipe* recipe) { delete recipe; }

int corsac_terrain_add_material(corsac_terrain_recipe* recipe, const char* name, const char* beneath,
                                const corsac_terrain_material* material) {
    return guarded([&] {
        const auto& [color, side, patches, glow, grass, tile, sideTile, smooth, hasTile, hasSideTile] = *material;
        recipe->materials[name] = {colorOf(color),
                                   colorOf(side),
                                   colorOf(patches),
                                   beneath,
                                   glow,
                                   grass,
                                   smooth,
                                   givenIf(hasTile, tile),
                                   givenIf(hasSideTile, sideTile)};
    });
}

int corsac_terrain_add_object(corsac_terrain_recipe* recipe, const corsac_terrain_object* object, corsac_mesh* mesh,
                              const char** on, int onCount, const double* colors, int colorCount) {
    return guarded([&] {
        terrain::Object& rule = recipe->objects->emplace_back();
        copyObject(rule, *object);
        rule.shape = static_cast<terrain::Shape>(object->shape);
        rule.distance = givenIf(object->hasDistance, object->distance);
        if (mesh) rule.mesh = get(mesh);
        rule.on.assign(on, on + onCount);
        for (int i = 0; i < colorCount; ++i, colors += 3) rule.colors.push_back(colorOf(colors));
    });
}

int corsac_terrain_set_height_map(corsac_terrain_recipe* recipe, const char* path, const void* pixels, int width,
                                  int height, double low, double high, double scale) {
    return guarded([&] {
        recipe->heightMap = {.path = path, .low = low, .high = high, .scale = scale};
        const auto* bytes = static_cast<const std::uint8_t*>(pixels);
        const std::size_t size = std::size_t{4} * std::max(width, 0) * std::max(height, 0);
        if (bytes) recipe->heightMap->pixels = {width, height, {bytes, bytes + size}};
    });
}

int corsac_terrain_set_generator(corsac_terrain_recipe* recipe, const char* packed, size_t size) {
    return guarded([&] { recipe->generator = luaGenerator({packed, size}); });
}

corsac_terrain* corsac_terrain_new(corsac_terrain_recipe* recipe, const corsac_terrain_options* options,
                                   corsac_image* texture) {
    return created([&] {
        terrain::Options all = std::move(*recipe);
        copyOptions(all, *options);
        all.water = givenIf(options->hasWater, options->water);
        all.blocking = givenIf(options->hasBlocking, options->blocking);
        all.waterColor = colorOf(options->waterColor), all.shallowColor = colorOf(options->shallowColor);
        all.wind = {options->wind[0], options->wind[1]};
        all.tiles = {options->tiles[0], options->tiles[1]};
        if (!options->hasObjects) all.objects.reset();
        if (texture) all.texture = get(texture);
        return corsac_terrain{terrain::Terrain(all)};
    });
}
void corsac_terrain_free(corsac_terrain* terrain) { delete terrain; }
void corsac_terrain_release(corsac_terrain* terrain) { terrain->release(); }

int corsac_terrain_update(corsac_terrain* terrain, double dt) {
    return guarded([&] { terrain->update(dt); });
}
int corsac_terrain_draw(corsac_terrain* terrain, corsac_draw* draw) {
    return guarded([&] { terrain->draw(get(draw)); });
}
int corsac_terrain_preload(corsac_terrain* terrain, double x, double z, double* out) {
    return guarded([&] { *out = terrain->preload(x, z); });
}
int corsac_terrain_wait(corsac_terrain* terrain, double x, double z, double distance) {
    return guarded([&] { terrain->wait(x, z, distance); });
}
int corsac_terrain_set_wind(corsac_terrain* terrain, double x, double z) {
    return guarded([&] { terrain->setWind(x, z); });
}
int corsac_terrain_stats(const corsac_terrain* terrain, double* out9) {
    return guarded([&] {
        const auto [groups, pending, bytes, drawn, ranges, triangles, edited, meshed, ms] = terrain->stats();
        storeAll(out9, groups, pending, bytes, drawn, ranges, triangles, edited, meshed, ms);
    });
}

int corsac_terrain_get_block(const corsac_terrain* terrain, int x, int z, corsac_terrain_span* out64, double* count) {
    return guarded([&] {
        const std::vector<terrain::Span> spans = terrain->getBlock(x, z);
        *count = static_cast<double>(spans.size());
        for (const auto& [bottom, top, material] : spans) {
            corsac_terrain_span& span = *out64++ = {};
            std::ranges::copy(bottom, span.bottom);
            std::ranges::copy(top, span.top);
            std::ranges::copy(material, span.material);
        }
    });
}
int corsac_terrain_set_block(corsac_terrain* terrain, int x, int z, const corsac_terrain_span* spans, int count) {
    return guarded([&] {
        std::vector<terrain::Span> all;
        for (const auto& [bottom, top, material] : std::span(spans, count))
            all.push_back({std::to_array(bottom), std::to_array(top), material});
        terrain->setBlock(x, z, all);
    });
}
int corsac_terrain_reset_block(corsac_terrain* terrain, int x, int z) {
    return guarded([&] { terrain->resetBlock(x, z); });
}
int corsac_terrain_edit_ball(corsac_terrain* terrain, double x, double y, double z, double radius,
                             const char* material) {
    return guarded([&] { material ? terrain->build(x, y, z, radius, material) : terrain->dig(x, y, z, radius); });
}
int corsac_terrain_edit_box(corsac_terrain* terrain, const double* corners6, const char* material) {
    const Vec3 from = vectorOf(corners6), to = vectorOf(corners6 + 3);
    return guarded([&] { material ? terrain->buildBox(from, to, material) : terrain->digBox(from, to); });
}

int corsac_terrain_height_at(const corsac_terrain* terrain, double x, double z, double below, double* out) {
    return guarded([&] { *out = terrain->heightAt(x, z, below).value_or(NAN); });
}
int corsac_terrain_water(const corsac_terrain* terrain, double* out) {
    return guarded([&] { *out = terrain->water().value_or(NAN); });
}
int corsac_terrain_material_at(const corsac_terrain* terrain, double x, double y, double z) {
    return guarded([&] { setResult(terrain->materialAt(x, y, z).value_or("")); });
}
int corsac_terrain_raycast(const corsac_terrain* terrain, const double* ray6, double distance, double* out9) {
    return guarded([&] { storeHit(terrain->raycast(vectorOf(ray6), vectorOf(ray6 + 3), distance), out9); });
}
int corsac_terrain_pick(const corsac_terrain* terrain, corsac_draw* draw, double x, double y, double distance,
                        double* out9) {
    return guarded([&] { storeHit(terrain->pick(get(draw), x, y, distance), out9); });
}
int corsac_terrain_move(const corsac_terrain* terrain, double* inOut6, int shape, double radius, double height,
                        double step, double slope) {
    return guarded([&] {
        const auto [at, grounded, hitWall, hitCeiling] =
            terrain->move(vectorOf(inOut6), vectorOf(inOut6 + 3),
                          {static_cast<terrain::BodyShape>(shape), radius, height, step, slope});
        storeAll(inOut6, at.x, at.y, at.z, grounded, hitWall, hitCeiling);
    });
}

int corsac_terrain_save(const corsac_terrain* terrain, const char* name) {
    return guarded([&] { terrain->save(name); });
}
int corsac_terrain_load(corsac_terrain* terrain, const char* name, bool otherGround, double* found) {
    return guarded([&] { *found = terrain->load(name, {.otherGround = otherGround}); });
}
int corsac_terrain_clear_edits(corsac_terrain* terrain) {
    return guarded([&] { terrain->clearEdits(); });
}
