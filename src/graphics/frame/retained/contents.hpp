#pragma once

#include "frame/retained/part.hpp"

namespace corsac::retained {

// The parts of a batch in their order. One that a frame holds never changes.
class Contents {
public:
    // A run of stretches with one setting, which may cross from part to part. It is one Batch of a frame.
    struct Stage {
        Setting setting;
        uint uses;
        uint firstPart, firstSpan;
        uint lastPart, endSpan;  // which may lie past the last part's spans
    };

    explicit Contents(std::vector<std::shared_ptr<Part>> parts);

    std::span<const Stage> stages() const { return stages_; }
    Box bounds() const { return boxes_.whole(); }
    // Puts `part` in the place of another if that leaves the stages as they are. Gives whether it did.
    bool tryReplace(uint place, const std::shared_ptr<Part>& part);

    // Calls `visit(part, first, end)`, in order, with the ranges of the stage's spans that `test` finds in sight.
    template <class Test, class Visit>
    void find(const Stage& stage, const Test& test, const Visit& visit) const {
        boxes_.find(stage.firstPart, stage.lastPart + 1, test, [&](uint place, uint endPlace) {
            for (; place < endPlace; ++place) {
                Part& part = *parts_[place];
                const uint end =
                    std::min<uint>(place == stage.lastPart ? stage.endSpan : UINT32_MAX, part.spans.size());
                part.boxes.find(place == stage.firstPart ? stage.firstSpan : 0, end, test,
                                [&](uint first, uint stop) { visit(part, first, stop); });
            }
        });
    }

private:
    std::vector<std::shared_ptr<Part>> parts_;
    BoxTree boxes_;  // of the parts
    std::vector<Stage> stages_;
};

// One stage of a batch, as a frame draws it.
struct Drawing {
    std::shared_ptr<const Contents> contents;
    const Contents::Stage* stage = nullptr;

    uint color = UINT32_MAX;
    std::optional<uint> blendStyle;  // in the place of each record's own
    uint uses = 0;                   // beside those of the stage

    // For quads. `toPixels` is from the batch's coordinates, and only for a Scale that is upright.
    draw::Affine2 transform, toPixels;
    Scale scale;
    uint quadUses = 0;
    // For instances.
    draw::Affine3 model;
};

}  // namespace corsac::retained
