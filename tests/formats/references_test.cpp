// Models that name their files and parts carelessly, or name ones that are not there.

#include "formats/image.hpp"

#include "support/gltf.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

namespace corsac::formats {
namespace {

using Files = std::map<std::string, std::string>;
using Bytes = std::vector<std::uint8_t>;

const std::string redPng = encodePng(1, 1, Bytes{255, 0, 0, 255});
const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

ModelData objWith(Files files, const std::string& head = "mtllib a.mtl\nusemtl m\n") {
    files["art/m.obj"] = head + triangle + "f 1 2 3\n";
    return parseFiles("art/m.obj", files);
}

std::string textured(const std::string& more) {
    return R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"material":0}]}],"textures":[{"source":0}],
        "materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,0,0,1],"baseColorTexture":{"index":0}},
                      "emissiveFactor":[1,1,1],"emissiveTexture":{"index":0}}],)" +
           more;
}

// With no text, that there is no warning.
testing::AssertionResult warnsOnce(const ModelData& model, const std::string& text) {
    if (text.empty() ? model.warnings.empty()
                     : model.warnings.size() == 1 && model.warnings[0].starts_with("art/m.") &&
                           model.warnings[0].find(text) != std::string::npos)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "expected '" << text << "' in " << testing::PrintToString(model.warnings);
}

TEST(ModelReferences, FindATextureHoweverItsNameIsWritten) {
    const std::array<std::array<const char*, 3>, 11> cases = {{
        {R"(maps\\red one.png)", "art/maps/red one.png", ""},
        {R"(C:\\Users\\me\\maps\\red.png)", "art/maps/red.png", ""},
        {"/home/me/red.png", "art/red.png", ""},
        {"//maps/red.png", "art/maps/red.png", ""},
        {"file:///C:/me/red%20one.png", "art/red one.png", ""},
        {"100%25.png", "art/100%25.png", ""},
        {"c++ 1%.png", "art/c++ 1%.png", ""},
        {"'red.png'", "art/red.png", ""},
        {"Map #3.png", "art/Map #3.png", ""},
        {"red.png", "art/textures/red.png", "there is no 'red.png', so 'art/textures/red.png' is used"},
        {"/home/me/red.png", "/home/me/red.png", "'/home/me/red.png' is an absolute path"},
    }};
    for (const auto& [name, path, warning] : cases) {
        Gltf gltf;
        gltf.files[path] = redPng;
        for (const ModelData& model :
             {objWith({{"art/a.mtl", fmt::format("newmtl m\nmap_Kd {}", name)}, {path, redPng}}),
              gltf.parse(textured(fmt::format(R"("images":[{{"uri":"{}"}}])", name)))}) {
            EXPECT_EQ(model.materials.at(0).baseTexture.image, 0) << name;
            EXPECT_TRUE(warnsOnce(model, warning));
        }
    }
}

TEST(ModelReferences, TakeQuotesCommentsAndOptionsAroundAMapsName) {
    for (const char* line : {R"("red one.png")", R"(red\ one.png)", "red one.png # paint", "red one.png -s 1 1 -bm 0.5",
                             "-blendu off -mm 0 1 -t 0 0 0 -texres 512 -imfchan r -new 3 red one.png"}) {
        const ModelData model =
            objWith({{"art/a.mtl", fmt::format("newmtl m\nmap_Kd {}", line)}, {"art/red one.png", redPng}});
        EXPECT_EQ(model.images.size(), 1) << line;
        EXPECT_TRUE(warnsOnce(model, ""));
    }
}

TEST(ModelReferences, LeaveOutATextureThatCannotBeUsedAndItsGlow) {
    const std::pair<Files, const char*> cases[] = {
        {{}, "cannot open the texture 'art/x.png', so the model is drawn without it"},
        {{{"art/x.png", ""}}, "art/x.png: it is empty"},
        {{{"art/x.png", "DDS |"}}, "art/x.png: it is not a PNG, JPEG, WebP, BMP or TGA file, so"},
        {{{"art/x.png", redPng.substr(0, 45)}}, "art/x.png: the PNG is cut short, so"}};
    for (auto [files, warning] : cases) {
        Gltf gltf;
        gltf.files = files;
        files["art/a.mtl"] = "newmtl m\nKd 1 0 0\nmap_Kd x.png\nKe 1 1 1\nmap_Ke ./x.png";
        for (const ModelData& model : {objWith(files), gltf.parse(textured(R"("images":[{"uri":"x.png"}])"))}) {
            EXPECT_TRUE(warnsOnce(model, warning));
            EXPECT_TRUE(model.images.empty());
            EXPECT_EQ(model.materials.at(0).baseTexture.image, ModelData::none);
            EXPECT_EQ(model.materials[0].color, (std::array<float, 4>{1, 0, 0, 1}));
            EXPECT_EQ(model.materials[0].emissive[0], 0);
        }
    }
}

TEST(ModelReferences, KeepTheTexturesBesideOneThatIsLost) {
    const ModelData model = objWith({{"art/a.mtl", "newmtl m\nmap_Kd bad.png\nmap_Ke red.png"},
                                     {"art/bad.png", redPng.substr(0, 45)},
                                     {"art/red.png", redPng}});
    EXPECT_EQ(model.images.at(model.materials[0].emissiveTexture.image).rgba, (Bytes{255, 0, 0, 255}));
}

TEST(ModelReferences, SayOnlyWhatIsTrueOfMtlFilesAndMaterials) {
    struct Case {
        const char *head, *file, *warning;
        bool red;
    };
    const Case cases[] = {
        {"mtllib gone.mtl a.mtl\nusemtl m", "art/a.mtl", "cannot open 'gone.mtl'; put it", true},
        {"mtllib a.mtl sub/gone.mtl\nusemtl m", "art/a.mtl", "cannot open 'sub/gone.mtl'; put it", true},
        {"mtllib gone.mtl\nmtllib a.mtl\nusemtl m", "art/a.mtl", "cannot open 'gone.mtl'; put it", true},
        {"mtllib \"my a.mtl\" # paint\nusemtl m", "art/my a.mtl", "", true},
        {"mtllib my old.mtl\nusemtl m", "art/a.mtl", "cannot open 'my old.mtl', so the faces of 'm' have no", false},
        {"mtllib old.mtl\nusemtl m", "art/m.mtl", "cannot open 'old.mtl', so 'art/m.mtl' is used;", true},
        {"mtllib\u00a0a.mtl\nusemtl\u00a0m", "art/a.mtl", "", true},
        {"usemtl m", "art/m.mtl", "it names no MTL file, so 'art/m.mtl' is used", true},
        {"mtllib a.mtl\nusemtl M", "art/a.mtl", "no MTL file has the material 'M', so 'm' is used", true},
        {"mtllib a.mtl\nusemtl other", "art/a.mtl", "no MTL file has the material 'other', so its faces", false},
    };
    for (const auto& [head, file, warning, red] : cases) {
        const ModelData model = objWith({{file, "newmtl m\nKd 1 0 0"}}, std::string(head) + "\n");
        EXPECT_TRUE(warnsOnce(model, warning)) << head;
        EXPECT_EQ(model.materials.at(0).color[1], red ? 0 : 1) << head;
    }
}

TEST(ModelReferences, SkipTheLinesOfAnMtlFileThatCannotBeRead) {
    const ModelData model = objWith({{"art/a.mtl", "newmtl m\nKe 0,5 1 1\nd\nKd 1 0 0\nTr 1"}});
    EXPECT_TRUE(warnsOnce(model, "a.mtl:2: '0,5' is not a finite number, so that line and 1 more are skipped"));
    EXPECT_EQ(model.materials.at(0).color, (std::array<float, 4>{1, 0, 0, 1}));
    EXPECT_TRUE(warnsOnce(objWith({{"art/a.mtl", std::string(9, '\0')}}), "the materials of art/a.mtl are not used"));
}

TEST(ModelReferences, CutHolesWithAnAlphaMapOfItsOwn) {
    const ModelData model = objWith({{"art/a.mtl", "newmtl m\nmap_Kd red.png\nmap_d mask.png"},
                                     {"art/red.png", encodePng(2, 1, Bytes{255, 0, 0, 255, 255, 0, 0, 255})},
                                     {"art/mask.png", encodePng(2, 1, Bytes{0, 0, 0, 255, 255, 255, 255, 255})}});
    ASSERT_EQ(model.images.size(), 1);
    EXPECT_EQ(model.images[0].rgba, (Bytes{255, 0, 0, 0, 255, 0, 0, 255}));
}

TEST(ModelReferences, DoWithoutTheNormalsAndUvsThatAnObjFileLacks) {
    for (const auto& [text, warning] :
         {std::pair{"f 1//1 2//1 3//1\n", ":4: a face uses 'vn' 1 but the file has 0"},
          {"f 1/1 2/2 3/3\n", ":4: a face uses 'vt' 3 but the file has 0"},
          {"vn nan nan nan\nvn -1.#IND 0 0\nf 1//1 2//2 3//1\n", ":4: 'vn nan nan nan'"}}) {
        const ModelData model = parseFiles("art/m.obj", {{"art/m.obj", triangle + text}});
        EXPECT_TRUE(warnsOnce(model, warning));
        EXPECT_EQ(model.primitives.at(0).vertices.at(5), 1);
    }
}

TEST(ModelReferences, DrawTheRestOfAGltfFileWhoseIndicesLeadNowhere) {
    Gltf gltf;
    gltf.files["art/red.png"] = redPng;
    gltf.add<float>("SCALAR", {0, 1, 2}).add<std::uint8_t>("SCALAR", {0, 1, 2, 0});
    const std::pair<const char*, const char*> cases[] = {
        {R"("materials":[])", "mesh 0 refers to material 0, but the file has 0, so"},
        {R"("textures":[])", "material 0 refers to texture 0, but the file has 0, so"},
        {R"("textures":[{}])", "texture 0 has no image, so"},
        {R"("textures":[{"source":3}])", "texture 0 refers to image 3"},
        {R"("textures":[{"source":0,"sampler":2}])", "texture 0 refers to sampler 2"},
        {R"("images":[{"bufferView":9}])", "image 0 refers to buffer view 9"},
        {R"("images":[{"bufferView":0}])", "image 0: it is not a PNG, JPEG, WebP, BMP or TGA"},
        {R"("images":[{}])", "image 0: it is empty"},
        {R"("images":[{"uri":"data:image/png;base64,"}])", "image 0: it is empty"},
        {R"("images":[{"uri":"red.png"},{"bufferView":9}])", ""},
        {R"("extensionsRequired":["EXT_texture_webp"],"textures":[{"extensions":{"EXT_texture_webp":{"source":0}}}],
            "images":[{"uri":"data:image/webp;base64,UklGRg=="}])",
         "image 0: it is not a PNG, JPEG, WebP, BMP or TGA"},
        {R"("extensionsRequired":["KHR_materials_sheen"])", "does not support KHR_materials_sheen"},
        {R"("nodes":[{"mesh":0},{"mesh":7}])", "node 1 refers to mesh 7"},
        {R"("nodes":[{"mesh":0,"children":[4]}])", "node 0 refers to node 4"},
        {R"("scene":0)", "the file refers to scene 0"},
        {R"("scenes":[{"nodes":[0,5]}])", "the scene refers to node 5"},
        {R"("meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":8}}]}])", "NORMAL of mesh 0 refers to"},
        {R"("meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":2}]}])", "mesh 0 has 4 corners"},
        {R"("animations":[{"samplers":[{"input":1,"output":0}],
            "channels":[{"sampler":0,"target":{"path":"scale","node":5}}]}])",
         "animation 0 refers to node 5"},
    };
    for (const auto& [members, warning] : cases) {
        const ModelData model = gltf.parse(textured(std::string(R"("images":[{"uri":"red.png"}],)") + members));
        EXPECT_TRUE(warnsOnce(model, warning));
        EXPECT_EQ(model.primitives.at(model.parts.at(0).primitive).indices.size(), 3) << members;
    }
}

TEST(ModelReferences, TakeABufferThatIsLongerThanDeclared) {
    Gltf gltf;
    gltf.files["art/long.bin"] = std::string(40, '\0');
    EXPECT_TRUE(warnsOnce(gltf.parse(R"("buffers":[{"uri":"C:\\me\\long.bin","byteLength":36}])"), ""));
}

TEST(ModelReferences, TakeApartTheMatrixOfAnAnimatedNode) {
    Gltf gltf;
    gltf.add<float>("SCALAR", {0, 1, 2});
    const ModelData model = gltf.parse(R"("nodes":[{"mesh":0,"matrix":[0,2,0,0,-3,0,0,0,0,0,4,0,5,6,7,1]}],
        "animations":[{"samplers":[{"input":1,"output":0}],"channels":[{"sampler":0,"target":{"path":"scale","node":0}}]}])");
    const ModelData::Node& node = model.nodes.at(0);
    EXPECT_FALSE(node.matrix);
    EXPECT_EQ(node.translation, (std::array<float, 3>{5, 6, 7}));
    EXPECT_EQ(node.scale, (std::array<float, 3>{2, 3, 4}));
    EXPECT_NEAR(node.rotation[2], 0.7071, 1e-4);
    EXPECT_NEAR(node.rotation[3], 0.7071, 1e-4);
}

}  // namespace
}  // namespace corsac::formats
