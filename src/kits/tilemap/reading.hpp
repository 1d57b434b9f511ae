#pragma once

// What the parts of the reader share.

#include "tilemap/document.hpp"
#include "tilemap/reader.hpp"

#include <corsac/error.hpp>

namespace corsac::tilemap {

inline constexpr int maxTileSide = 16384, maxNesting = 64;

class Reader {
public:
    explicit Reader(const Sources& sources) : sources_(sources) {}

    // reader.cpp
    Map read(const std::string& path, bool keepsOrigin);

private:
    void readGrid(const Node& root);
    void readLayers(const Node& holder, int parent, int depth);
    void readLayer(const Node& node, LayerKind kind, int parent, int depth);
    void findBounds(bool keepsOrigin);
    // Counts memory against the limit, since one template can be copied any number of times.
    void spend(const Node& node, std::size_t bytes);
    // As `pathFrom`, for a file that is to be read.
    std::string locate(const Node& node, std::string_view name) const;
    std::unique_ptr<Document> open(const Node& referrer, const std::string& path, const char* kind);
    void requireTile(const Node& node, Gid gid, std::string_view holder) const;

    // read_cells.cpp
    void readCells(const Node& node, LayerData& layer);
    void readChunk(const Node& node, const Node& format, Cell first, Size size, LayerData& layer);

    // read_tilesets.cpp
    void addTileset(const Node& reference, int firstId);
    Tileset readTileset(const Node& node);
    void readTile(const Node& node, int index, Tileset& tileset);
    Cutout readImage(const Node& holder);

    // read_objects.cpp
    SavedObject readObject(const Node& node, SavedObject object = {});
    SavedObject readPlacedObject(const Node& node);
    const SavedObject& templateOf(const Node& node);

    const Sources& sources_;
    Map map_;
    std::map<std::string, SavedObject> templates_;
    std::size_t spent_ = 0;
    std::int64_t cellsRead_ = 0;
    std::vector<bool> isTile_;  // by id, for the lower ones
};

// The path of the file that a document calls `name`.
std::string pathFrom(const Node& node, std::string_view name);
// Tiled has called it both "type" and "class".
std::string typeOf(const Node& node, std::string_view fallback = {});
// Lays the node's properties over `properties`.
void readProperties(const Node& node, storage::Value& properties);
// Lays others under them.
void inheritProperties(storage::Value& properties, storage::Value inherited);
// Of a JSON value that comes with no type, as the members of a class do.
storage::Value untypedValueOf(const Node& node, int depth = 0);
std::size_t bytesOf(const storage::Value& value);

// Gives the node's place to an error that `work` throws.
template <class Work>
auto blaming(const Node& node, std::string_view subject, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        node.refuse(std::string(subject) + error.message());
    }
}

}  // namespace corsac::tilemap
