#include "storage/format.hpp"

#include "base/fail.hpp"
#include "storage/trail.hpp"

#include <nlohmann/json.hpp>

#include <charconv>
#include <cmath>

namespace corsac::storage {

namespace {

using Json = nlohmann::json;

bool isUtf8(const std::string& text) {
    if (std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; })) return true;
    try {
        return !Json(text).dump().empty();
    } catch (const Json::type_error&) {
        return false;
    }
}

bool isTag(const std::string& key) { return key.starts_with('$'); }

class Encoder {
public:
    Json operator()(std::monostate /*nil*/) const { return nullptr; }
    Json operator()(bool boolean) const { return boolean; }

    Json operator()(double number) const {
        if (!std::isfinite(number)) return {{numberTag, std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf"}};
        const bool isWhole = number == std::floor(number) && std::abs(number) <= 0x1p53;
        if (isWhole && !(number == 0 && std::signbit(number))) return static_cast<std::int64_t>(number);
        return number;
    }

    Json operator()(const std::string& string) const {
        if (isUtf8(string)) return string;
        std::string hex;
        for (const unsigned char byte : string) hex.append({digits[byte >> 4], digits[byte & 15]});
        return {{bytesTag, std::move(hex)}};
    }

    Json operator()(const Table& table) {
        trail_.checkDepth();
        bool isList = true, isRecord = true;
        std::size_t count = 0;
        for (const auto& [key, value] : table) {
            if (value.isNil()) continue;
            const auto* name = std::get_if<std::string>(&key.variant());
            isList = isList && key == Key(++count);
            isRecord = isRecord && name != nullptr && !isTag(*name) && isUtf8(*name);
        }

        Json json = isRecord ? Json::object() : Json::array();
        for (const auto& [key, value] : table) {
            if (value.isNil()) continue;
            trail_.enter(key);
            Json item = std::visit(*this, value.variant());
            trail_.leave();
            if (isRecord)
                json[std::get<std::string>(key.variant())] = std::move(item);
            else
                json.push_back(isList ? std::move(item)
                                      : Json::array({std::visit(*this, key.variant()), std::move(item)}));
        }
        if (isRecord || isList) return json;
        return {{tableTag, std::move(json)}};
    }

private:
    static constexpr const char* digits = "0123456789abcdef";
    Trail trail_;
};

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

class Decoder {
public:
    Value decode(const Json& json) {
        if (json.is_null()) return {};
        if (json.is_boolean()) return json.get<bool>();
        if (json.is_number()) return json.get<double>();
        if (json.is_string()) return json.get<std::string>();
        if (json.is_object() && json.size() == 1 && isTag(json.begin().key()))
            return tagged(json.begin().key(), json.front());

        trail_.checkDepth();
        Table table;
        std::size_t position = 0;
        for (auto item = json.begin(); item != json.end(); ++item) {
            if (json.is_object() && isTag(item.key())) failAt("a tag has other keys beside it");
            add(table, json.is_object() ? Key(item.key()) : Key(++position), *item);
        }
        return table;
    }

private:
    [[noreturn]] void failAt(std::string_view cause) const { fail("{} at {}", cause, trail_.place()); }

    void add(Table& table, const Key& key, const Json& json) {
        trail_.enter(key);
        Value value = decode(json);
        if (!value.isNil() && !table.emplace(key, std::move(value)).second) failAt("a key is repeated");
        trail_.leave();
    }

    Value tagged(const std::string& tag, const Json& content) {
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

    Table pairs(const Json& list) {
        trail_.checkDepth();
        Table table;
        for (const Json& pair : list) {
            if (!pair.is_array() || pair.size() != 2) failAt("an entry is not a key and a value");
            add(table, keyOf(pair[0]), pair[1]);
        }
        return table;
    }

    Key keyOf(const Json& json) {
        const bool isScalar = json.is_primitive() || json.contains(bytesTag) || json.contains(numberTag);
        const Value key = isScalar && json.size() == 1 ? decode(json) : Value();
        if (const auto* string = std::get_if<std::string>(&key.variant())) return *string;
        if (const auto* boolean = std::get_if<bool>(&key.variant())) return *boolean;
        if (key.isNil() || std::isnan(key.number())) failAt("a key is not a boolean, a number or a string");
        return key.number();
    }

    Trail trail_;
};

}  // namespace

std::string encode(const Value& data) {
    if (!std::holds_alternative<Table>(data.variant())) fail("the data is not a table; put it in one");
    // The format and the version come first, for whoever opens the file.
    std::string text = Json{{"data", Encoder()(data.table())}}.dump(1, '\t') + '\n';
    text.insert(1, fmt::format("\n\t\"format\": \"{}\",\n\t\"version\": {},", formatName, formatVersion));
    if (text.size() > maxBytes) fail("it comes to over {} MiB; split it among saves", maxBytes >> 20);
    return text;
}

Value decode(std::string_view text) {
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
    Value data = Decoder().decode(file["data"]);
    if (!std::holds_alternative<Table>(data.variant())) fail("its \"data\" is not a table");
    return data;
}

}  // namespace corsac::storage
