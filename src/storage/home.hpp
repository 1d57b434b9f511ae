#pragma once

#include "storage/records.hpp"

namespace corsac::storage {

// The folder that holds every game's folder of saves.
std::filesystem::path savesRoot();
// False for a user with no home folder.
bool hasSavesRoot();

// Makes the folder of a game that names its own, marked so that no other game takes it for its saves of Corsac 0.1.0.
void reserveFolder(const std::filesystem::path& folder);

// The folder of saves of a game that does not name one. Finding it writes nothing.
//
// Where the evidence cannot tell one game from another, the newcomer gets a copy of the saves. So a wrong guess never
// overwrites anything.
class Home {
public:
    Home(Game game, std::filesystem::path root);
    ~Home();
    Home(const Home&) = delete;
    Home& operator=(const Home&) = delete;

    const std::filesystem::path& root() const { return root_; }
    const std::string& name() const { return name_; }
    std::filesystem::path path() const { return root_ / name_; }
    // Where the saves are until the folder is opened.
    std::filesystem::path current() const { return origin_.empty() ? path() : origin_; }

    // Gives the path, having brought in the saves that the game inherits. If there are none, it makes nothing.
    std::filesystem::path open();
    // Makes the folder, and records that it is this game's.
    void claim();
    // See identityToShip and keepIdentity.
    Identity toShip() const;
    std::optional<std::string> keep();

private:
    bool findOwn(const std::vector<RecordedFolder>& kin);
    void startNew(const std::vector<RecordedFolder>& all, const std::vector<RecordedFolder>& kin);
    void inherit(const std::vector<RecordedFolder>& all);
    void noteLookalike(const std::vector<RecordedFolder>& all);
    bool isCopyOf(const Site& other) const;
    std::optional<Identity> ownIdentity() const;
    void copyOrigin();
    bool storeIdentity();

    Game game_;
    Site site_;
    std::filesystem::path root_, origin_;  // the saves that a new folder starts with, if any
    std::string name_;
    Record record_;
    std::string original_;  // the path of the game that this one was copied from, if it has become another
    std::string doubt_;     // what to tell the user when it opens an empty folder, if the saves may be in another
    bool isOpen_ = false, isClaimed_ = false;
};

}  // namespace corsac::storage
