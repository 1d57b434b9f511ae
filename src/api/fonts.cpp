// Assets' fonts.

#include "api/assets_impl.hpp"
#include "api/named_file.hpp"
#include "base/fail.hpp"
#include "files/read.hpp"
#include "files/reload.hpp"
#include "formats/image.hpp"
#include "text/bitmap_font.hpp"
#include "text/font.hpp"

#include <algorithm>

namespace corsac {

struct api::FontLibrary {
    Font find(const std::string& key) const {
        const auto found = fonts.find(key);
        return found == fonts.end() ? Font() : found->second;
    }

    // A game that asks for a new size in every frame must not fill the memory. A font that it does not hold, and has
    // not given fallbacks, can be made again.
    Font keep(const std::string& key, Font font) {
        if (fonts.size() >= sweepAt) {
            std::erase_if(fonts, [](const auto& entry) {
                const std::shared_ptr<text::Font>& kept = entry.second.data();
                return kept.use_count() == 1 && !hasFallbacks(*kept);
            });
            sweepAt = 2 * fonts.size() + spareFonts;
        }
        return fonts[key] = std::move(font);
    }

    static bool hasFallbacks(const text::Font& font) {
        const text::Faces builtIn = text::Face::builtIn();
        return !font.released() && std::ranges::any_of(font.faces().subspan(1), [&](const auto& face) {
            return std::ranges::find(builtIn, face) == builtIn.end();
        });
    }

    static constexpr std::size_t spareFonts = 64;
    std::size_t sweepAt = spareFonts;
    std::map<std::string, Font> fonts;
    std::map<std::string, std::weak_ptr<text::Face>> faces;  // so that every size shares one copy of its file
};

namespace {

api::FontLibrary& libraryOf(Assets::Impl& assets) {
    if (!assets.fonts) assets.fonts = std::make_shared<api::FontLibrary>();
    return *assets.fonts;
}

std::string readFontFile(const std::string& path, const std::string& context) {
    std::optional<std::string> bytes = files::read(path);
    if (!bytes) fail("{}: {}", context, files::whyUnreadable(path));
    return std::move(*bytes);
}

Pixels loadFontPicture(const std::string& path, const std::string& context, std::size_t pixelsLeft) {
    const std::string bytes = readFontFile(path, context);
    if (formats::countPixels(bytes, context, text::BitmapFont::maxPageSide) > pixelsLeft)
        fail("{}: the font has over {} pixels, which is the limit; export it smaller, or with fewer characters",
             context, text::BitmapFont::maxPixels);
    return formats::decodeImage(bytes, context, text::BitmapFont::maxPageSide);
}

// `kind` holds all but the path that the face depends on. With no size, it is the one that a font of pictures has.
template <class Load>
Font fontFrom(Assets::Impl& assets, const char* call, const std::string& path, const std::string& kind,
              std::optional<double> size, Filter filter, const Load& load) {
    api::FontLibrary& library = libraryOf(assets);
    const std::string faceKey = fmt::format("{} {}", kind, path);
    const std::string key = fmt::format("{} {} {}", size.value_or(0), static_cast<int>(filter), faceKey);
    if (Font known = library.find(key)) return known;

    std::shared_ptr<text::Face> face = library.faces[faceKey].lock();
    if (!face) {
        const std::string context = fmt::format("{}: '{}'", call, path);
        library.faces[faceKey] = face = std::make_shared<text::Face>(load(context));
        files::reloadWhenSaved(path, face,
                               [load, context](text::Face& old) { text::Font::replaceFace(old, load(context)); });
    }
    const double ownSize = size ? *size : face->bitmap()->size;
    return library.keep(key, Font(std::make_shared<text::Font>(std::move(face), ownSize, filter, call)));
}

}  // namespace

Font Assets::font(const std::string& path, double size) { return font(path, size, {}); }

Font Assets::font(const std::string& path, double size, const FontOptions& options) {
    constexpr const char* call = "assets:font";
    return fontFrom(*impl_, call, path, std::to_string(options.index), size, options.filter,
                    [path, index = options.index](const std::string& context) {
                        return text::Face(readFontFile(path, context), index, context);
                    });
}

Font Assets::bitmapFont(const std::string& path) { return bitmapFont(path, {}); }

Font Assets::bitmapFont(const std::string& path, const FontOptions& options) {
    constexpr const char* call = "assets:bitmapFont";
    if (options.index != 0) fail("{}: index is {}, but the file holds one font; leave it out", call, options.index);
    return fontFrom(*impl_, call, path, "bitmap", {}, options.filter, [path](const std::string& context) {
        const std::string bytes = readFontFile(path, context);
        const files::Parts parts(path);
        return text::Face(text::readBmFont(bytes, context, [&](const std::string& name, std::size_t pixelsLeft) {
            const std::string page = api::pathOfNamedFile(path, name);
            return loadFontPicture(page, fmt::format("{}: its page '{}'", context, page), pixelsLeft);
        }));
    });
}

Font Assets::imageFont(const std::string& path, std::string_view characters) { return imageFont(path, characters, {}); }

Font Assets::imageFont(const std::string& path, std::string_view characters, const ImageFontOptions& options) {
    const std::string kind =
        fmt::format("image {} {} {} {} {} {}", options.spacing, options.cellWidth, options.cellHeight,
                    options.baseline ? std::to_string(*options.baseline) : "", characters.size(), characters);
    return fontFrom(*impl_, "assets:imageFont", path, kind, {}, options.filter,
                    [path, options, listed = std::string(characters)](const std::string& context) {
                        return text::Face(text::cutImageFont(
                            loadFontPicture(path, context, text::BitmapFont::maxPixels), listed, options, context));
                    });
}

Font Assets::font(double size) {
    api::FontLibrary& library = libraryOf(*impl_);
    const std::string key = fmt::format("{}", size);
    if (Font known = library.find(key)) return known;
    return library.keep(key, text::defaultFont(size, "assets:font"));
}

}  // namespace corsac
