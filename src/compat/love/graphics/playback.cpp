#include "love/graphics/playback.hpp"

#include "gfx/commands.hpp"

#include <algorithm>

namespace corsac::love {

namespace {

// shaders/builtins.glsl has the same layout.
struct BuiltinUniforms {
    Matrix transform;
    gfx::Float4 color, screenSize;
    Point perUnit;
    float pointSize;
    std::uint32_t firstChoice;
};

constexpr gfx::BlendEquation keepsTheTarget{gfx::BlendFactor::Zero, gfx::BlendFactor::One};

gfx::PixelRect pixelsInside(const gfx::PixelRect& viewport, Point units, const std::optional<gfx::PixelRect>& scissor) {
    if (!scissor) return viewport;
    const double scale = viewport.height / double(units.y);
    const auto span = [&](int start, int length, int most) {
        const double first = std::trunc(start * scale), end = first + std::trunc(length * scale);
        return std::pair(int(std::clamp<double>(first, 0, most)), int(std::clamp<double>(end, 0, most)));
    };
    const auto [left, right] = span(scissor->x, scissor->width, viewport.width);
    const auto [top, bottom] = span(scissor->y, scissor->height, viewport.height);
    return {viewport.x + left, viewport.y + top, right - left, bottom - top};
}

gfx::Pass passOn(const draw::Interlude::Target& target) {
    return {{{.image = {target.multisampled ? target.multisampled : target.image},
              .load = target.background ? gfx::Load::Clear : gfx::Load::Keep,
              .clear = target.background.value_or(gfx::Float4{}),
              .resolve = {target.multisampled ? target.image : gfx::Texture()}}}};
}

// Has the pass do the clearing as it begins, if it can, which spares the GPU from loading what the targets held.
bool clearsAsItBegins(gfx::Pass& pass, const Clear& clear) {
    const gfx::Texture& depth = pass.depth.image.texture;
    const bool clearsDepth = depth && (clear.depth || clear.stencil);
    if (clear.scissor || (clearsDepth && (!clear.depth || (!clear.stencil && gfx::infoOf(depth.format()).stencil))))
        return false;
    if (clear.color) pass.colors[clear.target].load = gfx::Load::Clear, pass.colors[clear.target].clear = *clear.color;
    if (clearsDepth) pass.depth = {pass.depth.image, gfx::Load::Clear, *clear.depth, clear.stencil.value_or(0)};
    return true;
}

// Other than by clearing them to 1 and 0.
bool usesDepthOrStencil(const Operation& operation) {
    if (const Call* call = std::get_if<Call>(&operation)) return call->state.usesDepth() || call->state.usesStencil();
    const auto& clear = std::get<Clear>(operation);
    return clear.depth.value_or(1) != 1 || clear.stencil.value_or(0) != 0;
}

bool resetsDepthAndStencil(const Operation& operation) {
    const Clear* clear = std::get_if<Clear>(&operation);
    return clear && clear->depth == 1.0F && clear->stencil == 0 && !clear->scissor;
}

template <class Handle>
void assignIfOther(Handle& to, const Handle& from) {
    if (to != from) to = from;
}

}  // namespace

bool Playback::fit(gfx::Texture& texture, const gfx::TextureOptions& options) const {
    if (texture && texture.options() == options) return false;
    texture = device_->createTexture(options);
    return true;
}

draw::Interlude::Played Playback::play(gfx::Commands& commands, gfx::Stream& stream, Piece& piece,
                                       const draw::Interlude::Target& screen) {
    screenSamples = screen.multisampled ? screen.multisampled.options().samples : 1;
    drawCalls_ = 0;
    draw::Interlude::Target target = screen;
    bool drew = false;
    playSteps(commands, stream, piece, [&](std::span<const Operation> operations) {
        if (isGammaCorrect || piece.layer) return drawOnLayer(commands, piece, operations);
        drawOnScreen(commands, target, piece.units, operations);
        target.background.reset();
        drew = true;
    });
    if (piece.layer) showLayer(commands, piece, screen), drew = true;
    return {drawCalls_, drew};
}

void Playback::playEarly(gfx::Commands& commands, gfx::Stream& stream, Piece& piece, bool showsScreen) {
    playSteps(commands, stream, piece, [&](std::span<const Operation> operations) {
        if (showsScreen) drawOnLayer(commands, piece, operations);
    });
}

void Playback::playSteps(gfx::Commands& commands, gfx::Stream& stream, Piece& piece,
                         const std::function<void(std::span<const Operation>)>& onScreen) {
    // If a step throws, the rest are dropped too, since the memory of their records will be reused.
    const std::unique_ptr<Piece, void (*)(Piece*)> emptier(&piece, [](Piece* played) {
        played->steps.clear();
        played->onScreen.clear();
        played->onCanvases.clear();
    });
    for (Step& step : piece.steps) {
        const auto operationsIn = [&](const std::vector<Operation>& list) {
            return std::span(list).subspan(step.first, step.end - step.first);
        };
        if (step.transfer)
            step.transfer(commands, stream);
        else if (step.isOnScreen())
            onScreen(operationsIn(piece.onScreen));
        else
            drawPass(commands, std::move(step.canvases), {{0, 0, step.pixels.width, step.pixels.height}, step.units},
                     operationsIn(piece.onCanvases));
    }
    call_ = {};
}

void Playback::drawOnScreen(gfx::Commands& commands, const draw::Interlude::Target& screen, Point units,
                            std::span<const Operation> operations) {
    gfx::Pass pass = passOn(screen);
    // Clearing depth and stencil can cost more than all else in a frame, so they are left out until they are used.
    const bool isUsed = std::ranges::any_of(operations, usesDepthOrStencil);
    if (!isUsed && std::ranges::any_of(operations, resetsDepthAndStencil)) screenDepthIsClear_ = true;
    if (isUsed || !screenDepthIsClear_) {
        const gfx::TextureOptions& color = pass.colors[0].image.texture.options();
        const bool isNew = fit(screenDepth_, {.width = color.width,
                                              .height = color.height,
                                              .format = device_->info().depthStencilFormat(),
                                              .samples = color.samples,
                                              .sampled = false,
                                              .target = true});
        pass.depth = {
            {screenDepth_}, std::exchange(screenDepthIsClear_, false) || isNew ? gfx::Load::Clear : gfx::Load::Keep, 1};
    }
    drawPass(commands, std::move(pass), {screen.viewport, units, true, !screen.isCanvas}, operations);
}

void Playback::drawOnLayer(gfx::Commands& commands, Piece& piece, std::span<const Operation> operations) {
    const auto [width, height] = piece.pixels;
    const bool isNew = !piece.layer;
    if (isNew) {
        gfx::TextureOptions options{.width = std::max(width, 1),
                                    .height = std::max(height, 1),
                                    .format = isGammaCorrect ? gfx::Format::Srgba8 : gfx::Format::Rgba8,
                                    .target = true};
        fit(spareLayer_, options);
        options.samples = screenSamples, options.sampled = false;
        if (screenSamples > 1) fit(spareMultisampledLayer_, options);
        piece.layer = std::exchange(spareLayer_, {});
        if (screenSamples > 1) piece.multisampledLayer = std::exchange(spareMultisampledLayer_, {});
    }
    piece.coversScreen |= std::ranges::any_of(operations, [](const Operation& operation) {
        const Clear* clear = std::get_if<Clear>(&operation);
        return clear && clear->color && !clear->scissor;
    });
    drawOnScreen(commands,
                 {piece.layer, piece.multisampledLayer, piece.layer.whole().rect,
                  isNew ? std::optional(gfx::Float4{}) : std::nullopt, true},
                 piece.units, operations);
}

void Playback::showLayer(gfx::Commands& commands, Piece& piece, const draw::Interlude::Target& screen) {
    gfx::DrawCall call{.program = show_,
                       .constants = {0, isGammaCorrect},
                       .state = {.blend = piece.coversScreen ? gfx::BlendState{} : gfx::blendOver},
                       .count = 3,
                       .viewport = screen.viewport,
                       .scissor = screen.viewport};
    if (!screen.isCanvas) call.state.blend.alpha = keepsTheTarget;
    call.bindings[0] = {{.texture = piece.layer}};
    commands.beginPass(passOn(screen));
    commands.draw(call);
    commands.endPass();
    ++drawCalls_;
    spareLayer_ = std::exchange(piece.layer, {});
    spareMultisampledLayer_ = std::exchange(piece.multisampledLayer, {});
}

void Playback::drawPass(gfx::Commands& commands, gfx::Pass pass, const Surface& surface,
                        std::span<const Operation> operations) {
    const auto asShown = [&](Clear clear) {
        if (clear.color && surface.staysOpaque) (*clear.color)[3] = 1;
        return clear;
    };
    const bool hasDepth = static_cast<bool>(pass.depth.image.texture);
    if (!surface.isScreen || surface.viewport == pass.colors[0].image.texture.whole().rect) {
        while (!operations.empty() && std::holds_alternative<Clear>(operations[0]) &&
               clearsAsItBegins(pass, asShown(std::get<Clear>(operations[0]))))
            operations = operations.subspan(1);
    }
    commands.beginPass(std::move(pass));
    call_.viewport = surface.viewport;
    geometry_ = nullptr;
    for (const Operation& operation : operations) {
        if (const Call* call = std::get_if<Call>(&operation)) {
            draw(commands, surface, *call);
            continue;
        }
        const Clear clear = asShown(std::get<Clear>(operation));
        const gfx::PixelRect area = pixelsInside(surface.viewport, surface.units, clear.scissor);
        if (clear.color) commands.clearColor(area, *clear.color, clear.target);
        if (hasDepth) commands.clearDepth(area, clear.depth, clear.stencil);
    }
    commands.endPass();
}

void Playback::draw(gfx::Commands& commands, const Surface& surface, const Call& call) {
    const Geometry& geometry = *call.geometry;
    assignIfOther(call_.program, call.program);
    for (std::size_t set = 0; set < call.bindings.size(); ++set) assignIfOther(call_.bindings[set], call.bindings[set]);
    if (std::exchange(geometry_, &geometry) != &geometry) {
        call_.layout = geometry.layout;
        std::ranges::copy(geometry.vertices, call_.vertices.begin());
        call_.indices = geometry.indices;
        call_.indexType = geometry.indexType;
    }
    call_.constants = {geometry.isMesh, isGammaCorrect, call.isTextured, call.clipsEachQuad,
                       call.state.topology == gfx::Topology::Points};
    call_.state = call.state;
    if (surface.staysOpaque) call_.state.blend.alpha = keepsTheTarget;
    call_.scissor = pixelsInside(surface.viewport, surface.units, call.scissor);

    const auto width = float(surface.viewport.width), height = float(surface.viewport.height);
    call_.count = geometry.isMesh ? call.count : 6 * call.count;
    call_.first = geometry.isMesh ? call.first : 6 * call.first;
    call_.instances = call.instances;
    const auto drawWith = [&](const Repeat& values) {
        call_.push.set(BuiltinUniforms{values.transform,
                                       values.color,
                                       {width, height, surface.isScreen ? -1.0F : 1.0F, surface.isScreen ? height : 0},
                                       {2 / surface.units.x, 2 / surface.units.y},
                                       call.pointSize * height / surface.units.y,
                                       values.firstChoice});
        commands.draw(call_);
        ++drawCalls_;
    };
    drawWith({call.transform, call.color, call.firstChoice});
    std::ranges::for_each(call.repeats, drawWith);
}

}  // namespace corsac::love
