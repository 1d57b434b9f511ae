#include "ui/layout.hpp"

#include <algorithm>

namespace corsac::ui {

namespace {

constexpr int title = 1;

// The body's scroll bar is in the panel's padding, and any other has room of its own.
float paddingOf(const Menu& menu, int index, const Style& style) {
    if (index == root) return menu.options.panel ? static_cast<float>(style.theme.padding) : 0;
    return index != body && menu.page.items[index].kind == Kind::Scroll ? style.inset() * 0.6F : 0;
}

float spacingOf(const Page& page, int index, const Style& style) {
    const Item& item = page.items[index];
    if (item.kind != Kind::Scroll) return item.size;
    const bool isList = index + 1 < item.end && page.items[index + 1].kind == Kind::Item;
    return isList ? 0 : static_cast<float>(style.theme.spacing);
}

float wantedWidth(const Item& item) { return item.fixedWidth >= 0 ? item.fixedWidth : item.naturalWidth; }

struct RowWidths {
    float fixed = 0;  // with the gaps
    float flexible = 0, widest = 0;
    float sharers = 0;
};

RowWidths widthsIn(Page& page, int row) {
    RowWidths widths;
    page.forChildren(row, [&](const Item& child, int index) {
        widths.fixed += (index > row + 1 ? page.items[row].size : 0) + std::max(child.fixedWidth, 0.0F);
        if (child.fixedWidth >= 0) return;
        widths.flexible += child.naturalWidth;
        widths.widest = std::max(widths.widest, child.naturalWidth);
        ++widths.sharers;
    });
    return widths;
}

float naturalWidthOf(Menu& menu, int index, const Style& style) {
    Page& page = menu.page;
    Item& item = page.items[index];
    const Theme& theme = style.theme;
    if (item.kind == Kind::Row) {
        const RowWidths widths = widthsIn(page, index);
        return widths.fixed + widths.widest * widths.sharers;
    }
    if (item.isContainer()) {
        float widest = 0;
        page.forChildren(index, [&](const Item& child, int) { widest = std::max(widest, wantedWidth(child)); });
        return widest + 2 * paddingOf(menu, index, style);
    }
    if (index == title)
        return item.labelWidth =
                   static_cast<float>(style.titleFont.measure(page[item.label], {.size = item.size}).width);
    switch (item.kind) {
    case Kind::Space:
    case Kind::Item: return 0;
    case Kind::Image: return item.controlWidth;
    case Kind::Label:
    case Kind::Heading:
        item.labelWidth = style.widthOf(page[item.label], item.size);
        return std::min(item.labelWidth, static_cast<float>(theme.menuWidth * 1.2));
    default:
        item.labelWidth = style.widthOf(page[item.label]);
        const bool hasBoth = item.labelWidth > 0 && item.controlWidth > 0;
        return item.labelWidth + item.controlWidth + style.inset() * (hasBoth ? 3.0F : 2.0F);
    }
}

void shareWidth(Menu& menu, int index, const Style& style) {
    Page& page = menu.page;
    const Item& item = page.items[index];
    const float room = std::max(item.box.width - 2 * paddingOf(menu, index, style), 0.0F);
    if (item.kind != Kind::Row) {
        page.forChildren(index, [&](Item& child, int) {
            child.box.width = child.fixedWidth >= 0 ? std::min(child.fixedWidth, room) : room;
        });
        return;
    }
    const RowWidths widths = widthsIn(page, index);
    const float rest = std::max(room - widths.fixed, 0.0F);
    const bool equal = widths.widest * widths.sharers <= rest + 0.01F;
    page.forChildren(index, [&](Item& child, int) {
        child.box.width = child.fixedWidth >= 0 ? child.fixedWidth
                          : equal               ? rest / widths.sharers
                                                : rest * child.naturalWidth / widths.flexible;
    });
}

float contentHeightOf(Menu& menu, int index, const Style& style) {
    Page& page = menu.page;
    const bool across = page.items[index].kind == Kind::Row;
    const float spacing = spacingOf(page, index, style);
    float height = 0;
    page.forChildren(index, [&](const Item& child, int at) {
        height =
            across ? std::max(height, child.box.height) : height + child.box.height + (at > index + 1 ? spacing : 0);
    });
    // A missing title has no gap after it.
    if (index == root && page.items[title].box.height == 0) height -= spacing;
    return height + 2 * paddingOf(menu, index, style);
}

float heightOf(Menu& menu, int index, const Style& style) {
    Item& item = menu.page.items[index];
    const auto row = static_cast<float>(style.theme.rowHeight);
    if (item.isContainer()) {
        item.contentHeight = contentHeightOf(menu, index, style);
        return item.kind == Kind::Scroll && index != body ? item.size : item.contentHeight;
    }
    switch (item.kind) {
    case Kind::Space: return item.size;
    case Kind::Image:
        return item.controlWidth > item.box.width ? item.size * item.box.width / item.controlWidth : item.size;
    case Kind::Heading: return item.size * (index == item.parent + 1 ? 1.5F : 2.2F);
    case Kind::Item: return row * 0.8F;
    case Kind::Label: {
        if (index == title && item.label.size == 0) return 0;
        const Font& font = index == title ? style.titleFont : style.font;
        TextOptions options{.size = item.size};
        if (item.labelWidth > item.box.width) options.width = item.box.width;
        return static_cast<float>(font.measure(menu.page[item.label], options).height);
    }
    default: return row;
    }
}

}  // namespace

void measure(Menu& menu, const Style& style) {
    Page& page = menu.page;
    const Theme& theme = style.theme;
    const Vec2 room = {std::max(menu.viewport.size.x - 2 * theme.padding, 0.0),
                       std::max(menu.viewport.size.y - 2 * theme.padding, 0.0)};
    for (int i = page.count() - 1; i >= 0; --i) {
        Item& item = page.items[i];
        item.naturalWidth = naturalWidthOf(menu, i, style);
        if (item.kind == Kind::Scroll && i != body) item.focusable = !item.holdsFocusable;
        item.holdsFocusable |= item.focusable;
        if (item.holdsFocusable && i != root) page.items[item.parent].holdsFocusable = true;
    }

    Item& whole = page.items[root];
    const double natural = std::max<double>(whole.naturalWidth, theme.menuWidth);
    whole.box.width = static_cast<float>(std::min(menu.options.width.value_or(natural), room.x));
    for (int i = 0; i < page.count(); ++i)
        if (page.items[i].isContainer()) shareWidth(menu, i, style);
    for (int i = page.count() - 1; i >= 0; --i) page.items[i].box.height = heightOf(menu, i, style);

    const auto most = static_cast<float>(std::min(menu.options.height.value_or(room.y), room.y));
    Box& scrolled = page.items[body].box;
    const float excess = std::clamp(whole.box.height - most, 0.0F,
                                    std::max(scrolled.height - static_cast<float>(theme.rowHeight), 0.0F));
    whole.box.height -= excess;
    scrolled.height -= excess;
}

void place(Menu& menu, const Style& style) {
    Page& page = menu.page;
    Item& whole = page.items[root];
    const int anchor = static_cast<int>(menu.options.anchor), column = anchor % 3, row = anchor / 3;
    const double margin = style.theme.padding;
    const Vec2 size = menu.viewport.size;
    whole.box.x = static_cast<float>(margin + (size.x - 2 * margin - whole.box.width) * column / 2 + menu.options.x);
    whole.box.y = static_cast<float>(margin + (size.y - 2 * margin - whole.box.height) * row / 2 + menu.options.y);
    whole.clipTop = 0;
    whole.clipBottom = static_cast<float>(size.y);

    for (int i = 0; i < page.count(); ++i) {
        Item& item = page.items[i];
        if (!item.isContainer()) continue;
        const float padding = paddingOf(menu, i, style), spacing = spacingOf(page, i, style);
        float top = item.clipTop, bottom = item.clipBottom;
        if (item.kind == Kind::Scroll) {
            item.memory.scroll = std::clamp(item.memory.scroll, 0.0F, scrollRange(item));
            item.memory.scrollTarget = std::clamp(item.memory.scrollTarget, 0.0F, scrollRange(item));
            if (scrollRange(item) > 0) top = std::max(top, item.box.y), bottom = std::min(bottom, item.box.bottom());
        }
        float x = item.box.x + padding, y = item.box.y + padding - item.memory.scroll;
        page.forChildren(i, [&](Item& child, int at) {
            child.clipTop = top;
            child.clipBottom = bottom;
            if (item.kind == Kind::Row) {
                child.box.x = x;
                child.box.y = child.isContainer() ? y : y + (item.box.height - child.box.height) / 2;
                x += child.box.width + spacing;
            } else {
                child.box.x = item.box.x + (item.box.width - child.box.width) / 2;
                child.box.y = y;
                y += child.box.height + (at == title && child.box.height == 0 ? 0 : spacing);
            }
        });
    }
}

float scrollRange(const Item& scroll) {
    const float range = scroll.contentHeight - scroll.box.height;
    return scroll.kind == Kind::Scroll && range > 0.01F ? range : 0;
}

bool scrollBy(Item& scroll, float distance) {
    const float before = scroll.memory.scrollTarget;
    scroll.memory.scrollTarget = std::clamp(before + distance, 0.0F, scrollRange(scroll));
    return scroll.memory.scrollTarget != before;
}

void reveal(Page& page, int index, const Style& style, Reveal how) {
    const float height = page.items[index].box.height;
    float top = page.items[index].box.y;  // once the scrolls so far have arrived
    for (int i = page.items[index].parent; i != none; i = page.items[i].parent) {
        Item& scroll = page.items[i];
        if (scroll.kind != Kind::Scroll) continue;
        Memory& memory = scroll.memory;
        // A glimpse of the neighbour shows that there is more.
        const float margin = std::clamp((scroll.box.height - height) / 2, 0.0F, float(style.theme.rowHeight));
        const float within = top - scroll.box.y + memory.scroll;
        const float wanted = std::max(memory.scrollTarget, within + height + margin - scroll.box.height);
        scrollBy(scroll, std::min(wanted, within - margin) - memory.scrollTarget);
        top += memory.scroll - memory.scrollTarget;
        if (how != Reveal::Smoothly) memory.scroll = memory.scrollTarget;
        if (how == Reveal::AtOnceInParent) return;
    }
}

Box controlOf(const Item& item, const Style& style) {
    const Box inner = item.box.inset(std::min(style.inset(), item.box.width / 4), 0);
    // When both are short of room, the label keeps at least two fifths of it.
    const float beside = std::max(inner.width - item.labelWidth - style.inset(), inner.width * 0.6F);
    const float width = item.labelWidth > 0 ? std::min(item.controlWidth, beside) : inner.width;
    return {inner.right() - width, inner.y, width, inner.height};
}

Box trackOf(const Item& item, const Style& style) {
    const Box control = controlOf(item, style);
    const auto size = static_cast<float>(style.theme.textSize);
    const float knob = size * 0.45F, number = std::min(size * 2.7F, control.width * 0.4F);
    return {control.x + knob, control.y, std::max(control.width - number - 2 * knob, 1.0F), control.height};
}

Box entryOf(const Item& item, const Style& style) {
    const Box control = controlOf(item, style);
    return control.inset(std::min(style.inset() / 2, control.width / 4), 0);
}

Box gutterOf(const Page& page, int index, const Style& style) {
    const Box& box = page.items[index].box;
    if (index == body) return {box.right(), box.y, static_cast<float>(style.theme.padding), box.height};
    const float width = style.inset() * 0.6F;
    return Box{box.right() - width, box.y, width, box.height}.inset(0, std::min(width, box.height / 4));
}

Box thumbOf(const Page& page, int index, const Style& style) {
    const Item& scroll = page.items[index];
    const Box gutter = gutterOf(page, index, style);
    const float height = std::min(
        std::max(gutter.height * scroll.box.height / scroll.contentHeight, style.inset() * 1.5F), gutter.height * 0.9F);
    return {gutter.x, gutter.y + (gutter.height - height) * scroll.memory.scroll / scrollRange(scroll), gutter.width,
            height};
}

}  // namespace corsac::ui
