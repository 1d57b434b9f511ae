#include "frame/path_records.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::draw {

Rect pathBounds(const Quad* record) {
    const auto link = static_cast<uint>(record->vy);
    const bool fills = link & linkFill, wraps = fills || link & linkClosed;
    const Quad* next = !(link & linkLast) ? record + 1 : wraps ? record - (link & linkSpanMask) : record;
    const Vec2 third = fills ? Vec2{record->ux, record->uy} : Vec2{record->x, record->y};
    const auto [left, right] = std::minmax<double>({record->x, next->x, third.x});
    const auto [low, high] = std::minmax<double>({record->y, next->y, third.y});
    const double reach = fills ? 0 : link & (linkBevelJoin | linkRoundJoin) ? 1.5 : miterLimit;
    const double across = reach * record->ux, up = reach * std::hypot(record->uy, record->vx);
    return {left - across, low - up, right - left + 2 * across, high - low + 2 * up};
}

}  // namespace corsac::draw
