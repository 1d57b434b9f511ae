#include "app/screenshot.hpp"

#include "app/frame_writer.hpp"
#include "base/fail.hpp"
#include "files/write.hpp"

#include <filesystem>
#include <fstream>

namespace corsac {

namespace {

// An empty chunk, with its length and its checksum, that follows the header. Its name makes it private and unsafe to
// copy, so viewers pass over it, and an editor that changes the picture drops it.
constexpr std::string_view screenshotMark{"\0\0\0\0coRS\x31\xb3\x34\x74", 12};
constexpr std::size_t screenshotMarkOffset = 33;

bool holdsOtherPicture(const std::filesystem::path& file) {
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(file, unknown)) return false;
    std::string start(screenshotMarkOffset + screenshotMark.size(), '\0');
    start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
    return start.starts_with("\x89PNG") && !start.ends_with(screenshotMark);
}

void keepOtherPicture(const std::string& path) {
    std::string copy = path + ".bak";
    try {
        for (int number = 2; std::filesystem::exists(copy); ++number) copy = fmt::format("{}.bak{}", path, number);
        files::copyDurably(path, copy);
    } catch (const std::system_error& error) {
        fail("--screenshot: {} holds another picture, and no copy of it could be kept: {}; name another file", path,
             error.code().message());
    }
    warn(fmt::format("--screenshot: {} held another picture, which is kept as {}", path, copy));
}

}  // namespace

std::string encodeScreenshot(const Pixels& frame) {
    return png::encode(frame).insert(screenshotMarkOffset, screenshotMark);
}

void writeScreenshot(const std::string& path, const Pixels& frame) {
    if (holdsOtherPicture(path)) keepOtherPicture(path);
    writeOutput("--screenshot", path, encodeScreenshot(frame));
}

}  // namespace corsac
