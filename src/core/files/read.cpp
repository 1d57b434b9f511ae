#include "files/read.hpp"

#include "base/fail.hpp"
#include "files/packed.hpp"
#include "files/reload.hpp"
#include "files/spelling.hpp"
#include "files/tree.hpp"
#include "files/witness.hpp"
#include "os/file.hpp"
#include "os/path.hpp"

#include <corsac/error.hpp>

#include <fmt/core.h>

#include <filesystem>

namespace corsac::files {

namespace fs = std::filesystem;

namespace {

Witness* currentWitness = nullptr;

bool hasZeroByte(const std::string& path) { return path.find('\0') != std::string::npos; }

const PackedFolder* packedFolderOf(const std::string& path) { return os::isRooted(path) ? nullptr : mounted(); }

// A misspelt path fails on Windows too, or the game would break only once it is packed or played on Linux.
bool isOnDisk(const std::string& path) { return os::isFile(path) && os::isSpelledAsOnDisk(path); }

std::optional<std::string> readFromDisk(const std::string& path) {
    return isOnDisk(path) ? os::readFile(path, Archive::maxFileBytes) : std::nullopt;
}

std::string whyMissing(const std::string& path, const std::string& folder) {
    const std::string hint = spellingHint(path);
    if (!hint.empty()) return "there is no such file" + hint;
    return "there is no such file; check its name" + (os::isRooted(path) ? "" : ", which is relative to " + folder);
}

std::string readOverlaid(const tree::Found& found) {
    if (found.entry.leadsOut) fail("a link leads it out of its folder, or nowhere; put the file itself there");
    return found.source->read(found.name);
}

}  // namespace

void setWitness(Witness& witness) { currentWitness = &witness; }
Witness* witness() { return currentWitness; }

std::optional<std::string> readUnseen(const std::string& path) {
    if (hasZeroByte(path)) return std::nullopt;
    const PackedFolder* packed = packedFolderOf(path);
    if (!packed) return readFromDisk(path);
    try {
        if (packed->has(path)) return packed->read(path);
    } catch (const Error&) {  // whyUnreadable meets it again
    }
    return std::nullopt;
}

bool existsUnseen(const std::string& path) {
    if (hasZeroByte(path)) return false;
    const PackedFolder* packed = packedFolderOf(path);
    return packed ? packed->has(path) : isOnDisk(path);
}

std::optional<std::string> read(const std::string& path) {
    if (hasZeroByte(path)) return std::nullopt;
    std::optional<std::string> bytes;
    if (const std::optional<tree::Found> found = tree::findOverlaid(path)) {
        watchAs(found->source->diskPath(found->name), path);
        try {
            bytes = readOverlaid(*found);
        } catch (const Error&) {  // whyUnreadable meets it again
        }
    } else {
        if (!packedFolderOf(path)) watch(path);
        bytes = readUnseen(currentWitness ? currentWitness->standIn(path) : path);
    }
    if (currentWitness) currentWitness->saw(path, bytes);
    return bytes;
}

std::string readNamed(const std::string& path) {
    std::optional<std::string> bytes = read(path);
    if (!bytes) fail("{}", whyUnreadable(path));
    return std::move(*bytes);
}

bool exists(const std::string& path) {
    return tree::findOverlaid(path) || existsUnseen(currentWitness ? currentWitness->standIn(path) : path);
}

std::string whyUnreadable(const std::string& path) {
    if (hasZeroByte(path)) return "the path holds a zero byte; remove it";
    try {
        if (const std::optional<tree::Found> found = tree::findOverlaid(path)) readOverlaid(*found);
    } catch (const Error& error) {
        return error.message();
    }
    if (const PackedFolder* packed = packedFolderOf(path)) {
        try {
            if (packed->has(path) || PackedFolder::leadsOut(path)) packed->read(path);
        } catch (const Error& error) {
            return error.message();
        }
        return whyMissing(path, packed->archive().name());
    }
    std::error_code error;
    const fs::path file = os::pathOf(path);
    if (!fs::exists(file, error) || !os::isSpelledAsOnDisk(path))
        return whyMissing(path, os::text(fs::current_path(error)));
    if (!os::isFile(path)) return "it is a folder or a device; name a file";
    if (fs::file_size(file, error) > Archive::maxFileBytes) return "it is over the limit of 1 GiB; split it";
    return "it cannot be read; check its permissions";
}

}  // namespace corsac::files
