#pragma once

#include <string>
#include <string_view>

namespace corsac::files {

// Replaces the file, making its folders if they are missing. Once this returns the bytes are on the disk. If it throws,
// or the process or the power dies, the file is whole, with the old bytes or the new. Writers to one folder take turns.
void writeAtomically(const std::string& path, std::string_view bytes);

// Once this returns the copy is on the disk. Throws std::system_error.
void copyDurably(const std::string& from, const std::string& to);

}  // namespace corsac::files
