#pragma once

// The memory of a Data, which threads share.

#include <cstdint>
#include <memory>

namespace corsac::love {

struct BlockMemory;

class Block {
public:
    // Full of zeros.
    explicit Block(std::int64_t size);
    // In a replay, one that a thread made is made anew, and `syncBlocks` fills it.
    static Block withId(std::int64_t id, std::int64_t size);
    // What a message must keep, so that `withId` finds it.
    static std::shared_ptr<void> kept(std::int64_t id);

    std::uintptr_t address() const;
    // Gives its id.
    std::int64_t share();

private:
    explicit Block(std::shared_ptr<BlockMemory> memory);

    std::shared_ptr<BlockMemory> memory_;
    std::shared_ptr<void> loan_;  // on a worker
};

// Call it when the game's thread has heard from a worker. A recording keeps what workers have written to the blocks
// that the game has, and a replay writes the same.
void syncBlocks();

}  // namespace corsac::love
