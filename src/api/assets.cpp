#include "api/asset_steps.hpp"

#include "api/reload.hpp"
#include "api/texel_textures.hpp"
#include "base/fail.hpp"
#include "files/read.hpp"
#include "files/reload.hpp"
#include "formats/obj.hpp"
#include "scene/primitives.hpp"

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

Assets::Assets(Draw& draw) : impl_(std::make_unique<Impl>()) {
    impl_->owner = draw.impl().weak_from_this();
    impl_->front = &draw;
}

Assets::~Assets() = default;

Draw& Assets::draw() const {
    impl_->draw("assets.draw");
    return *impl_->front;
}

std::optional<Texture> api::findImage(Assets::Impl& assets, const std::string& path, const TextureOptions& options) {
    return findAmong(assets.images, path, [&](const Texture& texture) { return texture.options() == options; });
}

Texture api::keepImage(Assets::Impl& assets, const std::string& path, const Texture& texture) {
    if (texture.data()->surface->isPlain) assets.draw("assets:image").layers.add(texture.data());
    texture.data()->surface->path = path;
    followImage(texture);
    return assets.images.emplace(path, texture)->second;
}

Texture Assets::image(const std::string& path, const TextureOptions& options) {
    constexpr const char* call = "assets:image";
    std::optional<Texture> cached = api::findImage(*impl_, path, options);
    if (!cached) {
        Draw::Impl& draw = impl_->draw(call);
        const auto source = api::TextureSource::ofFile(path, options, draw.renderer.maxTextureSize());
        cached = api::keepImage(*impl_, path, api::textureOf(draw, call, source));
    }
    // A region of all of it shares its pixels, and has an origin of its own.
    return Texture(cached->region(0, 0, cached->width(), cached->height()).data());
}

Texture Assets::texture(int width, int height, std::span<const std::uint8_t> rgba, const TextureOptions& options) {
    return impl_->draw("assets:texture").makeLayer("assets:texture", width, height, rgba, options);
}

Canvas Assets::canvas(int width, int height, const CanvasOptions& options) {
    return impl_->draw("assets:canvas").makeCanvas(width, height, options);
}

std::optional<Mesh> api::findObj(const Assets::Impl& assets, const std::string& path) {
    const auto found = assets.objs.find(path);
    return found != assets.objs.end() && found->second.data().geometry ? std::optional(found->second) : std::nullopt;
}

Mesh api::decodeObj(const std::string& path) {
    const std::string place = fmt::format("assets:obj: '{}'", path);
    const formats::ObjMesh parsed = formats::parseObjMesh(readAsset("mesh", path), "assets:obj: " + path);
    Mesh mesh;
    mesh.data().set(place.c_str(), parsed.vertices, parsed.indices, 8);
    if (parsed.oneSided) mesh.data().setOneSided();
    return mesh;
}

Mesh api::keepObj(Assets::Impl& assets, const std::string& path, const Mesh& mesh) {
    files::whenSaved(path, assets.owner, [path, mesh] {
        if (mesh.data().geometry) mesh.data() = decodeObj(path).data();
    });
    return assets.objs.insert_or_assign(path, mesh).first->second;
}

Mesh Assets::obj(const std::string& path) {
    if (const std::optional<Mesh> found = api::findObj(*impl_, path)) return *found;
    return api::keepObj(*impl_, path, api::decodeObj(path));
}

Mesh Assets::mesh(std::span<const float> vertices, std::span<const std::uint32_t> indices, int stride) {
    return {vertices, indices, stride};
}
Mesh Assets::mesh(std::span<const float> vertices, std::span<const std::uint32_t> indices,
                  const std::vector<VertexAttribute>& format) {
    return {vertices, indices, format};
}
Mesh Assets::cube() { return meshOf(draw::makeCube()); }
Mesh Assets::sphere(int segments) { return meshOf(draw::makeSphere("assets:sphere", segments)); }
Mesh Assets::plane() { return meshOf(draw::makePlane()); }

}  // namespace corsac
