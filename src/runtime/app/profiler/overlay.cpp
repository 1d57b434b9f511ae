#include "app/profiler/overlay.hpp"

#include "api/draw_control.hpp"
#include "app/profiler/panel.hpp"
#include "base/fail.hpp"
#include "base/pace.hpp"
#include "base/tape.hpp"
#include "desktop/presenting.hpp"
#include "input/names.hpp"
#include "input/state.hpp"
#include "os/process.hpp"

#include <corsac/profiler_overlay.hpp>

#include <algorithm>

namespace corsac::profiler {

namespace {

bool visible = false, scriptReportIsStale = true;
std::string toggleKey;  // empty for none
std::optional<ScriptReport> newScriptReport;

bool togglePressed(const Input& input) {
    // A replay has the presses of whoever recorded it, and is watched for the game's own picture.
    if (toggleKey.empty() || tape::isReplay() || !input.wasPressed(toggleKey)) return false;
    return std::ranges::none_of(input.impl().actions, [](const input::Action& action) {
        return input::contains(action.controls, {input::Kind::Symbol, toggleKey}) ||
               input::contains(action.controls, {input::Kind::Physical, toggleKey});
    });
}

}  // namespace

void show() { visible = true; }
void hide() { visible = false; }
bool isVisible() {
    return tape::pass("profiler", [] { return visible; });
}

void setKey(std::string_view key) {
    if (!input::isSymbolKey(input::canonicalKey(key))) fail("{}", input::unknownKeyMessage("profiler.setKey", key));
    toggleKey = input::canonicalKey(key);
}

void clearKey() { toggleKey.clear(); }

bool wantsScriptReport() { return visible && scriptReportIsStale; }

void setScriptReport(ScriptReport report) {
    newScriptReport = std::move(report);
    scriptReportIsStale = false;
}

struct Overlay::Shown {
    explicit Shown(const Draw& under) : top(api::DrawControl(under).makeDrawOnTop()) { control().addProfiling(1); }
    ~Shown() {
        control().addProfiling(-1);
        scriptReportIsStale = true;
    }
    Shown(const Shown&) = delete;
    Shown& operator=(const Shown&) = delete;

    api::DrawControl control() const { return api::DrawControl(top); }

    Draw top;
    Readings readings;
    double drawMs = 0, ownMs = 0;
};

Overlay::Overlay(Draw& draw) : draw_(draw) {}
Overlay::~Overlay() = default;

void Overlay::endUpdate(const Input& input) {
    if (togglePressed(input)) visible = !visible;
    updatedMs_ = clock_.ms();
}

void Overlay::beginDraw() { drawStartMs_ = clock_.ms(); }

void Overlay::endDraw() {
    if (!visible) return shown_.reset();
    const tape::Bypass untaped;
    const double drawnMs = clock_.ms();
    if (!shown_) shown_ = std::make_unique<Shown>(draw_);
    if (newScriptReport) shown_->readings.script = std::exchange(newScriptReport, std::nullopt);
    shown_->top.beginFrame();
    drawPanel(shown_->top, shown_->readings);
    shown_->top.endFrame();
    shown_->drawMs = drawnMs - drawStartMs_;
    shown_->ownMs = clock_.ms() - drawnMs;
}

double Overlay::endFrame() {
    if (!shown_) return 0;
    const api::DrawControl control = shown_->control();
    const double totalMs = clock_.ms(), ownMs = shown_->ownMs + control.onTopMs();
    const DrawStats stats = control.stats();
    // A frame that waited would have waited longer without the overlay.
    const FrameTimes times{.frame = totalMs - std::max(ownMs - stats.waitMs, 0.0),
                           .cpu = std::max(totalMs - ownMs - stats.waitMs, 0.0),
                           .gpu = stats.gpuMs,
                           .update = updatedMs_,
                           .draw = shown_->drawMs,
                           .physics = pace::frame().physicsMs,
                           .latency = draw_.window() ? platform::inputLatencyMs(*draw_.window()).value_or(0) : 0};
    if (Readings& readings = shown_->readings; readings.add(times, control.profile())) {
        readings.gpuBytes = stats.gpuMemoryBytes;
        readings.processBytes = os::residentBytes();
        scriptReportIsStale = true;
    }
    return ownMs + clock_.ms() - totalMs;
}

}  // namespace corsac::profiler
