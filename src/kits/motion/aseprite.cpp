#include "motion/aseprite.hpp"

#include "base/fail.hpp"
#include "data/json_document.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace corsac::motion {

namespace {

using data::JsonKind;
using data::JsonNode;

class AsepriteReader {
public:
    AsepriteReader(std::string_view text, const std::string& context) : document_(text, context), context_(context) {}

    AsepriteFile read(const std::function<Size(const std::string&)>& loadImage) {
        const JsonNode& root = document_.root();
        const JsonNode* frames = root.kind() == JsonKind::Object ? root.find("frames") : nullptr;
        if (!frames || frames->kind() < JsonKind::Array)
            refuse(root, "it has no list of \"frames\"", "pass the JSON file of Aseprite's Export Sprite Sheet");
        if (frames->size() == 0 || frames->size() > maxSheetFrames)
            refuse(*frames, fmt::format("there are {} frames", frames->size()),
                   fmt::format("export from 1 to {}", maxSheetFrames));

        const JsonNode* meta = find(root, "meta", JsonKind::Object);
        image_ = loadImage(meta ? textOf(*meta, "image") : "");
        forEachObject(frames, "frame", [this](const JsonNode& node) { readFrame(node); });
        if (meta) {
            subject_ = "\"meta\"";
            const JsonNode* tags = find(*meta, "frameTags", JsonKind::Array);
            const JsonNode* slices = find(*meta, "slices", JsonKind::Array);
            forEachObject(tags, "tag", [this](const JsonNode& node) { readTag(node); });
            forEachObject(slices, "slice", [this](const JsonNode& node) { readSlice(node); });
        }
        return std::move(file_);
    }

private:
    static constexpr int farthest = 1 << 24;

    struct Box {
        int x = 0, y = 0, width = 0, height = 0;
    };

    [[noreturn]] void refuse(const JsonNode& node, std::string_view cause,
                             std::string_view remedy = "export the sheet again") const {
        fail("{}: {}: {}; {}", context_, document_.placeOf(node), cause, remedy);
    }

    // The items of an array or the values of an object, in the file's order.
    template <class Read>
    void forEachObject(const JsonNode* list, const char* noun, const Read& readOne) {
        const JsonNode* node = list ? list->first() : nullptr;
        for (std::size_t i = 0; list && i < list->size(); ++i, node = node->next()) {
            if (list->kind() == JsonKind::Object) node = node->next();
            if (noun) subject_ = fmt::format("{} {}", noun, i + 1);
            if (node->kind() != JsonKind::Object) refuse(*node, fmt::format("{} is not made of objects", subject_));
            readOne(*node);
        }
    }

    const JsonNode* find(const JsonNode& object, std::string_view key, JsonKind kind) const {
        constexpr std::array nouns{"null", "true or false", "a number", "a string", "a list", "an object"};
        const JsonNode* node = object.find(key);
        if (!node || node->kind() == JsonKind::Null) return nullptr;
        if (node->kind() != kind)
            refuse(*node, fmt::format("\"{}\" of {} is not {}", key, subject_, nouns[static_cast<int>(kind)]));
        return node;
    }

    const JsonNode& need(const JsonNode& object, std::string_view key, JsonKind kind) const {
        const JsonNode* node = find(object, key, kind);
        if (!node) refuse(object, fmt::format("{} has no \"{}\"", subject_, key));
        return *node;
    }

    std::string textOf(const JsonNode& object, std::string_view key) const {
        const JsonNode* node = find(object, key, JsonKind::String);
        return node ? std::string(node->string()) : "";
    }

    int wholeOf(const JsonNode& object, std::string_view key, int least) const {
        const JsonNode& node = need(object, key, JsonKind::Number);
        const double number = node.number();
        if (!(number >= least && number <= farthest) || number != std::floor(number))
            refuse(node, fmt::format("\"{}\" of {} is {}, which is not a whole number from {} to {}", key, subject_,
                                     number, least, farthest));
        return static_cast<int>(number);
    }

    Box boxOf(const JsonNode& node, int least) const {
        return {wholeOf(node, "x", least), wholeOf(node, "y", least), wholeOf(node, "w", 0), wholeOf(node, "h", 0)};
    }

    void readFrame(const JsonNode& node) {
        if (const JsonNode* rotated = find(node, "rotated", JsonKind::Boolean); rotated && rotated->boolean())
            refuse(*rotated, fmt::format("{} is rotated", subject_), "pack the sheet without rotation");
        const JsonNode& place = need(node, "frame", JsonKind::Object);
        Box box = boxOf(place, 0);
        if (box.x + box.width > image_.width || box.y + box.height > image_.height)
            refuse(place,
                   fmt::format("{} is {}x{} pixels at {}, {}, which is outside the {}x{} image", subject_, box.width,
                               box.height, box.x, box.y, image_.width, image_.height),
                   "export the image and the JSON together");

        const JsonNode* trimmed = find(node, "spriteSourceSize", JsonKind::Object);
        const Box kept = trimmed ? boxOf(*trimmed, -farthest) : Box{0, 0, box.width, box.height};
        // Inner padding is counted in "frame" alone.
        if (const int padding = (box.width - kept.width) / 2;
            padding > 0 && box.width - kept.width == 2 * padding && box.height - kept.height == 2 * padding)
            box = {box.x + padding, box.y + padding, kept.width, kept.height};

        AsepriteFrame frame{box.x, box.y, box.width, box.height, {1.0 * kept.x, 1.0 * kept.y}};
        const JsonNode* source = find(node, "sourceSize", JsonKind::Object);
        frame.size = source ? Size{wholeOf(*source, "w", 0), wholeOf(*source, "h", 0)} : Size{box.width, box.height};
        const JsonNode* duration = find(node, "duration", JsonKind::Number);
        frame.duration = duration ? duration->number() / 1000 : SpriteGridOptions().duration;
        if (duration && !(frame.duration >= shortestFrame && frame.duration <= longestFrame))
            refuse(*duration, fmt::format("{} lasts {} ms", subject_, duration->number()), "give it 1 or more");
        file_.frames.push_back(frame);
    }

    // Aseprite writes it as a string.
    int repeatsOf(const JsonNode& tag) const {
        const JsonNode* node = tag.find("repeat");
        if (!node || node->kind() == JsonKind::Null) return 0;
        if (node->kind() != JsonKind::String) return wholeOf(tag, "repeat", 0);
        const std::string_view text = node->string();
        int count = -1;
        if (std::from_chars(text.data(), text.data() + text.size(), count).ptr != text.data() + text.size() ||
            count < 0)
            refuse(*node, fmt::format("\"repeat\" of {} is not a count", subject_));
        return count;
    }

    void readTag(const JsonNode& node) {
        const std::string name(need(node, "name", JsonKind::String).string());
        subject_ = fmt::format("the tag '{:.60}'", name);
        const int from = wholeOf(node, "from", 0) + 1, to = wholeOf(node, "to", 0) + 1;
        if (from > to || to > std::ssize(file_.frames))
            refuse(node,
                   fmt::format("{} runs from frame {} to {}, and the sheet has {}", subject_, from, to,
                               file_.frames.size()),
                   "export all the frames, without Ignore Empty");

        constexpr std::array<std::string_view, 4> directions{"forward", "reverse", "pingpong", "pingpong_reverse"};
        const JsonNode* direction = find(node, "direction", JsonKind::String);
        const auto* found = std::ranges::find(directions, direction ? direction->string() : directions[0]);
        if (direction && found == directions.end())
            refuse(*direction, fmt::format("the direction of {} is unknown", subject_),
                   "use forward, reverse, pingpong or pingpong_reverse");
        // Aseprite lets tags share a name, and its own scripts then find the first.
        file_.tags.try_emplace(name, SpriteTag{.from = from,
                                               .to = to,
                                               .direction = static_cast<SpriteDirection>(found - directions.begin()),
                                               .repeats = repeatsOf(node),
                                               .data = textOf(node, "data")});
    }

    void readSlice(const JsonNode& node) {
        const std::string name(need(node, "name", JsonKind::String).string());
        subject_ = fmt::format("the slice '{:.60}'", name);
        SheetSlice slice{.data = textOf(node, "data")};
        forEachObject(&need(node, "keys", JsonKind::Array), nullptr, [&](const JsonNode& key) {
            // A key's centre and pivot are measured from its bounds.
            const Box bounds = boxOf(need(key, "bounds", JsonKind::Object), -farthest);
            SpriteSlice read{{1.0 * bounds.x, 1.0 * bounds.y, 1.0 * bounds.width, 1.0 * bounds.height}};
            if (const JsonNode* center = find(key, "center", JsonKind::Object)) {
                const Box box = boxOf(*center, -farthest);
                read.center = Rect{read.bounds.x + box.x, read.bounds.y + box.y, 1.0 * box.width, 1.0 * box.height};
            }
            if (const JsonNode* pivot = find(key, "pivot", JsonKind::Object))
                read.pivot = Vec2{read.bounds.x + wholeOf(*pivot, "x", -farthest),
                                  read.bounds.y + wholeOf(*pivot, "y", -farthest)};
            slice.keys[wholeOf(key, "frame", 0) + 1] = read;
        });
        file_.slices.try_emplace(name, std::move(slice));
    }

    data::JsonDocument document_;
    const std::string& context_;
    std::string subject_ = "the sheet";  // what errors say is being read
    Size image_;
    AsepriteFile file_;
};

}  // namespace

AsepriteFile readAseprite(std::string_view text, const std::string& context,
                          const std::function<Size(const std::string& name)>& loadImage) {
    if (text.size() > maxAsepriteBytes)
        fail("{}: it is over {} MiB, which is the limit; export fewer frames", context, maxAsepriteBytes >> 20);
    // The magic number of Aseprite's own format.
    if (text.size() > 6 && text.substr(4, 2) == "\xe0\xa5")
        fail("{}: it is Aseprite's own file; use Export Sprite Sheet with JSON Data, and pass the JSON", context);
    return AsepriteReader(text, context).read(loadImage);
}

}  // namespace corsac::motion
