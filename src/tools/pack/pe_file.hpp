#pragma once

// Windows's format for programs and DLLs, the Portable Executable. A damaged file throws std::out_of_range.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace corsac::pack {

// A name or a number. A resource directory lists them in the order in which these compare.
using ResourceId = std::variant<std::u16string, std::uint32_t>;
// By type, name and language.
using Resources = std::map<ResourceId, std::map<ResourceId, std::map<ResourceId, std::string>>>;

class PeFile {
public:
    static bool isOne(std::string_view bytes);

    // `bytes` must last as long as this does.
    explicit PeFile(std::string_view bytes);

    std::uint16_t machine() const;
    bool isLibrary() const;
    // The DLLs that it needs in order to load.
    std::vector<std::string> imports() const;
    Resources resources() const;

    // The program with these resources in place of its own, and marked as one for which Windows opens no console. A
    // signature would not fit the new bytes, and is dropped.
    std::string asWindowedProgram(const Resources& resources) const;

private:
    struct Section {
        std::uint64_t header, address, size, fileOffset, fileSize;
    };

    std::uint64_t directory(int index) const;
    std::uint64_t offsetOf(std::uint64_t address) const;

    std::string_view bytes_;
    std::uint64_t fileHeader_, optionalHeader_, sectionTable_;
    std::vector<Section> sections_;
};

}  // namespace corsac::pack
