#include "passes/batch_setup.hpp"

#include "passes/blends.hpp"
#include "passes/instances.hpp"

namespace corsac::render {

void setUpBatch(Encoder& encoder, Passes& passes, Target& target, const draw::BatchState& state, BatchPass& pass) {
    pass.colorMask = colorMaskOf(state.colorMask);
    pass.culling.cull = cullOf(state.culling, pass.culling.toClip);
    const bool readsTarget = state.blending == draw::Blending::Lighten || state.blending == draw::Blending::Darken;
    const gfx::Region region{encoder.call.scissor.value_or(pixelsOf(target.area()))};
    if (!readsTarget || state.masking == draw::Masking::Write || region.rect.width <= 0 || region.rect.height <= 0)
        return;
    const auto [width, height] = target.size();
    passes.end();
    const gfx::Texture copy =
        encoder.stores.images.get({.width = width, .height = height, .format = target.image.format()});
    encoder.commands.copy(target.image, region, copy, region);
    passes.begin(target);
    encoder.bindBackdrop(copy);
}

}  // namespace corsac::render
