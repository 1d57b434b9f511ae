#include "love/data/block.hpp"

#include "base/fail.hpp"
#include "base/tape.hpp"
#include "threads/workers.hpp"

#include <corsac/data.hpp>

#include <array>
#include <atomic>
#include <cstdlib>
#include <map>
#include <mutex>

namespace corsac::love {

struct BlockMemory {
    std::unique_ptr<char, decltype(&std::free)> bytes{nullptr, std::free};
    std::size_t size = 0;
    std::int64_t id = 0;
    std::atomic<int> loans = 0;
    std::atomic<bool> isReturned = false;  // by a worker, since the last sync
    // Only the game's thread uses these.
    bool isKnown = false;
    std::string recordedHash;

    std::string_view view() const { return {bytes.get(), size}; }
    ~BlockMemory();
};

namespace {

struct SharedBlocks {
    std::recursive_mutex mutex;
    std::map<std::int64_t, std::weak_ptr<BlockMemory>> byId;
    // The game's thread has the even ids, so that they are the same in a replay.
    std::array<std::int64_t, 2> lastIds{0, 1};
};

// It is never destroyed, since a worker may be left behind at exit.
SharedBlocks& sharedBlocks() {
    static auto* const instance = new SharedBlocks;
    return *instance;
}

std::shared_ptr<BlockMemory> sharedBlock(std::int64_t id) {
    const std::scoped_lock lock(sharedBlocks().mutex);
    const auto found = sharedBlocks().byId.find(id);
    return found == sharedBlocks().byId.end() ? nullptr : found->second.lock();
}

std::shared_ptr<BlockMemory> newBlockMemory(std::int64_t size) {
    constexpr std::int64_t maxBytes = std::int64_t{1} << 32;
    auto memory = std::make_shared<BlockMemory>();
    // A zero follows the bytes, for the games that hand them to C as a string.
    if (size >= 0 && size <= maxBytes) memory->bytes.reset(static_cast<char*>(std::calloc(size + 1, 1)));
    if (!memory->bytes) fail("Out of memory.");
    memory->size = size;
    return memory;
}

bool isOnWorker() { return threads::stopToken().stop_possible(); }

}  // namespace

BlockMemory::~BlockMemory() {
    if (id == 0) return;
    const std::scoped_lock lock(sharedBlocks().mutex);
    if (!sharedBlock(id)) sharedBlocks().byId.erase(id);
}

Block::Block(std::int64_t size) : Block(newBlockMemory(size)) {}

Block::Block(std::shared_ptr<BlockMemory> memory) : memory_(std::move(memory)) {
    if (tape::mode() != tape::Mode::Record || !isOnWorker()) return;
    ++memory_->loans;
    loan_.reset(memory_.get(), [memory = memory_](void* /*unused*/) { memory->isReturned = true, --memory->loans; });
}

Block Block::withId(std::int64_t id, std::int64_t size) {
    const std::scoped_lock lock(sharedBlocks().mutex);
    std::shared_ptr<BlockMemory> memory = sharedBlock(id);
    if (!memory || memory->size != static_cast<std::size_t>(size)) {
        memory = newBlockMemory(size);
        memory->id = id;
        sharedBlocks().byId[id] = memory;
    }
    // The replay may have collected its own since the game last had it.
    if (!isOnWorker()) memory->isKnown = true, memory->isReturned = true, memory->recordedHash.clear();
    return Block(std::move(memory));
}

std::shared_ptr<void> Block::kept(std::int64_t id) { return sharedBlock(id); }

std::uintptr_t Block::address() const { return reinterpret_cast<std::uintptr_t>(memory_->bytes.get()); }

std::int64_t Block::share() {
    const std::scoped_lock lock(sharedBlocks().mutex);
    if (memory_->id == 0) {
        memory_->id = sharedBlocks().lastIds[isOnWorker() ? 1 : 0] += 2;
        sharedBlocks().byId[memory_->id] = memory_;
    }
    if (tape::deck()) {
        memory_->isKnown = true;
        const bool isAtRest = memory_->loans == 0 && !memory_->isReturned;
        memory_->recordedHash = isAtRest ? data::digest(memory_->view(), data::Hash::Xxh3) : "";
    }
    return memory_->id;
}

namespace {

struct BlockCopy {
    std::int64_t id = 0;
    std::string bytes;

    friend auto fields(BlockCopy& copy) { return std::tie(copy.id, copy.bytes); }
};

std::vector<BlockCopy> changedBlocks() {
    std::vector<std::shared_ptr<BlockMemory>> all;
    {
        const std::scoped_lock lock(sharedBlocks().mutex);
        for (const auto& item : sharedBlocks().byId) all.push_back(item.second.lock());
    }
    std::vector<BlockCopy> copies;
    for (const std::shared_ptr<BlockMemory>& memory : all) {
        if (!memory || !memory->isKnown || (memory->loans == 0 && !memory->isReturned.exchange(false))) continue;
        std::string hash = data::digest(memory->view(), data::Hash::Xxh3);
        if (hash != memory->recordedHash) copies.push_back({memory->id, std::string(memory->view())});
        memory->recordedHash = std::move(hash);
    }
    return copies;
}

}  // namespace

void syncBlocks() {
    if (!tape::deck()) return;
    const std::vector<BlockCopy> copies = tape::pass("love shared", changedBlocks);
    if (!tape::isReplay()) return;
    for (const BlockCopy& copy : copies)
        if (const std::shared_ptr<BlockMemory> memory = sharedBlock(copy.id))
            copy.bytes.copy(memory->bytes.get(), memory->size);
}

}  // namespace corsac::love
