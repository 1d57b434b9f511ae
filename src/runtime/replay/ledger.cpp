#include "replay/ledger.hpp"

#include "base/fail.hpp"
#include "os/path.hpp"

#include <zlib.h>

#include <fstream>

namespace corsac::replay {

namespace fs = std::filesystem;

namespace {

// A larger file is only checked, so that the recording stays small enough to send.
constexpr std::size_t maxCopyBytes = std::size_t{16} << 20;

// It is never destroyed, since a worker may be reading at exit.
Ledger* currentLedger = nullptr;

std::optional<std::string> digestOf(const std::optional<std::string>& bytes) {
    if (!bytes) return std::nullopt;
    Packer digest;
    digest.addCount(bytes->size());
    digest.addFixed(crc32_z(0, reinterpret_cast<const Bytef*>(bytes->data()), bytes->size()), 4);
    return std::move(digest.bytes);
}

fs::path workingFolder() {
    std::error_code unknown;
    return fs::current_path(unknown);
}

// Such as a terminal or a pipe, which hold nothing that could be checked or lost.
bool isStream(const std::string& path) {
    std::error_code unknown;
    return fs::is_other(os::pathOf(path), unknown) || path == "/dev/stdout" || path == "/dev/stderr" ||
           path == "/dev/stdin";
}

}  // namespace

Ledger::Ledger(tape::Deck* recorder)
    : isRecording_(recorder != nullptr), recorder_(recorder), gameFolder_(workingFolder()) {
    files::setWitness(*this);
}

void Ledger::startRecording(tape::Deck& recorder) { currentLedger = new Ledger(&recorder); }

void Ledger::startReplay(const std::vector<std::string_view>& notes) {
    currentLedger = new Ledger(nullptr);
    for (const std::string_view bytes : notes) {
        const std::optional<Note> kept = unpacked<Note>(bytes);
        if (!kept) fail("--replay: it is damaged: its note on a file makes no sense; get another copy");
        File& file = currentLedger->files_[kept->name];
        if (kept->isCopy)
            currentLedger->makeStandIn(file, kept->contents);
        else
            file.recorded.push_back(kept->contents);
    }
}

Ledger* Ledger::current() { return currentLedger; }

// The same wherever the game's folder is.
std::string Ledger::nameOf(const std::string& path) const {
    const fs::path whole = (gameFolder_ / os::pathOf(path)).lexically_normal(),
                   inside = whole.lexically_relative(gameFolder_);
    const bool isOutside = inside.empty() || *inside.begin() == "..";
    return os::text(isOutside && (inside.empty() || os::isRooted(path)) ? whole : inside);
}

// What is read under a Bypass is either kept whole by another channel, as a save is, or is not the game's reading.
bool Ledger::isBypassed() const { return std::this_thread::get_id() == gameThread_ && !tape::deck(); }

std::string Ledger::standIn(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    const auto found = files_.find(nameOf(path));
    return found == files_.end() || found->second.standIn.empty() ? path : found->second.standIn;
}

void Ledger::saw(const std::string& path, const std::optional<std::string>& bytes) {
    if (!isBypassed()) check(nameOf(path), bytes);
}

void Ledger::check(const std::string& name, const std::optional<std::string>& bytes) {
    const std::optional<std::string> digest = digestOf(bytes);
    const std::scoped_lock lock(mutex_);
    File& file = files_[name];
    if (file.isChanged || !file.standIn.empty() || (!file.digests.empty() && file.digests.back() == digest)) return;
    file.digests.push_back(digest);
    if (isRecording_) return note({.name = name, .contents = digest});
    if (file.recorded.empty()) return;
    const std::optional<std::string>& recorded = file.recorded[std::min(file.digests.size(), file.recorded.size()) - 1];
    if (recorded == digest || std::exchange(file.hasWarned, true)) return;
    const char* how = !digest ? "has gone" : !recorded ? "has appeared" : "has changed";
    warn(fmt::format("--replay: {} {} since the recorded game looked for it, so the run may differ", name, how));
}

// A game may open a large file in every frame.
void Ledger::checkIfNew(const std::string& name, const std::string& path) {
    std::error_code unknown;
    const fs::file_time_type modified = fs::last_write_time(os::pathOf(path), unknown);
    if (std::exchange(files_[name].checkedAt, modified) != modified) check(name, files::readUnseen(path));
}

std::string Ledger::reach(const std::string& path, Access access, const std::optional<std::string>& withinSaves) {
    if (isStream(path)) return path;
    const std::scoped_lock lock(mutex_);
    const std::string name = withinSaves ? "the saves' " + *withinSaves : nameOf(path);
    File& file = files_[name];
    if (access == Access::Read && !file.isChanged && file.standIn.empty() && !isBypassed()) checkIfNew(name, path);
    if (isRecording_) {
        if (access != Access::Read || !isBypassed()) record(name, path, access, withinSaves.has_value());
        return path;
    }
    // A replay's folder of saves is a temporary one already, and `storage` must see what is put there.
    if (file.standIn.empty() && access != Access::Read && !withinSaves) {
        makeStandIn(file, access == Access::Write ? std::nullopt : files::readUnseen(path));
        if (std::error_code unknown; fs::is_directory(path, unknown)) fs::create_directory(file.standIn, unknown);
    }
    if (withinSaves && access != Access::Read) {
        std::error_code unknown;
        fs::create_directories(fs::path(path).parent_path(), unknown);
    }
    return file.standIn.empty() ? path : file.standIn;
}

// Copies what the replay will need of a file that is about to be used, and that will not stay as it is.
void Ledger::record(const std::string& name, const std::string& path, Access access, bool isSave) {
    File& file = files_[name];
    const auto copy = [&](std::size_t size) {
        std::optional<std::string> bytes = files::readUnseen(path);
        if (bytes) bytes->resize(std::min(size, bytes->size()));
        if (!bytes || bytes->size() <= maxCopyBytes) note({.name = name, .isCopy = true, .contents = std::move(bytes)});
    };
    const bool wasRead = !file.digests.empty(), isUntouched = !file.isChanged && !file.isCopied;
    if (isUntouched && (access == Access::Read ? isSave : wasRead)) {
        copy(std::string::npos);
        file.isCopied = true;
    } else if (isUntouched && (access == Access::Append || access == Access::Remove)) {
        // Of a log, or a file that is removed, the game has so far learnt only whether it is there.
        copy(0);
        if (access == Access::Append) file.bytesBeforeAppend = files::readUnseen(path).value_or("").size();
    } else if (access != Access::Append) {
        const std::size_t unread = std::exchange(file.bytesBeforeAppend, 0);
        if (access == Access::Read && unread > 0) copy(unread);
    }
    file.isChanged |= access != Access::Read;
}

void Ledger::makeStandIn(File& file, const std::optional<std::string>& bytes) {
    if (!folder_) folder_.emplace();
    file.standIn = fmt::format("{}/{}", folder_->path(), ++standIns_);
    if (bytes && !(std::ofstream(file.standIn, std::ios::binary) << *bytes << std::flush))
        fail("--replay: cannot write {}; check the free space of the temporary folder", file.standIn);
}

void Ledger::note(Note made) {
    unwritten_.push_back(std::move(made));
    if (std::this_thread::get_id() == gameThread_) flush();
}

void Ledger::flush() {
    const std::scoped_lock lock(mutex_);
    for (const Note& made : std::exchange(unwritten_, {}))
        if (recorder_) recorder_->put(channel, packed(made));
}

void Ledger::close() {
    const std::scoped_lock lock(mutex_);
    flush();
    recorder_ = nullptr;
    folder_.reset();
}

}  // namespace corsac::replay
