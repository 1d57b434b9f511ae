#include "storage/home.hpp"

#include "base/fail.hpp"
#include "files/user.hpp"
#include "files/write.hpp"
#include "os/file.hpp"
#include "os/path.hpp"
#include "storage/names.hpp"
#include "storage/site.hpp"

#include <corsac/error.hpp>

#include <algorithm>
#include <chrono>
#include <random>
#include <utility>

namespace corsac::storage {

namespace fs = std::filesystem;

namespace {

using Folders = std::vector<RecordedFolder>;

bool isPresent(const fs::path& path) {
    std::error_code unreadable;
    return fs::exists(path, unreadable);
}

bool areSame(const std::string& trait, const std::string& other) { return !trait.empty() && trait == other; }

template <class Test>
const RecordedFolder* withSite(const Folders& folders, Test test) {
    const auto found = std::ranges::find_if(
        folders, [&](const RecordedFolder& folder) { return std::ranges::any_of(folder.record.sites, test); });
    return found == folders.end() ? nullptr : &*found;
}

// Nothing if the disk does not say.
std::optional<std::chrono::system_clock::time_point> madeAt(const std::string& path) {
    const std::optional<os::FileId> id = os::fileIdOf(path);
    if (!id) return std::nullopt;
    return std::chrono::system_clock::time_point(std::chrono::nanoseconds(id->madeNs));
}

}  // namespace

fs::path savesRoot() { return fs::path(files::userDataFolder()) / "corsac"; }

bool hasSavesRoot() {
    try {
        return !savesRoot().empty();
    } catch (const Error&) {
        return false;
    }
}

void reserveFolder(const fs::path& folder) {
    if (!fs::exists(fs::symlink_status(folder))) writeRecord(folder, {});
}

Home::Home(Game game, fs::path root) : game_(std::move(game)), root_(std::move(root)) {
    if (game_.kind != Game::Kind::Packed) game_.identity = readIdentity(game_);
    if (game_.identity) checkName("the game's identity", game_.identity->id);
    site_ = siteOf(game_);
    const Folders all = recordedFolders(root_);
    Folders kin = all;
    if (game_.identity)
        std::erase_if(kin, [&](const RecordedFolder& folder) { return folder.record.id != game_.identity->id; });
    for (const RecordedFolder& folder : kin)
        for (const Site& site : folder.record.sites)
            if (isCopyOf(site)) original_ = site.path;
    if (!findOwn(kin)) startNew(all, kin);
}

// A game may have filled the folder by itself, with no save.
Home::~Home() {
    try {
        if (isOpen_ && isPresent(path())) claim();
    } catch (const std::exception& error) {
        warn(error.what());
    }
}

// The strongest evidence comes first.
bool Home::findOwn(const Folders& kin) {
    const bool isKnown = game_.identity.has_value();
    const RecordedFolder* own = withSite(kin, [&](const Site& site) { return areSame(site.fileId, site_.fileId); });
    if (!own) own = withSite(kin, [&](const Site& site) { return areSame(site.slot, site_.slot) && !isRenamed(site); });
    // A game that had an identity may have moved out of this path, and taken it along.
    if (!own)
        own = withSite(kin, [&](const Site& site) {
            return site.path == site_.path && (isKnown || !site.hasIdentity || site.fileId.empty()) && !isRenamed(site);
        });
    for (const RecordedFolder& folder : kin)
        if (!own && isKnown && folder.record.labels.contains(site_.label)) own = &folder;
    for (const RecordedFolder& folder : kin) {
        const std::vector<Site>& sites = folder.record.sites;
        // A packed game of another name may have been made from a copy of this one's source.
        const bool isLeft = site_.isSource && std::ranges::none_of(sites, isPresent, &Site::path);
        const auto hasMoved = [&](const Site& site) { return areSame(site.code, site_.code) && !isPresent(site.path); };
        if (!own && (isKnown ? isLeft : std::ranges::any_of(sites, hasMoved))) own = &folder;
    }
    if (own) name_ = own->name, record_ = own->record;
    return own != nullptr;
}

// A copy has become another game once it has a name and code of its own, while the older one is still there.
bool Home::isCopyOf(const Site& other) const {
    return game_.identity && site_.isSource && other.isSource && other.path != site_.path && isPresent(other.path) &&
           !areAlike(other.label, site_.label) && codeOf(other.path) != site_.code &&
           madeAt(other.path) <= madeAt(site_.path);
}

void Home::startNew(const Folders& all, const Folders& kin) {
    // It is the same in every run until the folder is made, and for two runs that make it at once.
    const std::string salt = site_.path + (site_.slot.empty() ? site_.fileId : site_.slot);
    std::set<std::string> presentIds;
    for (const RecordedFolder& folder : kin)
        if (std::ranges::any_of(folder.record.sites, isPresent, &Site::path)) presentIds.insert(folder.record.id);
    const RecordedFolder* relative = nullptr;
    for (const RecordedFolder& folder : kin)
        for (const Site& site : folder.record.sites)
            if (!relative && (game_.identity || isVersionOf(site, !presentIds.contains(folder.record.id), site_)))
                relative = &folder;
    const std::string cloned = game_.identity ? "" : idInRepository(site_);
    const auto clone = std::ranges::find(all, cloned, [](const RecordedFolder& folder) { return folder.record.id; });
    if (!relative && clone != all.end()) relative = &*clone;
    if (game_.identity)
        record_ = {.id = game_.identity->id, .formerly = game_.identity->formerly};
    else if (relative)
        record_ = {.id = relative->record.id, .formerly = relative->record.formerly};
    else
        record_ = {.id = cloned.empty() ? makeId(site_.label, salt) : cloned, .formerly = tamed(game_.name)};

    name_ = record_.id;
    for (int attempt = 1; std::ranges::count(all, name_, &RecordedFolder::name) > 0; ++attempt)
        name_ = makeId(site_.label, fmt::format("{}{}", salt, attempt));
    if (!game_.identity && !relative) record_.id = name_;

    if (isPresent(path()) || !original_.empty()) return;
    if (relative)
        origin_ = root_ / relative->name;
    else
        inherit(all);
    if (origin_.empty() && !game_.identity && game_.kind != Game::Kind::Folder) noteLookalike(all);
}

void Home::noteLookalike(const Folders& all) {
    for (const RecordedFolder& folder : all)
        for (const Site& site : folder.record.sites)
            if (doubt_.empty() && resembles(site, site_))
                doubt_ = fmt::format(
                    "this game is new here, and has no saves. If it is a version of {}, copy that one's from {} to {}",
                    site.path, os::text(root_ / folder.name), os::text(path()));
}

// Finds the saves that the game had before it had this identity.
void Home::inherit(const Folders& all) {
    if (record_.formerly.empty()) return;
    const RecordedFolder* earlier = withSite(all, [&](const Site& site) {
        return (site.isSource && areSame(site.fileId, site_.fileId)) || (!site.hasIdentity && site.path == site_.path);
    });
    // Each release has a new identity if it is packed from a fresh checkout that lacks the file.
    for (const RecordedFolder& folder : all)
        for (const Site& site : folder.record.sites)
            if (!earlier && game_.kind == Game::Kind::Packed && folder.record.formerly == record_.formerly &&
                site.label == site_.label && withoutVersions(site.path) == withoutVersions(site_.path))
                earlier = &folder;
    if (earlier) {
        origin_ = root_ / earlier->name;
        return;
    }

    const fs::path former = root_ / tamed(record_.formerly);
    if (!fs::is_directory(former) || hasRecord(former)) return;
    // Nothing says which game of that name wrote these, so each gets a copy. Only a game that was made after them, when
    // one that was there before has taken them, cannot be the writer.
    const auto made = madeAt(site_.path);
    record_.ownsFormer = made && *made <= std::chrono::file_clock::to_sys(fs::last_write_time(former));
    const bool isTaken = std::ranges::any_of(all, [&](const RecordedFolder& folder) {
        return folder.record.ownsFormer && folder.record.formerly == record_.formerly;
    });
    const bool isNewcomer = made && !record_.ownsFormer && game_.kind == Game::Kind::Folder && !game_.identity;
    if (!isTaken || !isNewcomer) origin_ = former;
}

// The folder appears with all of the saves, or not at all.
void Home::copyOrigin() {
    const files::TemporaryFolder scratch(root_);
    const fs::path draft = fs::path(scratch.path()) / name_;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(origin_)) {
        const fs::path copy = draft / entry.path().lexically_relative(origin_);
        fs::create_directories(copy.parent_path());
        if (entry.is_symlink() && !entry.is_regular_file())
            fs::create_symlink(entry.path().parent_path() / fs::read_symlink(entry), copy);
        else if (entry.is_directory())
            fs::create_directory(copy);
        else if (entry.is_regular_file())
            files::copyDurably(os::text(entry.path()), os::text(copy));
    }
    writeRecord(draft, record_);
    try {
        os::rename(os::text(draft), os::text(path()));
    } catch (const std::system_error&) {
        // Another run of the game may have got there first.
        if (!hasRecord(path())) throw;
    }
}

// False if the game's folder cannot be written to, in which case the record alone knows the game.
bool Home::storeIdentity() {
    if (site_.hasIdentity) return true;
    try {
        writeIdentity(game_, {record_.id, record_.formerly});
        site_.hasIdentity = true;
    } catch (const Error&) {
        return false;
    }
    return true;
}

fs::path Home::open() {
    if (!doubt_.empty()) warn(std::exchange(doubt_, {}));
    if (!std::exchange(isOpen_, true) || !origin_.empty()) {
        try {
            if (!origin_.empty() || isPresent(path())) claim();
        } catch (const Error&) {
            // Saves on a full or read-only disk can still be read.
            return current();
        }
    }
    return path();
}

void Home::claim() {
    if (isClaimed_ && hasRecord(path())) return;
    // A lone script's folder is somebody's home or downloads as often as not.
    if (game_.kind == Game::Kind::Folder) storeIdentity();
    const Record before = record_;
    record_.labels.insert(site_.label);
    std::erase_if(record_.sites, [&](const Site& site) {
        return site.path == site_.path || areSame(site.fileId, site_.fileId) || !isPresent(site.path);
    });
    record_.sites.push_back(site_);
    try {
        if (!origin_.empty())
            copyOrigin();
        else if (record_ != before || !hasRecord(path()))
            writeRecord(path(), record_);
    } catch (const std::system_error& error) {
        record_ = before;
        fail("cannot copy the game's saves from {} to {} ({}); check the disk's free space and the permissions",
             os::text(origin_), os::text(path()), error.code().message());
    } catch (const Error&) {
        record_ = before;
        throw;
    }
    origin_.clear();
    isClaimed_ = true;
}

// What a copy that has become another game ships in place of its original's identity. Nothing for any other game.
std::optional<Identity> Home::ownIdentity() const {
    std::string original = original_;
    for (const Site& twin : twinsOf(game_))
        if (isCopyOf(twin)) original = twin.path;
    // The id was made from a name, so the game that still has that name is the one whose players depend on it.
    const std::string id = original.empty() ? "" : game_.identity->id;
    if (id.empty() || areAlike(id.substr(0, id.rfind('-')), site_.label)) return std::nullopt;
    // A second checkout, as for a release, may have any name and any version of the code.
    const fs::path repository = repositoryOf(site_.path), other = repositoryOf(original);
    if (!repository.empty() && !other.empty() && repository != other) return std::nullopt;
    return Identity{.id = name_ == id ? makeId(site_.label, site_.path) : name_};
}

Identity Home::toShip() const {
    if (std::optional<Identity> own = ownIdentity()) return *own;
    if (!original_.empty())
        warn(
            fmt::format("pack: this is a copy of {}, and has its identity. If it is another game, change the \"id\" in "
                        "{} to \"{}\", or its players will start with that game's saves",
                        original_, os::text(identityFileOf(game_)), name_));
    return game_.identity.value_or(Identity{record_.id, record_.formerly});
}

std::optional<std::string> Home::keep() {
    if (const std::optional<Identity> own = ownIdentity()) {
        warn(
            fmt::format("pack: this was copied from another game, so it gets the id \"{}\" and saves of its own. If it "
                        "is that game renamed, remove the old folder, put \"{}\" back in {} and pack again",
                        own->id, record_.id, os::text(identityFileOf(game_))));
        record_.id = own->id;
        record_.formerly = own->formerly;
        site_.hasIdentity = false;
        if (hasRecord(path())) writeRecord(path(), record_);
    }
    const bool isNew = !site_.hasIdentity, isStored = storeIdentity();
    if (!isStored || hasRecord(path())) claim();
    return isNew && isStored ? std::optional(os::text(identityFileOf(game_))) : std::nullopt;
}

Identity identityToShip(const Game& game) {
    return Home(game, hasSavesRoot() ? savesRoot() : fs::path(files::TemporaryFolder().path())).toShip();
}

std::optional<std::string> keepIdentity(const Game& game) {
    if (hasSavesRoot()) return Home(game, savesRoot()).keep();
    return Home(game, files::TemporaryFolder().path()).keep();
}

void identifyNewGame(const std::string& draft, const std::string& destination) {
    const std::string id = makeId(labelOf({.path = destination}), std::to_string(std::random_device()()));
    writeIdentity({.path = draft}, {.id = id});
}

}  // namespace corsac::storage
