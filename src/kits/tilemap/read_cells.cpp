// Reads the tiles of a layer, in each encoding.

#include "tilemap/reading.hpp"

#include <corsac/data.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

namespace corsac::tilemap {

namespace {

using Gids = std::vector<Gid>;

constexpr const char* saveMapAgain = "save the map from Tiled again";

Gids gidsOfCsv(const Node& node, std::string_view text, std::size_t expected) {
    Gids gids;
    gids.reserve(std::min(expected, text.size() / 2 + 1));
    for (const char *at = text.data(), *end = at + text.size(); at != end && gids.size() <= expected;) {
        if (*at == ',' || *at == '\n' || *at == ' ' || *at == '\r' || *at == '\t') {
            ++at;
            continue;
        }
        const auto [next, error] = std::from_chars(at, end, gids.emplace_back());
        if (error != std::errc())
            node.refuse(fmt::format("tile {} of the data is not a tile's number; {}", gids.size(), saveMapAgain));
        at = next;
    }
    return gids;
}

Gids gidsOfList(const Node& list) {
    Gids gids(list.json()->size());
    const data::JsonNode* item = list.json()->first();
    for (Gid& gid : gids) {
        const double number = item->kind() == data::JsonKind::Number ? item->number() : -1;
        if (number >= 0 && number <= UINT32_MAX) gid = static_cast<Gid>(number);
        if (gid != number)
            Node(list.document(), item).refuse(fmt::format("this is not a tile's number; {}", saveMapAgain));
        item = item->next();
    }
    return gids;
}

Gids gidsOfBase64(const Node& node, const Node& format, std::string_view text, std::size_t expected) {
    using enum data::Compression;
    const int method = format.choice("compression", {"", "zlib", "gzip", "zstd"});
    std::string bytes;
    try {
        bytes = data::decode(text, data::Encoding::Base64);
        if (method > 0)
            bytes = data::decompress(bytes, std::array{Zlib, Gzip, Zstd}.at(method - 1), std::int64_t(4 * expected));
    } catch (const Error& error) {
        const std::string& message = error.message();
        const std::size_t cause = message.find(": ") + 2;
        node.refuse(fmt::format("the data of {} tiles is damaged: {}; {}", expected,
                                message.substr(cause, message.rfind("; ") - cause), saveMapAgain));
    }
    if (bytes.size() % 4) node.refuse(fmt::format("the data ends in the middle of a tile; {}", saveMapAgain));
    static_assert(std::endian::native == std::endian::little);
    Gids gids(bytes.size() / 4);
    if (!gids.empty()) std::memcpy(gids.data(), bytes.data(), bytes.size());
    return gids;
}

// `format` has the encoding and the compression.
Gids gidsOf(const Node& node, const Node& format, std::size_t expected) {
    const int encoding = format.choice("encoding", {"", "base64", "csv", "lua"});
    const Node list = node.child("data");
    if (list.json() && list.json()->kind() == data::JsonKind::Array) return gidsOfList(list);
    const std::string_view text = node.json() ? node.text("data") : node.xml().text().get();
    if (encoding == 1) return gidsOfBase64(node, format, text, expected);
    if (encoding > 1 || node.json()) return gidsOfCsv(node, text, expected);
    Gids gids;
    node.each("tile", "", [&](const Node& tile) { gids.push_back(Gid(tile.integer("gid", 0, 0, UINT32_MAX))); });
    return gids;
}

}  // namespace

void Reader::readChunk(const Node& node, const Node& format, Cell first, Size size, LayerData& layer) {
    const auto checkCount = [&](std::int64_t count) {
        if (count > maxCells)
            node.refuse(fmt::format("the map's layers have over {} tiles, which is the limit; divide it", maxCells));
    };
    checkCount(cellsRead_ += std::int64_t{size.width} * size.height);
    const std::size_t expected = std::size_t(size.width) * size.height;
    const Gids gids = gidsOf(node, format, expected);
    if (gids.size() != expected)
        node.refuse(fmt::format("the layer \"{}\" has {} tiles here, and {} by {} make {}; {}", layer.name,
                                gids.size() > expected ? "more" : std::to_string(gids.size()), size.width, size.height,
                                expected, saveMapAgain));

    const std::int64_t others = map_.squareCount - std::ssize(layer.cells.squares());
    for (int y = 0; y < size.height && size.width > 0; ++y) {
        for (int x = 0, count = 0; x < size.width; x += count) {
            const Cell cell{first.column + x, first.row + y};
            count = std::min(size.width - x, Cells::side - (cell.column & (Cells::side - 1)));
            Gid* to = nullptr;
            for (int i = 0; i < count; ++i) {
                const Gid gid = gids[std::size_t(y) * size.width + x + i];
                const auto id = std::size_t(idOf(gid));
                if (id == 0) continue;
                if (id >= isTile_.size() || !isTile_[id]) {
                    if (!map_.tilesetOf(int(id)))
                        requireTile(node, gid,
                                    fmt::format("column {}, row {} of the layer \"{}\"", cell.column + i, cell.row,
                                                layer.name));
                    if (id < isTile_.size()) isTile_[id] = true;
                }
                if (!to) {
                    to = &layer.cells.reach(cell);
                    map_.squareCount = others + std::ssize(layer.cells.squares());
                    checkCount(map_.squareCount * Cells::side * Cells::side);
                }
                to[i] = gid;
            }
        }
    }
}

void Reader::readCells(const Node& node, LayerData& layer) {
    isTile_.resize(1 << 16);
    const Node holder = node.json() ? node : node.child("data");
    if (!holder) node.refuse(fmt::format("the layer \"{}\" has no data; {}", layer.name, saveMapAgain));
    if (holder.child(node.json() ? "chunks" : "chunk")) {
        // The export for Lua does not say that a map is infinite.
        map_.info.infinite = true;
        holder.each("chunk", "chunks", [&](const Node& chunk) {
            const Cell first{chunk.required("x", -maxCellIndex, maxCellIndex - 1),
                             chunk.required("y", -maxCellIndex, maxCellIndex - 1)};
            const Size size{chunk.required("width", 0, maxCellIndex - first.column),
                            chunk.required("height", 0, maxCellIndex - first.row)};
            readChunk(chunk, holder, first, size, layer);
        });
        return;
    }
    const std::string_view text = holder.xml().text().get();
    const bool isBlank =
        !holder.has("data") && !holder.child("tile") && text.find_first_not_of(" \t\r\n") == std::string_view::npos;
    if (map_.info.infinite && isBlank) return;
    const Size size{int(node.integer("width", map_.info.columns, 0, maxCellIndex)),
                    int(node.integer("height", map_.info.rows, 0, maxCellIndex))};
    readChunk(holder, holder, {}, size, layer);
}

}  // namespace corsac::tilemap
