#include "base/fail.hpp"
#include "input/names.hpp"
#include "input/state.hpp"
#include "ui/state.hpp"

#include <algorithm>
#include <cmath>

namespace corsac {

using namespace ui;

namespace {

template <class Options>
Item& addWidget(Ui::Impl& state, const char* call, Kind kind, std::string_view label, const Options& options) {
    Item& item = state.add(call, kind, label, options.width);
    item.enabled = item.focusable = options.enabled;
    item.startsFocused = options.focus;
    if (!options.id.empty()) item.id = state.page.add(options.id);
    state.recall(options.id.empty() ? label : options.id);
    return item;
}

// As long as a label may be.
Words addValue(Ui::Impl& state, std::string_view text) {
    return state.page.add(text.substr(0, Ui::Impl::maxLabelBytes));
}

void beginGroup(Ui::Impl& state, const char* call, Kind kind, const GroupOptions& options) {
    state.open(call, kind, options.width,
               checkedLength(call, "spacing", options.spacing.value_or(state.style.theme.spacing)));
}

void openScroll(Ui::Impl& state, const char* call, const ScrollOptions& options) {
    const double height = options.height.value_or(state.style.theme.rowHeight * 5);
    state.open(call, Kind::Scroll, options.width, checkedLength(call, "height", height));
}

// Whole steps from `min`, without the error that adding decimals leaves: 0.3, and not 0.30000000000000004.
double snapped(double value, double step, const SliderOptions& options) {
    if (step > 0) {
        value = options.min + std::round((value - options.min) / step) * step;
        if (std::abs(value) < 1e6 && step > 1e-7) value = std::round(value * 1e9) / 1e9;
    }
    return std::clamp(value, options.min, options.max) + 0.0;
}

double adjusted(double value, const Intent& intent, const SliderOptions& options) {
    const double range = options.max - options.min;
    if (intent.along)
        value = *intent.along >= 1 ? options.max : snapped(options.min + range * *intent.along, options.step, options);
    if (intent.steps == 0) return value;
    const double step = options.step > 0 ? options.step : range / 20;
    const double stride = intent.fast && step > 0 ? std::max(std::round(range / 40 / step), 1.0) * step : step;
    return snapped(std::clamp(value, options.min, options.max) + stride * intent.steps, step, options);
}

Words addNumber(Page& page, double value, const SliderOptions& options) {
    const auto start = static_cast<std::uint32_t>(page.text.size());
    const auto out = std::back_inserter(page.text);
    if (options.min == 0 && options.max == 1 && options.step < 1) {
        fmt::format_to(out, "{}%", static_cast<int>(std::lround(std::clamp(value, -1e6, 1e6) * 100)));
    } else {
        double unit =
            options.step > 0 ? options.step : std::pow(10, std::floor(std::log10((options.max - options.min) / 20)));
        int decimals = 0;
        for (; decimals < 6 && std::abs(unit - std::round(unit)) > 1e-9; unit *= 10) ++decimals;
        fmt::format_to(out, "{:.{}f}", value, decimals);
    }
    return {start, static_cast<std::uint32_t>(page.text.size()) - start};
}

}  // namespace

void Ui::beginRow(const GroupOptions& options) { beginGroup(*impl_, "ui:beginRow", Kind::Row, options); }
void Ui::endRow() { impl_->close("ui:endRow", Kind::Row); }
void Ui::beginColumn(const GroupOptions& options) { beginGroup(*impl_, "ui:beginColumn", Kind::Column, options); }
void Ui::endColumn() { impl_->close("ui:endColumn", Kind::Column); }
void Ui::beginScroll(const ScrollOptions& options) { openScroll(*impl_, "ui:beginScroll", options); }
void Ui::endScroll() { impl_->close("ui:endScroll", Kind::Scroll); }

void Ui::beginFooter() {
    constexpr const char* call = "ui:beginFooter";
    impl_->requireMenu(call);
    if (impl_->container != body)
        fail("{}: it is inside a group or a footer; call it once, with every group ended", call);
    impl_->page.items[body].end = impl_->page.count();
    impl_->container = root;
}

void Ui::label(std::string_view text, const LabelOptions& options) {
    constexpr const char* call = "ui:label";
    const float size = checkedLength(call, "size", options.size.value_or(theme().textSize), 0.01);
    if (options.color) checkColor(call, "color", *options.color);
    Item& item = impl_->add(call, Kind::Label, text, options.width);
    item.size = size;
    item.align = options.align;
    if (!options.color) return;
    item.extra = static_cast<int>(impl_->page.colors.size());
    impl_->page.colors.push_back(*options.color);
}

void Ui::heading(std::string_view text) {
    impl_->add("ui:heading", Kind::Heading, text).size = impl_->style.smallSize();
}

void Ui::image(const Image& image, std::optional<double> height) {
    constexpr const char* call = "ui:image";
    if (!image) fail("{}: the image is empty or was released; load it with assets:image", call);
    const float size = checkedLength(call, "height", height.value_or(image.height()));
    Item& item = impl_->add(call, Kind::Image, {});
    item.size = size;
    item.controlWidth = size * static_cast<float>(image.width()) / static_cast<float>(image.height());
    item.extra = static_cast<int>(impl_->page.images.size());
    impl_->page.images.push_back(image);
}

void Ui::space(double size, std::string_view id) {
    const float length = checkedLength("ui:space", "size", size);
    Item& item = impl_->add("ui:space", Kind::Space, id);
    item.size = length;
    if (impl_->page.items[item.parent].kind == Kind::Row) item.fixedWidth = length;
}

bool Ui::button(std::string_view label, const WidgetOptions& options) {
    addWidget(*impl_, "ui:button", Kind::Button, label, options);
    return impl_->answer.accepted;
}

bool Ui::toggle(std::string_view label, bool& value, const WidgetOptions& options) {
    Item& item = addWidget(*impl_, "ui:toggle", Kind::Toggle, label, options);
    item.on = value = value != impl_->answer.accepted;
    item.controlWidth = static_cast<float>(theme().textSize * 2.2);
    return impl_->answer.accepted;
}

bool Ui::slider(std::string_view label, double& value, const SliderOptions& options) {
    constexpr const char* call = "ui:slider";
    const double range = options.max - options.min;
    if (!(range >= 0 && std::isfinite(range)))
        fail("{}: min is {} and max is {}; pass finite numbers, the lower one as min", call, options.min, options.max);
    if (!(options.step >= 0 && std::isfinite(options.step) && (options.step == 0 || range / options.step < 1e15)))
        fail("{}: step is {}; pass a part of the range, or 0 for none", call, options.step);
    if (!std::isfinite(value)) fail("{}: the value is {}; pass a finite number", call, value);
    Item& item = addWidget(*impl_, call, Kind::Slider, label, options);
    const double before = std::exchange(value, adjusted(value, impl_->answer, options));
    item.fraction = range > 0 ? static_cast<float>(std::clamp((value - options.min) / range, 0.0, 1.0)) : 0;
    item.value = options.text.empty() ? addNumber(impl_->page, value, options) : addValue(*impl_, options.text);
    item.controlWidth = static_cast<float>(theme().controlWidth);
    return value != before;
}

bool Ui::choice(std::string_view label, int& index, std::span<const std::string> choices,
                const WidgetOptions& options) {
    constexpr const char* call = "ui:choice";
    const auto count = static_cast<int>(choices.size());
    if (count == 0) fail("{}: there are no choices; pass at least one", call);
    if (index < 0 || index >= count)
        fail("{}: the index is not that of one of the {} choices; pass one that is", call, count);
    Item& item = addWidget(*impl_, call, Kind::Choice, label, options);
    const int before = std::exchange(index, (index + impl_->answer.steps % count + count) % count);
    item.index = index;
    item.count = count;
    item.value = addValue(*impl_, choices[index]);
    // The width is the same for every choice, so that the menu does not change as the player goes through them.
    const std::string_view longest = *std::ranges::max_element(choices, {}, &std::string::size);
    const float needed = impl_->style.widthOf(longest.substr(0, 200)) + 3 * impl_->style.inset();
    item.controlWidth = std::max(static_cast<float>(theme().controlWidth), needed);
    return index != before;
}

bool Ui::list(int& index, std::span<const std::string> items, const ScrollOptions& options) {
    constexpr const char* call = "ui:list";
    openScroll(*impl_, call, options);
    const int first = impl_->page.count(), count = static_cast<int>(items.size());
    bool picked = false;
    for (int i = 0; i < count; ++i) {
        impl_->add(call, Kind::Item, items[i]).focusable = true;
        impl_->recall(items[i]);
        if (impl_->answer.accepted) index = i, picked = true;
    }
    if (index >= 0 && index < count) impl_->page.items[first + index].on = true;
    impl_->close(call, Kind::Scroll);
    return picked;
}

FieldResult Ui::field(std::string_view label, std::string& text, const FieldOptions& options) {
    constexpr const char* call = "ui:field";
    constexpr int maxLength = Impl::maxLabelBytes / 4;
    if (options.maxLength < 1 || options.maxLength > maxLength)
        fail("{}: maxLength is {}; pass a number from 1 to {}", call, options.maxLength, maxLength);
    if (text.size() > Impl::maxLabelBytes)
        fail("{}: the text is {} bytes, over the limit of {}; shorten it", call, text.size(), Impl::maxLabelBytes);
    Item& item = addWidget(*impl_, call, Kind::Field, label, options);
    const int entry = impl_->answer.entry;
    // Moving the caret changes nothing, even if the game has just changed the text itself.
    const bool changed =
        entry != none && impl_->menu->page.entries[entry] != impl_->menu->page[impl_->recalled->content];
    if (changed) text = impl_->menu->page.entries[entry];
    item.content = impl_->page.add(text);
    item.isPlaceholder = text.empty();
    item.isPassword = options.password;
    item.count = options.maxLength;
    item.value = text.empty()       ? addValue(*impl_, options.placeholder)
                 : options.password ? addValue(*impl_, masked(text))
                                    : item.content;
    item.controlWidth = static_cast<float>(theme().controlWidth);
    return {changed, impl_->answer.accepted};
}

bool Ui::binding(std::string_view label, std::string& control, const BindingOptions& options) {
    constexpr const char* call = "ui:binding";
    if (!control.empty()) input::parseControl(call, control);
    input::indexOf(call, "player", options.player);
    Item& item = addWidget(*impl_, call, Kind::Binding, label, options);
    item.device = options.device;
    const int entry = impl_->answer.entry;
    if (entry != none) control = impl_->menu->page.entries[entry];
    if (!control.empty()) item.value = addValue(*impl_, impl_->input(call).label(control, options.player));
    item.controlWidth = static_cast<float>(theme().controlWidth * 0.6);
    return entry != none;
}

}  // namespace corsac
