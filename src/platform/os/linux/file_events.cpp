// inotify says when to look, and who is still writing.

#include "os/file_events.hpp"

#include "os/linux/descriptor.hpp"

#include <array>
#include <filesystem>
#include <map>
#include <set>

#include <sys/inotify.h>

namespace corsac::os {

namespace fs = std::filesystem;

struct FileEvents::Impl {
    using Place = std::pair<int, std::string>;  // a folder's watch, and a name in it

    Descriptor inotify{inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
    std::map<std::string, Place> places;
    std::set<Place> writing;  // written to and not closed
};

FileEvents::FileEvents() : impl_(std::make_unique<Impl>()) {}
FileEvents::~FileEvents() = default;

// Every folder on the way, since any may be made or replaced, and the one that a link leads to.
bool FileEvents::watch(const std::string& path) {
    constexpr std::uint32_t events = IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_MOVED_TO | IN_ATTRIB | IN_ONLYDIR;
    bool hadRoom = true;
    const auto watchFolder = [&](const fs::path& folder) {
        const int id = inotify_add_watch(impl_->inotify.number(), folder.c_str(), events);
        if (id < 0 && errno == ENOSPC) hadRoom = false;
        return id;
    };
    Impl::Place& place = impl_->places[path] = {-1, ""};
    fs::path folder = ".";
    if (fs::path(path).is_relative()) watchFolder(folder);
    for (const fs::path& part : fs::path(path).parent_path())
        if (watchFolder(folder /= part) < 0 && errno == ENOENT) return hadRoom;
    std::error_code error;
    const fs::path real = fs::is_symlink(path, error) ? fs::canonical(path, error) : folder / fs::path(path).filename();
    place = {watchFolder(real.parent_path()), real.filename()};
    return hadRoom;
}

bool FileEvents::poll() {
    bool any = false;
    alignas(inotify_event) std::array<char, 4096> buffer;
    for (ssize_t size = 0; (size = read(impl_->inotify.number(), buffer.data(), buffer.size())) > 0; any = true) {
        for (const char* at = buffer.data(); at < buffer.data() + size;) {
            const auto& event = *reinterpret_cast<const inotify_event*>(at);
            const Impl::Place place{event.wd, event.len ? event.name : ""};
            if (event.mask & IN_MODIFY) impl_->writing.insert(place);
            if (event.mask & (IN_CLOSE_WRITE | IN_MOVED_TO)) impl_->writing.erase(place);
            at += sizeof event + event.len;
        }
    }
    return any;
}

bool FileEvents::isBeingWritten(const std::string& path) const {
    return impl_->writing.contains(impl_->places.at(path));
}

const char* const watchLimitsRemedy =
    "close other programs that watch files, or raise fs.inotify.max_user_instances and fs.inotify.max_user_watches";

}  // namespace corsac::os
