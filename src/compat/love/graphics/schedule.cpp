#include "love/graphics/schedule.hpp"

#include "gfx/commands.hpp"

#include <algorithm>

namespace corsac::love {

namespace {

// A game may draw for ever and never present.
constexpr std::uint64_t maxRecordingBytes = 256 << 20;

}  // namespace

// The frame holds it too, until that has been rendered or dropped.
class Schedule::Entry final : public draw::Interlude {
public:
    Entry(Schedule& owner, Piece empty) : schedule(&owner), piece(std::move(empty)) {}

    void close() noexcept override {
        if (schedule && schedule->open_ == &piece) schedule->close();
    }
    Played play(gfx::Commands& commands, gfx::Stream& stream, const Target& target) override {
        return schedule ? schedule->play(*this, commands, stream, target) : Played{};
    }

    Schedule* schedule;  // null once it has no more to play
    Piece piece;
};

Schedule::Schedule(const Draw& draw, gfx::Program show, std::function<void()> interrupt)
    : host_(draw), interrupt_(std::move(interrupt)), playback_(host_.device(), std::move(show)),
      stream_(host_.device()), recording_(gfx::newStamp()), screenPass_(gfx::newStamp()) {}

Schedule::~Schedule() {
    for (const std::shared_ptr<Entry>& entry : waiting_) entry->schedule = nullptr;
}

void Schedule::moveTo(const Draw& draw) {
    if (open_) close();
    // The old Draw holds uploads that it has not made yet.
    if (host_.isAlive()) host_.submit([](gfx::Commands&, gfx::Stream&) {});
    host_ = api::Interludes(draw);
    submit();
    while (!waiting_.empty()) retireFirst();
}

void Schedule::open() {
    if (bytes_ > maxRecordingBytes) submit();
    if (open_) return;
    if (!waiting_.empty() && waiting_.front().use_count() == 1) submit();
    auto entry = std::make_shared<Entry>(*this, std::exchange(spare_, {}));
    const auto [units, pixels] = host_.add("love.graphics", entry);
    open_ = &waiting_.emplace_back(std::move(entry))->piece;
    open_->units = {float(units.x), float(units.y)};
    open_->pixels = pixels;
    open_->coversScreen = false;
    screenStart_ = 0;
}

void Schedule::close() {
    interrupt_();
    endScreenPass();
    open_ = nullptr;
}

gfx::Slice Schedule::allocate(std::uint64_t bytes) {
    if (std::exchange(streamIsSpent_, false)) stream_.submitted(device().lastSubmitted());
    bytes_ += bytes;
    return stream_.allocate(bytes);
}

std::vector<Operation>& Schedule::listForNext() {
    bytes_ += sizeof(Operation);
    if (targets_.isScreen()) return open_->onScreen;
    if (!inCanvasPass_) beginCanvasPass();
    ++open_->steps.back().end;
    return open_->onCanvases;
}

void Schedule::beginCanvasPass() {
    targets_.forEach([&](const TargetSlice& target) {
        Usage& usage = target.canvas->drawing.usage;
        if (usage.screenPass == screenPass_) endScreenPass();
        usage.recording = recording_;
    });
    const auto drawnImageOf = [](const TargetSlice& target) {
        const TextureBase& canvas = *target.canvas;
        return gfx::TargetImage{canvas.multisampled ? canvas.multisampled : canvas.image, target.layer, target.level};
    };
    const gfx::TargetImage first = drawnImageOf(targets_.first());
    const gfx::PixelRect whole = first.texture.whole(first.level).rect;
    const std::size_t start = open_->onCanvases.size();
    Step step{.units = units(), .pixels = {whole.width, whole.height}, .first = start, .end = start};
    for (const TargetSlice& target : targets_.colors)
        step.canvases.colors.push_back(
            {.image = drawnImageOf(target),
             .resolve = {target.canvas->multisampled ? target.canvas->image : gfx::Texture(), target.layer}});
    if (TextureBase* canvas = targets_.depthStencil.canvas) {
        const gfx::TargetImage image = drawnImageOf(targets_.depthStencil);
        const gfx::TextureOptions& options = image.texture.options();
        // A new one is at the far plane all through.
        for (int level = 0; !canvas->drawing.wasTarget && level < options.levels; ++level)
            for (int layer = 0; layer < options.layers; ++layer)
                open_->steps.push_back({.canvases = {.depth = {{image.texture, layer, level}, gfx::Load::Clear, 1}}});
        canvas->drawing.wasTarget = true;
        step.canvases.depth = {image};
    }
    open_->steps.push_back(std::move(step));
    inCanvasPass_ = true;
}

void Schedule::endScreenPass() {
    const std::size_t end = open_->onScreen.size();
    if (end > screenStart_) open_->steps.push_back({.first = std::exchange(screenStart_, end), .end = end});
    screenPass_ = gfx::newStamp();
    inCanvasPass_ = false;
}

void Schedule::setTargets(Targets targets) {
    interrupt_();
    targets_.forEach([](const TargetSlice& target) { target.canvas->drawing.isTarget = false; });
    targets.forEach([](const TargetSlice& target) { target.canvas->drawing.isTarget = true; });
    inCanvasPass_ = false;
    for (const TargetSlice& old : std::exchange(targets_, std::move(targets)).colors)
        if (old.canvas->autoMipmaps && old.level == 0)
            addTransfer(old.canvas->drawing.usage, [image = old.canvas->image](gfx::Commands& commands, gfx::Stream&) {
                commands.makeMipmaps(image);
            });
}

Point Schedule::units() const {
    if (targets_.isScreen()) return open_->units;
    const TargetSlice& first = targets_.first();
    const auto shrunk = [&](float side) { return float(std::max(int(side) >> first.level, 1)); };
    return {shrunk(first.canvas->width), shrunk(first.canvas->height)};
}

void Schedule::addTransfer(Usage& usage, Transfer transfer) {
    interrupt_();
    // The caller may hold memory of this recording, which `open` could end.
    if (!open_) open();
    if (usage.screenPass == screenPass_) endScreenPass();
    usage.recording = recording_;
    open_->steps.push_back({.transfer = std::move(transfer)});
    bytes_ += sizeof(Step);
    inCanvasPass_ = false;
}

void Schedule::submit(const Transfer& last) {
    interrupt_();
    if (open_) endScreenPass();
    const auto isDropped = [](const std::shared_ptr<Entry>& entry) { return entry.use_count() == 1; };
    const bool hasWork = std::ranges::any_of(waiting_, [&](const std::shared_ptr<Entry>& entry) {
        return std::ranges::any_of(entry->piece.steps,
                                   [&](const Step& step) { return !isDropped(entry) || !step.isOnScreen(); });
    });
    screenStart_ = 0;
    endRecording();
    if (hasWork || last) {
        host_.submit([&](gfx::Commands& commands, gfx::Stream& stream) {
            for (const std::shared_ptr<Entry>& entry : waiting_)
                playback_.playEarly(commands, stream, entry->piece, !isDropped(entry));
            if (last) last(commands, stream);
        });
    }
    while (!waiting_.empty() && isDropped(waiting_.front())) retireFirst();
}

draw::Interlude::Played Schedule::play(Entry& entry, gfx::Commands& commands, gfx::Stream& stream,
                                       const draw::Interlude::Target& screen) {
    // Those before it were in views that are not shown.
    for (; waiting_.front().get() != &entry; retireFirst())
        playback_.playEarly(commands, stream, waiting_.front()->piece, false);
    if (waiting_.size() == 1) endRecording();
    const draw::Interlude::Played played = playback_.play(commands, stream, entry.piece, screen);
    retireFirst();
    return played;
}

void Schedule::retireFirst() {
    Entry& entry = *waiting_.front();
    entry.schedule = nullptr;
    spare_ = std::move(entry.piece);
    spare_.steps.clear();
    spare_.onScreen.clear();
    spare_.onCanvases.clear();
    spare_.layer = spare_.multisampledLayer = {};
    waiting_.pop_front();
}

void Schedule::endRecording() {
    recording_ = gfx::newStamp();
    streamIsSpent_ = true;
    bytes_ = 0;
}

}  // namespace corsac::love
