#include "formats/radiance.hpp"

#include <gtest/gtest.h>

namespace corsac::formats {
namespace {

using namespace std::string_literals;
using Texels = std::vector<std::array<float, 3>>;

// Its red is that number.
std::string red(int value) { return {char(value), 0, 0, char(136)}; }

std::vector<float> redsOf(const std::string& bytes, int keptWidth = 4096) {
    std::vector<float> reds;
    for (const auto& texel : parseRadiance(bytes, "a.hdr", keptWidth).texels) reds.push_back(texel[0]);
    return reds;
}

TEST(Radiance, ReadsTheHeadersThatToolsWrite) {
    for (const char* header : {"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n", "#?RGBE\n\n-Y 1 +X 1\n",
                               "#?RADIANCE\r\n# Made by a tool\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n-Y 1 +X 1\r\n",
                               "#?RADIANCE\nGAMMA=1\nPRIMARIES=0 0 0 0 0 0 0 0\nFORMAT=32-bit_rle_rgbe\n-Y 1 +X 1\n",
                               "#?RADIANCE\n\nFORMAT=32-bit_rle_rgbe\nEXPOSURE=     1.000\n\n-Y  1  +X  1 \n"})
        EXPECT_EQ(parseRadiance(header + "\x80\x40\x0a\x82 and more"s, "a.hdr", 4096).texels,
                  (Texels{{2, 1, 10 / 64.0F}}))
            << header;
}

TEST(Radiance, ReadsEveryOrderOfPixels) {
    const std::string pixels = red(1) + red(2) + red(3) + red(4) + red(5) + red(6);
    EXPECT_EQ(redsOf("#?\n-Y 2 +X 3\n" + pixels), (std::vector<float>{1, 2, 3, 4, 5, 6}));
    EXPECT_EQ(redsOf("#?\n+Y 2 +X 3\n" + pixels), (std::vector<float>{4, 5, 6, 1, 2, 3}));
    EXPECT_EQ(redsOf("#?\n-Y 2 -X 3\n" + pixels), (std::vector<float>{3, 2, 1, 6, 5, 4}));
    EXPECT_EQ(redsOf("#?\n+X 3 +Y 2\n" + pixels), (std::vector<float>{2, 4, 6, 1, 3, 5}));
}

TEST(Radiance, ReadsBothKindsOfRunsAndPlainRowsInOneFile) {
    const std::string runs = "\2\2\0\x08\x85\7\3\1\2\3\x88\0\x88\0\x88\x88"s, old = red(9) + "\1\1\1\6" + red(4);
    EXPECT_EQ(redsOf("#?\n-Y 2 +X 8\n" + runs + old),
              (std::vector<float>{7, 7, 7, 7, 7, 1, 2, 3, 9, 9, 9, 9, 9, 9, 9, 4}));
}

TEST(Radiance, ConvertsXyz) {
    const auto [r, g, b] =
        parseRadiance("#?\nFORMAT=32-bit_rle_xyze\n-Y 1 +X 1\n\x5f\x64\x6d\x88", "a.hdr", 4096).texels[0];
    for (const float channel : {r, g, b}) EXPECT_NEAR(channel, 100, 0.3);
}

TEST(Radiance, AveragesALargePictureDown) {
    std::string bytes = "#?\n-Y 2 +X 5\n";
    for (const int value : {1, 2, 3, 4, 6, 3, 4, 5, 8, 10}) bytes += red(value);
    const std::vector<float> reds = redsOf(bytes, 4);
    ASSERT_EQ(reds.size(), 2);
    EXPECT_FLOAT_EQ(reds[0], 3);
    EXPECT_FLOAT_EQ(reds[1], 7);
}

}  // namespace
}  // namespace corsac::formats
