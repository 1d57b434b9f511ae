#include "post/screen_pass.hpp"

#include "passes/groups.hpp"

namespace corsac::render {

namespace {

void cover(Encoder& encoder, const Screen& screen, const gfx::Program& program, std::uint32_t uses,
           std::uint32_t variant) {
    const auto [x, y, width, height] = screen.picture;
    encoder.setProgram(program, {.uses = uses | (screen.blends ? draw::useBlending : 0), .choice = variant});
    encoder.setView({float(x), float(y), float(1 / width), float(1 / height)}, screen.shown);
    encoder.drawCover();
}

}  // namespace

void drawScreen(Encoder& encoder, const Screen& screen, const ScreenShader& shader) {
    encoder.call.bindings[ShaderSet] = encoder.shaderInputs(shader.values, shader.images);
    cover(encoder, screen, encoder.stores.programs->named("screen.vert", shader.name), 0, shader.variant);
}

void drawScreen(Encoder& encoder, const Screen& screen, const draw::Shading& shading, const gfx::Texture& picture,
                std::uint32_t uses) {
    encoder.call.bindings[BatchSet] = {{BindOwnTexture, {}, picture}};
    encoder.bindShading(shading);
    cover(encoder, screen, Programs::postOf(*shading.program), uses | shading.uses | draw::useOwnTexture,
          shading.ownCount);
}

gfx::Texture scratchImage(Stores& stores, Size size, gfx::Format format, Role role) {
    return stores.images.get({.width = size.width, .height = size.height, .format = format, .target = true}, role);
}

gfx::Texture drawToImage(Encoder& encoder, Passes& passes, Size size, gfx::Format format, Role role,
                         const ScreenShader& shader) {
    Target target{.image = scratchImage(encoder.stores, size, format, role)};
    passes.begin(target);
    drawScreen(encoder, {target.area(), target.area()}, shader);
    passes.end();
    return target.image;
}

gfx::Texture computeToImage(Encoder& encoder, Size size, Role role, const ScreenShader& shader) {
    const auto [width, height] = size;
    gfx::Texture image =
        encoder.stores.images.get({.width = width, .height = height, .format = byteFormat, .storage = true}, role);
    gfx::Dispatch call{.program = encoder.stores.programs->named({}, shader.name),
                       .constants = {0, shader.variant},
                       .groups = groupsOver(size)};
    call.bindings[ViewSet] = {{0, {}, image}};
    call.bindings[ShaderSet] = encoder.shaderInputs(shader.values, shader.images);
    call.push.set(Float4{0, 0, 1 / float(width), 1 / float(height)});
    encoder.commands.dispatch(call);
    ++encoder.counts.drawCalls;
    return image;
}

}  // namespace corsac::render
