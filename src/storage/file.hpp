#pragma once

// The files of the saves' folder, whatever their format. Errors start with the call and the name.

#include <corsac/error.hpp>

#include <functional>
#include <string>

namespace corsac::storage {

inline constexpr const char* terrainExtension = ".terrain";

// The file is sound, and the game cannot use it as it is.
struct Refused : Error {
    using Error::Error;
};

// Throws NewerFormat for a later version of its format, and Error for anything else that it cannot read.
using Decode = std::function<void(const std::string& bytes)>;

// Replaces the file whole. One that `decode` finds damaged, or for which it throws Refused, is copied aside first. A
// newer one is not replaced.
void saveFile(const char* call, const std::string& name, const char* extension,
              const std::function<std::string()>& encode, const Decode& decode);
// False if there is no such file.
bool loadFile(const char* call, const std::string& name, const char* extension, const Decode& decode);

// Whether `useTemporaryFolder` has been called.
bool isTemporary();

}  // namespace corsac::storage
