#pragma once

#include <corsac/draw.hpp>

namespace corsac::script {

inline Draw newDraw(const Window* window, const DrawOptions& options) {
    return window ? Draw(*window, options) : Draw(options);
}

// As in lupa, what `up` leaves out is taken from +Y, which is how a colour is read.
struct GivenCamera : Camera {
    Color up = {0, 1, 0};
};

inline void setCamera(Draw& draw, const GivenCamera& given) {
    Camera camera = given;
    camera.up = {given.up.r, given.up.g, given.up.b};
    draw.setCamera(camera);
}

}  // namespace corsac::script
