#pragma once

#include "draw2d/atlas.hpp"
#include "frame/cutout_levels.hpp"
#include "frame/image.hpp"
#include "gfx/commands.hpp"
#include "gfx/stream.hpp"

namespace corsac::render {

using TexelRect = gfx::PixelRect;

// Texels are stored multiplied by their alpha, so that filtering and mip levels weigh colours by it.
struct TextureStorage : draw::Storage {
    ~TextureStorage() override;

    Atlas::Slot slot;
    std::weak_ptr<Atlas> atlas;
    gfx::Texture image;                     // if it is `own`
    std::array<gfx::Bindings, 2> bindings;  // of that image once it has been drawn: clamped, and repeating
    gfx::Texture multisampled;              // of a canvas with MSAA
    gfx::Texture depthBuffer;               // of a depth canvas, whose `image` holds distances
    std::shared_ptr<TextureStorage> tiles;  // a copy in the tile pages, if a mesh's tiles name it
    TexelRect changed;                      // whose mip levels are out of date
    bool hasGivenLevels = false;            // some are not what averaging would make

    std::optional<gfx::Sampler> sampler;         // of one that has slices
    std::optional<PixelFormat> pixels;           // of one that is not plain, unless it is compressed
    std::optional<CanvasOptions> canvasOptions;  // that a canvas was made with
    std::map<std::pair<int, int>, std::shared_ptr<draw::Image>> parts;  // its slices so far, by level and index
    gfx::Region placeInWhole;                                           // of such a slice
};

inline TextureStorage& storageOf(draw::Storage& storage) { return static_cast<TextureStorage&>(storage); }

// Every texture of one renderer, and their queued uploads.
class TextureStore {
public:
    TextureStore(gfx::DevicePtr device, gfx::Stream& stream);

    int maxSize() const { return device_->info().maxSize; }
    // The texels of one in the atlas are undefined until they are written or cleared.
    std::shared_ptr<TextureStorage> createTexture(int width, int height, bool mipmaps);
    std::shared_ptr<TextureStorage> createCanvas(int width, int height, const CanvasOptions& options);
    // For a texture that is not plain. Its texels are the caller's to write.
    std::shared_ptr<TextureStorage> createOwn(const gfx::TextureOptions& options);
    std::shared_ptr<draw::Storage> tileStorage(const std::shared_ptr<draw::Storage>& storage);
    // The texture alone in an image, which follows its changes.
    std::shared_ptr<draw::Storage> standalone(const std::shared_ptr<draw::Storage>& storage);

    // Queues new texels, which take effect before the frame's `section`. With null they are transparent. Gives whether
    // all are opaque.
    bool write(const std::shared_ptr<draw::Storage>& storage, const TexelRect& rect, const std::uint8_t* rgba,
               bool premultiplied, std::uint32_t section);
    // Queues texels for a cutout's mip levels, in the place of those that the last `write` leads to.
    void writeLevels(const std::shared_ptr<draw::Storage>& storage, std::span<const draw::LevelTexels> levels,
                     std::uint32_t section);

    // Whether so much is queued that it should be submitted without waiting for a frame, and can be.
    bool wantsFlush() const;
    bool hasWritesBefore(std::uint32_t section) const {
        return next_ < writes_.size() && writes_[next_].section <= section;
    }
    bool isIdle() const { return writes_.empty(); }
    // Says that the frame that the queued writes were ordered in will not be rendered, or no further.
    void forgetOrder();
    // Fits the atlas and the tile pages to what is in them. Call it once in a submission, before anything else.
    void resizeAtlas(gfx::Commands& commands);
    void flush(gfx::Commands& commands, std::uint32_t section);
    // Call after drawing into a canvas.
    void canvasChanged(gfx::Commands& commands, TextureStorage& canvas);

    // Empty until there is a texture in it.
    const gfx::Texture& atlas() const { return pages_; }
    // Copies of the textures outside the atlas that tiles name, one to a page. Empty while there are none.
    const gfx::Texture& tilePages() const { return tilePages_; }
    // For a texture outside the atlas, or null for none. Its sampler wraps if `repeats`, and otherwise clamps.
    static gfx::Binding bindingOf(int binding, draw::Storage* own, bool repeats);
    // The set of a batch that draws with one such texture, or none.
    const gfx::Bindings& bindingsOf(draw::Storage* own, bool repeats = false);

private:
    struct Write {
        std::shared_ptr<TextureStorage> storage;
        TexelRect rect;
        gfx::Slice texels;  // none to clear an own image, or with no rect to refresh its copies
        std::uint32_t section;
        int level = 0;
    };

    std::shared_ptr<TextureStorage> createInAtlas(int width, int height, bool mipmaps);
    std::shared_ptr<TextureStorage> createOwn(int width, int height, bool mipmaps);
    void queue(Write write);
    void apply(gfx::Commands& commands, const Write& write);
    void makeLevels(gfx::Commands& commands, std::span<TextureStorage* const> changed);
    void copyGivenLevels(gfx::Commands& commands, const TextureStorage& from, const TextureStorage& to) const;
    void copyFromAtlas(gfx::Commands& commands, const TextureStorage& storage) const;
    void copyForTiles(gfx::Commands& commands, const TextureStorage& storage);
    void resizePages(gfx::Commands& commands);
    void resizeTilePages(gfx::Commands& commands);
    const gfx::Texture& imageOf(const TextureStorage& storage) const {
        return storage.own ? storage.image : storage.isLargeTile ? tilePages_ : pages_;
    }

    gfx::DevicePtr device_;
    gfx::Stream& stream_;
    int maxPages_;
    std::shared_ptr<Atlas> atlas_;
    gfx::Texture pages_, tilePages_;
    std::vector<std::weak_ptr<TextureStorage>> largeTiles_;  // the originals, by page
    std::uint32_t nextKey_ = 0;
    gfx::Bindings noTextures_;
    std::vector<Write> writes_;  // sorted by section
    std::size_t next_ = 0;
    std::uint64_t queuedBytes_ = 0;
};

}  // namespace corsac::render
