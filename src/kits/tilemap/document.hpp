#pragma once

// One of Tiled's files, whether it is XML or JSON, or a map that was exported as Lua or JavaScript. The formats have
// nearly the same fields, so one reader serves them all through Node.

#include "data/json_document.hpp"

#include <corsac/math.hpp>

#include <pugixml.hpp>

#include <functional>

namespace corsac::tilemap {

inline constexpr double maxPixels = 1e9;  // of any number in a file

class Document;

// An element, or a JSON value. Its fields are attributes or keys, and one that it lacks gives the fallback.
class Node {
public:
    Node(const Document& document, pugi::xml_node xml) : document_(&document), xml_(xml) {}
    Node(const Document& document, const data::JsonNode* json) : document_(&document), json_(json) {}

    explicit operator bool() const { return json_ || xml_; }
    const Document& document() const { return *document_; }
    // One of these two is null.
    pugi::xml_node xml() const { return xml_; }
    const data::JsonNode* json() const { return json_; }

    bool has(const char* field) const;
    double number(const char* field, double fallback = 0, double limit = maxPixels) const;
    std::int64_t integer(const char* field, std::int64_t fallback, std::int64_t least, std::int64_t most) const;
    // Likewise, and it must be there.
    int required(const char* field, int least, int most) const;
    bool flag(const char* field, bool fallback = false) const;
    std::string_view text(const char* field, std::string_view fallback = {}) const;
    // The place of the field's value among `words`, or 0.
    int choice(const char* field, std::initializer_list<std::string_view> words) const;
    std::optional<Color> color(const char* field) const;
    // An element's text.
    std::string_view content() const;

    // A child element, or the value of a key.
    Node child(const char* name) const;
    // Visits the child elements called `tag`, or with null all of them; or else the objects in the list at `key`.
    void each(const char* tag, const char* key, const std::function<void(const Node&)>& visit) const;

    // Throws, with the file and the place before the problem.
    [[noreturn]] void refuse(std::string_view problem) const;

private:
    const data::JsonNode* field(const char* name) const;
    std::string_view checkedText(std::string_view text) const;
    [[noreturn]] void refuseField(const char* name, std::string_view wanted) const;

    const Document* document_;
    pugi::xml_node xml_;
    const data::JsonNode* json_ = nullptr;
};

class Document {
public:
    // `kind` is the root element that it must have: "map", "tileset" or "template".
    Document(std::string path, std::string bytes, const char* kind);

    const std::string& path() const { return path_; }
    bool wasLua() const { return wasLua_; }
    Node root() const;
    std::string placeOf(const Node& node) const;

private:
    void parseXml();
    std::string lineAt(std::ptrdiff_t offset) const;

    std::string path_, text_;
    bool wasLua_ = false;
    pugi::xml_document xml_;
    std::optional<data::JsonDocument> json_;
};

// Nothing unless all of the text is a finite number.
std::optional<double> numberIn(std::string_view text);
// From "#rrggbb" or "#aarrggbb", with or without the "#".
std::optional<Color> colorIn(std::string_view text);

}  // namespace corsac::tilemap
