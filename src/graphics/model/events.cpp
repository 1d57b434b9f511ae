#include "model/events.hpp"

namespace corsac::model {

void findEvents(std::span<const ClipEvent> events, double duration, const Step& step,
                std::vector<PassedEvent>& passed) {
    if (events.empty() || step.seconds == 0) return;
    // With its signs changed, a step backwards is one forwards.
    const double sign = step.seconds < 0 ? -1 : 1, from = sign * step.from, to = sign * step.to;
    const double laps = std::max(sign * step.laps, 0.0);
    const auto kept = static_cast<int>(std::min(laps, std::floor(maxPassedEvents / double(events.size())) + 1));
    for (int left = kept; left >= 0; --left) {
        const bool isFirstLap = left == laps;
        for (std::size_t i = 0; i < events.size(); ++i) {
            const ClipEvent& event = events[sign > 0 ? i : events.size() - 1 - i];
            const double time = sign * std::min(event.time, duration);
            if (left == 0 && time > to) break;
            if (isFirstLap && (step.isFirst ? time < from : time <= from)) continue;
            const double share = ((laps - left) * duration + time - from) / std::fabs(step.seconds);
            passed.push_back({&event, std::isfinite(share) ? share : 1});
        }
    }
}

}  // namespace corsac::model
