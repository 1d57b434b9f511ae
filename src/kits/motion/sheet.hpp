#pragma once

#include <corsac/sprites.hpp>

namespace corsac::motion {

inline constexpr int maxSheetFrames = 1 << 16;
// In seconds. A frame that took no time would let an animation run without end.
inline constexpr double shortestFrame = 1e-6, longestFrame = 1e9;

struct SheetFrame {
    Image image;  // none if it has no pixels
    Size size;    // before it was trimmed
    Vec2 origin;  // likewise
    double duration = 0;
};

struct SheetSlice {
    // Each lasts until the next, and is in pixels from a frame's top left.
    std::map<int, SpriteSlice> keys;
    std::string data;
};

struct Sheet {
    // Null if there is none. The empty name is that of all the frames.
    const SpriteTag* findTag(std::string_view name) const;
    const SpriteTag& requireTag(const char* call, std::string_view name) const;
    const SheetFrame& frame(const char* call, int number) const;
    // Without its user data.
    std::optional<SpriteSlice> slice(const char* call, std::string_view name, int number) const;
    void draw(const char* call, Draw& draw, int number, Vec2 position, double angle, Vec2 scale) const;

    std::vector<SheetFrame> frames;
    std::map<std::string, SpriteTag, std::less<>> tags;  // each has its `to`
    std::map<std::string, SheetSlice, std::less<>> slices;
    SpriteTag whole;
    int version = 1;  // counts its reloads
};

}  // namespace corsac::motion
