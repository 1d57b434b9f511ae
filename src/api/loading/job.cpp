#include "api/loading/job.hpp"

#include "draw2d/atlas.hpp"

#include <corsac/error.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace corsac::api {

namespace {

// What making a texture, placing a mesh or keeping an asset counts as, so that many small ones are spread out too.
constexpr std::size_t bytesPerObject = 16 << 10;

// As the renderer would, at several times the cost of copying the texels.
void multiplyByAlpha(std::shared_ptr<const Pixels>& pixels) {
    std::shared_ptr<Pixels> copy;
    for (std::size_t i = 0; i < pixels->rgba.size(); i += 4) {
        const unsigned alpha = pixels->rgba[i + 3];
        if (alpha == 255) continue;
        if (!copy) copy = std::make_shared<Pixels>(*pixels);
        for (std::uint8_t& channel : std::span(&copy->rgba[i], 3)) channel = (channel * alpha + 127) / 255;
    }
    if (copy) pixels = std::move(copy);
}

bool isLarge(const Pixels& pixels) { return std::max(pixels.width, pixels.height) > render::Atlas::maxSide; }

}  // namespace

void Decoding::run() noexcept {
    if (taken_.exchange(true)) return;
    try {
        decoded = decode_(maxImageSide_);
        for (Picture& picture : decoded.pictures) {
            if (!picture.options.premultiplied) multiplyByAlpha(picture.pixels);
            cutoutLevels.emplace_back();
            if (isLarge(*picture.pixels)) cutoutLevels.back() = cutoutLevelsOf(picture, true, true);
        }
        for (const Mesh& mesh : decoded.meshes) {
            const draw::Geometry& geometry = *mesh.data().geometry;
            const auto made = std::make_shared<draw::PackedMesh>();
            made->bytes.resize(draw::packedSize(geometry));
            made->packing = draw::pack(geometry, made->bytes.data());
            packed.push_back(made);
        }
    } catch (...) {
        error_ = std::current_exception();
    }
    done_ = true;
    ending_.set_value();
}

void Decoding::finish() {
    run();
    ended_.wait();
    if (error_) std::rethrow_exception(error_);
}

Job::Job(Recipe recipe, int maxImageSide, bool repeatable, std::size_t bytesPerFrame)
    : recipe(std::move(recipe)), repeatable(repeatable), bytesPerFrame(bytesPerFrame),
      decoding_(std::make_shared<Decoding>(this->recipe.decode, maxImageSide)) {}

double Job::progress() const {
    if (isDone()) return 1;
    return decoded_ ? 0.5 + 0.5 * static_cast<double>(sent_) / static_cast<double>(total_) : arrived ? 0.5 : 0;
}

void Job::take() {
    decoding_->finish();
    decoded_ = std::exchange(decoding_->decoded, {});
    total_ = bytesPerObject * (1 + decoded_->pictures.size() + decoded_->meshes.size());
    for (const Picture& picture : decoded_->pictures) total_ += picture.pixels->rgba.size();
    for (const auto& packed : decoding_->packed) total_ += packed->bytes.size();
}

void Job::sendRows(Draw::Impl& draw, std::size_t budget) {
    const Picture& picture = decoded_->pictures[picture_];
    const auto& [pixels, options, cutoff] = picture;
    if (row_ == 0) {
        textures_.push_back(blankTexture(draw, recipe.path.c_str(), pixels->width, pixels->height, options));
        textures_.back().data()->surface->opaque = true;
        sent_ += bytesPerObject;
    }
    const std::size_t rowBytes = std::size_t{4} * pixels->width;
    const auto rows = static_cast<int>(std::clamp<std::size_t>(budget / rowBytes, 1, pixels->height - row_));
    draw::Surface& surface = *textures_.back().data()->surface;
    surface.opaque &= draw.renderer.writeTexture(surface.storage, 0, row_, pixels->width, rows,
                                                 &pixels->rgba[row_ * rowBytes], true, 0);
    sent_ += rows * rowBytes;
    row_ += rows;
    if (row_ < pixels->height) return;
    std::vector<draw::LevelTexels>& levels = decoding_->cutoutLevels[picture_];
    if (!isLarge(*pixels)) levels = cutoutLevelsOf(picture, true, surface.storage->own);
    draw.renderer.writeLevels(surface.storage, levels, 0);
    row_ = 0, ++picture_;
}

void Job::sendPiece(Draw::Impl& draw, std::size_t budget) {
    const std::shared_ptr<const draw::PackedMesh>& packed = decoding_->packed[mesh_];
    // In whole vertices, and so whole elements of every arena.
    const std::size_t bytes = std::min(budget + -budget % sizeof(draw::WideVertex), packed->bytes.size() - meshByte_);
    if (bytes)
        draw.renderer.preloadMesh({decoded_->meshes[mesh_].data().geometry, packed, meshByte_, meshByte_ + bytes});
    sent_ += bytes + (meshByte_ == 0 ? bytesPerObject : 0);
    meshByte_ += bytes;
    if (meshByte_ == packed->bytes.size()) meshByte_ = 0, ++mesh_;
}

std::size_t Job::advance(Assets::Impl& assets, std::optional<std::size_t> budget, Leftovers& leftovers) {
    const std::size_t before = sent_;
    const auto left = [&] { return budget ? *budget - std::min(*budget, sent_ - before) : SIZE_MAX; };
    try {
        // The game may have loaded it in the meantime, and must keep what it has.
        if (!recipe.isCached(assets)) {
            Draw::Impl& draw = assets.draw("loader");
            if (!decoded_) take();
            while (picture_ < decoded_->pictures.size() && left()) sendRows(draw, left());
            while (budget && mesh_ < decoded_->meshes.size() && left()) sendPiece(draw, left());
            if (picture_ < decoded_->pictures.size() || (budget && mesh_ < decoded_->meshes.size()))
                return sent_ - before;
            decoded_->keep(assets, std::move(textures_));
        }
    } catch (const Error& error) {
        failure = {error.message(), error.hint()};
    } catch (const std::bad_alloc&) {
        failure = {"there is not enough memory; release other assets, or make it smaller"};
    } catch (const std::exception& error) {
        failure = {error.what()};
    }
    if (failure && failure->message.find(recipe.path) == std::string::npos)
        failure->message = fmt::format("loader:{}: '{}': {}", recipe.kind, recipe.path, failure->message);
    drop(leftovers);
    return sent_ - before + bytesPerObject;
}

void Job::drop(Leftovers& leftovers) {
    if (isDone()) return;
    decoding_->abandon();
    leftovers.push_back(std::exchange(decoding_, nullptr));
    if (decoded_)
        for (Picture& picture : decoded_->pictures) leftovers.push_back(std::move(picture.pixels));
    decoded_.reset();
    textures_.clear();
}

}  // namespace corsac::api
