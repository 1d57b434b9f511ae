#pragma once

// A channel, of bytes. What the game's thread learns of it goes through the tape. Safe on any thread.

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <thread>
#include <vector>

namespace corsac::threads {

class Queue {
public:
    // Each message counts for 64 bytes more than its own.
    static constexpr std::size_t maxBytes = std::size_t{1} << 30;

    struct Message {
        std::string bytes;
        // What the bytes name by their ids, such as queues. It lasts until the thread that takes this takes another.
        std::vector<std::shared_ptr<void>> kept;
    };

    static std::shared_ptr<Queue> make();
    static std::shared_ptr<Queue> named(const std::string& name);
    // In a replay, one that a worker made is made anew.
    static std::shared_ptr<Queue> withId(std::uint64_t id);
    static void forgetNames();

    explicit Queue(std::uint64_t id) : id_(id) {}
    ~Queue();
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;

    std::uint64_t id() const { return id_; }

    // These are as in Channel.
    std::uint64_t push(Message message);
    bool waitUntilTaken(std::uint64_t number, std::optional<double> seconds);
    bool wasTaken(std::uint64_t number);
    std::optional<std::string> pop();
    std::optional<std::string> peek();
    std::optional<std::string> wait(std::optional<double> seconds);
    std::size_t count();
    void clear();

    // Between these, other threads wait. They may be nested.
    void hold();
    void letGo();

private:
    using Lock = std::unique_lock<std::mutex>;

    bool isHolder() const { return holds_ > 0 && holder_ == std::this_thread::get_id(); }
    // A worker that is stopped while it holds the queue never gets to `letGo`.
    bool isFree() const { return holds_ == 0 || isHolder() || holderStop_.stop_requested(); }
    Lock enter();
    bool await(Lock& lock, std::optional<double> seconds, const char* call, const std::function<bool()>& isReady);
    std::optional<std::string> takeFirst();
    void wake();

    const std::uint64_t id_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::deque<Message> messages_;
    std::size_t bytes_ = 0;
    std::uint64_t taken_ = 0;
    int waiting_ = 0, holds_ = 0;
    std::thread::id holder_;
    std::stop_token holderStop_;
};

}  // namespace corsac::threads
