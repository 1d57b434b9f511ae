// Finding a model's nodes, clips and morph targets by what a game calls them.

#include "base/fail.hpp"
#include "base/spelling.hpp"
#include "model/state.hpp"

#include <algorithm>

namespace corsac::model {
namespace {

// `owner` is quoted already.
[[noreturn]] void failUnknown(const char* call, const std::string& owner, const char* kind, const NameOrIndex& wanted,
                              const std::vector<std::string>& names) {
    const std::string what = wanted.isIndex ? std::to_string(wanted.index) : fmt::format("called \"{}\"", wanted.name);
    if (names.empty()) fail("{}: {} has no {} {}; export it with one, as glTF", call, owner, kind, what);
    if (wanted.isIndex)
        fail("{}: {} has no {} {}; pass {} to {}, or a name", call, owner, kind, what, wanted.first,
             names.size() - 1 + wanted.first);
    constexpr std::size_t longestList = 600;
    std::string choices;
    for (const std::string& name : names) {
        if (choices.size() > longestList) {
            // The one that was meant may be among those left out.
            const auto distance = [&](const std::string& known) { return remoteness(wanted.name, known); };
            const std::string& nearest = *std::ranges::min_element(names, {}, distance);
            choices = distance(nearest) < 1 ? '"' + nearest + '"' : choices + ", ...";
            break;
        }
        choices += (choices.empty() ? "\"" : ", \"") + name + '"';
    }
    fail("{}: {} has no {} {}; use {}", call, owner, kind, what, choices);
}

int indexAmong(std::size_t count, const NameOrIndex& wanted) {
    const bool fits = wanted.index >= wanted.first && std::size_t(wanted.index - wanted.first) < count;
    return fits ? static_cast<int>(wanted.index - wanted.first) : -1;
}

int indexIn(const Names& names, const NameOrIndex& wanted, const ModelState& model, const char* call,
            const char* kind) {
    const int index = wanted.isIndex ? indexAmong(names.size(), wanted) : names.find(wanted.name);
    if (index < 0) failUnknown(call, "'" + model.path + "'", kind, wanted, names.list());
    return index;
}

}  // namespace

ModelState& live(ModelState& model, const char* call) {
    if (!model.rig) fail("{}: the model '{}' was released; load it again with assets:model", call, model.path);
    return model;
}

ModelState& live(const Model& model, const char* call) {
    if (!model.data()) fail("{}: the model is empty; get one from Assets::model", call);
    return live(*model.data(), call);
}

int clipOf(const ModelState& model, std::string_view clip, const char* call) {
    return indexIn(model.rig->clipNames, clip, model, call, "clip");
}

int nodeOf(const ModelState& model, const NameOrIndex& node, const char* call) {
    return indexIn(model.rig->nodeNames, node, model, call, "node");
}

std::span<const std::size_t> weightsOf(const ModelState& model, const NameOrIndex& morph,
                                       const std::optional<NameOrIndex>& node, const char* call) {
    const Rig& rig = *model.rig;
    const MorphNames& morphs = *rig.morphs;
    if (!node) return morphs.weightsOf[indexIn(morphs.names, morph, model, call, "morph target")];

    const int index = nodeOf(model, *node, call);
    const std::size_t first = rig.firstWeights[index], end = rig.firstWeights[index + 1];
    const int place = morph.isIndex ? indexAmong(end - first, morph) : -1;
    const int name = !morph.isIndex ? morphs.names.find(morph.name)
                     : place < 0    ? -1
                                    : morphs.weights[first + place].name;
    if (name >= 0) {
        const auto found = std::ranges::lower_bound(morphs.weightsOf[name], first);
        if (found != morphs.weightsOf[name].end() && *found < end) return {&*found, 1};
    }
    failUnknown(call, fmt::format("the node \"{}\" of '{}'", rig.nodeNames[index], model.path), "morph target", morph,
                rig.morphNamesOf(index));
}

}  // namespace corsac::model
