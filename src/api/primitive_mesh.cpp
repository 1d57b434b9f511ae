#include "api/primitive_mesh.hpp"

#include "frame/geometry.hpp"
#include "model/morph_words.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::api {

Mesh meshOfPrimitive(const formats::ModelData::Primitive& primitive, const char* call) {
    Mesh mesh;
    mesh.data().set(call, primitive.vertices, primitive.indices, 8);
    mesh.data().setColors(call, primitive.colors);
    mesh.data().setTangents(call, primitive.tangents);
    mesh.data().setSecondUvs(call, primitive.secondUvs);
    if (!primitive.targets.empty())
        mesh.data().setMorphs(std::make_shared<const std::vector<draw::uint>>(model::morphWordsOf(primitive, call)));
    if (primitive.oneSided) mesh.data().setOneSided();
    if (primitive.joints.empty()) return mesh;
    std::vector<draw::SkinVertex> skin(primitive.joints.size() / 4);
    for (std::size_t i = 0; i < skin.size(); ++i) {
        auto& [joints, weights] = skin[i];
        std::copy_n(&primitive.joints[4 * i], 4, joints.begin());
        // The strongest takes what rounding leaves, so that the shares are exactly whole.
        weights[0] = UINT16_MAX;
        for (std::size_t k = 1; k < 4; ++k) {
            weights[k] = static_cast<std::uint16_t>(std::lround(primitive.weights[4 * i + k] * UINT16_MAX));
            weights[0] -= weights[k];
        }
    }
    mesh.data().setSkin(call, skin);
    return mesh;
}

}  // namespace corsac::api
