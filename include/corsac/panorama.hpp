#pragma once

#include <memory>

namespace corsac {

/// A picture of the light from all sides, from Assets::panorama. It works in any Draw, and copies refer to the same
/// panorama.
class Panorama {
public:
    struct State;

    Panorama() = default;
    explicit Panorama(std::shared_ptr<State> state) : state_(std::move(state)) {}

    /// False for a default-constructed panorama and once it is released.
    explicit operator bool() const;
    /// As it is kept, which is at most 4096 by 2048. Both are 0 once it is released.
    int width() const;
    int height() const;
    /// Gives the memory back as soon as no view is lit by it. Passing it to Draw::setLighting is then an error.
    void release();

    /// For the engine's own use.
    const std::shared_ptr<State>& data() const { return state_; }

private:
    std::shared_ptr<State> state_;
};

/// The surroundings of a physical view.
struct Environment {
    Panorama panorama;
    double angle = 0;        ///< turns it about +Y. At 0 the middle of the picture lies towards -Z
    double intensity = 1;    ///< multiplies its light
    bool background = true;  ///< it is drawn behind the scene, unless the view has a sky
    double blur = 0;         ///< of that background, from 0 to 1
};

}  // namespace corsac
