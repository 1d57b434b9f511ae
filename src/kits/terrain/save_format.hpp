#pragma once

// The bytes of a file of edits. docs/terrain.md gives the layout.

#include "terrain/world.hpp"

namespace corsac::terrain {

struct SavedEdits {
    std::int64_t seed = 0;
    int size = 0;
    // See World::groundUnder. Version 1 has neither.
    std::optional<std::uint64_t> groundUnder;
    std::uint32_t groundAround = 0;
    std::vector<std::string> materials;  // the slabs' numbers count in these
    Edits edits;
};

std::string encodeEdits(const World& world);
// Throws storage::NewerFormat, or an Error that says what is damaged.
SavedEdits decodeEdits(std::string_view bytes);
// Version 1 records no ground. But a dig or a build leaves the corners at its rim where they were, so this tells
// whether the edits look to have been made on other ground. Blocks that were set one by one may look so too.
bool looksMisplaced(const World& world, const SavedEdits& saved);
// Throws if the edits were made in another world.
GroundedEdits editsFor(const std::string& call, const World& world, SavedEdits saved, const LoadOptions& options = {});

}  // namespace corsac::terrain
