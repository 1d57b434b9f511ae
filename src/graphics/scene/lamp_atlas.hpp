#pragma once

#include "scene/sphere_sight.hpp"
#include "scene/uniforms.hpp"

#include <corsac/gfx/resources.hpp>

namespace corsac::render {

// Shares out the shadow maps of a view's point and spot lights among square pages, within a budget.
//
// A lamp's importance is its size in the picture. Its resolution and the strength of its shadow follow that without
// steps, and nothing is kept from frame to frame. Tiles do come in powers of two, so that edges do not crawl, but the
// filter is as wide as the resolution asks, whatever the tile.
class LampAtlas {
public:
    // The lamps after the first `fullLamps` have fainter shadows, down to none after `mostLamps`.
    static constexpr std::size_t fullLamps = 24, mostLamps = 32;

    // A lamp that casts shadows in sight.
    struct Caster {
        std::size_t index;  // for View::lamp
        Sphere reach;
        LampShadowRecord record;
    };
    // One map: that of a spot light, or a side of a cube.
    struct Face {
        std::size_t caster;
        std::size_t side;      // in LampShadowRecord::tiles
        draw::Matrix culling;  // as Optics::toClip
        draw::Matrix toMap;    // to depth that runs from 1 at the clearance to 0 at infinity
        gfx::PixelRect tile;
        int page;
    };

    // `height` is that of the picture, in pixels.
    void plan(const draw::View& view, const draw::Optics& optics, double height);

    std::span<const Caster> casters() const { return casters_; }
    // In the order of their pages.
    std::span<const Face> faces() const { return faces_; }
    int pageSide() const { return pageSide_; }
    // More than the faces need, so that it seldom changes.
    int pageCount() const { return pageCount_; }
    gfx::Format format() const { return format_; }
    // Null for a lamp with none.
    const LampShadowRecord* shadowOf(std::size_t lamp) const;

private:
    struct Candidate {
        std::size_t index;
        Sphere reach;
        double presence;    // 1 if it is in sight, and 0 from its own radius away
        double importance;  // that times its radius in pixels
        double wanted;      // texels along a side of a map, so that one is as large as a pixel
        double most;
        int faceCount;

        double resolution(double share) const;
    };

    void findCandidates(const draw::View& view, const draw::Optics& optics, const SphereSight& sight, double height);
    double affordableShare() const;
    // Gives the side of its tiles.
    int addCaster(const draw::Lamp& lamp, const Candidate& candidate, double resolution, double strength,
                  const draw::Optics& optics, const SphereSight& sight);
    void pack(double texels);

    std::vector<Candidate> candidates_;
    std::vector<Caster> casters_;
    std::vector<Face> faces_;
    int pageSide_ = 0, pageCount_ = 0;
    gfx::Format format_ = gfx::Format::Depth32f;
};

}  // namespace corsac::render
