#pragma once

// Gives each widget its box, and says where the parts of a widget are.

#include "ui/menu.hpp"

namespace corsac::ui {

// The theme, with its fonts settled.
struct Style {
    float widthOf(std::string_view text, double size) const {
        return text.empty() ? 0 : static_cast<float>(font.measure(text, {.size = size}).width);
    }
    float widthOf(std::string_view text) const { return widthOf(text, theme.textSize); }
    // Between a widget's edge and its text.
    float inset() const { return static_cast<float>(theme.textSize * 0.8); }
    float fieldSize() const { return static_cast<float>(theme.textSize * 0.92); }
    float smallSize() const { return static_cast<float>(theme.textSize * 0.8); }

    Theme theme;
    Font font, titleFont;
};

// Sets the sizes.
void measure(Menu& menu, const Style& style);
// Sets the positions, from the sizes and how far each scroll has gone.
void place(Menu& menu, const Style& style);
enum class Reveal : std::uint8_t { Smoothly, AtOnce, AtOnceInParent };
// Scrolls so that an item shows.
void reveal(Page& page, int index, const Style& style, Reveal how);
// False if it is at that end already.
bool scrollBy(Item& scroll, float distance);
float scrollRange(const Item& scroll);

// What stands beside the label.
Box controlOf(const Item& item, const Style& style);
// What a slider's knob moves along.
Box trackOf(const Item& item, const Style& style);
// Where a field's text shows.
Box entryOf(const Item& item, const Style& style);
// The strip that a scroll's thumb moves in, and the thumb.
Box gutterOf(const Page& page, int index, const Style& style);
Box thumbOf(const Page& page, int index, const Style& style);

}  // namespace corsac::ui
