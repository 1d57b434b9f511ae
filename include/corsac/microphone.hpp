#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace corsac {

struct MicrophoneOptions {
    std::string device;  ///< one of audio::microphones(); the system's choice if left empty
    int sampleRate = 44100;
    int channels = 1;  ///< or 2, for left and right interleaved
    double keep = 10;  ///< seconds that may wait to be read, up to 600; older samples are dropped
};

/// Records from the moment that it is made until it is stopped, or its last copy is destroyed. A player may have no
/// microphone or refuse its use, so that is not an error: see `problem`.
class Microphone {
public:
    explicit Microphone(const MicrophoneOptions& options = {});

    bool isRecording() const;
    /// Why it could not start.
    std::optional<std::string> problem() const;
    int sampleRate() const;
    int channels() const;

    /// The seconds of sound that wait to be read.
    double available() const;
    /// Takes them, as interleaved samples from -1 to 1.
    std::vector<float> read() const;
    /// Closes the device. What it has recorded can still be read.
    void stop() const;

private:
    struct State;
    std::shared_ptr<State> state_;
};

namespace audio {

/// The names of the devices that can record. A headless run has none.
std::vector<std::string> microphones();

}  // namespace audio

}  // namespace corsac
