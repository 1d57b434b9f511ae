#include "storage/format.hpp"

#include "base/fail.hpp"
#include "storage/outline.hpp"
#include "storage/trail.hpp"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

namespace corsac::storage {

namespace {

using Json = nlohmann::json;

bool isUtf8(std::string_view text) {
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return true;
    try {
        return !Json(text).dump().empty();
    } catch (const Json::type_error&) {
        return false;
    }
}

bool isTag(const std::string& key) { return key.starts_with('$'); }

// Writes the text as it walks, with each member on a line of its own.
class Encoder {
public:
    explicit Encoder(const Outline& data) : data_(data) {}

    // The format and the version come first, for whoever opens the file.
    std::string file() && {
        open('{');
        field("format", std::string_view(formatName));
        field("version", double{formatVersion});
        field("data", data_.root);
        close('}');
        text_ += '\n';
        checkSize();
        return std::move(text_);
    }

private:
    void write(bool boolean) { text_ += boolean ? "true" : "false"; }

    void write(double number) {
        if (!std::isfinite(number)) return tagged(numberTag, std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
        const bool isWhole = number == std::floor(number) && std::abs(number) <= 0x1p53;
        if (isWhole && !(number == 0 && std::signbit(number)))
            text_ += std::to_string(static_cast<std::int64_t>(number));
        else
            text_ += Json(number).dump();
    }

    void write(std::string_view string) {
        const auto isPlain = [](unsigned char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
        if (std::ranges::all_of(string, isPlain)) {
            text_.append(1, '"').append(string).append(1, '"');
        } else if (isUtf8(string)) {
            text_ += Json(string).dump();
        } else {
            std::string hex;
            for (const unsigned char byte : string) hex.append({digits[byte >> 4], digits[byte & 15]});
            tagged(bytesTag, hex);
        }
    }

    void write(Outline::Node table) {
        trail_.checkDepth();
        Outline::Entries entries = data_.entriesOf(table);
        const auto byKey = [](const auto& a, const auto& b) { return a.first < b.first; };
        if (!std::ranges::is_sorted(entries, byKey)) std::ranges::sort(entries, byKey);
        bool isList = true, isRecord = true;
        std::size_t count = 0;
        for (const auto& [key, value] : entries) {
            const auto* name = std::get_if<std::string>(&key.variant());
            isList = isList && key == Key(++count);
            isRecord = isRecord && name != nullptr && !isTag(*name) && isUtf8(*name);
        }

        const bool isPairs = !isRecord && !isList;
        if (isPairs) {
            open('{');
            startField(tableTag);
        }
        open(isRecord ? '{' : '[');
        for (const auto& [key, value] : entries) {
            trail_.enter(key);
            if (isRecord)
                field(std::get<std::string>(key.variant()), value);
            else if (isList)
                element(value);
            else
                pair(key, value);
            trail_.leave();
        }
        close(isRecord ? '}' : ']');
        if (isPairs) close('}');
    }

    void writeAny(const auto& variant) {
        std::visit([this](const auto& item) { this->write(item); }, variant);
    }

    void tagged(std::string_view tag, std::string_view content) {
        open('{');
        field(tag, content);
        close('}');
    }

    void pair(const Key& key, const Outline::Item& value) {
        startMember();
        open('[');
        startMember();
        writeAny(key.variant());
        element(value);
        close(']');
    }

    void element(const Outline::Item& value) {
        startMember();
        writeAny(value);
    }

    void field(std::string_view name, const Outline::Item& value) {
        startField(name);
        writeAny(value);
    }

    void startField(std::string_view name) {
        startMember();
        write(name);
        text_ += ": ";
    }

    void startMember() {
        checkSize();
        if (!std::exchange(isEmpty_, false)) text_ += ',';
        newLine();
    }

    void open(char bracket) {
        text_ += bracket;
        ++indent_;
        isEmpty_ = true;
    }

    void close(char bracket) {
        --indent_;
        if (!std::exchange(isEmpty_, false)) newLine();
        text_ += bracket;
    }

    void newLine() { text_.append(1, '\n').append(indent_, '\t'); }

    void checkSize() const {
        if (text_.size() > maxBytes) fail("it comes to over {} MiB; split it among saves", maxBytes >> 20);
    }

    static constexpr const char* digits = "0123456789abcdef";
    const Outline& data_;
    Trail trail_;
    std::string text_;
    std::size_t indent_ = 0;
    bool isEmpty_ = false;  // nothing follows the last opening bracket
};

Outline::Entries entriesOfTable(Outline::Node node) {
    const Table& table = *static_cast<const Table*>(node.table);
    Outline::Entries entries;
    entries.reserve(table.size());
    for (const auto& entry : table) {
        const auto add = [&]<class T>(const T& item) {
            if constexpr (std::same_as<T, Table>)
                entries.emplace_back(entry.first, Outline::Node{&item});
            else if constexpr (!std::same_as<T, std::monostate>)
                entries.emplace_back(entry.first, item);
        };
        std::visit(add, entry.second.variant());
    }
    return entries;
}

// Checks the syntax, and refuses what would take too much memory to parse, before anything is built.
class Vetter : public Json::json_sax_t {
public:
    bool null() override { return count(); }
    bool boolean(bool /*value*/) override { return count(); }
    bool number_integer(number_integer_t /*value*/) override { return count(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
    bool string(string_t& /*value*/) override { return count(); }
    bool binary(binary_t& /*value*/) override { return count(); }
    bool key(string_t& /*key*/) override { return true; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool end_object() override { return close(); }
    bool start_array(std::size_t /*size*/) override { return open(); }
    bool end_array() override { return close(); }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/, const Json::exception& error) override {
        const std::string_view text = error.what();  // "[json.exception.NAME] cause"
        fail("{}", text.substr(text.find(' ') + 1, 160));
    }

private:
    // An entry of a tagged table takes up to five JSON values: the pair, and a tag with its content on either side.
    bool count() {
        if (++values_ > 5 * maxValues + 8) fail("there are over {} values", maxValues);
        return true;
    }

    // Nesting that is only somewhat too deep is left for the Decoder, which can say where it is.
    bool open() {
        if (++depth_ > 2000 * maxDepth) fail("tables are nested over {} deep", maxDepth);
        return count();
    }

    bool close() {
        --depth_;
        return true;
    }

    std::size_t values_ = 0;
    int depth_ = 0;
};

// What a Decoder gives: all of the data, or only enough to tell that it is sound.
enum class Keep : bool { Nothing, All };

// Empties the JSON as it goes, so that the data is not in memory twice.
class Decoder {
public:
    explicit Decoder(Keep keep) : keep_(keep) {}

    Value decode(Json& json) {
        if (json.is_null()) return {};
        if (json.is_boolean()) return json.get<bool>();
        if (json.is_number()) return json.get<double>();
        if (json.is_string()) return std::move(json.get_ref<std::string&>());
        if (json.is_object() && json.size() == 1 && isTag(json.begin().key()))
            return tagged(json.begin().key(), json.front());

        trail_.checkDepth();
        Table table;
        std::size_t position = 0;
        for (auto item = json.begin(); item != json.end(); ++item) {
            if (json.is_object() && isTag(item.key())) failAt("a tag has other keys beside it");
            add(table, json.is_object() ? Key(item.key()) : Key(++position), *item);
            if (keep_ == Keep::Nothing) table.clear();  // only a list of pairs can repeat a key
        }
        return table;
    }

private:
    [[noreturn]] void failAt(std::string_view cause) const { fail("{} at {}", cause, trail_.place()); }

    void add(Table& table, const Key& key, Json& json) {
        trail_.enter(key);
        Value value = decode(json);
        json = nullptr;
        if (const std::size_t size = table.size(); !value.isNil()) {
            table.emplace_hint(table.end(), key, std::move(value));
            if (table.size() == size) failAt("a key is repeated");
        }
        trail_.leave();
    }

    Value tagged(const std::string& tag, Json& content) {
        if (tag == tableTag && content.is_array()) return pairs(content);
        if (tag == bytesTag && content.is_string()) return bytes(content.get_ref<const std::string&>());
        if (tag == numberTag && content == "inf") return HUGE_VAL;
        if (tag == numberTag && content == "-inf") return -HUGE_VAL;
        if (tag == numberTag && content == "nan") return std::nan("");
        failAt("a tag is unknown or holds the wrong thing");
    }

    std::string bytes(const std::string& hex) const {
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

    Table pairs(Json& list) {
        trail_.checkDepth();
        Table table;
        for (Json& pair : list) {
            if (!pair.is_array() || pair.size() != 2) failAt("an entry is not a key and a value");
            add(table, keyOf(pair[0]), pair[1]);
        }
        if (keep_ == Keep::Nothing) table.clear();
        return table;
    }

    Key keyOf(Json& json) {
        const bool isScalar = json.is_primitive() || json.contains(bytesTag) || json.contains(numberTag);
        const Value key = isScalar && json.size() == 1 ? decode(json) : Value();
        if (const auto* string = std::get_if<std::string>(&key.variant())) return *string;
        if (const auto* boolean = std::get_if<bool>(&key.variant())) return *boolean;
        if (key.isNil() || std::isnan(key.number())) failAt("a key is not a boolean, a number or a string");
        return key.number();
    }

    Keep keep_;
    Trail trail_;
};

Value read(std::string_view text, Keep keep) {
    // The parser takes a zero byte for the end, and a crash can fill a file with them.
    if (text.find('\0') != std::string_view::npos) fail("it holds a zero byte");
    Vetter vetter;
    Json::sax_parse(text, &vetter);
    // Parsing and destroying take no stack however deep the nesting is, but copying and comparing would.
    Json file = Json::parse(text);

    if (!file.is_object() || file["format"] != formatName) fail("its \"format\" is not \"{}\"", formatName);
    const Json& version = file["version"];
    if (!version.is_number_unsigned() || version == 0) fail("its \"version\" is not a whole number from 1");
    if (version > formatVersion)
        throw NewerFormat(fmt::format("it has version {} of the format, and this game reads up to {}; update the game",
                                      version.get<std::uint64_t>(), formatVersion));
    Value data = Decoder(keep).decode(file["data"]);
    if (!std::holds_alternative<Table>(data.variant())) fail("its \"data\" is not a table");
    return data;
}

}  // namespace

std::string encode(const Outline& data) { return Encoder(data).file(); }

std::string encode(const Value& data) {
    if (!std::holds_alternative<Table>(data.variant())) fail("the data is not a table; put it in one");
    return encode(Outline{{&data.table()}, entriesOfTable});
}

Value decode(std::string_view text) { return read(text, Keep::All); }

void verify(std::string_view text) { read(text, Keep::Nothing); }

}  // namespace corsac::storage
