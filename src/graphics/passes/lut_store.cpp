#include "passes/lut_store.hpp"

#include "frame/post.hpp"

namespace corsac::render {

LutStore::Images& LutStore::get(gfx::Commands& commands, const std::shared_ptr<const draw::ColorTable>& table) {
    if (const auto found = images_.find(table); found != images_.end()) return found->second;
    Images images;
    images.curves = upload(commands, table->curves, draw::ColorTable::curveSize, 1);
    images.lattice = upload(commands, table->lattice, table->latticeSize, table->latticeSize);
    return images_.emplace(table, std::move(images)).first->second;
}

void LutStore::endFrame() {
    std::erase_if(images_, [](const auto& entry) { return entry.first.expired(); });
}

// `side` is both the height and the count of layers.
gfx::Texture LutStore::upload(gfx::Commands& commands, std::span<const std::uint64_t> texels, int width, int side) {
    if (texels.empty()) return {};
    gfx::Texture image = device_->createTexture({width, side, gfx::Format::Rgba16f, gfx::TextureKind::Array, side});
    commands.copy(stream_.copy(texels), image, image.whole());
    return image;
}

}  // namespace corsac::render
