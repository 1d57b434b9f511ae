#pragma once

#include "base/jobs.hpp"

#include <corsac/pixels.hpp>

#include <algorithm>
#include <deque>
#include <future>
#include <string>

namespace corsac {

// What --frames-to writes: 000001.png and so on, counting on through all of the process's runs. It compresses on
// other threads, and holds the game up only when they fall behind.
class FrameWriter {
public:
    explicit FrameWriter(std::string folder);
    ~FrameWriter() { workers_.wait(); }
    FrameWriter(const FrameWriter&) = delete;
    FrameWriter& operator=(const FrameWriter&) = delete;

    void add(Pixels frame);
    // Waits for the files. This and `add` throw if one could not be written.
    void finish() { waitUntilLeft(0); }

private:
    void waitUntilLeft(std::size_t count);

    std::string folder_;
    std::deque<std::future<void>> writing_;
    const int width_ = std::max(2, spareCores(16));
    JobQueue workers_{width_};
};

// For the file that an option of the command line names.
void writeOutput(const char* option, const std::string& path, const std::string& bytes);

}  // namespace corsac
