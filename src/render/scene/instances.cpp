#include "render/scene/instances.hpp"

namespace corsac::render {

using std::uint32_t;

namespace {

void allowFor(const draw::Shading& shading, DrawList::Options& culling) {
    culling.custom = true;
    if (shading.program->hasVertex) culling.margin = float(shading.options.reach.value_or(1e18));
    culling.regroups &= !shading.changesAlpha();
    culling.cullsFaces &= !shading.changesAlpha() && !shading.program->hasVertex;
}

gfx::VertexLayout packedLayout() {
    using draw::PackedVertex;
    static const gfx::VertexLayout layout({{sizeof(PackedVertex)}},
                                          {{0, gfx::Component::Int16, 4, offsetof(PackedVertex, position)},
                                           {1, gfx::Component::Snorm8, 4, offsetof(PackedVertex, normal)},
                                           {2, gfx::Component::Int16, 2, offsetof(PackedVertex, uv)}});
    return layout;
}

void drawRange(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch, uint32_t first, uint32_t end) {
    Stores& stores = encoder.stores;
    FrameCounts& counts = encoder.counts;
    DrawList& list = stores.drawList;
    DrawList::Options culling = pass.culling;
    culling.regroups &= batch.state.masking != draw::Masking::Write;
    if (const draw::Shading* shading = encoder.frame.shadingOf(batch)) allowFor(*shading, culling);
    gfx::Slice records = stores.stream.allocate((end - first) * sizeof(InstanceRecord));
    const uint32_t visible =
        list.build(encoder.frame, stores.meshes.places(), first, end, culling, records.as<InstanceRecord>());
    stores.stream.shrink(records, visible * sizeof(InstanceRecord));
    (culling.depthOnly ? counts.shadowInstances : counts.visibleInstances) += static_cast<int>(visible);
    if (visible == 0) return;

    gfx::DrawCall& call = encoder.call;
    call.bindings[InstanceSet] = {{0, records}};
    call.vertices[0] = stores.meshes.vertices().buffer();
    const gfx::Slice indices = stores.meshes.indices().buffer(), indirect = stores.stream.copy(list.commands());
    constexpr std::uint64_t stride = sizeof(gfx::IndexedIndirectDraw);
    for (const DrawList::Run& run : list.runs()) {
        // First, since it may draw the sky.
        encoder.setProgram(pass, batch, run.uses);
        encoder.bindTextures(run.own, run.ownEmissive);
        call.state.cull = run.cull;
        call.layout = packedLayout();
        call.indices = indices;
        call.indexType = gfx::IndexType::Uint32;
        call.indirect = indirect.part(stride * run.firstCommand, stride * run.commandCount);
        encoder.draw();
        (culling.depthOnly ? counts.shadowTriangles : counts.triangles) += run.indexCount / 3;
    }
}

}  // namespace

void drawInstances(Encoder& encoder, const BatchPass& pass, const draw::Batch& batch, uint32_t end) {
    // As many as fill the largest storage buffer that every device has.
    constexpr uint32_t most = (1U << 27) / sizeof(InstanceRecord);
    for (uint32_t first = batch.first; first < end; first += most)
        drawRange(encoder, pass, batch, first, std::min(end, first + most));
}

}  // namespace corsac::render
