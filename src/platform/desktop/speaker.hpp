#pragma once

#include <cstdint>
#include <functional>
#include <span>

namespace corsac::platform {

// The system's default audio output, open for as long as this lives.
class Speaker {
public:
    // Writes interleaved stereo samples. It is called on a thread of the speaker's own, and must not throw.
    using Fill = std::function<void(std::span<float>)>;

    // Throws if there is no device to open.
    Speaker(int sampleRate, Fill fill);
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    bool isConnected() const;

private:
    Fill fill_;
    std::uint32_t device_ = 0;
};

}  // namespace corsac::platform
