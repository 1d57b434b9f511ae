#pragma once

#include <corsac/pixels.hpp>

#include <deque>
#include <future>
#include <string>

namespace corsac {

// What --frames-to writes: 000001.png and so on, counting on through all of the process's runs. It compresses on
// other threads, and holds the game up only when they fall behind.
class FrameWriter {
public:
    explicit FrameWriter(std::string folder);

    void add(Pixels frame);
    // Waits for the files. This and `add` throw if one could not be written.
    void finish() { waitUntilLeft(0); }

private:
    void waitUntilLeft(std::size_t count);

    std::string folder_;
    std::deque<std::future<void>> writing_;
};

// For the file that an option of the command line names.
void writeOutput(const char* option, const std::string& path, const std::string& bytes);

}  // namespace corsac
