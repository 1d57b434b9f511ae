#pragma once

#include <corsac/math.hpp>
#include <corsac/pixels.hpp>
#include <corsac/texture.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::formats {

// A model as plain data. Every index in it is in range or `none`, and every number is finite. Colours are as displayed,
// not linear.
struct ModelData {
    static constexpr int none = -1;
    // Counted over every node that draws them, since a small file can draw one large mesh many times.
    static constexpr std::size_t maxTriangles = std::size_t{1} << 25;

    struct Texture {
        int image = none;
        Filter filter = Filter::Linear;
        Wrap wrap = Wrap::Repeat;
        bool mipmaps = true;
        friend bool operator==(const Texture&, const Texture&) = default;
    };

    enum class Alpha : std::uint8_t { Opaque, Mask, Blend };

    struct Material {
        std::array<float, 4> color = {1, 1, 1, 1};
        std::array<float, 3> emissive = {0, 0, 0};
        Texture baseTexture, emissiveTexture;
        Alpha alpha = Alpha::Opaque;
        float cutoff = 0.5F;
        bool unlit = false;
    };

    // At least one triangle, and no vertex that none uses.
    struct Primitive {
        std::vector<float> vertices;  // x, y, z, nx, ny, nz, u, v
        std::vector<std::uint32_t> indices;
        std::vector<std::uint8_t> colors;   // RGBA for each vertex, or empty
        std::vector<std::uint16_t> joints;  // four places in a skin's joints for each vertex, or empty
        std::vector<float> weights;         // likewise; each four add up to 1
        int material = 0;
    };

    struct Node {
        std::string name;
        int parent = none;  // always an earlier node
        std::array<float, 3> translation = {0, 0, 0}, scale = {1, 1, 1};
        std::array<float, 4> rotation = {0, 0, 0, 1};  // x, y, z, w
        std::optional<Mat4> matrix;                    // instead of those three; never on an animated node
    };

    // A primitive to draw. With a skin, its joints place it and the node does not.
    struct Part {
        int primitive = 0, node = 0, skin = none;
    };

    struct Skin {
        std::vector<int> joints;
        std::vector<Mat4> inverseBinds;
    };

    enum class Path : std::uint8_t { Translation, Rotation, Scale };
    enum class Interpolation : std::uint8_t { Step, Linear, CubicSpline };

    struct Channel {
        int node = 0;
        Path path = Path::Translation;
        Interpolation interpolation = Interpolation::Linear;
        int timeline = 0;
        // Four numbers for each key, whatever the path. A spline has three such: in-tangent, value, out-tangent.
        std::vector<std::array<float, 4>> values;
    };

    struct Clip {
        std::string name;  // not empty, and unique
        float duration = 0;
        std::vector<std::vector<float>> timelines;  // seconds, never decreasing; none is empty
        std::vector<Channel> channels;              // in order of timeline
    };

    std::vector<Pixels> images;
    std::vector<Material> materials;
    std::vector<Primitive> primitives;
    std::vector<Node> nodes;
    std::vector<Part> parts;
    std::vector<Skin> skins;
    std::vector<Clip> clips;
    std::vector<std::string> warnings;
};

struct ModelSource {
    std::string path;  // names the model in errors; the files that it refers to are found from its folder
    std::function<std::optional<std::string>(const std::string& path)> read;
    int maxImageSide = 16384;
    // As files::realSpelling; optional.
    std::function<std::optional<std::string>(const std::string& path)> realSpelling;
};

// Reads glTF, GLB or OBJ. Faults that leave something to draw are warnings. Both those and errors start with the path.
// Safe on any thread.
ModelData parseModel(std::string_view bytes, const ModelSource& source);
ModelData parseGltf(std::string_view bytes, const ModelSource& source);
ModelData parseObjModel(std::string_view text, const ModelSource& source);

}  // namespace corsac::formats
