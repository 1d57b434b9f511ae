#include "pack/destination.hpp"

#include "base/fail.hpp"
#include "files/read.hpp"
#include "os/file.hpp"
#include "os/path.hpp"
#include "pack/game.hpp"
#include "pack/kinds.hpp"

#include <corsac/error.hpp>

namespace corsac::pack {

namespace fs = std::filesystem;

namespace {

fs::path resolved(const std::string& path) {
    const fs::path full = fs::weakly_canonical(fs::absolute(path));
    return full.has_filename() ? full : full.parent_path();
}

bool isZipWith(const fs::path& path, const char* file) {
    try {
        return files::Archive::open(os::text(path)).has(file);
    } catch (const Error&) {
        return false;
    }
}

// A link to nothing counts: it is the user's too.
bool isTaken(const fs::path& path) { return fs::exists(fs::symlink_status(path)); }

}  // namespace

bool isPackOutput(const fs::path& path) {
    return files::exists(os::text(path / listName)) ||
           (Destination::kindOf(os::text(path)) == Destination::Kind::Zip && isZipWith(path, listName));
}

Destination::Kind Destination::kindOf(const std::string& path) {
    const std::string extension = extensionOf(path);
    if (extension == ".zip") return Kind::Zip;
    return extension == ".corsac" ? Kind::Archive : Kind::Folder;
}

Destination::Destination(const std::string& path)
    : name_(path), path_(resolved(path)), kind_(kindOf(path)), scratch_(os::text(checkedParent())) {}

// The nearest folder above that exists. The rest are made only once there is a result to put in them.
fs::path Destination::checkedParent() const {
    checkReplaceable();
    fs::path parent = path_.parent_path();
    while (!isTaken(parent) && parent.has_relative_path()) parent = parent.parent_path();
    if (!fs::is_directory(parent)) fail("pack: {} is not a folder; give another name with -o", os::text(parent));
    return parent;
}

void Destination::checkReplaceable() const {
    if (!isTaken(path_)) return;
    const bool isOurs = kind_ == Kind::Folder ? fs::is_directory(path_) && (fs::is_empty(path_) || isPackOutput(path_))
                                              : isZipWith(path_, kind_ == Kind::Zip ? listName : manifestPath);
    if (!isOurs) fail("pack: {} exists, and pack did not make it; remove it, or give another name with -o", name_);
    if (kind_ != Kind::Folder) return;

    const std::string list = "\n" + files::read(os::text(path_ / listName)).value_or("");
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(path_)) {
        const std::string inside = os::text(entry.path().lexically_relative(path_));
        const bool isFolder = fs::is_directory(entry.symlink_status());
        if (inside != listName && list.find("\n" + inside + (isFolder ? "/" : "\n")) == std::string::npos)
            fail("pack: {} holds {}, which pack did not put there; move it out, or give another name with -o", name_,
                 inside);
    }
}

void Destination::commit(const fs::path& result) const {
    checkReplaceable();
    fs::create_directories(path_.parent_path());
    // A rename replaces a file in one step, but not a folder.
    const std::string place = os::text(path_), old = os::text(scratch() / "old");
    const bool displaces = kind_ == Kind::Folder && isTaken(path_);
    if (displaces) os::rename(place, old);
    try {
        os::rename(os::text(result), place);
    } catch (const std::system_error&) {
        if (displaces) os::rename(old, place);
        throw;
    }
    os::syncFolder(os::text(path_.parent_path()));
}

}  // namespace corsac::pack
