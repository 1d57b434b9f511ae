#include <corsac/loader.hpp>

#include "api/loading/queue.hpp"
#include "api/texel_textures.hpp"
#include "base/fail.hpp"
#include "base/tape.hpp"

#include <corsac/error.hpp>

#include <algorithm>

namespace corsac {

using api::Decoded;

struct api::LoadRequest {
    bool isDone() const { return cancelled || job->isDone(); }
    bool hasFailed() const { return !cancelled && job->failure; }

    std::weak_ptr<LoadQueue> queue;
    std::shared_ptr<Job> job;
    bool cancelled = false;
};

namespace {

std::shared_ptr<api::LoadQueue> live(const std::weak_ptr<api::LoadQueue>& queue, const char* call) {
    if (queue.expired()) fail("{}: its Assets are gone; keep them for as long as their loads", call);
    return queue.lock();
}

api::LoadRequest& requestOf(const std::shared_ptr<api::LoadRequest>& request, const char* call) {
    if (!request) fail("{}: the load is empty; get one from a Loader", call);
    return *request;
}

template <class Kind>
api::Recipe clipRecipe(const char* kind, const std::string& path) {
    return {.kind = kind,
            .path = path,
            .isCached = [path](Assets::Impl&) { return api::findClip<Kind>(path).has_value(); },
            .decode = [path](int) -> Decoded {
                return {.keep = [path, clip = Kind(path)](Assets::Impl&, const auto&) { api::keepClip(path, clip); }};
            }};
}

}  // namespace

bool AnyLoad::isDone() const { return requestOf(data_, "load:isDone").isDone(); }
double AnyLoad::progress() const { return requestOf(data_, "load:progress").cancelled ? 1 : data_->job->progress(); }
void AnyLoad::wait() const { finish("load:wait"); }

std::optional<std::string> AnyLoad::error() const {
    if (!requestOf(data_, "load:error").hasFailed()) return std::nullopt;
    const auto& [message, hint] = *data_->job->failure;
    return hint.empty() ? message : message + "; " + hint;
}

void AnyLoad::cancel() {
    if (requestOf(data_, "load:cancel").isDone()) return;
    data_->cancelled = true;
    live(data_->queue, "load:cancel")->cancel(*data_->job);
}

Assets& AnyLoad::finish(const char* call) const {
    const api::Job& job = *requestOf(data_, call).job;
    if (data_->cancelled) fail("{}: the load of '{}' was cancelled; ask a loader for it again", call, job.recipe.path);
    const auto queue = live(data_->queue, call);
    queue->finish(data_->job);
    if (job.failure) throw Error(job.failure->message, job.failure->hint);
    return queue->assets;
}

struct Loader::State {
    AnyLoad add(api::Recipe recipe) {
        const std::string call = "loader:" + recipe.kind;
        if (isDone()) requests.clear();
        requests.push_back(std::make_shared<api::LoadRequest>(
            api::LoadRequest{queue, live(queue, call.c_str())->add(std::move(recipe), repeatable, bytesPerFrame)}));
        return AnyLoad(requests.back());
    }
    bool isDone() const {
        return std::ranges::all_of(requests, [](const auto& request) { return request->isDone(); });
    }

    std::weak_ptr<api::LoadQueue> queue;
    bool repeatable;
    std::size_t bytesPerFrame;
    std::vector<std::shared_ptr<api::LoadRequest>> requests;
};

Loader::Loader(Assets& assets, const LoaderOptions& options) {
    constexpr const char* call = "assets:loader";
    constexpr int fewest = 64 << 10, most = 16 << 20;
    if (options.bytesPerFrame < fewest || options.bytesPerFrame > most)
        fail("{}: bytesPerFrame is {}; pass {} to {}", call, options.bytesPerFrame, fewest, most);
    const bool headless = !assets.impl().draw(call).window;
    const bool repeatable = tape::pass("loader", [&] { return options.repeatable.value_or(headless); });
    std::shared_ptr<api::LoadQueue>& queue = assets.impl().loads;
    if (!queue) queue = std::make_shared<api::LoadQueue>(assets);
    state_ = std::make_shared<State>(State{queue, repeatable, std::size_t(options.bytesPerFrame)});
}

Loader::State& Loader::state(const char* call) const {
    if (!state_) fail("{}: the loader is empty; make one from an Assets", call);
    return *state_;
}

Load<Texture> Loader::image(const std::string& path, const TextureOptions& options) {
    api::checkTextureOptions("loader:image", options);
    const auto isCached = [=](Assets::Impl& assets) { return api::findImage(assets, path, options).has_value(); };
    const auto decode = [=](int maxSide) -> Decoded {
        const auto source = std::make_shared<api::TextureSource>(api::TextureSource::ofFile(path, options, maxSide));
        if (!source->isPlain())
            return {.keep = [path, source](Assets::Impl& assets, const auto&) {
                api::keepImage(assets, path, api::textureOf(assets.draw("loader:image"), "loader:image", *source));
            }};
        formats::Texels& texels = source->texels;
        return {.pictures = {{std::make_shared<Pixels>(Pixels{texels.width, texels.height, std::move(texels.bytes)}),
                              options}},
                .keep = [path](Assets::Impl& assets, const auto& made) { api::keepImage(assets, path, made[0]); }};
    };
    return {state("loader:image").add({"image", path, options, isCached, decode}),
            [=](Assets& assets) { return assets.image(path, options); }};
}

Load<Mesh> Loader::obj(const std::string& path) {
    const auto isCached = [path](Assets::Impl& assets) { return api::findObj(assets, path).has_value(); };
    const auto decode = [path](int) -> Decoded {
        const Mesh mesh = api::decodeObj(path);
        return {.meshes = {mesh}, .keep = [=](Assets::Impl& assets, const auto&) { api::keepObj(assets, path, mesh); }};
    };
    return {state("loader:obj").add({"obj", path, {}, isCached, decode}),
            [path](Assets& assets) { return assets.obj(path); }};
}

Load<Model> Loader::model(const std::string& path) {
    const auto isCached = [path](Assets::Impl& assets) { return api::findModel(assets, path).has_value(); };
    const auto decode = [path](int maxSide) {
        api::DecodedModel model = api::decodeModel(path, maxSide);
        Decoded decoded{.pictures = std::exchange(model.pictures, {}), .meshes = model.meshes};
        decoded.keep = [model](Assets::Impl& assets, std::vector<Texture> textures) {
            api::finishModel(assets.draw("loader:model"), model, std::move(textures));
            api::keepModel(assets, model.state);
        };
        return decoded;
    };
    return {state("loader:model").add({"model", path, {}, isCached, decode}),
            [path](Assets& assets) { return assets.model(path); }};
}

Load<Panorama> Loader::panorama(const std::string& path) {
    const auto isCached = [path](Assets::Impl& assets) { return api::findPanorama(assets, path).has_value(); };
    const auto decode = [path](int) -> Decoded {
        return {.keep = [path, image = api::decodePanorama(path)](Assets::Impl& assets, const auto&) {
            api::keepPanorama(assets, path, image);
        }};
    };
    return {state("loader:panorama").add({"panorama", path, {}, isCached, decode}),
            [path](Assets& assets) { return assets.panorama(path); }};
}

Load<Sound> Loader::sound(const std::string& path) {
    return {state("loader:sound").add(clipRecipe<Sound>("sound", path)),
            [path](Assets& assets) { return assets.sound(path); }};
}

Load<Music> Loader::music(const std::string& path) {
    return {state("loader:music").add(clipRecipe<Music>("music", path)),
            [path](Assets& assets) { return assets.music(path); }};
}

bool Loader::isDone() const { return state("loader:isDone").isDone(); }

double Loader::progress() const {
    const auto& requests = state("loader:progress").requests;
    double sum = 0;
    for (const auto& request : requests) sum += AnyLoad(request).progress();
    return requests.empty() ? 1 : sum / static_cast<double>(requests.size());
}

std::vector<std::string> Loader::errors() const {
    std::vector<std::string> errors;
    for (const auto& request : state("loader:errors").requests)
        if (const std::optional<std::string> error = AnyLoad(request).error()) errors.push_back(*error);
    return errors;
}

void Loader::wait() const {
    constexpr const char* call = "loader:wait";
    for (const auto& request : state(call).requests)
        if (!request->cancelled) live(request->queue, call)->finish(request->job);
    for (const auto& request : state_->requests)
        if (request->hasFailed()) AnyLoad(request).wait();
}

void Loader::cancel() {
    for (const auto& request : state("loader:cancel").requests) AnyLoad(request).cancel();
}

}  // namespace corsac
