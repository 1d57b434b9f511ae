// Small images and models that ask for much memory or time. docs/limits.md has the limits that they pass.

#include "formats/image.hpp"
#include "fuzz/capped.hpp"
#include "fuzz/targets.hpp"
#include "model/state.hpp"
#include "support/gltf.hpp"

#include <corsac/png.hpp>

#include <fmt/core.h>
#include <zlib.h>

namespace {

using namespace corsac;
using namespace std::string_literals;

std::string deflated(const std::string& bytes) {
    uLongf size = compressBound(bytes.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
             bytes.size());
    return packed.substr(0, size);
}

std::string pngChunk(const std::string& type, const std::string& data) {
    const std::string body = type + data;
    return bigEndian(data.size()) + body +
           bigEndian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

// It has one bit a pixel, and `rows` of its rows.
std::string squarePng(int side, int rows, const std::string& chunks = "") {
    return "\x89PNG\r\n\x1a\n" + pngChunk("IHDR", bigEndian(side) + bigEndian(side) + "\1\0\0\0\0"s) + chunks +
           pngChunk("IDAT", deflated(std::string(std::size_t{1} * rows * (1 + (side + 7) / 8), '\0'))) +
           pngChunk("IEND", "");
}

std::string progressiveJpegClaiming(int side) {
    std::string file = readFile("tests/fuzz/inputs/image/good/progressive.jpg").value();
    return file.replace(file.find("\xff\xc2") + 5, 4, bigEndian(side, 2) + bigEndian(side, 2));
}

std::string list(int count, const std::function<std::string(int)>& make) {
    return "[" + numbered(count, [&](int i) { return (i ? "," : "") + make(i); }) + "]";
}

std::string list(int count, const std::string& item) { return "[" + repeated(item + ",", count - 1) + item + "]"; }

// A mesh with a primitive, a material and a texture for each of `count` images.
std::string textured(int count, const std::function<std::string(int)>& file) {
    const auto each = [&](const char* pattern) {
        return list(count, [&](int i) { return fmt::format(fmt::runtime(pattern), i, file(i)); });
    };
    return fmt::format(R"("meshes":[{{"primitives":{}}}],"materials":{},"textures":{},"images":{})",
                       each(R"({{"attributes":{{"POSITION":0}},"material":{0}}})"),
                       each(R"({{"pbrMetallicRoughness":{{"baseColorTexture":{{"index":{0}}}}}}})"),
                       each(R"({{"source":{0}}})"), each(R"({{"uri":"{1}"}})"));
}

std::string voxChunk(const std::string& id, const std::string& contents) {
    return id + littleEndian(contents.size()) + littleEndian(0) + contents;
}

std::string voxFile(const std::string& chunks) {
    return "VOX " + littleEndian(200) + "MAIN" + littleEndian(0) + littleEndian(chunks.size()) + chunks;
}

// A voxel in each of two opposite corners.
std::string voxModel(int side) {
    return voxChunk("SIZE", repeated(littleEndian(side), 3)) +
           voxChunk("XYZI", littleEndian(2) + "\0\0\0\1"s + repeated(littleEndian(side - 1, 1), 3) + "\1");
}

std::string voxGroup(int id, int child, int times) {
    return voxChunk("nGRP",
                    littleEndian(id) + littleEndian(0) + littleEndian(times) + repeated(littleEndian(child), times));
}

std::string voxShape(int id) {
    return voxChunk("nSHP", littleEndian(id) + littleEndian(0) + littleEndian(1) + littleEndian(0) + littleEndian(0));
}

void expectImageRefused(const std::string& reason, const std::string& bytes) {
    expectRefusedUnderCap(reason, [&] { formats::decodeImage(bytes, "bomb", 16384); });
}

void expectGltfRefused(const std::string& reason, const Gltf& file, const std::string& members, int cap = 64) {
    const std::string text = file.json(members);
    expectRefusedUnderCap(
        reason, [&] { model::ModelState(file.parseText(text), "bomb"); }, cap);
}

void expectObjRefused(const std::string& reason, const std::string& text, const std::string& other = "", int cap = 64) {
    expectRefusedUnderCap(
        reason,
        [&] {
            formats::parseModel(text, {"bomb.obj", [&](const std::string& name) {
                                           return name.find(' ') == std::string::npos ? std::optional(other)
                                                                                      : std::nullopt;
                                       }});
        },
        cap);
}

void expectVoxRefused(const std::string& reason, const std::string& chunks, int cap = 64) {
    expectRefusedUnderCap(
        reason, [file = voxFile(chunks)] { fuzz::vox(file); }, cap);
}

const std::string triangleObj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

}  // namespace

TEST(Bombs, ImagesThatClaim60000PixelsASide) {
    expectImageRefused("60000x60000, over the limit of 16384 pixels a side", squarePng(60000, 1));
    expectImageRefused("60000x60000, over the limit of 16384 pixels a side", progressiveJpegClaiming(60000));
    expectRefusedUnderCap("over the limit of 268435456 pixels in all", [] { png::decode(squarePng(60000, 1)); });
}

TEST(Bombs, ImagesThatClaimTheLargestSizeAndHoldNothing) {
    expectImageRefused("the PNG is cut short", squarePng(16384, 1));
    expectImageRefused("the JPEG is cut short", progressiveJpegClaiming(16384));
}

TEST(Bombs, TextInAPng) {
    const std::string chunk = pngChunk("zTXt", "Comment\0\0"s + deflated(std::string(4 << 20, 'a')));
    EXPECT_EQ(formats::decodeImage(squarePng(8, 8, chunk), "wordy", 8).width, 8);
    expectImageRefused("metadata is over the limit", squarePng(8, 8, repeated(chunk, 60)));
}

TEST(Bombs, TexturesThatAreEachWithinTheLimit) {
    Gltf file;
    file.files["art/0.png"] = file.files["art/1.png"] = squarePng(12000, 12000);
    const auto named = [](int i) { return fmt::format("{}.png", i); };
    expectGltfRefused("its textures are over the limit of 268435456 pixels", file, textured(2, named));
    file.files["art/m.obj"] = "mtllib m.mtl\nusemtl a\n" + triangleObj;
    file.files["art/m.mtl"] = "newmtl a\nmap_Kd 0.png\nmap_Ke 1.png\n";
    expectRefusedUnderCap("its textures are over the limit", [&] { parseFiles("art/m.obj", file.files); });
}

TEST(Bombs, ImagesThatNameOneFileShareIt) {
    Gltf file;
    file.files["art/a.png"] = squarePng(64, 64);
    EXPECT_EQ(file.parse(textured(100, [](int i) { return repeated("./", i) + "a.png"; })).images.size(), 1U);

    const std::string dot = squarePng(1, 1);
    for (int i = 0; i <= 4096; ++i) file.files[fmt::format("art/{}.png", i)] = dot;
    expectGltfRefused("over 4096 textures", file, textured(4097, [](int i) { return fmt::format("{}.png", i); }));
}

TEST(Bombs, GltfNodesInACycleOrShared) {
    const auto chain = [](int count, const char* node) {
        return R"("nodes":)" + list(count, [=](int i) { return fmt::format(fmt::runtime(node), (i + 1) % count); });
    };
    expectGltfRefused("its nodes form a cycle", {}, chain(10000, R"({{"mesh":0,"children":[{}]}})"));
    expectGltfRefused("is a child more than once", {}, chain(64, R"({{"mesh":0,"children":[{0},{0}]}})"));
}

TEST(Bombs, GltfJson) {
    expectGltfRefused("nests more than 128 deep", {}, R"("extras":)" + repeated("[", 100000) + repeated("]", 100000));
    expectGltfRefused("over the limit of 65536 nodes", {}, R"("nodes":)" + list(1000000, "{}"));
    expectGltfRefused("over the limit of 65536 materials", {}, R"("materials":)" + list(1000000, "{}"));
    expectGltfRefused("over the limit of 2097152 JSON objects", {}, R"("accessors":)" + list(2100000, "{}"));
    expectGltfRefused("over the limit of 8388608 JSON values", {}, R"("extras":)" + list(8400000, "0"));
}

TEST(Bombs, GltfBuffersThatNameOneFile) {
    Gltf file;
    file.files["art/big.bin"] = std::string(1 << 20, 'x');
    expectGltfRefused("bytes in its buffers", file,
                      R"("buffers":)" + list(60000, R"({"uri":"big.bin","byteLength":1048576})"));
}

TEST(Bombs, GltfGeometryOutOfNothing) {
    const auto zeros = [](std::int64_t count) {
        return fmt::format(R"("accessors":[{{"type":"VEC3","componentType":5126,"count":{}}}])", count);
    };
    expectGltfRefused("over the limit of 16777216", {}, zeros(4000000000));
    expectGltfRefused("expands to more geometry", {}, zeros(16000000));
    expectGltfRefused("over the limit of 33554432", {}, zeros(30000) + R"(,"nodes":)" + list(10000, R"({"mesh":0})"));

    Gltf skinned;
    skinned.add<std::uint16_t>("VEC4", std::vector<std::uint16_t>(12, 65535))
        .add<float>("VEC4", std::vector<float>(12, 1));
    expectGltfRefused("expands to more geometry", skinned,
                      R"("meshes":[{"primitives":)" +
                          list(10000, R"({"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}})") + "}]");
}

TEST(Bombs, Obj) {
    expectObjRefused("over the limit of 16384", triangleObj + "f" + repeated(" 1", 20000));
    expectObjRefused("over 1048576 words", triangleObj + "f" + repeated(" 1", 20000000));
    expectObjRefused("over the limit of 65536 materials",
                     numbered(70000, [](int i) { return fmt::format("usemtl {}\n", i); }));
    expectObjRefused("over the limit of 1024 MTL files",
                     numbered(2000, [](int i) { return fmt::format("mtllib {}\n", i); }));
    const std::string manyNames =
        triangleObj + "mtllib" + numbered(100000, [](int i) { return fmt::format(" {}.mtl", i); });
    expectObjRefused("over the limit of 1024 MTL files", manyNames);
    expectObjRefused("64 MiB in them", manyNames, "#" + std::string(1 << 20, '.'));
    expectObjRefused("over the limit of 65536 materials", triangleObj + "mtllib a",
                     numbered(70000, [](int i) { return fmt::format("newmtl {}\n", i); }));
}

TEST(Bombs, VoxNodesInACycleOrShared) {
    expectVoxRefused("is inside itself", voxModel(2) + voxGroup(0, 1, 1) + voxGroup(1, 0, 1));
    expectVoxRefused("over 256 nodes deep",
                     voxModel(2) + numbered(100000, [](int i) { return voxGroup(i, i + 1, 1); }) + voxShape(100000));
    const std::string doubling = voxModel(2) + numbered(64, [](int i) { return voxGroup(i, i + 1, 2); });
    expectVoxRefused("over 65536 instances", doubling + voxShape(64));
    expectVoxRefused("over 65536 instances", doubling + voxGroup(64, 0, 0));
}

TEST(Bombs, VoxCountsAndSizes) {
    expectVoxRefused("where sides are 1 to 256", voxChunk("SIZE", repeated(littleEndian(60000), 3)));
    expectVoxRefused("more bytes", voxChunk("SIZE", repeated(littleEndian(2), 3)) + voxChunk("XYZI", littleEndian(-1)));
    expectVoxRefused("65536 layers", numbered(70000, [](int i) { return voxChunk("LAYR", littleEndian(i, 8)); }));
    expectVoxRefused("over 256 attributes",
                     voxChunk("LAYR", littleEndian(0) + littleEndian(-1) +
                                          numbered(300, [](int i) { return littleEndian(4) + littleEndian(i, 8); })));
    expectVoxRefused("its models have over 67108864 cells", repeated(voxModel(256), 1000));
}
