#include "formats/image.hpp"

#include <corsac/png.hpp>

#include "support/expect.hpp"
#include "support/samples.hpp"
#include "support/system.hpp"

#include <cstdio>

#include <jpeglib.h>

namespace corsac::formats {
namespace {

std::string sha256(const std::vector<std::uint8_t>& bytes) {
    const std::string path = "/tmp/corsac_sha256_" + std::to_string(getpid());
    FILE* pipe = popen(("sha256sum > '" + path + "'").c_str(), onWindows ? "wb" : "w");
    std::fwrite(bytes.data(), 1, bytes.size(), pipe);
    pclose(pipe);
    const std::string line = readFile(path).value();
    std::remove(path.c_str());
    return line.substr(0, 64);
}

struct JpegOptions {
    J_COLOR_SPACE stored = JCS_YCbCr;
    bool progressive = false;
    std::string exif;
};

// 32x16, in quarters: red and green above blue and white.
std::string makeJpeg(const JpegOptions& options) {
    jpeg_compress_struct info{};
    jpeg_error_mgr errors{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    unsigned char* file = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&info, &file, &size);
    info.image_width = 32;
    info.image_height = 16;
    info.input_components = 4;
    info.in_color_space = options.stored == JCS_CMYK || options.stored == JCS_YCCK ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_set_defaults(&info);
    jpeg_set_colorspace(&info, options.stored);
    jpeg_set_quality(&info, 100, TRUE);
    if (options.progressive) jpeg_simple_progression(&info);
    jpeg_start_compress(&info, TRUE);
    if (!options.exif.empty()) {
        jpeg_write_marker(&info, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(options.exif.data()),
                          options.exif.size());
    }
    const std::uint32_t quarters[] = {0xff0000ff, 0xff00ff00, 0xffff0000, 0xffffffff};
    for (int y = 0; y < 16; ++y) {
        std::uint32_t row[32];
        for (int x = 0; x < 32; ++x) row[x] = quarters[y / 8 * 2 + x / 16];
        auto* samples = reinterpret_cast<JSAMPLE*>(row);
        jpeg_write_scanlines(&info, &samples, 1);
    }
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    std::string bytes(reinterpret_cast<char*>(file), size);
    std::free(file);
    return bytes;
}

// The corners as letters, in reading order.
std::string corners(const Pixels& pixels) {
    std::string letters;
    for (const int y : {0, pixels.height - 1}) {
        for (const int x : {0, pixels.width - 1}) {
            const std::uint8_t* p = &pixels.rgba.at(std::size_t{4} * (y * pixels.width + x));
            letters += p[3] == 255 ? "krgybmcw"[p[0] / 128 + p[1] / 128 * 2 + p[2] / 128 * 4] : '?';
        }
    }
    return letters;
}

TEST(Png, GivesTheSuitesPixels) {
    SKIP_WITHOUT_SAMPLES();
    const auto rows = sampleTable("png/expected.tsv");
    ASSERT_FALSE(rows.empty());
    for (const auto& row : rows) {
        SCOPED_TRACE(row[0]);
        const Pixels pixels = decodeImage(sample("png/" + row[0]), row[0], 4096);
        EXPECT_EQ(pixels.width, std::stoi(row[1]));
        EXPECT_EQ(pixels.height, std::stoi(row[2]));
        if (row[3] != "-") {
            EXPECT_EQ(sha256(pixels.rgba), row[3]);
            continue;
        }
        double sums[4] = {};
        for (std::size_t i = 0; i < pixels.rgba.size(); ++i) sums[i % 4] += pixels.rgba[i];
        for (int c = 0; c < 4; ++c) EXPECT_NEAR(sums[c] / (pixels.width * pixels.height), std::stod(row[4 + c]), 1.0);
    }
}

TEST(Png, RoundTrips) {
    const Pixels pixels{2, 1, {1, 2, 3, 0, 250, 251, 252, 128}};
    EXPECT_EQ(png::decode(png::encode(pixels)).rgba, pixels.rgba);
    EXPECT_TRUE(failsWith("needs 16", [&] { png::encode(2, 2, pixels.rgba); }));
    EXPECT_TRUE(failsWith("at least 1x1", [&] { png::encode(0, 2, pixels.rgba); }));
}

TEST(Png, RefusesHugeClaimsBeforeAllocating) {
    using namespace std::string_literals;
    const std::string start = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s;
    const std::string huge = start + "\x00\x00\xea\x60\x00\x00\xea\x60\x08\x06\x00\x00\x00\x80\xd2\x75\x42"s;
    const std::string large = start + "\x00\x00\x3e\x80\x00\x00\x3e\x80\x08\x06\x00\x00\x00\x41\x7e\xdf\xde"s;
    EXPECT_TRUE(failsWith("a.png: the image is 60000x60000", [&] { decodeImage(huge, "a.png", 16384); }));
    EXPECT_TRUE(failsWith("pixels in all", [&] { png::decode(huge); }));
    EXPECT_TRUE(failsWith("cut short", [&] { png::decode(large); }));
}

TEST(Image, NamesTheFileThatIsCutShortOrDamaged) {
    std::vector<std::uint8_t> noise(256);
    for (std::size_t i = 0; i < noise.size(); ++i) noise[i] = static_cast<std::uint8_t>(i * i * 31 + i / 3);
    std::string png = encodePng(8, 8, noise);
    // The last 16 bytes of a PNG hold no pixels.
    for (const std::string& file : {png.substr(0, png.size() - 16), makeJpeg({}), makeJpeg({.progressive = true})}) {
        for (std::size_t size = 0; size + 2 < file.size(); ++size) {
            ASSERT_TRUE(failsWith("pic: ", [&] { decodeImage(file.substr(0, size), "pic", 64); })) << size;
        }
    }
    png[png.size() / 2] ^= 1;
    EXPECT_TRUE(failsWith("pic: the PNG is damaged", [&] { decodeImage(png, "pic", 64); }));
    EXPECT_TRUE(failsWith("not a PNG, JPEG, WebP, BMP or TGA", [] { decodeImage("GIF89a", "pic", 64); }));
    EXPECT_TRUE(failsWith("32x16, over the limit of 31", [] { decodeImage(makeJpeg({}), "pic", 31); }));
    EXPECT_TRUE(failsWith("not a PNG", [] { png::decode(makeJpeg({})); }));
}

TEST(Jpeg, DecodesEveryColourSpace) {
    for (const J_COLOR_SPACE stored : {JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK}) {
        for (const bool progressive : {false, true}) {
            EXPECT_EQ(corners(decodeImage(makeJpeg({stored, progressive}), "a.jpg", 64)), "rgbw") << stored;
        }
    }
    EXPECT_EQ(corners(decodeImage(makeJpeg({JCS_GRAYSCALE}), "a.jpg", 64)), "kwkw");
}

TEST(Jpeg, TurnsAsExifSays) {
    using namespace std::string_literals;
    const char* expected[] = {"rgbw", "rgbw", "grwb", "wbgr", "bwrg", "rbgw", "brwg", "wgbr", "gwrb", "rgbw"};
    for (char turn = 0; turn < 10; ++turn) {
        for (const std::string& exif : {"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + turn + "\0\0"s,
                                        "Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s + turn + "\0\0\0"s}) {
            const Pixels pixels = decodeImage(makeJpeg({.exif = exif}), "a.jpg", 64);
            EXPECT_EQ(corners(pixels), expected[+turn]) << +turn;
            EXPECT_EQ(pixels.width, turn >= 5 && turn <= 8 ? 16 : 32);
        }
    }
    EXPECT_EQ(corners(decodeImage(makeJpeg({.exif = "Exif\0\0MM\0*\xff\xff\xff\xff"s}), "a.jpg", 64)), "rgbw");
}

}  // namespace
}  // namespace corsac::formats
