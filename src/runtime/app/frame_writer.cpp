#include "app/frame_writer.hpp"

#include "app/screenshot.hpp"
#include "base/fail.hpp"
#include "files/write.hpp"

#include <cerrno>
#include <corsac/error.hpp>
#include <filesystem>
#include <fstream>

namespace corsac {

FrameWriter::FrameWriter(std::string folder) : folder_(std::move(folder)) {
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) fail("--frames-to: cannot make {}: {}; choose another place", folder_, error.message());
}

void FrameWriter::add(Pixels frame) {
    static int written = 0;
    waitUntilLeft(width_);
    const auto write = std::make_shared<std::packaged_task<void()>>(
        [path = fmt::format("{}/{:06}.png", folder_, ++written), frame = std::move(frame)] {
            writeOutput("--frames-to", path, encodeScreenshot(frame));
        });
    writing_.push_back(write->get_future());
    workers_.add([write](int) { (*write)(); });
}

void FrameWriter::waitUntilLeft(std::size_t count) {
    while (writing_.size() > count) {
        std::future<void> oldest = std::move(writing_.front());
        writing_.pop_front();
        oldest.get();
    }
}

void writeOutput(const char* option, const std::string& path, const std::string& bytes) {
    namespace fs = std::filesystem;
    std::error_code unknown;
    const fs::file_status before = fs::symlink_status(path, unknown);
    try {
        if (fs::is_regular_file(before)) return files::writeAtomically(path, bytes);
    } catch (const Error& error) {
        fail("{}: {}", option, error.message());
    }
    // A new file has nothing to lose, and a link, a pipe or a device must stay what it is.
    std::ofstream file(path, std::ios::binary);
    file << bytes;
    file.close();
    if (file) return;
    const std::string reason = std::generic_category().message(errno);
    if (!fs::exists(before)) fs::remove(path, unknown);
    fail("{}: cannot write {}: {}; make room, or choose another place", option, path, reason);
}

}  // namespace corsac
