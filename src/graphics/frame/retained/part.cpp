#include "frame/retained/part.hpp"

#include "frame/path_records.hpp"

namespace corsac::retained {

bool operator==(const Setting& a, const Setting& b) {
    if (a.isQuads != b.isQuads || a.state != b.state || a.shader.original != b.shader.original) return false;
    const draw::ShaderState *first = a.shader.copy.get(), *second = b.shader.copy.get();
    const auto featuresOf = [](const draw::ShaderState* shader) {
        return shader->material ? shader->material->features : 0;
    };
    return first == second || (first->program == second->program && first->values == second->values &&
                               first->textures == second->textures && featuresOf(first) == featuresOf(second));
}

Fit fitOf(std::span<const draw::Quad> quads) {
    return !quads.empty() && std::ranges::all_of(quads, draw::isPath) ? Fit::PathRecords : Fit::Triangles;
}

bool Scale::suits(const Scale& other, Fit fit) const {
    if (hardEdges != other.hardEdges || movesVertices != other.movesVertices) return false;
    // The vertex shader smooths these at any size. They lack only points that were a hundredth of a pixel apart.
    if (fit == Fit::PathRecords)
        return (pose == Pose::In3D) == (other.pose == Pose::In3D) &&
               std::max(other.pixels.x, other.pixels.y) <= 16 * std::max(pixels.x, pixels.y);
    // Upright text fits only the very pixels that it was made for.
    const double tolerance = fit == Fit::Text && pose == Pose::Upright ? 1e-7 : 0.04;
    return pose == other.pose && fontEdition == other.fontEdition &&
           std::fabs(pixels.x - other.pixels.x) <= tolerance * pixels.x &&
           std::fabs(pixels.y - other.pixels.y) <= tolerance * pixels.y;
}

Redrawing* CallGroup::find(const Scale& scale) {
    for (Redrawing& redrawing : redrawings)
        if (redrawing.scale.suits(scale, std::max(fit, redrawing.fit))) return &redrawing;
    return nullptr;
}

const Redrawing* CallGroup::nearest(const Scale& scale, const Scale& recorded) {
    if (redrawings.empty() || recorded.suits(scale, fit)) return nullptr;
    const Redrawing* found = find(scale);
    return found ? found : &redrawings.back();
}

// Whether it blends is looked up in each frame.
void Kind::follow() {
    const uint moved = paints.follow();
    uses |= moved & ~draw::useBlending;
    if (moved) usedIn = 0;
}

}  // namespace corsac::retained
