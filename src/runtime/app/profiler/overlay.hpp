#pragma once

#include "base/stopwatch.hpp"

#include <memory>

namespace corsac {
class Draw;
class Input;
}  // namespace corsac

namespace corsac::profiler {

struct ScriptReport;

// Whether the overlay is about to show a script's figures, and should be given new ones.
bool wantsScriptReport();
void setScriptReport(ScriptReport report);

// The overlay of one run. Hidden, it holds nothing and only watches its key. The calls are in a frame's order.
class Overlay {
public:
    explicit Overlay(Draw& draw);
    ~Overlay();
    Overlay(const Overlay&) = delete;
    Overlay& operator=(const Overlay&) = delete;

    void beginFrame() { clock_ = {}; }
    // Before the input's frame is cleared.
    void endUpdate(const Input& input);
    // After the wait in Draw::beginFrame.
    void beginDraw();
    // Before Draw::endFrame.
    void endDraw();
    // Gives the milliseconds of this frame that went on the overlay itself.
    double endFrame();

private:
    struct Shown;

    Draw& draw_;
    std::unique_ptr<Shown> shown_;
    Stopwatch clock_;
    double updatedMs_ = 0, drawStartMs_ = 0;
};

}  // namespace corsac::profiler
