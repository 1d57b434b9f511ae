#include "app/frame_writer.hpp"

#include "base/fail.hpp"

#include <corsac/png.hpp>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <thread>

namespace corsac {

FrameWriter::FrameWriter(std::string folder) : folder_(std::move(folder)) {
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) fail("--frames-to: cannot make {}: {}; choose another place", folder_, error.message());
}

void FrameWriter::add(Pixels frame) {
    static int written = 0;
    waitUntilLeft(std::clamp(std::thread::hardware_concurrency(), 1U, 16U) - 1);
    writing_.push_back(std::async(std::launch::async,
                                  [path = fmt::format("{}/{:06}.png", folder_, ++written), frame = std::move(frame)] {
                                      writeOutput("--frames-to", path, png::encode(frame));
                                  }));
}

void FrameWriter::waitUntilLeft(std::size_t count) {
    while (writing_.size() > count) {
        std::future<void> oldest = std::move(writing_.front());
        writing_.pop_front();
        oldest.get();
    }
}

void writeOutput(const char* option, const std::string& path, const std::string& bytes) {
    std::ofstream file(path, std::ios::binary);
    file << bytes;
    file.close();
    if (!file)
        fail("{}: cannot write {}: {}; choose another place", option, path, std::generic_category().message(errno));
}

}  // namespace corsac
