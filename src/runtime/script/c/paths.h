#pragma once

// `points` holds x and y for each of `count` points, and `vertices` eight floats for each vertex.
int corsac_draw_polyline(corsac_draw* draw, const double* points, size_t count, double width, int join, int cap,
                         bool closed);
int corsac_draw_polygon(corsac_draw* draw, const double* points, size_t count, double outline, int join);
// These take the points from the list that `lender` holds, as script/lent_lists.hpp describes, or else give -1.
int corsac_draw_lent_polyline(corsac_draw* draw, const void* lender, double width, int join, int cap, bool closed);
int corsac_draw_lent_polygon(corsac_draw* draw, const void* lender, double outline, int join);
// Null if it cannot read the list.
const double* corsac_lent_points_3d(const void* lender, int* count);
int corsac_draw_triangles(corsac_draw* draw, const float* vertices, size_t count, const uint32_t* indices,
                          size_t indexCount);
int corsac_draw_nine_slice(corsac_draw* draw, corsac_image* image, double x, double y, double width, double height,
                           int left, int top, int right, int bottom, double scale);
