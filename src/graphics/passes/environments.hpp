#pragma once

#include "frame/physical.hpp"
#include "gfx/commands.hpp"

#include <list>

namespace corsac::draw {
struct Frame;
}

namespace corsac::render {

struct Stores;

// The cube maps through which a sky, a panorama or an ambient map lights physical views. They are made again only when
// that has changed enough to show.
class Environments {
public:
    static constexpr gfx::Sampler panoramaSampler{.wrapU = gfx::Wrap::Repeat};

    struct Maps {
        gfx::Texture mirrored;  // each level is for a greater roughness
        gfx::Texture diffuse;
        gfx::Texture panorama;  // if there is one
    };

    // Makes what the frame needs. Call it once in a submission, outside a pass, and after LookStore::prepare.
    void prepare(Stores& stores, gfx::Commands& commands, const draw::Frame& frame);
    // Null for a view of that frame that has no surroundings.
    const Maps* of(std::uint32_t view) const { return view < ofView_.size() ? ofView_[view] : nullptr; }

private:
    // All that the maps depend on.
    struct Source {
        std::uint32_t kind = 0;
        draw::Stamp id = 0;
        std::vector<float> numbers;

        bool isLike(const Source& other) const;
    };
    struct Entry : Maps {
        Source source;
        gfx::Texture captured;  // kept only for what may change
        std::weak_ptr<const draw::PanoramaImage> image;
        int idleFrames = 0;
    };

    static Source sourceOf(const draw::SceneLighting& lighting);
    static void fill(Stores& stores, gfx::Commands& commands, const draw::Frame& frame, std::uint32_t view,
                     std::uint32_t kind, Entry& entry);

    std::list<Entry> entries_;
    std::vector<const Maps*> ofView_;
};

}  // namespace corsac::render
