#include "formats/obj.hpp"

#include <corsac/obj.hpp>

#include "support/expect.hpp"
#include "support/samples.hpp"

#include <cmath>

namespace corsac::formats {
namespace {

using Floats = std::vector<float>;
using Indices = std::vector<std::uint32_t>;

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 0 -1\nv 0 0 -1\n";

double areaOf(const ObjMesh& mesh) {
    double area = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto edge = [&](int to, int axis) -> double {
            return mesh.vertices.at(mesh.indices[i + to] * 8 + axis) - mesh.vertices.at(mesh.indices[i] * 8 + axis);
        };
        const auto cross = [&](int a, int b) { return edge(1, a) * edge(2, b) - edge(1, b) * edge(2, a); };
        area += std::hypot(cross(0, 1), cross(1, 2), cross(2, 0)) / 2;
    }
    return area;
}

TEST(Obj, GivesTheSamplesCountsBoundsAndAreas) {
    SKIP_WITHOUT_SAMPLES();
    const auto rows = sampleTable("obj/expected.tsv");
    ASSERT_FALSE(rows.empty());
    for (const auto& row : rows) {
        SCOPED_TRACE(row[0]);
        const ObjMesh mesh = parseObjMesh(sample("obj/" + row[0]), row[0]);
        EXPECT_EQ(mesh.indices.size(), 3 * std::stoul(row[1]));
        for (int axis = 0; axis < 3; ++axis) {
            float low = INFINITY, high = -INFINITY;
            for (std::size_t i = axis; i < mesh.vertices.size(); i += 8) {
                low = std::min(low, mesh.vertices[i]);
                high = std::max(high, mesh.vertices[i]);
            }
            EXPECT_NEAR(low, std::stof(row[2 + axis]), 2e-5);
            EXPECT_NEAR(high, std::stof(row[5 + axis]), 2e-5);
        }
        if (row[8] != "-") {
            EXPECT_NEAR(areaOf(mesh) / std::stod(row[8]), 1, 0.005);
        }
    }
}

TEST(Obj, MergesOnlyCornersThatNameANormal) {
    EXPECT_EQ(parseObjMesh(square + "f 1 2 3\nf 1 3 4\n", "a").indices, (Indices{0, 1, 2, 3, 4, 5}));
    EXPECT_EQ(parseObjMesh(square + "vn 0 1 0\nf 4//1 2//1 3//1\nf -1//-1 3//1 1//1", "a").indices,
              (Indices{0, 1, 2, 0, 2, 3}));
}

TEST(Obj, KeepsVAndMakesNormals) {
    const ObjMesh mesh = parseObjMesh(square + "vt 0.25 0.125\nf 2/1 3 4\n", "a");
    EXPECT_EQ(Floats(mesh.vertices.begin(), mesh.vertices.begin() + 8), (Floats{1, 0, 0, 0, 1, 0, 0.25, 0.125}));
    EXPECT_TRUE(mesh.colors.empty());
    const ObjMesh collinear = parseObjMesh(square + "v 0 0 -0.5\nf 1 2 3 4 5\n", "a");
    for (std::size_t i = 4; i < collinear.vertices.size(); i += 8) EXPECT_EQ(collinear.vertices[i], 1);
}

TEST(Obj, ReadsVertexColours) {
    const std::vector<std::uint8_t> expected{255, 255, 255, 255, 255, 0, 51, 255, 255, 255, 255, 255};
    EXPECT_EQ(parseObjMesh("v 0 0 0\nv 1 0 0 1 0 0.2\nv 0 1 0\nf 1 2 3", "a").colors, expected);
    EXPECT_EQ(parseObjMesh("v 0 0 0\nv 1 0 0 255 0 51\nv 0 1 0\nf 1 2 3", "a").colors, expected);
}

TEST(Obj, ReadsFilesAsPeopleSaveThem) {
    const Floats clean = parseObjMesh(square + "f 1 2 3 4\n", "a").vertices;
    for (const char* text : {"\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 1 0 -1\r\nv 0 0 -1\r\nf 1 2 \\\r\n 3\\\r\n4\r\n\r\n",
                             "  v\t0 0 0 \r\tv +1. 0 .0 1\rv 1e0 0 -1 # far\rv 0 0 -1\rf 1 2\rf 1/ 2// 3/0/0 4",
                             "# C:\\models\\\nf 1 2 3 4\nv 0 0 0\nv 1 0 0\nv 1 0 -1\nv 0 0 -1\nl 1 2\n"}) {
        EXPECT_EQ(parseObjMesh(text, "a").vertices, clean) << text;
    }
}

TEST(Obj, ErrorsNameTheLineAndTheCause) {
    const std::pair<std::string, const char*> cases[] = {
        {square + "f 1 2 5\n", "a.obj:5: a face uses 'v' 5 but the file has 4"},
        {square + "f 1 2 -5\n", "a.obj:5: a face uses 'v' -5"},
        {square + "f 1/1 2/1 3/1\n", "a.obj:5: a face uses 'vt' 1"},
        {square + "f 0 1 2\n", "a.obj:5: '0' is not a corner"},
        {square + "f 1 2 99999999999\n", "a.obj:5: '99999999999' is not a corner"},
        {square + "f 1 2", "a.obj:5: the file is cut short"},
        {"\xef\xbb\xbf\r\nv 0,5 0 0", "a.obj:2: '0,5' is not a finite number"},
        {"v nan 0 0", "a.obj:1: 'nan' is not a finite number"},
        {"v 1e39 0 0", "a.obj:1: '1e39' is not a finite number"},
        {"v 1 2", "a.obj:1: 'v' has too few numbers"},
        {square, "a.obj: it has no faces"},
        {std::string("v\0 \0", 4), "save it as UTF-8"},
    };
    for (const auto& test : cases) EXPECT_TRUE(failsWith(test.second, [&] { parseObjMesh(test.first, "a.obj"); }));
}

TEST(ObjParse, FollowsLupa) {
    const obj::Geometry dart = obj::parse("v 0 0\nv 2 1\n v 9 9 9\nv 4 0\nv 2 3\nf 1 2 3 4\n");
    EXPECT_EQ(dart.indices, (Indices{0, 1, 2, 0, 2, 3}));
    EXPECT_EQ(dart.vertices[16], 4);
    EXPECT_EQ(dart.vertices[8 + 5], -1);
    EXPECT_EQ(obj::parse(square + "f 1 1 2").vertices[5], 1);
    EXPECT_EQ(obj::parse(square + "vn 1 0 0\nf 1 2 3").vertices[4], 0);
    EXPECT_TRUE(obj::parse("").vertices.empty());
}

}  // namespace
}  // namespace corsac::formats
