#include "app/profiler/panel.hpp"

#include <corsac/draw.hpp>
#include <corsac/font.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace corsac::profiler {

namespace {

constexpr double margin = 10, padding = 12, width = 2 * Readings::historyFrames;
constexpr double rowHeight = 16, graphHeight = 60, textSize = 12, smallSize = 11;
constexpr double cpuColumn = 196, gpuColumn = 248;
constexpr std::size_t maxScriptLines = 5;

constexpr Color paper{0.05, 0.06, 0.09, 0.9}, rule{1, 1, 1, 0.12}, well{0, 0, 0, 0.35};
constexpr Color bright{0.94, 0.95, 0.98}, dim{0.62, 0.66, 0.74}, frameColor{0.3, 0.33, 0.41};
constexpr Color cpuColor{0.36, 0.72, 1}, gpuColor{1, 0.66, 0.28}, warning{1, 0.55, 0.52};

std::string milliseconds(double ms) { return fmt::format("{:.{}f}", ms, ms < 9.995 ? 2 : ms < 99.95 ? 1 : 0); }

std::string megabytes(double bytes) {
    const double size = bytes / (1 << 20);
    return fmt::format("{:.{}f} MiB", size, size < 99.95 ? 1 : 0);
}

// Lays the panel out from the top down. It runs once only to measure, since the height decides the scale.
class Panel {
public:
    Panel(Draw& draw, const Readings& readings, bool paints) : draw_(draw), readings_(readings), paints_(paints) {}

    // Gives the height.
    double run() {
        headline();
        graph();
        passes();
        if (readings_.mean.latency > 0) latency();
        breaks();
        memory();
        if (readings_.script) script(*readings_.script);
        return y_;
    }

private:
    void box(const Color& color, double x, double y, double across, double down) const {
        if (!paints_) return;
        draw_.setColor(color);
        draw_.rect(x, y, across, down);
    }

    void label(const Color& color, std::string_view text, double x, Align align = Align::Left,
               double size = textSize) const {
        if (!paints_) return;
        draw_.setColor(color);
        draw_.text(text, x, y_ + 12, {.size = size, .align = align, .valign = VAlign::Baseline});
    }

    void paragraph(const Color& color, std::string_view text, double x = 0) {
        const TextOptions options{.size = smallSize, .width = width - x};
        draw_.setColor(color);
        if (paints_) draw_.text(text, x, y_, options);
        y_ += std::ceil(draw_.font().measure(text, options).height) + 2;
    }

    void heading(std::string_view title) {
        box(rule, 0, y_ + 5, width, 1);
        y_ += 10;
        label(dim, title, 0, Align::Left, smallSize);
    }

    void headline() {
        const double ms = readings_.mean.frame;
        double worst = 0;
        for (const FrameTimes& times : readings_.history) worst = std::max(worst, times.frame);
        y_ = 4;
        label(bright, fmt::format("{:.{}f} fps", ms > 0 ? 1000 / ms : 0, ms > 100 ? 1 : 0), 0, Align::Left, 20);
        label(bright, milliseconds(ms) + " ms", cpuColumn, Align::Right);
        label(dim, "worst " + milliseconds(worst), width, Align::Right);
        y_ += 22;
    }

    // The top is a doubling or halving of a frame at 60 Hz. The few longest frames may be cut off, and are marked.
    double graphTop() const {
        std::vector<double> longest{0};
        for (const FrameTimes& times : readings_.history) longest.push_back(std::max(times.frame, times.gpu));
        std::ranges::sort(longest);
        const double usual = longest[longest.size() * 9 / 10];
        double top = 1000.0 / 60 / 16;
        while (top < 1.2 * usual) top *= 2;
        return top;
    }

    void graph() {
        const double top = graphTop(), floor = y_ + graphHeight;
        const auto heightOf = [&](double ms) { return std::clamp(ms / top, 0.0, 1.0) * graphHeight; };
        box(well, 0, y_, width, graphHeight);
        double x = width - 2 * static_cast<double>(readings_.history.size());
        for (const FrameTimes& times : readings_.history) {
            box(frameColor, x, floor - heightOf(times.frame), 2, heightOf(times.frame));
            box(cpuColor, x, floor - heightOf(times.cpu), 2, heightOf(times.cpu));
            if (times.gpu > 0) box(gpuColor, x, floor - std::max(heightOf(times.gpu), 2.0), 2, 2);
            if (times.frame > top) box(warning, x, y_, 2, 4);
            x += 2;
        }
        box({1, 1, 1, 0.25}, 0, y_ + graphHeight / 2, width, 1);
        y_ += graphHeight / 2 - 15;
        box({paper.r, paper.g, paper.b, 0.7}, 0, y_ + 1, 48, 14);
        label(dim, milliseconds(top / 2) + " ms", 3, Align::Left, 10);
        y_ = floor + 6;
    }

    void row(std::string_view name, double cpuMs, std::optional<double> gpuMs = {}, int drawCalls = 0) {
        constexpr double barLeft = 72, barWidth = 84;
        const double whole = std::max({readings_.mean.cpu, readings_.mean.gpu, 1e-6});
        const auto bar = [&](const Color& color, double ms, double down) {
            box(color, barLeft, y_ + down, std::clamp(ms / whole * barWidth, 1.0, barWidth), 3);
        };
        label(bright, name, 0);
        bar(cpuColor, cpuMs, gpuMs ? 4 : 6);
        label(bright, milliseconds(cpuMs), cpuColumn, Align::Right);
        if (gpuMs) bar(gpuColor, *gpuMs, 8);
        if (gpuMs) label(bright, milliseconds(*gpuMs), gpuColumn, Align::Right);
        if (drawCalls) label(bright, std::to_string(drawCalls), width, Align::Right);
        y_ += rowHeight;
    }

    void passes() {
        const FrameTimes& mean = readings_.mean;
        label(dim, "Milliseconds", 0, Align::Left, smallSize);
        label(cpuColor, "CPU", cpuColumn, Align::Right, smallSize);
        label(gpuColor, "GPU", gpuColumn, Align::Right, smallSize);
        label(dim, "Calls", width, Align::Right, smallSize);
        y_ += rowHeight;
        row("update", std::max(mean.update - mean.physics, 0.0));
        if (mean.physics > 0) row("physics", mean.physics);
        row("draw", mean.draw);
        double rest = mean.cpu - mean.update - mean.draw, gpuMs = 0;
        int drawCalls = 0;
        for (const PassProfile& pass : readings_.passes) {
            row(pass.name, pass.cpuMs, pass.gpuMs, pass.drawCalls);
            rest -= pass.cpuMs, gpuMs += pass.gpuMs, drawCalls += pass.drawCalls;
        }
        row("other", std::max(rest, 0.0));
        label(dim, "total", 0);
        label(cpuColor, milliseconds(mean.cpu), cpuColumn, Align::Right);
        label(gpuColor, milliseconds(gpuMs), gpuColumn, Align::Right);
        label(bright, std::to_string(drawCalls), width, Align::Right);
        y_ += rowHeight;
    }

    void latency() {
        heading("From input to screen");
        const FrameTimes& mean = readings_.mean;
        label(dim, fmt::format("{:.1f} frames", mean.latency / mean.frame), cpuColumn + 20, Align::Right, smallSize);
        label(bright, milliseconds(mean.latency) + " ms", width, Align::Right);
        y_ += rowHeight;
    }

    // Names with their values, in columns.
    void cells(const std::vector<std::pair<std::string_view, std::string>>& items, int columns) {
        constexpr double gap = 24;
        const double step = (width + gap) / columns;
        y_ += rowHeight;
        for (int i = 0; i < std::ssize(items); ++i) {
            label(bright, items[i].first, i % columns * step);
            label(bright, items[i].second, (i % columns + 1) * step - gap, Align::Right);
            if ((i + 1) % columns == 0 || i + 1 == std::ssize(items)) y_ += rowHeight;
        }
    }

    void breaks() {
        heading("Why batches broke");
        if (readings_.breaks.empty()) label(dim, "none did", width, Align::Right, smallSize);
        std::vector<std::pair<std::string_view, std::string>> items;
        for (const auto& [reason, count] : readings_.breaks) items.emplace_back(reason, std::to_string(count));
        cells(items, 2);
    }

    void memory() {
        heading("Memory");
        std::vector<std::pair<std::string_view, std::string>> items{
            {"GPU", megabytes(double(readings_.gpuBytes))}, {"process", megabytes(double(readings_.processBytes))}};
        if (readings_.script) items.emplace_back("Lua", megabytes(readings_.script->bytes));
        cells(items, 2);
    }

    void script(const ScriptReport& report) {
        const std::size_t count = report.interpreted.size(), shown = std::min(count, maxScriptLines);
        heading("Where the JIT gave up");
        const std::string summary = !report.compiles ? "it is off"
                                    : count == 0     ? "nowhere"
                                    : count > shown  ? fmt::format("{} of {}", shown, count)
                                                     : "";
        label(report.compiles ? dim : warning, summary, width, Align::Right, smallSize);
        y_ += rowHeight;
        for (const auto& [place, reason] : std::span(report.interpreted).first(shown)) {
            paragraph(warning, place);
            y_ -= 3;
            paragraph(dim, reason, 10);
        }
    }

    Draw& draw_;
    const Readings& readings_;
    const bool paints_;
    double y_ = 0;
};

}  // namespace

void drawPanel(Draw& draw, const Readings& readings) {
    const Size target = draw.targetSize();
    const Vec2 size{width + 2 * padding, Panel(draw, readings, false).run() + 2 * padding - 3};
    const double fitting = std::min(target.width / (size.x + 2 * margin), target.height / (size.y + 2 * margin));
    // In steps, so that a row which comes and goes does not have the glyphs made again.
    const double scale = std::clamp(std::floor(fitting * 16) / 16, 1.0 / 16, target.height >= 1800 ? 2.0 : 1.0);
    draw.setOrtho({.yDown = true});
    draw.translate2D(std::round(target.width - (size.x + margin) * scale), std::round(margin * scale));
    draw.scale2D(scale);
    draw.setColor(paper);
    draw.roundedRect(0, 0, size.x, size.y, 8);
    draw.setColor(rule);
    draw.roundedRect(0.5, 0.5, size.x - 1, size.y - 1, 8, {.outline = 1});
    draw.translate2D(padding, padding);
    Panel(draw, readings, true).run();
}

}  // namespace corsac::profiler
