#pragma once

// love.graphics. Needs draw.h. A texture is a love::TextureBase, and a shader a love::ShaderBase.

typedef struct corsac_love_painter corsac_love_painter;
typedef struct corsac_love_buffer corsac_love_buffer;
typedef struct corsac_love_sprites corsac_love_sprites;
typedef struct corsac_love_mesh corsac_love_mesh;

// Laid out as love::Settings. Its enums have the numbers that they have there.
typedef struct {
    float r, g, b, a;
    uint32_t packedColor;
    float lineWidth, pointSize;
    int scissorX, scissorY, scissorWidth, scissorHeight, stencilValue;
    uint8_t hasScissor, blendMode, isPremultiplied, writesRed, writesGreen, writesBlue, writesAlpha;
    uint8_t stencilTest, depthTest, writesDepth, meshCull, winding, isWireframe, hasRoughLines, lineJoin;
} corsac_love_settings;

// As love::Painter::Stats.
typedef struct {
    uint32_t draws, batches, calls;
} corsac_love_stats;

// As love::MirroredBuffer::Contents.
typedef struct {
    uint8_t* bytes;
    uint32_t firstChanged, endChanged;
} corsac_love_contents;

// As love::TargetSlice.
typedef struct {
    void* canvas;
    int layer, level;
} corsac_love_target;

typedef struct {
    int textureSize, volumeSize, layers, canvases, samples;
} corsac_love_limits;

corsac_love_painter* corsac_love_painter_new(void);
void corsac_love_painter_free(corsac_love_painter* painter);
int corsac_love_attach(corsac_love_painter* painter, corsac_draw* draw, int samples, int isGammaCorrect,
                       corsac_love_limits* limits);
corsac_love_stats* corsac_love_stats_of(corsac_love_painter* painter);
void corsac_love_end_batch(corsac_love_painter* painter);

corsac_love_settings* corsac_love_settings_of(corsac_love_painter* painter);
void corsac_love_settings_changed(corsac_love_painter* painter);
void corsac_love_reset_settings(corsac_love_painter* painter);
int corsac_love_push_settings(corsac_love_painter* painter);
void corsac_love_pop_settings(corsac_love_painter* painter);
void corsac_love_set_color(corsac_love_painter* painter, float r, float g, float b, float a);
void corsac_love_set_stencil_action(corsac_love_painter* painter, int action, int value);
void corsac_love_set_shader(corsac_love_painter* painter, void* shader);
// The entry after the `colors` is for depth and stencil.
int corsac_love_set_targets(corsac_love_painter* painter, const corsac_love_target* targets, int colors, int hasDepth,
                            int hasStencil);
// A target or a stencil of -1 is left alone.
int corsac_love_clear(corsac_love_painter* painter, int target, float r, float g, float b, float a, int stencil,
                      int clearsDepth, float depth);

// These two give the depth of the stack before the call, and do nothing if it is full or empty.
int corsac_love_push(corsac_love_painter* painter);
int corsac_love_pop(corsac_love_painter* painter);
int corsac_love_stack_depth(corsac_love_painter* painter);
void corsac_love_origin(corsac_love_painter* painter);
void corsac_love_translate(corsac_love_painter* painter, float x, float y);
void corsac_love_rotate(corsac_love_painter* painter, float angle);
void corsac_love_scale(corsac_love_painter* painter, float x, float y);
void corsac_love_shear(corsac_love_painter* painter, float x, float y);
int corsac_love_apply_transform(corsac_love_painter* painter, const float* matrix, int replaces);
void corsac_love_transform_point(corsac_love_painter* painter, float* point, int inverts);
void corsac_love_place(corsac_love_painter* painter, float x, float y, float angle, float sx, float sy, float ox,
                       float oy, float kx, float ky);
void corsac_love_place_at(corsac_love_painter* painter, float x, float y);
void corsac_love_place_by(corsac_love_painter* painter, const float* matrix);

// At the placement, or else at a point.
int corsac_love_sprite(corsac_love_painter* painter, void* texture, int layer, float width, float height, float u0,
                       float v0, float u1, float v1);
int corsac_love_sprite_at(corsac_love_painter* painter, void* texture, float x, float y, float width, float height,
                          float u0, float v0, float u1, float v1);

// With `hasSegments` 0, LÖVE's rule chooses them.
int corsac_love_fill_rectangle(corsac_love_painter* painter, float x, float y, float width, float height);
int corsac_love_rectangle(corsac_love_painter* painter, int outline, float x, float y, float width, float height,
                          float rx, float ry, int hasSegments, int segments);
int corsac_love_ellipse(corsac_love_painter* painter, int outline, float x, float y, float rx, float ry,
                        int hasSegments, int segments);
int corsac_love_arc(corsac_love_painter* painter, int outline, int kind, float x, float y, float radius, float from,
                    float to, int hasSegments, int segments);
int corsac_love_line(corsac_love_painter* painter, const float* points, int count);
// It writes one more point after those.
int corsac_love_polygon(corsac_love_painter* painter, int outline, float* points, int count);
int corsac_love_points(corsac_love_painter* painter, const float* points, const float* colors, int count);

corsac_love_buffer* corsac_love_buffer_new(void);
void corsac_love_buffer_free(corsac_love_buffer* buffer);
corsac_love_contents* corsac_love_buffer_contents(corsac_love_buffer* buffer);
int corsac_love_buffer_resize(corsac_love_buffer* buffer, double bytes);

corsac_love_sprites* corsac_love_sprites_new(void);
void corsac_love_sprites_free(corsac_love_sprites* sprites);
corsac_love_buffer* corsac_love_sprites_buffer(corsac_love_sprites* sprites);
// At the painter's placement.
void corsac_love_sprites_set(corsac_love_sprites* sprites, corsac_love_painter* painter, int index, int color,
                             int layer, float width, float height, float u0, float v0, float u1, float v1);
// A whole texture, at a point.
void corsac_love_sprites_set_at(corsac_love_sprites* sprites, int index, int color, float x, float y, float width,
                                float height);
int corsac_love_sprites_draw(corsac_love_sprites* sprites, corsac_love_painter* painter, void* texture, int first,
                             int count);
int corsac_love_pack_color(float r, float g, float b, float a);

corsac_love_mesh* corsac_love_mesh_new(void);
void corsac_love_mesh_free(corsac_love_mesh* mesh);
void corsac_love_mesh_clear(corsac_love_mesh* mesh);
int corsac_love_mesh_add(corsac_love_mesh* mesh, const char* name, corsac_love_buffer* buffer, int type, int components,
                         int offset, int stride, int perInstance);
int corsac_love_mesh_draw(corsac_love_mesh* mesh, corsac_love_painter* painter, void* texture, int topology, int first,
                          int count, int instances, corsac_love_buffer* indices, int indexBytes, int isCulled);
