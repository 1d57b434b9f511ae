#pragma once

#include "api/asset_steps.hpp"
#include "frame/packed_mesh.hpp"

#include <corsac/loader.hpp>

#include <atomic>
#include <future>

namespace corsac::api {

// What decoding a file leaves for the game's thread. It holds nothing of the GPU's until it has arrived there.
struct Decoded {
    std::vector<Picture> pictures;
    std::vector<Mesh> meshes;
    // Puts the asset in the cache, given the textures of the pictures.
    std::function<void(Assets::Impl&, std::vector<Texture>)> keep;
};

// How to load one file.
struct Recipe {
    std::string kind, path;
    TextureOptions options;
    std::function<bool(Assets::Impl&)> isCached;
    std::function<Decoded(int maxImageSide)> decode;
};

// The part of a job that a worker may do.
class Decoding {
public:
    Decoding(std::function<Decoded(int)> decode, int maxImageSide)
        : decode_(std::move(decode)), maxImageSide_(maxImageSide) {}

    // Does nothing if it has been started or abandoned.
    void run() noexcept;
    void abandon() { taken_ = true; }
    bool isDone() const { return done_; }
    // Runs it here, or waits for the worker that does. Throws its error.
    void finish();

    Decoded decoded;
    std::vector<std::shared_ptr<const draw::PackedMesh>> packed;  // for each of the meshes
    // For each of the pictures that is too large for the atlas. A smaller one takes little time to make them.
    std::vector<std::vector<draw::LevelTexels>> cutoutLevels;

private:
    std::function<Decoded(int)> decode_;
    int maxImageSide_;
    std::exception_ptr error_;
    std::atomic<bool> taken_ = false, done_ = false;
    // Not a wait on `done_`, which can sleep for ever with MinGW's GCC 12.
    std::promise<void> ending_;
    std::future<void> ended_ = ending_.get_future();
};

// One file on its way into the cache. Only the game's thread uses it.
class Job {
public:
    struct Failure {
        std::string message, hint;
    };
    // Memory that takes a while to give back, and that any thread may.
    using Leftovers = std::vector<std::shared_ptr<const void>>;

    Job(Recipe recipe, int maxImageSide, bool repeatable, std::size_t bytesPerFrame);

    const Recipe recipe;
    const bool repeatable;
    const std::size_t bytesPerFrame;
    int wanted = 0;        // by this many requests
    bool arrived = false;  // the game may know that it is decoded
    std::optional<Failure> failure;

    const std::shared_ptr<Decoding>& decoding() const { return decoding_; }
    bool isDone() const { return !decoding_; }
    double progress() const;

    // Waits for the decoding, and sends about `budget` bytes on to the GPU. Gives how many it did. With no budget it
    // finishes, and leaves meshes to the frame that first draws them.
    std::size_t advance(Assets::Impl& assets, std::optional<std::size_t> budget, Leftovers& leftovers);
    // Ends it where it is.
    void drop(Leftovers& leftovers);

private:
    void take();
    void sendRows(Draw::Impl& draw, std::size_t budget);
    void sendPiece(Draw::Impl& draw, std::size_t budget);

    std::shared_ptr<Decoding> decoding_;  // null once it is done
    std::optional<Decoded> decoded_;
    std::vector<Texture> textures_;
    std::size_t picture_ = 0, mesh_ = 0, meshByte_ = 0;  // the next to send
    int row_ = 0;
    std::size_t sent_ = 0, total_ = 0;
};

}  // namespace corsac::api
