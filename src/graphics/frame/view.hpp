#pragma once

#include "frame/image.hpp"
#include "frame/lamps.hpp"
#include "frame/limits.hpp"

#include <corsac/camera.hpp>
#include <corsac/lighting.hpp>

namespace corsac::draw {

struct PanoramaImage;
struct ScenePost;

// A target's size in the units of 2D drawing, and in pixels.
struct TargetSize {
    Size units, pixels;
};

struct SceneLight {
    bool directional = true;
    Vec3 vector;  // the unit direction of travel, or the position
    double radius = 0;
    Color color;
};

// A checked corsac::Lighting.
struct SceneLighting {
    bool enabled = false;
    Color ambient;
    std::array<SceneLight, maxLights> lights{};
    int lightCount = 0;
    std::vector<Lamp> lamps;  // those of the game's list that are not in `lights`
    Color fogColor;
    double fogNear = 0, fogFar = 0;
    int caster = -1, secondCaster = -1;  // the lights that have shadows
    ShadowOptions shadows, secondShadows;

    int sunLight = -1;
    Vec3 toSun;  // of length 1, or 0 if there is no sun
    std::shared_ptr<const CubeMap> sunMap, ambientMap;
    bool sunFog = false;  // the fog has more than one colour, its own curve, or a sky
    FogColors towardsSun, awayFromSun;
    double fogCurve = 2;
    std::optional<Sky> sky;

    // Of physical shading; see physical.hpp.
    bool physical = false;
    double exposure = 1;  // as a factor
    Color sunlight;       // multiplies the sun's linear light, in the place of its map
    Color ground;         // what lies under the sky's horizon
    std::shared_ptr<const PanoramaImage> panorama;
    Environment environment;  // the settings of that

    // Whether cube maps light it, rather than one ambient colour.
    bool hasSurroundings() const { return physical && (panorama || sky || ambientMap); }
};

enum class Lens : std::uint8_t { Flat, Camera, Matrix };

// What a view is seen through. It is read when the frame ends, so the last setting governs all of the view.
struct ViewSetup {
    Lens lens = Lens::Flat;
    Camera camera;
    Mat4 matrix;
    Vec3 eye;  // of the latest camera, which fog goes on measuring from
    OrthoOptions ortho, overlayOrtho;
    SceneLighting lighting;
    std::shared_ptr<const ScenePost> post;
    double curvature = 0;  // the ground drops by this times the square of its distance from the eye
    bool sorts = false;    // as in Draw::setSorting
};

// A point in a frame's lists of quads and instances.
struct Mark {
    uint quads = UINT32_MAX, instances = UINT32_MAX;
};

struct View {
    ViewSetup setup;
    std::optional<Rect> viewport;
    Storage* canvas = nullptr;  // the first that it draws into
    std::optional<Color> clear;
    std::vector<Storage*> otherCanvases;
    Storage* depth = nullptr;  // the last of its canvases, if that holds depth
    std::optional<bool> clearDepth;
    bool reusesCanvas = false;  // the frame has used one of its canvases before it

    bool inOverlay = false;
    uint pointLightCount = 0;          // with its lamps
    std::vector<Lamp> lamps;           // beside those of its lighting
    uint firstSorted = UINT32_MAX;     // its first instance with styleSorted
    std::array<Mark, 4> casterEnds{};  // for each cascade
    int postShading = -1;              // in Frame::shadings

    bool drawsInto(const Storage& storage) const;
    // Both lists as one.
    std::size_t lampCount() const { return setup.lighting.lamps.size() + lamps.size(); }
    const Lamp& lamp(std::size_t index) const {
        const std::vector<Lamp>& listed = setup.lighting.lamps;
        return index < listed.size() ? listed[index] : lamps[index - listed.size()];
    }
};

void checkCamera(const Camera& camera);
void checkOrtho(const OrthoOptions& options);
SceneLighting checkedLighting(const Lighting& lighting);

// Where a view lies on its target. Rectangles are whole pixels from the target's top left, and may reach outside it.
struct Layout {
    Rect viewport;
    Rect picture;  // the part of the viewport between any bars
    Vec2 size;     // of the picture, in 2D coordinates
    bool yDown = false;
    std::optional<Size> resolution;  // of a scene that is drawn off screen

    // On the image that is drawn into, which is the target unless there is a `resolution`.
    Layout drawn() const;
    Vec2 toPixels(Vec2 point) const;
    Vec2 fromPixels(Vec2 pixel) const;
};

Layout layoutOf(const View& view, const TargetSize& target, bool overlay);

}  // namespace corsac::draw
