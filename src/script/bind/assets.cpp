#include "compat/lupa/errors.hpp"
#include "script/handles.hpp"
#include "script/texture_options.hpp"

extern "C" {
#include "script/c/assets.h"
}

using namespace corsac;
using namespace corsac::script;

namespace {

template <class T>
std::span<const T> spanOf(const void* data, std::size_t count) {
    return {static_cast<const T*>(data), count};
}

std::span<const std::uint8_t> pixelsOf(const void* rgba, int width, int height) {
    return spanOf<std::uint8_t>(rgba, width > 0 && height > 0 ? std::size_t{4} * width * height : 0);
}

template <class Make>
corsac_image* newImage(const Make& make) {
    return reinterpret_cast<corsac_image*>(created([&]() -> Image { return make(); }));
}

template <class Make>
corsac_mesh* newMesh(const Make& make) {
    return reinterpret_cast<corsac_mesh*>(created(make));
}

}  // namespace

corsac_assets* corsac_assets_new(corsac_draw* draw) {
    return reinterpret_cast<corsac_assets*>(created([&] { return Assets(get(draw)); }));
}

void corsac_assets_free(corsac_assets* assets) { delete &get(assets); }

corsac_image* corsac_assets_image(corsac_assets* assets, const char* path, const corsac_texture_options* options) {
    return newImage([&] { return get(assets).image(path, optionsOf(options)); });
}

corsac_image* corsac_assets_texture(corsac_assets* assets, int width, int height, const void* rgba,
                                    const corsac_texture_options* options) {
    return newImage(
        [&] { return get(assets).texture(width, height, pixelsOf(rgba, width, height), optionsOf(options)); });
}

int corsac_draw_add_texture(corsac_draw* draw, int width, int height, const void* rgba,
                            const corsac_texture_options* options, double* layer) {
    return guarded(
        [&] { *layer = get(draw).addTexture(width, height, pixelsOf(rgba, width, height), optionsOf(options)); });
}

int corsac_image_update(corsac_image* image, const void* rgba, int x, int y, int width, int height) {
    return guarded([&] { Texture(get(image).data()).update(pixelsOf(rgba, width, height), x, y, width, height); });
}

corsac_image* corsac_assets_canvas(corsac_assets* assets, int width, int height,
                                   const corsac_texture_options* options) {
    const TextureOptions texture = optionsOf(options);
    return newImage([&] {
        return get(assets).canvas(width, height, {texture.filter, texture.wrap, texture.mipmaps, options->msaa});
    });
}

void corsac_image_free(corsac_image* image) { delete &get(image); }

void corsac_image_release(corsac_image* image) { Texture(get(image).data()).release(); }

bool corsac_image_is_live(corsac_image* image) { return static_cast<bool>(get(image)); }

int corsac_image_measure(corsac_image* image, double* out) {
    return guarded([&] {
        const Vec2 origin = get(image).origin();
        out[0] = get(image).width();
        out[1] = get(image).height();
        out[2] = origin.x;
        out[3] = origin.y;
    });
}

int corsac_image_layer(corsac_image* image, double* layer) {
    return guarded([&] { *layer = Texture(get(image).data()).layer(); });
}

int corsac_image_set_origin(corsac_image* image, double x, double y) {
    return guarded([&] { get(image).setOrigin(x, y); });
}

corsac_image* corsac_image_region(corsac_image* image, int x, int y, int width, int height) {
    return newImage([&] { return get(image).region(x, y, width, height); });
}

int corsac_image_grid(corsac_image* image, int cellWidth, int cellHeight, int margin, int spacing) {
    return guarded([&] {
        std::vector<const void*> cells;
        for (Image& cell : get(image).grid(cellWidth, cellHeight, margin, spacing))
            cells.push_back(new Image(std::move(cell)));
        setResult({reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(void*)});
    });
}

int corsac_image_read_pixels(corsac_image* image) {
    return guarded([&] {
        const Pixels pixels = Canvas(get(image).data()).readPixels();
        setResult({pixels.rgba.begin(), pixels.rgba.end()});
    });
}

corsac_mesh* corsac_assets_mesh(corsac_assets* assets, const void* vertices, size_t floatCount, const void* indices,
                                size_t indexCount, int stride) {
    return newMesh([&] {
        lupa::checkVertices(floatCount, stride);
        return get(assets).mesh(spanOf<float>(vertices, floatCount), spanOf<std::uint32_t>(indices, indexCount),
                                stride);
    });
}

corsac_mesh* corsac_assets_obj(corsac_assets* assets, const char* path) {
    return newMesh([&] { return get(assets).obj(path); });
}

corsac_mesh* corsac_assets_cube(corsac_assets* assets) {
    return newMesh([&] { return get(assets).cube(); });
}

corsac_mesh* corsac_assets_sphere(corsac_assets* assets, int segments) {
    return newMesh([&] { return get(assets).sphere(segments); });
}

corsac_mesh* corsac_assets_plane(corsac_assets* assets) {
    return newMesh([&] { return get(assets).plane(); });
}

void corsac_mesh_free(corsac_mesh* mesh) { delete &get(mesh); }

corsac_mesh* corsac_mesh_copy(corsac_mesh* mesh) {
    return newMesh([&] { return get(mesh).copy(); });
}

void corsac_mesh_release(corsac_mesh* mesh) { get(mesh).release(); }

int corsac_mesh_update(corsac_mesh* mesh, const void* vertices, size_t floatCount, const void* indices,
                       size_t indexCount, int stride) {
    return guarded([&] {
        lupa::checkVertices(floatCount, stride);
        get(mesh).update(spanOf<float>(vertices, floatCount), spanOf<std::uint32_t>(indices, indexCount), stride);
    });
}

int corsac_mesh_set_colors(corsac_mesh* mesh, const void* rgba, size_t count) {
    return guarded([&] { get(mesh).setColors(spanOf<std::uint8_t>(rgba, count)); });
}

int corsac_mesh_get_contents(corsac_mesh* mesh, corsac_mesh_contents* contents) {
    return guarded([&] {
        const Mesh& from = get(mesh);
        *contents = {from.vertexCount(), from.indexCount(), from.stride(), from.vertices().data(),
                     from.indices().data()};
    });
}
