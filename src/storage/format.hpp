#pragma once

// A save as text; docs/storage.md describes the format. The errors thrown here leave out the call and the file.

#include <corsac/error.hpp>
#include <corsac/storage.hpp>

#include <string_view>

namespace corsac::storage {

inline constexpr int formatVersion = 1;
inline constexpr const char* formatName = "corsac-save";

// JSON has no form for these, so each is an object with its tag as the only key.
inline constexpr const char* numberTag = "$number";
inline constexpr const char* bytesTag = "$bytes";
inline constexpr const char* tableTag = "$table";

struct Outline;

std::string encode(const Value& data);
std::string encode(const Outline& data);

struct NewerFormat : Error {
    using Error::Error;
};

// Throws NewerFormat for a later version, and Error for anything else that it cannot read.
Value decode(std::string_view text);
// Throws as `decode` does, and builds nothing.
void verify(std::string_view text);

}  // namespace corsac::storage
