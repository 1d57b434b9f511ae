// AngelCode's BMFont. Its three encodings hold the same records, each of which is a tag with named fields.

#include "base/fail.hpp"
#include "base/packing.hpp"
#include "text/bitmap_font.hpp"

#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

namespace corsac::text {

namespace {

constexpr const char* exportAgain = "export the font again";
constexpr int maxOffset = 32767, lastCharacter = 0x10FFFF;

std::string_view withoutLead(std::string_view bytes) {
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
    return bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n"), bytes.size()));
}

bool isUtf16(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

struct Field {
    std::string_view name, text;
    std::optional<double> number;  // in the binary encoding
};

class BmFontReader {
public:
    explicit BmFontReader(const std::string& context) : context_(context) {}

    void readText(std::string_view text) {
        for (place_ = 1; !text.empty(); ++place_) {
            const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
            readLine(text.substr(0, end));
            text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        }
    }

    void readXml(std::string text) {
        // Some tools do not escape the character that they name.
        const std::string_view quote = R"(letter=""")";
        for (std::size_t at = text.find(quote); at != std::string::npos; at = text.find(quote, at))
            text[at + quote.size() - 2] = '?';
        // Its own nodes take some twenty times the bytes that they stand for.
        if (std::cmp_greater(std::ranges::count(text, '<') + std::ranges::count(text, '='),
                             4 * BitmapFont::maxKernings))
            fail("{}: it has over {} tags and fields, which is the limit; export fewer characters", context_,
                 4 * BitmapFont::maxKernings);
        pugi::xml_document document;
        const pugi::xml_parse_result result =
            document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
        std::size_t counted = 0;
        const auto moveTo = [&](std::ptrdiff_t offset) {
            for (; std::cmp_less(counted, offset) && counted < text.size(); ++counted)
                place_ += text[counted] == '\n' ? 1 : 0;
        };
        place_ = 1;
        if (!result)
            moveTo(result.offset), refuse(fmt::format("the XML is not well formed ({})", result.description()));
        const auto read = [&](const pugi::xml_node& node) {
            moveTo(node.offset_debug());
            fields_.clear();
            for (const pugi::xml_attribute& attribute : node.attributes())
                fields_.push_back({attribute.name(), attribute.value()});
            add(node.name());
        };
        for (const pugi::xml_node& node : document.child("font")) {
            read(node);
            for (const pugi::xml_node& child : node) read(child);
        }
    }

    void readBinary(std::string_view bytes) {
        unit_ = "byte";
        Unpacker file(bytes.substr(3));
        if (const std::uint64_t version = file.takeFixed(1); version != 3)
            fail("{}: it is in version {} of the binary format; export it in version 3, or as text", context_, version);
        while (!file.rest().empty()) {
            place_ = bytes.size() - file.rest().size();
            const std::uint64_t type = file.takeFixed(1);
            Unpacker block(file.takeBytes(file.takeFixed(4)));
            if (file.failed()) refuse("the file is cut short");
            const std::size_t end = bytes.size() - file.rest().size();
            // A negative count of bytes is for a signed number.
            const auto record = [&](const char* tag, std::initializer_list<std::pair<const char*, int>> layout) {
                place_ = end - block.rest().size();
                fields_.clear();
                for (const auto& [name, size] : layout) {
                    const int unused = 64 - 8 * std::abs(size);
                    const std::uint64_t bits = block.takeFixed(std::abs(size));
                    fields_.push_back(
                        {name,
                         {},
                         size > 0 ? double(bits) : double(static_cast<std::int64_t>(bits << unused) >> unused)});
                }
                if (block.failed()) refuse(fmt::format("a record of \"{}\" is cut short", tag));
                add(tag);
            };
            if (type == 1) record("info", {{"size", -2}});
            if (type == 2)
                record("common",
                       {{"lineHeight", 2}, {"base", 2}, {"scaleW", 2}, {"scaleH", 2}, {"pages", 2}, {"flags", 1}});
            for (int id = 0; type == 3 && !block.rest().empty(); ++id) {
                const std::string_view name = block.takeBytes(block.rest().find('\0'));
                block.takeBytes(1);
                if (block.failed()) refuse("a page's name has no end");
                fields_ = {{"id", {}, id}, {"file", name}};
                add("page");
            }
            while (type == 4 && !block.rest().empty())
                record("char", {{"id", -4},
                                {"x", 2},
                                {"y", 2},
                                {"width", 2},
                                {"height", 2},
                                {"xoffset", -2},
                                {"yoffset", -2},
                                {"xadvance", -2},
                                {"page", 1},
                                {"chnl", 1}});
            while (type == 5 && !block.rest().empty())
                record("kerning", {{"first", -4}, {"second", -4}, {"amount", -2}});
        }
    }

    BitmapFont finish(const std::function<Pixels(const std::string&, std::size_t)>& loadPage) {
        if (font_.lineHeight == 0)
            fail("{}: it has no record \"common\", so it is not a BMFont file or is damaged; {}", context_,
                 exportAgain);
        if (font_.numbers.empty()) fail("{}: it has no characters; {} with some", context_, exportAgain);
        if (font_.size == 0) font_.size = std::min(font_.lineHeight, BitmapFont::maxSize);

        std::map<int, int> loaded;  // by the file's id
        std::size_t pixelsLeft = BitmapFont::maxPixels;
        for (std::size_t i = 0; i < font_.glyphs.size(); ++i) {
            BitmapFont::Glyph& glyph = font_.glyphs[i];
            if (glyph.width == 0 || glyph.height == 0) continue;
            place_ = places_[i];
            const auto name = pageNames_.find(glyph.page);
            if (name == pageNames_.end())
                refuse(fmt::format("the character is on page {}, which the file does not name", glyph.page));
            const auto [entry, isNew] = loaded.emplace(glyph.page, font_.pages.size());
            if (isNew) pixelsLeft -= font_.pages.emplace_back(loadPage(name->second, pixelsLeft)).rgba.size() / 4;
            fit(glyph, font_.pages[glyph.page = entry->second], name->second);
        }
        const bool isPacked =
            packed_ && std::ranges::any_of(font_.glyphs, [](const auto& glyph) { return glyph.channel >= 0; });
        for (BitmapFont::Glyph& glyph : font_.glyphs) glyph.channel = isPacked ? glyph.channel : -1;
        for (std::size_t i = 0; i < font_.pages.size() && !isPacked; ++i) makeCoverage(font_.pages[i]);
        return std::move(font_);
    }

private:
    [[noreturn]] void refuse(const std::string& cause) const {
        fail("{}, {} {}: {}; {}", context_, unit_, place_, cause, exportAgain);
    }

    // A quoted value ends at a quote that a space or the line's end follows, since tools write letter=""" too.
    void readLine(std::string_view line) {
        const auto takeUntil = [&](std::size_t end) {
            const std::string_view taken = line.substr(0, end);
            line = line.substr(taken.size());
            return taken;
        };
        takeUntil(line.find_first_not_of(" \t"));
        const std::string_view tag = takeUntil(line.find_first_of(" \t"));
        fields_.clear();
        while (takeUntil(line.find_first_not_of(" \t")), !line.empty() && fields_.size() < 64) {
            Field& field = fields_.emplace_back(Field{takeUntil(line.find_first_of("= \t"))});
            if (!line.starts_with('=')) continue;
            takeUntil(1);
            if (!line.starts_with('"')) {
                field.text = takeUntil(line.find_first_of(" \t"));
                continue;
            }
            std::size_t end = line.find('"', 1);
            while (end < line.size() - 1 && line[end + 1] != ' ' && line[end + 1] != '\t')
                end = line.find('"', end + 1);
            field.text = takeUntil(end).substr(1);
            takeUntil(1);
        }
        add(tag);
    }

    const Field* find(std::string_view name) const {
        const auto found = std::ranges::find(fields_, name, &Field::name);
        return found == fields_.end() ? nullptr : &*found;
    }

    // Tools that scale a font write fractions.
    double real(const char* name, int least, int most, std::optional<double> fallback = {}) const {
        const Field* field = find(name);
        if (!field && fallback) return *fallback;
        if (!field) refuse(fmt::format("\"{}\" is missing", name));
        double value = field->number.value_or(0);
        const std::string_view text = field->text.substr(field->text.starts_with('+') ? 1 : 0);
        if (!field->number) {
            const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
            if (problem != std::errc() || end != text.data() + text.size())
                refuse(fmt::format("\"{}\" is not a number", name));
        }
        if (!(value >= least && value <= most))
            refuse(fmt::format("\"{}\" is {}, and not from {} to {}", name, value, least, most));
        return value;
    }

    int whole(const char* name, int least, int most, std::optional<double> fallback = {}) const {
        return static_cast<int>(std::lround(real(name, least, most, fallback)));
    }

    void add(std::string_view tag) {
        if (tag == "char") {
            addCharacter();
        } else if (tag == "kerning") {
            const int first = whole("first", -1, lastCharacter), second = whole("second", -1, lastCharacter);
            if (font_.kernings.size() >= BitmapFont::maxKernings)
                refuse(fmt::format("there are over {} kernings, which is the limit", BitmapFont::maxKernings));
            font_.kernings[BitmapFont::pairOf(first, second)] =
                static_cast<float>(real("amount", -maxOffset, maxOffset));
        } else if (tag == "info") {
            // It is negative where it gives the height of the characters, and not of their cells.
            font_.size = std::abs(whole("size", -BitmapFont::maxSize, BitmapFont::maxSize, 0));
        } else if (tag == "common") {
            font_.lineHeight = whole("lineHeight", 1, maxOffset);
            font_.base = whole("base", -maxOffset, maxOffset, font_.lineHeight);
            // The format numbers its bits from the top, and tools take that either way.
            packed_ = whole("packed", 0, 1, 0) == 1 || (whole("flags", 0, 255, 0) & 0x81) != 0;
        } else if (tag == "page") {
            const Field* file = find("file");
            if (!file || file->text.empty()) refuse("the page names no file");
            pageNames_[whole("id", 0, BitmapFont::maxPages - 1, double(pageNames_.size()))] = file->text;
        } else if (tag == "distanceField") {
            fail("{}, {} {}: its pages are distance fields; export plain pictures, or load the TrueType font", context_,
                 unit_, place_);
        }
    }

    void addCharacter() {
        constexpr int side = BitmapFont::maxPageSide;
        constexpr std::array channelBits = {4, 2, 1, 8};  // of red, green, blue and alpha
        const int id = whole("id", -1, lastCharacter);
        const auto* channel = std::ranges::find(channelBits, whole("chnl", 0, 255, 15));
        const BitmapFont::Glyph glyph{whole("x", -side, side),
                                      whole("y", -side, side),
                                      whole("width", 0, side),
                                      whole("height", 0, side),
                                      whole("xoffset", -maxOffset, maxOffset, 0),
                                      whole("yoffset", -maxOffset, maxOffset, 0),
                                      static_cast<float>(real("xadvance", -maxOffset, maxOffset)),
                                      whole("page", -1, BitmapFont::maxPages - 1, 0),
                                      channel == channelBits.end() ? -1
                                                                   : static_cast<int>(channel - channelBits.begin())};
        if (font_.glyphs.size() > BitmapFont::maxGlyphs)
            refuse(fmt::format("there are over {} characters, which is the limit", BitmapFont::maxGlyphs));
        if (id < 0) {
            font_.glyphs[0] = glyph;
            places_[0] = place_;
        } else {
            font_.numbers[id] = static_cast<std::uint16_t>(font_.glyphs.size());
            font_.glyphs.push_back(glyph);
            places_.push_back(place_);
        }
    }

    // Padding takes some tools' glyphs a little over the edge.
    void fit(BitmapFont::Glyph& glyph, const Pixels& page, const std::string& name) const {
        constexpr int slack = 4;
        if (std::min({glyph.x, glyph.y, page.width - glyph.x - glyph.width, page.height - glyph.y - glyph.height}) <
            -slack)
            refuse(fmt::format("the character is {}x{} at {}, {}, which is outside the {}x{} page \"{}\"", glyph.width,
                               glyph.height, glyph.x, glyph.y, page.width, page.height, name.substr(0, 200)));
        const auto clip = [](int& start, int& length, int& offset, int most) {
            const int from = std::clamp(start, 0, most);
            length = std::clamp(start + length, 0, most) - from;
            offset += from - std::exchange(start, from);
        };
        clip(glyph.x, glyph.width, glyph.left, page.width);
        clip(glyph.y, glyph.height, glyph.top, page.height);
    }

    // The file's word on its channels is often wrong, so this goes by the pixels. An 8-bit page is white on opaque
    // black, and a 32-bit one may have the coverage in all four channels.
    static void makeCoverage(Pixels& page) {
        bool isGrey = true, isOpaque = true, repeatsAlpha = true;
        for (std::size_t i = 0; i < page.rgba.size() && isGrey; i += 4) {
            const std::uint8_t* pixel = &page.rgba[i];
            isGrey = pixel[0] == pixel[1] && pixel[0] == pixel[2];
            isOpaque &= pixel[3] == 255;
            repeatsAlpha &= pixel[0] == pixel[3];
        }
        if (!isGrey || !(isOpaque || repeatsAlpha)) return premultiply(page);
        for (std::size_t i = 0; i < page.rgba.size(); i += 4) page.rgba[i + 3] = page.rgba[i];
    }

    const std::string& context_;
    const char* unit_ = "line";
    std::size_t place_ = 0;
    std::vector<Field> fields_;  // of the record that is being read

    BitmapFont font_;
    std::vector<std::size_t> places_{0};  // of each glyph
    std::map<int, std::string> pageNames_;
    bool packed_ = false;
};

// Only a page's name can be beyond ASCII, and pugixml has the conversion.
std::string fromUtf16(std::string_view bytes) {
    const std::size_t high = bytes[0] == '\xFE' ? 0 : 1;
    std::wstring wide;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2)
        wide += static_cast<wchar_t>(std::uint8_t(bytes[i + high]) << 8 | std::uint8_t(bytes[i + 1 - high]));
    return pugi::as_utf8(wide);
}

}  // namespace

bool isBmFont(std::string_view bytes) {
    const std::string_view text = withoutLead(bytes);
    return text.starts_with("BMF") || text.starts_with("info ") ||
           (text.starts_with('<') && text.substr(0, 256).find("<font") != std::string_view::npos);
}

BitmapFont readBmFont(std::string_view bytes, const std::string& context,
                      const std::function<Pixels(const std::string&, std::size_t)>& loadPage) {
    if (bytes.size() > BitmapFont::maxFileBytes)
        fail("{}: it is {} bytes, over the limit of {} MiB; export fewer characters", context, bytes.size(),
             BitmapFont::maxFileBytes >> 20);
    const std::string converted = isUtf16(bytes) ? fromUtf16(bytes) : "";
    if (isUtf16(bytes)) bytes = converted;
    BmFontReader reader(context);
    if (bytes.starts_with("BMF"))
        reader.readBinary(bytes);
    else if (withoutLead(bytes).starts_with('<'))
        reader.readXml(std::string(bytes));
    else if (withoutLead(bytes).starts_with('{'))
        fail("{}: it is JSON; export the font as text, XML or binary", context);
    else
        reader.readText(bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    return reader.finish(loadPage);
}

}  // namespace corsac::text
