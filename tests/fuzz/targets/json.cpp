#include "fuzz/targets.hpp"

#include <corsac/json.hpp>

void corsac::fuzz::json(std::string_view bytes) {
    const json::Value value = json::decode(bytes, {.lenient = bytes.starts_with('/')});
    const std::string text = json::encode(value, {.indent = static_cast<int>(bytes.size() % 2)});
    require(json::decode(text) == value, "it reads back the same");
}
