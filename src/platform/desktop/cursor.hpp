#pragma once

#include <corsac/pixels.hpp>
#include <corsac/system.hpp>

struct SDL_Cursor;

namespace corsac {

struct Cursor::Data {
    Pixels picture;
    int x = 0, y = 0;
    int version = 0;  // goes up when live reload replaces the picture
};

namespace platform {

// As Window::setCursorVisible left it.
bool isCursorVisible();

// The cursors that SDL has made for a window. They must go before its video does.
class Cursors {
public:
    // Shows the one that the game has set, with each pixel of a picture `scale` pixels wide.
    void show(int scale);

private:
    struct Made {
        std::optional<SystemCursor> shape;
        std::weak_ptr<Cursor::Data> data;
        int version, scale;
        std::shared_ptr<SDL_Cursor> cursor;
    };

    std::vector<Made> made_;
};

}  // namespace platform

}  // namespace corsac
