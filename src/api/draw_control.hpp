#pragma once

#include <corsac/draw.hpp>

namespace corsac::api {

// What the loop, its overlays and the test runner may do with a game's Draw, beyond what the game can. None of it goes
// into a recording, or changes what the game's own calls give.
class DrawControl {
public:
    explicit DrawControl(const Draw& draw) : draw_(draw.impl()) {}

    // A Draw of plain 2D, with state of its own, whose frame is shown over the next that this one ends. That frame
    // counts and times none of it.
    Draw makeDrawOnTop() const;
    // Ends a headless frame, and renders only what it drew into canvases, which keep it.
    void endFrameUnrendered() const;
    // Drops the recording of a batch that an error has interrupted.
    void dropRecording() const;
    // Moves background loads on, as ending a frame does.
    void advanceLoads() const;

    // As in DrawOptions, for a game that changes them as it runs. It gives the samples that the device can do.
    int reshape(const DrawOptions& options) const;

    // Whether the game has called captureFrame for the next frame.
    bool isCaptureWanted() const;
    void setCapturesEveryFrame(bool captures) const;
    // The last frame if it was captured or drawn off screen. Unlike Draw::capturePixels it leaves it there.
    const std::optional<Pixels>& lastFrame() const;

    // A replay is drawn off screen, and each frame is then shown in the window of a Viewer.
    void showInViewer() const;
    bool isShownInViewer() const;
    bool isViewerDismissed() const;
    void closeViewer() const;

    // Frames are profiled while the sum of `users` is above 0.
    void addProfiling(int users) const;
    const FrameProfile& profile() const;
    DrawStats stats() const;
    // What the CPU spent in the last frame on rendering those on top of it.
    double onTopMs() const;

private:
    Draw::Impl& draw_;
};

}  // namespace corsac::api
