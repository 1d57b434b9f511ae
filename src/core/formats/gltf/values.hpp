#pragma once

// Reading the JSON of extensions and extras, where anything may be missing or of another type.

#include <tiny_gltf.h>

namespace corsac::formats::gltf {

using tinygltf::Value;

inline const Value noValue;

inline const Value& extension(const tinygltf::ExtensionMap& extensions, const char* name) {
    const auto found = extensions.find(name);
    return found == extensions.end() ? noValue : found->second;
}

inline const Value& member(const Value& object, const char* key) { return object.Has(key) ? object.Get(key) : noValue; }

inline int integer(const Value& value, int absent) { return value.IsInt() ? value.GetNumberAsInt() : absent; }

// A number, or an array of them.
inline std::vector<double> numbersOf(const Value& value) {
    if (value.IsNumber()) return {value.GetNumberAsDouble()};
    std::vector<double> all(value.ArrayLen());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = value.Get(static_cast<int>(i)).GetNumberAsDouble();
    return all;
}

}  // namespace corsac::formats::gltf
