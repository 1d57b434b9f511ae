#pragma once

#include <corsac/input_event.hpp>
#include <corsac/math.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace corsac {

struct Pixels;

struct WindowOptions {
    std::string title;               ///< the game's name unless given
    int width = 1200, height = 720;  ///< in units, as far as they fit the screen; see Window::size
    bool vsync = true;
    bool fullscreen = false;  ///< covers the display, at the display's own resolution
    bool resizable = true;
    /// If false, a unit is one of the desktop's own, whatever its scale, and the window is not fitted to the screen.
    bool scaled = true;
};

enum class CursorGrab : std::uint8_t {
    None,
    Contain,  ///< the cursor cannot leave the window
    Locked,   ///< the cursor is hidden, and motion is raw and has no end
};

/// A window on the desktop. Copies refer to the same window. Use it from the main thread.
class Window {
public:
    /// The largest width or height that may be asked for.
    static constexpr int maxSize = 16384;

    explicit Window(const WindowOptions& options = {});

    /// In units, which the mouse and 2D drawing share. One unit is `scale()` pixels. Never less than 1 by 1.
    Size size() const;
    /// 0 by 0 while the window is minimised or released.
    Size pixelSize() const;
    /// Pixels per unit, as the desktop or the environment variable CORSAC_SCALE sets it. It can change at any time.
    double scale() const;
    /// A request, in units, which the desktop may meet late or not at all.
    void setSize(int width, int height);
    /// What the game last asked for, here or in its options.
    Size askedSize() const;
    bool resizable() const;
    void setResizable(bool on);
    /// The smallest that the player may make it, in units.
    void setMinSize(int width, int height);
    /// Takes away its title bar and frame, or gives them back.
    void setBorderless(bool on);

    /// Of its top left, from that of its display, in the desktop's coordinates. Wayland neither tells nor changes it.
    Vec2 position() const;
    void setPosition(int x, int y);

    /// The one that it is on, counted from 1 in the order of system::displays.
    int display() const;
    /// Moves it to the middle of that display, or of the main one if there is no such display.
    void setDisplay(int number);
    /// While it is fullscreen, its display is in that mode and not the desktop's. A `refreshRate` of 0 takes the
    /// highest. False if the display has no mode of that size.
    bool setDisplayMode(int width, int height, double refreshRate = 0);
    void clearDisplayMode();

    std::string title() const;
    void setTitle(const std::string& title);
    /// A PNG or JPEG of up to 4096 pixels a side. At first the icon is the game's icon.png, or else Corsac's own.
    void setIcon(const std::string& path);
    void setIcon(const Pixels& picture);
    bool vsync() const;
    void setVsync(bool on);
    bool fullscreen() const;
    void setFullscreen(bool on);
    bool focused() const;
    bool minimized() const;
    bool maximized() const;
    /// These three are requests, which the desktop may meet late or not at all.
    void minimize();
    void maximize();
    void restore();
    /// A hidden window counts as minimised.
    void setVisible(bool visible);
    /// Flashes its entry in the task bar: briefly, or until it has the focus.
    void requestAttention(bool untilFocused = false);

    /// Whether the cursor is over it.
    bool hovered() const;
    /// Moves the cursor, in units from the top left. Wayland may refuse.
    void setCursorPosition(double x, double y);
    CursorGrab cursorGrab() const;
    /// Locking the cursor, and freeing it from a grab, move it to the window's centre.
    void setCursorGrab(CursorGrab grab);
    void setCursorVisible(bool visible);
    /// Whether keys make text, which they do at first. Turn it off to keep an input method from taking the keys.
    void setTextInput(bool on);
    bool textInput() const;
    /// Where text is being typed, in units from the top left, so that an input method shows its choices beside it.
    void setTextInputArea(double x, double y, double width, double height);

    /// Handles what the desktop has sent, and gives the input since the last call. `run` does this once a frame.
    std::vector<InputEvent> pollEvents();
    /// Whether the player has asked to close the window.
    bool closeRequested() const;
    /// Forgets that request. It stands if the process was told to end, or the display has gone.
    void cancelClose();
    /// Takes the window off the screen now, rather than when its last copy goes. Changing it is then an error.
    void release();

    /// For the engine's own use.
    struct Impl;
    Impl& impl() const { return *impl_; }

private:
    std::shared_ptr<Impl> impl_;
};

}  // namespace corsac
