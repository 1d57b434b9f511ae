#include "tilemap/document.hpp"

#include "base/fail.hpp"
#include "data/unicode.hpp"
#include "tilemap/exports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace corsac::tilemap {

namespace {

using data::JsonKind;

constexpr std::ptrdiff_t maxFileItems = 1 << 25, itemsInXmlNode = 4;
constexpr const char* blanks = " \t\r\n";

// The nodes of XML take four times the memory of JSON's.
bool hasTooManyItems(std::string_view text, bool isXml) {
    if (std::ssize(text) <= maxFileItems / itemsInXmlNode) return false;
    const auto count = [&](char mark) { return std::count(text.begin(), text.end(), mark); };
    return (isXml ? itemsInXmlNode * (count('<') + count('=')) : count(',') + count(':') + count('[')) > maxFileItems;
}

}  // namespace

std::optional<double> numberIn(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
    return number;
}

std::optional<Color> colorIn(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    std::uint32_t bits = 0;
    if ((text.size() != 6 && text.size() != 8) ||
        std::from_chars(text.data(), text.data() + text.size(), bits, 16).ptr != text.data() + text.size())
        return std::nullopt;
    const auto channel = [&](int shift) { return (bits >> shift & 255) / 255.0; };
    return Color{channel(16), channel(8), channel(0), text.size() == 8 ? channel(24) : 1};
}

Document::Document(std::string path, std::string bytes, const char* kind)
    : path_(std::move(path)), text_(std::move(bytes)) {
    if (text_.size() > data::maxJsonBytes)
        fail("{}: it is over the limit of {} MiB; save its layers compressed", path_, data::maxJsonBytes >> 20);
    if (std::optional<std::string> converted = data::fromUtf16(text_)) text_ = std::move(*converted);
    if (text_.starts_with("\xEF\xBB\xBF")) text_.erase(0, 3);
    const std::string_view start =
        std::string_view(text_).substr(std::min(text_.find_first_not_of(blanks), text_.size()));
    const bool isXml = start.starts_with('<');
    wasLua_ = start.starts_with("return") || start.starts_with("--");
    if (wasLua_)
        text_ = jsonOfLua(text_);
    else if (start.starts_with("(function"))
        unwrapJavaScript(text_);
    else if (!isXml && !start.starts_with('{'))
        fail("{}: line 1: it is {}; save it from Tiled as XML or JSON", path_,
             start.empty() ? "empty" : fmt::format("not a {} in any format that holds a whole one", kind));
    if (hasTooManyItems(text_, isXml))
        fail("{}: it has over {} {}, which is the limit; save its layers as Base64", path_,
             isXml ? maxFileItems / itemsInXmlNode : maxFileItems, isXml ? "tags and attributes" : "values");
    if (isXml)
        parseXml();
    else
        json_.emplace(text_, path_, true);

    if (!isXml && json_->root().kind() != JsonKind::Object) root().refuse("it holds no fields; export it again");
    const std::string_view found = isXml ? xml_.document_element().name() : root().text("type", kind);
    if (found != kind)
        root().refuse(fmt::format("it is a {:?}, and not a {}; name the right file", found.substr(0, 40), kind));
}

void Document::parseXml() {
    // Text that was converted may still declare its old encoding.
    const pugi::xml_encoding encoding = data::isUtf8(text_) ? pugi::encoding_utf8 : pugi::encoding_latin1;
    const pugi::xml_parse_result result =
        xml_.load_buffer(text_.data(), text_.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, encoding);
    if (!result)
        fail("{}: {}: the XML is not well formed ({}); mend it, or save it from Tiled again", path_,
             lineAt(result.offset), result.description());
}

Node Document::root() const { return json_ ? Node(*this, &json_->root()) : Node(*this, xml_.document_element()); }

std::string Document::lineAt(std::ptrdiff_t offset) const {
    const auto end = text_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
    return fmt::format("line {}", std::count(text_.begin(), end, '\n') + 1);
}

std::string Document::placeOf(const Node& node) const {
    if (!node.json() || !json_) return lineAt(node.xml().offset_debug());
    const std::string place = json_->placeOf(*node.json());
    return wasLua_ ? place.substr(0, place.find(',')) : place;
}

void Node::refuse(std::string_view problem) const {
    fail("{}: {}: {}", document_->path(), document_->placeOf(*this), problem);
}

void Node::refuseField(const char* name, std::string_view wanted) const {
    const data::JsonNode* value = field(name);
    std::string shown = "of another kind";
    if (!has(name))
        shown = "missing";
    else if (!value || value->kind() == JsonKind::String)
        shown = fmt::format("{:?}", text(name).substr(0, 40));
    else if (value->kind() == JsonKind::Number)
        shown = fmt::format("{}", value->number());
    (value ? Node(*document_, value) : *this).refuse(fmt::format("{} is {}; it must be {}", name, shown, wanted));
}

const data::JsonNode* Node::field(const char* name) const {
    const data::JsonNode* value = json_ && json_->kind() == JsonKind::Object ? json_->find(name) : nullptr;
    return value && value->kind() != JsonKind::Null ? value : nullptr;
}

bool Node::has(const char* field) const {
    return json_ ? this->field(field) != nullptr : !xml_.attribute(field).empty();
}

double Node::number(const char* field, double fallback, double limit) const {
    if (!has(field)) return fallback;
    const data::JsonNode* value = this->field(field);
    std::optional<double> number;
    if (!value || value->kind() == JsonKind::String)
        number = numberIn(text(field));
    else if (value->kind() == JsonKind::Number)
        number = value->number();
    if (!number) refuseField(field, "a number");
    if (std::fabs(*number) > limit) refuseField(field, fmt::format("within ±{}", limit));
    return *number;
}

std::int64_t Node::integer(const char* field, std::int64_t fallback, std::int64_t least, std::int64_t most) const {
    if (!has(field)) return fallback;
    const double value = number(field, 0, HUGE_VAL);
    if (value != std::floor(value) || value < double(least) || value > double(most))
        refuseField(field, fmt::format("a whole number from {} to {}", least, most));
    return static_cast<std::int64_t>(value);
}

int Node::required(const char* field, int least, int most) const {
    if (!has(field)) refuseField(field, fmt::format("a whole number from {} to {}", least, most));
    return static_cast<int>(integer(field, 0, least, most));
}

bool Node::flag(const char* field, bool fallback) const {
    if (!has(field)) return fallback;
    const data::JsonNode* value = this->field(field);
    if (value && value->kind() == JsonKind::Boolean) return value->boolean();
    if (value && value->kind() == JsonKind::Number) return value->number() != 0;
    const std::string_view word = text(field);
    if (word != "1" && word != "true" && word != "0" && word != "false") refuseField(field, "true or false");
    return word == "1" || word == "true";
}

// A character reference can name what is no character.
std::string_view Node::checkedText(std::string_view text) const {
    if (!data::isUtf8(text)) refuse("some text is not valid Unicode; type it again in Tiled");
    return text;
}

std::string_view Node::text(const char* field, std::string_view fallback) const {
    if (!has(field)) return fallback;
    const data::JsonNode* value = this->field(field);
    if (!value) return checkedText(xml_.attribute(field).value());
    if (value->kind() != JsonKind::String) refuseField(field, "text");
    return value->string();
}

std::string_view Node::content() const { return checkedText(xml_.text().get()); }

int Node::choice(const char* field, std::initializer_list<std::string_view> words) const {
    const auto* found = std::ranges::find(words, text(field, *words.begin()));
    if (found == words.end()) refuseField(field, fmt::format("one of {:?}", fmt::join(words, ", ")));
    return static_cast<int>(found - words.begin());
}

std::optional<Color> Node::color(const char* field) const {
    // Lua's export lists the bytes.
    if (const data::JsonNode* list = this->field(field); list && list->kind() == JsonKind::Array) {
        std::array<double, 4> channels{0, 0, 0, 1};
        const data::JsonNode* item = list->first();
        for (std::size_t i = 0; i < list->size(); ++i, item = item->next()) {
            if (i >= channels.size() || item->kind() != JsonKind::Number) refuseField(field, "a colour");
            channels[i] = std::clamp(item->number() / 255, 0.0, 1.0);
        }
        return Color{channels[0], channels[1], channels[2], channels[3]};
    }
    if (text(field).empty()) return std::nullopt;
    const std::optional<Color> color = colorIn(text(field));
    if (!color) refuseField(field, "a colour such as \"#ff8000\"");
    return color;
}

Node Node::child(const char* name) const {
    return json_ ? Node(*document_, field(name)) : Node(*document_, xml_.child(name));
}

void Node::each(const char* tag, const char* key, const std::function<void(const Node&)>& visit) const {
    for (const pugi::xml_node& child : xml_)
        if (child.type() == pugi::node_element && (!tag || std::string_view(child.name()) == tag))
            visit({*document_, child});
    const data::JsonNode* list = field(key);
    if (!list) return;
    if (list->kind() != JsonKind::Array) refuseField(key, "a list");
    const data::JsonNode* item = list->first();
    for (std::size_t i = 0; i < list->size(); ++i, item = item->next()) {
        const Node node(*document_, item);
        if (item->kind() != JsonKind::Object)
            node.refuse(fmt::format("an item of {} has no fields; save it from Tiled again", key));
        visit(node);
    }
}

}  // namespace corsac::tilemap
