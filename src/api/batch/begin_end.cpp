// Starting and ending the recording of a batch.

#include "api/batch/calls.hpp"
#include "api/batch/recording.hpp"
#include "api/draw_impl.hpp"
#include "base/fail.hpp"

namespace corsac {

api::BatchState& Draw::Impl::requireOwn(const char* call, const Batch& batch) const {
    api::BatchState& state = api::requireLive(call, batch);
    if (state.ownerId != recorder.context.id())
        fail("{}: the batch belongs to another Draw; make it with this Draw's assets", call);
    return state;
}

api::Recording& Draw::Impl::startRecording(bool yDown) {
    if (!recording) recording = std::make_shared<api::Recording>(recorder.context);
    recording->start(yDown);
    recording->fontBefore = api::selectedFont(*this);
    *current = &recording->recorder;
    return *recording;
}

bool Draw::Impl::dropRecording() {
    if (*current == &recorder) return false;
    *current = &recorder;
    keepsCalls = false;
    api::selectedFont(*this) = recording->fontBefore;
    recording->drop();
    return true;
}

void Draw::beginBatch(const Batch& batch, int part) {
    constexpr const char* call = "draw:beginBatch";
    const api::BatchState& state = impl_->requireOwn(call, batch);
    if (recorder_ != &impl_->recorder) fail("{}: a batch is already being recorded; call endBatch first", call);
    const bool hasOtherParts = state.parts.size() > state.parts.count(part);
    api::Recording& recording =
        impl_->startRecording(hasOtherParts ? state.yDown : state.options.yDown.value_or(recorder_->flat.yDown()));
    recording.batch = batch;
    recording.partNumber = part;
    impl_->keepsCalls = true;
}

void Draw::endBatch() {
    constexpr const char* call = "draw:endBatch";
    if (recorder_ == &impl_->recorder) fail("{}: no batch is being recorded; call beginBatch first", call);
    const std::unique_ptr<Impl, void (*)(Impl*)> ending(impl_.get(), [](Impl* draw) { draw->dropRecording(); });
    api::Recording& recording = *impl_->recording;
    api::BatchState& state = api::requireLive(call, recording.batch);
    if (recorder_->context.isDrawingMask())
        fail("{}: beginMask has no endMask, so the recording was dropped; call endMask", call);
    state.setPart(recording.partNumber, recording.takePart(state.kindLibrary));
    state.yDown = recording.yDown;
}

}  // namespace corsac
