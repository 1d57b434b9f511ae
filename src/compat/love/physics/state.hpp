#pragma once

// What the files of this folder share. Only they see Box2D.

#include "base/fail.hpp"
#include "love/physics/engine.hpp"

#include <box2d/box2d.h>

#include <atomic>
#include <bit>

namespace corsac::love::physics {

template <class Object>
Object* objectAt(Address address) {
    return std::bit_cast<Object*>(static_cast<std::intptr_t>(address));
}

inline Address addressOf(const void* object) { return static_cast<Address>(std::bit_cast<std::intptr_t>(object)); }

template <class Object>
double idOf(Object* object) {
    return static_cast<double>(object->GetUserData().pointer);
}

inline std::atomic<float> meterLength = 30;

inline float toMeters(float pixels) { return pixels / meterLength.load(std::memory_order_relaxed); }
inline b2Vec2 toMeters(float x, float y) { return {toMeters(x), toMeters(y)}; }
inline float toPixels(float meters) { return meters * meterLength.load(std::memory_order_relaxed); }
inline Pair toPixels(b2Vec2 vector) { return {toPixels(vector.x), toPixels(vector.y)}; }
// For torques and inertias.
inline float toSquareMeters(float value) { return toMeters(toMeters(value)); }
inline float toSquarePixels(float value) { return toPixels(toPixels(value)); }

inline Values toPixels(b2Vec2 first, b2Vec2 second) {
    return {toPixels(first.x), toPixels(first.y), toPixels(second.x), toPixels(second.y)};
}

inline float truth(bool value) { return value ? 1 : 0; }

// Games may match on the text of LÖVE's errors, which are Box2D's assertions.
inline void expect(bool holds, const char* assertion) {
    if (!holds) fail("Box2D assertion failed: {}", assertion);
}

// Empties what `listed` points at.
std::vector<double>& startList();

struct World::State final : b2ContactListener, b2ContactFilter {
    struct Slot {
        b2Contact* contact = nullptr;
        double serial = 0;
    };

    explicit State(b2Vec2 gravity);

    int slotOf(b2Contact* contact);
    bool announce(Event event, b2Fixture* first, b2Fixture* second, b2Contact* contact);

    void BeginContact(b2Contact* contact) override;
    void EndContact(b2Contact* contact) override;
    void ForgetContact(b2Contact* contact) override;
    void PreSolve(b2Contact* contact, const b2Manifold* earlier) override;
    void PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) override;
    bool ShouldCollide(b2Fixture* first, b2Fixture* second) override;

    b2World world;
    b2Body* ground;  // for mouse joints
    std::vector<Slot> slots;
    std::vector<int> freeSlots;
    unsigned listening = 0;
    // Only in a step.
    void (*callback)() = nullptr;
    double* cells = nullptr;
};

}  // namespace corsac::love::physics
