#pragma once

#include <memory>
#include <optional>

namespace corsac::platform {

// The display scale where SDL does not know it: from CORSAC_SCALE, or else on X11 from the desktop's Xft.dpi.
class DisplayScale {
public:
    explicit DisplayScale(bool onX11);
    ~DisplayScale();
    DisplayScale(const DisplayScale&) = delete;
    DisplayScale& operator=(const DisplayScale&) = delete;

    // Pixels per unit, or nothing where SDL's own coordinates are already units.
    std::optional<double> value() const { return value_; }
    // Picks up a change of the desktop's setting. It never waits for the X server unless there is one.
    void poll();

private:
    class XResources;
    std::unique_ptr<XResources> resources_;
    std::optional<double> value_;
};

}  // namespace corsac::platform
