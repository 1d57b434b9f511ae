#pragma once

#include <corsac/math.hpp>

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace corsac {

struct Pixels;

enum class SystemCursor : std::uint8_t {
    Arrow,
    Text,
    Wait,
    Progress,  ///< an arrow that is busy
    Crosshair,
    Hand,
    Move,
    NotAllowed,
    ResizeHorizontal,
    ResizeVertical,
    ResizeFalling,  ///< from the top left to the bottom right
    ResizeRising,
};

/// A picture for the mouse's cursor, which the desktop moves with no delay. Copies refer to the same cursor.
class Cursor {
public:
    static constexpr int maxSize = 256;

    /// `x` and `y` are the pixel that points, from the top left.
    explicit Cursor(const std::string& path, int x = 0, int y = 0);
    explicit Cursor(const Pixels& picture, int x = 0, int y = 0);

    /// For the engine's own use.
    struct Data;
    const std::shared_ptr<Data>& data() const { return data_; }

private:
    std::shared_ptr<Data> data_;
};

struct DisplayMode {
    int width = 0, height = 0;  ///< in pixels
    double refreshRate = 0;     ///< in hertz; 0 if it is not known
    friend bool operator==(const DisplayMode&, const DisplayMode&) = default;
};

struct DisplayInfo {
    std::string name;
    int x = 0, y = 0;                ///< of its top left, on the desktop
    int width = 0, height = 0;       ///< in pixels, in the desktop's mode
    double refreshRate = 60;         ///< likewise
    double scale = 1;                ///< pixels for each unit
    std::vector<DisplayMode> modes;  ///< the largest and quickest first
};

/// The desktop round a game. Use it from the main thread.
///
/// With no window, as in a test or a headless run, nothing reaches the real desktop. A replay gives what the recorded
/// run was given, and opens nothing.
namespace system {

inline constexpr std::size_t maxClipboardBytes = 16 << 20, maxUrlBytes = 32'000;

/// The clipboard's text as UTF-8, with "\n" for line ends. It is empty if there is none, or it is over the limit.
std::string clipboard();
void setClipboard(std::string_view text);

struct UrlOptions {
    std::map<std::string, std::string> query;  ///< added after "?", with names and values escaped
    std::vector<std::string> schemes;          ///< allowed as well as http, https and mailto, such as "steam"
};

/// Hands a URL to the player's browser or mail program. False if there is none that starts.
bool openUrl(std::string_view url, const UrlOptions& options = {});
/// Makes any text safe as one part of a URL.
std::string escapeUrl(std::string_view text);
/// Shows a folder in the file manager. False if there is no such folder, or no program that starts.
bool openFolder(const std::string& path);

/// The languages that the player reads, best first, such as "pt-BR" and "en". It may be empty.
std::vector<std::string> locales();
/// The one of `available` that suits the player best, or else its first.
std::string bestLocale(const std::vector<std::string>& available);

/// The main one first. They are numbered from 1, as Window::display gives them. It is empty if there is no desktop.
std::vector<DisplayInfo> displays();

void setCursor(SystemCursor cursor);
void setCursor(const Cursor& cursor);
/// Returns to the arrow.
void clearCursor();
/// Nothing while it is a picture of the game's own.
std::optional<SystemCursor> cursor();

/// Keeps the screen saver and the display's sleep away while a window is open, as at first, or allows them.
void setKeepAwake(bool on);

struct Power {
    enum class State : std::uint8_t { Unknown, Battery, NoBattery, Charging, Charged };

    State state = State::Unknown;
    std::optional<int> percent, seconds;  ///< of the battery's charge, and until it is empty
};

Power power();

struct MessageOptions {
    enum class Kind : std::uint8_t { Info, Warning, Error };

    std::string title;  ///< the game's name unless given
    Kind kind = Kind::Info;
    std::vector<std::string> buttons;  ///< up to 8; "OK" unless given
    int enter = 1;                     ///< the button that Enter presses, counted from 1
    std::optional<int> escape;         ///< likewise; the last unless given
};

/// Shows a box, and waits. It gives the button that was pressed, counted from 1, or 0 if the box was closed. It gives
/// nothing, at once, if there is no display or nobody is playing: headless, in a test, or with --frames.
std::optional<int> showMessage(std::string_view text, const MessageOptions& options = {});

/// Makes the joysticks of one model gamepads, or changes their layout, by a line of SDL's gamecontrollerdb.txt. It
/// lasts while the window is open. False if there is none, or the line is not a mapping.
bool addGamepadMapping(const std::string& line);
/// That line, for a joystick's GUID. It is empty if there is no window or no mapping.
std::string gamepadMapping(const std::string& guid);

/// What a test wants the desktop to be like.
struct Simulation {
    std::optional<std::vector<std::string>> locales;   ///< in a test::Game, "en-US" unless given
    std::optional<std::vector<DisplayInfo>> displays;  ///< one of 1920 by 1080 unless given
    /// What the player picks in each of the next file dialogs. None, or the end of this list, cancels one.
    std::vector<std::vector<std::string>> dialogs;
};

/// Lasts until the next call, or the end of a test::Game. It also empties the clipboard of a run with no window.
void simulate(const Simulation& simulation = {});
/// What openUrl and openFolder would have opened since then, if there had been a window.
std::vector<std::string> openedUrls();

}  // namespace system

}  // namespace corsac
