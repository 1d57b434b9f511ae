#include "text/rich.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

namespace corsac::text {

namespace {

// As in LayoutCache, there are two generations, and what is still drawn moves to the young one.
class RichCache {
public:
    const RichLayout* find(const std::string& key) {
        if (const auto found = young_.find(key); found != young_.end()) return &found->second;
        auto node = old_.extract(key);
        return node ? &add(key, std::move(node.mapped())) : nullptr;
    }

    const RichLayout& add(const std::string& key, RichLayout layout) {
        if (bytes_ >= LayoutCache::generationBytes) old_ = std::exchange(young_, {}), bytes_ = 0;
        bytes_ += sizeof(RichLayout) + 128 + key.size() + std::span(layout.rows).size_bytes() +
                  std::span(layout.runs).size_bytes() + std::span(layout.glyphs).size_bytes() +
                  std::span(layout.ordinals).size_bytes() + std::span(layout.characters).size_bytes();
        return young_.emplace(key, std::move(layout)).first->second;
    }

private:
    std::unordered_map<std::string, RichLayout> young_, old_;
    std::size_t bytes_ = 0;
};

void addBytes(std::string& key, const auto& value) { key.append(reinterpret_cast<const char*>(&value), sizeof value); }

// A face gets a new id when it is reloaded.
void addFont(std::string& key, const Font& font) {
    addBytes(key, std::array{font.size(), double(font.filter()), double(font.faces().size())});
    for (const std::shared_ptr<Face>& face : font.faces()) addBytes(key, face->id());
}

// All that the layout depends on, which the colours are not.
void makeKey(std::string& key, Font& base, std::span<const TextSpan> spans, const TextOptions& options,
             const char* call) {
    key.clear();
    addBytes(key, std::array{options.size.value_or(base.size()), options.width.value_or(HUGE_VAL), options.lineHeight});
    addFont(key, base);
    for (const TextSpan& span : spans) {
        addBytes(key, static_cast<std::uint32_t>(span.text.size() << 2 | (span.size ? 2 : 0) | (span.font ? 1 : 0)));
        key += span.text;
        if (span.size) addBytes(key, *span.size);
        if (span.font) addFont(key, fontOf(span, base, call));
    }
}

struct SpanMetrics {
    double ascent = 0, descent = 0, lineStep = 0;
};

SpanMetrics metricsOf(Font& font, double size, const TextOptions& options, const char* call) {
    const Block line = font.typeset({}, {.size = size, .lineHeight = options.lineHeight}, call);
    return {line.ascent, line.height - line.ascent, line.lineStep};
}

class RichSetter {
public:
    RichSetter(Font& base, std::span<const TextSpan> spans, const TextOptions& options, const char* call)
        : options_(options), own_(metricsOf(base, options.size.value_or(base.size()), options, call)) {
        result_.size = options.size.value_or(base.size());
        faces_.assign(base.faces().begin(), base.faces().end());
        std::vector<std::pair<const Font*, std::size_t>> firstFaces = {{&base, 0}};
        for (const TextSpan& span : spans) {
            Font& font = fontOf(span, base, call);
            auto known = std::ranges::find(firstFaces, &font, &std::pair<const Font*, std::size_t>::first);
            if (known == firstFaces.end()) {
                known = firstFaces.insert(known, {&font, faces_.size()});
                faces_.insert(faces_.end(), font.faces().begin(), font.faces().end());
                if (faces_.size() > UINT8_MAX)
                    fail("{}: the spans' fonts have over {} typefaces with their fallbacks, which is the limit; split "
                         "the text",
                         call, UINT8_MAX);
            }
            const double size = sizeOf(span, base, options);
            metrics_.push_back(&font == &base && !span.size ? own_ : metricsOf(font, size, options, call));
            Styled style{static_cast<std::uint8_t>(known->second), static_cast<std::uint8_t>(font.faces().size()),
                         false, static_cast<float>(std::clamp(size / result_.size, 1e-9, 1e9))};
            style.startsRun = !ranges_.empty() && (style.firstFace != ranges_.back().style.firstFace ||
                                                   style.scale != ranges_.back().style.scale);
            text_ += span.text;
            ranges_.push_back({text_.size(), style});
        }
    }

    RichLayout set() {
        static thread_local Typesetter typesetter;
        const auto width =
            static_cast<float>(options_.width ? std::min(*options_.width / result_.size, 1e30) : HUGE_VAL);
        const Layout layout = typesetter.layOut(text_, faces_, width, ranges_, details_);
        std::uint32_t span = 0, ordinal = 0;
        for (const PlacedCharacter& character : details_.characters) {
            while (!character.continues && character.start >= ranges_[span].end) ++span;
            ordinal += character.continues ? 0 : 1;
            owners_.push_back({span, ordinal - 1});
        }
        addRows(layout);
        addRuns(layout);
        result_.byteCount = text_.size();
        result_.characters = std::move(details_.characters);
        return std::move(result_);
    }

private:
    struct Owner {
        std::uint32_t span, ordinal;
    };

    // A line is as high as its highest character. The one after a last line end is as that.
    void addRows(const Layout& layout) {
        std::vector<std::optional<SpanMetrics>> lines(layout.lines.size());
        for (std::size_t i = 0; i < owners_.size(); ++i) {
            const SpanMetrics& own = metrics_[owners_[i].span];
            std::optional<SpanMetrics>& line = lines[details_.characters[i].line];
            const SpanMetrics other = line.value_or(own);
            line = {std::max(own.ascent, other.ascent), std::max(own.descent, other.descent),
                    std::max(own.lineStep, other.lineStep)};
        }
        SpanMetrics above = own_;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            const SpanMetrics line = lines[i].value_or(above);
            const double baseline = i == 0 ? line.ascent
                                           : result_.rows.back().baseline + above.lineStep +
                                                 (line.ascent - above.ascent) * options_.lineHeight;
            result_.rows.push_back({layout.lines[i].width * result_.size, baseline, line.ascent, line.descent});
            result_.height = baseline + line.descent;
            above = line;
        }
    }

    void addRuns(const Layout& layout) {
        std::uint32_t at = 0;
        for (std::uint32_t row = 0; row < layout.lines.size(); ++row) {
            for (const std::uint32_t end = at + layout.lines[row].glyphCount; at < end; ++at) {
                const Owner owner = owners_[details_.ofGlyphs[at]];
                const Styled& style = ranges_[owner.span].style;
                std::vector<RichLayout::Run>& runs = result_.runs;
                if (runs.empty() || runs.back().row != row || runs.back().span != owner.span)
                    runs.push_back({row, owner.span, at, 0});
                ++runs.back().glyphCount;
                const PlacedGlyph& glyph = layout.glyphs[at];
                result_.glyphs.push_back({glyph.x / style.scale, glyph.y / style.scale, glyph.glyph,
                                          static_cast<std::uint8_t>(glyph.face - style.firstFace)});
                result_.ordinals.push_back(owner.ordinal);
            }
        }
    }

    const TextOptions& options_;
    SpanMetrics own_;
    std::string text_;
    std::vector<std::shared_ptr<Face>> faces_;
    std::vector<StyledRange> ranges_;   // one for each span
    std::vector<SpanMetrics> metrics_;  // likewise
    Details details_;
    std::vector<Owner> owners_;  // one for each of its characters
    RichLayout result_;
};

}  // namespace

Font& fontOf(const TextSpan& span, Font& base, const char* call) {
    return span.font ? Font::of(*span.font, call) : base;
}

// A font of its own grows and shrinks with the rest of the text.
double sizeOf(const TextSpan& span, const Font& base, const TextOptions& options) {
    const double size = options.size.value_or(base.size());
    return span.size.value_or(span.font && *span.font ? span.font->data()->size() * size / base.size() : size);
}

const RichLayout& typesetRich(Font& base, std::span<const TextSpan> spans, const TextOptions& options,
                              const char* call) {
    if (spans.size() > maxSpans)
        fail("{}: there are {} spans, over the limit of {}; split the text", call, spans.size(), maxSpans);
    std::size_t bytes = 0;
    for (const TextSpan& span : spans) bytes += span.text.size();
    checkText(bytes, options, call);

    static thread_local RichCache cache;
    static thread_local std::string key;
    makeKey(key, base, spans, options, call);
    if (const RichLayout* known = cache.find(key)) return *known;
    return cache.add(key, RichSetter(base, spans, options, call).set());
}

}  // namespace corsac::text
