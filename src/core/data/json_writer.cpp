#include "data/json_writer.hpp"

#include "base/fail.hpp"
#include "data/unicode.hpp"

#include <charconv>
#include <cmath>

namespace corsac::data {

void JsonWriter::Keys::addNumber(double number) {
    if (number >= 1 && number == std::floor(number)) {
        ++indices;
        highest = std::max(highest, number);
    } else if (!other) {
        other = fmt::format("the key {}", number);
    }
}

JsonWriter::JsonWriter(int indent) : indent_(indent) {
    if (indent < 0 || indent > 16) fail("json.encode: indent is {}; pass 0 to 16 spaces", indent);
}

void JsonWriter::number(double value) {
    if (!std::isfinite(value)) refuse(std::isnan(value) ? "is nan" : "is infinite", "JSON has only finite numbers");
    std::array<char, 32> digits{};
    char *const first = digits.data(), *const last = first + digits.size();
    const bool isWhole = std::abs(value) <= 0x1p53 && value == static_cast<double>(static_cast<std::int64_t>(value));
    const char* end =
        (isWhole ? std::to_chars(first, last, static_cast<std::int64_t>(value)) : std::to_chars(first, last, value))
            .ptr;
    text_.append(first, end - first);
}

void JsonWriter::string(std::string_view value) {
    constexpr std::string_view special = "\"\\\b\f\n\r\t", letters = "\"\\bfnrt";
    text_ += '"';
    while (true) {
        std::size_t plain = 0;
        while (plain < value.size() && plainInJson[static_cast<unsigned char>(value[plain])]) ++plain;
        text_.append(value.data(), plain);
        value.remove_prefix(plain);
        if (value.empty()) break;
        const std::size_t length = utf8Length(value), which = special.find(value[0]);
        if (length == 0) refuse("holds bytes that are not UTF-8", "encode them as base64 first");
        if (length > 1)
            text_.append(value.data(), length);
        else if (which != std::string_view::npos)
            text_.append({'\\', letters[which]});
        else
            text_ += fmt::format("\\u{:04x}", int{value[0]});
        value.remove_prefix(length);
    }
    text_ += '"';
}

bool JsonWriter::open(const Keys& keys, bool isObjectIfEmpty) {
    // An array may have gaps, which become nulls, but a map of large numbers is not meant for one.
    constexpr std::size_t freeGaps = 1024;
    constexpr const char* remedy = "give a table either strings for keys, or whole numbers from 1";
    if (levels_.size() >= maxJsonDepth)
        refuse(fmt::format("is nested over the limit of {} deep", maxJsonDepth), "look for a table that holds itself");
    if (keys.other) refuse("has " + *keys.other, remedy);
    if (keys.strings > 0 && keys.indices > 0) refuse("has both numbers and strings for keys", remedy);
    if (keys.highest > static_cast<double>(2 * keys.indices + freeGaps))
        refuse(fmt::format("has the key {}, and too many gaps for an array", keys.highest), "make its keys strings");
    const bool isObject = keys.strings > 0 || (keys.indices == 0 && isObjectIfEmpty);
    text_ += isObject ? '{' : '[';
    levels_.push_back({.isObject = isObject});
    return isObject;
}

void JsonWriter::key(std::string_view name) {
    item();
    levels_.back().key = name;
    string(name);
    text_ += ':';
    if (indent_ > 0) text_ += ' ';
}

void JsonWriter::item() {
    if (text_.size() > maxJsonBytes)
        fail("json.encode: the text is over the limit of {} MiB; encode less at once", maxJsonBytes >> 20);
    if (levels_.back().count++ > 0) text_ += ',';
    newLine();
}

void JsonWriter::close() {
    const Level level = levels_.back();
    levels_.pop_back();
    if (level.count > 0) newLine();
    text_ += level.isObject ? '}' : ']';
}

void JsonWriter::newLine() {
    if (indent_ > 0) text_.append(1, '\n').append(indent_ * levels_.size(), ' ');
}

void JsonWriter::refuse(std::string_view what, std::string_view remedy) const {
    constexpr std::size_t shownBytes = 100;
    std::string place = "value";
    for (const Level& level : levels_)
        place +=
            level.isObject ? fmt::format(".{}", level.key.substr(0, shownBytes)) : fmt::format("[{}]", level.count);
    if (place.size() > shownBytes) place = place.substr(0, shownBytes) + "...";
    fail("json.encode: {} {}; {}", place, what, remedy);
}

}  // namespace corsac::data
