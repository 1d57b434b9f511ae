#include "base/fail.hpp"
#include "base/spelling.hpp"
#include "text/rich.hpp"

#include <algorithm>
#include <charconv>

namespace corsac::text {

namespace {

// "#fc0", "#fc08", "#ffcc00" or "#ffcc0088".
std::optional<Color> parseHexColor(std::string_view text) {
    if (!text.starts_with('#')) return std::nullopt;
    text.remove_prefix(1);
    const std::size_t digits = text.size() <= 4 ? 1 : 2;
    if (text.size() != 3 * digits && text.size() != 4 * digits) return std::nullopt;
    std::array<double, 4> channels = {1, 1, 1, 1};
    for (std::size_t i = 0; i * digits < text.size(); ++i) {
        unsigned value = 0;
        const char* start = text.data() + i * digits;
        if (std::from_chars(start, start + digits, value, 16).ptr != start + digits) return std::nullopt;
        channels[i] = value / (digits == 1 ? 15.0 : 255.0);
    }
    return Color{channels[0], channels[1], channels[2], channels[3]};
}

class MarkupReader {
public:
    MarkupReader(std::string_view source, const std::map<std::string, std::string>& values,
                 const std::map<std::string, TextStyle>& styles)
        : source_(source), values_(values), styles_(styles) {}

    std::vector<TextSpan> read() {
        while (at_ < source_.size()) {
            const std::size_t special = std::min(source_.find_first_of("[{", at_), source_.size());
            add(source_.substr(at_, special - at_));
            if ((at_ = special) == source_.size()) break;
            const char bracket = source_[at_];
            if (at_ + 1 < source_.size() && source_[at_ + 1] == bracket) {
                add({&bracket, 1});
                at_ += 2;
                continue;
            }
            const std::size_t end = source_.find(bracket == '[' ? ']' : '}', at_);
            if (end == std::string_view::npos)
                refuse(fmt::format("\"{0}\" is not closed; for the character itself, write \"{0}{0}\"", bracket));
            const std::string_view inside = source_.substr(at_ + 1, end - at_ - 1);
            bracket == '[' ? takeTag(inside) : add(named(values_, "value", inside));
            at_ = end + 1;
        }
        return std::move(spans_);
    }

private:
    struct Open {
        std::string_view name;
        TextStyle style;
    };

    [[noreturn]] void refuse(const std::string& problem) const {
        fail("text.markup: at byte {}, {}", at_ + 1, problem);
    }

    template <class Value>
    const Value& named(const std::map<std::string, Value>& known, const char* what, std::string_view name) const {
        if (const auto found = known.find(std::string(name)); found != known.end()) return found->second;
        name = name.substr(0, 64);
        for (const auto& entry : known)
            if (remoteness(name, entry.first) < 1)
                refuse(fmt::format(R"(there is no {} called "{}"; did you mean "{}"?)", what, name, entry.first));
        refuse(fmt::format(
            R"(there is no {0} called "{1}"; pass it among the {0}s, or write "{2}{2}" for the character itself)", what,
            name, source_[at_]));
    }

    void add(std::string_view text) {
        if (text.empty()) return;
        if ((bytes_ += text.size()) > maxTextBytes)
            refuse(fmt::format("the text is over the limit of {} bytes; split it", maxTextBytes));
        const TextStyle& style = open_.back().style;
        if (spans_.empty() || spans_.back().color != style.color || spans_.back().size != style.size ||
            spans_.back().font != style.font)
            spans_.push_back({{}, style.color, style.size, style.font});
        spans_.back().text += text;
    }

    void takeTag(std::string_view tag) {
        if (tag.starts_with('/')) {
            if (open_.size() == 1 || (tag != "/" && tag.substr(1) != open_.back().name))
                refuse(
                    fmt::format("[{}] does not end the last tag that is open; end tags in the opposite order, with [/]",
                                tag.substr(0, 64)));
            return open_.pop_back();
        }
        const std::string_view name = tag.substr(0, tag.find('=')),
                               value = tag.substr(std::min(name.size() + 1, tag.size()));
        TextStyle style = open_.back().style;
        if (name == "color" && name != tag) {
            style.color = parseHexColor(value);
            if (!style.color)
                refuse(fmt::format("\"{}\" is not a colour; write one as #fc0 or #ffcc00, or name a style",
                                   value.substr(0, 64)));
        } else if (name == "size" && name != tag) {
            double size = 0;
            if (std::from_chars(value.data(), value.data() + value.size(), size).ptr != value.data() + value.size() ||
                !(size > 0 && size <= maxFontSize))
                refuse(fmt::format("\"{}\" is not a size; write a number above 0", value.substr(0, 64)));
            style.size = size;
        } else {
            const TextStyle& added = named(styles_, "style", tag);
            style = {added.color ? added.color : style.color, added.size ? added.size : style.size,
                     added.font ? added.font : style.font};
        }
        open_.push_back({name, style});
    }

    std::string_view source_;
    const std::map<std::string, std::string>& values_;
    const std::map<std::string, TextStyle>& styles_;
    std::size_t at_ = 0, bytes_ = 0;
    std::vector<Open> open_{1};
    std::vector<TextSpan> spans_;
};

}  // namespace

std::vector<TextSpan> markup(std::string_view source, const std::map<std::string, std::string>& values,
                             const std::map<std::string, TextStyle>& styles) {
    if (source.size() > maxTextBytes)
        fail("text.markup: the text is {} bytes, over the limit of {}; split it", source.size(), maxTextBytes);
    return MarkupReader(source, values, styles).read();
}

}  // namespace corsac::text
