#pragma once

#include <corsac/math.hpp>
#include <corsac/mesh.hpp>
#include <corsac/pixels.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace corsac {
class Draw;
}

namespace corsac::voxel {

struct ModelState;

struct Options {
    std::vector<Color> glow;  ///< voxels of these colours are drawn unlit
    double occlusion = 0;     ///< 0 to 1: how much darker the corners between voxels are
};

/// A sheet is a row of equal layers, the lowest on the left. Each is seen from above, with its front at the
/// top.
struct SheetOptions {
    std::optional<int> layers;   ///< unless given, the layers are square
    std::optional<Rect> region;  ///< the row, in pixels from the image's top left; all of the image unless given
    std::vector<Color> glow;
    double occlusion = 0;
};

struct Voxel {
    Color color;
    bool glows = false;
};

/// Voxels of side 1, cut down to the box that holds them. The origin is the middle of that box's base, and the front
/// faces -Z. A model never changes and works in any Draw; copies refer to the same model.
class Model {
public:
    explicit Model(std::shared_ptr<ModelState> data) : data_(std::move(data)) {}

    /// The number of voxels, and of those that glow.
    int mass() const;
    int glowCount() const;
    /// Along X, Y and Z.
    int width() const;
    int height() const;
    int length() const;
    /// Counts from 0 at the left, the bottom and the front. Gives nothing where it is empty, and outside the box.
    std::optional<Voxel> at(int x, int y, int z) const;

    /// Draws it under the model matrix, tinted by the current colour.
    void draw(Draw& draw, double x = 0, double y = 0, double z = 0, double scale = 1) const;
    /// Likewise, after moving it by `matrix`, as a scene does.
    void draw(Draw& draw, const Mat4& matrix, double x = 0, double y = 0, double z = 0, double scale = 1) const;
    /// Draws its outline from above, less the glowing voxels, flat at its base and unlit in the current colour.
    void drawShadow(Draw& draw, double x = 0, double y = 0, double z = 0, double scale = 1) const;

    /// The faces that are lit, those that glow, and the shadow; for Draw::instances.
    Mesh mesh() const;
    Mesh glowMesh() const;
    Mesh shadowMesh() const;

    /// Frees it now. Any later use, through any copy, is an error.
    void release();

    /// For the engine's own use.
    ModelState& data() const { return *data_; }

private:
    std::shared_ptr<ModelState> data_;
};

/// A model's place in a scene.
struct Instance {
    int model = 0;  ///< among the scene's
    Mat4 matrix;    ///< from the model's coordinates to the scene's
    std::string name, layer;
    bool hidden = false;
};

/// The models of a .vox file, each meshed once, and where they stand.
struct Scene {
    std::vector<Model> models;
    std::vector<Instance> instances;

    /// Draws the instances that are not hidden.
    void draw(Draw& draw, double x = 0, double y = 0, double z = 0, double scale = 1) const;
};

/// Pixels under half alpha are empty.
Model fromSheet(const Pixels& sheet, const SheetOptions& options = {});
/// Likewise from a PNG file.
Model loadSheet(const std::string& path, const SheetOptions& options = {});

/// Loads a MagicaVoxel file, with all that its scene shows joined into one model.
Model load(const std::string& path, const Options& options = {});
Scene loadScene(const std::string& path, const Options& options = {});

}  // namespace corsac::voxel
