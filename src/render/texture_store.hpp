#pragma once

#include "draw/image.hpp"
#include "gpu/stream.hpp"
#include "render/atlas.hpp"

namespace corsac::render {

struct TexelRect {
    int x = 0, y = 0, width = 0, height = 0;
};

// Texels are stored multiplied by their alpha, so that filtering and mip levels weigh colours by it.
struct TextureStorage : draw::Storage {
    ~TextureStorage() override;

    Atlas::Slot slot;
    std::weak_ptr<Atlas> atlas;
    gpu::Image image;                       // if it is `own`
    gpu::Image multisampled;                // of a canvas with MSAA
    std::shared_ptr<TextureStorage> tiles;  // a reduced copy in the atlas, if a mesh's tiles name it
    TexelRect changed;                      // whose mip levels are out of date
};

inline TextureStorage& storageOf(draw::Storage& storage) { return static_cast<TextureStorage&>(storage); }

// Every texture of one renderer, and their queued uploads. Between passes all of them are in the general layout.
class TextureStore {
public:
    TextureStore(gpu::DevicePtr device, gpu::Stream& stream);

    int maxSize() const;
    // The texels are undefined until they are written or cleared.
    std::shared_ptr<TextureStorage> createTexture(int width, int height, bool mipmaps);
    std::shared_ptr<TextureStorage> createCanvas(int width, int height, bool mipmaps, int samples);
    std::shared_ptr<draw::Storage> tileStorage(const std::shared_ptr<draw::Storage>& storage);

    // Queues new texels, which take effect before the frame's `section`. With null they are transparent. Gives whether
    // all are opaque.
    bool write(const std::shared_ptr<draw::Storage>& storage, const TexelRect& rect, const std::uint8_t* rgba,
               bool premultiplied, std::uint32_t section);

    // Whether so much is queued that it should be submitted without waiting for a frame, and can be.
    bool wantsFlush() const;
    bool hasWritesBefore(std::uint32_t section) const {
        return next_ < writes_.size() && writes_[next_].section <= section;
    }
    bool isIdle() const { return writes_.empty(); }
    // Says that the frame that the queued writes were ordered in will not be rendered, or no further.
    void forgetOrder();
    // Fits the atlas to what is in it. Call it once in a submission, before anything else.
    void resizeAtlas(VkCommandBuffer commands);
    void flush(VkCommandBuffer commands, std::uint32_t section);
    // Call after drawing into a canvas.
    void canvasChanged(VkCommandBuffer commands, TextureStorage& canvas);

    VkImageView atlasView() { return pages_.view(); }

private:
    struct Write {
        std::shared_ptr<TextureStorage> storage;
        TexelRect rect;
        gpu::Slice texels;  // none to clear an own image, or with no rect to refresh its copy for tiles
        std::uint32_t section;
    };

    std::shared_ptr<TextureStorage> createInAtlas(int width, int height, bool mipmaps);
    std::shared_ptr<TextureStorage> createOwn(int width, int height, bool mipmaps, VkImageUsageFlags usage);
    void queue(Write write);
    void apply(VkCommandBuffer commands, const Write& write);
    void makeLevels(VkCommandBuffer commands, std::span<TextureStorage* const> changed);
    void copyForTiles(VkCommandBuffer commands, const TextureStorage& storage);
    VkImage imageOf(const TextureStorage& storage) const {
        return storage.own ? storage.image.handle() : pages_.handle();
    }

    gpu::DevicePtr device_;
    gpu::Stream& stream_;
    int maxPages_;
    std::shared_ptr<Atlas> atlas_;
    gpu::Image pages_;
    std::vector<Write> writes_;  // sorted by section
    std::size_t next_ = 0;
    std::uint64_t queuedBytes_ = 0;
};

}  // namespace corsac::render
