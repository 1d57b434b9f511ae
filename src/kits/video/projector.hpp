#pragma once

#include "base/jobs.hpp"
#include "video/theora.hpp"

namespace corsac::video {

// Gives a file's pictures as their times come, and decodes the next few on a worker meanwhile.
//
// If the worker is late, as it is after a seek, the last picture stays and the game does not wait. Which picture was
// given goes through the tape. A headless run always waits.
class Projector {
public:
    // `path` is for a warning.
    Projector(std::shared_ptr<const TheoraFile> file, std::string path);
    ~Projector();
    Projector(const Projector&) = delete;
    Projector& operator=(const Projector&) = delete;

    const TheoraFile& file() const;
    // The RGBA pixels to show at that time, or none if the last that it gave still stand. They last until the next
    // call.
    std::span<const std::uint8_t> show(double seconds);

private:
    struct Decoded;
    struct Shared;

    std::shared_ptr<const Decoded> ask(int picture, bool waits);

    std::unique_ptr<Shared> shared_;
    std::shared_ptr<const Decoded> shown_;
    JobQueue worker_{1};
};

}  // namespace corsac::video
