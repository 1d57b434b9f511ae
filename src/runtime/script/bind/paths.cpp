#include "script/handles.hpp"
#include "script/lent_lists.hpp"

extern "C" {
#include "script/c/paths.h"
}

using namespace corsac;
using namespace corsac::script;

static_assert(sizeof(Vec2) == 2 * sizeof(double) && sizeof(Vertex2D) == 8 * sizeof(float));

int corsac_draw_polyline(corsac_draw* draw, const double* points, size_t count, double width, int join, int cap,
                         bool closed) {
    return guarded([&] {
        get(draw).polyline({reinterpret_cast<const Vec2*>(points), count},
                           {width, static_cast<Join>(join), static_cast<Cap>(cap), closed});
    });
}

int corsac_draw_polygon(corsac_draw* draw, const double* points, size_t count, double outline, int join) {
    return guarded([&] {
        get(draw).polygon({reinterpret_cast<const Vec2*>(points), count}, {outline, static_cast<Join>(join)});
    });
}

int corsac_draw_lent_polyline(corsac_draw* draw, const void* lender, double width, int join, int cap, bool closed) {
    const std::span<const double> points = lentCoordinates(lender, 2);
    return points.empty() ? -1 : corsac_draw_polyline(draw, points.data(), points.size() / 2, width, join, cap, closed);
}

int corsac_draw_lent_polygon(corsac_draw* draw, const void* lender, double outline, int join) {
    const std::span<const double> points = lentCoordinates(lender, 2);
    return points.empty() ? -1 : corsac_draw_polygon(draw, points.data(), points.size() / 2, outline, join);
}

const double* corsac_lent_points_3d(const void* lender, int* count) {
    const std::span<const double> points = lentCoordinates(lender, 3);
    *count = static_cast<int>(points.size() / 3);
    return points.empty() ? nullptr : points.data();
}

int corsac_draw_triangles(corsac_draw* draw, const float* vertices, size_t count, const uint32_t* indices,
                          size_t indexCount) {
    return guarded([&] {
        get(draw).triangles({reinterpret_cast<const Vertex2D*>(vertices), count}, {indices, indexCount});
    });
}

int corsac_draw_nine_slice(corsac_draw* draw, corsac_image* image, double x, double y, double width, double height,
                           int left, int top, int right, int bottom, double scale) {
    return guarded([&] { get(draw).nineSlice(get(image), x, y, width, height, {left, top, right, bottom}, scale); });
}
