#pragma once

#include "frame/retained/part.hpp"

#include <map>

namespace corsac::retained {

// The kinds of one batch. Its parts share them, so that a frame adds each to its tables only once.
class KindLibrary {
public:
    std::shared_ptr<Kind> share(Kind kind);

private:
    std::multimap<const draw::Geometry*, std::weak_ptr<Kind>> kinds_;
    std::size_t sweepAt_ = 64;
};

// Sorts the instances of a recorded frame into the chunks of a part.
class Chunker {
public:
    // `paints` are the frame's. A box is added to `boxes` with each span.
    Chunker(const draw::Frame& frame, const Paints& paints, KindLibrary& library, Part& part, std::vector<Box>& boxes)
        : frame_(frame), paints_(paints), library_(library), part_(part), boxes_(boxes) {}

    // Unless `keepsOrder`, the opaque instances come first, sorted by kind and by place.
    void add(uint first, uint end, bool keepsOrder);

private:
    struct Item {
        Vec3 position;
        uint instance;
        uint group;  // twice the place of its kind in the part, plus one if it is mirrored
    };

    uint placeOfKind(const draw::Placed::Appearance& appearance);
    const Kind& kindOf(const Item& item) const { return *part_.kinds[item.group / 2]; }
    std::vector<bool> findMovable(std::span<const Item> items) const;
    bool isWithinReach(const Item& item, const Vec3& spread) const;
    void addByPlace(std::span<Item> items);
    void addInOrder(std::span<const Item> items);
    void addChunk(std::span<const Item> items);

    const draw::Frame& frame_;
    const Paints& paints_;
    KindLibrary& library_;
    Part& part_;
    std::vector<Box>& boxes_;
    std::map<std::array<uint, 3>, uint> placeOfLook_;  // by the frame's part, style and uses
    std::map<const Kind*, uint> placeOfKind_;
};

}  // namespace corsac::retained
