#include "command/stamp.hpp"

#include "base/fail.hpp"

#include <array>
#include <sstream>

namespace corsac {

namespace {

constexpr std::size_t stampBytes = 1024;

// Texts that each end in a zero: a marker, the version, and in a packed game "packed" and the fields of Stamp::Packed.
// It is volatile so that the compiler neither assumes its value nor makes a second copy of the marker.
volatile char embeddedStamp[stampBytes] = "\177The stamp of a Corsac program\0" CORSAC_VERSION;

using StampFields = std::array<std::string, 6>;

StampFields fieldsOf(const std::string& bytes) {
    StampFields fields;
    std::istringstream texts(bytes);
    for (std::string& field : fields) std::getline(texts, field, '\0');
    return fields;
}

StampFields ownFields() {
    std::string bytes(stampBytes, '\0');
    for (std::size_t i = 0; i < stampBytes; ++i) bytes[i] = embeddedStamp[i];
    return fieldsOf(bytes);
}

Stamp stampFrom(const StampFields& fields) {
    if (fields[2].empty()) return {fields[1]};
    return {fields[1], Stamp::Packed{fields[3], fields[4], fields[5]}};
}

}  // namespace

Stamp ownStamp() { return stampFrom(ownFields()); }

std::optional<Stamp> findStamp(std::string_view program) {
    const std::size_t at = program.find(ownFields()[0]);
    if (at == std::string_view::npos || program.size() - at < stampBytes) return std::nullopt;
    return stampFrom(fieldsOf(std::string(program.substr(at, stampBytes))));
}

void stampAsPacked(std::string& program, const Stamp::Packed& packed) {
    const StampFields own = ownFields();
    std::string bytes;
    for (const std::string& field : StampFields{own[0], own[1], "packed", packed.id, packed.formerly, packed.label})
        bytes += field + '\0';
    if (bytes.size() > stampBytes) fail("pack: the game's name and identity are too long; shorten its name");
    bytes.resize(stampBytes);
    program.replace(program.find(own[0]), stampBytes, bytes);
}

}  // namespace corsac
