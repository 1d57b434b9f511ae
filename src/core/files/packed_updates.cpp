#include "files/packed_updates.hpp"

#include "base/fail.hpp"
#include "files/write.hpp"
#include "os/file.hpp"

#include <filesystem>
#include <set>
#include <sstream>

namespace corsac::files {

namespace {

std::string recordIn(const std::string& written) { return written + "/.corsac/release"; }

std::string entryFor(const Archive& archive, const std::string& path) {
    return fmt::format("{:08x} {} {}", archive.checksum(path), archive.size(path), path);
}

// Each entry ends in a zero byte, which no path holds.
std::string recordOf(const Archive& archive) {
    std::string record;
    for (const std::string& path : archive.paths()) record += entryFor(archive, path) + '\0';
    return record;
}

}  // namespace

// The newest copy has the plain name, so that a game knows where to look for it.
std::string setAside(const std::string& file) {
    std::string kept = file + ".before-update";
    if (std::filesystem::exists(kept)) {
        int number = 1;
        while (std::filesystem::exists(fmt::format("{}.{}", kept, number))) ++number;
        os::rename(kept, fmt::format("{}.{}", kept, number));
    }
    os::rename(file, kept);
    return kept;
}

void recordRelease(const Archive& archive, const std::string& written) {
    if (!os::isFile(recordIn(written))) writeAtomically(recordIn(written), recordOf(archive));
}

void adoptRelease(const Archive& archive, const std::string& written) try {
    if (!std::filesystem::exists(written)) return;
    const std::optional<std::string> earlier = os::readFile(recordIn(written), Archive::maxFileBytes);
    const std::string record = recordOf(archive);
    if (earlier == record) return;

    std::set<std::string> known;
    std::istringstream entries(earlier.value_or(""));
    for (std::string entry; std::getline(entries, entry, '\0');) known.insert(entry);
    for (const std::string& path : archive.paths()) {
        const std::string file = fmt::format("{}/{}", written, path);
        if (known.contains(entryFor(archive, path)) || !os::isFile(file)) continue;
        if (os::readFile(file, Archive::maxFileBytes) == archive.read(path)) continue;
        // With no record, the packed file may well be the one that the player's copy started from.
        if (earlier)
            warn(fmt::format("this release has a new {}, which the game reads from now on. The one that the game wrote "
                             "is kept as {}",
                             path, setAside(file)));
        else
            warn(fmt::format("the game reads {}, which it wrote, in place of this release's {}; remove it to use that",
                             file, path));
    }
    // This comes last, so that the next run finishes the work of one that was killed.
    writeAtomically(recordIn(written), record);
} catch (const std::exception& error) {
    warn(fmt::format("the files in {} may hide newer ones of this release: {}", written, error.what()));
}

}  // namespace corsac::files
