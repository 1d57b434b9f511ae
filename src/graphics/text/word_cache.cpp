#include "text/word_cache.hpp"

#include <algorithm>
#include <utility>

namespace corsac::text {

namespace {

// Of glyphs, and of characters.
constexpr std::size_t mostKept = 1 << 16;

std::uint32_t hashOfWord(std::u32string_view word) {
    std::uint64_t hash = 0;
    for (const char32_t character : word) hash = (hash + character + 1) * 0x9E3779B97F4A7C15ULL;
    return hash >> 32;
}

}  // namespace

std::optional<std::span<const ShapedGlyph>> WordCache::find(std::u32string_view word) const {
    if (slots_.empty()) return std::nullopt;
    const std::uint32_t hash = hashOfWord(word);
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t i = hash & mask; slots_[i].length != 0; i = (i + 1) & mask) {
        const Slot& slot = slots_[i];
        if (slot.hash == hash && std::u32string_view(&characters_[slot.firstCharacter], slot.length) == word)
            return std::span(glyphs_).subspan(slot.firstGlyph, slot.glyphCount);
    }
    return std::nullopt;
}

void WordCache::add(std::u32string_view word, std::span<const ShapedGlyph> glyphs) {
    if (glyphs.size() >= mostKept) return;
    if (std::max(characters_.size(), glyphs_.size()) > mostKept) *this = {};
    if (2 * ++count_ > slots_.size())
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::max<std::size_t>(2 * slots_.size(), 64))))
            if (slot.length != 0) insert(slot);
    insert({hashOfWord(word), std::uint32_t(characters_.size()), std::uint32_t(glyphs_.size()),
            std::uint16_t(word.size()), std::uint16_t(glyphs.size())});
    characters_ += word;
    glyphs_.insert(glyphs_.end(), glyphs.begin(), glyphs.end());
}

void WordCache::insert(const Slot& slot) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t i = slot.hash & mask;
    while (slots_[i].length != 0) i = (i + 1) & mask;
    slots_[i] = slot;
}

}  // namespace corsac::text
