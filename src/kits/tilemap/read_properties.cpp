// Reads custom properties.

#include "tilemap/reading.hpp"

#include <fmt/core.h>

#include <limits>

namespace corsac::tilemap {

namespace {

using storage::Value;

Value valueOfColor(const Color& color) { return Value::list({color.r, color.g, color.b, color.a}); }

void checkPropertyDepth(const Node& node, int depth) {
    if (depth > maxNesting) node.refuse(fmt::format("properties are nested over {} deep; flatten them", maxNesting));
}

// A class that sets only some members keeps the others.
void overlay(Value& under, const Value& over) {
    const auto isClass = [](const Value& value) {
        return std::holds_alternative<storage::Table>(value.variant()) && value.length() == 0;
    };
    if (isClass(under) && isClass(over))
        for (const auto& [key, value] : over.table()) overlay(under[key], value);
    else
        under = over;
}

Value propertiesOf(const Node& holder, int depth);

Value typedValueOf(const Node& node, int depth) {
    checkPropertyDepth(node, depth);
    const std::string_view type = node.text("type", "string");
    if (type == "bool") return node.flag("value");
    if (type == "int" || type == "float" || type == "object")
        return node.number("value", 0, std::numeric_limits<double>::max());
    if (type == "color") {
        const std::optional<Color> color = node.color("value");
        return color ? valueOfColor(*color) : Value();
    }
    if (type == "list") {
        storage::Table items;
        node.each("item", "value", [&](const Node& item) {
            const std::size_t place = items.size() + 1;
            items.emplace(place, typedValueOf(item, depth + 1));
        });
        return items;
    }
    const Node value = node.child("value");
    if (value.json() && value.json()->kind() != data::JsonKind::String) return untypedValueOf(value, depth + 1);
    if (type == "class") return propertiesOf(node, depth + 1);
    const std::string_view text = node.text("value", node.content());
    return type == "file" && !text.empty() ? pathFrom(node, text) : std::string(text);
}

Value propertiesOf(const Node& holder, int depth) {
    const Node list = holder.child("properties");
    Value properties = storage::Table();
    if (list.json() && list.json()->kind() == data::JsonKind::Object) return untypedValueOf(list, depth);
    (holder.json() ? holder : list).each("property", "properties", [&](const Node& node) {
        properties[std::string(node.text("name"))] = typedValueOf(node, depth);
    });
    return properties;
}

}  // namespace

Value untypedValueOf(const Node& node, int depth) {
    using enum data::JsonKind;
    checkPropertyDepth(node, depth);
    const data::JsonNode& json = *node.json();
    if (json.kind() == Null) return {};
    if (json.kind() == Boolean) return json.boolean();
    if (json.kind() == Number) return json.number();
    if (json.kind() == String) {
        const std::string_view text = json.string();
        const std::optional<Color> color = text.size() == 9 && text[0] == '#' ? colorIn(text) : std::nullopt;
        return color ? valueOfColor(*color) : std::string(text);
    }
    // This is how the export for Lua refers to an object.
    if (depth > 0 && node.document().wasLua() && json.size() == 1 && node.has("id")) return node.number("id");
    storage::Table table;
    const data::JsonNode* item = json.first();
    for (std::size_t i = 0; i < json.size(); ++i, item = item->next()) {
        storage::Key key = i + 1;
        if (json.kind() == Object) key = std::string(item->string()), item = item->next();
        table.insert_or_assign(key, untypedValueOf({node.document(), item}, depth + 1));
    }
    return table;
}

void readProperties(const Node& node, Value& properties) {
    if (node.child("properties")) overlay(properties, propertiesOf(node, 0));
}

void inheritProperties(Value& properties, Value inherited) {
    if (!properties.isNil()) overlay(inherited, properties);
    properties = std::move(inherited);
}

std::size_t bytesOf(const Value& value) {
    if (const auto* text = std::get_if<std::string>(&value.variant())) return text->size();
    std::size_t bytes = 0;
    if (const auto* table = std::get_if<storage::Table>(&value.variant()))
        for (const auto& [key, item] : *table) {
            const auto* name = std::get_if<std::string>(&key.variant());
            bytes += 2 * sizeof item + (name ? name->size() : 0) + bytesOf(item);
        }
    return bytes;
}

}  // namespace corsac::tilemap
