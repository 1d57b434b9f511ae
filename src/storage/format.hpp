#pragma once

// A save as text; docs/storage.md describes the format. The errors thrown here leave out the call and the file.

#include "storage/graph.hpp"

#include <corsac/error.hpp>
#include <corsac/storage.hpp>

#include <string_view>

namespace corsac::storage {

inline constexpr int formatVersion = 2;
inline constexpr const char* formatName = "corsac-save";

// JSON has no form for these, so each is an object with its tag as the only key.
inline constexpr const char* numberTag = "$number";
inline constexpr const char* bytesTag = "$bytes";
inline constexpr const char* tableTag = "$table";
// Version 2 adds these. The class stands beside a table's fields, or beside its list or its pairs.
inline constexpr const char* referenceTag = "$ref";
inline constexpr const char* classTag = "$class";
inline constexpr const char* listTag = "$list";

inline bool isTag(std::string_view key) { return key.starts_with('$'); }

// Writes the lowest version that can hold the data, so that older builds of a game read as much as they can.
std::string encode(const Graph& data);

struct NewerFormat : Error {
    using Error::Error;
};

// Throws NewerFormat for a later version, and Error for anything else that it cannot read.
Graph decode(std::string_view text);

}  // namespace corsac::storage
