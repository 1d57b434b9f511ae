#pragma once

#include "physics3d/solver_rows.hpp"
#include "physics3d/state.hpp"

namespace corsac::physics3d {

// The rows of one joint or wheel, while they are solved. Each has the rigid rows before it taken out, so all are met in
// one pass, however long the joint's arm is.
class LinkRows {
public:
    // It starts the bodies from the last step's impulses.
    LinkRows(Link& link, btSolverBody& a, btSolverBody& b, double dt, int substeps);

    void iterate(btSolverBody& a, btSolverBody& b, bool isBackwards);
    void endSubstep();
    // Gives the link the impulses of its own rows.
    void finish(int substeps);

private:
    static constexpr std::size_t maxRigid = 6;

    struct Mixed : SolverRow {
        Row* source;
        double low, high, give = 0, total = 0;
        std::array<double, maxRigid> shares{};  // of the rigid rows that were taken out
    };

    std::array<Mixed, Link::maxRows> rows_;
    std::size_t count_ = 0;
};

}  // namespace corsac::physics3d
