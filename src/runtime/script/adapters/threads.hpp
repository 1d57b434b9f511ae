#pragma once

// Lua turns its values into bytes by itself, so its channels are bare queues.

#include "script/boundary.hpp"
#include "script/lua_worker.hpp"
#include "threads/queue.hpp"
#include "threads/workers.hpp"

#include <bit>

namespace corsac::script {

struct Channel {
    std::shared_ptr<threads::Queue> queue;
};

inline Channel channelNamed(const std::optional<std::string>& name) {
    return {name ? threads::Queue::named(*name) : threads::Queue::make()};
}

inline Channel channelWithId(std::int64_t id) { return {threads::Queue::withId(id)}; }

inline threads::Queue::Message messageOf(std::string_view bytes, const std::vector<std::int64_t>& ids) {
    threads::Queue::Message message{std::string(bytes)};
    for (const std::int64_t id : ids) message.kept.push_back(threads::Queue::withId(id));
    return message;
}

// A Lua string of each message would cost more than all the rest, so these two read and fill Lua's buffers instead.
inline std::uint64_t pushBytes(const Channel& channel, double address, int size) {
    const auto* start = std::bit_cast<const char*>(static_cast<std::uintptr_t>(address));
    return channel.queue->push({std::string(start, size)});
}

// Gives the size of what it leaves for `corsac_result_data`, or 0 if there is nothing.
inline std::size_t leaveBytes(std::optional<std::string> bytes) {
    const std::size_t size = bytes ? bytes->size() : 0;
    if (bytes) setResult(std::move(*bytes));
    return size;
}

inline std::uint64_t pushWithChannels(const Channel& channel, std::string_view bytes,
                                      const std::vector<std::int64_t>& ids) {
    return channel.queue->push(messageOf(bytes, ids));
}

inline bool waitUntilTaken(const Channel& channel, std::int64_t number, std::optional<double> seconds) {
    return channel.queue->waitUntilTaken(number, seconds);
}

inline bool wasTaken(const Channel& channel, std::int64_t number) { return channel.queue->wasTaken(number); }

inline std::size_t waitForBytes(const Channel& channel, std::optional<double> seconds) {
    return leaveBytes(channel.queue->wait(seconds));
}

// `path` is empty if the job holds the code. The worker keeps the job's channels, since a reload may start it again.
inline threads::Worker startWorker(const std::string& path, std::string_view job,
                                   const std::vector<std::int64_t>& ids) {
    threads::expectOnlyWorkers();
    threads::Worker worker([path, message = messageOf(job, ids)] { runWorker(path, message.bytes); });
    if (!path.empty()) threads::restartWhenSaved(worker, path);
    return worker;
}

}  // namespace corsac::script
