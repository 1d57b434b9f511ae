#include "video/projector.hpp"

#include "base/fail.hpp"
#include "base/tape.hpp"

#include <corsac/audio.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

namespace corsac::video {

struct Projector::Decoded {
    int picture = 0;
    std::vector<std::uint8_t> rgba;
};

struct Projector::Shared {
    static constexpr int window = 3;  // the wanted picture and those after it

    Shared(std::shared_ptr<const TheoraFile> source, std::string name)
        : file(std::move(source)), path(std::move(name)), decoder(*file) {}

    const std::shared_ptr<const TheoraFile> file;
    const std::string path;
    TheoraDecoder decoder;  // the worker's
    bool hasWarned = false;
    std::atomic<bool> abandoned = false;

    std::mutex mutex;
    std::condition_variable arrival;
    std::vector<std::shared_ptr<Decoded>> ready;  // oldest first
    const Decoded* inUse = nullptr;
    int wanted = 0;
    bool isWorking = false;
    std::exception_ptr error;

    // The first pictures follow the last, so that a loop has no pause.
    int stepsAhead(int picture) const { return (picture - wanted + file->pictureCount()) % file->pictureCount(); }

    std::optional<int> firstMissing() const {
        for (int step = 0; step < window; ++step) {
            const int picture = (wanted + step) % file->pictureCount();
            if (std::ranges::none_of(ready, [&](const auto& one) { return one->picture == picture; })) return picture;
        }
        return std::nullopt;
    }

    // The latest that is after `shown`, and not after the wanted one.
    std::shared_ptr<Decoded> nearest(int shown) const {
        std::shared_ptr<Decoded> best;
        for (const std::shared_ptr<Decoded>& one : ready)
            if (one->picture <= wanted && one->picture > (best ? best->picture : shown)) best = one;
        return best;
    }

    std::shared_ptr<Decoded> takeSpare() {
        const auto spare = std::ranges::find_if(
            ready, [&](const auto& one) { return one.get() != inUse && stepsAhead(one->picture) >= window; });
        if (std::ssize(ready) <= window + 1 || spare == ready.end()) return std::make_shared<Decoded>();
        std::shared_ptr<Decoded> taken = std::move(*spare);
        ready.erase(spare);
        return taken;
    }

    // It finishes a picture even if the game has moved on, so that a slow machine still shows some.
    void decode(int picture, Decoded& into) {
        while (!decoder.stepTowards(picture))
            if (abandoned) return;
        into.picture = picture;
        into.rgba.resize(std::size_t{4} * file->width() * file->height());
        decoder.read(into.rgba);
        if (decoder.metDamage() && !std::exchange(hasWarned, true))
            warn(fmt::format("\"{}\" has pictures that cannot be decoded; export it again", path));
    }

    void work() {
        std::unique_lock lock(mutex);
        try {
            for (std::optional<int> next; !abandoned && (next = firstMissing());) {
                std::shared_ptr<Decoded> decoded = takeSpare();
                lock.unlock();
                decode(*next, *decoded);
                lock.lock();
                ready.push_back(std::move(decoded));
                arrival.notify_all();
            }
        } catch (const std::exception&) {
            if (!lock.owns_lock()) lock.lock();
            error = std::current_exception();
            arrival.notify_all();
        }
        isWorking = false;
    }
};

Projector::Projector(std::shared_ptr<const TheoraFile> file, std::string path)
    : shared_(std::make_unique<Shared>(std::move(file), std::move(path))) {}

Projector::~Projector() {
    shared_->abandoned = true;
    worker_.wait();
}

const TheoraFile& Projector::file() const { return *shared_->file; }

std::shared_ptr<const Projector::Decoded> Projector::ask(int picture, bool waits) {
    Shared& shared = *shared_;
    std::unique_lock lock(shared.mutex);
    shared.wanted = picture;
    if (!shared.isWorking && shared.firstMissing()) {
        worker_.add([&shared](int /*lane*/) { shared.work(); });
        shared.isWorking = true;
    }
    if (waits) shared.arrival.wait(lock, [&] { return shared.error || shared.nearest(picture - 1); });
    if (shared.error) std::rethrow_exception(std::exchange(shared.error, nullptr));
    // After a step back, an earlier picture will do only if it is close.
    const int shown = shown_ && shown_->picture < picture ? shown_->picture : picture - Shared::window;
    std::shared_ptr<const Decoded> found = shared.nearest(shown);
    if (found) shared.inUse = found.get();
    return found ? found : shown_;
}

std::span<const std::uint8_t> Projector::show(double seconds) {
    const int wanted = file().pictureAt(seconds), before = shown_ ? shown_->picture : -1;
    if (wanted == before) return {};
    const int chosen = tape::pass(
        "video picture", [&] { return (shown_ = ask(wanted, !shown_ || audio::isHeadless()))->picture; },
        [&](int kept) { return kept >= 0 && kept < file().pictureCount(); });
    if (chosen == before) return {};
    if (!shown_ || shown_->picture != chosen) shown_ = ask(chosen, true);
    return shown_->rgba;
}

}  // namespace corsac::video
