#pragma once

// Writes to a LÖVE game's save folder. A replay gets the recorded results, and changes nothing there. A `problem` is in
// LÖVE's words, and is nothing if all went well.

#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace corsac::love::filesystem {

// Each gives the problem. If `write` fails or is killed, the old file is whole. Neither waits for the disk.
std::optional<std::string> write(const std::string& path, std::string_view bytes);
std::optional<std::string> append(const std::string& path, std::string_view bytes);

bool createDirectory(const std::string& path);
// A file or an empty folder.
bool remove(const std::string& path);

// A file that is open for writing.
class Output {
public:
    Output(const std::string& path, bool appends);

    const std::optional<std::string>& problem() const { return problem_; }
    // When it was opened.
    std::uint64_t size() const { return size_; }

    bool write(std::string_view bytes, bool flushes);
    bool seek(std::int64_t position);
    bool close();

private:
    std::shared_ptr<std::FILE> file_;
    std::optional<std::string> problem_;
    std::uint64_t size_ = 0;
};

}  // namespace corsac::love::filesystem
