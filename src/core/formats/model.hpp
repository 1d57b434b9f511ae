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
    static constexpr std::size_t maxTargets = 1024;  // of one mesh

    // u' = m[0] u + m[2] v + m[4], and v' = m[1] u + m[3] v + m[5].
    using UvTransform = std::array<float, 6>;
    static constexpr UvTransform sameUv = {1, 0, 0, 1, 0, 0};

    // One of a material's maps. The vertices' own uv is already placed for the first map that a material has, so the
    // base texture always has set 0 and `sameUv`, and the others usually do.
    struct Texture {
        int image = none;
        Filter filter = Filter::Linear;
        Wrap wrap = Wrap::Repeat, wrapV = Wrap::Repeat;  // along u, and along v
        bool mipmaps = true;
        int uvSet = 0;  // 0 for the uv in `vertices`, 1 for `secondUvs`
        UvTransform transform = sameUv;
        friend bool operator==(const Texture&, const Texture&) = default;
    };

    enum class Alpha : std::uint8_t { Opaque, Mask, Blend };

    struct Material {
        std::string name;  // not empty, and unique
        std::array<float, 4> color = {1, 1, 1, 1};
        // The light that it gives is this colour, made linear, times the strength. No channel is over 1, and the
        // strength is at least 1, so the colour alone has the right hue.
        std::array<float, 3> emissive = {0, 0, 0};
        float emissiveStrength = 1;
        float metalness = 0, roughness = 1;  // 0 to 1
        float normalScale = 1, occlusionStrength = 1;
        Texture baseTexture, emissiveTexture;
        // These hold numbers, not colours: roughness in green and metalness in blue, and occlusion in red.
        Texture metalRoughnessTexture, normalTexture, occlusionTexture;
        Alpha alpha = Alpha::Opaque;
        float cutoff = 0.5F;
        bool unlit = false;
        bool doubleSided = false;  // the back of a face is lit with its normal reversed

        std::array<Texture*, 5> textures() {
            return {&baseTexture, &emissiveTexture, &normalTexture, &metalRoughnessTexture, &occlusionTexture};
        }
    };

    // What a morph target adds to a vertex at a weight of 1.
    struct Offset {
        std::uint32_t vertex = 0;
        std::array<float, 3> position = {0, 0, 0}, normal = {0, 0, 0};
    };
    // Only the vertices that it changes, in rising order.
    using Target = std::vector<Offset>;

    // At least one triangle, and no vertex that none uses.
    struct Primitive {
        std::vector<float> vertices;  // x, y, z, nx, ny, nz, u, v
        std::vector<std::uint32_t> indices;
        std::vector<std::uint8_t> colors;   // RGBA for each vertex, or empty
        std::vector<std::uint16_t> joints;  // four places in a skin's joints for each vertex, or empty
        std::vector<float> weights;         // likewise; each four add up to 1
        std::vector<float> secondUvs;       // u, v for each vertex if a map of its material has set 1, or else empty
        // x, y, z, w for each vertex if its material has a normal map, or else empty. The map's green points along
        // cross(normal, xyz) * w.
        std::vector<float> tangents;
        std::vector<Target> targets;  // none, or one for each weight of the nodes that draw it
        int material = 0;
        bool oneSided = false;  // its faces are not drawn from behind
    };

    struct Node {
        std::string name;   // not empty, and unique
        int parent = none;  // always an earlier node
        std::array<float, 3> translation = {0, 0, 0}, scale = {1, 1, 1};
        std::array<float, 4> rotation = {0, 0, 0, 1};  // x, y, z, w
        std::optional<Mat4> matrix;                    // instead of those three; never on an animated node
        // For each morph target of the mesh that it draws: the weight at rest, and a name that is unique in the node.
        std::vector<float> weights;
        std::vector<std::string> targetNames;
    };

    // It is at its node, and shines along the node's -z.
    struct Lamp {
        enum class Kind : std::uint8_t { Sun, Point, Spot };
        int node = 0;
        Kind kind = Kind::Point;
        std::array<float, 3> color = {1, 1, 1};
        float intensity = 1;                             // lux for a sun, or else candela
        std::optional<float> range;                      // above 0
        float innerAngle = 0, outerAngle = 0.78539816F;  // from a spot's axis; 0 <= inner <= outer <= pi / 2
    };

    // It is at its node, and looks along the node's -z, with +y up.
    struct Camera {
        int node = 0;
        float fov = 0;          // vertical, in radians; 0 if it is orthographic
        float orthoHeight = 0;  // the whole height that it sees if it is orthographic, or else 0
        std::optional<float> aspect;
        float nearPlane = 0;
        std::optional<float> farPlane;  // beyond the near one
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

    // Moves all of a node's morph weights.
    struct WeightChannel {
        int node = 0;
        Interpolation interpolation = Interpolation::Linear;
        int timeline = 0;
        // For each key, one number for each of the node's weights. A spline has three such rows, as in Channel.
        std::vector<float> values;
    };

    struct Clip {
        std::string name;  // not empty, and unique
        float duration = 0;
        std::vector<std::vector<float>> timelines;  // seconds, never decreasing; none is empty
        std::vector<Channel> channels;              // in order of timeline
        std::vector<WeightChannel> weightChannels;
    };

    std::vector<Pixels> images;
    std::vector<Material> materials;
    std::vector<Primitive> primitives;
    std::vector<Node> nodes;
    std::vector<Part> parts;
    std::vector<Skin> skins;
    std::vector<Clip> clips;
    std::vector<Lamp> lamps;      // of the scene that is drawn, in the order of their nodes
    std::vector<Camera> cameras;  // likewise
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
