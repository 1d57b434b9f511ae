// What a glTF file holds beside its triangles: maps, tangents, morph targets, names, lamps and cameras.

#include "formats/image.hpp"

#include "support/expect.hpp"
#include "support/gltf.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

namespace corsac::formats {
namespace {

using Numbers = std::vector<float>;
using Triple = std::array<float, 3>;

// Its texture 0 is one texel.
Gltf withImage() {
    Gltf gltf;
    gltf.files["art/a.png"] = encodePng(1, 1, std::vector<std::uint8_t>{255, 0, 0, 51});
    return gltf;
}

std::string meshWith(const std::string& attributes, const std::string& material, const std::string& more = "") {
    return fmt::format(R"("meshes":[{{"primitives":[{{"material":0,"attributes":{{{}}}{}}}]}}],"materials":[{{{}}}],
        "textures":[{{"source":0,"sampler":0}}],"images":[{{"uri":"a.png"}}],"samplers":[{{"wrapS":33071,"wrapT":33648}}])",
                       attributes, more, material);
}

Vec2 uvIn(const ModelData::Primitive& primitive, std::size_t vertex, const ModelData::Texture& map) {
    const float* uv = map.uvSet == 0 ? &primitive.vertices.at(8 * vertex + 6) : &primitive.secondUvs.at(2 * vertex);
    const ModelData::UvTransform& m = map.transform;
    return {m[0] * uv[0] + m[2] * uv[1] + m[4], m[1] * uv[0] + m[3] * uv[1] + m[5]};
}

TEST(GltfMaterial, GivesEachMapItsOwnPlace) {
    Gltf gltf = withImage();
    gltf.add<float>("VEC2", {0, 0, 1, 0, 0.5F, 0.25F}).add<float>("VEC2", {0, 0, 0, 0, 0.125F, 0.75F});
    const ModelData model = gltf.parse(meshWith(R"("POSITION":0,"TEXCOORD_0":1,"TEXCOORD_3":2)", R"("doubleSided":true,
        "pbrMetallicRoughness":{"metallicFactor":0.25,"roughnessFactor":7,"metallicRoughnessTexture":{"index":0},
          "baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"scale":[2,4],"offset":[1,0]}}}},
        "normalTexture":{"index":0,"scale":3,"extensions":{"KHR_texture_transform":{"rotation":1.5707963}}},
        "occlusionTexture":{"index":0,"texCoord":3,"strength":0.5})"));
    const ModelData::Material& material = model.materials.at(0);
    const auto expectAt = [&](const ModelData::Texture& map, Vec2 uv) {
        EXPECT_EQ(map.image, 0);
        EXPECT_NEAR(uvIn(model.primitives[0], 2, map).x, uv.x, 1e-6);
        EXPECT_NEAR(uvIn(model.primitives[0], 2, map).y, uv.y, 1e-6);
    };
    expectAt(material.baseTexture, {2, 1});
    expectAt(material.metalRoughnessTexture, {0.5, 0.25});
    expectAt(material.normalTexture, {0.25, -0.5});
    expectAt(material.occlusionTexture, {0.125, 0.75});
    EXPECT_EQ(material.baseTexture.transform, ModelData::sameUv);
    EXPECT_EQ(material.baseTexture.wrap, Wrap::Clamp);
    EXPECT_EQ(material.baseTexture.wrapV, Wrap::Mirror);
    EXPECT_EQ((Numbers{material.metalness, material.roughness, material.normalScale, material.occlusionStrength}),
              (Numbers{0.25, 1, 3, 0.5}));
    EXPECT_TRUE(material.doubleSided);
    EXPECT_FALSE(model.primitives[0].oneSided);
}

TEST(GltfMaterial, KeepsAMapBesideOneThatIsSqueezedToAPoint) {
    Gltf gltf = withImage();
    gltf.add<float>("VEC2", {0, 0, 1, 0, 0.5F, 0.25F});
    const ModelData model = gltf.parse(meshWith(R"("POSITION":0,"TEXCOORD_0":1)", R"("occlusionTexture":{"index":0},
        "pbrMetallicRoughness":{"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":{"scale":[0,0]}}}})"));
    EXPECT_EQ(uvIn(model.primitives[0], 2, model.materials[0].occlusionTexture), (Vec2{0.5, 0.25}));
}

TEST(GltfMaterial, KeepsTheHueOfAStrongGlow) {
    const ModelData model = withImage().parse(meshWith(R"("POSITION":0)", R"("emissiveFactor":[0.5,0.107,0],
        "extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":20}})"));
    EXPECT_EQ(model.materials[0].emissive[0], 1);
    EXPECT_NEAR(model.materials[0].emissive[1], 0.5, 1e-3);
    EXPECT_EQ(model.materials[0].emissiveStrength, 10);
}

TEST(GltfMaterial, TurnsGlossinessIntoRoughness) {
    const ModelData model = withImage().parse(meshWith(R"("POSITION":0)", R"("extensions":{
        "KHR_materials_pbrSpecularGlossiness":{"glossinessFactor":0.333,"specularGlossinessTexture":{"index":0}}})"));
    EXPECT_EQ(model.images.at(model.materials[0].metalRoughnessTexture.image).rgba[1], 255 - 17);
    EXPECT_EQ(model.materials[0].metalness, 0);
}

TEST(GltfMaterial, TakesAPhotographAsItIsStored) {
    using namespace std::string_literals;
    const std::string plain = readFile("tests/lua/tests/texture/quarters.jpg").value();
    Gltf gltf;
    const std::string& turned = gltf.files["art/a.png"] =
        std::string(plain).insert(2, "\xff\xe1\0\x1e"
                                     "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x03\0\0"s);
    ASSERT_NE(decodeImage(turned, "a", 4096).rgba, decodeImage(plain, "a", 4096).rgba);
    const ModelData model = gltf.parse(meshWith(R"("POSITION":0)", R"("occlusionTexture":{"index":0})"));
    EXPECT_EQ(model.images.at(0).rgba, decodeImage(plain, "a", 4096).rgba);
}

// Two triangles that face +Z and share an edge on x = 0, across which the map is mirrored.
Gltf mirroredWings() {
    Gltf gltf = withImage();
    gltf.add<float>("VEC3", {0, 0, 0, 0, 1, 0, 1, 0, 0, -1, 0, 0})
        .add<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1});
    gltf.add<float>("VEC2", {0, 1, 0, 0, 1, 1, 1, 1}).add<std::uint8_t>("SCALAR", {0, 2, 1, 0, 1, 3});
    return gltf;
}

Numbers tangentAt(const ModelData::Primitive& primitive, std::size_t corner) {
    const float* first = &primitive.tangents.at(std::size_t{4} * primitive.indices.at(corner));
    return {first, first + 4};
}

TEST(GltfTangents, SplitTheSeamOfAMirroredMap) {
    Gltf gltf = mirroredWings();
    gltf.add<float>("VEC3", {0, 0, 7, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    const ModelData::Primitive primitive =
        gltf.parse(meshWith(R"("POSITION":1,"NORMAL":2,"TEXCOORD_0":3)", R"("normalTexture":{"index":0})",
                            R"(,"indices":4,"targets":[{"POSITION":5}])"))
            .primitives.at(0);
    EXPECT_EQ(primitive.vertices.size(), 6 * 8);
    for (std::size_t corner = 0; corner < 6; ++corner)
        EXPECT_EQ(tangentAt(primitive, corner), corner < 3 ? (Numbers{1, 0, 0, 1}) : (Numbers{-1, 0, 0, -1}));
    ASSERT_EQ(primitive.targets.at(0).size(), 2);
    EXPECT_EQ(primitive.targets[0][0].vertex, primitive.indices[0]);
    EXPECT_EQ(primitive.targets[0][1].vertex, primitive.indices[3]);
}

TEST(GltfTangents, AreTheFilesOwnIfItHasThemAndNeedsThem) {
    Gltf gltf = mirroredWings();
    gltf.add<float>("VEC4", {0, 2, 0, -1, 0, 2, 0, -1, 0, 2, 0, -1, 0, 2, 0, -1});
    const auto parse = [&](const char* material) {
        return gltf.parse(
            meshWith(R"("POSITION":1,"NORMAL":2,"TEXCOORD_0":3,"TANGENT":5)", material, R"(,"indices":4)"));
    };
    EXPECT_EQ(tangentAt(parse(R"("normalTexture":{"index":0})").primitives[0], 5), (Numbers{0, 1, 0, -1}));
    EXPECT_TRUE(parse("").primitives[0].tangents.empty());
}

TEST(GltfTangents, LieAcrossTheNormalEvenWithNoUvs) {
    const ModelData model = withImage().parse(meshWith(R"("POSITION":0)", R"("normalTexture":{"index":0})"));
    EXPECT_EQ(tangentAt(model.primitives[0], 1), (Numbers{1, 0, 0, 1}));
}

// The triangle, with a target that lifts its last corner and a sparse one that moves its first.
Gltf morphing() {
    Gltf gltf;
    gltf.add<float>("VEC3", {0, 0, 0, 0, 0, 0, 0, 0, 1})
        .add<std::uint8_t>("SCALAR", {0})
        .add<float>("VEC3", {-1, 0, 0});
    gltf.add<float>("VEC3", {0, 0, 0, 0, 0, 0, 0, 0, 0}, R"(,"bufferView":-1,
        "sparse":{"count":1,"indices":{"bufferView":2,"componentType":5121},"values":{"bufferView":3}})");
    return gltf.add<float>("SCALAR", {0, 2}).add<float>("SCALAR", {0, 0.25, 1, 0.75});
}

const std::string morphingMesh = R"("meshes":[{"weights":[0.5,0],"extras":{"targetNames":["smile"]},"primitives":[
    {"attributes":{"POSITION":0},"targets":[{"POSITION":1},{"POSITION":4}]},{"attributes":{"POSITION":0}}]}])";

std::string weightClip(int output) {
    return fmt::format(R"(,"animations":[{{"samplers":[{{"input":5,"output":{}}}],
        "channels":[{{"sampler":0,"target":{{"node":0,"path":"weights"}}}}]}}])",
                       output);
}

TEST(GltfMorphs, HoldOnlyWhatChanges) {
    const ModelData model =
        morphing().parse(morphingMesh + weightClip(6) + R"(,"nodes":[{"mesh":0},{"mesh":0,"weights":[0,1]}])");
    EXPECT_EQ(model.nodes[0].weights, (Numbers{0.5, 0}));
    EXPECT_EQ(model.nodes[1].weights, (Numbers{0, 1}));
    EXPECT_EQ(model.nodes[0].targetNames, (std::vector<std::string>{"smile", "target2"}));
    EXPECT_EQ(model.clips.at(0).weightChannels.at(0).values, (Numbers{0, 0.25, 1, 0.75}));
    EXPECT_EQ(model.primitives.at(1).targets.size(), 2);

    const std::vector<ModelData::Target>& targets = model.primitives[0].targets;
    EXPECT_EQ(targets.at(0).at(2).position, (Triple{0, 0, 1}));
    EXPECT_EQ(targets.at(1).at(0).position, (Triple{-1, 0, 0}));
    // The file has no normals, so those of the face turn with it.
    for (const ModelData::Offset& offset : targets[0]) {
        EXPECT_NEAR(offset.normal[1], -std::numbers::sqrt2 / 2, 1e-6);
        EXPECT_NEAR(offset.normal[2], std::numbers::sqrt2 / 2 - 1, 1e-6);
    }
}

TEST(GltfMorphs, AreRefusedWithTheFileAndTheCause) {
    const auto refusal = [](const std::string& text, const std::string& members) {
        Gltf gltf = morphing();
        gltf.add<float>("VEC3", {0, 0, 0, 0, NAN, 0, 0, 0, 0});
        return failsWith("art/m.gltf: " + text, [&] { gltf.parse(members); });
    };
    const auto mesh = [](const std::string& targets) {
        return R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"targets":[)" + targets + "]}]}]";
    };
    std::string many = "{}";
    for (int i = 0; i < 1024; ++i) many += ",{}";
    EXPECT_TRUE(refusal("mesh 0 has 1025 morph targets, over the limit of 1024", mesh(many)));
    EXPECT_TRUE(refusal("the POSITION of morph target 0 of mesh 0 has 1 elements, but there are 3 vertices",
                        mesh(R"({"POSITION":3})")));
    EXPECT_TRUE(refusal("the NORMAL of morph target 0 of mesh 0 refers to accessor 99", mesh(R"({"NORMAL":99})")));
    EXPECT_TRUE(refusal("element 1 of accessor 7, which is the POSITION of morph target 0 of mesh 0, is not finite",
                        mesh(R"({"POSITION":7})")));
    EXPECT_TRUE(refusal("the list of morph weights of node 0 has 1 numbers, not 2",
                        morphingMesh + R"(,"nodes":[{"mesh":0,"weights":[1]}])"));
    EXPECT_TRUE(refusal("animation 0 has a LINEAR channel with 2 times for 2 morph targets, but 2 weights",
                        morphingMesh + weightClip(5)));
}

TEST(GltfNodes, EachHaveANameOfTheirOwn) {
    const ModelData model = Gltf().parse(
        R"("nodes":[{"mesh":0},{"name":"wheel"},{"name":"wheel"},{"name":"node1"},{"name":"wheel.3"},{"name":"a\u0000b"},{}])");
    std::vector<std::string> names;
    names.reserve(model.nodes.size());
    for (const ModelData::Node& node : model.nodes) names.push_back(node.name);
    EXPECT_EQ(names, (std::vector<std::string>{"node1.1", "wheel", "wheel.3.3", "node1", "wheel.3", "a_b", "node7"}));
}

TEST(GltfNodes, GetAChildForEachInstance) {
    Gltf gltf;
    gltf.add<float>("VEC3", {2, 2, 2, 3, 3, 3, 4, 4, 4}).add<float>("VEC3", {1, 1, 1});
    const auto parse = [&](int scales) {
        return gltf.parse(fmt::format(R"("nodes":[{{"mesh":0,"extensions":{{"EXT_mesh_gpu_instancing":
            {{"attributes":{{"TRANSLATION":0,"SCALE":{}}}}}}}}}])",
                                      scales));
    };
    const ModelData model = parse(1);
    ASSERT_EQ(model.parts.size(), 3);
    const ModelData::Node& last = model.nodes.at(model.parts[2].node);
    EXPECT_EQ(last.name, "node4");
    EXPECT_EQ(last.parent, 0);
    EXPECT_EQ(last.translation, (Triple{0, 1, 0}));
    EXPECT_EQ(last.scale, (Triple{4, 4, 4}));
    EXPECT_TRUE(failsWith("the instances of node 0 differ in their counts", [&] { parse(2); }));
}

TEST(GltfScene, HasItsLampsAndCameras) {
    const auto lamp = [](int index) {
        return fmt::format(R"({{"extensions":{{"KHR_lights_punctual":{{"light":{}}}}}}})", index);
    };
    const ModelData model = Gltf().parse(R"("extensionsRequired":["KHR_lights_punctual"],
        "extensions":{"KHR_lights_punctual":{"lights":[{"type":"directional","intensity":3,"color":[1,0.214,0]},
          {"type":"spot","range":5,"spot":{"innerConeAngle":0.25,"outerConeAngle":0.5}},{"type":"area"}]}},
        "cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":0.5}},
          {"type":"orthographic","orthographic":{"xmag":4,"ymag":2,"znear":0,"zfar":9}}],
        "scenes":[{"nodes":[0,1,2,3,4]}],"nodes":[{"mesh":0,"camera":0},{"camera":1},)" +
                                         lamp(0) + "," + lamp(1) + "," + lamp(2) + "," + lamp(0) + "]");
    ASSERT_EQ(model.lamps.size(), 2);
    EXPECT_EQ(model.lamps[0].kind, ModelData::Lamp::Kind::Sun);
    EXPECT_EQ(model.lamps[0].node, 2);
    EXPECT_EQ(model.lamps[0].intensity, 3);
    EXPECT_NEAR(model.lamps[0].color[1], 0.5, 1e-3);
    EXPECT_EQ((Numbers{model.lamps[1].range.value_or(0), model.lamps[1].innerAngle, model.lamps[1].outerAngle}),
              (Numbers{5, 0.25, 0.5}));
    ASSERT_EQ(model.cameras.size(), 2);
    EXPECT_EQ(model.cameras[0].fov, 1);
    EXPECT_FALSE(model.cameras[0].farPlane);
    EXPECT_EQ(model.cameras[1].orthoHeight, 4);
    EXPECT_EQ(model.cameras[1].aspect, 2);
    EXPECT_EQ(model.warnings,
              (std::vector<std::string>{
                  "art/m.gltf: light 2 has the unknown type 'area', so that is left out; export the model again"}));
}

}  // namespace
}  // namespace corsac::formats
