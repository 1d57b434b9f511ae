#pragma once

#include <corsac/value.hpp>

#include <optional>
#include <string>
#include <vector>

/// Saves, kept as NAME.json in the game's own folder under the user's data folder. A name is 1 to 128 bytes, does not
/// start or end with a dot or a space, and has no control character and none of / \ : * ? " < > |
namespace corsac::storage {

inline constexpr int maxDepth = 100;                 ///< of tables in tables
inline constexpr std::size_t maxValues = 2'000'000;  ///< in one save
inline constexpr std::size_t maxBytes = 64 << 20;    ///< of one file

/// `data` is a table. Once this returns it is on the disk; if it throws or is killed, the earlier save is whole.
void save(const std::string& name, const Value& data);
/// Nothing if there is no such save. A damaged or newer file is an error, and is left as it is.
std::optional<Value> load(const std::string& name);
/// This, `remove` and `list` see the saves of terrains too.
bool exists(const std::string& name);
/// Removes both the table and the terrain of that name. False if there was neither.
bool remove(const std::string& name);
/// The names, sorted by their bytes.
std::vector<std::string> list();

/// Names the game's folder, by the rules for a save's name. Without it, each game has a folder of its own.
void setIdentity(const std::string& identity);
std::string identity();
/// Absolute. It is made by the first save.
std::string folder();

/// From now on, keeps saves in a new, empty folder that goes at exit or at the next call, and forgets the identity.
/// `corsac test` does so before each file.
void useTemporaryFolder();

}  // namespace corsac::storage
