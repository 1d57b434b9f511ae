// The track file, which docs/track.md describes.

#include "files/read.hpp"
#include "formats/statements.hpp"
#include "track/checks.hpp"

#include <corsac/error.hpp>

#include <algorithm>
#include <charconv>

namespace corsac::track {

namespace {

constexpr int formatVersion = 1;
constexpr std::size_t maxFileBytes = 1 << 22;
constexpr std::int64_t maxChanges = std::int64_t{256} * maxBlocks;

std::optional<Color> toColor(std::string_view text) {
    unsigned rgb = 0;
    if (text.size() != 6 || std::from_chars(text.begin(), text.end(), rgb, 16).ptr != text.end()) return {};
    return Color{(rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0};
}

class Parser {
public:
    Parser(std::string_view text, const std::string& name) : text_(text), statements_(text, name), name_(name) {}

    Track parse() && {
        if (!statements_.next() || statements_.keyword() != "corsac-track")
            fail("{}:{}: it is not a track file; start it with 'corsac-track {}'", name_,
                 std::max(statements_.line(), 1), formatVersion);
        std::optional<Track> track;
        atLine([&] { readVersion(); });
        while (statements_.next()) atLine([&] { readStatement(); });
        atLine([&] { track = builder().build(); });
        return *track;
    }

private:
    // Every message starts with a call or a keyword, whose place the file and line take.
    template <class Body>
    void atLine(const Body& body) {
        try {
            next_ = 0;
            body();
        } catch (const Error& error) {
            statements_.refuse(error.message().substr(error.message().find(": ") + 2));
        }
    }

    bool more() const { return next_ < statements_.words().size(); }
    void end() const {
        if (more())
            fail(": '{:.40}' is one word too many; remove it, or put # before a comment", statements_.words()[next_]);
    }
    std::string_view word(const char* what) {
        if (!more()) fail(": '{}' lacks {}; add it", statements_.keyword(), what);
        return statements_.words()[next_++];
    }
    double number(const char* what) {
        const std::string_view text = word(what);
        const std::optional<double> value = formats::toNumber(text);
        if (!value) fail(": '{:.40}' is not {}; write a number such as -1.5", text, what);
        return *value;
    }
    int whole(const char* what) {
        const double value = number(what);
        if (value != std::floor(value) || value < 0 || value > INT32_MAX)
            fail(": {:g} is not {}; write a whole number, 0 or more", value, what);
        return int(value);
    }
    Color color() {
        const std::string_view text = word("a colour, as in ff8800 with no #");
        const std::optional<Color> value = toColor(text);
        if (!value) fail(": '{:.40}' is not a colour; write six hexadecimal digits, as in ff8800", text);
        return *value;
    }
    // It follows another word. One written as on the web would be lost as a comment.
    Color optionalColor(const Color& absent = {}) {
        if (more()) return color();
        std::string_view rest(statements_.words().back().end(), text_.end());
        rest.remove_prefix(std::min(rest.find_first_not_of(" \t"), rest.size()));
        rest = rest.substr(0, rest.find_first_of(" \t\r\n"));
        if (rest.starts_with('#') && toColor(rest.substr(1)))
            fail(": '{}' starts a comment; remove the # of a colour, or put a space after that of a comment", rest);
        return absent;
    }
    // A number, or the name of a mark.
    Bits bits() {
        const std::string_view text = word("a mark or a number");
        if (const auto mark = std::ranges::find(options_.marks, text, &Mark::name); mark != options_.marks.end())
            return mark->bit;
        if (!formats::toNumber(text)) fail(": there is no mark called '{:.40}'; declare it above with 'mark'", text);
        --next_;
        return whole("a type");
    }

    Builder& builder() { return builder_ ? *builder_ : builder_.emplace(options_); }

    void readVersion() {
        if (const int version = whole("a version"); version != formatVersion)
            fail(": the file is of version {}, and this Corsac reads version {}; use a Corsac that reads it", version,
                 formatVersion);
        end();
    }

    void readStatement() {
        const std::string_view keyword = statements_.keyword();
        if (keyword == "straight" || keyword == "turn" || keyword == "hill") {
            readSection(keyword);
        } else if (keyword == "color") {
            const Color first = color();
            builder().setColor(first, optionalColor(first));
        } else if (keyword == "force" || keyword == "put") {
            readChange(keyword == "force");
        } else {
            readOption(keyword);
            if (builder_)
                fail(": '{}' comes after the road has begun; move it above the first colour or section", keyword);
        }
        end();
    }

    void readOption(std::string_view keyword) {
        const auto size = [&] {
            const double value = number("a size");
            requireWithin("", keyword, value, 1e-3, maxSize);
            return value;
        };
        if (keyword == "block-length") {
            options_.blockLength = size();
        } else if (keyword == "width") {
            options_.width = size();
        } else if (keyword == "taper") {
            options_.taper = size();
        } else if (keyword == "strip") {
            const double width = number("a width"), degrees = number("a roll in degrees");
            requireWithin("", "the strip's roll", degrees, -180, 180);
            options_.profile.push_back({width, degrees / 180 * pi, Bits(whole("a bit")), optionalColor()});
            completed("", {.profile = options_.profile});
        } else if (keyword == "mark") {
            const Mark mark{std::string(word("a name")), Bits(whole("a bit")), number("its left side"),
                            number("its right side"), optionalColor()};
            checkMark("", mark, options_.marks);
            options_.marks.push_back(mark);
        } else if (keyword == "property") {
            const std::string key(word("a name"));
            if (!options_.properties.emplace(key, statements_.wordsFrom(1)).second)
                fail(": the property '{:.40}' is given twice; keep one", key);
            next_ = statements_.words().size();
        } else {
            fail(
                ": there is no statement '{:.40}'; use straight, turn, hill, color, force, put, property, mark, strip, "
                "width, block-length or taper",
                keyword);
        }
    }

    void readSection(std::string_view keyword) {
        const int blocks = whole("a number of blocks");
        SectionOptions section;
        if (keyword == "turn") section.curve = number("a curve");
        if (keyword == "hill") section.rise = number("a rise");
        while (more()) {
            const std::string_view option = word("");
            if (option == "curve")
                section.curve = number("a curve");
            else if (option == "rise")
                section.rise = number("a rise");
            else if (option == "type")
                section.type = whole("a type");
            else if (option == "ease")
                section.ease = ease();
            else
                fail(": a section has no option '{:.40}'; use curve, rise, ease or type", option);
        }
        builder().straight(blocks, section);
    }

    Ease ease() {
        const std::string_view text = word("an ease");
        if (text == "none") return Ease::None;
        if (text == "linear") return Ease::Linear;
        if (text != "smooth") fail(": there is no ease '{:.40}'; use none, linear or smooth", text);
        return Ease::Smooth;
    }

    void readChange(bool replaces) {
        const Bits changed = bits();
        int skip = 0, count = 1;
        while (more()) {
            const std::string_view option = word("");
            if (option != "after" && option != "for") fail(": there is no option '{:.40}'; use after or for", option);
            (option == "after" ? skip : count) = whole("a number of blocks");
        }
        replaces ? builder().force(changed, skip, count) : builder().put(changed, skip, count);
        if ((changes_ += count) > maxChanges)
            fail(": force and put have changed over {} blocks, which is the limit; remove repeated lines", maxChanges);
    }

    std::string_view text_;
    formats::Statements statements_;
    const std::string& name_;
    std::size_t next_ = 0;
    std::int64_t changes_ = 0;
    Options options_;
    std::optional<Builder> builder_;
};

}  // namespace

Track parse(std::string_view text, const std::string& name) {
    if (text.size() > maxFileBytes) fail("{}: it is over the limit of 4 MiB for a track file; check its name", name);
    return Parser(text, name).parse();
}

Track load(const std::string& path) {
    const std::optional<std::string> text = files::read(path);
    if (!text) fail("track.load: cannot open '{}': {}", path, files::whyUnreadable(path));
    return parse(*text, path);
}

}  // namespace corsac::track
