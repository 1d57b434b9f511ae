// Drawing a batch: checks what it needs, and adds each of its stages to the frame.

#include "api/batch/redraw.hpp"
#include "api/draw_impl.hpp"
#include "api/reload.hpp"
#include "base/fail.hpp"
#include "scene/scene.hpp"
#include "text/font.hpp"

namespace corsac {

namespace {

constexpr const char* drawBatch = "draw:batch";

// Keeps the batch's textures for the frame. Gives whether all are opaque.
bool holdTextures(draw::Context& context, api::BatchState& batch) {
    bool areOpaque = true, haveMoved = false;
    for (const auto& [surface, entry] : batch.textures) {
        if (!surface->storage)
            fail("{}: the batch shows {}, which was released; record the batch again, or release that later", drawBatch,
                 describe(*surface));
        if (context.view().drawsInto(*surface->storage))
            fail("{}: the batch shows {}, which cannot be drawn into itself; draw the batch into a second canvas",
                 drawBatch, describe(*surface));
        context.batcher().hold(surface->storage);
        areOpaque &= surface->opaque;
        haveMoved |= entry.note != surface->storage->id;
    }
    if (!haveMoved) return areOpaque;
    batch.followTextures();
    for (auto& [surface, entry] : batch.textures) entry.note = surface->storage->id;
    return areOpaque;
}

void checkFonts(api::BatchState& batch) {
    for (auto& [font, entry] : batch.fonts) {
        if (font->released())
            fail("{}: the batch has text in a font that was released; record it again, or release the font later",
                 drawBatch);
        batch.noteFaces(*font, entry.note);
    }
}

void checkSetting(const draw::Context& context, const retained::Setting& setting) {
    if (setting.state.masking != draw::Masking::Off && context.state().batch.masking != draw::Masking::Off)
        fail("{}: the batch has a mask of its own, and a view has only one; call clearMask first", drawBatch);
    const auto& [original, copy] = setting.shader;
    if (!original) return;
    if (!original->program)
        fail("{}: the batch draws with the {} '{}', which was released; record it again, or release that later",
             drawBatch, original->noun(), original->path);
    if (copy->program != original->program) api::changeProgram(*copy, original->program);
    copy->requireDrawable(context.view().canvas);
}

// A picture recorded for the other direction of y would be upside down, unless the transform mirrors it back.
void checkDirection(const draw::Recorder& recorder, const api::BatchState& batch) {
    const auto& [across, up, offset] = recorder.flat.transform();
    if (batch.partsWithPictures && batch.yDown != recorder.flat.yDown() && across.x * up.y > across.y * up.x)
        fail(
            "{}: the batch was recorded with y growing {}, and here it grows {}; call setOrtho before recording it, or "
            "pass yDown = {} to assets:batch",
            drawBatch, batch.yDown ? "downwards" : "upwards", batch.yDown ? "upwards" : "downwards", !batch.yDown);
}

draw::MaterialMaps mapsOf(const retained::Paints& paints) {
    draw::MaterialMaps maps;
    for (std::size_t i = 0; i < maps.textures.size(); ++i)
        if (const draw::uint place = draw::placeOfMap(paints.table(), draw::MaterialMaps::bits[i]))
            maps.textures[i] = paints.surfaceOf(place)->storage, maps.infos[i] = paints.table()[place].info;
    return maps;
}

// Adds a kind's mesh, joints and paints to the frame's tables.
void addKind(Draw::Impl& draw, retained::Kind& kind) {
    draw::Context& context = draw.recorder.context;
    draw::Batcher& batcher = context.batcher();
    const draw::Geometry& geometry = *kind.mesh.geometry;
    if (const auto& material = context.state().material; material && material->program)
        requireAttributes(drawBatch, *material->program, geometry.format);
    if (kind.usedIn != batcher.frame().stamp) {
        draw::Part mesh = kind.mesh;
        auto& joints = batcher.frame().joints;
        if (joints.size() + kind.joints.size() > draw::maxJoints)
            fail("{}: a frame holds at most {} joints; draw fewer poses", drawBatch, draw::maxJoints);
        mesh.firstJoint = joints.size();
        joints.insert(joints.end(), kind.joints.begin(), kind.joints.end());
        const std::span<const draw::Paint> paints = kind.paints.table();
        const draw::uint paint = batcher.addPaint(paints[0]);
        mesh.own = kind.paints.ownOf(0);
        for (const draw::Paint& more : paints.subspan(1)) batcher.addPaint(more);
        if (const draw::uint place = draw::placeOfMap(paints, draw::mapEmission))
            mesh.ownEmissive = kind.paints.ownOf(place);
        if (kind.uses & draw::useMaps) mesh.maps = batcher.addMaps(mapsOf(kind.paints));
        kind.appearance = {.style = kind.style | paint, .part = batcher.addPart(std::move(mesh)), .uses = kind.uses};
        kind.usedIn = batcher.frame().stamp;
    }
    if (const draw::Surface* surface = kind.paints.surfaceOf(0);
        surface && !surface->opaque && !(kind.paints.table()[0].info & draw::paintSolid))
        kind.appearance.uses |= draw::useBlending;
    if (geometry.tileMask) kind.appearance.uses |= draw.layers.addTiles(context, drawBatch, geometry.tileMask);
}

// They stay listed in the batch, since this frame may never be rendered.
void addUploads(api::BatchState& batch, draw::Frame& frame) {
    for (; batch.unsentInFrame < batch.unsent.size(); ++batch.unsentInFrame)
        if (auto records = batch.unsent[batch.unsentInFrame].lock())
            frame.retainedUploads.push_back(std::move(records));
}

void enterFrame(api::BatchState& batch, draw::Stamp frame) {
    if (std::exchange(batch.frame, frame) == frame) return;
    ++batch.framesDrawn;
    batch.scales.clear();
    batch.unsentInFrame = 0;
    std::erase_if(batch.unsent, [](const auto& weak) {
        const auto records = weak.lock();
        return !records || records->room;
    });
}

// Puts the game's own state back when it is dropped.
class StageWriter {
public:
    StageWriter(draw::Recorder& recorder, Vec2 shift)
        : recorder_(recorder), context_(recorder.context), shift_(shift), outer_(context_.state().batch),
          shader_(context_.state().shader), material_(context_.state().material) {}
    StageWriter(const StageWriter&) = delete;
    StageWriter& operator=(const StageWriter&) = delete;
    ~StageWriter() { set(outer_, shader_, material_); }

    void add(retained::Drawing drawing) {
        const retained::Setting& setting = drawing.stage->setting;
        if (setting.state.masking == draw::Masking::Restart) {
            context_.clearMask();
            return context_.beginMask();
        }
        const std::shared_ptr<draw::ShaderState>& own = setting.shader.copy;
        set(stateOf(setting.state), own && !own->material ? own : shader_, own && own->material ? own : material_);
        context_.batcher().addRetained(std::make_shared<const retained::Drawing>(std::move(drawing)), setting.isQuads);
    }

private:
    void set(const draw::BatchState& batch, const std::shared_ptr<draw::ShaderState>& shader,
             const std::shared_ptr<draw::ShaderState>& material) {
        context_.change(
            [&](draw::State& state) { state.batch = batch, state.shader = shader, state.material = material; });
    }

    draw::BatchState stateOf(const draw::BatchState& inner) {
        draw::BatchState state = outer_;
        if (context_.state().blend == Blend::Alpha) state.blending = inner.blending;
        if (inner.masking != draw::Masking::Off) state.setMask(inner.masking, inner.maskRule);
        if (inner.culling != draw::Culling::None) state.culling = inner.culling;
        state.colorMask &= inner.colorMask;
        if (!inner.clip) return state;
        state.clip = recorder_.flat.clipOf(
            {inner.clip->x + shift_.x, inner.clip->y + shift_.y, inner.clip->width, inner.clip->height});
        if (outer_.clip) state.clip = render::intersection(*state.clip, *outer_.clip);
        return state;
    }

    draw::Recorder& recorder_;
    draw::Context& context_;
    Vec2 shift_;
    draw::BatchState outer_;
    std::shared_ptr<draw::ShaderState> shader_, material_;
};

}  // namespace

void Draw::batch(const Batch& batch, double x, double y, double z) {
    draw::Recorder& recorder = impl_->frameRecorder(drawBatch);
    draw::Context& context = recorder.context;
    api::BatchState& state = impl_->requireOwn(drawBatch, batch);
    draw::requireUsable(drawBatch, "x y z", x, y, z);
    context.ensureOpen();
    retained::Drawing drawing{.contents = state.arranged(),
                              .color = context.color(),
                              .uses = context.state().blendUses | draw::usesOfColor(context.color()),
                              .transform = recorder.flat.transform().translated(x, y),
                              .toPixels = recorder.flat.toPixels().translated(x, y),
                              .model = recorder.scene.matrix()};
    drawing.model.offset += Vec3{x, y, z};
    if (context.state().blend != Blend::Alpha) drawing.blendStyle = context.state().blendStyle;

    const std::span<const retained::Contents::Stage> stages = drawing.contents->stages();
    for (const retained::Contents::Stage& stage : stages) {
        checkSetting(context, stage.setting);
        if (stage.setting.isQuads && !drawing.transform.usable()) draw::failOnTransform(drawBatch);
        if (!stage.setting.isQuads && !drawing.model.usable()) draw::SceneRecorder::failOnMatrix(drawBatch);
    }
    if (const auto& shader = context.state().shader) shader->requireDrawable(context.view().canvas);
    checkDirection(recorder, state);
    checkFonts(state);
    enterFrame(state, context.frame().stamp);
    // A sprite of its own size is recorded as one that needs no mip levels.
    const bool keepsSize = drawing.transform.across == Vec2{1, 0} && drawing.transform.up == Vec2{0, 1};
    drawing.quadUses = (holdTextures(context, state) ? 0 : draw::useBlending) | (keepsSize ? 0 : draw::useMipmaps);
    for (const auto& [kind, entry] : state.kinds) addKind(*impl_, *kind);
    if (state.partsWithCalls) api::fitToPixels(*this, state, drawing);

    addUploads(state, context.batcher().frame());
    StageWriter writer(recorder, {x, y});
    for (const retained::Contents::Stage& stage : stages) {
        drawing.stage = &stage;
        writer.add(drawing);
    }
}

}  // namespace corsac
