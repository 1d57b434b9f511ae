#pragma once

// Formats have the names of formats::TexelFormat.

// The first layer of a file. Unless it is compressed, that is only its first level too.
typedef struct corsac_love_decoded {
    const uint8_t* bytes;
    size_t size;
    int width, height, levels;
    bool compressed, srgb;
    const char* format;
} corsac_love_decoded;

corsac_love_decoded* corsac_love_decode_image(const uint8_t* bytes, size_t size, const char* name);
void corsac_love_free_decoded(corsac_love_decoded* decoded);
bool corsac_love_is_container(const uint8_t* bytes, size_t size);
double corsac_love_texel_bytes(const char* format, int width, int height);
// It leaves the file as the result.
int corsac_love_encode_image(const uint8_t* pixels, int width, int height, int bits, bool asTga);
// Rows of `width` pixels, which start that many bytes apart. The formats are numbers of PixelFormat.
int corsac_love_copy_pixels(const uint8_t* from, int fromFormat, size_t fromRow, uint8_t* to, int toFormat,
                            size_t toRow, int width, int height);
