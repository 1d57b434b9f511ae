#pragma once

#include "frame/blends.hpp"

#include <corsac/draw.hpp>

namespace corsac::draw {

// The texture that shapes are drawn with, and the part of it that they show.
struct Selection {
    std::shared_ptr<Image> image;      // null for none
    const Surface* surface = nullptr;  // of the image
    std::optional<UvRect> rect;        // all of the image unless given
    // As in Image.
    mutable std::array<Image::Cached, 2> cache{};
};

// Everything that governs how a call is recorded, apart from the colour and the two matrix stacks, which every call
// reads afresh. Only Context::change can write to it.
struct State {
    // A change to any of these ends the batch.
    BatchState batch;
    std::shared_ptr<ShaderState> shader;
    std::shared_ptr<ShaderState> material;  // which takes the shader's place for instances

    std::shared_ptr<ShaderState> surface;  // the selected material, even if it has no code
    Selection texture;
    Blend blend = Blend::Alpha;
    uint blendStyle = styleAlpha, blendUses = 0;  // what the blend adds to a record's style, and to its batch's uses
    // A cached paint is good only if it has this stamp, so a new stamp drops them all.
    Stamp paintStamp = newStamp();

    uint view = 0;            // in Frame::views
    bool distorting = false;  // effects bend the picture instead of showing in it
    bool yDown = false;       // in the view's 2D coordinates
    // A box with y down is recorded from its other corner: corner + size * flipShift, with sides size * flipScale.
    Pair flipShift{}, flipScale{1, 1};
};

}  // namespace corsac::draw
