#include "threads/queue.hpp"

#include "base/outcome.hpp"
#include "threads/workers.hpp"

#include <array>
#include <map>

namespace corsac::threads {

namespace {

constexpr std::size_t messageOverhead = 64;

struct Directory {
    std::recursive_mutex mutex;
    std::map<std::uint64_t, std::weak_ptr<Queue>> byId;
    std::map<std::string, std::shared_ptr<Queue>> byName;
    // The game's thread has the even ids, so that they are the same in a replay.
    std::array<std::uint64_t, 2> nextIds{0, 1};
};

// It is never destroyed, since a worker may be left behind at exit.
Directory& directory() {
    static auto* const instance = new Directory;
    return *instance;
}

thread_local std::vector<std::shared_ptr<void>> delivered;

}  // namespace

std::shared_ptr<Queue> Queue::make() {
    const std::scoped_lock lock(directory().mutex);
    return withId(directory().nextIds[stopToken().stop_possible() ? 1 : 0] += 2);
}

std::shared_ptr<Queue> Queue::named(const std::string& name) {
    // Whichever thread asks first, it takes an odd id.
    const auto find = [&] {
        const std::scoped_lock lock(directory().mutex);
        std::shared_ptr<Queue>& queue = directory().byName[name];
        if (!queue) queue = withId(directory().nextIds[1] += 2);
        return queue->id();
    };
    return withId(tape::pass("channel named", find));
}

std::shared_ptr<Queue> Queue::withId(std::uint64_t id) {
    const std::scoped_lock lock(directory().mutex);
    std::shared_ptr<Queue> queue = directory().byId[id].lock();
    if (!queue) directory().byId[id] = queue = std::make_shared<Queue>(id);
    return queue;
}

void Queue::forgetNames() {
    std::map<std::string, std::shared_ptr<Queue>> forgotten;
    const std::scoped_lock lock(directory().mutex);
    forgotten.swap(directory().byName);
}

Queue::~Queue() {
    const std::scoped_lock lock(directory().mutex);
    directory().byId.erase(id_);
}

Queue::Lock Queue::enter() {
    Lock lock(mutex_);
    if (!isFree()) await(lock, std::nullopt, "channel", [] { return true; });
    return lock;
}

// A thread that holds the queue lets go of it meanwhile, or nothing could change.
bool Queue::await(Lock& lock, std::optional<double> seconds, const char* call, const std::function<bool()>& isReady) {
    const int own = isHolder() ? std::exchange(holds_, 0) : 0;
    if (own > 0) wake();
    const auto awaitFree = [&](std::optional<double> limit, const std::function<bool()>& condition) {
        const std::unique_ptr<int, void (*)(int*)> counted(&++waiting_, [](int* count) { --*count; });
        return threads::await(changed_, lock, limit, call, [&] { return isFree() && condition(); });
    };
    const bool isDone = awaitFree(seconds, isReady);
    if (own > 0) {
        awaitFree(std::nullopt, [] { return true; });
        holds_ = own;
        holder_ = std::this_thread::get_id();
        holderStop_ = stopToken();
    }
    return isDone;
}

void Queue::wake() {
    if (waiting_ > 0) changed_.notify_all();
}

std::optional<std::string> Queue::takeFirst() {
    if (messages_.empty()) return std::nullopt;
    Message message = std::move(messages_.front());
    messages_.pop_front();
    bytes_ -= message.bytes.size() + messageOverhead;
    ++taken_;
    wake();
    delivered = std::move(message.kept);
    return std::move(message.bytes);
}

std::uint64_t Queue::push(Message message) {
    return tape::passOrFail("channel push", [&] {
        const Lock lock = enter();
        const std::size_t size = message.bytes.size() + messageOverhead;
        if (bytes_ + size > maxBytes)
            fail("channel:push: the channel would hold over its limit of 1 GiB; pop its values, or use supply, which "
                 "waits");
        messages_.push_back(std::move(message));
        bytes_ += size;
        wake();
        return std::uint64_t{taken_ + messages_.size()};
    });
}

bool Queue::waitUntilTaken(std::uint64_t number, std::optional<double> seconds) {
    return tape::passOrFail("channel taken", [&] {
        Lock lock(mutex_);
        return await(lock, seconds, "channel:supply", [&] { return taken_ >= number; });
    });
}

bool Queue::wasTaken(std::uint64_t number) {
    return tape::passOrFail("channel taken", [&] {
        const Lock lock = enter();
        return taken_ >= number;
    });
}

std::optional<std::string> Queue::pop() {
    return tape::passOrFail("channel value", [&] {
        const Lock lock = enter();
        return takeFirst();
    });
}

std::optional<std::string> Queue::peek() {
    return tape::passOrFail("channel value", [&]() -> std::optional<std::string> {
        const Lock lock = enter();
        if (messages_.empty()) return std::nullopt;
        delivered = messages_.front().kept;
        return messages_.front().bytes;
    });
}

std::optional<std::string> Queue::wait(std::optional<double> seconds) {
    return tape::passOrFail("channel value", [&] {
        Lock lock(mutex_);
        const auto hasOne = [&] { return !messages_.empty(); };
        return (isFree() && hasOne()) || await(lock, seconds, "channel:wait", hasOne) ? takeFirst() : std::nullopt;
    });
}

std::size_t Queue::count() {
    return tape::passOrFail("channel count", [&] {
        const Lock lock = enter();
        return messages_.size();
    });
}

void Queue::clear() {
    std::deque<Message> dropped;
    const Lock lock = enter();
    taken_ += messages_.size();
    dropped.swap(messages_);
    bytes_ = 0;
    wake();
}

void Queue::hold() {
    const Lock lock = enter();
    holds_ = isHolder() ? holds_ + 1 : 1;
    holder_ = std::this_thread::get_id();
    holderStop_ = stopToken();
}

void Queue::letGo() {
    const Lock lock(mutex_);
    if (isHolder() && --holds_ == 0) wake();
}

}  // namespace corsac::threads
