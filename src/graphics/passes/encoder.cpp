#include "passes/encoder.hpp"

#include "gfx/samplers.hpp"
#include "passes/blends.hpp"
#include "passes/instances.hpp"
#include "passes/mixed_quads.hpp"
#include "passes/retained_quads.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::render {

using std::uint32_t;

namespace {

using draw::uint;
#include "frame/sprite_flags.inc"

constexpr gfx::Sampler repeating{.wrapU = gfx::Wrap::Repeat, .wrapV = gfx::Wrap::Repeat};
// Taps off the map are lit.
constexpr gfx::Sampler shadowSampler{
    .mipmaps = std::nullopt, .wrapU = gfx::Wrap::One, .wrapV = gfx::Wrap::One, .compare = gfx::Compare::LessEqual};
constexpr gfx::Sampler lampSampler{.mipmaps = std::nullopt, .compare = gfx::Compare::GreaterEqual};

// Drops the flags that make no difference, so that fewer pipelines are made, and simpler ones.
Variant essentialsOf(Variant variant, bool isQuads) {
    using namespace draw;
    uint32_t &uses = variant.uses, &view = variant.view, &pass = variant.pass;
    if (view & viewPerspective || !isQuads) uses |= useFullFilter;
    if (view & viewShrinks) uses |= useMipmaps;
    view &= ~viewShrinks;
    if (variant.blending < Blending::Subtract) view &= ~viewOverlaid;
    if (pass & (passDepthOnly | passMaskWrite)) {
        uses &= ~(useEmissiveMap | useMaps | useBlending);
        view &= ~(viewPhysical | viewLinearTarget | viewEnvironment);
        view &= ~(viewLights | viewShadows | viewPointLights | viewLamps | viewLampShadows | viewOcclusion |
                  viewLightMaps | viewSunFog);
        pass &= ~passReplace;
    }
    if (pass & passDepthOnly && !(uses & (useCutout | useCustom)))
        uses &= ~(useTexture | useOwnTexture | useColors | useTiles | useMaterials | useBlendModes | useRepeats |
                  useLargeTiles);
    if (!isQuads && !(uses & useBeams)) view &= ~viewPerspective;
    if (uses & useFullFilter) uses &= ~(useMipmaps | useGlow);
    if (!(uses & useTexture)) uses &= ~(useFullFilter | useMipmaps);
    // Only the quick path and shaders/slots.glsl look at these.
    const bool readsSlots = uses & useCustom || (variant.batchSlots && uses & useFullFilter);
    const bool isQuick = uses & useTexture && !(uses & useFullFilter);
    if (!readsSlots) uses &= ~useManyTaps;
    if (!readsSlots && !isQuick) uses &= ~(useNearest | useAtlas);
    if (!(uses & useOwnTexture)) uses &= ~useAtlas;
    return variant;
}

// For a map whose paint has that info.
gfx::Sampler samplerOfMap(uint32_t info, std::uint8_t anisotropy) {
    const auto wrap = [&](uint32_t repeats, uint32_t mirrors) {
        return !(info & repeats) ? gfx::Wrap::Clamp : info & mirrors ? gfx::Wrap::Mirror : gfx::Wrap::Repeat;
    };
    const bool nearest = info & draw::paintNearest;
    return {.magnify = nearest ? Filter::Nearest : Filter::Linear,
            .wrapU = wrap(draw::paintRepeatU, draw::paintMirrorU),
            .wrapV = wrap(draw::paintRepeatV, draw::paintMirrorV),
            .anisotropy = std::uint8_t(nearest ? 1 : anisotropy)};
}

// What a game's shader adds. Its `vertex` may move a sprite's corners apart, which the quick path does not allow for.
uint32_t usesOf(const draw::Shading& shading) {
    return draw::useCustom | shading.uses | (shading.program->hasVertex ? draw::useFullFilter : 0) |
           (shading.changesAlpha() ? draw::useBlending : 0);
}

// Of PassBlock in shaders/records.glsl.
constexpr std::size_t mapSizesOffset = 80, perOwnTexelOffset = 120;

}  // namespace

gfx::PixelRect scissorOf(const Scene& scene, const std::optional<Rect>& clip) {
    if (!clip) return pixelsOf(scene.shown);
    const Vec2 a = scene.layout.toPixels({clip->x, clip->y}),
               b = scene.layout.toPixels({clip->x + clip->width, clip->y + clip->height});
    const auto [x, y, width, height] = scene.shown;
    // Nothing that is shown is negative, so truncating rounds it.
    const auto edge = [](double at, double low, double high) { return int(std::clamp(at + 0.5, low, high)); };
    const int left = edge(a.x, x, x + width), top = edge(std::min(a.y, b.y), y, y + height);
    return {left, top, edge(b.x, left, x + width) - left, edge(std::max(a.y, b.y), top, y + height) - top};
}

Encoder::Encoder(Stores& stores, const draw::Frame& frame, gfx::Commands& commands)
    : stores(stores), frame(frame), commands(commands), parts_(stores.meshes.prepare(commands, frame)),
      paints_(stores.stream.copy(std::span(frame.paints))), joints_(stores.stream.copy(std::span(frame.joints))) {
    stores.quads.prepare(commands, stores.stream);
    stores.look.prepare(commands, frame);
    stores.environments.prepare(stores, commands, frame);
    prepareMaps();
    stores.retained.prepare(commands, stores.stream, frame);
}

Encoder::Encoder(Stores& stores, const draw::Frame& frame, gfx::Commands& commands, OnTop /*tag*/)
    : stores(stores), frame(frame), commands(commands), paints_(stores.stream.copy(std::span(frame.paints))) {
    parts_ = joints_ = paints_;
}

// A sampler reads each map, so one in the atlas needs a copy in an image of its own.
void Encoder::prepareMaps() {
    if (std::ranges::none_of(frame.views, [](const draw::View& view) { return view.setup.lighting.physical; })) return;
    for (const draw::MaterialMaps& maps : frame.maps)
        for (const std::shared_ptr<draw::Storage>& texture : maps.textures)
            if (texture) stores.textures.standalone(texture);
}

void Encoder::bindScene(Scene& scene, const SceneMaps& maps) {
    SceneInputs inputs{stores.quads.quads(), paints_, paints_, paints_, maps};
    if (!scene.overlay && (scene.view.pointLightCount || scene.lampFlags)) {
        stores.lightBins.build(frame, scene.viewIndex, scene.optics, scene.layout.picture, scene.shown,
                               maps.lampShadows ? &stores.lampAtlas : nullptr, scene.uniforms);
        scene.laterFlags = scene.flags | draw::viewLights | draw::viewPointLights | scene.lampFlags;
        if (!stores.lightBins.lights().empty()) std::swap(scene.flags, *scene.laterFlags);
        inputs.lights = stores.stream.copy(stores.lightBins.lights());
        inputs.bins = stores.stream.copy(stores.lightBins.words());
        if (scene.lampFlags) inputs.lamps = stores.stream.copy(stores.lightBins.lamps());
    }
    bindInputs(scene, std::move(inputs));
}

void Encoder::bindRecords(const Scene& scene, const gfx::Slice& records, const gfx::Texture& depth) {
    bindInputs(scene, {records, paints_, paints_, paints_, {}, depth});
}

bool Encoder::isBound(const ViewUniforms& uniforms, const SceneInputs& inputs) const {
    if (!viewBindings_ || std::memcmp(bytesOf(uniforms).data(), bytesOf(viewUniforms_).data(), sizeof uniforms) != 0)
        return false;
    const std::vector<gfx::Binding>& bound = viewBindings_.data()->entries;
    const auto has = [&](ViewBinding binding, const gfx::Slice& slice) {
        return bound[binding].buffer.buffer == slice.buffer && bound[binding].buffer.offset == slice.offset;
    };
    return has(BindQuads, inputs.quads) && has(BindPointLights, inputs.lights) && has(BindLightBins, inputs.bins) &&
           has(BindLamps, inputs.lamps) && bound[BindShadowMap].texture == inputs.maps.sunShadows &&
           bound[BindLampAtlas].texture == inputs.maps.lampShadows &&
           bound[BindOcclusion].texture == inputs.maps.occlusion && bound[BindSceneDepth].texture == inputs.depth &&
           bound[BindSunMap].texture == inputs.sunMap && bound[BindAmbientMap].texture == inputs.ambientMap;
}

gfx::Bindings Encoder::viewBindingsOf(const ViewUniforms& uniforms, const SceneInputs& inputs) const {
    const gfx::Buffer& extras = stores.meshes.extras().buffer();
    return {{BindView, stores.stream.copy(bytesOf(uniforms))},
            {BindQuads, inputs.quads},
            {BindPaints, paints_},
            {BindParts, parts_},
            {BindExtras, extras ? extras : paints_},
            {BindJoints, joints_},
            {BindPointLights, inputs.lights},
            {BindLightBins, inputs.bins},
            {BindAtlas, {}, stores.textures.atlas()},
            {BindShadowMap, {}, inputs.maps.sunShadows, shadowSampler},
            {BindSunMap, {}, inputs.sunMap},
            {BindAmbientMap, {}, inputs.ambientMap},
            {BindBrush, {}, stores.look.brush(), repeating},
            {BindSceneDepth, {}, inputs.depth, gfx::unfiltered},
            {BindBackdrop},
            {BindTilePages, {}, stores.textures.tilePages()},
            {BindLamps, inputs.lamps},
            {BindLampAtlas, {}, inputs.maps.lampShadows, lampSampler},
            {BindOcclusion, {}, inputs.maps.occlusion, gfx::unfiltered}};
}

void Encoder::bindInputs(const Scene& scene, SceneInputs inputs) {
    inputs.sunMap = stores.look.cubeOf(scene.view.setup.lighting.sunMap.get());
    inputs.ambientMap = stores.look.cubeOf(scene.view.setup.lighting.ambientMap.get());
    if (const Environments::Maps* maps =
            scene.flags & draw::viewEnvironment ? stores.environments.of(scene.viewIndex) : nullptr)
        inputs.sunMap = maps->mirrored, inputs.ambientMap = maps->diffuse;
    if (!isBound(scene.uniforms, inputs)) {
        viewBindings_ = viewBindingsOf(scene.uniforms, inputs);
        viewUniforms_ = scene.uniforms;
    }
    call.bindings[ViewSet] = viewBindings_;
    // What was bound may be the canvas that this scene draws into.
    call.bindings[BatchSet] = stores.textures.bindingsOf(nullptr);
    boundTextures_.emplace();
    slots_.forgetTextures();
}

void Encoder::bindBackdrop(const gfx::Texture& copy) {
    if (call.bindings[ViewSet].data()->entries[BindBackdrop].texture == copy) return;
    std::vector<gfx::Binding> entries = viewBindings_.data()->entries;
    entries[BindBackdrop] = {BindBackdrop, {}, copy, gfx::unfiltered};
    call.bindings[ViewSet] = std::move(entries);
}

void Encoder::bindTextures(draw::Storage* own, draw::Storage* ownEmissive) {
    const bool repeats = programRepeats();
    if (boundTextures_ && (!own || own == (*boundTextures_)[0]) &&
        (!ownEmissive || ownEmissive == (*boundTextures_)[1]) && repeats == boundRepeating_)
        return;
    boundTextures_ = {own, ownEmissive};
    boundRepeating_ = repeats;
    if (ownEmissive)
        call.bindings[BatchSet] = {TextureStore::bindingOf(BindOwnTexture, own, repeats),
                                   TextureStore::bindingOf(BindOwnEmissive, ownEmissive, repeats)};
    else
        call.bindings[BatchSet] = stores.textures.bindingsOf(own, repeats);
    if (!own) return;
    const std::array perTexel{1 / float(own->width), 1 / float(own->height)};
    std::memcpy(&call.push.bytes[perOwnTexelOffset], perTexel.data(), sizeof perTexel);
}

void Encoder::bindMaps(draw::Storage* own, draw::Storage* ownEmissive, uint32_t number) {
    const draw::MaterialMaps& maps = frame.maps[number - 1];
    std::vector entries{TextureStore::bindingOf(BindOwnTexture, own, programRepeats()),
                        TextureStore::bindingOf(BindOwnEmissive, ownEmissive, programRepeats())};
    // Anisotropy would make lavapipe several times slower. The colour shows blur most.
    const bool isSoftware = stores.device->info().software;
    entries[BindOwnTexture].sampler.anisotropy = isSoftware ? 1 : 4;
    entries[BindOwnEmissive].sampler.anisotropy = isSoftware ? 1 : 2;
    for (std::size_t i = 0; i < maps.textures.size(); ++i) {
        gfx::Binding& entry = entries.emplace_back(gfx::Binding{int(BindFirstMap + i)});
        if (!maps.textures[i]) continue;
        entry.texture = storageOf(*stores.textures.standalone(maps.textures[i])).image;
        entry.sampler = samplerOfMap(maps.infos[i], isSoftware ? 1 : 2);
    }
    std::array<std::array<float, 2>, BindFirstMap + 1> sizes{};
    for (std::size_t i = 0; i < sizes.size(); ++i)
        if (const gfx::Texture& map = entries[i].texture)
            sizes[i] = {float(map.size().width), float(map.size().height)};
    std::memcpy(&call.push.bytes[mapSizesOffset], sizes.data(), sizeof sizes);
    call.bindings[BatchSet] = std::move(entries);
    boundTextures_.reset();
}

void Encoder::bindSlots(std::span<draw::Storage* const> textures) {
    call.bindings[BatchSet] = slots_.bindingsOf(textures, call.constants[6], programRepeats(), stores.stream);
    boundTextures_.reset();
}

gfx::Bindings Encoder::shaderInputs(std::span<const std::byte> values, std::span<const gfx::Texture> textures) const {
    std::vector<gfx::Binding> entries(BindFirstSlot + draw::maxShaderTextures);
    for (std::size_t i = 0; i < entries.size(); ++i) entries[i].binding = int(i);
    entries[BindShaderValues].buffer = stores.stream.copy(values);
    for (std::size_t i = 0; i < textures.size(); ++i) entries[BindFirstSlot + i].texture = textures[i];
    return entries;
}

gfx::Bindings Encoder::shadingInputs(const draw::Shading& shading, const gfx::Slice& values) const {
    std::vector<gfx::Binding> entries;
    entries.reserve(BindFirstSlot + shading.own.size());
    entries.push_back({BindShaderValues, values});
    for (draw::Storage* own : shading.own)
        entries.push_back(TextureStore::bindingOf(int(entries.size()), own, shading.uses & draw::useRepeats));
    return entries;
}

void Encoder::bindShading(const draw::Shading& shading) {
    shadingBindings_.resize(frame.shadings.size());
    gfx::Bindings& bindings = shadingBindings_[&shading - frame.shadings.data()];
    const auto values = std::span(frame.shaderValues).subspan(shading.firstByte, shading.program->blockBytes);
    if (!bindings) bindings = shadingInputs(shading, stores.stream.copy(values));
    call.bindings[ShaderSet] = bindings;
}

void Encoder::setView(const Float4x4& toClip, const Rect& scissor, bool testsDepth, bool writesDepth) {
    call.push.set(toClip);
    call.scissor = pixelsOf(scissor);
    setDepth(testsDepth, writesDepth);
    setMasking(draw::Masking::Off);
}

void Encoder::setDepth(bool tests, bool writes) {
    call.state.depthTest = tests ? gfx::Compare::GreaterEqual : gfx::Compare::Always;
    call.state.depthWrite = writes;
}

void Encoder::setMasking(draw::Masking masking, const draw::MaskRule& rule) {
    gfx::StencilState& stencil = call.state.stencil = {};
    if (masking == draw::Masking::Off || !gfx::infoOf(commands.targets().depth).stencil) return;
    stencil = {.test = rule.test, .onPass = rule.action, .reference = rule.value};
}

// Shaders write colours multiplied by their alpha.
void Encoder::setProgram(const gfx::Program& program, const Variant& variant) {
    const auto& [uses, choice, view, features, attributes, pass, blending, batchSlots, valueSets] = variant;
    call.program = program;
    call.constants = {uses, choice, view, features, attributes, pass, batchSlots, static_cast<uint32_t>(blending)};
    call.state.blend = uses & draw::useBlending ? blendStateOf(blending, view & draw::viewOverlaid) : gfx::BlendState{};
    const bool colors = !(pass & draw::passMaskWrite);
    call.state.colorMask = {colors, colors, colors, colors};
    // A shadow map is not turned the right way up, as a picture is.
    const bool isShadow = (pass & (draw::passDepthOnly | draw::passFromCamera)) == draw::passDepthOnly;
    call.state.front = isShadow ? gfx::Winding::Clockwise : gfx::Winding::CounterClockwise;
}

void Encoder::setProgram(const BatchPass& pass, const draw::Batch& batch, const draw::Stages& stages, Variant variant) {
    const draw::Shading* shading = frame.shadingOf(batch);
    const draw::Program* shader = shading ? shading->program.get() : nullptr;
    if (shader) {
        if (!variant.valueSets) bindShading(*shading);
        variant.uses |= usesOf(*shading) | (variant.valueSets ? draw::useValueSets : 0);
        variant.choice = shading->ownCount;
    }
    if (variant.uses & draw::useBlending && pass.beforeBlending) pass.beforeBlending();
    const bool depthOnly = pass.culling.depthOnly, masks = batch.state.masking == draw::Masking::Write;
    variant.view = pass.view;
    variant.blending = batch.state.blending;
    variant.pass = (depthOnly ? draw::passDepthOnly : 0) | (masks ? draw::passMaskWrite : 0) |
                   (variant.blending == draw::Blending::Replace ? draw::passReplace : 0) |
                   (pass.culling.fromCamera ? draw::passFromCamera : 0) | pass.flags;
    if (batch.isQuads && stores.device->info().software) variant.pass |= passSmoothTexel;
    // A shadow needs a fragment stage only for holes.
    const bool shades =
        !depthOnly || variant.uses & (draw::useCutout | draw::useShapes) || (shader && shading->changesAlpha());
    setProgram(stores.programs->of(stages, shader, shades, variant.valueSets), essentialsOf(variant, batch.isQuads));
    if (!(variant.pass & draw::passMaskWrite)) call.state.colorMask = pass.colorMask;
}

void Encoder::draw(const BatchPass& pass, const draw::Batch& batch, uint32_t end) {
    if (!batch.isQuads) return drawInstances(*this, pass, batch, end);
    if (end <= batch.first) return;
    if (batch.retained >= 0) return drawRetainedQuads(*this, pass, batch);
    if (batch.isMixed()) return drawMixedQuads(*this, pass, batch, end);
    setProgram(pass, batch, quadStages, {.uses = batch.uses});
    drawQuads(batch.own, batch.first, end);
}

void Encoder::drawQuads(draw::Storage* own, uint32_t first, uint32_t end) {
    bindTextures(own);
    stores.quads.setRange(call, stores.stream, first, end);
    draw();
}

void Encoder::drawCover() {
    call.state.cull = gfx::Cull::None;
    call.layout = {};
    call.indices = call.indirect = {};
    call.count = 3;
    draw();
}

}  // namespace corsac::render
