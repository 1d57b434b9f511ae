#include "storage/backup.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "files/write.hpp"
#include "os/path.hpp"
#include "storage/names.hpp"

#include <corsac/error.hpp>

#include <algorithm>
#include <charconv>
#include <set>
#include <vector>

namespace corsac::storage {

namespace fs = std::filesystem;

namespace {

constexpr const char* headlessMarkName = ".corsac-headless";
constexpr std::string_view backupPrefix = "before-headless-";
constexpr int backupsKept = 10;

// False if there are no saves.
bool backUp(const fs::path& folder) {
    std::vector<fs::path> saves;
    int last = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const std::string name = unmarked(os::text(entry.path().filename()));
        int number = 0;
        if (name.starts_with(backupPrefix))
            std::from_chars(name.data() + backupPrefix.size(), name.data() + name.size(), number);
        last = std::max(last, number % 1'000'000);
        if (entry.is_regular_file() && !name.starts_with('.')) saves.push_back(entry.path());
    }
    if (saves.empty()) return false;
    const auto numbered = [&](int number) { return folder / fmt::format("{}{}", backupPrefix, number); };
    const fs::path copy = numbered(last + 1);
    try {
        fs::create_directory(copy);
        for (const fs::path& save : saves) files::copyDurably(os::text(save), os::text(copy / save.filename()));
    } catch (const std::system_error& error) {
        std::error_code unknown;
        fs::remove_all(copy, unknown);
        fail("cannot copy the player's saves to {} ({}); check the disk's free space and the permissions",
             os::text(copy), error.code().message());
    }
    if (last >= backupsKept) fs::remove_all(numbered(last + 1 - backupsKept));
    warn(fmt::format("--headless: this run changes the player's saves; they are kept as they were in {}",
                     os::text(copy)));
    return true;
}

}  // namespace

void backUpPlayedSaves(const fs::path& folder) {
    // Saves with no mark are a player's, as are those that Corsac 0.1.0 wrote or that were copied in.
    const fs::path mark = folder / headlessMarkName;
    if (!settings().headless) {
        fs::remove(mark);
        return;
    }
    // A player beside a server removes the mark again and again.
    static std::set<fs::path> backedUp;
    if (backedUp.contains(folder) || fs::exists(mark)) return;
    if (backUp(folder)) backedUp.insert(folder);
    files::writeAtomically(os::text(mark), "");
}

}  // namespace corsac::storage
