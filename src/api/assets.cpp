#include "api/assets_impl.hpp"

#include "base/fail.hpp"
#include "draw/primitives.hpp"
#include "files/read.hpp"
#include "formats/image.hpp"
#include "formats/obj.hpp"

namespace corsac {

namespace {

Mesh meshOf(std::shared_ptr<draw::Geometry> geometry) {
    Mesh mesh;
    mesh.data().geometry = std::move(geometry);
    return mesh;
}

}  // namespace

std::string readAsset(const char* kind, const std::string& path) {
    std::optional<std::string> bytes = files::read(path);
    if (!bytes) failAsLupa(fmt::format("cannot open {} '{}'", kind, path), files::whyUnreadable(path));
    return std::move(*bytes);
}

Draw::Impl& Assets::Impl::draw(const char* call) const {
    if (owner.expired()) fail("{}: these assets' Draw is gone; keep it for as long as them", call);
    return *owner.lock();
}

Assets::Assets(Draw& draw) : impl_(std::make_unique<Impl>()) { impl_->owner = draw.impl().weak_from_this(); }
Assets::~Assets() = default;

Texture Assets::image(const std::string& path, const TextureOptions& options) {
    constexpr const char* call = "assets:image";
    auto& images = impl_->images;
    for (auto [at, end] = images.equal_range(path); at != end; at = at->second ? std::next(at) : images.erase(at))
        if (at->second && at->second.options() == options) return at->second;

    Draw::Impl& draw = impl_->draw(call);
    const Pixels pixels = formats::decodeImage(readAsset("image", path), fmt::format("{}: '{}'", call, path),
                                               draw.renderer.maxTextureSize());
    const Texture texture = draw.makeLayer(call, pixels.width, pixels.height, pixels.rgba, options);
    texture.data()->surface->path = path;
    return images.emplace(path, texture)->second;
}

Texture Assets::texture(int width, int height, std::span<const std::uint8_t> rgba, const TextureOptions& options) {
    return impl_->draw("assets:texture").makeLayer("assets:texture", width, height, rgba, options);
}

Canvas Assets::canvas(int width, int height, const CanvasOptions& options) {
    return impl_->draw("assets:canvas").makeCanvas(width, height, options);
}

Mesh Assets::obj(const std::string& path) {
    if (const auto found = impl_->objs.find(path); found != impl_->objs.end() && found->second.data().geometry)
        return found->second;
    const std::string place = fmt::format("assets:obj: '{}'", path);
    const formats::ObjMesh parsed = formats::parseObjMesh(readAsset("mesh", path), "assets:obj: " + path);
    Mesh mesh;
    mesh.data().set(place.c_str(), parsed.vertices, parsed.indices, 8);
    return impl_->objs.insert_or_assign(path, mesh).first->second;
}

Mesh Assets::mesh(std::span<const float> vertices, std::span<const std::uint32_t> indices, int stride) {
    return {vertices, indices, stride};
}
Mesh Assets::cube() { return meshOf(draw::makeCube()); }
Mesh Assets::sphere(int segments) { return meshOf(draw::makeSphere("assets:sphere", segments)); }
Mesh Assets::plane() { return meshOf(draw::makePlane()); }

}  // namespace corsac
