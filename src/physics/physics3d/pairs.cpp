// Which parts are near enough to each other to be looked at.

#include "base/parallel.hpp"
#include "physics3d/joints.hpp"

namespace corsac::physics3d {

namespace {

// Characters count as more than kinematic, since their contacts with walls and platforms are reported.
int freedomOf(const Part& part) {
    const BodyState& body = *part.body;
    return body.isDynamic() ? 3 : body.walker ? 2 : body.type == BodyType::Kinematic ? 1 : 0;
}

bool areJoined(const BodyState& a, const BodyState& b) {
    return std::ranges::any_of(a.links.size() < b.links.size() ? a.links : b.links, [&](const Link* link) {
        return link->joint && !link->joint->collide &&
               ((link->a == &a && link->b == &b) || (link->a == &b && link->b == &a));
    });
}

Pair* findPair(const Part& a, const Part& b) {
    for (Pair* pair : a.pairs.size() < b.pairs.size() ? a.pairs : b.pairs)
        if ((pair->a == &a && pair->b == &b) || (pair->a == &b && pair->b == &a)) return pair;
    return nullptr;
}

bool needsPair(const Part& a, const Part& b) {
    if (a.sensor && b.sensor) return false;
    return std::max(freedomOf(a), freedomOf(b)) >= (a.sensor || b.sensor ? 1 : 2) && mayCollide(a, b) &&
           !findPair(a, b);
}

}  // namespace

Pair& pairOf(Part& one, Part& other) {
    if (Pair* known = findPair(one, other)) return *known;
    const auto rank = [](const Part& part) { return std::tuple(part.sensor, freedomOf(part), -part.body->id); };
    Part &a = rank(one) > rank(other) ? one : other, &b = &a == &one ? other : one;
    for (Part* part : {&a, &b})
        if (part->pairs.size() == part->pairs.capacity()) part->pairs.reserve(2 * part->pairs.size() + 4);
    auto* pair = new Pair{&a, &b, a.pairs.size(), b.pairs.size()};
    a.pairs.push_back(pair);
    b.pairs.push_back(pair);
    return *pair;
}

bool mayCollide(const Part& a, const Part& b) {
    return a.body != b.body && a.body->world->layers.collides(a.layer, b.layer) && !(a.ignores >> b.layer & 1) &&
           !(b.ignores >> a.layer & 1) && !areJoined(*a.body, *b.body);
}

void findPairs(WorldState& world) {
    struct Search {
        Part* part;
        std::vector<Part*> found;
    };
    std::vector<Search> searches;
    for (const std::shared_ptr<BodyState>& body : world.seekers) {
        body->isSeeker = false;
        for (Part& part : body->parts)
            if (std::exchange(part.seeksPairs, false)) searches.push_back({&part});
    }
    world.seekers.clear();
    parallelFor(searches.size(), 64, [&](std::size_t first, std::size_t end) {
        for (Search& search : std::span(searches).subspan(first, end - first)) {
            const Part& part = *search.part;
            const auto consider = [&](Part& other) {
                if (needsPair(part, other)) search.found.push_back(&other);
            };
            if (part.body->type == BodyType::Static)
                world.moving.within(part.box, consider);
            else
                world.partsWithin(part.box, consider);
        }
    });
    for (const Search& search : searches)
        for (Part* other : search.found) pairOf(*search.part, *other);
}

void removePair(Pair& pair, std::vector<Contact>& contacts) {
    if (pair.isTouching) report(pair, Phase::End, contacts);
    for (Part* part : {pair.a, pair.b}) {
        const std::size_t at = part == pair.a ? pair.inA : pair.inB;
        Pair& last = *part->pairs.back();
        (last.a == part ? last.inA : last.inB) = at;
        part->pairs[at] = &last;
        part->pairs.pop_back();
    }
    delete &pair;
}

void report(Pair& pair, Phase phase, std::vector<Contact>& contacts) {
    pair.isTouching = phase == Phase::Begin;
    const bool isTurned = !pair.a->sensor && !pair.a->body->walker && pair.b->body->walker;
    const Part &a = isTurned ? *pair.b : *pair.a, &b = pair.other(a);
    contacts.push_back({phase, a.body->handle(), b.body->handle(), a.number, b.number, a.sensor, out(pair.point),
                        out(isTurned ? pair.normal : zero - pair.normal), pair.isTouching ? pair.impulse : 0,
                        pair.isTouching ? pair.speed : 0});
}

}  // namespace corsac::physics3d
