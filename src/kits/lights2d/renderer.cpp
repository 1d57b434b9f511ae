#include "lights2d/renderer.hpp"

#include "api/compute.hpp"
#include "base/embedded.hpp"
#include "recorder/recorder.hpp"

namespace corsac {
std::span<const EmbeddedFile> lights2dCode();
}

namespace corsac::lights2d {

namespace {

std::span<const std::uint32_t> wordsOf(std::string_view name) {
    const std::string_view bytes = findEmbedded(lights2dCode(), name)->bytes;
    return {reinterpret_cast<const std::uint32_t*>(bytes.data()), bytes.size() / 4};
}

// A buffer has to hold at least one of its items.
template <class Item>
gfx::Slice sliceOf(gfx::Stream& stream, const std::vector<Item>& items) {
    return items.empty() ? stream.allocate(sizeof(Item)) : stream.copy(std::span(items));
}

void dispatch(gfx::Commands& commands, gfx::Stream& stream, const gfx::Program& program, const Plan& plan,
              const gfx::Texture& target) {
    const auto groups = [](uint side) { return (side + groupSide - 1) / groupSide; };
    gfx::Dispatch call{.program = program, .groups = {groups(plan.push.size[0]), groups(plan.push.size[1]), 1}};
    call.bindings[0] = {{0, {}, target},
                        {1, sliceOf(stream, plan.lights)},
                        {2, sliceOf(stream, plan.edges)},
                        {3, sliceOf(stream, plan.tiles)},
                        {4, sliceOf(stream, plan.sectors)},
                        {5, sliceOf(stream, plan.entries)}};
    call.push.set(plan.push);
    commands.dispatch(call);
}

}  // namespace

void Renderer::render(Draw& draw, Plan plan, const Color& ambient, double haze) {
    const draw::Context& context = draw.recorder().context;
    if (!light_) {
        show_ = gfx::Program({"2D light", wordsOf("show.vert.spv"), wordsOf("show.frag.spv")});
        light_ = gfx::Program({.name = "2D light", .compute = wordsOf("light.comp.spv")});
    }
    if (std::exchange(frame_, context.frameId()) != context.frameId()) {
        spare_.clear();
        if (std::exchange(ownerId_, context.id()) == context.id())
            for (const std::shared_ptr<Job>& job : jobs_) spare_.push_back(std::exchange(*job, {}).target);
        jobs_.clear();
    }

    const RawDraw raw(draw);
    const Size size{int(plan.push.size[0]), int(plan.push.size[1])};
    const auto fitting = std::ranges::find(spare_, size, &gfx::Texture::size);
    const gfx::Texture target =
        fitting != spare_.end()
            ? *fitting
            : raw.createTexture(
                  {.width = size.width, .height = size.height, .format = gfx::Format::Rgba16f, .storage = true});
    std::erase(spare_, target);

    // Both colours multiply each other, which makes twice their product, so light can brighten too.
    using enum gfx::BlendFactor;
    gfx::DrawCall call{.program = show_, .state = {.blend = {{TargetColor, SourceColor}, {Zero, One}}}, .count = 3};
    call.bindings[0] = {{.binding = 0, .texture = target}};
    call.push.set(gfx::Float4{0, 0, 0, 0.5});
    raw.draw(call);
    if (haze > 0 && !plan.lights.empty()) {
        call.state.blend.color = {One, OneMinusSourceColor};
        call.push.set(gfx::Float4{float(ambient.r), float(ambient.g), float(ambient.b), float(haze)});
        raw.draw(call);
    }
    jobs_.push_back(std::make_shared<Job>(Job{std::move(plan), target}));
    api::computeFirst(draw, [job = jobs_.back(), program = light_](gfx::Commands& commands, gfx::Stream& stream) {
        if (job->target) dispatch(commands, stream, program, job->plan, job->target);
    });
}

}  // namespace corsac::lights2d
