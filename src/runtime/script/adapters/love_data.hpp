#pragma once

// Those that make bytes leave them for `native.result`, which saves the copy that a binding's result takes.

#include "love/data/block.hpp"
#include "love/data/codecs.hpp"
#include "love/filesystem/reading.hpp"
#include "script/adapters/threads.hpp"
#include "script/boundary.hpp"

#include <span>

namespace corsac::script::forLove {

inline std::string_view textOf(std::span<const char> bytes) { return {bytes.data(), bytes.size()}; }

inline bool read(const std::string& path, bool isAwaited) {
    love::filesystem::Contents contents = love::filesystem::read(path, isAwaited);
    setResult(std::move(contents.bytes));
    return contents.isRead;
}

inline void compress(std::span<const char> bytes, data::Compression format, int level) {
    setResult(love::compress(textOf(bytes), format, level));
}

inline void decompress(std::span<const char> bytes, data::Compression format) {
    setResult(love::decompress(textOf(bytes), format));
}

inline void encode(std::span<const char> bytes, data::Encoding encoding, int lineLength) {
    setResult(love::encode(textOf(bytes), encoding, lineLength));
}

inline void decode(std::span<const char> bytes, data::Encoding encoding) {
    setResult(love::decode(textOf(bytes), encoding));
}

inline void digest(std::span<const char> bytes, data::Hash algorithm) {
    setResult(data::digest(textOf(bytes), algorithm));
}

inline std::uint64_t push(const Channel& channel, std::string_view bytes, const std::vector<std::int64_t>& channels,
                          const std::vector<std::int64_t>& blocks) {
    threads::Queue::Message message = messageOf(bytes, channels);
    for (const std::int64_t id : blocks) message.kept.push_back(love::Block::kept(id));
    return channel.queue->push(std::move(message));
}

}  // namespace corsac::script::forLove
