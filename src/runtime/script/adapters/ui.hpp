#pragma once

// Lua has no references, so a widget gives its value back. Its indices count from 1.

#include <corsac/ui.hpp>

namespace corsac::script {

template <class T>
struct Edited {
    T value;
    bool changed = false;
};

inline Edited<bool> toggle(Ui& ui, std::string_view label, bool value, const WidgetOptions& options) {
    const bool changed = ui.toggle(label, value, options);
    return {value, changed};
}

inline Edited<double> slider(Ui& ui, std::string_view label, double value, const SliderOptions& options) {
    const bool changed = ui.slider(label, value, options);
    return {value, changed};
}

inline Edited<int> choice(Ui& ui, std::string_view label, int index, const std::vector<std::string>& choices,
                          const WidgetOptions& options) {
    index = std::max(index, 0) - 1;
    const bool changed = ui.choice(label, index, choices, options);
    return {index + 1, changed};
}

struct Picked {
    int index = 0;
    bool picked = false;
};

inline Picked list(Ui& ui, int index, const std::vector<std::string>& items, const ScrollOptions& options) {
    index = std::max(index, 0) - 1;
    const bool picked = ui.list(index, items, options);
    return {index + 1, picked};
}

struct Typed : FieldResult {
    std::string text;
};

inline Typed field(Ui& ui, std::string_view label, std::string text, const FieldOptions& options) {
    const FieldResult result = ui.field(label, text, options);
    return {result, std::move(text)};
}

inline Edited<std::string> binding(Ui& ui, std::string_view label, std::string control, const BindingOptions& options) {
    const bool changed = ui.binding(label, control, options);
    return {std::move(control), changed};
}

}  // namespace corsac::script
