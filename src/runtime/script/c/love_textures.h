#pragma once

// Enums are the numbers of gfx's, and -1 stands for none.

typedef struct corsac_love_texture corsac_love_texture;
typedef struct corsac_love_shader corsac_love_shader;

typedef struct corsac_love_texture_options {
    int kind, pixelWidth, pixelHeight, layers, levels, samples;
    float width, height, dpiScale;
    bool canvas, srgb, readable, autoMipmaps;
} corsac_love_texture_options;

typedef struct corsac_love_uniform {
    const char* name;
    int scalar, rows, columns, elements, offset;  // as in draw::Uniform
    int textureKind;
    bool shadow;
} corsac_love_uniform;

// The sum of 1 if it can be used, 2 if it can be filtered, and 4 if it is then sRGB. `flag` is whether a canvas is
// readable, or an image sRGB.
int corsac_love_format_uses(const char* format, bool canvas, bool flag);
// The largest side of a texture and of a volume, and the most layers.
int corsac_love_texture_limits(int* limits);

corsac_love_texture* corsac_love_new_texture(const corsac_love_texture_options* options, const char* format);
void corsac_love_free_texture(corsac_love_texture* texture);
void* corsac_love_texture_base(corsac_love_texture* texture);
int corsac_love_texture_samples(corsac_love_texture* texture);
bool corsac_love_texture_is_target(corsac_love_texture* texture);
int corsac_love_set_sampler(corsac_love_texture* texture, int minify, int magnify, int mipmaps, int wrapU, int wrapV,
                            int wrapW, int compare, int anisotropy, double levelBias);
int corsac_love_write_texture(corsac_love_texture* texture, int level, int layer, int x, int y, int width, int height,
                              const uint8_t* texels, bool isFresh);
int corsac_love_read_texture(corsac_love_texture* texture, int level, int layer, int x, int y, int width, int height,
                             uint8_t* texels, size_t size);
int corsac_love_make_mipmaps(corsac_love_texture* texture);
int corsac_love_follow_texture(corsac_love_texture* texture, const char* path);

corsac_love_shader* corsac_love_new_shader(const char* vertexDialect, const char* vertexCode, const char* pixelDialect,
                                           const char* pixelCode, bool hasVertexCode);
void corsac_love_free_shader(corsac_love_shader* shader);
void* corsac_love_shader_base(corsac_love_shader* shader);
uint8_t* corsac_love_shader_values(corsac_love_shader* shader);
const char* corsac_love_shader_warnings(corsac_love_shader* shader);
// Gives false past the last one.
bool corsac_love_shader_uniform(corsac_love_shader* shader, size_t index, corsac_love_uniform* uniform);
int corsac_love_follow_shader(corsac_love_shader* shader, const char* path, bool hasVertex, bool hasPixel);
const int* corsac_love_shader_version(corsac_love_shader* shader);
void corsac_love_shader_changed(corsac_love_shader* shader);
void corsac_love_send_texture(corsac_love_shader* shader, int binding, int element, corsac_love_texture* texture);
