#include "frame/retained/chunks.hpp"

#include <corsac/vector.hpp>

#include <tuple>

namespace corsac::retained {

namespace {

using draw::Floats;

// Within this distance of its chunk's origin, a float places an instance to 1/30,000 of a unit.
constexpr double chunkReach = 256;

// A chunk of a heavy mesh is small, since more is lost by drawing what is out of sight.
uint chunkSizeOf(const Kind& kind) {
    constexpr uint indicesInChunk = 32768, fewest = 8;
    return std::clamp(indicesInChunk / std::max(kind.mesh.indexCount, 1U), fewest, Chunk::mostInstances);
}

Vec3 vectorOf(Floats lanes) { return {lanes[0], lanes[1], lanes[2]}; }
Vec3 sizesOf(const Vec3& vector) { return {std::fabs(vector.x), std::fabs(vector.y), std::fabs(vector.z)}; }

// The plane that a flat mesh lies in, rounded. Its side does not count.
std::array<double, 4> planeOf(const draw::Placed& placed, const draw::Bounds& bounds) {
    const auto thin = std::ranges::min_element(bounds.extent) - bounds.extent.begin();
    const draw::Affine3 matrix{placed.axes(), placed.position()};
    const Vec3 normal =
        math::normalized(math::cross(vectorOf(matrix.axes[(thin + 1) % 3]), vectorOf(matrix.axes[(thin + 2) % 3])));
    const double offset = math::dot(normal, matrix.apply(bounds.center[0], bounds.center[1], bounds.center[2]));
    const auto rounded = [](double value) { return std::round(std::fabs(value) * 256); };
    return {rounded(normal.x), rounded(normal.y), rounded(normal.z), rounded(offset)};
}

}  // namespace

std::shared_ptr<Kind> KindLibrary::share(Kind kind) {
    const auto lookOf = [](const Kind& of) {
        return std::tie(of.mesh.firstIndex, of.mesh.indexCount, of.style, of.uses, of.joints, of.paints);
    };
    // A kind that is not found costs only one more entry in a frame's tables, so a short search is enough.
    int searchLeft = 64;
    const draw::Geometry* geometry = kind.mesh.geometry.get();
    const auto [first, end] = kinds_.equal_range(geometry);
    for (auto entry = end; entry != first && searchLeft-- > 0;)
        if (auto known = (--entry)->second.lock(); known && lookOf(*known) == lookOf(kind)) return known;
    if (kinds_.size() >= sweepAt_) {
        std::erase_if(kinds_, [](const auto& entry) { return entry.second.expired(); });
        sweepAt_ = 2 * kinds_.size() + 64;
    }
    auto made = std::make_shared<Kind>(std::move(kind));
    kinds_.emplace(geometry, made);
    return made;
}

uint Chunker::placeOfKind(const draw::Placed::Appearance& appearance) {
    const auto [look, isNew] = placeOfLook_.try_emplace({appearance.part, appearance.style, appearance.uses});
    if (!isNew) return look->second;
    const uint paint = appearance.style & draw::stylePaintMask;
    Kind kind{.mesh = frame_.parts[appearance.part],
              .paints = paints_.slice(paint, draw::paintCountOf(paints_.table().subspan(paint))),
              .style = appearance.style & ~draw::stylePaintMask,
              .uses = appearance.uses};
    kind.mesh.own = kind.mesh.ownEmissive = nullptr;
    kind.mesh.maps = 0;
    if (kind.mesh.jointRows) {
        const auto joints = std::span(frame_.joints).subspan(kind.mesh.firstJoint, kind.mesh.jointRows);
        kind.joints.assign(joints.begin(), joints.end());
    }
    const std::shared_ptr<Kind> shared = library_.share(std::move(kind));
    const auto [place, isAdded] = placeOfKind_.try_emplace(shared.get(), part_.kinds.size());
    if (isAdded) part_.kinds.push_back(shared);
    return look->second = place->second;
}

// The order shows where instances blend, and where flat ones lie in one plane. A mesh's tiles may blend.
std::vector<bool> Chunker::findMovable(std::span<const Item> items) const {
    std::vector<bool> movable(items.size());
    std::vector<std::pair<std::array<double, 4>, uint>> planes;
    for (uint i = 0; i < items.size(); ++i) {
        const Kind& kind = kindOf(items[i]);
        movable[i] = !(kind.uses & draw::useBlending) && !kind.mesh.geometry->tileMask;
        if (movable[i] && kind.mesh.bounds.isFlat())
            planes.emplace_back(planeOf(frame_.instances[items[i].instance], kind.mesh.bounds), i);
    }
    std::ranges::sort(planes);
    for (std::size_t i = 1; i < planes.size(); ++i)
        if (planes[i].first == planes[i - 1].first) movable[planes[i].second] = movable[planes[i - 1].second] = false;
    return movable;
}

void Chunker::add(uint first, uint end, bool keepsOrder) {
    std::vector<Item> items;
    items.reserve(end - first);
    for (uint i = first; i < end; ++i) {
        draw::Placed& placed = frame_.instances[i];
        const bool isMirrored = draw::handednessOf(placed.settle()) < 0;
        items.push_back({placed.position(), i, 2 * placeOfKind(placed.appearance()) + uint{isMirrored}});
    }
    const std::vector<bool> movable = keepsOrder ? std::vector<bool>(items.size()) : findMovable(items);
    const auto fixed = std::stable_partition(items.begin(), items.end(),
                                             [&](const Item& item) { return movable[item.instance - first]; });
    std::stable_sort(items.begin(), fixed, [](const Item& a, const Item& b) { return a.group < b.group; });
    for (auto start = items.begin(); start != fixed;) {
        const auto stop = std::find_if(start, fixed, [&](const Item& item) { return item.group != start->group; });
        addByPlace({start, stop});
        start = stop;
    }
    addInOrder({fixed, items.end()});
}

// Whether instances like this one may lie that far apart in a chunk. A large one needs less precision.
bool Chunker::isWithinReach(const Item& item, const Vec3& spread) const {
    const draw::Affine3 matrix{frame_.instances[item.instance].axes(), {}};
    const auto [x, y, z] = kindOf(item).mesh.bounds.extent;
    const double size = math::length(matrix.apply(x, y, z));
    return std::max({spread.x, spread.y, spread.z}) <= std::max(chunkReach, 256 * size);
}

// Halves them across their longest side until they fit chunks.
void Chunker::addByPlace(std::span<Item> items) {
    Vec3 low = items[0].position, high = low;
    for (const auto& [at, instance, group] : items) {
        low = {std::min(low.x, at.x), std::min(low.y, at.y), std::min(low.z, at.z)};
        high = {std::max(high.x, at.x), std::max(high.y, at.y), std::max(high.z, at.z)};
    }
    const Vec3 spread = high - low;
    if (items.size() <= chunkSizeOf(kindOf(items[0])) && isWithinReach(items[0], spread)) {
        std::ranges::sort(items, {}, &Item::instance);
        return addChunk(items);
    }
    const auto side = spread.x >= std::max(spread.y, spread.z) ? &Vec3::x : spread.z >= spread.y ? &Vec3::z : &Vec3::y;
    const std::size_t half = items.size() / 2;
    std::ranges::nth_element(items, items.begin() + std::ptrdiff_t(half), {},
                             [&](const Item& item) { return std::pair(item.position.*side, item.instance); });
    addByPlace(items.first(half));
    addByPlace(items.subspan(half));
}

void Chunker::addInOrder(std::span<const Item> items) {
    while (!items.empty()) {
        const std::size_t most = std::min<std::size_t>(items.size(), chunkSizeOf(kindOf(items[0])));
        std::size_t count = 1;
        while (count < most && items[count].group == items[0].group &&
               isWithinReach(items[count], sizesOf(items[count].position - items[0].position)))
            ++count;
        addChunk(items.first(count));
        items = items.subspan(count);
    }
}

void Chunker::addChunk(std::span<const Item> items) {
    const auto [x, y, z] = items[0].position;
    // Whole, so that positions on a grid stay exact.
    const Vec3 origin{std::round(x), std::round(y), std::round(z)};
    const Kind& kind = kindOf(items[0]);
    const auto& [center, extent] = kind.mesh.bounds;
    std::vector<Instance>& records = part_.records->instances;
    Box box;
    for (const Item& item : items) {
        const draw::Placed& placed = frame_.instances[item.instance];
        const auto [a, b, c] = placed.axes();
        const Floats at = draw::floatsOf(item.position - origin);
        records.push_back({draw::rowsOf(a, b, c, at), placed.appearance().color});
        const Floats middle = at + a * center[0] + b * center[1] + c * center[2];
        const Floats reach =
            draw::magnitude(a) * extent[0] + draw::magnitude(b) * extent[1] + draw::magnitude(c) * extent[2];
        // A little more, for the rounding of packed vertices.
        box.add({middle - reach * 1.001F, middle + reach * 1.001F});
    }
    // The width of a line is in pixels, and has no size in the world.
    const Floats shift = draw::floatsOf(origin);
    boxes_.push_back(kind.uses & draw::useBeams ? Box::everywhere() : Box{box.low + shift, box.high + shift});
    part_.spans.push_back({uint(records.size() - items.size()), uint(records.size()), int(part_.chunks.size())});
    part_.chunks.push_back({part_.kinds[items[0].group / 2], origin, items[0].group % 2 == 1});
}

}  // namespace corsac::retained
