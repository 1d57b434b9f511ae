#include "text/layout_cache.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace corsac::text {

namespace {

std::uint32_t hashOf(std::string_view text, float width) {
    const std::uint64_t widthHash = std::bit_cast<std::uint32_t>(width) * 0x9E3779B97F4A7C15ULL >> 32;
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(text) ^ widthHash);
}

std::uint32_t count(const auto& container) { return static_cast<std::uint32_t>(container.size()); }

}  // namespace

std::optional<Layout> LayoutCache::find(std::string_view text, float width) {
    if (const std::optional<Layout> layout = young_.findNext(text, width)) return layout;
    const std::uint32_t hash = hashOf(text, width);
    if (const std::optional<Layout> layout = young_.find(hash, text, width)) return layout;
    const std::optional<Layout> layout = old_.find(hash, text, width);
    if (!layout || young_.bytes() >= generationBytes) return layout;
    return young_.add(hash, text, width, *layout);
}

Layout LayoutCache::add(std::string_view text, float width, const Layout& layout) {
    if (young_.bytes() >= generationBytes) {
        std::swap(young_, old_);
        young_.clear();
    }
    return young_.add(hashOf(text, width), text, width, layout);
}

bool LayoutCache::Generation::matches(std::uint32_t entry, std::string_view text, float width) const {
    const Entry& found = entries_[entry - 1];
    return found.width == width && std::string_view(text_.data() + found.firstByte, found.byteCount) == text;
}

std::optional<Layout> LayoutCache::Generation::findNext(std::string_view text, float width) {
    const std::uint32_t next = last_ ? entries_[last_ - 1].next : 0;
    return next && matches(next, text, width) ? std::optional(use(next)) : std::nullopt;
}

std::optional<Layout> LayoutCache::Generation::find(std::uint32_t hash, std::string_view text, float width) {
    if (slots_.empty()) return std::nullopt;
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t i = hash & mask; slots_[i].entry != 0; i = (i + 1) & mask)
        if (slots_[i].hash == hash && matches(slots_[i].entry, text, width)) return use(slots_[i].entry);
    return std::nullopt;
}

Layout LayoutCache::Generation::add(std::uint32_t hash, std::string_view text, float width, const Layout& layout) {
    if (entries_.size() * 2 >= slots_.size())
        for (const Slot slot : std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(slots_.size() * 2, 64))))
            if (slot.entry != 0) insert(slot);

    const Entry entry{count(text_),   count(text),          count(lines_), count(layout.lines),
                      count(glyphs_), count(layout.glyphs), width};
    text_ += text;
    lines_.insert(lines_.end(), layout.lines.begin(), layout.lines.end());
    glyphs_.insert(glyphs_.end(), layout.glyphs.begin(), layout.glyphs.end());
    entries_.push_back(entry);
    insert({hash, count(entries_)});
    return use(count(entries_));
}

void LayoutCache::Generation::insert(Slot slot) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t i = slot.hash & mask;
    while (slots_[i].entry != 0) i = (i + 1) & mask;
    slots_[i] = slot;
}

Layout LayoutCache::Generation::use(std::uint32_t number) {
    if (const std::uint32_t before = std::exchange(last_, number)) entries_[before - 1].next = number;
    const Entry& entry = entries_[number - 1];
    return {std::span(lines_).subspan(entry.firstLine, entry.lineCount),
            std::span(glyphs_).subspan(entry.firstGlyph, entry.glyphCount)};
}

void LayoutCache::Generation::clear() {
    std::ranges::fill(slots_, Slot{});
    entries_.clear();
    last_ = 0;
    text_.clear();
    lines_.clear();
    glyphs_.clear();
}

std::size_t LayoutCache::Generation::bytes() const {
    return entries_.size() * (sizeof(Entry) + 2 * sizeof(Slot)) + text_.size() + std::span(lines_).size_bytes() +
           std::span(glyphs_).size_bytes();
}

}  // namespace corsac::text
