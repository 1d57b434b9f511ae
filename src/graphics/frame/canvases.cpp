#include "frame/canvases.hpp"

#include "base/fail.hpp"

#include <algorithm>

namespace corsac::draw {

namespace {

constexpr const char* call = "draw:beginView";

const Surface& surfaceOf(const Canvas* canvas) { return *canvas->data()->surface; }

void checkKind(const Surface& surface, bool forDepth) {
    if (!surface.isCanvas) fail("{}: {} is not a canvas; make one with assets:canvas", call, describe(surface));
    if (surface.storage->kind != TextureKind::Image)
        fail("{}: {} has slices; pass one of them, from canvas:slice", call, describe(surface));
    const bool holdsDepth = surface.storage->format == CanvasFormat::Depth;
    if (forDepth && !holdsDepth)
        fail("{}: depth is {}, which holds colours; make one with the format \"depth\"", call, describe(surface));
    if (!forDepth && holdsDepth) fail("{}: {} holds depth; pass it as depth", call, describe(surface));
}

}  // namespace

std::vector<const Canvas*> canvasesOf(const ViewOptions& options) {
    std::vector<const Canvas*> all;
    if (options.canvas) all.push_back(&*options.canvas);
    for (const Canvas& canvas : options.canvases) all.push_back(&canvas);
    if (options.depth) all.push_back(&*options.depth);
    return all;
}

void checkCanvases(const ViewOptions& options) {
    if (options.canvas && !options.canvases.empty())
        fail("{}: it has both canvas and canvases; put them all in canvases", call);
    if (options.clearDepth == false && !options.depth)
        fail("{}: clearDepth is false, and only a depth canvas keeps depth; pass one as depth", call);
    const std::vector<const Canvas*> all = canvasesOf(options);
    for (auto canvas = all.begin(); canvas != all.end(); ++canvas) {
        const Surface& surface = surfaceOf(*canvas);
        checkKind(surface, options.depth && *canvas == all.back());
        const Storage &first = *surfaceOf(all[0]).storage, &own = *surface.storage;
        if (int(options.canvases.size()) > own.maxTargets)
            fail("{}: there are {} canvases; pass at most {}", call, options.canvases.size(), own.maxTargets);
        if (own.width != first.width || own.height != first.height)
            fail("{}: it has canvases of {}x{} and of {}x{}; give them all one size", call, first.width, first.height,
                 own.width, own.height);
        if (own.samples != first.samples)
            fail("{}: it has canvases with an msaa of {} and of {}; give them all the same", call, first.samples,
                 own.samples);
        if (std::any_of(all.begin(), canvas, [&](const Canvas* other) { return &surfaceOf(other) == &surface; }))
            fail("{}: {} is in canvases twice; pass each once", call, describe(surface));
    }
}

void setCanvases(View& view, const ViewOptions& options) {
    for (const Canvas* canvas : canvasesOf(options)) {
        Storage* storage = surfaceOf(canvas).storage.get();
        if (view.canvas)
            view.otherCanvases.push_back(storage);
        else
            view.canvas = storage;
        if (storage->format == CanvasFormat::Depth) view.depth = storage;
    }
    view.clearDepth = options.clearDepth;
}

void requireOneCanvas(const char* name, const View& view) {
    if (view.depth || !view.otherCanvases.empty())
        fail("{}: a view with {} has no post-processing; draw its canvas in a later view, and use it there", name,
             view.depth ? "a depth canvas" : "several canvases");
}

}  // namespace corsac::draw
