#pragma once

// The file of a recording. docs/replay.md gives its layout.

#include "base/packing.hpp"

namespace corsac::replay {

inline constexpr std::string_view signature = "\x89"
                                              "CorsacRun\r\n";
inline constexpr std::uint32_t version = 2;
inline constexpr std::size_t maxChannels = 256;

// How the recorded game was started.
struct Header {
    std::string game;
    std::vector<std::string> arguments;
    bool headless = false;
    std::optional<Size> size;
};

inline auto fields(Header& header) { return std::tie(header.game, header.arguments, header.headless, header.size); }

struct Entry {
    enum class Kind : std::uint8_t {
        Frame,     // a frame of a run begins
        EndOfRun,  // `run` returns
        End,       // the process ends in good order
        Channel,   // names the next channel
        Value,
        Repeat,  // the channel's last value again
    };

    Kind kind;
    std::size_t channel = 0;  // of a Value or a Repeat
    std::string_view bytes;   // of a Value, or a Channel's name

    bool isMark() const { return kind < Kind::Channel; }
};

void addEntry(Packer& packer, const Entry& entry);
Entry takeEntry(Unpacker& unpacker);

// What a file starts with.
std::string encodeStart(const Header& header);
// What is appended to it, for any number of whole entries.
std::string encodeChunk(std::string_view entries);

struct Recording {
    Header header;
    std::vector<std::string> channels;
    std::string entries;  // all of them well formed
    std::int64_t frames = 0;
    bool complete = false;  // false after a crash or a kill
};

// Safe on any bytes. It drops a torn last chunk, and throws Error with the reason for anything else that is wrong.
Recording parse(std::string_view bytes);
// The same for a header and entries that are out of their chunks, where a fuzzer need not match any checksum.
Recording parseContents(std::string_view header, std::string entries);

}  // namespace corsac::replay
