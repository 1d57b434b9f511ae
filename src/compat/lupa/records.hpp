#pragma once

#include "recorder/recorder.hpp"

namespace corsac::lupa {

// lupa draws a frame as records, each a run of shapes that share a mesh and a texture. Its games count them, and choose
// each shadow cascade's casters by that count. This keeps those numbers, from the runs of a Recorder.
class Records {
public:
    explicit Records(draw::Recorder& recorder) : recorder_(recorder) {}

    int count() const { return static_cast<int>(recorder_.context.batcher().runs().size()); }
    // Those before the main view's overlay, or before the frame's end if it has none.
    int sceneCount() const { return sceneCount_; }
    // Those of the current view before its endShadowCasters.
    std::optional<int> casterCount() const;

    // Call the first two after the Recorder's call of that name, and the last before it.
    void beginView() { currentView().first = count(); }
    void beginOverlay();
    void endFrame();
    // Cascade i draws the view's first `counts[i]` records, or with no counts all that it has so far.
    void endShadowCasters(std::optional<std::span<const int>> counts);

private:
    struct View {
        int first = 0;
        std::optional<int> casters;
    };

    View& currentView();

    draw::Recorder& recorder_;
    int sceneCount_ = 0;
    draw::Stamp frame_ = 0;  // that `views_` describes
    std::vector<View> views_;
};

}  // namespace corsac::lupa
