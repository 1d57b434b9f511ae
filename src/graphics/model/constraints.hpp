#pragma once

// What turns nodes towards points, after the clips. Each changes `locals` from its first node down, once the parent of
// that node has been worked out. It works in the parent's coordinates, so that no scale or mirror above disturbs it.

#include "model/rig.hpp"
#include "model/step.hpp"

#include <optional>

namespace corsac::model {

// What the points of a constraint are given in, and where its first node hangs.
struct Surroundings {
    const Rig& rig;
    Affine parent;     // from the parent's coordinates to those of the points; it has an inverse
    glm::dmat3 model;  // the model's axes, in those of the points
};

struct Aim {
    glm::dvec3 target;
    std::optional<glm::dvec3> axis, hinge;
    double limit;
    Fade weight;

    void apply(const Surroundings& around, int node, Locals& locals) const;
};

struct Reach {
    glm::dvec3 target;
    std::optional<glm::dvec3> pole;
    int root, middle;  // `root` is above `middle`, which is above the tip
    bool keepsRotation;
    Fade weight;

    void apply(const Surroundings& around, int tip, Locals& locals) const;
};

struct Pin {
    std::optional<glm::dvec3> position;
    std::optional<glm::dquat> rotation;
    Fade weight;

    void apply(const Surroundings& around, int node, Locals& locals) const;
};

}  // namespace corsac::model
