#include "pack/binary.hpp"

#include "pack/bytes.hpp"
#include "pack/pe_file.hpp"

#include <gtest/gtest.h>

namespace corsac::pack {

namespace {

// Places in the file that `tinyProgram` makes.
constexpr int symbolsAt = 76, optionalAt = 88, certificatesAt = optionalAt + 144, sectionsAt = optionalAt + 240;

// Its headers have room for four sections. Each of those holds its own letter, and symbols and a signature follow.
std::string tinyProgram(std::uint64_t sections) {
    std::string file = "MZ";
    file.resize(60);
    addNumbers(file, 4, {64, 0x4550});
    addNumbers(file, 2, {0x8664, sections, 0, 0, 0, 0, 0, 0, 240, 2, 0x20b});
    file.resize(sectionsAt);
    setNumber(file, optionalAt + 32, 4, 4096);
    setNumber(file, optionalAt + 36, 4, 512);
    setNumber(file, optionalAt + 56, 4, 4096 * (sections + 1));
    setNumber(file, optionalAt + 60, 4, 512);
    for (std::uint64_t i = 1; i <= sections; ++i) addNumbers(file, 4, {0, 0, 512, 4096 * i, 512, 512 * i, 0, 0, 0, 0});
    file.resize(512);
    for (std::uint64_t i = 0; i < sections; ++i) file.append(512, static_cast<char>('a' + i));
    setNumber(file, symbolsAt, 4, file.size());
    setNumber(file, certificatesAt, 4, file.size() + 8);
    return file + "symbols.signature";
}

const Resources someResources = {{u"NAMED", {{u"A", {{0U, "odd"}}}, {7U, {{1U, ""}, {2U, "two"}}}}},
                                 {24U, {{1U, {{1033U, "manifest"}}}}}};

TEST(PeFile, AddsResourcesWhetherOrNotItsHeadersHaveRoom) {
    for (const std::uint64_t sections : {3, 4}) {
        const std::string program = tinyProgram(sections), file = PeFile(program).asWindowedProgram(someResources);
        EXPECT_EQ(PeFile(file).resources(), someResources);
        EXPECT_EQ(numberAt(file, optionalAt + 60, 4), sections == 3 ? 512 : 1024);
        for (std::uint64_t i = 0; i < sections; ++i)
            EXPECT_EQ(file.substr(numberAt(file, sectionsAt + 40 * i + 20, 4), 512), std::string(512, 'a' + i));
        EXPECT_EQ(file.substr(numberAt(file, symbolsAt, 4)), "symbols.");
        EXPECT_EQ(numberAt(file, certificatesAt, 8), 0);
    }
}

TEST(Binary, IsReadOrRefusedWhateverItsDamage) {
    const std::string program = tinyProgram(1), whole = PeFile(program).asWindowedProgram(someResources);
    EXPECT_EQ(readBinary(whole).value().platform, Platform{os::System::Windows});
    EXPECT_FALSE(readBinary(whole.substr(0, 600)));
    EXPECT_FALSE(readBinary("MZ = 1"));
    EXPECT_FALSE(readBinary("\177ELF"));
    int refused = 0;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] = '\xff';
        try {
            if (readBinary(damaged)) PeFile(damaged).asWindowedProgram(PeFile(damaged).resources());
        } catch (const std::out_of_range&) {
            ++refused;
        }
    }
    EXPECT_GT(refused, 0);
}

}  // namespace

}  // namespace corsac::pack
