#include "fuzz/targets.hpp"

#include "tilemap/reader.hpp"
#include "tilemap/solids.hpp"

#include <corsac/error.hpp>

void corsac::fuzz::tilemap(std::string_view bytes) {
    using namespace corsac::tilemap;
    constexpr int side = 64;
    const auto read = [&](const std::string& path) {
        std::string_view rest = bytes;
        for (int skipped = path == "map" ? 0 : path.ends_with(".tx") ? 2 : 1; skipped > 0; --skipped) {
            if (rest.find('\0') == std::string_view::npos) throw Error("there is no such file");
            rest.remove_prefix(rest.find('\0') + 1);
        }
        return std::string(rest.substr(0, rest.find('\0')));
    };
    const auto locate = [](const std::string& path, const std::string&, const std::string&) { return path; };
    const Map map = readMap("map",
                            {locate, read,
                             [](const PictureFile&) {
                                 return Cutout{0, 0, 0, side, side};
                             }},
                            false);

    const auto checkTile = [&](Gid gid) {
        const Tileset* tileset = map.tilesetOf(idOf(gid));
        require(tileset != nullptr, "every tile exists");
        const Cutout cutout = tileset->cutoutOf(idOf(gid) - tileset->firstId);
        require(cutout.x >= 0 && cutout.y >= 0 && cutout.x + cutout.width <= side && cutout.y + cutout.height <= side,
                "tiles are inside their image");
    };
    for (const LayerData& layer : map.layers) {
        for (const auto& [key, square] : layer.cells.squares()) {
            const Cell cell = map.grid.cellOf(map.grid.slotOf(square.first));
            require(cell.column == square.first.column && cell.row == square.first.row, "each cell has its own slot");
            for (const Gid gid : square.gids)
                if (gid) checkTile(gid);
        }
        for (const SavedObject& object : layer.objects) {
            if (object.gid) checkTile(object.gid);
            const Object seen = map.describe(layer, object);
            require(allFinite(std::array{seen.x, seen.y, seen.centerX, seen.centerY}), "objects are somewhere");
        }
    }
    map.grid.cellAt({map.info.width / 3, map.info.height / 3});
    if (map.squareCount < 16) solidsOf("solids", map, {});
}
