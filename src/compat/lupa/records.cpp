#include "lupa/records.hpp"

#include "base/fail.hpp"

namespace corsac::lupa {

Records::View& Records::currentView() {
    const draw::Context& context = recorder_.context;
    if (std::exchange(frame_, context.frameId()) != context.frameId()) views_.clear();
    views_.resize(context.frame().views.size());
    return views_[context.state().view];
}

std::optional<int> Records::casterCount() const {
    const std::size_t view = recorder_.context.state().view;
    return frame_ == recorder_.context.frameId() && view < views_.size() ? views_[view].casters : std::nullopt;
}

void Records::beginOverlay() {
    if (recorder_.context.state().view == 0) sceneCount_ = count();
}

void Records::endFrame() {
    if (!recorder_.context.frame().views[0].inOverlay) sceneCount_ = count();
}

void Records::endShadowCasters(std::optional<std::span<const int>> counts) {
    draw::Context& context = recorder_.context;
    context.ensureOpen();
    View& view = currentView();
    if (view.casters)
        fail("draw:endShadowCasters: this view's casters have already ended; call it once a frame for each view");
    const draw::SceneLighting& lighting = context.view().setup.lighting;
    for (int i = 0; counts && lighting.caster >= 0 && i < lighting.shadows.cascades; ++i)
        if (i >= std::ssize(*counts) || (*counts)[i] < 0)
            failAsLupa(fmt::format("endShadowCasters wants how many records cascade {} draws", i + 1),
                       "pass a count of 0 or more for each cascade, as read from draw.drawRecordCount");

    const std::span<const draw::Mark> starts = context.batcher().runs().subspan(view.first);
    view.casters = static_cast<int>(starts.size());
    std::array<draw::Mark, 4> ends;
    for (std::size_t i = 0; i < ends.size(); ++i) {
        const std::size_t wanted = counts && i < counts->size() ? (*counts)[i] : SIZE_MAX;
        ends[i] = wanted < starts.size() ? starts[wanted] : context.batcher().mark();
    }
    recorder_.scene.endShadowCasters(ends);
}

}  // namespace corsac::lupa
