#include "replay/format.hpp"

#include "base/fail.hpp"

#include <corsac/window.hpp>

#include <zlib.h>

#include <algorithm>

namespace corsac::replay {

namespace {

using Kind = Entry::Kind;

constexpr auto firstValueTag = static_cast<std::uint64_t>(Kind::Value);
constexpr const char* getAnother = "get another copy, or record it again";

std::uint64_t checksum(std::string_view bytes) {
    return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

// Nothing if the file ends inside the chunk. The size has a checksum of its own, so that damage to it is not taken
// for that. A power cut may leave zeros in place of what was last written.
std::optional<std::string_view> takeChunk(Unpacker& file, std::size_t fileSize) {
    const std::string_view start = file.rest();
    const std::uint64_t size = file.takeFixed(4), sizeSum = file.takeFixed(4), sum = file.takeFixed(4);
    if (file.failed() || start.find_first_not_of('\0') == std::string_view::npos) return std::nullopt;
    if (sizeSum == checksum(start.substr(0, 4))) {
        const std::string_view contents = file.takeBytes(size);
        if (file.failed()) return std::nullopt;
        if (sum == checksum(contents)) return contents;
    }
    fail("it is damaged: the checksum at byte {} does not match; {}", fileSize - start.size(), getAnother);
}

bool isUsable(const Header& header) {
    const Size size = header.size.value_or(Size{1, 1});
    return std::min(size.width, size.height) >= 1 && std::max(size.width, size.height) <= Window::maxSize;
}

void checkEntries(Recording& recording) {
    std::vector<bool> hasValue;
    for (Unpacker entries(recording.entries); !entries.rest().empty();) {
        const Entry entry = takeEntry(entries);
        bool fits = !entries.failed() && !recording.complete;
        switch (entry.kind) {
        case Kind::Frame: ++recording.frames; break;
        case Kind::EndOfRun: break;
        case Kind::End: recording.complete = true; break;
        case Kind::Channel:
            fits &= hasValue.size() < maxChannels;
            recording.channels.emplace_back(entry.bytes);
            hasValue.push_back(false);
            break;
        case Kind::Value:
        case Kind::Repeat:
            fits &= entry.channel < hasValue.size() && (entry.kind == Kind::Value || hasValue[entry.channel]);
            if (fits) hasValue[entry.channel] = true;
            break;
        }
        if (!fits) fail("it is damaged: an entry after {} frames makes no sense; {}", recording.frames, getAnother);
    }
}

}  // namespace

void addEntry(Packer& packer, const Entry& entry) {
    packer.addCount(static_cast<std::uint64_t>(entry.kind) + 2 * entry.channel);
    if (entry.kind == Kind::Channel || entry.kind == Kind::Value) packer.add(entry.bytes);
}

Entry takeEntry(Unpacker& unpacker) {
    const std::uint64_t tag = unpacker.takeCount();
    const std::uint64_t channel = tag < firstValueTag ? 0 : (tag - firstValueTag) / 2;
    Entry entry{.kind = static_cast<Kind>(tag - 2 * channel), .channel = channel};
    if (entry.kind == Kind::Channel || entry.kind == Kind::Value) unpacker.take(entry.bytes);
    return entry;
}

std::string encodeStart(const Header& header) {
    Packer start{std::string(signature)};
    start.addFixed(version, 4);
    return start.bytes + encodeChunk(packed(header));
}

std::string encodeChunk(std::string_view entries) {
    Packer chunk;
    chunk.addFixed(entries.size(), 4);
    chunk.addFixed(checksum(chunk.bytes), 4);
    chunk.addFixed(checksum(entries), 4);
    chunk.bytes += entries;
    return std::move(chunk.bytes);
}

Recording parse(std::string_view bytes) {
    if (bytes.empty()) fail("it is empty; {}", getAnother);
    if (!signature.starts_with(bytes.substr(0, signature.size())))
        fail("it is not a recording; name a file that --record wrote");
    Unpacker file(bytes);
    file.takeBytes(signature.size());
    const std::uint64_t found = file.takeFixed(4);
    if (found > version)
        fail("it is in version {} of the format, and this Corsac reads up to {}; use a newer Corsac", found, version);
    if (found == 0 && !file.failed()) fail("it is damaged: its version is 0; {}", getAnother);
    const std::optional<std::string_view> header = takeChunk(file, bytes.size());
    if (!header) fail("it is cut short inside its header, after {} bytes; {}", bytes.size(), getAnother);

    std::string entries;
    while (const std::optional<std::string_view> chunk = takeChunk(file, bytes.size())) entries += *chunk;
    return parseContents(*header, std::move(entries));
}

Recording parseContents(std::string_view header, std::string entries) {
    std::optional<Header> read = unpacked<Header>(header);
    if (!read || !isUsable(*read)) fail("it is damaged: its header makes no sense; {}", getAnother);
    Recording recording{.header = std::move(*read), .entries = std::move(entries)};
    checkEntries(recording);
    return recording;
}

}  // namespace corsac::replay
