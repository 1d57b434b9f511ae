#pragma once

#include <corsac/batch.hpp>
#include <corsac/light_map.hpp>
#include <corsac/mesh.hpp>
#include <corsac/texture.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace corsac {

class Bitmap;
class Draw;
class Font;
class Lut;
class Material;
class Model;
class Music;
class Panorama;
class Shader;
class Sound;
class Tilemap;
struct FontOptions;
struct ImageFontOptions;
struct MaterialOptions;
struct MaterialValues;
struct ShaderOptions;
struct TilemapOptions;

/// Makes and loads what a Draw draws. Paths are UTF-8 and relative to the game's folder. Asking for a file again with
/// the same options gives the same object, unless it was released, so change a `copy` of what others may use too.
class Assets {
public:
    explicit Assets(Draw& draw);
    ~Assets();
    Assets(const Assets&) = delete;
    Assets& operator=(const Assets&) = delete;

    /// The Draw that it was made for, with which App::start can record a batch.
    Draw& draw() const;

    /// Loads a picture or a texture file, such as a PNG or a DDS, once. Each call gives a texture with the same pixels
    /// and an origin of its own.
    Texture image(const std::string& path, const TextureOptions& options = {});
    /// `rgba` is 4 bytes a pixel, top row first. With no bytes the texture is transparent.
    Texture texture(int width, int height, std::span<const std::uint8_t> rgba = {}, const TextureOptions& options = {});
    /// It keeps the bitmap's format.
    Texture texture(const Bitmap& bitmap, const TextureOptions& options = {});
    /// Of bitmaps that have one size and format. It is an array, unless the options give another kind.
    Texture slicedTexture(const std::vector<Bitmap>& slices, const TextureOptions& options = {});
    Canvas canvas(int width, int height, const CanvasOptions& options = {});
    /// Makes an empty batch, for Draw::beginBatch.
    Batch batch(const BatchOptions& options = {});
    /// Loads a map of the Tiled editor. Each call reads the file. See <corsac/tilemap.hpp>.
    Tilemap tilemap(const std::string& path);
    Tilemap tilemap(const std::string& path, const TilemapOptions& options);

    /// Makes a white disc that fades to its rim, for billboards, or a line that fades to its sides, for beams.
    Texture softDisc();
    Texture softLine();
    /// Loads a PNG or JPEG file of six faces, laid out as LightMap takes them. Each call reads the file.
    LightMap lightMap(const std::string& path, const LightMapOptions& options = {});
    /// Loads an equirectangular panorama from a Radiance .hdr file.
    Panorama panorama(const std::string& path);

    /// Loads the geometry of a Wavefront OBJ file. Its colours and materials are for `model`.
    Mesh obj(const std::string& path);
    Mesh mesh(std::span<const float> vertices, std::span<const std::uint32_t> indices, int stride = 8);
    Mesh mesh(std::span<const float> vertices, std::span<const std::uint32_t> indices,
              const std::vector<VertexAttribute>& format);
    /// The shapes that Draw::cube, sphere and plane draw at their default sizes, as meshes for Draw::instances.
    Mesh cube();
    Mesh sphere(int segments = 24);
    Mesh plane();
    /// Loads a glTF, GLB or OBJ file with its materials and animations.
    Model model(const std::string& path);

    /// Loads a TrueType or OpenType font at `size` units to the em.
    Font font(const std::string& path, double size = 16);
    Font font(const std::string& path, double size, const FontOptions& options);
    /// The default font at another size.
    Font font(double size);
    /// Loads a BMFont file, as text, XML or binary, with its pages. Its size is the one that it was made at.
    Font bitmapFont(const std::string& path);
    Font bitmapFont(const std::string& path, const FontOptions& options);
    /// Cuts a picture into glyphs, one for each of the UTF-8 `characters`. Its size is their height.
    Font imageFont(const std::string& path, std::string_view characters);
    Font imageFont(const std::string& path, std::string_view characters, const ImageFontOptions& options);

    /// Loads a GLSL file that defines any of `vertex`, `surface` and `post`.
    Shader shader(const std::string& path);
    Shader shader(const std::string& path, const ShaderOptions& options);
    /// Compiles such GLSL from memory, anew at each call. Its includes start from the game's folder.
    Shader shaderFromString(std::string_view source);
    Shader shaderFromString(std::string_view source, const ShaderOptions& options);
    /// Loads such a file for meshes, which may also declare attributes. The first is a template only so that GCC 12,
    /// which would also make a string of `{.metallic = 1, .roughness = 0.2}`, prefers the overload for values.
    template <class = void>
    Material material(const std::string& path);
    Material material(const std::string& path, const MaterialOptions& options);
    /// Makes a material of these values, which has no GLSL.
    Material material(const MaterialValues& values);

    /// Loads a 1D or 3D colour look-up table from a .cube file.
    Lut lut(const std::string& path);

    /// Decodes a whole WAV, Ogg, FLAC or MP3 file.
    Sound sound(const std::string& path);
    /// Makes a sound of interleaved samples from -1 to 1.
    Sound sound(std::span<const float> samples, int sampleRate = 44100, int channels = 1);
    /// Opens such a file to be decoded as it plays.
    Music music(const std::string& path);

    /// For the engine's own use.
    struct Impl;
    Impl& impl() const { return *impl_; }

private:
    std::unique_ptr<Impl> impl_;
};

}  // namespace corsac
