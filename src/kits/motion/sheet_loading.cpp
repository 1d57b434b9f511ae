// Makes a sprite sheet of Aseprite's files, and follows them under --watch.

#include "api/asset_steps.hpp"
#include "api/named_file.hpp"
#include "base/fail.hpp"
#include "files/reload.hpp"
#include "formats/image.hpp"
#include "motion/aseprite.hpp"

namespace corsac {

namespace {

constexpr const char* loadingCall = "assets:spriteSheet";

std::string readSheetFile(const std::string& path, const std::string& context) {
    std::optional<std::string> bytes = files::read(path);
    if (!bytes) fail("{}: {}", context, files::whyUnreadable(path));
    return std::move(*bytes);
}

// The sheet has a texture of its own, so that a save of both files replaces the pixels and the frames together.
motion::Sheet loadSheet(Draw::Impl& draw, const std::string& path, const SpriteSheetOptions& options) {
    const std::string context = fmt::format("{}: '{}'", loadingCall, path);
    const std::string text = readSheetFile(path, context);
    const files::Parts parts(path);
    Pixels pixels;
    motion::AsepriteFile file = motion::readAseprite(text, context, [&](const std::string& name) {
        const std::string image =
            name.empty() ? path.substr(0, path.rfind('.')) + ".png" : api::pathOfNamedFile(path, name);
        const std::string imageContext = fmt::format("{}: its image '{}'", context, image);
        pixels = formats::decodeImage(readSheetFile(image, imageContext), imageContext, draw.renderer.maxTextureSize());
        return Size{pixels.width, pixels.height};
    });

    const Texture texture =
        draw.makeTexture(loadingCall, pixels.width, pixels.height, pixels.rgba, {.filter = options.filter});
    motion::Sheet sheet{.tags = std::move(file.tags), .slices = std::move(file.slices)};
    for (const motion::AsepriteFrame& read : file.frames) {
        const Vec2 origin = options.origin.value_or(Vec2{read.size.width / 2.0, read.size.height / 2.0});
        Image image;
        if (read.width > 0 && read.height > 0) {
            image = texture.region(read.x, read.y, read.width, read.height);
            image.setOrigin(origin.x - read.trim.x, origin.y - read.trim.y);
        }
        sheet.frames.push_back({image, read.size, origin, read.duration});
    }
    sheet.whole.to = static_cast<int>(sheet.frames.size());
    return sheet;
}

// The game may hold the images of the old frames, which therefore become the new ones.
void replaceSheet(motion::Sheet& sheet, motion::Sheet fresh) {
    for (std::size_t i = 0; i < std::min(sheet.frames.size(), fresh.frames.size()); ++i) {
        const Image& held = sheet.frames[i].image;
        if (!held || !fresh.frames[i].image) continue;
        *held.data() = *fresh.frames[i].image.data();
        fresh.frames[i].image = held;
    }
    fresh.version = sheet.version + 1;
    sheet = std::move(fresh);
}

}  // namespace

SpriteSheet::SpriteSheet(Assets& assets, const std::string& path, const SpriteSheetOptions& options) {
    if (options.origin) draw::requireUsable(loadingCall, "origin.x origin.y", options.origin->x, options.origin->y);
    data_ = std::make_shared<motion::Sheet>(loadSheet(assets.impl().draw(loadingCall), path, options));
    files::reloadWhenSaved(path, data_, [owner = assets.impl().owner, path, options](motion::Sheet& sheet) {
        if (const auto draw = owner.lock()) replaceSheet(sheet, loadSheet(*draw, path, options));
    });
}

}  // namespace corsac
