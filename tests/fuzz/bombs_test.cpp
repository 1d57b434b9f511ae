// Archives, saves, sounds, shaders and tracks that ask for much memory or time. docs/limits.md has the limits that they
// pass.

#include "files/user.hpp"
#include "fuzz/capped.hpp"
#include "fuzz/targets.hpp"
#include "glsl/compile.hpp"
#include "support/samples.hpp"

#include <corsac/audio.hpp>

#include <fmt/core.h>
#include <zlib.h>

#include <filesystem>

namespace {

using namespace corsac;
using namespace std::string_literals;

class FileBombs : public testing::Test {
protected:
    std::string write(const std::string& name, const std::string& bytes) const {
        std::string path = folder_.path() + "/" + name;
        std::ofstream(path, std::ios::binary) << bytes;
        return path;
    }

    void expectShaderRefused(const std::string& reason, const std::string& before, const std::string& body = "") const {
        const std::string text = before + "\nuniform float u;\nvoid surface(inout Surface s) {" + body + "}\n";
        expectRefusedUnderCap(
            reason,
            [&, path = write("game.glsl", text)] {
                glsl::compile({path, text});
            },
            256);
    }

private:
    files::TemporaryFolder folder_;
};

void expectSaveRefused(const std::string& reason, const std::string& data, int cap = 64) {
    const std::string text = R"({"format":"corsac-save","version":1,"data":)" + data + "}";
    expectRefusedUnderCap(
        reason, [&] { fuzz::save(text); }, cap);
}

// 40 steps, in each of which {1} is made of two of {0}.
std::string doubling(const char* pattern) {
    return numbered(40, [&](int i) { return fmt::format(fmt::runtime(pattern), i, i + 1); });
}

constexpr std::uint64_t tenHours = std::uint64_t{10} * 3600 * 48000;

}  // namespace

TEST(Bombs, AZipOfAGigabyteOfZeros) {
    // A full flush makes each deflated piece stand alone, so copies of it are a valid stream.
    std::string zeros(1 << 20, '\0'), piece(4096, '\0');
    z_stream stream{.next_in = reinterpret_cast<Bytef*>(zeros.data()),
                    .avail_in = 1 << 20,
                    .next_out = reinterpret_cast<Bytef*>(piece.data()),
                    .avail_out = 4096};
    ASSERT_EQ(deflateInit2(&stream, 9, Z_DEFLATED, -15, 8, Z_DEFAULT_STRATEGY), Z_OK);
    deflate(&stream, Z_FULL_FLUSH);
    const std::string data = repeated(piece.substr(0, stream.total_out), 1000) + "\3\0"s;
    deflateEnd(&stream);

    const auto zipClaiming = [&](std::uint64_t size, int names) {
        const std::string fields =
            "\24\0\0\0\10\0"s + littleEndian(0, 8) + littleEndian(data.size()) + littleEndian(size) + littleEndian(4);
        const std::string entry = "PK\3\4" + fields + "0000" + data;
        const std::string index = numbered(
            names, [&](int i) { return fmt::format("PK\1\2\24\3{}{}{:04}", fields, std::string(14, '\0'), i); });
        return entry + index + "PK\5\6" + littleEndian(0) + repeated(littleEndian(names, 2), 2) +
               littleEndian(index.size()) + littleEndian(entry.size()) + littleEndian(0, 2);
    };
    expectRefusedUnderCap("as a bomb does", [zip = zipClaiming(1000 << 20, 1)] { fuzz::archive(zip); });
    expectRefusedUnderCap("as a bomb does", [zip = zipClaiming(1 << 20, 9000)] { fuzz::archive(zip); });
    expectRefusedUnderCap("is not as it was packed", [zip = zipClaiming(1000, 1)] { fuzz::archive(zip); });
}

TEST(Bombs, ARecordingThatClaimsBillionsOfArguments) {
    expectRefusedUnderCap("its header makes no sense", [] { fuzz::replay("\6\0\xff\xff\xff\xff\x0f"s); });
}

TEST(Bombs, SavesNested100000Deep) {
    expectSaveRefused("nested over 100 deep", repeated("[", 100000) + repeated("]", 100000));
    expectSaveRefused("nested over 100 deep", repeated(R"({"a":)", 100000) + "1" + repeated("}", 100000));
    expectSaveRefused("nested over 100 deep", repeated(R"({"$table":[[1,)", 100000) + "1" + repeated("]]}", 100000));
    expectSaveRefused("nested over 100 deep", repeated("[", 10000000));
}

TEST(Bombs, SavesOfManyValues) { expectSaveRefused("over 2000000 values", "[" + repeated("0,", 11000000) + "0]"); }

TEST(Bombs, ATerrainSaveThatClaimsBillionsOfBlocks) {
    const std::string bytes = "corsac-terrain\r\n" + littleEndian(1) + std::string(13, '\0') + littleEndian(-1);
    expectRefusedUnderCap("cut short", [&] { fuzz::terrain(bytes); });
}

TEST(Bombs, Tracks) {
    const auto expectRefused = [](const char* reason, const std::string& body) {
        expectRefusedUnderCap(reason, [text = "corsac-track 1\n" + body] { fuzz::track(text); });
    };
    expectRefused("over its limit of 65536", "straight 2000000000");
    expectRefused("over its limit of 65536", repeated("straight 60000\n", 1000));
    expectRefused("changed over 16777216 blocks", "straight 65536\n" + repeated("put 512 for 65536\n", 200000));
    expectRefused("over the limit of 4 MiB", repeated("\n", 5000000));
}

TEST(Bombs, LookUpTables) {
    expectRefusedUnderCap("from 2 to 256", [] { fuzz::cube("LUT_3D_SIZE 60000\n0 0 0\n"); });
    expectRefusedUnderCap("ends after 1 of", [] { fuzz::cube("LUT_3D_SIZE 256\n0 0 0\n"); });
}

TEST_F(FileBombs, AFileOfOver1GiB) {
    const std::string path = write("hole.wav", "");
    std::filesystem::resize_file(path, (1 << 30) + 1);
    expectRefusedUnderCap("over the limit of 1 GiB", [&] { Sound{path}; });
}

TEST_F(FileBombs, SoundsThatClaimHours) {
    const std::string wav =
        write("long.wav", "RIFF" + littleEndian(2000000036) + "WAVEfmt " + littleEndian(16) + littleEndian(0x10001) +
                              littleEndian(48000) + littleEndian(96000) + littleEndian(0x100002) + "data" +
                              littleEndian(2000000000) + std::string(1000, '\0'));
    EXPECT_EQ(Sound(wav).samples().size(), 500U);
    EXPECT_EQ(Music(wav).duration(), 500.0 / 48000);

    const auto flac = [&](std::uint64_t frames) {
        return write("long.flac", "fLaC\x80\0\0\x22\x10\0\x10\0\0\0\0\0\0\0"s +
                                      bigEndian(std::uint64_t{48000} << 44 | std::uint64_t{15} << 36 | frames, 8) +
                                      std::string(16, '\0'));
    };
    expectRefusedUnderCap("it is damaged", [path = flac(tenHours)] { Sound{path}; });
    expectRefusedUnderCap("it is damaged", [path = flac(tenHours)] { Music{path}; });
    expectRefusedUnderCap("it is damaged", [path = flac(60000000)] { Sound{path}; });

    // Frames of MP3 that hold 576 samples of silence in 24 bytes.
    const std::string mp3 = write("long.mp3", repeated("\xff\xf3\x14\xc0" + std::string(20, '\0'), 120000));
    expectRefusedUnderCap("over 67108864 samples", [&] { Sound{mp3}; });
}

TEST_F(FileBombs, ShadersThatIncludeWithoutEnd) {
    write("ping.glsl", "#include \"pong.glsl\"\n");
    write("pong.glsl", "#include \"ping.glsl\"\n");
    expectShaderRefused("too many includes", "#include \"ping.glsl\"");
    for (int i = 0; i <= 40; ++i)
        write(fmt::format("{}.glsl", i), i ? repeated(fmt::format("#include \"{}.glsl\"\n", i - 1), 2) : "\n");
    expectShaderRefused("too many includes", "#include \"40.glsl\"");
}

TEST_F(FileBombs, ShadersThatDoubleAtEachLine) {
    const std::string macros = "#define M0 + u\n" + doubling("#define M{1} M{0} M{0}\n");
    expectShaderRefused("over the limit of 1048576 tokens", macros, "s.color.r = 0.0 M40;");
    write("macros.glsl", macros);
    expectShaderRefused("over the limit of 1048576 tokens", "#include \"macros.glsl\"", "s.color.r = 0.0 M40;");
    expectShaderRefused("over the limit of 1048576 tokens", "#define TWICE(x) x + x",
                        "s.color.r = " + repeated("TWICE(", 40) + "u" + repeated(")", 40) + ";");
    expectShaderRefused("over the limit of 1048576 tokens",
                        "struct S0 { float a; };\n" + doubling("struct S{1} {{ S{0} a, b; }};\n"), "S40 a; S40 b = a;");
    expectShaderRefused("over the limit of 1048576 operations",
                        "float f0(float x) { return sin(x); }\n" +
                            doubling("float f{1}(float x) {{ return f{0}(f{0}(x)); }}\n"),
                        "s.color.r = f40(u);");
}

TEST_F(FileBombs, ShadersThatAreDeepOrHoldHugeArrays) {
    const std::string parentheses = repeated("(", 100000) + "1" + repeated(")", 100000);
    expectShaderRefused("nested over 256 deep", "", "s.color.r = " + parentheses + ";");
    expectShaderRefused("nested over 256 deep", "#if " + parentheses + "\n#endif");
    expectShaderRefused("a directive comes to over 4096 tokens", "#if " + repeated("!", 200000) + "1\n#endif");
    expectShaderRefused("operators and blocks are over 1024 deep", "", repeated("{", 20000) + repeated("}", 20000));
    expectShaderRefused("game.glsl:3: operators and blocks are over 1024 deep", "",
                        "s.color.r = u" + repeated("+u", 32000) + ";");
    expectShaderRefused("a statement comes to over 65536 tokens", "", "s.color.r = u" + repeated("+u", 120000) + ";");
    expectShaderRefused("table is over the limit of 65536 numbers", "",
                        "float table[65536][65536]; s.color.r = table[int(u)][0];");
    expectShaderRefused("game.glsl:3: a is over the limit of 65536 numbers", "const int n = 10000;",
                        "float a[n * n], b[n * n]; if (a == b) discard;");
    expectShaderRefused("game.glsl:3: rows is over the limit of 65536 numbers", "struct Row { mat4 cells[1 << 6]; };",
                        "Row rows[int(65.0)]; s.color = rows[int(u)].cells[0][0];");
    expectShaderRefused("operators and blocks are over 1024 deep", "",
                        repeated("if (u > 0.0) discard; else ", 1100) + "discard;");
    expectShaderRefused("operators and blocks are over 1024 deep", "", "s.color.r = (u" + repeated(", u", 2000) + ");");
}

TEST_F(FileBombs, AShaderWithManyOrdinaryMacrosCompiles) {
    const std::string text = "#define SQUARE(x) ((x) * (x))\n#define FOUR(step) step step step step\n"
                             "#define u u // (((\n/* #define FOUR(x) */ uniform float u;\n"
                             "void post(inout Post p) { FOUR(FOUR(FOUR(p.color.r += SQUARE(SQUARE(u));)))\n"
                             "p.color.g = u" +
                             repeated(" + u", 1000) + "; }";
    EXPECT_TRUE(glsl::compile({"game.glsl", text}).hasPost);
}

TEST_F(FileBombs, ALongShaderThatIsNotDeepCompiles) {
    const std::string text = "uniform float u;\nconst float listed[] = {0.0" + repeated(", -1e-3", 3000) +
                             "}, made[] = float[](0.0" + repeated(", -1.", 3000) + ");\nvoid post(inout Post p) {" +
                             repeated("if (u > 0.0) { p.color.r += u; } else p.color.r -= u;", 1100) +
                             "p.color.g = listed[int(u)] + made[int(u)]" + repeated(" + p.uv.x * -u", 900) + "; }";
    EXPECT_TRUE(glsl::compile({"game.glsl", text}).hasPost);
}
