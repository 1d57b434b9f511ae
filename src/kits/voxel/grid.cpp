#include "voxel/grid.hpp"

#include "base/fail.hpp"

#include <algorithm>
#include <cmath>

namespace corsac::voxel {

void Box::add(const Position& at) {
    for (int axis = 0; axis < 3; ++axis) {
        low[axis] = std::min(low[axis], at[axis]);
        high[axis] = std::max(high[axis], at[axis]);
    }
}

Position Box::size() const {
    if (low[0] > high[0]) return {};
    return {high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1};
}

Grid::Grid(const Position& size, const std::string& place) : size_(size) {
    const auto [x, y, z] = size;
    if (std::max({x, y, z}) > maxSide || std::int64_t{x} * y * z > maxCells)
        fail("{}: the model is {} by {} by {}, over the limit of {} a side or {} cells; split it into several", place,
             x, y, z, maxSide, maxCells);
    cells_.resize(std::size_t{1} * x * y * z);
}

Glow::Glow(std::span<const Color> colors, const std::string& place) {
    const auto byteOf = [&](double channel) {
        if (!(channel >= 0 && channel <= 1))
            fail("{}: a glow colour has the channel {}; pass channels from 0 to 1", place, channel);
        return static_cast<std::uint8_t>(std::lround(channel * 255));
    };
    for (const Color& color : colors) colors_.push_back({byteOf(color.r), byteOf(color.g), byteOf(color.b)});
    std::ranges::sort(colors_);
}

Cell Glow::cellOf(const std::array<std::uint8_t, 3>& color) const {
    return {color, std::ranges::binary_search(colors_, color) ? Cell::Kind::Glowing : Cell::Kind::Solid};
}

Grid gridOfSheet(const Pixels& sheet, const SheetOptions& options, const std::string& place) {
    if (sheet.width < 1 || sheet.height < 1 || sheet.rgba.size() != std::size_t{4} * sheet.width * sheet.height)
        fail("{}: the sheet is {} by {} with {} bytes; pass 4 bytes for each pixel", place, sheet.width, sheet.height,
             sheet.rgba.size());
    const Rect row = options.region.value_or(Rect{0, 0, double(sheet.width), double(sheet.height)});
    const bool whole = std::ranges::all_of(std::array{row.x, row.y, row.width, row.height},
                                           [](double value) { return value >= 0 && value == std::floor(value); });
    if (!whole || row.width < 1 || row.height < 1 || row.x + row.width > sheet.width ||
        row.y + row.height > sheet.height)
        fail("{}: the region of {} by {} at {}, {} is not inside the sheet of {} by {}; pass whole pixels from its top "
             "left",
             place, row.width, row.height, row.x, row.y, sheet.width, sheet.height);

    const int left = int(row.x), top = int(row.y), width = int(row.width), length = int(row.height);
    if (options.layers && *options.layers < 1) fail("{}: layers is {}; pass 1 or more", place, *options.layers);
    if (options.layers && width % *options.layers)
        fail("{}: a row {} pixels wide does not divide into {} layers; make its width a multiple of {}", place, width,
             *options.layers, *options.layers);
    if (!options.layers && width % length)
        fail("{}: a row of {} by {} pixels does not divide into square layers; pass the number of layers", place, width,
             length);
    const int layerWidth = options.layers ? width / *options.layers : length;

    const Glow glow(options.glow, place);
    Fitted fitted = fitGrid(place, [&](const auto& put) {
        for (int y = 0; y < length; ++y)
            for (int x = 0; x < width; ++x) {
                const std::uint8_t* pixel = &sheet.rgba[4 * (std::size_t{1} * (top + y) * sheet.width + left + x)];
                if (pixel[3] >= 128)
                    put({x % layerWidth, x / layerWidth, y}, glow.cellOf({pixel[0], pixel[1], pixel[2]}));
            }
    });
    if (fitted.grid.cells().empty())
        fail("{}: every pixel of the row at {}, {} is transparent; draw the layers there, or pass another region",
             place, left, top);
    return std::move(fitted.grid);
}

}  // namespace corsac::voxel
