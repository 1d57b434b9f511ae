#pragma once

#include "frame/retained/contents.hpp"
#include "scene/draw_list.hpp"

namespace corsac::render {

class OverlapSplitter;

// Chunks of a retained batch that are in sight, and whose instances lie in one buffer.
struct VisibleChunks {
    gfx::Buffer instances;
    std::vector<DrawList::Kept> list;
    // One for each, which places all its instances. shaders/instances.glsl finds it by the index of an instance.
    std::vector<InstanceRecord> records;
};

// Calls `draw` with all of the drawing's chunks that the pass can see, in their order, some at a time. With a splitter,
// each instance is a chunk of its own, and each call has one run.
void findRetainedChunks(const retained::Drawing& drawing, const DrawList::Options& options, OverlapSplitter* splitter,
                        const std::function<void(const VisibleChunks&)>& draw);

}  // namespace corsac::render
