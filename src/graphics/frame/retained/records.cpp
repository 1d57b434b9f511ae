#include "frame/retained/records.hpp"

namespace corsac::retained {

bool addOwnTextures(std::vector<draw::Storage*>& set, std::span<draw::Storage* const> textures) {
    const std::size_t before = set.size();
    for (draw::Storage* texture : textures) {
        const auto found = std::ranges::find(set, texture->key, &draw::Storage::key);
        if (found != set.end() ? *found != texture : set.size() == draw::maxBatchTextures) {
            set.resize(before);
            return false;
        }
        if (found == set.end()) set.push_back(texture);
    }
    return true;
}

void Records::findRuns() {
    using namespace draw;
    runs.assign(1, {});
    for (uint i = 0; uses & useOwnTexture && i < quads.size(); ++i) {
        uint paint = quads[i].style & stylePaintMask;
        if ((quads[i].style >> styleKindShift & 7) == kindRichTriangle)
            paint = std::bit_cast<Corners>(paints.table()[paint]).paint;
        Storage* const own = paints.ownOf(paint);
        if (!own || addOwnTextures(runs.back().own, {&own, 1})) continue;
        runs.back().end = i;
        runs.push_back({0, {own}});
    }
    runs.back().end = quads.size();
}

bool Records::follow() {
    const uint moved = paints.follow();
    if (!moved) return false;
    uses |= moved, lateUses |= moved;
    room.reset();
    findRuns();
    return true;
}

}  // namespace corsac::retained
