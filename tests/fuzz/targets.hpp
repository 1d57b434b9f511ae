#pragma once

// Each target loads any bytes as its format, and uses the result as a game would. It returns, or throws corsac::Error
// to refuse them. Anything else is a fault.

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <string_view>

namespace corsac::fuzz {

void archive(std::string_view bytes);
// A sprite sheet's JSON, whose image is 64 by 64.
void aseprite(std::string_view bytes);
// A byte that chooses between the forms of compression, base64, hex, a path and packed fields, and then its input.
void bytes(std::string_view bytes);
void bmfont(std::string_view bytes);
void cube(std::string_view bytes);
// A GLB file, or a glTF file and after a zero byte its .bin file.
void gltf(std::string_view bytes);
void image(std::string_view bytes);
void json(std::string_view bytes);
void markup(std::string_view bytes);
// An OBJ file, and after a zero byte its MTL file.
void obj(std::string_view bytes);
// A whole file; or with no checksums, a byte that counts those of the header, the header and the entries.
void radiance(std::string_view bytes);
void replay(std::string_view bytes);
void save(std::string_view bytes);
// Without its checksum, which no mutation would get right.
void terrain(std::string_view bytes);
// A map, and after a zero byte each, its tileset and its template. Its images are 64 by 64.
void tilemap(std::string_view bytes);
void texels(std::string_view bytes);
void track(std::string_view bytes);
void vox(std::string_view bytes);

// Checks what a loader promises of its result.
inline void require(bool holds, const char* promise) {
    if (!holds) throw std::logic_error(std::string("it does not hold that ") + promise);
}

template <class Numbers>
bool allFinite(const Numbers& numbers) {
    return std::all_of(numbers.begin(), numbers.end(), [](auto number) { return std::isfinite(number); });
}

}  // namespace corsac::fuzz
