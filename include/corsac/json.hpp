#pragma once

#include <corsac/value.hpp>

#include <string>
#include <string_view>

/// JSON text to and from the plain data that saves hold too. Safe on any thread.
namespace corsac::json {

using storage::Table;
using storage::Value;

struct DecodeOptions {
    std::string name;      ///< what errors call the text, such as its file
    bool lenient = false;  ///< allows comments, and a comma before a closing bracket
};

struct EncodeOptions {
    int indent = 0;  ///< spaces for each level, up to 16. With none, it is all one line
};

/// An array becomes a table with keys from 1, and null becomes nil. An error gives the line and the column.
Value decode(std::string_view text, const DecodeOptions& options = {});
/// Decodes one of the game's files, as `files::read` finds it.
Value load(const std::string& path, const DecodeOptions& options = {});

/// A table with keys from 1 becomes an array, and one whose keys are strings an object, with its keys sorted.
std::string encode(const Value& value, const EncodeOptions& options = {});
/// An empty table that is encoded as "{}", as one that was decoded from that is. Any other empty one is "[]".
Value object();

}  // namespace corsac::json
