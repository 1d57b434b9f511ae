#pragma once

#include <corsac/physics2d.hpp>

#include <box2d/box2d.h>

#include <map>

namespace corsac::physics2d {

// Decides which shapes collide, and turns the solver's news of pieces into contacts of whole shapes. A concave polygon
// or a chain has many pieces, and a body that slides from one to the next stays in one contact.
class ContactBook final : public b2ContactFilter, public b2ContactListener {
public:
    // In metres.
    struct Meeting {
        Vec2 point, normal;
        double speed = 0, impulse = 0;
    };

    explicit ContactBook(WorldState& world) : world_(world) {}

    // A call of `step` starts a new list with what has happened since the last, and hands it out when it ends.
    void beginCall();
    void beginStep();
    void endStep();
    void endCall();
    std::span<const Contact> list() const { return list_; }
    // Whether the list or the next one names the body.
    bool names(const BodyState& body) const;
    void clear();

    // Each `meet` is undone by one `part`. `meet` gives the number of the pair's first contact.
    std::int64_t meet(ShapeState& a, ShapeState& b, const Meeting& meeting);
    void part(ShapeState& a, ShapeState& b);

    bool ShouldCollide(b2Fixture* a, b2Fixture* b) override;
    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* before) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;

private:
    using Key = std::pair<std::int64_t, std::int64_t>;
    struct Pair {
        int pieces = 0;
        std::int64_t contact = 0;
    };

    std::int64_t add(Phase phase, ShapeState& a, ShapeState& b, const Meeting& meeting);
    void tell(auto&& callback);

    WorldState& world_;
    std::vector<Contact> list_, next_;
    std::int64_t calls_ = 0;
    // Contacts are numbered from the world's first. These are of the first in `next_`, and in this step.
    std::int64_t firstInNext_ = 0, firstInStep_ = 0;
    std::map<Key, Pair> pairs_;                                // those in which a shape has several pieces
    std::vector<std::pair<ShapeState*, ShapeState*>> parted_;  // in this step, though they may meet again in it
    bool isInStep_ = false;
};

// A contact's `userFlag` says that one piece is passing through the other, which is one-way. Its `userNumber` is the
// number of the contact that began with it.
inline bool isTouching(const b2Contact& contact) { return contact.IsTouching() && !contact.userFlag; }

}  // namespace corsac::physics2d
