#include <corsac/json.hpp>

#include "content/game_files.hpp"
#include "data/json_writer.hpp"

namespace corsac::json {

namespace {

constexpr const char* objectClass = "corsac.json.object";

Value valueOf(const data::JsonNode& node) {
    switch (node.kind()) {
    case data::JsonKind::Null: return {};
    case data::JsonKind::Boolean: return node.boolean();
    case data::JsonKind::Number: return node.number();
    case data::JsonKind::String: return std::string(node.string());
    default: break;
    }
    const bool isObject = node.kind() == data::JsonKind::Object;
    if (isObject && node.size() == 0) return object();
    Table table;
    for (const data::JsonNode* at = node.first(); at != node.next(); at = at->next()) {
        if (isObject) {
            const std::string key(std::exchange(at, at->next())->string());
            table.insert_or_assign(key, valueOf(*at));
        } else {
            table.emplace_hint(table.end(), table.size() + 1, valueOf(*at));
        }
    }
    return table;
}

void writeValue(data::JsonWriter& writer, const Value& value);

void writeTable(data::JsonWriter& writer, const Value& value) {
    data::JsonWriter::Keys keys;
    for (const auto& [key, item] : value.table()) {
        if (const auto* number = std::get_if<double>(&key.variant()))
            keys.addNumber(*number);
        else if (std::holds_alternative<std::string>(key.variant()))
            ++keys.strings;
        else
            keys.other = "a boolean for a key";
    }
    if (writer.open(keys, value.className() == objectClass)) {
        for (const auto& [key, item] : value.table()) {
            writer.key(std::get<std::string>(key.variant()));
            writeValue(writer, item);
        }
    } else {
        for (std::size_t index = 1; index <= static_cast<std::size_t>(keys.highest); ++index) {
            writer.item();
            writeValue(writer, value[index]);
        }
    }
    writer.close();
}

void writeValue(data::JsonWriter& writer, const Value& value) {
    if (value.isNil())
        writer.null();
    else if (const auto* boolean = std::get_if<bool>(&value.variant()))
        writer.boolean(*boolean);
    else if (const auto* number = std::get_if<double>(&value.variant()))
        writer.number(*number);
    else if (const auto* string = std::get_if<std::string>(&value.variant()))
        writer.string(*string);
    else
        writeTable(writer, value);
}

}  // namespace

Value decode(std::string_view text, const DecodeOptions& options) {
    return valueOf(
        data::JsonDocument(text, options.name.empty() ? "json.decode" : options.name, options.lenient).root());
}

Value load(const std::string& path, const DecodeOptions& options) {
    return decode(content::readRequired("json.load", path),
                  {options.name.empty() ? path : options.name, options.lenient});
}

std::string encode(const Value& value, const EncodeOptions& options) {
    data::JsonWriter writer(options.indent);
    writeValue(writer, value);
    return writer.text();
}

Value object() {
    Value value;
    value.setClassName(objectClass);
    return value;
}

}  // namespace corsac::json
