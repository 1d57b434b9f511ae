#include "pack/binary.hpp"

#include "os/mapped_file.hpp"
#include "pack/bytes.hpp"
#include "pack/pe_file.hpp"

#include <algorithm>
#include <charconv>
#include <system_error>

namespace corsac::pack {

namespace {

// The numbers and the places of fields in a 64-bit ELF file.
namespace elf {
constexpr int type = 16, machine = 18, segmentTable = 32, segmentSize = 54, segmentCount = 56;
constexpr int fileOffset = 8, address = 16, fileSize = 32;
constexpr std::uint64_t executable = 2, x64 = 62, arm64 = 183;
constexpr std::uint64_t load = 1, dynamic = 2, interpreter = 3;
constexpr std::uint64_t needed = 1, strings = 5, stringsSize = 10, rpath = 15, runpath = 29;
}  // namespace elf

// The versions that a file needs are named among its dynamic strings.
int glibcNeededBy(std::string_view strings) {
    constexpr std::string_view prefix = "GLIBC_2.";
    int newest = strings.find("GLIBC_ABI_DT_RELR") == std::string_view::npos ? 0 : 36;
    for (std::size_t at = 0; (at = strings.find(prefix, at)) != std::string_view::npos;) {
        at += prefix.size();
        int minor = 0;
        std::from_chars(strings.data() + at, strings.data() + strings.size(), minor);
        newest = std::max(newest, minor);
    }
    return newest;
}

Binary readElf(std::string_view bytes) {
    Binary binary{.platform = {os::System::Linux, Processor::Other},
                  .isProgram = numberAt(bytes, elf::type, 2) == elf::executable};
    const std::uint64_t machine = numberAt(bytes, elf::machine, 2);
    if (!bytes.starts_with("\177ELF\2\1") || (machine != elf::x64 && machine != elf::arm64)) return binary;
    binary.platform.processor = machine == elf::x64 ? Processor::X64 : Processor::Arm64;

    std::map<std::uint64_t, std::string_view, std::greater<>> loaded;  // by address
    std::multimap<std::uint64_t, std::uint64_t> entries;
    for (std::uint64_t i = 0; i < numberAt(bytes, elf::segmentCount, 2); ++i) {
        const std::uint64_t header = numberAt(bytes, elf::segmentTable, 8) + i * numberAt(bytes, elf::segmentSize, 2);
        const std::uint64_t type = numberAt(bytes, header, 4);
        const std::string_view segment =
            sliceAt(bytes, numberAt(bytes, header + elf::fileOffset, 8), numberAt(bytes, header + elf::fileSize, 8));
        binary.isProgram |= type == elf::interpreter;
        if (type == elf::load) loaded[numberAt(bytes, header + elf::address, 8)] = segment;
        if (type != elf::dynamic || !entries.empty()) continue;
        for (std::uint64_t at = 0; numberAt(segment, at, 8) != 0; at += 16)
            entries.emplace(numberAt(segment, at, 8), numberAt(segment, at + 8, 8));
    }
    const auto table = entries.find(elf::strings), size = entries.find(elf::stringsSize);
    if (table == entries.end() || size == entries.end()) return binary;
    const auto holder = loaded.lower_bound(table->second);
    if (holder == loaded.end()) throw std::out_of_range("an address is in no segment");
    const std::string_view strings = sliceAt(holder->second, table->second - holder->first, size->second);
    for (const auto& [tag, value] : entries) {
        if (tag == elf::needed) binary.needs.emplace_back(textAt(strings, value));
        if (tag == elf::rpath) binary.rpath = textAt(strings, value);
        if (tag == elf::runpath) binary.runpath = textAt(strings, value);
    }
    binary.glibc = glibcNeededBy(strings);
    return binary;
}

Binary readPe(const PeFile& file) {
    constexpr std::uint16_t x64 = 0x8664, arm64 = 0xaa64;
    const Processor other = file.machine() == arm64 ? Processor::Arm64 : Processor::Other;
    return {.platform = {os::System::Windows, file.machine() == x64 ? Processor::X64 : other},
            .isProgram = !file.isLibrary(),
            .needs = file.imports()};
}

}  // namespace

const char* keyOf(os::System system) { return system == os::System::Windows ? "windows" : "linux"; }

std::string describe(Platform platform) {
    std::string system = platform.system == os::System::Windows ? "Windows" : "Linux";
    if (platform.processor == Processor::X64) return system;
    return system + (platform.processor == Processor::Arm64 ? " on Arm64" : " on a 32-bit or other processor");
}

std::optional<Binary> readBinary(std::string_view bytes) try {
    if (bytes.starts_with("\177ELF")) return readElf(bytes);
    return PeFile::isOne(bytes) ? std::optional(readPe(PeFile(bytes))) : std::nullopt;
} catch (const std::out_of_range&) {
    return std::nullopt;
}

std::optional<Binary> readBinaryFile(const std::string& path) try {
    return readBinary(os::MappedFile(path).bytes());
} catch (const std::system_error&) {
    return std::nullopt;
}

}  // namespace corsac::pack
