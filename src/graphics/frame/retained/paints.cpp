#include "frame/retained/paints.hpp"

#include "base/settings.hpp"

namespace corsac::retained {

// The search is short, so a texture may be listed twice.
uint Paints::numberOf(const Texture& texture) {
    constexpr std::size_t longestSearch = 64;
    for (std::size_t number = textures_.size(); number > 0 && number + longestSearch > textures_.size(); --number)
        if (textures_[number - 1].storage == texture.storage) return number;
    textures_.push_back(texture);
    return textures_.size();
}

const Paints::Source* Paints::sourceOf(uint paint) const {
    const auto found = std::ranges::lower_bound(sources_, paint, {}, &Source::paint);
    return found != sources_.end() && found->paint == paint ? &*found : nullptr;
}

void Paints::noteImage(uint paint, const draw::Image& image, const draw::UvRect& rect, bool uvOutside) {
    const draw::Surface& surface = *image.surface;
    textureOf_.resize(paint);
    textureOf_.push_back(numberOf({image.surface, surface.storage->id}));
    if (!settings().watch || surface.path.empty()) return;
    const bool isWhole = image.width == surface.width && image.height == surface.height;
    sources_.push_back({paint, image.x, image.y, image.width, image.height, isWhole, uvOutside, rect});
}

void Paints::noteCopy(uint from, uint to) {
    textureOf_.resize(to + 1);
    textureOf_[to] = textureOf_[from];
    if (const Source* source = sourceOf(from)) sources_.emplace_back(Source(*source)).paint = to;
}

void Paints::setTable(std::vector<draw::Paint> table) {
    table_ = std::move(table);
    textureOf_.resize(table_.size());
}

Paints Paints::slice(uint first, uint count) const {
    Paints part;
    for (uint i = 0; i < count; ++i) {
        const uint number = textureOf_[first + i];
        part.table_.push_back(table_[first + i]);
        part.textureOf_.push_back(number ? part.numberOf(textures_[number - 1]) : 0);
        if (const Source* source = sourceOf(first + i)) part.sources_.emplace_back(*source).paint = i;
    }
    return part;
}

uint Paints::follow() {
    using namespace draw;
    uint uses = 0;
    for (const Source& source : sources_) {
        const auto& [surface, storage] = textures_[textureOf_[source.paint] - 1];
        if (surface->storage->id == storage) continue;
        draw::Image image{surface, std::min(source.x, surface->width - 1), std::min(source.y, surface->height - 1)};
        image.width = std::min(source.isWhole ? surface->width : source.width, surface->width - image.x);
        image.height = std::min(source.isWhole ? surface->height : source.height, surface->height - image.y);
        Paint& paint = table_[source.paint];
        const Paint moved = paintOf(image, *surface->storage, source.rect, source.uvOutside);
        paint.uv = moved.uv, paint.region = moved.region, paint.bandRows = moved.bandRows;
        paint.info = moved.info | (paint.info & (paintSolid | paintUnlit | paintMaterial | paintEmissive));
        uses |= usesOf(paint, *surface);
    }
    for (Texture& texture : textures_) texture.storage = texture.surface->storage->id;
    return uses;
}

bool operator==(const Paints& a, const Paints& b) {
    const auto bytesOf = [](const Paints& paints) { return std::as_bytes(paints.table()); };
    return std::ranges::equal(bytesOf(a), bytesOf(b)) && a.textureOf_ == b.textureOf_ &&
           std::ranges::equal(a.textures_, b.textures_, {}, &Paints::Texture::surface, &Paints::Texture::surface);
}

}  // namespace corsac::retained
