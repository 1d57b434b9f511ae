// Draco, meshopt and WebP. The models are one saddle, z = x y / 2 over a grid of 4 by 4 squares from -1 to 1, as
// draco_transcoder and `gltfpack -cc` write it. The images are 32 by 16, in quarters.

#include "formats/image.hpp"

#include "support/expect.hpp"
#include "support/gltf.hpp"

#include <cmath>

namespace corsac::formats {
namespace {

std::string input(const std::string& name) { return readFile("tests/fuzz/inputs/" + name).value(); }
ModelData parseGlb(const std::string& bytes) { return parseFiles("art/m.glb", {{"art/m.glb", bytes}}); }

void expectSaddle(const ModelData& model) {
    EXPECT_EQ(model.warnings, std::vector<std::string>());
    const ModelData::Primitive& primitive = model.primitives.at(0);
    const ModelData::Node& node = model.nodes.at(model.parts.at(0).node);
    const auto pointAt = [&](std::size_t corner) {
        const float* numbers = &primitive.vertices.at(std::size_t{8} * primitive.indices.at(corner));
        const auto along = [&](int axis) { return numbers[axis] * node.scale[axis] + node.translation[axis]; };
        return Vec3{along(0), along(1), along(2)};
    };
    ASSERT_EQ(primitive.indices.size(), 96);
    for (std::size_t corner = 0; corner < 96; ++corner) {
        const Vec3 at = pointAt(corner);
        const std::size_t vertex = primitive.indices[corner];
        const float* numbers = &primitive.vertices[8 * vertex];
        EXPECT_NEAR(at.z, at.x * at.y / 2, 2e-3);
        EXPECT_NEAR(numbers[3] / numbers[5], -at.y / 2, 0.03);
        EXPECT_NEAR(numbers[4] / numbers[5], -at.x / 2, 0.03);
        EXPECT_NEAR(numbers[6], (at.x + 1) / 2, 2e-3);
        EXPECT_NEAR(numbers[7], (1 - at.y) / 2, 2e-3);
        EXPECT_EQ(primitive.colors.at(4 * vertex), at.x > 0.1 ? 255 : 0);
        if (corner % 3 != 0) continue;
        const Vec3 a = pointAt(corner + 1) - at, b = pointAt(corner + 2) - at;
        EXPECT_NEAR(a.x * b.y - a.y * b.x, 0.25, 3e-3);
    }
    EXPECT_EQ(model.images.at(model.materials.at(0).baseTexture.image).width, 32);
}

TEST(Draco, DecodesEveryAttribute) { expectSaddle(parseGlb(input("gltf/good/draco.glb"))); }

TEST(Meshopt, DecodesVerticesTargetsAndKeys) {
    const ModelData model = parseGlb(input("gltf/good/meshopt.glb"));
    expectSaddle(model);
    const ModelData::Target& target = model.primitives[0].targets.at(0);
    ASSERT_EQ(target.size(), 1);
    EXPECT_NEAR(target[0].position[2] * model.nodes[model.parts[0].node].scale[2], 1, 1e-3);
    const ModelData::Clip& clip = model.clips.at(0);
    EXPECT_EQ(clip.weightChannels.at(0).values.back(), 1);
    ASSERT_EQ(clip.channels.size(), 2);
    for (const ModelData::Channel& channel : clip.channels) {
        const bool turns = channel.path == ModelData::Path::Rotation;
        EXPECT_NEAR(channel.values.back()[turns ? 1 : 0], turns ? 0.6 : 3, 2e-3);
    }
}

TEST(Compression, ErrorsNameTheFileAndTheCause) {
    const auto refusal = [](const char* file, const std::string& from, const std::string& to, const char* text) {
        std::string bytes = input(std::string("gltf/good/") + file + ".glb");
        bytes.replace(bytes.find(from), to.size(), to);
        return failsWith(std::string("art/m.glb: the ") + text, [&] { parseGlb(bytes); });
    };
    EXPECT_TRUE(
        refusal("draco", "DRACO\2", "DRAKE", "Draco data of mesh 0 is damaged or cut short (Not a Draco file)"));
    EXPECT_TRUE(refusal("draco", "DRACO\2", "DRACO\1", "Draco data of mesh 0 is not a mesh of version 2.2"));
    EXPECT_TRUE(refusal("draco", R"("byteLength":368)", R"("byteLength":168)", "Draco data of mesh 0 is damaged"));
    EXPECT_TRUE(refusal("draco", R"("NORMAL":1)", R"("NORMAL":9)", "Draco data of mesh 0 lacks its NORMAL"));
    EXPECT_TRUE(
        refusal("meshopt", R"("byteLength":94)", R"("byteLength":74)", "meshopt data of buffer view 2 is damaged"));
    EXPECT_TRUE(refusal("meshopt", R"("count":96)", R"("count":95)",
                        "meshopt data of buffer view 5 has 95 elements of 2 bytes"));
    EXPECT_TRUE(
        refusal("meshopt", "OCTAHEDRAL", "QUATERNION", "meshopt data of buffer view 2 has the filter 'QUATERNION'"));
    EXPECT_TRUE(
        refusal("meshopt", R"("byteOffset":844)", R"("byteOffset":944)", "meshopt data of buffer view 9 reaches past"));
}

TEST(Compression, AnyDamagedByteLoadsOrIsRefused) {
    for (const char* name : {"gltf/good/draco.glb", "gltf/good/meshopt.glb"}) {
        const std::string whole = input(name);
        int refused = 0;
        for (std::size_t at = whole.find("BIN") + 4; at < whole.size(); ++at) {
            std::string bytes = whole;
            bytes[at] = static_cast<char>(~bytes[at]);
            try {
                parseGlb(bytes);
            } catch (const Error& error) {
                EXPECT_TRUE(error.message().starts_with("art/m.glb: ")) << error.message();
                ++refused;
            }
        }
        EXPECT_GT(refused, 50) << name;
    }
}

TEST(Webp, DecodesWithItsAlpha) {
    for (const auto& [name, tolerance] : {std::pair{"lossless", 0}, {"lossy", 6}}) {
        const Pixels pixels = decodeImage(input(std::string("image/good/") + name + ".webp"), "a", 64);
        ASSERT_EQ(pixels.width, 32);
        ASSERT_EQ(pixels.height, 16);
        const std::array first{255, 0, 0, 255}, last{255, 255, 255, 128};
        for (std::size_t i = 0; i < 4; ++i) {
            EXPECT_NEAR(pixels.rgba[i], first[i], tolerance);
            EXPECT_NEAR(pixels.rgba[pixels.rgba.size() - 4 + i], last[i], tolerance);
        }
    }
    EXPECT_TRUE(failsWith("a.webp: the WebP is cut short",
                          [] { decodeImage(input("image/good/lossy.webp").substr(0, 100), "a.webp", 64); }));
    EXPECT_TRUE(
        failsWith("32x16, over the limit of 31", [] { decodeImage(input("image/good/lossy.webp"), "a.webp", 31); }));
}

TEST(Webp, IsAModelsTexture) { expectSaddle(parseGlb(input("gltf/good/morphing.glb"))); }

}  // namespace
}  // namespace corsac::formats
