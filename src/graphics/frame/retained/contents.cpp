#include "frame/retained/contents.hpp"

namespace corsac::retained {

Contents::Contents(std::vector<std::shared_ptr<Part>> parts) : parts_(std::move(parts)) {
    std::vector<Box> boxes;
    boxes.reserve(parts_.size());
    for (uint place = 0; place < parts_.size(); ++place) {
        const Part& part = *parts_[place];
        boxes.push_back(part.boxes.whole());
        for (const auto& [setting, uses, first, end] : part.stretches) {
            if (stages_.empty() || stages_.back().setting != setting)
                stages_.push_back({setting, 0, place, first, 0, 0});
            Stage& stage = stages_.back();
            stage.uses |= uses;
            stage.lastPart = place, stage.endSpan = end == part.spans.size() ? UINT32_MAX : end;
        }
    }
    boxes_ = BoxTree(std::move(boxes));
}

bool Contents::tryReplace(uint place, const std::shared_ptr<Part>& part) {
    const std::vector<Stretch>&before = parts_[place]->stretches, &after = part->stretches;
    if (before.size() != 1 || after.size() != 1 || before[0].setting != after[0].setting) return false;
    std::ranges::lower_bound(stages_, place, {}, &Stage::lastPart)->uses |= after[0].uses;
    parts_[place] = part;
    boxes_.set(place, part->boxes.whole());
    return true;
}

}  // namespace corsac::retained
