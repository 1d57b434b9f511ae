#pragma once

// What a recording knows of the files that its game used. docs/replay.md has the rules.

#include "base/tape.hpp"
#include "files/user.hpp"
#include "files/witness.hpp"

#include <filesystem>
#include <map>
#include <mutex>
#include <thread>

namespace corsac::replay {

using files::Access;

// A recording notes the size and checksum of each file that the game reads, and keeps a copy of one that it reads and
// also changes. A replay names the files that differ, and does its writing in a temporary folder. Safe on any thread.
class Ledger final : public files::Witness {
public:
    static constexpr std::string_view channel = "files";

    // Call one of them on the game's thread, before any other starts.
    static void startRecording(tape::Deck& recorder);
    static void startReplay(const std::vector<std::string_view>& notes);
    // Null unless one was called.
    static Ledger* current();

    // Records what other threads have read. Call it on the game's.
    void flush();
    // Comes before the recorder is destroyed.
    void close();

    std::string standIn(const std::string& path) override;
    void saw(const std::string& path, const std::optional<std::string>& bytes) override;
    std::string reach(const std::string& path, Access access, const std::optional<std::string>& withinSaves) override;

private:
    // A file's digest, or its bytes if `isCopy`. Nothing stands for a file that was not there.
    struct Note {
        std::string name;
        bool isCopy = false;
        std::optional<std::string> contents;

        friend auto fields(Note& note) { return std::tie(note.name, note.isCopy, note.contents); }
    };

    struct File {
        // One for each version that was read, in this run and in the recorded one.
        std::vector<std::optional<std::string>> digests, recorded;
        std::optional<std::filesystem::file_time_type> checkedAt;
        bool isChanged = false, isCopied = false, hasWarned = false;
        std::size_t bytesBeforeAppend = 0;  // that the game has not read yet
        std::string standIn;                // in a replay; no file is there if the game is to find none
    };

    explicit Ledger(tape::Deck* recorder);

    std::string nameOf(const std::string& path) const;
    bool isBypassed() const;
    void check(const std::string& name, const std::optional<std::string>& bytes);
    void checkIfNew(const std::string& name, const std::string& path);
    void record(const std::string& name, const std::string& path, Access access, bool isSave);
    void makeStandIn(File& file, const std::optional<std::string>& bytes);
    void note(Note made);

    std::recursive_mutex mutex_;  // a packed game's files are read through each other
    const bool isRecording_;
    tape::Deck* recorder_;
    const std::thread::id gameThread_ = std::this_thread::get_id();
    const std::filesystem::path gameFolder_;
    std::map<std::string, File> files_;
    std::vector<Note> unwritten_;
    std::optional<files::TemporaryFolder> folder_;
    std::size_t standIns_ = 0;
};

}  // namespace corsac::replay
