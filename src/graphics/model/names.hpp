#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace corsac::model {

// A list of names that finds one quickly.
class Names {
public:
    // Gives its index.
    int add(const std::string& name) {
        list_.push_back(name);
        return places_.try_emplace(name, size() - 1).first->second;
    }
    // -1 if it is not there.
    int find(std::string_view name) const {
        const auto found = places_.find(name);
        return found == places_.end() ? -1 : found->second;
    }

    int size() const { return static_cast<int>(list_.size()); }
    const std::string& operator[](int index) const { return list_[index]; }
    const std::vector<std::string>& list() const { return list_; }

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;  // NOLINT(readability-identifier-naming)
    };

    std::vector<std::string> list_;
    std::unordered_map<std::string, int, Hash, std::equal_to<>> places_;
};

// A model's morph targets. Meshes may share a name, as the skin and the teeth of a face do.
struct MorphNames {
    struct Weight {
        int node;  // in `nodes`
        int name;
    };

    Names names;
    std::vector<std::string> nodes;                   // those that have targets
    std::vector<std::vector<std::size_t>> weightsOf;  // by name: places in Locals::weights
    std::vector<Weight> weights;                      // as in Locals
};

}  // namespace corsac::model
