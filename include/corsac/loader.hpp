#pragma once

#include <corsac/assets.hpp>
#include <corsac/audio.hpp>
#include <corsac/model.hpp>
#include <corsac/panorama.hpp>

#include <functional>
#include <optional>
#include <vector>

namespace corsac {

namespace api {
struct LoadRequest;
}

/// One file that a Loader was asked for. Copies refer to the same request, and dropping them does not cancel it.
class AnyLoad {
public:
    AnyLoad() = default;
    explicit AnyLoad(std::shared_ptr<api::LoadRequest> data) : data_(std::move(data)) {}

    /// Whether it has loaded, failed or been cancelled.
    bool isDone() const;
    /// From 0 to 1, which it is once it is done.
    double progress() const;
    /// Why it failed, if it has.
    std::optional<std::string> error() const;
    /// Finishes it now. Throws if it failed or was cancelled.
    void wait() const;
    /// Does nothing once it is done.
    void cancel();

protected:
    Assets& finish(const char* call) const;

private:
    std::shared_ptr<api::LoadRequest> data_;
};

template <class Asset>
class Load : public AnyLoad {
public:
    Load() = default;
    Load(AnyLoad load, std::function<Asset(Assets&)> find) : AnyLoad(std::move(load)), find_(std::move(find)) {}

    /// Waits, and gives what Assets gives for that file.
    Asset get() const {
        Assets& assets = finish("load:get");
        return find_(assets);
    }

private:
    std::function<Asset(Assets&)> find_;
};

struct LoaderOptions {
    /// Frames wait for the decoding, so that a load ends in the same frame on every run. On if the Draw is headless.
    std::optional<bool> repeatable;
    int bytesPerFrame = 4 << 20;  ///< that go to the GPU; 64 KiB to 16 MiB
};

/// Loads files into the cache of an Assets while frames go on. Loads move on at the end of each frame of its Draw,
/// and end with the Assets. Copies refer to the same loader.
class Loader {
public:
    Loader() = default;
    explicit Loader(Assets& assets, const LoaderOptions& options = {});

    /// These take what their namesakes in Assets do.
    Load<Texture> image(const std::string& path, const TextureOptions& options = {});
    Load<Mesh> obj(const std::string& path);
    Load<Model> model(const std::string& path);
    Load<Panorama> panorama(const std::string& path);
    Load<Sound> sound(const std::string& path);
    Load<Music> music(const std::string& path);

    /// The rest are about its loads together. A load that is added when all are done starts a new set.
    bool isDone() const;
    double progress() const;
    std::vector<std::string> errors() const;
    /// Finishes them all now, and then throws the first error.
    void wait() const;
    void cancel();

private:
    struct State;
    State& state(const char* call) const;

    std::shared_ptr<State> state_;
};

}  // namespace corsac
