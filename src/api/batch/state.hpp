#pragma once

#include "frame/retained/chunks.hpp"
#include "frame/retained/contents.hpp"

#include <corsac/batch.hpp>

namespace corsac::api {

// The things that some of a batch's parts need, each with a note about it.
template <class Thing, class Note>
class Needs {
public:
    struct Entry {
        int users = 0;
        Note note{};
    };

    Note& add(const std::shared_ptr<Thing>& thing) {
        Entry& entry = entries_[thing];
        ++entry.users;
        return entry.note;
    }
    void remove(const std::shared_ptr<Thing>& thing) {
        if (const auto entry = entries_.find(thing); --entry->second.users == 0) entries_.erase(entry);
    }

    auto begin() { return entries_.begin(); }
    auto end() { return entries_.end(); }

private:
    std::map<std::shared_ptr<Thing>, Entry> entries_;
};

// What a corsac::Batch refers to.
struct BatchState {
    struct Slot {
        std::shared_ptr<retained::Part> part;
        draw::uint place = 0;  // in `contents`
    };

    // Null removes the part.
    void setPart(int number, std::shared_ptr<retained::Part> part);
    void clear();
    // The parts as they are now.
    const std::shared_ptr<retained::Contents>& arranged();
    // Points every part at the textures that live reload has moved.
    void followTextures();
    // Counts a font's faces as changed if they are not those that it had.
    void noteFaces(const text::Font& font, std::uint64_t& faces);

    draw::Stamp ownerId = 0;
    BatchOptions options;
    bool isReleased = false;
    bool yDown = false;
    // How many are culled together. A row of 16 tiles is a small share of a window's width, so little is drawn that is
    // out of sight. A kit that records in compact squares can take more, which are quicker to cull.
    draw::uint quadsInSpan = 16;

    std::map<int, Slot> parts;
    std::shared_ptr<retained::Contents> contents;  // null if it has to be arranged again
    std::vector<std::weak_ptr<retained::Records>> unsent;
    retained::KindLibrary kindLibrary;
    std::size_t bytes = 0;

    Needs<draw::Surface, draw::Stamp> textures;  // with the id of the storage that every part points into, or 0
    Needs<text::Font, std::uint64_t> fonts;      // with a hash of its faces
    Needs<retained::Kind, bool> kinds;
    int partsWithCalls = 0;
    int partsWithPictures = 0;  // that have an upper side: 2D textures or text
    draw::uint fontEdition = 0;

    // Of the last frame that drew it.
    draw::Stamp frame = 0;
    std::uint64_t framesDrawn = 0;
    std::size_t unsentInFrame = 0;  // how many of `unsent` it has been given
    std::vector<retained::Scale> scales;
};

// Throws unless there is a batch and it has not been released.
BatchState& requireLive(const char* call, const Batch& batch);

}  // namespace corsac::api
