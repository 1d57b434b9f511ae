#include "desktop/cursor.hpp"

#include "base/fail.hpp"
#include "desktop/window_impl.hpp"
#include "desktop/x11.hpp"
#include "files/read.hpp"
#include "files/reload.hpp"
#include "formats/image.hpp"

#include <SDL3/SDL_mouse.h>

#include <algorithm>

namespace corsac {

namespace {

constexpr const char* making = "system.newCursor";

// In the order of SystemCursor.
constexpr std::array cursorShapes = {
    SDL_SYSTEM_CURSOR_DEFAULT,   SDL_SYSTEM_CURSOR_TEXT,        SDL_SYSTEM_CURSOR_WAIT,
    SDL_SYSTEM_CURSOR_PROGRESS,  SDL_SYSTEM_CURSOR_CROSSHAIR,   SDL_SYSTEM_CURSOR_POINTER,
    SDL_SYSTEM_CURSOR_MOVE,      SDL_SYSTEM_CURSOR_NOT_ALLOWED, SDL_SYSTEM_CURSOR_EW_RESIZE,
    SDL_SYSTEM_CURSOR_NS_RESIZE, SDL_SYSTEM_CURSOR_NWSE_RESIZE, SDL_SYSTEM_CURSOR_NESW_RESIZE};

// One of the two.
struct WantedCursor {
    std::optional<SystemCursor> shape = SystemCursor::Arrow;
    std::shared_ptr<Cursor::Data> data;
};

WantedCursor& wantedCursor() {
    static WantedCursor wanted;
    return wanted;
}

void wantCursor(WantedCursor wanted) {
    wantedCursor() = std::move(wanted);
    if (Window::Impl* window = platform::desktopWindow()) window->showCursor();
}

Cursor::Data checkedCursor(Pixels picture, int x, int y) {
    const int width = picture.width, height = picture.height;
    if (std::min(width, height) < 1 || std::max(width, height) > Cursor::maxSize)
        fail("{}: the picture is {}x{}; pass one of 1 to {} pixels a side", making, width, height, Cursor::maxSize);
    if (picture.rgba.size() != std::size_t{4} * width * height)
        fail("{}: the picture is {}x{} and has {} bytes; pass 4 for each pixel", making, width, height,
             picture.rgba.size());
    if (x < 0 || y < 0 || x >= width || y >= height)
        fail("{}: the point {}, {} is outside the picture; pass 0 to {} and 0 to {}", making, x, y, width - 1,
             height - 1);
    return {std::move(picture), x, y};
}

Cursor::Data loadCursor(const std::string& path, int x, int y) {
    const std::optional<std::string> bytes = files::read(path);
    if (!bytes) fail("{}: cannot read \"{}\": {}", making, path, files::whyUnreadable(path));
    return checkedCursor(formats::decodeImage(*bytes, fmt::format("{}: {}", making, path), Cursor::maxSize), x, y);
}

SDL_Cursor* makeCursor(const Cursor::Data& data, int scale) {
    const int width = data.picture.width * scale, height = data.picture.height * scale;
    std::vector<std::uint8_t> rgba(std::size_t{4} * width * height);
    for (int y = 0; y < height; ++y)
        for (int x = 0; x < width; ++x)
            std::copy_n(&data.picture.rgba[std::size_t{4} * (y / scale * data.picture.width + x / scale)], 4,
                        &rgba[std::size_t{4} * (y * width + x)]);
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(
        SDL_CreateSurfaceFrom(width, height, SDL_PIXELFORMAT_RGBA32, rgba.data(), 4 * width), SDL_DestroySurface);
    return surface ? SDL_CreateColorCursor(surface.get(), data.x * scale, data.y * scale) : nullptr;
}

}  // namespace

bool platform::isCursorVisible() { return SDL_CursorVisible(); }

void platform::Cursors::show(int scale) {
    const WantedCursor& wanted = wantedCursor();
    if (made_.empty() && wanted.shape == SystemCursor::Arrow) return;
    const int version = wanted.data ? wanted.data->version : 0;
    auto found = std::ranges::find_if(made_, [&](const Made& made) {
        return made.shape == wanted.shape && made.data.lock() == wanted.data && made.version == version &&
               made.scale == scale;
    });
    if (found == made_.end()) {
        SDL_Cursor* cursor = wanted.data
                                 ? makeCursor(*wanted.data, scale)
                                 : SDL_CreateSystemCursor(cursorShapes[static_cast<std::size_t>(*wanted.shape)]);
        const auto destroy = [](SDL_Cursor* gone) {
            if (!isConnectionBroken()) SDL_DestroyCursor(gone);
        };
        std::erase_if(made_, [&](const Made& made) {
            return !made.shape && (made.data.expired() || made.data.lock() == wanted.data);
        });
        found = made_.insert(made_.end(), {wanted.shape, wanted.data, version, scale, {cursor, destroy}});
    }
    SDL_Cursor* shown = found->cursor ? found->cursor.get() : SDL_GetDefaultCursor();
    if (shown != SDL_GetCursor()) SDL_SetCursor(shown);
}

Cursor::Cursor(const Pixels& picture, int x, int y) : data_(std::make_shared<Data>(checkedCursor(picture, x, y))) {}

Cursor::Cursor(const std::string& path, int x, int y) : data_(std::make_shared<Data>(loadCursor(path, x, y))) {
    files::reloadWhenSaved(path, data_, [path, x, y](Data& data) {
        data.picture = loadCursor(path, x, y).picture;
        ++data.version;
    });
}

void system::setCursor(SystemCursor cursor) { wantCursor({cursor, nullptr}); }
void system::setCursor(const Cursor& cursor) { wantCursor({std::nullopt, cursor.data()}); }
void system::clearCursor() { wantCursor({}); }
std::optional<SystemCursor> system::cursor() { return wantedCursor().shape; }

}  // namespace corsac
