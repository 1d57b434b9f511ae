#include "formats/vox.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <map>
#include <optional>
#include <utility>

namespace corsac::formats {

VoxFile::Cell VoxFile::Transform::turn(const Cell& v) const {
    Cell turned{};
    for (int i = 0; i < 3; ++i) turned[i] = rows[i][0] * v[0] + rows[i][1] * v[1] + rows[i][2] * v[2];
    return turned;
}

namespace {

using Cell = VoxFile::Cell;
using Dictionary = std::map<std::string_view, std::string_view>;

constexpr int maxDepth = 256;
constexpr int maxOffset = 1 << 20;
constexpr std::size_t maxNodes = 8 * maxVoxInstances, maxLayers = 65536, maxAttributes = 256;

// The contents of one chunk, read from the front.
struct Chunk {
    const std::string* file = nullptr;
    std::string id;
    std::size_t start = 0;
    std::string_view rest;

    [[noreturn]] void refuse(const std::string& why) const {
        fail("{}: the {} chunk at byte {} {}; the file is damaged, so save it again from MagicaVoxel", *file, id, start,
             why);
    }
    std::string_view bytes(std::uint64_t count) {
        if (count > rest.size()) refuse(fmt::format("needs {} more bytes and has {}", count, rest.size()));
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(count);
        return taken;
    }
    std::uint32_t count() {
        std::uint32_t value = 0;
        std::memcpy(&value, bytes(4).data(), 4);
        return value;
    }
    int integer() { return static_cast<int>(count()); }
    Dictionary dictionary() {
        Dictionary entries;
        for (std::uint32_t left = count(); left; --left) {
            const std::string_view key = bytes(count());
            entries[key] = bytes(count());
            if (entries.size() > maxAttributes) refuse(fmt::format("has over {} attributes", maxAttributes));
        }
        return entries;
    }
    template <std::size_t Count>
    std::array<int, Count> numbers(std::string_view text, const char* what) const {
        std::array<int, Count> values{};
        const char* at = text.begin();
        for (int& value : values) {
            const auto [end, error] =
                std::from_chars(std::find_if(at, text.end(), [](char c) { return c != ' '; }), text.end(), value);
            if (error != std::errc() || value < -maxOffset || value > maxOffset)
                refuse(fmt::format("has a {} that is not {} whole numbers within ±{}", what, Count, maxOffset));
            at = end;
        }
        return values;
    }
};

struct Node {
    Chunk chunk;
    std::vector<int> children;
    std::optional<int> model;
    VoxFile::Transform transform;
    std::string_view name;
    int layer = -1;
    bool hidden = false;
};

// A cube of six levels less its black, then ten further levels of red, green, blue and grey.
void setDefaultPalette(VoxFile& file) {
    const auto level = [](int step) { return static_cast<std::uint8_t>(255 - 51 * (step % 6)); };
    for (int i = 0; i < 215; ++i) file.palette[1 + i] = {level(i / 36), level(i / 6), level(i)};
    constexpr std::array<std::uint8_t, 10> ramp{0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    for (int i = 0; i < 40; ++i)
        for (int channel = 0; channel < 3; ++channel)
            file.palette[216 + i][channel] = i / 10 == channel || i >= 30 ? ramp[i % 10] : 0;
}

// Two bits each give the column of the first two rows' one; three more give the rows' signs.
std::optional<std::array<Cell, 3>> rotationOf(int bits) {
    const int first = bits & 3, second = bits >> 2 & 3;
    if (bits < 0 || bits > 127 || first == 3 || second == 3 || first == second) return std::nullopt;
    const Cell columns{first, second, 3 - first - second};
    std::array<Cell, 3> rows{};
    for (int row = 0; row < 3; ++row) rows[row][columns[row]] = bits >> (4 + row) & 1 ? -1 : 1;
    return rows;
}

class Parser {
public:
    explicit Parser(const std::string& name) : name_(name) { setDefaultPalette(out_); }

    VoxFile parse(std::string_view bytes, const std::function<void(const std::string&)>& report) && {
        if (!bytes.starts_with("VOX "))
            fail("{}: it does not start with 'VOX ', so it is not a MagicaVoxel file; pass a .vox file", name_);
        Chunk main{&name_, "MAIN", 8, bytes.substr(std::min<std::size_t>(8, bytes.size()))};
        if (main.bytes(4) != "MAIN") main.refuse("is missing");
        const std::uint32_t ownSize = main.count(), childrenSize = main.count();
        main.bytes(ownSize);
        // Programs that write in one pass leave the size at 0.
        for (std::string_view rest = childrenSize == 0 ? main.rest : main.bytes(childrenSize); !rest.empty();) {
            Chunk chunk{&name_, std::string(rest.substr(0, 4)), std::size_t(rest.data() - bytes.data()), rest};
            std::ranges::replace_if(
                chunk.id, [](char c) { return c < ' ' || c > '~'; }, '?');
            chunk.bytes(4);
            const std::uint32_t size = chunk.count(), children = chunk.count();
            const std::string_view contents = chunk.bytes(size);
            chunk.bytes(children);
            rest = std::exchange(chunk.rest, contents);
            read(chunk);
        }
        if (out_.models.empty()) main.refuse("holds no model");
        if (size_) main.refuse("ends with a SIZE chunk that has no XYZI chunk");

        if (!nodes_.empty()) visit(nodes_.begin()->second, {}, 0);
        // Before there were scenes, several models were the frames of an animation.
        for (int i = 0; nodes_.empty() && i < std::ssize(out_.models); ++i)
            out_.instances.push_back({.model = i, .hidden = i > 0});
        for (const auto& [kind, warning] : warnings_) {
            if (out_.instances.empty()) fail("{}. Its scene is left with nothing to show", warning);
            report(warning);
        }
        return std::move(out_);
    }

private:
    // Notes the first fault of each wording.
    template <class... Args>
    void tolerate(const Chunk& chunk, fmt::format_string<const Args&...> why, const Args&... arguments) {
        const auto [entry, added] = warnings_.try_emplace(fmt::string_view(why).data());
        if (!added) return;
        entry->second = fmt::format("{}: the {} chunk at byte {} {}; save the file again from MagicaVoxel", name_,
                                    chunk.id, chunk.start, fmt::format(why, arguments...));
    }

    void read(Chunk& chunk) {
        if (chunk.id == "SIZE") {
            if (size_) chunk.refuse("follows another that has no XYZI chunk");
            size_ = Cell{chunk.integer(), chunk.integer(), chunk.integer()};
            const auto [x, y, z] = *size_;
            if (std::min({x, y, z}) < 1 || std::max({x, y, z}) > maxVoxSide)
                chunk.refuse(fmt::format("is {} by {} by {}, where sides are 1 to {}", x, y, z, maxVoxSide));
        } else if (chunk.id == "XYZI") {
            readVoxels(chunk);
        } else if (chunk.id == "RGBA") {
            const std::string_view colors = chunk.bytes(std::size_t{4} * 255);  // a 256th is not used
            for (std::size_t i = 1; i < 256; ++i) std::memcpy(out_.palette[i].data(), &colors[4 * (i - 1)], 3);
        } else if (chunk.id == "MATL") {
            const std::uint32_t color = chunk.count();
            if (color < 256) out_.emits[color] = chunk.dictionary()["_type"] == "_emit";
        } else if (chunk.id == "LAYR") {
            const int layer = chunk.integer();
            layers_[layer] = chunk.dictionary();
        } else if (chunk.id == "nTRN" || chunk.id == "nGRP" || chunk.id == "nSHP") {
            readNode(chunk);
        }
        if (nodes_.size() > maxNodes || layers_.size() > maxLayers)
            fail("{}: it has over {} nodes or {} layers, which are the limits; split the scene", name_, maxNodes,
                 maxLayers);
    }

    void readVoxels(Chunk& chunk) {
        if (!size_) chunk.refuse("has no SIZE chunk before it");
        if (out_.models.size() == maxVoxInstances)
            fail("{}: it has over {} models, which is the limit; split the scene", name_, maxVoxInstances);
        VoxFile::Model& model = out_.models.emplace_back();
        model.size = *std::exchange(size_, std::nullopt);
        const std::string_view bytes = chunk.bytes(std::uint64_t{4} * chunk.count());
        model.voxels.resize(bytes.size() / 4);
        if (!bytes.empty()) std::memcpy(model.voxels.data(), bytes.data(), bytes.size());
        std::erase_if(model.voxels, [&](const VoxFile::Voxel& voxel) {
            const auto [width, depth, height] = model.size;
            if (voxel.x < width && voxel.y < depth && voxel.z < height) return false;
            tolerate(chunk,
                     "has a voxel at {}, {}, {}, outside its size of {} by {} by {}, so such voxels are left out",
                     voxel.x, voxel.y, voxel.z, width, depth, height);
            return true;
        });
    }

    void readNode(Chunk& chunk) {
        const int id = chunk.integer();
        Dictionary attributes = chunk.dictionary();
        Node node{.chunk = chunk, .name = attributes["_name"], .hidden = attributes["_hidden"] == "1"};
        if (chunk.id == "nTRN") {
            node.children = {chunk.integer()};
            chunk.bytes(4);
            node.layer = chunk.integer();
            Dictionary frame = chunk.count() ? chunk.dictionary() : Dictionary{};
            if (frame.contains("_t")) node.transform.offset = chunk.numbers<3>(frame["_t"], "translation");
            if (frame.contains("_r")) {
                const int bits = chunk.numbers<1>(frame["_r"], "rotation")[0];
                if (const auto rows = rotationOf(bits))
                    node.transform.rows = *rows;
                else
                    tolerate(chunk, "has the rotation {}, which is not one, so it is not turned", bits);
            }
        } else if (chunk.id == "nGRP") {
            for (std::uint32_t left = chunk.count(); left; --left) node.children.push_back(chunk.integer());
        } else if (chunk.count()) {
            node.model = chunk.integer();
        }
        if (!nodes_.emplace(id, std::move(node)).second) chunk.refuse(fmt::format("repeats the node number {}", id));
    }

    void countVisit(bool isInstance) {
        if (++visits_ > maxNodes || (isInstance && out_.instances.size() == maxVoxInstances))
            fail("{}: its scene has over {} instances, which is the limit; split it", name_, maxVoxInstances);
    }

    // `above` holds what the node's ancestors add up to.
    void visit(const Node& node, VoxFile::Instance above, int depth) {
        if (depth > maxDepth) node.chunk.refuse(fmt::format("is inside itself, or over {} nodes deep", maxDepth));
        countVisit(node.model.has_value());

        const VoxFile::Transform outer = above.transform;
        const auto& [rows, offset] = node.transform;
        for (int i = 0; i < 3; ++i) {
            above.transform.offset[i] += outer.turn(offset)[i];
            const Cell column = outer.turn({rows[0][i], rows[1][i], rows[2][i]});
            for (int row = 0; row < 3; ++row) above.transform.rows[row][i] = column[row];
        }
        constexpr std::size_t longestName = 256;
        if (!node.name.empty()) above.name = node.name.substr(0, longestName);
        above.hidden |= node.hidden;
        if (const auto layer = layers_.find(node.layer); layer != layers_.end()) {
            above.layer = layer->second["_name"].substr(0, longestName);
            above.hidden |= layer->second["_hidden"] == "1";
        }

        if (node.model) {
            above.model = *node.model;
            if (above.model < 0 || above.model >= std::ssize(out_.models))
                tolerate(node.chunk, "names model {}, and there are {}, so it is left out", above.model,
                         out_.models.size());
            else
                out_.instances.push_back(above);
        }
        for (const int id : node.children) {
            const auto child = nodes_.find(id);
            if (child != nodes_.end()) {
                visit(child->second, above, depth + 1);
            } else {
                countVisit(false);
                tolerate(node.chunk, "names node {}, which is missing, so it is left out", id);
            }
        }
    }

    const std::string& name_;
    VoxFile out_;
    std::optional<Cell> size_;  // of the model whose voxels come next
    std::map<int, Node> nodes_;
    std::map<int, Dictionary> layers_;
    std::map<std::string_view, std::string> warnings_;
    std::size_t visits_ = 0;
};

}  // namespace

VoxFile parseVox(std::string_view bytes, const std::string& name,
                 const std::function<void(const std::string&)>& report) {
    return Parser(name).parse(bytes, report);
}

}  // namespace corsac::formats
