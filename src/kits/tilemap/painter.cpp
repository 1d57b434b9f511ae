#include "tilemap/painter.hpp"

#include "api/batch/state.hpp"
#include "base/fail.hpp"
#include "recorder/recorder.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::tilemap {

namespace {

constexpr const char* drawTilemap = "draw:tilemap";
constexpr int blockShift = 5, blockSide = 1 << blockShift;
constexpr std::size_t objectsInRun = 64, tilesAlwaysKept = 1 << 19;

Slot blockOf(Slot slot) { return {slot.line >> blockShift, slot.step >> blockShift}; }

// How far a view that is large enough has moved from the nearest place where it holds all of the map.
Vec2 hiddenOf(const Map& map, const Rect& sight) {
    const Info& info = map.info;
    const Cell first{info.firstColumn, info.firstRow};
    const Rect bounds = map.grid.boundsOf(
        first, {first.column + std::max(info.columns, 1) - 1, first.row + std::max(info.rows, 1) - 1});
    const auto past = [](double way, double spare) { return way - std::clamp(way, std::min(-spare, 0.0), 0.0); };
    return {past(sight.x - bounds.x, sight.width - bounds.width),
            past(sight.y - bounds.y, sight.height - bounds.height)};
}

// Ends a recording, whatever happens in it.
template <class Work>
void recordPart(Draw& draw, const Batch& batch, int part, const Work& work) {
    draw.beginBatch(batch, part);
    try {
        work();
    } catch (...) {
        draw.endBatch();
        throw;
    }
    draw.endBatch();
}

void drawPlaced(draw::Recorder2D& flat, const Image& image, const Placement& placed, Vec2 shift) {
    const Vec2 at = placed.center + shift;
    flat.sprite(image.data().get(), at.x, at.y, placed.angle, placed.scale.x, placed.scale.y);
}

// Shapes that follow are quicker if no transform has ever been set.
void setTransform(draw::Recorder2D& flat, const draw::Affine2& transform) {
    if (!flat.transform().isIdentity() || !transform.isIdentity()) flat.setTransform(drawTilemap, transform);
}

// Puts back the game's own state.
class KeptState {
public:
    explicit KeptState(Draw& draw)
        : draw_(draw), transform_(draw.recorder().flat.transform()), color_(draw.color()),
          blend_(draw.recorder().context.state().blend) {}
    KeptState(const KeptState&) = delete;
    KeptState& operator=(const KeptState&) = delete;
    ~KeptState() {
        draw::Recorder& recorder = draw_.recorder();
        setTransform(recorder.flat, transform_);
        draw_.setColor(color_);
        if (recorder.context.state().blend != blend_) draw_.setBlend(blend_);
    }

private:
    Draw& draw_;
    draw::Affine2 transform_;
    Color color_;
    Blend blend_;
};

}  // namespace

Painter::Painter(const Map& map, std::vector<Texture> pictures)
    : map_(map), pictures_(std::move(pictures)), layers_(map.layers.size()) {}

Image Painter::regionOf(const Cutout& cutout) {
    if (cutout.picture < 0) return {};
    const Texture& picture = pictures_[cutout.picture];
    if (!picture)
        fail("{}: an image of '{}' was released; load the map again, or release that later", drawTilemap, map_.path);
    // A file that was reloaded may have become smaller.
    if (cutout.x + cutout.width > picture.width() || cutout.y + cutout.height > picture.height()) return {};
    return picture.region(cutout.x, cutout.y, cutout.width, cutout.height);
}

void Painter::animate(Gid gid, Stamp& stamp) {
    const Tileset& tileset = *map_.tilesetOf(idOf(gid));
    int index = idOf(gid) - tileset.firstId;
    const std::vector<TileData::Frame>& frames = tileset.dataOf(index).frames;
    stamp.span = {};
    if (!frames.empty() && frames.back().end > 0) {
        const double into = std::fmod(time_, frames.back().end), start = time_ - into;
        const auto frame = std::ranges::upper_bound(frames, into, {}, &TileData::Frame::end);
        stamp.span = {start + (frame == frames.begin() ? 0 : std::prev(frame)->end), start + frame->end};
        index = frame->index;
    }
    const Cutout cutout = tileset.cutoutOf(index);
    stamp.image = regionOf(cutout);
    stamp.placed = map_.placeInCell(gid);
    // A frame of another size is stretched to the tile's.
    if (stamp.image) stamp.placed.resize({double(cutout.width), double(cutout.height)});
}

Painter::Stamp& Painter::stampOf(Gid gid) {
    auto& [recentGid, recent] = recentStamps_[(gid ^ gid >> 22) % recentStamps_.size()];
    if (recentGid != gid) {
        recent = &stamps_.try_emplace(gid, Stamp{.span = {0, 0}}).first->second;
        recentGid = gid;
    }
    if (!recent->span.holds(time_)) animate(gid, *recent);
    return *recent;
}

Image Painter::imageOf(int id, double time) {
    time_ = time;
    const Image& image = stampOf(Gid(id)).image;
    // The caller may move its origin.
    return image ? image.region(0, 0, image.width(), image.height()) : image;
}

void Painter::noteTile(LayerBatches& batches, Gid gid) {
    const Placement placed = map_.placeInCell(gid);
    const Vec2 box = map_.grid.cellSize(), size = placed.imageSize;
    for (const Vec2 corner : {Vec2{}, Vec2{size.x, 0}, size, Vec2{0, size.y}}) {
        const Vec2 at = placed.apply(corner);
        batches.overhang = {std::max({batches.overhang.x, -at.x, at.x - box.x}),
                            std::max({batches.overhang.y, -at.y, at.y - box.y})};
    }
    batches.overlaps = map_.grid.orientation != Orientation::Orthogonal || batches.overhang != Vec2{};
}

void Painter::survey(std::size_t layer) {
    LayerBatches& batches = layers_[layer] = {.isSurveyed = true};
    std::array<Gid, 1024> noted{};
    for (const auto& [key, square] : map_.layers[layer].cells.squares()) {
        for (const Gid gid : square.gids)
            if (Gid& recent = noted[(gid ^ gid >> 22) % noted.size()]; gid != recent && gid)
                noteTile(batches, recent = gid);
        // No square spans more than two blocks either way, and its extremes are at its corners.
        Slot low = map_.grid.slotOf(square.first), high = low;
        for (const int x : {0, 1, Cells::side - 2, Cells::side - 1})
            for (const int y : {0, Cells::side - 1}) {
                const Slot slot = map_.grid.slotOf({square.first.column + x, square.first.row + y});
                low = {std::min(low.line, slot.line), std::min(low.step, slot.step)};
                high = {std::max(high.line, slot.line), std::max(high.step, slot.step)};
            }
        for (const int line : {low.line, high.line})
            for (const int step : {low.step, high.step}) batches.blocks.try_emplace(blockOf({line, step}));
    }
}

void Painter::cellChanged(std::size_t layer, Cell cell) {
    LayerBatches& batches = layers_[layer];
    if (!batches.isSurveyed) return;
    const bool overlapped = batches.overlaps;
    if (const Gid gid = map_.layers[layer].cells.at(cell)) noteTile(batches, gid);
    batches.isSurveyed = batches.overlaps == overlapped;
    const Slot slot = map_.grid.slotOf(cell);
    Block& block = batches.blocks[blockOf(slot)];
    block.span = {0, 0};
    for (std::size_t part = 0; part < block.parts.size(); ++part)
        if (!batches.overlaps || int(part) == (slot.line & (blockSide - 1))) block.parts[part] = {0, 0};
}

Vec2 Painter::LayerBatches::originOf(const Grid& grid, int band) const {
    return grid.cornerOf(grid.cellOf({band * (overlaps ? 1 : 16) * blockSide, 0}));
}

bool Painter::recordTiles(const Cells& cells, Slot first, int lines, int steps, Vec2 origin, std::optional<bool> moving,
                          Span& span) {
    const Grid& grid = map_.grid;
    draw::Recorder2D& flat = draw_->recorder().flat;
    const Cells::Square* square = nullptr;
    std::optional<std::uint64_t> key;
    bool anyMoves = false;
    for (int line = first.line; line < first.line + lines; ++line) {
        const Vec2 start = grid.cornerOf(grid.cellOf({line, first.step})) - origin;
        const Vec2 pitch = grid.cornerOf(grid.cellOf({line, first.step + 1})) - origin - start;
        for (int step = 0; step < steps; ++step) {
            const Cell cell = grid.cellOf({line, first.step + step});
            if (key != Cells::keyOf(cell)) key = Cells::keyOf(cell), square = cells.find(cell);
            const Gid gid = square ? square->gids[Cells::placeOf(cell)] : 0;
            if (!gid) continue;
            const Stamp& stamp = stampOf(gid);
            const bool moves = !stamp.span.isEndless();
            anyMoves |= moves;
            if (moving == !moves) continue;
            span.narrow(stamp.span);
            if (stamp.image.data()) drawPlaced(flat, stamp.image, stamp.placed, start + pitch * step);
        }
    }
    return anyMoves;
}

void Painter::recordBlock(std::size_t layer, Slot index, Block& block) {
    constexpr int half = blockSide / 2;
    LayerBatches& batches = layers_[layer];
    const Cells& cells = map_.layers[layer].cells;
    const Slot first{index.line * blockSide, index.step * blockSide};
    const Vec2 origin = batches.originOf(map_.grid, batches.bandOf(index));
    Batch& batch = batches.bands[batches.bandOf(index)];
    if (!batch) {
        batch = assets_->batch({.yDown = true});
        batch.data()->quadsInSpan = half * half;
    }
    if (block.parts.empty()) {
        block.parts.assign(batches.overlaps ? blockSide : 2, {0, 0});
        recordedTiles_ += std::size_t{blockSide} * blockSide;
    }

    bool mayMove = true;
    Span shared;
    for (std::size_t part = 0; part < block.parts.size(); ++part) {
        if (!block.parts[part].holds(time_)) {
            Span span;
            const auto line = [&] {
                recordTiles(cells, {first.line + int(part), first.step}, 1, blockSide, origin, {}, span);
            };
            const auto quarters = [&] {
                mayMove = false;
                for (const int down : {0, half})
                    for (const int across : {0, half})
                        mayMove |= recordTiles(cells, {first.line + down, first.step + across}, half, half, origin,
                                               part == 1, span);
            };
            if (batches.overlaps)
                recordPart(*draw_, batch, batches.partOf(index, part), line);
            else if (mayMove)
                recordPart(*draw_, batch, batches.partOf(index, part), quarters);
            else
                batch.clear(batches.partOf(index, part));
            block.parts[part] = span;
        }
        shared.narrow(block.parts[part]);
    }
    block.span = shared;
}

void Painter::drawTiles(std::size_t layer, Vec2 shift) {
    if (!layers_[layer].isSurveyed) survey(layer);
    LayerBatches& batches = layers_[layer];
    const Vec2 margin = batches.overhang;
    const Slots slots = map_.grid.slotsIn({sight_.x - shift.x - margin.x, sight_.y - shift.y - margin.y,
                                           sight_.width + 2 * margin.x, sight_.height + 2 * margin.y});
    const Slot first = blockOf(slots.first), last = blockOf(slots.last);
    std::optional<int> band;
    const auto drawBand = [&] {
        if (!band) return;
        const Vec2 place = shift + batches.originOf(map_.grid, *band);
        draw_->batch(batches.bands[*band], place.x, place.y);
    };
    for (auto at = batches.blocks.lower_bound(first); at != batches.blocks.end() && at->first <= last;) {
        auto& [index, block] = *at;
        if (index.step < first.step || index.step > last.step) {
            at = batches.blocks.lower_bound({index.line + int(index.step > last.step), first.step});
            continue;
        }
        if (band != batches.bandOf(index)) drawBand();
        band = batches.bandOf(index);
        if (block.parts.empty() || !block.span.holds(time_)) recordBlock(layer, index, block);
        block.seenIn = frame_;
        ++at;
    }
    drawBand();
}

void Painter::recordObject(const SavedObject& object, Span& span) {
    Draw& draw = *draw_;
    if (object.gid) {
        const Stamp& stamp = stampOf(object.gid);
        span.narrow(stamp.span);
        if (!stamp.image.data()) return;
        Placement placed = map_.placeObject(object);
        placed.resize(stamp.placed.imageSize);
        draw.setColor(1, 1, 1, object.opacity);
        return drawPlaced(draw.recorder().flat, stamp.image, placed, {});
    }
    const auto share = [](int place, int last) { return place == 0 ? 0 : place == last ? 1 : 0.5; };
    const Vec2 at = map_.grid.project(object.position);
    TextOptions options{.size = object.textSize, .align = object.align, .valign = object.valign};
    if (object.wraps && object.size.x > 0) options.width = object.size.x;
    const auto [r, g, b, a] = object.textColor;
    draw.setColor(r, g, b, a * object.opacity);
    draw.translate2D(at.x, at.y);
    draw.rotate2D(object.angle);
    draw.text(object.text, options.width ? 0 : object.size.x * share(int(object.align), int(Align::Right)),
              object.size.y * share(int(object.valign), int(VAlign::Bottom)), options);
    draw.reset2D();
}

void Painter::drawObjects(std::size_t layer, Vec2 shift) {
    LayerBatches& batches = layers_[layer];
    std::vector<const SavedObject*>& order = batches.objectOrder;
    if (!batches.objects) {
        for (const SavedObject& object : map_.layers[layer].objects)
            if (object.gid || object.shape == ObjectShape::Text) order.push_back(&object);
        if (map_.layers[layer].sortsObjects)
            std::ranges::stable_sort(order, {}, [](const SavedObject* object) { return object->position.y; });
        batches.objects = assets_->batch({.yDown = true});
    }
    batches.objectRuns.resize((order.size() + objectsInRun - 1) / objectsInRun, {0, 0});
    for (std::size_t run = 0; run < batches.objectRuns.size(); ++run) {
        if (batches.objectRuns[run].holds(time_)) continue;
        Span span;
        recordPart(*draw_, batches.objects, int(run), [&] {
            for (std::size_t i = run * objectsInRun; i < std::min(order.size(), (run + 1) * objectsInRun); ++i)
                if (order[i]->visible) recordObject(*order[i], span);
        });
        batches.objectRuns[run] = span;
    }
    if (!order.empty()) draw_->batch(batches.objects, shift.x, shift.y);
}

void Painter::objectChanged(std::size_t layer, const SavedObject& object) {
    LayerBatches& batches = layers_[layer];
    const auto found = std::ranges::find(batches.objectOrder, &object);
    if (const std::size_t run = (found - batches.objectOrder.begin()) / objectsInRun; run < batches.objectRuns.size())
        batches.objectRuns[run] = {0, 0};
}

void Painter::drawImage(const LayerData& layer, Vec2 shift) {
    if (layer.image.picture < 0) return;
    const Texture& picture = pictures_[layer.image.picture];
    draw::Recorder& recorder = draw_->recorder();
    const draw::Image& image = recorder.context.requireDrawable(drawTilemap, picture.data().get());
    shift += map_.grid.origin;
    // One quad repeats it over all that is in sight.
    const auto cover = [](bool repeats, double start, double size, double from, double length) {
        if (!repeats) return std::pair(start, 1.0);
        const double first = start + std::floor((from - start) / size) * size;
        return std::pair(first, std::ceil((from + length - first) / size));
    };
    const auto [x, across] = cover(layer.repeatsX, shift.x, image.width, sight_.x, sight_.width);
    const auto [y, down] = cover(layer.repeatsY, shift.y, image.height, sight_.y, sight_.height);
    // Outside a batch, a picture is upright for the view's own direction of y.
    const draw::UvRect uv = recorder.flat.yDown() ? draw::UvRect{0, 0, across, down} : draw::UvRect{0, down, across, 0};
    recorder.flat.image(drawTilemap, image, {x, y, across * image.width, down * image.height}, uv);
}

void Painter::drawLayers(std::size_t first, std::size_t end, const Look& outer, bool forced) {
    for (std::size_t index = first; index < end; index = map_.layers[index].end) {
        const LayerData& layer = map_.layers[index];
        const Look look = outer.with(layer);
        if ((!layer.visible && !forced) || look.color.a == 0) continue;
        const Vec2 shift = look.offset + scroll_ * (Vec2{1, 1} - look.parallax);
        if (!draw::usable(shift.x, shift.y)) continue;
        const Blend blend = draw_->recorder().context.state().blend;
        draw_->setColor(look.color);
        if (layer.blend) draw_->setBlend(*layer.blend);
        switch (layer.kind) {
        case LayerKind::Tiles: drawTiles(index, shift); break;
        case LayerKind::Objects: drawObjects(index, shift); break;
        case LayerKind::Image: drawImage(layer, shift); break;
        case LayerKind::Group: drawLayers(index + 1, layer.end, look, false); break;
        }
        if (layer.blend) draw_->setBlend(blend);
    }
}

// Keeps what the last frame showed.
void Painter::forgetUnseen() {
    recordedTiles_ = 0;
    for (LayerBatches& batches : layers_)
        for (auto& [index, block] : batches.blocks) {
            if (block.seenIn == frame_) {
                recordedTiles_ += std::size_t{blockSide} * blockSide;
                continue;
            }
            for (std::size_t part = 0; part < block.parts.size(); ++part)
                batches.bands[batches.bandOf(index)].clear(batches.partOf(index, part));
            block = {};
        }
    keptTiles_ = recordedTiles_;
}

Painter::Look Painter::Look::with(const Layer& layer) const {
    const Color& tint = layer.tint;
    return {offset + layer.offset,
            parallax * layer.parallax,
            {color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a * layer.opacity}};
}

void Painter::draw(Assets& assets, Vec2 corner, std::optional<std::size_t> only, double time) {
    assets_ = &assets, draw_ = &assets.draw(), time_ = time;
    draw::Recorder& recorder = draw_->recorder();
    recorder.context.ensureOpen();
    if (frame_ != recorder.context.frameId() && recordedTiles_ > tilesAlwaysKept + 2 * keptTiles_) forgetUnseen();
    frame_ = recorder.context.frameId();

    const KeptState kept(*draw_);
    const draw::Affine2 toView =
        recorder.flat.transform().translated(corner.x, corner.y).scaled(1, recorder.flat.yDown() ? 1 : -1);
    setTransform(recorder.flat, toView);
    const draw::Affine2 toMap = toView.inverse();
    if (!toMap.usable()) return;
    const Vec2 size = recorder.context.layout().size, center = toMap.apply(size.x / 2, size.y / 2);
    const Vec2 extent{std::fabs(toMap.across.x) * size.x + std::fabs(toMap.up.x) * size.y,
                      std::fabs(toMap.across.y) * size.x + std::fabs(toMap.up.y) * size.y};
    sight_ = {center.x - extent.x / 2, center.y - extent.y / 2, extent.x, extent.y};
    // A view that could hold all of the map shows it as Tiled's own pictures do, until some of it leaves the view.
    const bool holdsAll = extent.x > map_.info.width - 0.5 && extent.y > map_.info.height - 0.5;
    scroll_ = holdsAll ? hiddenOf(map_, sight_) : center - map_.parallaxOrigin;

    Look outer{.color = draw_->color()};
    if (!only) return drawLayers(0, map_.layers.size(), outer, false);
    for (int at = map_.layers[*only].parent; at >= 0; at = map_.layers[at].parent) outer = outer.with(map_.layers[at]);
    drawLayers(*only, *only + 1, outer, true);
}

}  // namespace corsac::tilemap
