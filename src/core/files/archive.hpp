#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::files {

// A zip file to read from. Making one checks its whole index, and a file's bytes are checked when they are read. Every
// error starts with the archive's name. Safe on any thread.
class Archive {
public:
    static constexpr std::size_t maxFiles = 65'000, maxPathBytes = 1024;
    static constexpr std::uint64_t maxFileBytes = std::uint64_t{1} << 30;
    // The files may add up to this many times the archive's size, and 16 MiB more.
    static constexpr std::uint64_t maxExpansion = 100;

    // Other programs write "\" for "/", "./" in front of a path, or an executable in front of the whole archive. A
    // packed game has none of those.
    enum class Maker : std::uint8_t { Corsac, Anyone };

    // `bytes` must last as long as this does, which `owner` can see to.
    Archive(std::string_view bytes, std::string name, std::shared_ptr<const void> owner = {},
            Maker maker = Maker::Corsac);

    // Maps the file into memory.
    static Archive open(const std::string& path, Maker maker = Maker::Corsac);

    // Whether an archive may hold this path: relative, with "/" between names, none of which is empty, "." or "..".
    static bool allows(std::string_view path);

    const std::string& name() const { return name_; }
    bool has(const std::string& path) const { return entries_.contains(path); }
    bool hasFolder(const std::string& folder) const;
    std::vector<std::string> paths() const;

    // The files and folders directly in `folder`, which is empty for the top.
    std::vector<std::string> namesIn(const std::string& folder) const;

    // Of a file once it is unpacked.
    std::uint64_t size(const std::string& path) const { return entry(path).size; }
    std::uint32_t checksum(const std::string& path) const { return entry(path).checksum; }
    // In seconds since 1970. A zip keeps local time, so it depends on the time zone.
    std::int64_t modified(const std::string& path) const;
    std::string read(const std::string& path) const;

    // A file of this archive that is an archive itself.
    Archive inner(const std::string& path) const;

private:
    class Cursor;

    struct Entry {
        std::uint64_t place = 0, number = 0;  // of its record in the index
        std::uint64_t size = 0;
        std::uint32_t checksum = 0, dosTime = 0;
        bool compressed = false;
    };

    void readIndex(Maker maker);
    const Entry& entry(const std::string& path) const;
    [[noreturn]] void refuseAsDamaged(const std::string& cause) const;

    std::string_view bytes_;
    std::string name_;
    std::shared_ptr<const void> owner_;
    std::map<std::string, Entry> entries_;
    std::set<std::string> folders_;  // that have records of their own, as empty ones need. Each ends in "/"
};

}  // namespace corsac::files
