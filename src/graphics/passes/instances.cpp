#include "passes/instances.hpp"

#include "frame/vertex_format.hpp"
#include "passes/retained_instances.hpp"
#include "passes/span_values.hpp"

namespace corsac::render {

using std::uint32_t;

namespace {

// For packed vertices and those of a format of the mesh's own, and then likewise for a retained batch.
constexpr std::array<draw::Stages, 4> stagesWith(std::string_view fragment) {
    return {{{"mesh.vert", fragment},
             {"format.vert", fragment},
             {"retained_mesh.vert", fragment},
             {"retained_format.vert", fragment}}};
}

// The standard surface for instances with those `uses`.
const draw::Stages& standardStages(uint32_t uses, bool isDeferred, bool isRetained, bool hasFormat) {
    static constexpr std::array forward{stagesWith("surface.frag"), stagesWith("surface_maps.frag"),
                                        stagesWith("surface_whole_maps.frag")};
    static constexpr std::array deferred{stagesWith("deferred.frag"), stagesWith("deferred_maps.frag"),
                                         stagesWith("deferred_whole_maps.frag")};
    const bool hasMaps = uses & draw::useMaps;
    if (!hasMaps && !isDeferred && !isRetained) return hasFormat ? formatStages : meshStages;
    const bool needsTaps = uses & (draw::useFullFilter | draw::useAtlas | draw::useNearest | draw::useTiles);
    return (isDeferred ? deferred : forward)[!hasMaps ? 0 : needsTaps ? 1 : 2][2 * isRetained + hasFormat];
}

// The flags of a view that matter only once its G-buffer is lit.
constexpr uint32_t flagsOfLight = draw::viewShadows | draw::viewSecondShadows | draw::viewMoreLights |
                                  draw::viewPointLights | draw::viewLamps | draw::viewLampShadows |
                                  draw::viewOcclusion | draw::viewSunFog | draw::viewEnvironment;

const draw::Material& materialOf(const draw::Shading* shading) {
    static const draw::Material standard;
    return shading && shading->material ? *shading->material : standard;
}

// As many as fill the largest storage buffer that every device has.
constexpr uint32_t mostInstancesPerDraw = (1U << 27) / sizeof(InstanceRecord);

// The index in Frame::spans of the one that holds an instance of a batch that has some.
uint32_t spanHolding(const draw::Frame& frame, const draw::Batch& batch, uint32_t instance) {
    const auto spans = frame.spans.begin();
    return std::ranges::upper_bound(spans + batch.firstSpan, spans + batch.endSpan, instance, {},
                                    &draw::BatchSpan::first) -
           spans - 1;
}

// One batch in one pass.
class BatchDrawer {
public:
    BatchDrawer(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch,
                std::span<const draw::BatchSpan> spans, OverlapSplitter* splitter)
        : encoder_(encoder), stores_(encoder.stores), call_(encoder.call), pass_(pass), batch_(batch),
          shading_(encoder.frame.shadingOf(batch)), shader_(shading_ ? shading_->program.get() : nullptr),
          material_(materialOf(shading_)), spans_(spans), valueSets_(valueSetCapacity(encoder, shading_, spans_)),
          splitter_(splitter) {}

    void draw(uint32_t end) const {
        if (pass_.culling.depthOnly && !material_.castsShadows) return;
        if (pass_.culling.fromCamera && !(material_.occludes && material_.depthTest && material_.depthWrite)) return;
        if (batch_.retained >= 0) return end > batch_.first ? drawRetained() : void();
        const int callsBefore = encoder_.counts.drawCalls;
        valueSets_ ? drawSpans(end) : drawInParts(batch_.first, end);
        if (material_.uses && encoder_.counts.drawCalls == callsBefore)
            prepare(pass_.view, *material_.uses, material_.format);
    }

    // If the batch has spans, this drawer must have been given one for each of these instances.
    void draw(std::span<const uint32_t> order) const {
        if (valueSets_ && stores_.valueSets.size() < batch_.end) stores_.valueSets.resize(batch_.end);
        for (std::size_t done = 0, count = 0; done < order.size(); done += count) {
            count = std::min<std::size_t>(order.size() - done, mostInstancesPerDraw);
            if (valueSets_) {
                const std::span<const draw::BatchSpan> spans = spans_.subspan(done, count);
                count = bindValueSets(encoder_, *shading_, spans, valueSets_);
                for (uint32_t i = 0, set = 0; i < count; ++i)
                    stores_.valueSets[order[done + i]] = set += startsValueSet(spans, i);
            }
            drawChosen(count, order.subspan(done, count));
        }
    }

private:
    void drawInParts(uint32_t first, uint32_t end) const {
        for (; first < end; first += mostInstancesPerDraw) {
            const uint32_t stop = std::min(end, first + mostInstancesPerDraw);
            drawChosen(stop - first, first, stop);
        }
    }

    void drawSpans(uint32_t end) const {
        std::vector<uint32_t>& sets = stores_.valueSets;
        if (sets.size() < end) sets.resize(end);
        for (std::span<const draw::BatchSpan> spans = spans_; !spans.empty();) {
            const std::size_t count = bindValueSets(encoder_, *shading_, spans, valueSets_);
            const auto startOf = [&](std::size_t span) {
                return span < spans.size() ? std::max(spans[span].first, batch_.first) : end;
            };
            for (uint32_t span = 0, set = 0; span < count; ++span)
                std::fill(sets.begin() + startOf(span), sets.begin() + startOf(span + 1),
                          set += startsValueSet(spans, span));
            drawInParts(startOf(0), startOf(count));
            spans = spans.subspan(count);
        }
    }

    // Whether the depth buffer decides what shows, whatever the order.
    bool usesDepth() const { return pass_.culling.depthOnly || (material_.depthTest && material_.depthWrite); }

    DrawList::Options culling() const {
        DrawList::Options options = pass_.culling;
        options.regroups &= batch_.state.masking != draw::Masking::Write && usesDepth();
        const bool isShadow = options.depthOnly && !options.fromCamera;
        if (material_.cull && !isShadow)
            options.cull = cullOf(static_cast<draw::Culling>(*material_.cull), options.toClip);
        if (!material_.cull || isShadow) options.backFaces = cullOf(draw::Culling::Back, options.toClip);
        options.readsMaps = pass_.view & draw::viewPhysical && !options.depthOnly;
        if (!shader_) return options;
        options.custom = true;
        if (valueSets_) options.valueSets = stores_.valueSets;
        if (shader_->hasVertex) options.margin = float(shading_->options.reach.value_or(1e18));
        options.regroups &= !shading_->changesAlpha();
        options.cullsFaces &= !shading_->changesAlpha() && !shader_->hasVertex;
        return options;
    }

    gfx::Bindings inputsWith(std::vector<gfx::Binding> entries) const {
        entries.reserve(entries.size() + 1 + material_.textures.size());
        if (!material_.values.empty())
            entries.push_back({BindMaterialValues, stores_.stream.copy(std::span(material_.values))});
        int binding = BindFirstMaterialTexture;
        for (const auto& texture : material_.textures)
            entries.push_back({binding++, {}, stores_.look.textureOf(texture), texture->sampler});
        if (material_.stages)
            entries.push_back(
                {binding, {}, material_.readsScene && pass_.copyScene ? pass_.copyScene() : gfx::Texture()});
        return entries;
    }

    bool defers(uint32_t uses) const {
        return pass_.defers && !(uses & undeferredUses) && !material_.stages && usesDepth() &&
               pass_.culling.layering == Layering::None && !(shading_ && shading_->changesAlpha());
    }

    void setProgram(const BatchPass& pass, uint32_t uses, const draw::VertexFormat* format) const {
        const bool own = format && format != &draw::wideFormat();
        const draw::Stages& standard = standardStages(uses, defers(uses), batch_.retained >= 0, own);
        std::optional<BatchPass> unlit;
        if (defers(uses)) unlit.emplace(pass).view &= ~flagsOfLight;
        encoder_.setProgram(unlit ? *unlit : pass, batch_, material_.stages ? *material_.stages : standard,
                            {.uses = uses,
                             .features = material_.features,
                             .attributes = format ? format->given : 0,
                             .valueSets = valueSets_});
        call_.layout = !format ? draw::packedLayout() : shader_ ? draw::layoutFor(*shader_, *format) : format->layout;
    }

    void prepare(uint32_t view, uint32_t uses, const draw::VertexFormat* format) const {
        setProgram({.view = view,
                    .culling = {.depthOnly = pass_.culling.depthOnly, .fromCamera = pass_.culling.fromCamera},
                    .colorMask = pass_.colorMask},
                   uses, format);
        encoder_.prepare();
    }

    void drawRetained() const {
        const DrawList::Options options = culling();
        findRetainedChunks(
            *encoder_.frame.retained[batch_.retained], options, splitter_, [&](const VisibleChunks& chunks) {
                const uint32_t visible =
                    stores_.drawList.build(encoder_.frame, stores_.meshes.places(), chunks.list, options);
                drawList(visible, {{BindInstances, chunks.instances},
                                   {BindRetainedPlacements, stores_.stream.copy(std::span(chunks.records))}});
            });
    }

    // `choice` names `count` instances, as DrawList::build takes them.
    void drawChosen(std::size_t count, auto... choice) const {
        gfx::Slice records = stores_.stream.allocate(count * sizeof(InstanceRecord));
        const uint32_t visible = stores_.drawList.build(encoder_.frame, stores_.meshes.places(), choice..., culling(),
                                                        records.as<InstanceRecord>());
        stores_.stream.shrink(records, visible * sizeof(InstanceRecord));
        drawList(visible, {{BindInstances, records}});
    }

    // Draws the list that was built last, which has that many instances.
    void drawList(uint32_t visible, std::vector<gfx::Binding> records) const {
        const DrawList& list = stores_.drawList;
        const DrawList::Options& options = pass_.culling;
        FrameCounts& counts = encoder_.counts;
        (options.depthOnly ? counts.shadowInstances : counts.visibleInstances) += static_cast<int>(visible);
        if (visible == 0) return;

        // The sky would cover what leaves no depth.
        if ((!usesDepth() || options.layering != Layering::None) && pass_.beforeBlending) pass_.beforeBlending();
        const gfx::Compare test = call_.state.depthTest;
        const bool writes = call_.state.depthWrite;
        if (!usesDepth())
            encoder_.setDepth(material_.depthTest && test != gfx::Compare::Always, material_.depthWrite && writes);

        call_.bindings[InstanceSet] = inputsWith(std::move(records));
        const gfx::Slice indices = options.triangles ? options.triangles->indices() : stores_.meshes.indices().buffer();
        const gfx::Slice indirect = stores_.stream.copy(list.commands());
        constexpr std::uint64_t stride = sizeof(gfx::IndexedIndirectDraw);
        const auto drawRun = [&](const BatchPass& pass, const DrawList::Run& run) {
            // First, since it may draw the sky.
            setProgram(pass, run.uses, run.format);
            run.maps ? encoder_.bindMaps(run.own, run.ownEmissive, run.maps)
                     : encoder_.bindTextures(run.own, run.ownEmissive);
            call_.state.cull = run.cull;
            call_.vertices[0] = stores_.meshes.vertices(draw::vertexBytes(run.format)).buffer();
            call_.indices = indices;
            call_.indexType = gfx::IndexType::Uint32;
            call_.indirect = indirect.part(stride * run.firstCommand, stride * run.commandCount);
            encoder_.draw();
            encoder_.pixelsWait |= defers(run.uses);
        };
        if (options.layering != Layering::None && call_.state.depthWrite) {
            if (batch_.state.blending == draw::Blending::Over || batch_.state.blending == draw::Blending::Replace) {
                const bool colors = options.layering == Layering::OpaqueFirst;
                BatchPass first = pass_;
                first.flags = draw::passOpaqueTexels | (colors ? 0 : draw::passMaskWrite);
                for (const DrawList::Run& run : list.runs()) drawRun(first, run);
                if (colors) call_.state.depthTest = gfx::Compare::Greater;
            }
            call_.state.depthWrite = false;
        }
        for (const DrawList::Run& run : list.runs()) {
            drawRun(pass_, run);
            (options.depthOnly ? counts.shadowTriangles : counts.triangles) += run.indexCount / 3;
            if (pass_.laterView && !defers(run.uses)) prepare(*pass_.laterView, run.uses, run.format);
        }
        call_.state.depthTest = test, call_.state.depthWrite = writes;
    }

    Encoder& encoder_;
    Stores& stores_;
    gfx::DrawCall& call_;
    const BatchPass& pass_;
    const draw::Batch& batch_;
    const draw::Shading* shading_;
    const draw::Program* shader_;
    const draw::Material& material_;
    std::span<const draw::BatchSpan> spans_;
    uint32_t valueSets_;  // as in Variant
    OverlapSplitter* splitter_;
};

}  // namespace

gfx::Cull cullOf(draw::Culling culling, const draw::Matrix& toClip) {
    if (culling == draw::Culling::None) return gfx::Cull::None;
    return (culling == draw::Culling::Back) == draw::isMirrored(toClip) ? gfx::Cull::Front : gfx::Cull::Back;
}

void drawInstances(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch, uint32_t end,
                   OverlapSplitter* splitter) {
    BatchDrawer(encoder, pass, batch, encoder.frame.spansOf(batch, end), splitter).draw(end);
}

void drawInstancesInOrder(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch,
                          std::span<const uint32_t> order) {
    std::vector<draw::BatchSpan> spans;
    if (batch.endSpan > batch.firstSpan)
        for (const uint32_t instance : order)
            spans.push_back(encoder.frame.spans[spanHolding(encoder.frame, batch, instance)]);
    BatchDrawer(encoder, pass, batch, spans, nullptr).draw(order);
}

draw::Batch rangeOfBatch(const draw::Frame& frame, draw::Batch batch, uint32_t first, uint32_t end) {
    if (batch.endSpan > batch.firstSpan) {
        batch.endSpan = spanHolding(frame, batch, end - 1) + 1;
        batch.firstSpan = spanHolding(frame, batch, first);
    }
    batch.first = first, batch.end = end;
    return batch;
}

}  // namespace corsac::render
