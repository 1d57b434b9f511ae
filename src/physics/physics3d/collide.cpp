// Bullet's own algorithms give a hull or a mesh one new point in each step, and catch on the edges between triangles.
// These clip whole faces, and leave out the edges that a neighbouring face hides.

#include "physics3d/collide.hpp"

namespace corsac::physics3d {

namespace {

constexpr std::size_t maxPlanes = 12;

// Keeps what lies behind a plane.
void clipBy(const Polygon& whole, const Vector& through, const Vector& outwards, Polygon& kept) {
    kept.count = 0;
    double before = (whole.points[whole.count - 1] - through).dot(outwards);
    for (int i = 0, last = whole.count - 1; i < whole.count; last = i++) {
        const double now = (whole.points[i] - through).dot(outwards);
        if ((before > 0) != (now > 0) && (whole.count > 2 || i == 1))
            kept.add(whole.points[last].lerp(whole.points[i], before / (before - now)));
        if (now <= 0) kept.add(whole.points[i]);
        before = now;
    }
}

bool hasHardlyMoved(const Transform& now, const Transform& then, double extent, double slack) {
    const btMatrix3x3 turned = now.getBasis() - then.getBasis();
    return now.getOrigin().distance2(then.getOrigin()) +
               (turned[0].length2() + turned[1].length2() + turned[2].length2()) * extent * extent <=
           slack * slack;
}

// The shortest way out of a deep overlap with something thin may be on through it.
Gap towardsMiddle(const Convex& own, const Convex& other, const Gap& gap) {
    if (gap.distance > -own.inner / 2) return gap;
    const std::optional<Gap> middle = gapBetween(Convex{.place = translation(own.center())}, other, INFINITY);
    if (!middle || middle->distance <= 0 || middle->normal.dot(gap.normal) > 0.5) return gap;
    return {-own.reach(-middle->normal) - other.reach(middle->normal), middle->normal, middle->point};
}

void followBodies(Pair& pair) {
    pair.speed = 0;
    for (btManifoldPoint& point : pair.points) {
        point.m_positionWorldOnA = pair.a->place * point.m_localPointA;
        point.m_positionWorldOnB = pair.b->place * point.m_localPointB;
        point.m_distance1 = (point.m_positionWorldOnA - point.m_positionWorldOnB).dot(point.m_normalWorldOnB);
    }
}

void noteGap(Pair& pair, const Gap& gap) {
    pair.point = gap.point, pair.normal = gap.normal, pair.depth = -gap.distance;
    pair.speed =
        std::max(0.0, gap.normal.dot(pair.b->body->velocityAt(gap.point) - pair.a->body->velocityAt(gap.point)));
}

// For a sensor, or a character against what it cannot push, it matters only whether they touch.
void sense(Pair& pair) {
    const double limit = pair.a->sensor ? 0 : pair.isTouching ? contactMargin : contactMargin / 4;
    const std::optional<Gap> gap = gapBetween(*pair.a, *pair.b, limit);
    pair.isClose = gap && (pair.a->sensor || !pair.b->oneWay || pair.a->body->walker->ground.get() == pair.b->body);
    if (pair.isClose) noteGap(pair, *gap);
}

}  // namespace

std::optional<Gap> gapBetween(const Part& a, const Part& b, double limit) {
    const Vector origin = a.place.getOrigin();
    const Box region = b.bounds().grown(limit);
    std::optional<Gap> least;
    a.within(origin, {region.low - origin, region.high - origin}, [&](const Convex& own) {
        b.within(origin, own.bounds().grown(limit), [&](const Convex& other) {
            if (least && least->distance <= 0) return;
            if (const auto gap = gapBetween(own, other, least ? least->distance : limit)) least = gap;
        });
    });
    if (least) least->point += origin;
    return least;
}

void Collider::collide(std::span<Pair* const> pairs) {
    const Part& part = *pairs[0]->a;
    const double margin = std::min(contactMargin, part.extent / 4);
    const bool isUnchanged = std::ranges::all_of(pairs, [&](const Pair* pair) {
        return pair->isFresh && hasHardlyMoved(part.place, pair->placeA, part.extent, margin / 20) &&
               hasHardlyMoved(pair->b->place, pair->placeB, pair->b->extent, margin / 20);
    });
    if (isUnchanged) {
        for (Pair* pair : pairs) followBodies(*pair);
        return;
    }
    if (part.sensor || !part.body->isDynamic()) {
        for (Pair* pair : pairs) sense(*pair);
    } else {
        const Vector origin = part.place.getOrigin();
        Box region;
        for (const Pair* pair : pairs) region.add(pair->b->box);
        points_.clear();
        part.within(origin, Box{region.low - origin, region.high - origin}.grown(margin),
                    [&](const Convex& own) { collidePiece(own, pairs, origin, margin); });
        if (!std::ranges::is_sorted(points_, {}, &Point::pair)) std::ranges::stable_sort(points_, {}, &Point::pair);
        auto next = points_.begin();
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            const auto first = std::exchange(next, std::ranges::upper_bound(points_, i, {}, &Point::pair));
            store(*pairs[i], {first, next}, origin, margin);
        }
    }
    for (Pair* pair : pairs) pair->placeA = part.place, pair->placeB = pair->b->place, pair->isFresh = true;
}

void Collider::collidePiece(const Convex& own, std::span<Pair* const> pairs, const Vector& origin, double margin) {
    touches_.clear(), order_.clear(), planes_.clear();
    const Box region = own.bounds().grown(margin);
    for (std::size_t i = 0; i < pairs.size(); ++i)
        pairs[i]->b->within(origin, region, [&](const Convex& piece) {
            if (const auto gap = contactGap(own, piece, margin))
                touches_.push_back({i, piece, towardsMiddle(own, piece, *gap)});
        });
    for (const Touch& touch : touches_) order_.push_back(&touch);
    std::ranges::sort(order_, {}, [](const Touch* touch) { return std::pair(touch->gap.distance, touch); });
    for (const Touch* touch : order_)
        addTouch(own, *touch, touches_.size() > 1 && !pairs[touch->pair]->b->oneWay, margin);
}

// Each touch holds the piece above a plane. Whatever else lies under that plane can only push along its normal, and
// any other normal that it gives is that of a seam. Since that needs no list of neighbours, it works between separate
// bodies too.
void Collider::addTouch(const Convex& own, const Touch& touch, bool isSolid, double margin) {
    const Gap& gap = touch.gap;
    const double slack = margin / 10;
    for (const Plane& plane : planes_)
        if (touch.piece.reach(plane.normal) <= plane.offset + slack) {
            addFaces(own, touch, plane.normal, margin);
            return;
        }
    const std::size_t first = points_.size();
    if (addFaces(own, touch, gap.normal, margin) > gap.distance + slack) {
        const std::optional<Gap> exact = std::isnan(gap.point.x()) ? gapBetween(own, touch.piece, margin) : gap;
        if (exact && (points_.size() == first || exact->distance > -margin))
            points_.push_back({touch.pair, exact->point, exact->normal, exact->distance});
    }
    if (points_.size() == first || !isSolid) return;

    // A triangle that rises out of such a plane, and is touched only at an edge in it, pushes by its face.
    const auto hides = [&](const Plane& plane) {
        return std::ranges::all_of(std::span(points_).subspan(first), [&](const Point& point) {
            return point.onB.dot(plane.normal) <= plane.offset + slack;
        });
    };
    if (touch.piece.kind == Convex::Triangle) {
        const Vector front = touch.piece.triangleNormal(), face = front.dot(gap.normal) < 0 ? -front : front;
        if (face.dot(gap.normal) < 0.99999 && std::ranges::any_of(planes_, hides)) {
            points_.resize(first);
            if (addFaces(own, touch, face, margin) < gap.distance - margin) points_.resize(first);
            return;
        }
    }
    const Vector& normal = points_[first].normal;
    if (planes_.size() < maxPlanes) planes_.push_back({normal, touch.piece.reach(normal)});
}

// Adds the corners of the area in which two faces overlap, as seen along the normal. Gives the least of their gaps.
double Collider::addFaces(const Convex& own, const Touch& touch, Vector normal, double margin) {
    Polygon faceA = own.face(-normal), faceB = touch.piece.face(normal);
    const double flatA = -faceA.normal.dot(normal), flatB = faceB.normal.dot(normal);
    const bool clipsToA = flatA > flatB + 1e-4 || (faceB.count == 1 && faceA.count > 1);
    const Polygon& frame = clipsToA ? faceA : faceB;
    Polygon spare, *clipped = clipsToA ? &faceB : &faceA, *other = &spare;
    const auto clip = [&](const Vector& through, const Vector& outwards) {
        if (clipped->count == 0) return;
        clipBy(*clipped, through, outwards, *other);
        std::swap(clipped, other);
    };
    if (std::max(flatA, flatB) > 0.999999) normal = clipsToA ? -faceA.normal : faceB.normal;
    const Vector facing = clipsToA ? -normal : normal;
    Vector flat = frame.normal;
    if (std::max(flatA, flatB) > 0.1) {
        for (int i = 0, last = frame.count - 1; i < frame.count; last = i++)
            clip(frame.points[i], (frame.points[i] - frame.points[last]).cross(facing));
    } else if (faceA.count == 2 && faceB.count == 2) {
        // Two lines need more than one point only if they lie along each other.
        const Vector line = unit(frame.points[1] - frame.points[0], zero);
        if (std::abs(line.dot(unit(faceA.points[1] - faceA.points[0], zero))) < 0.999) return INFINITY;
        flat = unit(across(facing, line), zero);
        if (flat.dot(facing) < 0.9) return INFINITY;
        clip(frame.points[0], -line), clip(frame.points[1], line);
    } else {
        return INFINITY;
    }
    double least = INFINITY;
    for (const Vector& point : std::span(clipped->points).first(clipped->count)) {
        const double gap = (point - frame.points[0]).dot(flat) / facing.dot(flat);
        if (gap > margin) continue;
        points_.push_back({touch.pair, clipsToA ? point : point - normal * gap, normal, gap});
        least = std::min(least, gap);
    }
    return least;
}

// The deepest, the furthest from that, and the furthest to each side of those two.
void Collider::keepFour(std::span<const Point> group, double margin) {
    if (group.size() == 1) return kept_.push_back(group[0]);
    const auto best = [&](const auto& score) -> const Point& { return *std::ranges::max_element(group, {}, score); };
    const auto weight = [&](const Point& point) { return 1 - 0.9 * std::max(point.gap, 0.0) / margin; };
    // Among points that are equally deep, the same one must win in each step.
    const Point& first = best([](const Point& point) { return point.onB.dot({7e-4, 3e-4, 5e-4}) - point.gap; });
    const Point& second = best([&](const Point& point) { return point.onB.distance(first.onB) * weight(point); });
    kept_.push_back(first);
    if (second.onB.distance(first.onB) < margin / 10) return;
    kept_.push_back(second);
    const Vector side = unit((second.onB - first.onB).cross(first.normal), zero);
    for (const Vector& way : {side, -side}) {
        const Point& next = best([&](const Point& point) { return (point.onB - first.onB).dot(way) * weight(point); });
        if ((next.onB - first.onB).dot(way) > margin / 10) kept_.push_back(next);
    }
}

void Collider::store(Pair& pair, std::span<Point> points, const Vector& origin, double margin) {
    old_.assign(pair.points.begin(), pair.points.end());
    pair.points.clear();
    pair.impulse = 0, pair.patchCount = 0;
    pair.isPassing = pair.isPassing && !points.empty();
    pair.isClose = false;
    if (points.empty() || pair.isPassing) return;

    const Point deepest = *std::ranges::min_element(points, {}, &Point::gap);
    noteGap(pair, {deepest.gap, deepest.normal, deepest.onB + origin});
    if (old_.empty()) {
        const double slack = 2 * contactMargin + pair.speed * pair.a->body->world->clock.fixedStep();
        pair.isPassing = (pair.b->oneWay && !isHeldBy(*pair.b, deepest.normal, -deepest.gap, slack)) ||
                         (pair.a->oneWay && !isHeldBy(*pair.a, -deepest.normal, -deepest.gap, slack));
        if (pair.isPassing) return;
    }
    pair.isClose = true;

    kept_.clear();
    while (pair.patchCount < Pair::maxPatches && !points.empty()) {
        const Vector normal = std::ranges::min_element(points, {}, &Point::gap)->normal;
        const auto isAlike = [&](const Point& one) { return one.normal.dot(normal) > 0.998; };
        const auto rest = std::partition(points.begin(), points.end(), isAlike);
        if (rest == points.begin()) break;
        const std::size_t before = kept_.size();
        keepFour({points.begin(), rest}, margin);
        pair.patchSizes[pair.patchCount++] = static_cast<std::uint8_t>(kept_.size() - before);
        points = {rest, points.end()};
    }
    Vector middle = zero;
    double weights = 0;
    for (const Point& point : kept_) {
        const Vector onB = point.onB + origin, onA = point.onB + point.normal * point.gap;
        btManifoldPoint& made = pair.points.emplace_back(onA * pair.a->place.getBasis(), pair.b->place.invXform(onB),
                                                         point.normal, point.gap);
        made.m_positionWorldOnA = onA + origin, made.m_positionWorldOnB = onB, made.m_lateralFrictionDir1 = zero;
        if (point.gap <= deepest.gap + margin / 4) middle += point.onB, ++weights;

        // It starts from the impulses of the nearest point of the last step: on the body, or beside it if it rolls.
        btManifoldPoint* match = nullptr;
        double nearest = std::pow(0.2 * pair.a->extent, 2);
        for (btManifoldPoint& was : old_)
            if (const double apart = std::min(made.m_localPointA.distance2(was.m_localPointA),
                                              onA.distance2(was.m_positionWorldOnA - pair.placeA.getOrigin()));
                apart < nearest && was.m_appliedImpulse > 0 && was.m_normalWorldOnB.dot(point.normal) > 0.9)
                nearest = apart, match = &was;
        if (!match) continue;
        made.m_appliedImpulse = std::exchange(match->m_appliedImpulse, 0);
        made.m_lateralFrictionDir1 = match->m_lateralFrictionDir1;
        made.m_appliedImpulseLateral1 = match->m_appliedImpulseLateral1;
    }
    if (weights > 0) pair.point = middle / weights + origin;
}

}  // namespace corsac::physics3d
