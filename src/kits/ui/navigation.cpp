#include "ui/navigation.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::ui {

namespace {

bool isVertical(Direction direction) { return direction == Direction::Up || direction == Direction::Down; }
int signOf(Direction direction) { return direction == Direction::Up || direction == Direction::Left ? -1 : 1; }

// The item of a list that is selected, if `index` is a list.
int selectedIn(const Page& page, int index) {
    if (page.items[index].kind != Kind::Scroll) return none;
    for (int i = index + 1; i < page.items[index].end && page.items[i].kind == Kind::Item; ++i)
        if (page.items[i].on) return i;
    return none;
}

// The widget that is met first on coming into an item from `origin`.
int enter(Page& page, int index, Direction direction, Vec2 origin) {
    while (!page.items[index].focusable) {
        if (const int selected = selectedIn(page, index); selected != none) return selected;
        const bool across = page.items[index].kind == Kind::Row;
        int best = none;
        double least = HUGE_VAL;
        page.forChildren(index, [&](const Item& child, int at) {
            const Vec2 gap = child.box.center() - origin;
            const double cost =
                across != isVertical(direction) ? at * signOf(direction) : std::abs(across ? gap.x : gap.y);
            if (child.holdsFocusable && cost < least - 0.5) best = at, least = cost;
        });
        index = best;
    }
    return index;
}

int siblingOf(Page& page, int index, int by) {
    int found = none;
    page.forChildren(page.items[index].parent, [&](const Item& child, int at) {
        if (child.holdsFocusable && (by < 0 ? at < index : at > index && found == none)) found = at;
    });
    return found;
}

int scrollAround(const Page& page, int index) {
    while (index != none && page.items[index].kind != Kind::Scroll) index = page.items[index].parent;
    return index;
}

// The nearest item in that direction from `from`, which need not be a widget.
int neighbourOf(Page& page, int from, Direction direction, Vec2 origin) {
    for (int at = from; at != root; at = page.items[at].parent) {
        if ((page.items[page.items[at].parent].kind == Kind::Row) == isVertical(direction)) continue;
        if (const int sibling = siblingOf(page, at, signOf(direction)); sibling != none)
            return enter(page, sibling, direction, origin);
    }
    return none;
}

// Left and right change a slider or a choice, so up and down have to lead to what is beside it.
int besideAdjustable(Page& page, int from, int by) {
    const Item& item = page.items[from];
    if (page.items[item.parent].kind != Kind::Row || !item.isAdjustable()) return none;
    const int sibling = siblingOf(page, from, by);
    return sibling == none ? none
                           : enter(page, sibling, by < 0 ? Direction::Left : Direction::Right, item.box.center());
}

}  // namespace

int firstFocus(const Page& page) {
    const auto asked =
        std::ranges::find_if(page.items, [](const Item& item) { return item.focusable && item.startsFocused; });
    if (asked != page.items.end()) return static_cast<int>(asked - page.items.begin());
    return nextFocus(page, root, 1);
}

int nearestFocus(const Page& page, int index) {
    for (int i = index; i < page.count(); ++i)
        if (page.items[i].focusable) return i;
    for (int i = std::min(index, page.count()) - 1; i >= 0; --i)
        if (page.items[i].focusable) return i;
    return none;
}

int nextFocus(const Page& page, int from, int by) {
    const int count = page.count(), list = page.items[from].kind == Kind::Item ? page.items[from].parent : none;
    for (int step = 1; step <= count; ++step) {
        const int at = (from + by * step + count) % count;
        const Item& item = page.items[at];
        if (!item.focusable || (item.parent == list && at != from)) continue;
        const int selected = item.kind == Kind::Item ? selectedIn(page, item.parent) : none;
        return selected != none ? selected : at;
    }
    return none;
}

int moveFocus(Page& page, int from, Direction direction, bool wraps, const Style& style) {
    const int by = signOf(direction);
    const auto distance = static_cast<float>(by * style.theme.rowHeight);
    if (from == none) {
        if (isVertical(direction)) scrollBy(page.items[body], distance);
        return none;
    }
    const Vec2 origin = page.items[from].box.center();
    if (!isVertical(direction)) {
        int next = neighbourOf(page, from, direction, origin);
        // This is the quick way out of a long list.
        if (const int scroll = scrollAround(page, from); next == none && scroll > body)
            next = neighbourOf(page, scroll, by < 0 ? Direction::Up : Direction::Down, origin);
        return next == none ? from : next;
    }
    if (page.items[from].kind == Kind::Scroll && scrollBy(page.items[from], distance)) return from;
    if (const int beside = besideAdjustable(page, from, by); beside != none) return beside;
    if (const int next = neighbourOf(page, from, direction, origin); next != none) return next;
    for (int at = scrollAround(page, from); at != none; at = scrollAround(page, page.items[at].parent))
        if (scrollBy(page.items[at], distance)) return from;
    // From a footer, the text above it scrolls.
    if (scrollAround(page, from) == none && !page.items[body].holdsFocusable && scrollBy(page.items[body], distance))
        return from;
    if (!wraps) return from;
    // Entering a list leads to its selected item, which may be where this started.
    const int other = enter(page, root, direction, origin);
    const bool inOneList = page.items[from].kind == Kind::Item && page.items[other].parent == page.items[from].parent;
    return !inOneList ? other : by > 0 ? page.items[from].parent + 1 : page.items[page.items[from].parent].end - 1;
}

int pageFocus(Page& page, int from, int by) {
    const int around = from == none ? body : std::max(scrollAround(page, from), body);
    Item& scroll = page.items[around];
    const float distance = static_cast<float>(by) * scroll.box.height * 0.9F;
    scrollBy(scroll, distance);
    if (from == none || from == around || from >= scroll.end) return from;
    const float wanted = page.items[from].box.y + distance;
    int best = from;
    for (int i = around + 1; i < scroll.end; ++i)
        if (page.items[i].focusable &&
            std::abs(page.items[i].box.y - wanted) < std::abs(page.items[best].box.y - wanted))
            best = i;
    return best;
}

}  // namespace corsac::ui
