#pragma once

// Which game is running, and so whose saves are its own. docs/storage.md has the rules and the formats.

#include <cstdint>
#include <optional>
#include <string>

namespace corsac::storage {

struct Identity {
    std::string id;
    // The folder in which Corsac 0.1.0 kept the game's saves. Empty for a game that `corsac new` made.
    std::string formerly;
};

struct Game {
    enum class Kind : std::uint8_t { Folder, Script, Packed, Program };

    Kind kind = Kind::Folder;
    std::string path;  // of the folder, the lone script, the archive or the executable; canonical
    std::string name;
    // What a packed game's manifest says of its source. The other kinds have these from their place on the disk.
    std::optional<Identity> identity;
    std::string label;
    std::string source;  // of a program: the file that has its `main`, as the compiler was given it
};

// It reads and writes nothing.
void setGame(Game game);
// For a C++ program, which is the game unless another is set. See Game::source.
void setProgramSource(std::string source);

// Where a packed game's own files go. It need not exist yet, and in a replay it is a temporary copy. It is empty
// for a user with no home folder.
std::string writtenFolder();

// Where the game's saves are at this moment. Unlike `folder`, it makes, brings in and says nothing, and is empty if
// there can be no saves yet.
std::string peekFolder();
// As `folder`, for a caller that is about to write there.
std::string claimFolder();

// What a person would call the game: the name of its script, or of the nearest folder with a telling name.
std::string labelOf(const Game& game);

// The identity to pack the game with. It writes nothing.
Identity identityToShip(const Game& game);
// Makes sure that every later release has that identity. Gives the file that it wrote to the game's folder, if any.
std::optional<std::string> keepIdentity(const Game& game);

// Writes a new identity for the game that will be at `destination` into its `draft`.
void identifyNewGame(const std::string& draft, const std::string& destination);

}  // namespace corsac::storage
