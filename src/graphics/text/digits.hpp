#pragma once

#include "text/layout.hpp"

#include <array>
#include <optional>

namespace corsac::text {

// Most of the text that changes in a game is numbers. In most fonts one digit can take another's place with no other
// change, so strings that differ only in their digits can share a layout.
class Digits {
public:
    // `text` with each digit made a zero, if it has any and that is safe; else `text`. It lasts until the next call.
    std::string_view zeroed(std::string_view text, Faces faces);
    // Puts the digits back into the layout of what `zeroed` last gave. Likewise.
    Layout restored(const Layout& layout);

private:
    bool areAlike(Faces faces);

    std::optional<bool> alike_;  // found when it first matters
    std::array<std::uint16_t, 10> glyphs_{};
    std::string zeroed_;
    std::vector<std::uint16_t> taken_;  // the text's digits, and spare room
    bool changed_ = false;
    std::vector<PlacedGlyph> restored_;
};

}  // namespace corsac::text
