#pragma once

// Moves a menu's focus through its rows and columns.

#include "ui/layout.hpp"

namespace corsac::ui {

enum class Direction : std::uint8_t { Up, Down, Left, Right };

// The widget that has the focus when a page is first shown, or none.
int firstFocus(const Page& page);
// The focusable item nearest to that place in the order, or none.
int nearestFocus(const Page& page, int index);
// The next or previous one in the order, round the ends. A list counts as one.
int nextFocus(const Page& page, int from, int by);
// Where the focus goes, which may be nowhere new. It may scroll instead, to show text that has no widget near.
int moveFocus(Page& page, int from, Direction direction, bool wraps, const Style& style);
// The same by a screenful, up or down.
int pageFocus(Page& page, int from, int by);

}  // namespace corsac::ui
