#include "base/fail.hpp"
#include "storage/format.hpp"
#include "storage/trail.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <span>
#include <unordered_map>

namespace corsac::storage {

namespace {

// Builds a graph from the brackets, keys and values of a file's "data" and "shared", in the order in which they come.
class Builder {
public:
    using Cell = Graph::Cell;
    using Kind = Graph::Kind;

    // One list may hold every value, and a vector that grew to that size would take three times its memory.
    explicit Builder(std::size_t bytes) : likelyEntries_(std::min(bytes / 8, maxValues)) {
        pending_.reserve(std::min(bytes / 2, maxValues));
    }

    // Comes before the file's "data", and before each of its shared tables.
    void begin(bool isShared) {
        isInShared_ = isShared;
        trail_.startAt(isShared ? fmt::format("shared[{}]", shared_.size() + 1) : "data");
    }

    void key(const std::string& name) {
        Frame& object = frames_.back();
        object.tag = isTag(name) ? tagOf(name) : Tag::None;
        if (object.tag == Tag::Class && graph_.tables[object.table].className < 0) return;
        if (object.hasBody || (object.tag != Tag::None && object.members > 0)) failAt("a tag has other keys beside it");
        object.hasBody = object.tag != Tag::None;
        ++object.members;
        if (!object.hasBody) object.key = intern(name);
    }

    void scalar(std::optional<Cell> cell) {
        enter();
        put(cell);
    }

    void string(const std::string& text) {
        const Tag tag = frames_.empty() ? Tag::None : frames_.back().tag;
        if (tag == Tag::Bytes) return scalar(graph_.addString(bytes(text)));
        if (tag == Tag::Number)
            frames_.back().content = Cell{Kind::Number, special(text)};
        else
            scalar(tag == Tag::Class ? intern(text) : graph_.addString(text));
    }

    void open(bool isObject) {
        enter();
        Frame frame{.role = isObject ? Role::Object : Role::List, .first = pending_.size()};
        const Tag tag = frames_.empty() ? Tag::None : frames_.back().tag;
        if (!frames_.empty() && frames_.back().role == Role::Pairs) {
            if (isObject) failAt(notAPair);
            frame.role = Role::Pair;
        } else if (!isObject && (tag == Tag::Table || tag == Tag::List)) {
            frame.role = tag == Tag::Table ? Role::Pairs : Role::Items;
        } else {
            // A class's name that is not UTF-8 is an object too.
            if (tag != Tag::None && (tag != Tag::Class || !isObject)) failAt(wrongTag);
            // An object at the deepest level may yet turn out to be a string, a number or a reference.
            if (!isObject || trail_.depth() > maxDepth) trail_.checkDepth();
            // Keys and the names of classes add nothing to the trail. A level of pairs takes three frames.
            if (frames_.size() > std::size_t{4} * maxDepth) failAt(notAKey);
            if (graph_.tables.size() > maxValues + 1) fail("there are over {} values", maxValues);
            frame.table = graph_.tables.size();
            graph_.tables.emplace_back();
        }
        frames_.push_back(frame);
    }

    void close() {
        const Frame frame = frames_.back();
        frames_.pop_back();
        if (frame.role == Role::Pair && frame.members != 2) failAt(notAPair);
        if (frame.role != Role::Object && frame.role != Role::List) return;
        if (frame.content) {
            if (graph_.tables[frame.table].className >= 0) failAt("a tag has other keys beside it");
            graph_.tables.pop_back();
            return put(frame.content);
        }
        trail_.checkDepth();
        finishTable(frame);
        put(Cell{Kind::Table, static_cast<double>(frame.table)});
    }

    Graph finish() && {
        if (!root_ || root_->kind != Kind::Table) fail("its \"data\" is not a table");
        graph_.root = root_->number < 0 ? resolve(root_->number) : root_->index();
        for (Graph::Entry& entry : graph_.entries)
            if (entry.valueKind == Kind::Table && entry.valueNumber < 0)
                entry.valueNumber = static_cast<double>(resolve(entry.valueNumber));
        return std::move(graph_);
    }

private:
    // What the brackets hold: a table, or for the last three a part of the table round them.
    enum class Role : std::uint8_t { Object, List, Items, Pairs, Pair };
    enum class Tag : std::uint8_t { None, Number, Bytes, Table, Reference, Class, List };

    // Nothing stands for null. Until the end, a reference is a table whose index is the negative of its number.
    using Item = std::optional<Cell>;

    struct Frame {
        Role role;
        std::size_t first;  // of its entries in `pending_`
        std::size_t table = 0, members = 0;
        Cell key;              // of the value that comes next
        Tag tag = Tag::None;   // or the tag that has that value
        bool hasBody = false;  // a tag other than the class has said what the object is
        Item content;          // what it stands for, if that is not a table of its own
    };

    static constexpr const char* wrongTag = "a tag is unknown or holds the wrong thing";
    static constexpr const char* notAPair = "an entry is not a key and a value";
    static constexpr const char* notAKey = "a key is not a boolean, a number or a string";

    [[noreturn]] void failAt(std::string_view cause) const { fail("{} at {}", cause, trail_.place()); }

    Tag tagOf(std::string_view name) const {
        constexpr std::array names{numberTag, bytesTag, tableTag, referenceTag, classTag, listTag};
        const auto found = std::ranges::find(names, name);
        if (found == names.end()) failAt(wrongTag);
        return static_cast<Tag>(1 + (found - names.begin()));
    }

    // The names of fields come again and again. The keys of a large map do not, and are not all remembered.
    Cell intern(const std::string& name) {
        if (const auto found = names_.find(name); found != names_.end()) return found->second;
        const Cell cell = graph_.addString(name);
        if (names_.size() < 4096) names_.emplace(name, cell);
        return cell;
    }

    std::string bytes(const std::string& hex) {
        std::string result;
        for (std::size_t i = 0; i < hex.size(); i += 2) {
            unsigned char byte = 0;
            const char* first = hex.data() + i;
            if (i + 1 == hex.size() || std::from_chars(first, first + 2, byte, 16).ptr != first + 2)
                failAt("bytes are not pairs of hexadecimal digits");
            result += static_cast<char>(byte);
        }
        return result;
    }

    double special(const std::string& name) const {
        if (name != "inf" && name != "-inf" && name != "nan") failAt(wrongTag);
        return name == "nan" ? std::nan("") : name == "inf" ? HUGE_VAL : -HUGE_VAL;
    }

    // Whether the value that comes next, or has just ended, is that of an entry.
    static bool takesValue(const Frame& frame) {
        return frame.role == Role::Pair ? frame.members == 1 : frame.role != Role::Pairs && frame.tag == Tag::None;
    }

    void enter() {
        if (frames_.empty() || !takesValue(frames_.back())) return;
        Frame& frame = frames_.back();
        if (frame.role == Role::List || frame.role == Role::Items)
            frame.key = {Kind::Number, static_cast<double>(++frame.members)};
        trail_.enter(frame.key);
    }

    void put(const Item& item) {
        if (frames_.empty()) return putAtTop(item);
        Frame& frame = frames_.back();
        if (takesValue(frame)) {
            if (item) pending_.push_back(Graph::Entry::of(frame.key, *item));
            trail_.leave();
        } else if (frame.role == Role::Object) {
            putInTag(frame, item);
        } else if (frame.role == Role::Pairs || frame.members > 0) {
            failAt(notAPair);
        } else {
            if (!item || item->kind == Kind::Table || std::isnan(item->number)) failAt(notAKey);
            frame.key = *item;
        }
        if (frame.role == Role::Pair) ++frame.members;
    }

    void putInTag(Frame& object, const Item& cell) {
        const bool isString = cell && cell->kind == Kind::String;
        const bool isCount =
            cell && cell->kind == Kind::Number && cell->number >= 1 && cell->number == std::floor(cell->number);
        if (object.tag == Tag::Class && isString)
            graph_.tables[object.table].className = static_cast<std::int32_t>(cell->number);
        else if (object.tag == Tag::Bytes && isString)
            object.content = cell;
        else if (object.tag == Tag::Reference && isCount)
            object.content = Cell{Kind::Table, -cell->number};
        else
            failAt(wrongTag);
    }

    void putAtTop(const Item& item) {
        if (!isInShared_) {
            root_ = item;
            return;
        }
        if (!item || item->kind != Kind::Table || item->number < 0) fail("{} is not a table", trail_.place());
        shared_.push_back(item->index());
        graph_.tables[shared_.back()].isShared = true;
    }

    // Of the fields of one name the last counts, as in other readers of JSON. Pairs must not repeat a key.
    void finishTable(const Frame& frame) {
        const std::span<Graph::Entry> entries = std::span(pending_).subspan(frame.first);
        const auto byKey = [this](const auto& a, const auto& b) { return graph_.compare(a.key(), b.key()) < 0; };
        if (!std::ranges::is_sorted(entries, byKey)) std::ranges::stable_sort(entries, byKey);
        graph_.entries.reserve(likelyEntries_);
        const std::size_t first = graph_.entries.size();
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (i + 1 == entries.size() || byKey(entries[i], entries[i + 1])) {
                graph_.entries.push_back(entries[i]);
            } else if (frame.hasBody) {
                trail_.enter(entries[i].key());
                failAt("a key is repeated");
            }
        }
        graph_.tables[frame.table].first = static_cast<std::int32_t>(first);
        graph_.tables[frame.table].count = static_cast<std::int32_t>(graph_.entries.size() - first);
        pending_.resize(frame.first);
    }

    std::size_t resolve(double negative) const {
        if (-negative > static_cast<double>(shared_.size()))
            fail("it refers to shared table {}, and has {}", -negative, shared_.size());
        return shared_[static_cast<std::size_t>(-negative) - 1];
    }

    std::size_t likelyEntries_;
    Graph graph_;
    Trail trail_{graph_};
    std::vector<Frame> frames_;
    std::vector<Graph::Entry> pending_;  // of the tables that are open
    std::unordered_map<std::string, Cell> names_;
    std::vector<std::size_t> shared_;
    Item root_;
    bool isInShared_ = false;
};

// Reads the outermost object. A fault in the data is held back to the end, since a wrong syntax, format or version
// explains it better.
class FileReader final : public nlohmann::json::json_sax_t {
public:
    explicit FileReader(std::size_t bytes) : builder_(bytes) {}

    bool null() override { return scalar(std::nullopt); }
    bool boolean(bool value) override { return scalar(Graph::Cell{Graph::Kind::Boolean, value ? 1.0 : 0.0}); }
    bool number_integer(number_integer_t value) override { return number(static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return number(value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(true); }
    bool start_array(std::size_t /*size*/) override { return open(false); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool number_unsigned(number_unsigned_t value) override {
        if (depth_ == 1 && field_ == "version") version_ = value;
        return number(static_cast<double>(value));
    }

    bool string(string_t& value) override {
        if (depth_ == 1 && field_ == "format") isSave_ = value == formatName;
        return build([&] { builder_.string(value); });
    }

    bool key(string_t& name) override {
        if (depth_ > 1) return depth_ <= top_ || build([&] { builder_.key(name); });
        field_ = name;
        top_ = name == "data" ? 1 : name == "shared" ? 2 : never;
        return true;
    }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::string_view text = error.what();  // "[json.exception.NAME] cause"
        fail("{}", text.substr(text.find(' ') + 1, 160));
    }

    Graph finish() && {
        if (!isSave_) fail("its \"format\" is not \"{}\"", formatName);
        if (version_ == 0) fail("its \"version\" is not a whole number from 1");
        if (version_ > formatVersion)
            throw NewerFormat(
                fmt::format("it has version {} of the format, and this game reads up to {}; update the game", version_,
                            formatVersion));
        if (fault_) std::rethrow_exception(fault_);
        return std::move(builder_).finish();
    }

private:
    static constexpr int never = 2000 * maxDepth + 1;

    template <class Step>
    bool build(Step step) {
        if (fault_ || depth_ < top_) return true;
        try {
            if (depth_ == top_) builder_.begin(top_ == 2);
            step();
        } catch (const Error&) {
            fault_ = std::current_exception();
        }
        return true;
    }

    bool number(double value) { return scalar(Graph::Cell{Graph::Kind::Number, value}); }
    bool scalar(std::optional<Graph::Cell> cell) {
        return build([&] { builder_.scalar(cell); });
    }

    // Nesting that is only somewhat too deep is left for the Builder, which can say where it is.
    bool open(bool isObject) {
        build([&] { builder_.open(isObject); });
        if (++depth_ == never) fail("tables are nested over {} deep", maxDepth);
        return true;
    }

    bool close() {
        if (depth_ > top_) build([&] { builder_.close(); });
        --depth_;
        return true;
    }

    Builder builder_;
    std::exception_ptr fault_;
    std::string field_;
    int depth_ = 0;
    int top_ = never;  // the depth of the values that the Builder is given, in this field
    std::uint64_t version_ = 0;
    bool isSave_ = false;
};

}  // namespace

Graph decode(std::string_view text) {
    // The parser takes a zero byte for the end, and a crash can fill a file with them.
    if (text.find('\0') != std::string_view::npos) fail("it holds a zero byte");
    FileReader reader(text.size());
    nlohmann::json::sax_parse(text, &reader);
    return std::move(reader).finish();
}

}  // namespace corsac::storage
