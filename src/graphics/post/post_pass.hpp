#pragma once

#include "post/grade.hpp"
#include "post/screen_pass.hpp"

namespace corsac::render {

// Whether batches or effects are drawn in that section.
bool hasShapes(const draw::Frame& frame, std::uint32_t section);

// What the views of a window start from, where that spares post-processing from blending, or from running at all.
struct Backdrops {
    Backdrops() = default;
    Backdrops(const draw::Frame& frame, Size windowPixels);

    std::vector<bool> untouched;  // for each view: its viewport holds only the window's background when it begins
    bool hideMain = false;        // such views fill the window, so the main view's start never shows
};

// A view's scene while it is off screen. A main view that other views of the window interrupt makes several.
class PostLayer {
public:
    // Starts at the frame's section `first`. With a `background` it will replace what its picture covers; without one
    // it starts transparent, and will be blended over that.
    PostLayer(Encoder& encoder, std::uint32_t first, const Scene& scene, int samples,
              const std::optional<Color>& background);

    Target target;

    std::uint32_t firstSection() const { return first_; }
    std::uint32_t lastSection() const { return last_; }
    bool isOverlaid() const { return blends_; }
    bool isTranslucent() const { return translucent_; }
    // Runs every pass but the last.
    void prepare(Passes& passes, const Scene& scene);
    // The last pass, for when the view's own target is open. It may leave it closed.
    void show(Passes& passes, const Target& destination, Scene& scene);

private:
    ScreenShader shader(std::string_view name) const { return {name, grade_.uses, bytesOf(grade_.uniforms), images_}; }
    void gatherInputs(Passes& passes, const Scene& scene);

    Encoder& encoder_;
    const draw::View& view_;
    const draw::ScenePost& post_;
    Rect picture_;  // on the destination
    std::uint32_t first_, last_;
    bool blends_, translucent_;
    bool isFinished_ = false;  // the last pass has only to copy it
    Grade grade_;
    std::array<gfx::Texture, 5> images_{};  // as shaders/grade.glsl binds them
};

}  // namespace corsac::render
