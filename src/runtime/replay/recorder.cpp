#include "replay/recorder.hpp"

#include "base/fail.hpp"
#include "os/file.hpp"

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace corsac::replay {

namespace {

using Kind = Entry::Kind;

constexpr std::size_t maxFileBytes = std::size_t{1} << 30;  // what files::read takes
// A game with a loop of its own has no frames to count by.
constexpr double burstMs = 16;
constexpr int maxWritesInBurst = 64;

bool mayReplace(const std::string& path) {
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(path, unknown)) return true;
    std::string start(signature.size(), '\0');
    start.resize(std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
    return signature.starts_with(start);
}

bool write(std::FILE* file, const std::string& bytes) {
    return std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fflush(file) == 0;
}

}  // namespace

Recorder::Recorder(std::string path, const Header& header) : path_(std::move(path)) {
    if (!mayReplace(path_)) fail("--record: {} exists and is not a recording; name another file", path_);
    const std::string start = encodeStart(header);
    file_.reset(os::createStream(path_));
    if (!file_ || !write(file_.get(), start))
        fail("--record: cannot write {}: {}; choose another place", path_, std::strerror(errno));
    fileBytes_ = start.size();
}

Recorder::~Recorder() {
    addEntry(unwritten_, {Kind::End});
    flush();
}

void Recorder::put(std::string_view channel, std::string_view bytes) {
    if (!file_) return;
    auto found = channels_.find(channel);
    if (found == channels_.end()) {
        if (channels_.size() == maxChannels)
            return giveUp(fmt::format("it has reached the limit of {} kinds of value", maxChannels));
        found = channels_.emplace(channel, Channel{channels_.size()}).first;
        addEntry(unwritten_, {.kind = Kind::Channel, .bytes = channel});
    }
    auto& [index, last] = found->second;
    const bool repeats = last == bytes;
    addEntry(unwritten_, {repeats ? Kind::Repeat : Kind::Value, index, bytes});
    if (!repeats) last = bytes;
    if (holding_) return;

    if (burst_.ms() > burstMs) burst_ = {}, writesInBurst_ = 0;
    if (unwritten_.bytes.size() >= maxUnwrittenBytes || (!repeats && writesInBurst_ < maxWritesInBurst)) flush();
}

void Recorder::beginFrame() {
    addEntry(unwritten_, {Kind::Frame});
    holding_ = true;
}

void Recorder::frameBegun() {
    flush();
    writesInBurst_ = 0;
}

void Recorder::endRun() {
    addEntry(unwritten_, {Kind::EndOfRun});
    flush();
}

void Recorder::flush() {
    holding_ = false;
    const std::string chunk = encodeChunk(unwritten_.bytes);
    unwritten_.bytes.clear();
    if (!file_) return;
    ++writesInBurst_;
    fileBytes_ += chunk.size();
    if (fileBytes_ > maxFileBytes)
        giveUp("it has reached the limit of 1 GiB");
    else if (!write(file_.get(), chunk))
        giveUp(std::strerror(errno));
}

void Recorder::giveUp(const std::string& reason) {
    warn(fmt::format("--record: {} ends here: {}; the game goes on", path_, reason));
    file_.reset();
}

}  // namespace corsac::replay
