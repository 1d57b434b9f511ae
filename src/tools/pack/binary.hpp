#pragma once

// What the headers of a program or a shared library say.

#include "os/system.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::pack {

enum class Processor : std::uint8_t { X64, Arm64, Other };

struct Platform {
    bool operator==(const Platform&) const = default;

    os::System system = os::current;
    Processor processor = Processor::X64;
};

// As `--for` spells it.
const char* keyOf(os::System system);
// As in "Windows", or "Linux on Arm64".
std::string describe(Platform platform);

struct Binary {
    Platform platform;
    bool isProgram = false;
    std::vector<std::string> needs;  // the libraries without which it does not load

    // On Linux: where it has libraries looked for, and the N of the oldest glibc 2.N that it runs on.
    std::string rpath, runpath;
    int glibc = 0;
};

// Nothing unless the bytes are a whole ELF or PE file.
std::optional<Binary> readBinary(std::string_view bytes);
// Likewise if the file cannot be read.
std::optional<Binary> readBinaryFile(const std::string& path);

}  // namespace corsac::pack
