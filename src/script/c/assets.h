#pragma once

// Needs draw.h.

typedef struct {
    int filter, wrap, rows, msaa;
    double emission;
    bool mipmaps, cutout, premultiplied;
} corsac_texture_options;

typedef struct {
    int vertexCount, indexCount, stride;
    const float* vertices;
    const uint32_t* indices;
} corsac_mesh_contents;

corsac_assets* corsac_assets_new(corsac_draw* draw);
void corsac_assets_free(corsac_assets* assets);
corsac_image* corsac_assets_image(corsac_assets* assets, const char* path, const corsac_texture_options* options);
// In these, `rgba` has 4 bytes for each pixel if the size is one that the call accepts.
corsac_image* corsac_assets_texture(corsac_assets* assets, int width, int height, const void* rgba,
                                    const corsac_texture_options* options);
int corsac_draw_add_texture(corsac_draw* draw, int width, int height, const void* rgba,
                            const corsac_texture_options* options, double* layer);
int corsac_image_update(corsac_image* image, const void* rgba, int x, int y, int width, int height);
corsac_image* corsac_assets_canvas(corsac_assets* assets, int width, int height, const corsac_texture_options* options);

void corsac_image_free(corsac_image* image);
void corsac_image_release(corsac_image* image);
bool corsac_image_is_live(corsac_image* image);
// Width, height, and the origin's x and y.
int corsac_image_measure(corsac_image* image, double* out);
int corsac_image_layer(corsac_image* image, double* layer);
int corsac_image_set_origin(corsac_image* image, double x, double y);
corsac_image* corsac_image_region(corsac_image* image, int x, int y, int width, int height);
// The result is an array of new corsac_image pointers.
int corsac_image_grid(corsac_image* image, int cellWidth, int cellHeight, int margin, int spacing);
// The pixels are the result.
int corsac_image_read_pixels(corsac_image* image);

corsac_mesh* corsac_assets_mesh(corsac_assets* assets, const void* vertices, size_t floatCount, const void* indices,
                                size_t indexCount, int stride);
corsac_mesh* corsac_assets_obj(corsac_assets* assets, const char* path);
corsac_mesh* corsac_assets_cube(corsac_assets* assets);
corsac_mesh* corsac_assets_sphere(corsac_assets* assets, int segments);
corsac_mesh* corsac_assets_plane(corsac_assets* assets);
void corsac_mesh_free(corsac_mesh* mesh);
corsac_mesh* corsac_mesh_copy(corsac_mesh* mesh);
void corsac_mesh_release(corsac_mesh* mesh);
int corsac_mesh_update(corsac_mesh* mesh, const void* vertices, size_t floatCount, const void* indices,
                       size_t indexCount, int stride);
int corsac_mesh_set_colors(corsac_mesh* mesh, const void* rgba, size_t count);
int corsac_mesh_get_contents(corsac_mesh* mesh, corsac_mesh_contents* contents);
