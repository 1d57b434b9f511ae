#pragma once

// Properties reach Lua as JSON, and points as flat lists.

#include <corsac/assets.hpp>
#include <corsac/draw.hpp>
#include <corsac/json.hpp>
#include <corsac/tilemap.hpp>

namespace corsac::tilemap::lua {

inline std::string jsonOf(const storage::Value& properties) {
    return properties.isNil() ? "" : json::encode(properties);
}

inline std::vector<double> flattened(const std::vector<Vec2>& points) {
    std::vector<double> numbers;
    for (const auto& [x, y] : points) numbers.insert(numbers.end(), {x, y});
    return numbers;
}

template <class Thing>
struct Row : Thing {
    explicit Row(const Thing& thing) : Thing(thing), properties(jsonOf(thing.properties)) {}

    std::string properties;
};

struct ObjectRow : Row<Object> {
    explicit ObjectRow(const Object& object) : Row(object), points(flattened(object.points)) {}

    std::vector<double> points;
};

template <class Result, class Thing>
std::vector<Result> rowsOf(const std::vector<Thing>& things) {
    return std::vector<Result>(things.begin(), things.end());
}

inline Row<Info> info(const Tilemap& map) { return Row(map.info()); }
inline std::vector<Row<Layer>> layers(const Tilemap& map) { return rowsOf<Row<Layer>>(map.layers()); }
inline Row<Layer> layer(const Tilemap& map, std::string_view name) { return Row(map.layer(name)); }
inline Row<Tile> tileInfo(const Tilemap& map, int id) { return Row(map.tileInfo(id)); }

inline std::vector<ObjectRow> objects(const Tilemap& map, const ObjectFilter& filter = {}) {
    return rowsOf<ObjectRow>(map.objects(filter));
}

inline std::optional<ObjectRow> object(const Tilemap& map, const ObjectFilter& filter) {
    const std::optional<Object> found = map.object(filter);
    return found ? std::optional(ObjectRow(*found)) : std::nullopt;
}

inline std::vector<std::vector<double>> outlines(const Tilemap& map, const SolidOptions& options = {}) {
    std::vector<std::vector<double>> loops;
    for (const physics2d::Points& loop : map.outlines(options)) loops.push_back(flattened(loop));
    return loops;
}

}  // namespace corsac::tilemap::lua
