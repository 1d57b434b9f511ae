#pragma once

#include <cstddef>
#include <memory>
#include <optional>

namespace corsac {

namespace api {
struct BatchState;
}

struct BatchOptions {
    /// Whether y grows downwards in its 2D drawing. Unless given, it is as in the view where it is first recorded.
    std::optional<bool> yDown;
};

/// Drawing that is recorded once, between Draw::beginBatch and endBatch, and kept on the GPU. It has numbered parts,
/// which are drawn in rising order and can each be recorded again. Copies refer to the same batch.
class Batch {
public:
    Batch() = default;
    explicit Batch(std::shared_ptr<api::BatchState> data) : data_(std::move(data)) {}

    /// False for a default-constructed batch and once it is released.
    explicit operator bool() const;
    /// Whether that part has been recorded, and not cleared since.
    bool has(int part) const;
    /// Removes one part, or with none all of them. What was drawn before the call keeps them.
    void clear(std::optional<int> part = {});
    /// Gives the memory back now. Any later use, through any copy, is an error.
    void release();

    /// For the engine's own use.
    const std::shared_ptr<api::BatchState>& data() const { return data_; }
    std::size_t bytes() const;

private:
    std::shared_ptr<api::BatchState> data_;
};

}  // namespace corsac
