#pragma once

#include "physics3d/state.hpp"

namespace corsac::physics3d {

// Dynamic bodies that touch or are joined, with all that holds them together or apart.
struct Island {
    std::span<BodyState* const> bodies;
    std::span<Pair*> pairs;
    std::span<Link* const> links;
};

class Solver {
public:
    Solver();
    ~Solver();

    // Gives the bodies their new velocities, and moves them out of each other. It writes to no other body, so workers
    // can solve several islands at once. A large island is itself shared among them, with the same result.
    void solve(const Island& island, double dt, int iterations);

private:
    class Impl;

    std::unique_ptr<Impl> impl_;
};

}  // namespace corsac::physics3d
