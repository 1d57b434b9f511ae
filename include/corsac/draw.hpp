#pragma once

#include <corsac/camera.hpp>
#include <corsac/lighting.hpp>
#include <corsac/math.hpp>
#include <corsac/mesh.hpp>
#include <corsac/pixels.hpp>
#include <corsac/shapes.hpp>
#include <corsac/texture.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {

class Batch;
class Emitter;
class Font;
class Mist;
class Material;
struct MaterialValues;
class Model;
struct NameOrIndex;
class Pose;
class Shader;
class Tilemap;
class Window;
struct FrameProfile;
struct Post;
struct TextOptions;
struct TextSpan;
namespace draw {
class Recorder;
}
namespace sky {
struct Options;
}

struct DrawOptions {
    int width = 800, height = 600;  ///< of a headless Draw; one with a window follows the window
    int msaa = 1;                   ///< samples per pixel; the device's nearest lower count is used
};

struct ViewOptions {
    std::optional<Rect> viewport;    ///< in the target's units, from its bottom left; all of it unless given
    std::optional<Canvas> canvas;    ///< the target, instead of the window
    std::optional<Color> clear;      ///< fills the viewport first
    std::vector<Canvas> canvases;    ///< several targets, in place of `canvas`; a game's shader writes the later ones
    std::optional<Canvas> depth;     ///< a depth canvas to test against and draw into; alone, it is the only target
    std::optional<bool> clearDepth;  ///< empties `depth` first; by default, only if the view has a clear colour
};

enum class Blend : std::uint8_t { Alpha, Premultiplied, Add, Multiply, Replace, Subtract, Screen, Lighten, Darken };

/// The side of a triangle that is left out. From the front, its corners run counter-clockwise.
enum class Cull : std::uint8_t { None, Back, Front };

/// What a mask's shapes do to the number from 0 to 255 that each pixel has. Those that do not wrap stop at its ends.
enum class MaskAction : std::uint8_t { Replace, Increment, Decrement, Invert, IncrementWrap, DecrementWrap };
/// Shapes show where "the pixel's number is ... the value".
enum class MaskTest : std::uint8_t { Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual };

struct BeginMaskOptions {
    MaskAction action = MaskAction::Replace;
    int value = 1;      ///< that `Replace` writes
    bool keep = false;  ///< goes on from the numbers that earlier masks left, and not from 0
};

struct MaskOptions {
    bool invert = false;  ///< draw where the test fails instead, which by default is outside the mask's shapes
    MaskTest test = MaskTest::GreaterEqual;
    int value = 1;
};

/// One copy of a mesh for Draw::instances.
struct Instance {
    float x = 0, y = 0, z = 0;
    float sx = 1, sy = 1, sz = 1;
    float qx = 0, qy = 0, qz = 0, qw = 1;  ///< a rotation, as a quaternion of any length; all zeros is none
    std::uint8_t r = 255, g = 255, b = 255, a = 255;
    float angle = 0;               ///< a further rotation, as by Draw::rotate after the quaternion's
    float ax = 0, ay = 1, az = 0;  ///< its axis
};

struct DrawStats {
    int drawCalls = 0;         ///< in the last frame
    int submissions = 0;       ///< to the GPU's queue, from the end of the frame before to the end of the last
    int visibleInstances = 0;  ///< 3D instances that passed culling in the last frame, summed over its views
    int shadowInstances = 0;   ///< likewise, summed over the shadow maps and the pass for ambient occlusion
    std::uint64_t triangles = 0, shadowTriangles = 0;  ///< of those, and of the 2D shapes of batches
    int visibleEffects = 0;  ///< billboards, beams, particles and sprites of mist, summed over the views
    double gpuMs = 0;        ///< of the newest frame that the GPU has finished
    double waitMs = 0;       ///< that the last frame spent waiting for the GPU or the display
    std::uint64_t gpuMemoryBytes = 0;
    std::uint64_t meshArenaBytes = 0;  ///< the capacity of the mesh arena
    std::uint64_t meshBytes = 0;       ///< what the meshes in it need
};

/// Records a frame and renders it. State lasts until it is changed, across frames too. Use it from one thread.
class Draw {
public:
    /// Draws off screen.
    explicit Draw(const DrawOptions& options = {});
    /// Draws into `window`.
    explicit Draw(const Window& window, const DrawOptions& options = {});
    ~Draw();
    Draw(const Draw&) = delete;
    Draw& operator=(const Draw&) = delete;

    // Frames

    void beginFrame();
    void endFrame();
    /// Asks the next endFrame for a capture. A headless Draw always captures.
    void captureFrame();
    /// The captured frame, once; waits for the GPU.
    std::optional<Pixels> capturePixels();
    /// Waits until the GPU has finished every frame so far.
    void finish();
    /// The size of the window or headless target, in the units of 2D drawing and of the mouse.
    Size targetSize() const;
    /// The size of the current view in its 2D coordinates.
    Vec2 viewSize() const;
    /// Refits to the window, which beginFrame does anyway.
    void resize();
    bool headless() const;
    /// Null when headless.
    Window* window() const;
    std::string deviceName() const;
    int maxTextureSize() const;
    DrawStats stats() const;
    /// Starts or stops measuring each pass of the frames that end from now on. See <corsac/profiler.hpp>.
    void setProfiling(bool profiling);
    /// The newest measured frame that the GPU has finished, which after `finish` is the last one.
    FrameProfile profile() const;
    /// The shapes drawn in this frame, and lupa's count of runs of them that share a mesh and a texture.
    int instanceCount() const;
    int drawRecordCount() const;
    int sceneRecords() const;

    // Views

    /// Starts a view that lasts until the next beginView, endView or the frame's end. One on the window starts with the
    /// main view's camera, lighting and post-processing; one on a canvas starts in 2D, with neither of the others.
    void beginView(const ViewOptions& options = {});
    /// Returns to the main view.
    void endView();
    /// The viewport of `player`, counted from 1, among 1 to 4 `players`.
    Rect split(int player, int players) const;
    /// Later shapes of this view are 2D, unlit, and on top.
    void beginOverlay();
    /// In the main view, the window's background, whose alpha is always 1. In another, what fills its viewport first.
    void setClearColor(double r, double g, double b, double a = 1);
    void setCamera(const Camera& camera);
    /// Looks through the camera of that name in a model's file, or through its first, and gives it. The numbers are as
    /// for `model`.
    Camera setModelCamera(const Model& model, std::string_view name = {}, double x = 0, double y = 0, double z = 0,
                          double scale = 1);
    Camera setModelCamera(const Pose& pose, std::string_view name = {}, double x = 0, double y = 0, double z = 0,
                          double scale = 1);
    void setViewProjection(const Mat4& matrix);
    /// Returns to 2D in the viewport's own units.
    void setOrtho();
    /// Returns to 2D in the coordinates given, which the overlay uses too. Inside the overlay it changes only those.
    void setOrtho(const OrthoOptions& options);
    /// Makes the ground of this view fall away from its camera, as on a planet of that radius.
    void setCurvature(double radius);
    void clearCurvature();
    /// Whether this view draws its translucent solids, meshes and models after the opaque ones, from back to front.
    void setSorting(bool sorts);
    Projection project(double x, double y, double z) const;
    /// The ray through a point given in the overlay's coordinates.
    Ray pickRay(double x, double y) const;
    /// A position from the window's top left, as the mouse has it, in the current view's 2D coordinates.
    Vec2 windowToView(double x, double y) const;

    // Light

    void setLighting(const Lighting& lighting);
    void clearLighting();
    /// Sets the lighting of a time of day, or of "dawn", "noon", "dusk" or "night". See <corsac/sky.hpp>.
    void setSky(double hour);
    void setSky(double hour, const sky::Options& options);
    void setSky(std::string_view preset);
    void setSky(std::string_view preset, const sky::Options& options);
    /// Adds a light of the current colour to this view for this frame.
    void pointLight(double x, double y, double z, double radius, double intensity = 1, const LampOptions& options = {});
    /// Likewise, in a cone around the direction dx, dy, dz. `angle` is half of the cone, in radians.
    void spotLight(double x, double y, double z, double dx, double dy, double dz, double radius, double angle,
                   double intensity = 1, const LampOptions& options = {});
    /// Adds the point and spot lights of a model's file, where `model` would draw them with the same arguments.
    void modelLights(const Model& model, double x = 0, double y = 0, double z = 0, double scale = 1,
                     const ModelLightOptions& options = {});
    void modelLights(const Pose& pose, double x = 0, double y = 0, double z = 0, double scale = 1,
                     const ModelLightOptions& options = {});
    /// Only what this view has drawn so far casts shadows.
    void endShadowCasters();
    /// Cascade i draws only the view's first `counts[i]` records.
    void endShadowCasters(std::span<const int> counts);
    /// The options in force, or nothing if no light casts.
    std::optional<ShadowOptions> shadows() const;
    /// The far distance of each cascade.
    std::array<double, 4> shadowSplits() const;
    std::optional<int> shadowRecords() const;

    // Post-processing

    /// Draws this view's scene off screen, and then to its target through these effects. The overlay is left alone.
    void setPost(const Post& post);
    void clearPost();
    /// Until endDistortion, billboards, beams and particles are not shown. They bend the picture behind them, as lenses
    /// that are as thick as their alpha.
    void beginDistortion();
    void endDistortion();
    /// A ring that faces the camera and pushes the picture outwards, by half its width at a strength of 1.
    void shockWave(double x, double y, double z, double radius, double width, double strength = 0.5);
    /// A round patch that faces the camera, in which the picture ripples as `time` passes, in seconds.
    void heatHaze(double x, double y, double z, double size, double time, double strength = 0.5);

    // State

    void setColor(double r, double g, double b, double a = 1);
    void setColor(const Color& color);
    Color color() const;
    void setTexture(const Image& image);
    void setTexture(int layer);
    void clearTexture();
    void setTextureRect(double u0, double v0, double u1, double v1);
    /// Makes a texture that lasts as long as the Draw, and gives its layer.
    int addTexture(int width, int height, std::span<const std::uint8_t> rgba, const TextureOptions& options = {});
    void setBlend(Blend blend);
    /// Later shapes change only the channels that are true. They write depth and cast shadows all the same.
    void setColorMask(bool r, bool g, bool b, bool a = true);
    void clearColorMask();
    /// Leaves out one side of later solids, meshes and models. A mirroring matrix does not change which side that is.
    void setCull(Cull cull);
    /// Limits drawing to a rectangle in 2D coordinates, until the view ends. The 2D transform moves and scales it.
    void setClip(double x, double y, double width, double height);
    void clearClip();
    /// Shapes between beginMask and endMask are not shown. Later ones show only where those were at least half opaque,
    /// until clearMask or the view's end.
    void beginMask(const BeginMaskOptions& options = {});
    void endMask(const MaskOptions& options = {});
    /// Applies the numbers that the last mask left, with another test or after clearMask.
    void setMask(const MaskOptions& options = {});
    void clearMask();
    void setShader(const Shader& shader);
    void clearShader();
    /// Selects the material that later solids, meshes and models are drawn with, in the place of any shader.
    void setMaterial(const Material& material);
    /// Makes a material of these values, and selects it.
    void setMaterial(const MaterialValues& values);
    void clearMaterial();

    // 2D

    void push2D();
    void pop2D();
    void reset2D();
    void translate2D(double x, double y);
    void rotate2D(double angle);
    void scale2D(double x, double y);
    void scale2D(double factor);
    /// Slants what follows: each point moves along X by `x` times its y, and along Y by `y` times its x.
    void shear2D(double x, double y = 0);
    /// Applies the part of a matrix that concerns x and y, as the calls above apply theirs. It must not be a
    /// projection.
    void transform2D(const Mat4& matrix);
    /// Replaces the 2D transform with that part.
    void setMatrix2D(const Mat4& matrix);
    Mat4 matrix2D() const;

    void rect(double x, double y, double width, double height);
    void rect(double x, double y, double width, double height, const ShapeOptions& options);
    void roundedRect(double x, double y, double width, double height, double radius, const ShapeOptions& options = {});
    void circle(double x, double y, double radius, const ShapeOptions& options = {});
    void ellipse(double x, double y, double radiusX, double radiusY, const ShapeOptions& options = {});
    /// A slice of a disc, or with an outline a part of a ring. Angles turn from +X towards +Y.
    void arc(double x, double y, double radius, double from, double to, const ShapeOptions& options = {});
    void line(double x1, double y1, double x2, double y2, double width = 1);
    void polyline(std::span<const Vec2> points, const LineOptions& options = {});
    void polygon(std::span<const Vec2> points, const PolygonOptions& options = {});
    /// Every three vertices, or every three `indices` if there are any, make a triangle.
    void triangles(std::span<const Vertex2D> vertices, std::span<const std::uint32_t> indices = {});
    void sprite(const Image& image, double x, double y, double angle = 0, double scale = 1);
    void sprite(const Image& image, double x, double y, double angle, double scaleX, double scaleY);
    void nineSlice(const Image& image, double x, double y, double width, double height, const Borders& borders,
                   double scale = 1);
    /// Draws the visible layers of a map, or one layer or group, with the map's top left corner at x, y.
    void tilemap(const Tilemap& map, double x = 0, double y = 0, std::optional<std::string_view> layer = {});

    void setFont(const Font& font);
    /// Returns to the default font.
    void clearFont();
    Font font() const;
    void text(std::string_view text, double x, double y);
    void text(std::string_view text, double x, double y, const TextOptions& options);
    void text(std::span<const TextSpan> spans, double x, double y);
    void text(std::span<const TextSpan> spans, double x, double y, const TextOptions& options);

    // 3D

    void pushModel();
    void popModel();
    void resetModel();
    void translate(double x, double y, double z);
    void rotate(double angle, double x = 0, double y = 1, double z = 0);
    void scale(double x, double y, double z);
    void scale(double factor);
    /// Slants what follows: each vertex moves along X by `xy` times its y and `xz` times its z, and so on.
    void shear(double xy, double xz = 0, double yx = 0, double yz = 0, double zx = 0, double zy = 0);
    /// Multiplies the model matrix by one that is not a projection, as the calls above do by theirs.
    void transform(const Mat4& matrix);
    void setModelMatrix(const Mat4& matrix);
    Mat4 modelMatrix() const;

    void cube(double x, double y, double z, double size = 1);
    void sphere(double x, double y, double z, double radius = 1, int segments = 24);
    void plane(double x, double y, double z, double width = 1, double depth = 1);
    void mesh(const Mesh& mesh, double x = 0, double y = 0, double z = 0, double scale = 1);
    void mesh(const Mesh& mesh, double x, double y, double z, double scaleX, double scaleY, double scaleZ);
    /// Draws `count` of the mesh's indices, starting at `first`.
    void meshRange(const Mesh& mesh, int first, int count, double x = 0, double y = 0, double z = 0, double scale = 1);
    void meshRange(const Mesh& mesh, int first, int count, double x, double y, double z, double scaleX, double scaleY,
                   double scaleZ);
    /// Draws a copy of `mesh` for each instance, as `mesh` would. Their positions are added to x, y, z.
    void instances(const Mesh& mesh, std::span<const Instance> instances, double x = 0, double y = 0, double z = 0);
    void model(const Model& model, double x = 0, double y = 0, double z = 0, double scale = 1);
    void model(const Pose& pose, double x = 0, double y = 0, double z = 0, double scale = 1);
    /// As pushModel, and then moves the model matrix to a node of a pose that `model` draws with the same numbers.
    void pushNode(const Pose& pose, const NameOrIndex& node, double x = 0, double y = 0, double z = 0,
                  double scale = 1);

    /// A line of the current colour, whose width is in pixels at any distance. It is unlit and casts no shadow.
    void line3D(double x1, double y1, double z1, double x2, double y2, double z2, double width = 1);
    /// Every two points make such a line.
    void lines3D(std::span<const Vec3> points, double width = 1);
    /// Joins each point to the next.
    void polyline3D(std::span<const Vec3> points, double width = 1);
    /// A square of `size` pixels, drawn as a line is.
    void point3D(double x, double y, double z, double size = 1);
    void points3D(std::span<const Vec3> points, double size = 1);

    /// Frees the mesh's room on the GPU. The mesh stays drawable.
    void releaseMesh(const Mesh& mesh);
    /// Keeps the mesh arena at least this large.
    void reserveMeshSpace(std::uint64_t vertexBytes, std::uint64_t indexBytes);

    // Retained batches. See <corsac/batch.hpp>.

    /// Until endBatch, what is drawn goes into that part of the batch, in the place of what the part held. It starts
    /// with no transform, in white, and with no texture, blend, clip or shader. It works outside a frame too.
    void beginBatch(const Batch& batch, int part = 1);
    /// Ends the recording, and returns to the state that there was before beginBatch.
    void endBatch();
    /// Draws a batch, moved by x, y, z and tinted by the current colour. Its 2D shapes are under the 2D transform, and
    /// its solids under the model matrix.
    void batch(const Batch& batch, double x = 0, double y = 0, double z = 0);

    // Effects, which show after the view's solids, from back to front. Only the origin of the model matrix moves them.

    /// A quad of the current colour, texture and blend that faces the camera. Its height follows the texture's shape.
    void billboard(double x, double y, double z, double size = 1, double angle = 0);
    /// One that runs from a point to another, and turns about that line to face the camera.
    void beam(double x1, double y1, double z1, double x2, double y2, double z2, double width = 1);
    /// Draws the particles, tinted by the current colour and moved by x, y, z.
    void emitter(const Emitter& emitter, double x = 0, double y = 0, double z = 0);
    /// Draws the mist that lies around this view's camera, which must be set first.
    void mist(const Mist& mist);

    /// What the engine's kits and bindings record into.
    draw::Recorder& recorder() const { return *recorder_; }
    /// Only the layer that implements this class sees inside it.
    struct Impl;
    explicit Draw(std::shared_ptr<Impl> impl);
    Impl& impl() const { return *impl_; }

private:
    std::shared_ptr<Impl> impl_;
    draw::Recorder* recorder_;  // inside `impl_`
};

}  // namespace corsac
