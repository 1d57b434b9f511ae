#include "physics/layers.hpp"

#include "base/fail.hpp"
#include "base/spelling.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace corsac::physics {

Layers::Layers(std::span<const std::string> declared, const char* call) {
    set(declared, call);
    isClosed_ = !declared.empty();
}

int Layers::find(std::string_view name, const char* call) const {
    if (const auto found = std::ranges::find(names_, name); found != names_.end())
        return static_cast<int>(found - names_.begin());
    if (name.empty()) fail("{}: a layer's name is empty; pass a name, such as \"default\"", call);
    if (!isClosed_) return -1;
    const auto distance = [&](const std::string& known) { return remoteness(name, known); };
    if (const std::string& nearest = *std::ranges::min_element(names_, {}, distance); distance(nearest) < 1)
        fail(R"({}: the world has no layer called "{}"; did you mean "{}"?)", call, name, nearest);
    fail(R"({}: the world has no layer called "{}"; add it to the world's option `layers`, or use one of "{}")", call,
         name, fmt::join(names_, "\", \""));
}

int Layers::index(std::string_view name, const char* call) {
    if (const int found = find(name, call); found >= 0) return found;
    if (std::ssize(names_) == most)
        fail("{}: \"{}\" would be layer {} of a world that can have {}; let several kinds of body share a layer", call,
             name, most + 1, most);
    names_.emplace_back(name);
    return static_cast<int>(names_.size()) - 1;
}

LayerSet Layers::set(std::span<const std::string> names, const char* call) {
    LayerSet bits = 0;
    for (const std::string& name : names) bits |= LayerSet{1} << index(name, call);
    return bits;
}

LayerSet Layers::filter(std::span<const std::string> only, std::span<const std::string> ignores,
                        const char* call) const {
    const auto known = [&](std::span<const std::string> names) {
        LayerSet bits = 0;
        for (const std::string& name : names)
            if (const int found = find(name, call); found >= 0) bits |= LayerSet{1} << found;
        return bits;
    };
    return (only.empty() ? allLayers : known(only)) & ~known(ignores);
}

void Layers::setCollides(int a, int b, bool collides) {
    const auto mark = [&](int layer, int other) {
        const LayerSet bit = LayerSet{1} << other;
        apart_[layer] = collides ? apart_[layer] & ~bit : apart_[layer] | bit;
    };
    mark(a, b);
    mark(b, a);
}

}  // namespace corsac::physics
