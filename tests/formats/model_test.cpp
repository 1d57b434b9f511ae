#include "formats/image.hpp"

#include "support/expect.hpp"
#include "support/gltf.hpp"

#include <cmath>

namespace corsac::formats {
namespace {

using Floats = std::vector<float>;
using Bytes = std::vector<std::uint8_t>;
using Rgba = std::array<float, 4>;

const std::string redPng = encodePng(1, 1, Bytes{255, 0, 0, 255});

std::string primitive(const std::string& attributes, const std::string& more = "") {
    return R"("meshes":[{"primitives":[{"attributes":{)" + attributes + "}" + more + "}]}]";
}

// One number of the vertex at each corner.
Floats column(const ModelData& model, int offset, int index = 0) {
    Floats numbers;
    const ModelData::Primitive& primitive = model.primitives.at(index);
    for (const std::uint32_t corner : primitive.indices) numbers.push_back(primitive.vertices.at(8 * corner + offset));
    return numbers;
}

TEST(Gltf, UnrollsStripsAndFansFacingOneWay) {
    Gltf gltf;
    gltf.add<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}).add<std::uint8_t>("SCALAR", {0, 1, 3, 2});
    const ModelData strip = gltf.parse(primitive(R"("POSITION":1)", R"(,"mode":5)"));
    EXPECT_EQ(column(strip, 0), (Floats{0, 1, 0, 1, 1, 0}));
    EXPECT_EQ(column(strip, 5), Floats(6, 1));
    const ModelData fan = gltf.parse(primitive(R"("POSITION":1)", R"(,"mode":6,"indices":2)"));
    EXPECT_EQ(column(fan, 1), (Floats{0, 1, 0, 1, 1, 0}));
    EXPECT_EQ(column(fan, 5), Floats(6, 1));
}

TEST(Gltf, ReadsSparseAndQuantisedAccessors) {
    Gltf gltf;
    gltf.add<std::uint8_t>("SCALAR", {2}).add<std::int16_t>("VEC3", {-32768, 0, 0});
    gltf.add<std::int16_t>("VEC3", {0, 0, 0, 32767, 0, 0, 5, 5, 5}, R"(,"normalized":true,
        "sparse":{"count":1,"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":2}})");
    EXPECT_EQ(column(gltf.parse(primitive(R"("POSITION":3)")), 0), (Floats{0, 1, -1}));
}

TEST(Gltf, ShowsLinearColoursAsTheyWereAuthored) {
    Gltf gltf;
    gltf.add<float>("VEC4", {0.2159F, 0, 1, 0.2F, 0, 0, 0, 1, 0, 0, 0, 1});
    const ModelData model = gltf.parse(primitive(R"("POSITION":0,"COLOR_0":1)", R"(,"material":0)") + R"(,
        "materials":[{"pbrMetallicRoughness":{"baseColorFactor":[0.214,0,1,0.25]},"emissiveFactor":[0.107,0,0],
          "alphaMode":"MASK","alphaCutoff":0.75,"extensions":{"KHR_materials_emissive_strength":{"emissiveStrength":2}}}])");
    EXPECT_EQ(Bytes(model.primitives[0].colors.begin(), model.primitives[0].colors.begin() + 4),
              (Bytes{128, 0, 255, 51}));
    const ModelData::Material& material = model.materials.at(0);
    EXPECT_NEAR(material.color[0], 0.5, 1e-3);
    EXPECT_EQ(material.color[3], 0.25);
    EXPECT_NEAR(material.emissive[0], 0.5, 1e-3);
    EXPECT_EQ(material.alpha, ModelData::Alpha::Mask);
    EXPECT_EQ(material.cutoff, 0.75);
}

TEST(Gltf, BakesTheTextureTransformIntoTheChosenUvSet) {
    Gltf gltf;
    gltf.files["art/skin/c++.png"] = redPng;
    gltf.add<float>("VEC2", {0, 0, 1, 0, 0, 1});
    const ModelData model = gltf.parse(primitive(R"("POSITION":0,"TEXCOORD_1":1)", R"(,"material":0)") + R"(,
        "materials":[{"extensions":{"KHR_materials_unlit":{}},"normalTexture":{"index":1},
          "pbrMetallicRoughness":{"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":
            {"texCoord":1,"offset":[10,20],"scale":[2,3],"rotation":1.5707963268}}}}}],
        "textures":[{"source":0,"sampler":0},{"source":1}],"images":[{"uri":"skin\\c++.png"},{"uri":"unused.png"}],
        "samplers":[{"magFilter":9728,"wrapS":33071,"wrapT":33648}])");
    EXPECT_EQ(column(model, 6), (Floats{10, 10, 13}));
    EXPECT_EQ(column(model, 7), (Floats{20, 18, 20}));
    EXPECT_EQ(model.materials[0].baseTexture, (ModelData::Texture{0, Filter::Nearest, Wrap::Clamp, Wrap::Mirror}));
    EXPECT_TRUE(model.materials[0].unlit);
    EXPECT_EQ(model.images.size(), 1);
}

TEST(Gltf, KeepsTheFourStrongestJoints) {
    Gltf gltf;
    gltf.add<std::uint8_t>("VEC4", {0, 1, 2, 3, 1, 99, 0, 0, 0, 0, 0, 0})
        .add<float>("VEC4", {1, 3, 4, 2, 1, 0, 0, 0, 0, 0, 0, 0});
    gltf.add<std::uint8_t>("VEC4", Bytes(12, 4)).add<float>("VEC4", {7, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
    const ModelData model =
        gltf.parse(primitive(R"("POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2,"JOINTS_1":3,"WEIGHTS_1":4)") +
                   R"(,"nodes":[{"mesh":0,"skin":0},{},{},{},{}],"skins":[{"joints":[0,1,2,3,4]}])");
    EXPECT_EQ(model.primitives[0].joints, (std::vector<std::uint16_t>{4, 2, 1, 3, 1, 1, 1, 1, 0, 0, 0, 0}));
    EXPECT_EQ(model.primitives[0].weights, (Floats{7 / 16.F, 4 / 16.F, 3 / 16.F, 2 / 16.F, 1, 0, 0, 0, 1, 0, 0, 0}));
}

TEST(Gltf, DrawsOnlyTheDefaultSceneAndTakesAnyDepth) {
    std::string nodes = R"("scene":1,"scenes":[{"nodes":[5001]},{"nodes":[5000]}],"nodes":[{"mesh":0})";
    for (int i = 0; i < 5000; ++i) nodes += R"(,{"children":[)" + std::to_string(i) + "]}";
    const ModelData model = Gltf().parse(nodes + R"(,{"mesh":0}])");
    ASSERT_EQ(model.parts.size(), 1);
    EXPECT_EQ(model.parts[0].node, 5001);
    EXPECT_EQ(model.nodes[5001].parent, 5000);
}

TEST(Gltf, TakesAByteOrderMark) {
    EXPECT_EQ(Gltf().parseText("\xef\xbb\xbf" + Gltf().json("") + "\r\n").parts.size(), 1);
}

TEST(Gltf, ErrorsNameTheFileAndTheCause) {
    Gltf gltf;
    gltf.add<std::uint16_t>("SCALAR", {0, 1, 3}).add<float>("VEC3", {0, 0, 0, 0, NAN, 0, 0, 0, 0});
    gltf.add<float>("SCALAR", {1, 0}).add<float>("SCALAR", {0, 1}).add<std::uint8_t>("VEC4", Bytes(12, 1));
    gltf.add<float>("VEC3", Floats(6));
    const auto clip = [](const std::string& sampler) {
        return R"("animations":[{"samplers":[{)" + sampler +
               R"(}],"channels":[{"sampler":0,"target":{"path":"scale","node":0}}]}])";
    };
    const auto accessor = [](const std::string& more) {
        return R"("accessors":[{"type":"VEC3","componentType":5126,)" + more + "}]";
    };
    const std::string skinned =
        primitive(R"("POSITION":0,"JOINTS_0":5,"WEIGHTS_0":5)") + R"(,"nodes":[{"mesh":0,"skin":0}],)";
    const std::pair<std::string, const char*> cases[] = {
        {R"("extensionsRequired":["KHR_materials_unlit","KHR_meshopt_compression"])",
         "it requires KHR_meshopt_compression,"},
        {R"("asset":{"version":"1.0"})", "it is glTF 1.0"},
        {R"("nodes":[{"mesh":0,"children":[1]},{"children":[0]}])", "its nodes form a cycle"},
        {R"("nodes":[{"mesh":0,"children":[1,1]},{}])", "node 1 is a child more than once"},
        {R"("nodes":[{"mesh":7}])", "node 0 refers to mesh 7, but the file has 1"},
        {R"("nodes":[{"mesh":0,"scale":[1,1]}])", "the scale of node 0 has 2 numbers, not 3"},
        {R"("nodes":[{"mesh":0,"scale":[1,1,1e99]}])", "the scale of node 0 holds 1e+99"},
        {R"("nodes":[])", "its scene has no triangles"},
        {R"("meshes":[{"primitives":[{}]}])", "'attributes' property is missing"},
        {R"("extras":)" + std::string(100000, '['), "its JSON nests more than 128 deep"},
        {R"("extras":,)", "it is damaged or cut short (JSON parse error at line 1"},
        {R"("buffers":[{"uri":"gone.bin","byteLength":4}])", "cannot open 'art/gone.bin'"},
        {R"("buffers":[{"uri":"a b.bin","byteLength":4000}])",
         "it is damaged or cut short (buffer 0 has 130 of its 4000 bytes)"},
        {R"("bufferViews":[{"buffer":0,"byteOffset":18446744073709551615,"byteLength":36}])",
         "buffer view 0 reaches past"},
        {accessor(R"("bufferView":0,"count":4)"), "accessor 0 has 4 elements, which reach past"},
        {accessor(R"("count":4000000000)"), "accessor 0 has 4000000000 elements, over the limit"},
        {accessor(R"("count":16000000)"), "it expands to more geometry"},
        {accessor(
             R"("count":3,"sparse":{"count":3,"indices":{"bufferView":1,"componentType":5123},"values":{"bufferView":0}})"),
         "the sparse part of accessor 0 replaces element 3"},
        {primitive(R"("POSITION":0)", R"(,"indices":1)"), "mesh 0 has the index 3, but 3 vertices"},
        {primitive(R"("POSITION":2)"), "element 1 of accessor 2, which is the POSITION of mesh 0, is not finite"},
        {primitive(R"("POSITION":1)"), "the POSITION of mesh 0 needs elements of 3 numbers"},
        {primitive(R"("POSITION":6)"), "mesh 0 has 2 corners"},
        {skinned + R"("skins":[{"joints":[0]}])", "mesh 0 uses joint 1, but skin 0 has 1"},
        {skinned + R"("skins":[{"joints":[0,9]}])", "skin 0 refers to node 9"},
        {clip(R"("input":3,"output":6)"), "the times of animation 0 go backwards"},
        {clip(R"("input":4,"output":0)"), "animation 0 has a LINEAR channel with 2 times, but 3 values"},
    };
    for (const auto& test : cases) {
        EXPECT_TRUE(failsWith(std::string("art/m.gltf: ") + test.second, [&] { gltf.parse(test.first); }))
            << test.second;
    }
}

TEST(Glb, IsRefusedWhereverItIsCut) {
    SKIP_WITHOUT_SAMPLES();
    const std::string whole = sample("gltf/BoxInterleaved.glb");
    for (std::uint32_t size = 0; size < whole.size(); ++size) {
        std::string cut = whole.substr(0, size);
        ASSERT_TRUE(failsWith("m.glb: ", [&] { parseFiles("m.glb", {{"m.glb", cut}}); })) << size;
        if (size < 12) continue;
        cut.replace(8, 4, reinterpret_cast<const char*>(&size), 4);
        ASSERT_TRUE(failsWith("m.glb: ", [&] { parseFiles("m.glb", {{"m.glb", cut}}); })) << size;
    }
}

const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.25\n";

TEST(ObjModel, ReadsMaterialsAsExportersWriteThem) {
    const ModelData model = parseFiles(
        "é x/M.OBJ",
        {{"é x/M.OBJ", "mtllib my stuff.mtl\nmtllib a.mtl b.mtl\n" + triangle +
                           "usemtl Material #2\nf 1/1 2/1 3/1\nusemtl glass\nf 1 2 3\nusemtl leaf\nf 1 2 3\n"},
         {"é x/my stuff.mtl", "\xef\xbb\xbfnewmtl Material #2\r\n\tKd 0 0 0\r\n\tKe 0.5\r\n"
                              "\tmap_Kd -s 2 2 1 -o 0.125 -clamp on maps\\red one.png\r\n"},
         {"é x/a.mtl", "newmtl glass\nKd 0.5 0.25 1\nTr 0.75"},
         {"é x/b.mtl", "newmtl leaf\nd 1\nTr 1\nmap_kd C:\\Users\\me\\leaf.png\nmap_d leaf.png"},
         {"é x/maps/red one.png", redPng},
         {"é x/leaf.png", redPng}});
    ASSERT_EQ(model.materials.size(), 3);
    EXPECT_TRUE(model.warnings.empty());
    EXPECT_EQ(model.materials[0].color, (Rgba{1, 1, 1, 1}));
    EXPECT_EQ(model.materials[0].emissive[2], 0.5);
    EXPECT_EQ(model.materials[0].baseTexture.wrap, Wrap::Clamp);
    EXPECT_EQ(column(model, 6)[0], 0.625);
    EXPECT_EQ(column(model, 7, 2)[0], 1);
    EXPECT_EQ(model.materials[1].color, (Rgba{0.5, 0.25, 1, 0.25}));
    EXPECT_EQ(model.materials[1].alpha, ModelData::Alpha::Blend);
    EXPECT_EQ(model.materials[2].alpha, ModelData::Alpha::Mask);
    EXPECT_EQ(model.materials[2].baseTexture.image, 1);
}

TEST(ObjModel, TakesRoughnessAndANormalMapAsBlenderWritesThem) {
    const auto parse = [](const Bytes& texel) {
        return parseFiles(
            "m.obj",
            {{"m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"},
             {"m.mtl", "newmtl a\nNs 250\nPm 1\nmap_Bump -bm 0.5 n.png\n"},
             {"n.png", encodePng(1, 1, texel)}});
    };
    const ModelData model = parse({128, 128, 255, 255});
    const ModelData::Material& material = model.materials.at(0);
    EXPECT_EQ((Floats{material.roughness, material.metalness, material.normalScale}), (Floats{0.5, 1, 0.5}));
    EXPECT_EQ(material.normalTexture.image, 0);
    EXPECT_EQ(Floats(model.primitives[0].tangents.begin(), model.primitives[0].tangents.begin() + 4),
              (Floats{1, 0, 0, 1}));
    EXPECT_TRUE(parse({128, 128, 128, 255}).images.empty());
}

TEST(ObjModel, SmoothsOnlyWithinAGroup) {
    const std::string corner = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns 1\nf 1 2 3\n";
    EXPECT_FLOAT_EQ(column(parseFiles("a.obj", {{"a.obj", corner + "f 1 4 2"}}), 5)[0], std::sqrt(0.5F));
    EXPECT_EQ(column(parseFiles("a.obj", {{"a.obj", corner + "s 2\nf 1 4 2"}}), 5)[0], 1);
}

TEST(Model, IsRefusedInAnotherFormat) {
    EXPECT_TRUE(failsWith("a.fbx: it is not a .gltf", [&] { parseFiles("a.fbx", {{"a.fbx", triangle}}); }));
}

}  // namespace
}  // namespace corsac::formats
