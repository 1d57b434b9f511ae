#include "text/word_shaper.hpp"

#include <hb.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace corsac::text {

namespace {

constexpr std::size_t mostInert = 1 << 14;
constexpr char32_t fractionSlash = 0x2044, invisibleHyphen = 0xAD;

// Whether the run may be cut at the character at `index`, which both sides then have.
bool isSharedSpace(const Run& run, std::size_t index) {
    return run.paragraph[index] == ' ' && index + 1 < run.end && !continuesCluster(' ', run.paragraph[index + 1]);
}

}  // namespace

void WordShaper::study(const Run& run, RunShaper& whole) {
    lookups_.emplace(run);
    if (!lookups_->areUnderstood()) return;
    isAlphabet_ = !run.backwards && (run.script == HB_SCRIPT_LATIN || run.script == HB_SCRIPT_GREEK ||
                                     run.script == HB_SCRIPT_CYRILLIC || run.script == HB_SCRIPT_COMMON);
    scratch_.clear();
    whole.shape(run.of(std::u32string_view(U" ")), scratch_);
    const std::uint32_t glyph = run.face.glyphFor(' ');
    if (glyph != 0 && scratch_.size() == 1 && scratch_.all()[0].glyph == glyph && lookups_->isBarrier(run.face, glyph))
        space_ = scratch_.all()[0];
    // Of letters that a substitution needs together, the one that is met last is not plain. These are the commonest.
    for (const char32_t character : std::u32string_view(U" eatiosnrl")) numberOf(character, run, whole);
}

inline std::uint8_t WordShaper::numberOf(char32_t character, const Run& run, RunShaper& whole) {
    std::size_t index = character;
    if (character >= alphabetsEnd) [[unlikely]] {
        if (character - firstPunctuation >= punctuationCount) return notPlain;
        index = alphabetsEnd + (character - firstPunctuation);
    }
    if (numbers_[index] == unknown) [[unlikely]]
        numbers_[index] = addLetter(character, run, whole);
    return numbers_[index];
}

std::uint8_t WordShaper::addLetter(char32_t character, const Run& run, RunShaper& whole) {
    if (!isAlphabet_ || letters_.size() > UINT8_MAX || character == invisibleHyphen || continuesCluster(' ', character))
        return notPlain;
    scratch_.clear();
    whole.shape(run.of({&character, 1}), scratch_);
    const std::uint32_t glyph = run.face.glyphFor(character);
    if (glyph == 0 || scratch_.size() != 1 || scratch_.all()[0].glyph != glyph || !lookups_->addPlain(run.face, glyph))
        return notPlain;
    letters_.push_back({character, scratch_.all()[0], {}});
    return letters_.size() - 1;
}

WordShaper::Kerning WordShaper::kerningOf(const Letter& first, const Letter& second, const Run& run, RunShaper& whole) {
    scratch_.clear();
    whole.shape(run.of(std::array{first.character, second.character}), scratch_);
    const std::span<const ShapedGlyph> pair = scratch_.all();
    const ShapedGlyph &a = first.alone, &b = second.alone;
    const Kerning other{.state = Kerning::State::NotPlain};
    if (lookups_->startsLigature(a.glyph, b.glyph) || pair.size() != 2 || pair[0].glyph != a.glyph ||
        pair[1].glyph != b.glyph || pair[1].cluster != 1 || pair[0].offsetX != a.offsetX ||
        pair[0].offsetY != a.offsetY || pair[1].offsetY != b.offsetY)
        return other;
    const std::array added{pair[0].advance - a.advance, pair[1].advance - b.advance, pair[1].offsetX - b.offsetX};
    if (std::ranges::any_of(added, [](float units) { return std::abs(units) > INT16_MAX; })) return other;
    return {std::int16_t(added[0]), std::int16_t(added[1]), std::int16_t(added[2]), Kerning::State::Known};
}

// Adds words for as long as they are plain. Gives the run's end, or the start of the word that is not.
std::size_t WordShaper::addPlainWords(const Run& rest, bool sharesSpace, RunShaper& whole, GlyphList& glyphs) {
    const std::size_t begin = rest.begin, end = rest.end, kept = glyphs.size() - (sharesSpace ? 1 : 0);
    const char32_t* const characters = rest.paragraph.data();
    std::uint8_t previous = numberOf(characters[begin], rest, whole);
    if (previous == notPlain) return begin;
    glyphs.add(end - begin - (sharesSpace ? 1 : 0));
    ShapedGlyph* const added = &glyphs.all()[kept];
    if (!sharesSpace) added[0] = letters_[previous].alone, added[0].cluster = begin;

    std::size_t at = begin + 1;
    for (; at < end; ++at) {
        const std::uint8_t number = numberOf(characters[at], rest, whole);
        if (number == notPlain) break;
        std::vector<Kerning>& row = letters_[previous].before;
        if (row.size() <= number) [[unlikely]]
            row.resize(letters_.size());
        if (row[number].state != Kerning::State::Known) [[unlikely]] {
            if (row[number].state == Kerning::State::Unknown)
                row[number] = kerningOf(letters_[previous], letters_[number], rest, whole);
            if (row[number].state != Kerning::State::Known) break;
        }
        const Kerning kerning = row[number];
        const ShapedGlyph& alone = letters_[number].alone;
        added[at - begin - 1].advance += float(kerning.firstAdvance);
        added[at - begin] = {alone.advance + float(kerning.secondAdvance), alone.offsetX + float(kerning.secondOffset),
                             alone.offsetY, static_cast<std::uint32_t>(at), alone.glyph};
        previous = number;
    }
    if (at == end) return end;

    // Takes back the start of this word, and what that added to the space before it.
    std::size_t start = space_ ? at - 1 : begin;
    while (start > begin && !isSharedSpace(rest, start)) --start;
    if (start + 1 < at) {
        const Letter& first = letters_[numberOf(characters[start], rest, whole)];
        added[start - begin].advance -= float(first.before[numberOf(characters[start + 1], rest, whole)].firstAdvance);
    }
    glyphs.truncate(kept + start - begin + (start > begin || sharesSpace ? 1 : 0));
    return start;
}

// Gives nothing for a word that depends on the rest of its run. The result lasts until the next call.
std::optional<std::span<const ShapedGlyph>> WordShaper::shapedWord(const Run& word, RunShaper& whole) {
    const std::u32string_view text(&word.paragraph[word.begin], word.end - word.begin);
    // Letters may join those of the neighbouring runs.
    const auto isSpace = [&](std::size_t index) { return word.paragraph[index] == ' '; };
    const bool joinsNothing = isAlphabet_ || isIdeographic(word.script);
    const bool standsAlone =
        joinsNothing || ((word.begin == 0 || isSpace(word.begin) || isSpace(word.begin - 1)) &&
                         (word.end == word.paragraph.size() || isSpace(word.end - 1) || isSpace(word.end)));
    const bool isKept = standsAlone && text.size() <= WordCache::longestWord;
    if (const auto found = isKept ? words_.find(text) : std::nullopt) return found;

    scratch_.clear();
    whole.shape(word, scratch_);
    const std::span<ShapedGlyph> shaped = scratch_.all();
    // HarfBuzz numbers syllables modulo 15, and gives no circle to a stray mark whose number is that of the last one.
    const bool hasSyllables = !joinsNothing && word.script != HB_SCRIPT_ARABIC && word.script != HB_SCRIPT_HEBREW;
    if (hasSyllables && whole.addedDottedCircle(word, shaped)) return std::nullopt;
    for (ShapedGlyph& glyph : shaped) glyph.cluster -= word.begin;
    if (isKept) words_.add(text, shaped);
    return shaped;
}

bool WordShaper::addWord(const Run& word, bool sharesSpace, bool willShareSpace, RunShaper& whole, GlyphList& glyphs) {
    const std::optional<std::span<const ShapedGlyph>> found = shapedWord(word, whole);
    if (!found) return false;
    std::span<const ShapedGlyph> shaped = *found;
    const auto isSpaceAt = [&](const ShapedGlyph& glyph, std::size_t index) {
        return glyph.glyph == space_->glyph && glyph.cluster == index;
    };
    if (sharesSpace && (shaped.empty() || !isSpaceAt(shaped.front(), 0))) return false;
    if (willShareSpace && (shaped.empty() || !isSpaceAt(shaped.back(), word.end - word.begin - 1))) return false;
    if (sharesSpace) {
        ShapedGlyph& space = glyphs.all().back();
        space.advance += shaped[0].advance - space_->advance;
        space.offsetX += shaped[0].offsetX - space_->offsetX;
        space.offsetY += shaped[0].offsetY - space_->offsetY;
        shaped = shaped.subspan(1);
    }
    ShapedGlyph* added = glyphs.add(shaped.size());
    for (const ShapedGlyph& glyph : shaped) {
        *added = glyph;
        added++->cluster += word.begin;
    }
    return true;
}

// Gives null unless the character has one glyph that nothing affects. The result lasts until the next call.
const ShapedGlyph* WordShaper::inertGlyph(char32_t character, const Run& run, RunShaper& whole) {
    if (inert_.size() > mostInert) inert_.clear();
    const auto [entry, isNew] = inert_.try_emplace(character);
    if (isNew && character != invisibleHyphen && !continuesCluster(' ', character)) [[unlikely]] {
        scratch_.clear();
        whole.shape(run.of({&character, 1}), scratch_);
        const std::uint32_t glyph = run.face.glyphFor(character);
        if (glyph != 0 && scratch_.size() == 1 && scratch_.all()[0].glyph == glyph &&
            lookups_->isInert(run.face, glyph))
            entry->second = scratch_.all()[0];
    }
    return entry->second ? &*entry->second : nullptr;
}

// A piece ends with an inert character that another follows. One that is longer than that character is a word.
void WordShaper::addIdeographs(const Run& run, RunShaper& whole, GlyphList& glyphs) {
    std::optional<ShapedGlyph> last;
    for (std::size_t begin = run.begin, at = begin; at <= run.end; ++at) {
        const ShapedGlyph* found = at < run.end ? inertGlyph(run.paragraph[at], run, whole) : nullptr;
        const std::optional<ShapedGlyph> before = std::exchange(last, found ? std::optional(*found) : std::nullopt);
        if (at < run.end && !(before && last)) continue;
        if (before && at == begin + 1) {
            ShapedGlyph& added = *glyphs.add(1) = *before;
            added.cluster = begin;
        } else {
            addWord(run.part(begin, at), false, false, whole, glyphs);
        }
        begin = at;
    }
}

bool WordShaper::shape(const Run& run, RunShaper& whole, GlyphList& glyphs) {
    if (!lookups_) {
        if ((charactersSeen_ += run.end - run.begin) < warmUp) return false;
        study(run, whole);
    }
    if (!lookups_->areUnderstood()) return false;
    const auto hasFraction = [&](std::size_t begin, std::size_t end) {
        return std::u32string_view(&run.paragraph[begin], end - begin).find(fractionSlash) != std::u32string_view::npos;
    };
    if (isIdeographic(run.script)) {
        if (hasFraction(run.begin, run.end)) return false;
        addIdeographs(run, whole, glyphs);
        return true;
    }
    for (std::size_t begin = run.begin;;) {
        if (isAlphabet_) begin = addPlainWords(run.part(begin, run.end), begin > run.begin, whole, glyphs);
        if (begin == run.end) return true;
        if (!space_) return false;
        std::size_t last = begin + 1;
        while (last < run.end && !isSharedSpace(run, last)) ++last;
        const Run word = run.part(begin, std::min(last + 1, run.end));
        if (hasFraction(begin, word.end)) return false;
        if (!addWord(word, begin > run.begin, last < run.end, whole, glyphs)) return false;
        if (last == run.end) return true;
        begin = last;
    }
}

}  // namespace corsac::text
