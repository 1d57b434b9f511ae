#pragma once

#include "post/recorder.hpp"

#include <functional>

namespace corsac::draw {

// Checks each drawing call and records it as plain data. The calls belong to its four parts, each of which knows only
// those before it. Its own methods are the ones that concern all the parts, and do what corsac::Draw says.
class Recorder {
public:
    Recorder(Backend& backend, TileSource& tiles)
        : context(backend), flat(context), scene(context, tiles), post(context, flat, scene) {}

    void beginFrame();
    // Ends the frame, calls `render` with it, and resets what lasts only a frame.
    void endFrame(const std::function<void(const Frame&)>& render);
    void beginView(const ViewOptions& options);
    void endView();
    void beginOverlay();

    Context context;
    Recorder2D flat;
    SceneRecorder scene;
    PostRecorder post;

private:
    void enterView(uint index);
};

}  // namespace corsac::draw
