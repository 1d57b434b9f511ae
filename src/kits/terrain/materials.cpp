#include "terrain/materials.hpp"

namespace corsac {
std::span<const EmbeddedFile> terrainCode();
std::span<const EmbeddedFile> terrainSources();
}  // namespace corsac

namespace corsac::terrain {

std::shared_ptr<const draw::Material> materialOf(Range::Kind kind, const Uniforms& uniforms, draw::uint textureUses,
                                                 bool reflects) {
    static const draw::Stages stages{"terrain.vert", "terrain.frag", terrainCode(), terrainSources()};
    static const auto strokes = std::make_shared<const draw::MaterialTexture>(makeStrokeMap());
    const auto bytes = std::as_bytes(std::span(&uniforms, 1));
    draw::Material material{.stages = &stages,
                            .format = &vertexFormat(),
                            .uses = textureUses,
                            .cull = Cull::None,
                            .values = {bytes.begin(), bytes.end()},
                            .textures = {strokes},
                            .readsBrush = true};
    if (kind == Range::Kind::Details) {
        material.features = featureDetails;
        material.uses = draw::useCutout;
        material.occludes = false;
    } else if (kind == Range::Kind::Water) {
        material.features = featureWater | (reflects ? featureReflections : 0);
        material.readsScene = reflects;
        material.uses = draw::useBlending;
        material.castsShadows = false;
    } else {
        material.cull = Cull::Back;
    }
    return std::make_shared<const draw::Material>(std::move(material));
}

}  // namespace corsac::terrain
