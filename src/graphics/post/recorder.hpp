#pragma once

#include "draw2d/recorder.hpp"
#include "scene/recorder.hpp"

namespace corsac::draw {

struct ColorTable;

// Records a view's post-processing and its distortions, which the 2D transform or the model matrix places. Methods
// named as in corsac::Draw do what that says.
class PostRecorder {
public:
    PostRecorder(Context& context, const Recorder2D& flat, const SceneRecorder& scene)
        : context_(context), flat_(flat), scene_(scene) {}

    void setPost(const Post& post);
    void clearPost();
    // Call when a look-up table has been loaded again. The main view keeps its post-processing from frame to frame.
    void replaceTable(const ColorTable& old, std::shared_ptr<const ColorTable> table);

    void beginDistortion();
    void endDistortion();
    void shockWave(const Vec3& at, double radius, double width, double strength);
    void heatHaze(const Vec3& at, double size, double time, double strength);

    static bool hasShader(const View& view);
    // Reads the values of the current view's post shader, if it has one.
    void endView();
    // Distortions need post-processing, so a view that has them and none of that is lent some until the frame ends.
    void addImplied();
    void removeImplied();

private:
    void distortion(const char* call, Vec3 at, double size, double parameter, double strength, uint kind);

    Context& context_;
    const Recorder2D& flat_;
    const SceneRecorder& scene_;
};

}  // namespace corsac::draw
