#pragma once

#include "scene/draw_list.hpp"

#include <functional>

namespace corsac::render {

// Holds the translucent instances that a section has put off, and gives them back from the furthest to the nearest.
//
// A view that sorts puts off all of them until its section ends. Any other puts off only the parts of models, and only
// until something else blends, since the game has chosen the order of that.
class TranslucentOrder {
public:
    void start(const draw::Frame& frame, const draw::View& view, const draw::Optics& optics);

    // Which of the batch's instances are put off. With nothing, it is all of them.
    std::optional<DrawList::Sorted> choiceFor(const draw::Batch& batch) const;
    // Whether what waits must be drawn before a batch from which none are.
    bool mustPrecede(const draw::Batch& batch) const;
    // Puts off the batch's chosen instances from `first` on. It stops before one that what waits must precede, and
    // gives that place, or else the batch's end.
    std::uint32_t gather(const draw::Batch& batch, std::uint32_t first);
    std::size_t waiting() const { return items_.size(); }

    // Instances that follow each other in the order, and are drawn alike.
    struct Run {
        const draw::Batch& batch;
        std::span<const std::uint32_t> instances;
        Layering layering;
        std::size_t sortedIndices;  // how many they have, if their triangles are to be sorted, or else 0
    };
    using Drawer = std::function<void(const Run&)>;
    // Draws those that wait, but for the first `kept`.
    void flush(std::size_t kept, const Drawer& drawer);

private:
    struct Item {
        double depth;
        const draw::Batch* batch;
        std::uint32_t instance;
        Layering layering;
        std::uint32_t sortedIndices = 0;
    };

    void chooseTriangleSorts(std::span<Item> items);

    const draw::Frame* frame_ = nullptr;
    bool sortsAll_ = false;
    std::uint32_t firstSorted_ = 0;
    std::uint32_t indicesLeft_ = 0;  // of those that a section may sort
    draw::Optics optics_;
    std::vector<Item> items_;
    std::vector<std::uint32_t> run_;
};

}  // namespace corsac::render
