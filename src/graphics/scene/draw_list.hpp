#pragma once

#include "frame/optics.hpp"
#include "scene/mesh_store.hpp"
#include "scene/uniforms.hpp"

namespace corsac::render {

class Frustum;
class TriangleOrder;

// How a sorted instance is drawn so that only its opaque texels write depth. Each way takes two passes.
enum class Layering : std::uint8_t {
    None,        // all of it writes depth
    DepthFirst,  // the depth of those texels, and then every colour in order
    OpaqueFirst  // those texels and then the rest, for triangles that may overlap in any order
};

// A draw with any of these cannot go into a G-buffer. Lines and fringes are not lit where they show.
inline constexpr std::uint32_t undeferredUses =
    draw::useBlending | draw::useBlendModes | draw::useBeams | draw::useFringes;

// Culls a run of instances, groups them by mesh where their order does not show, and lists the draws.
class DrawList {
public:
    // Which translucent instances are put off, to be drawn from back to front.
    enum class Sorted : std::uint8_t { None, ModelParts, All };
    static bool isAmong(Sorted sorted, const draw::Placed::Appearance& appearance) {
        return sorted == Sorted::All ? appearance.uses & draw::useBlending
                                     : sorted == Sorted::ModelParts && appearance.style & draw::styleSorted;
    }

    struct Options {
        draw::Matrix toClip;
        Vec3 origin;
        std::span<const draw::HalfSpace> within;  // up to 16 more limits on what is drawn
        draw::Curvature curvature;
        bool regroups = false;    // depth decides what shows, so opaque instances may change places
        bool depthOnly = false;   // as for a shadow: nothing keeps its place, and added light casts none
        bool cullsFaces = false;  // those that cannot show, at the back of closed meshes
        // The faces that the game leaves out of a mesh that is not mirrored, by their winding in the picture.
        gfx::Cull cull = gfx::Cull::None;
        gfx::Cull backFaces = gfx::Cull::None;  // likewise, those that a one-sided mesh leaves out if the game does not
        bool readsMaps = false;                 // those of materials, as a physical view does
        bool custom = false;                    // a game's shader runs, and may read any texture
        float margin = 0;                       // how far it may move vertices
        // For each of the frame's instances, which values of its uniforms it has. It is empty if they are all the same.
        std::span<const std::uint32_t> valueSets;

        bool fromCamera = false;  // with depthOnly: it is the depth of what is opaque in the picture
        // If it is not empty, it has a mask for each of the frame's instances, and only those with `lampBit` are drawn.
        std::span<const std::uint32_t> lampMasks;
        std::uint32_t lampBit = 0;
        Sorted leavesOut = Sorted::None;
        bool leavesOutCutouts = false;
        // These two are for instances that are given in order.
        Layering layering = Layering::None;
        TriangleOrder* triangles = nullptr;  // makes the indices of each, in place of the arena's
    };

    // What one indirect call draws.
    struct Run {
        std::uint32_t firstCommand = 0, commandCount = 0;
        std::uint32_t uses = 0;
        const draw::VertexFormat* format = nullptr;
        draw::Storage* own = nullptr;
        draw::Storage* ownEmissive = nullptr;
        std::uint32_t maps = 0;  // as in draw::Part
        gfx::Cull cull = gfx::Cull::None;
        std::uint64_t indexCount = 0;
    };

    // Writes the records of the visible instances to `out`, which has room for all, and gives their count.
    std::uint32_t build(const draw::Frame& frame, std::span<const PartPlace> places, std::uint32_t first,
                        std::uint32_t end, const Options& options, InstanceRecord* out);

    // Likewise for just these instances, in this order.
    std::uint32_t build(const draw::Frame& frame, std::span<const PartPlace> places,
                        std::span<const std::uint32_t> order, const Options& options, InstanceRecord* out);

    // Instances of a retained batch that are in sight, and whose records are on the GPU already.
    struct Kept {
        draw::Placed::Appearance appearance;
        std::uint32_t place, count;
        float depth;
        bool isMirrored, clearOfNear;
    };
    static constexpr std::uint32_t mostKept = 4096;
    // Lists the draws of at most that many of those instead, and gives the count of their instances.
    std::uint32_t build(const draw::Frame& frame, std::span<const PartPlace> places, std::span<const Kept> kept,
                        const Options& options);

    std::span<const gfx::IndexedIndirectDraw> commands() const { return commands_; }
    std::span<const Run> runs() const { return runs_; }

private:
    // Records of a group that were written as they were culled.
    struct Early {
        std::uint32_t place, count;
        std::uint32_t after;  // this many of the group's other records
    };
    // The instances of one part that are drawn together.
    struct Group {
        std::uint32_t key = 0;  // twice the part, plus one if it is mirrored and has faces culled, or without that if
                                // its back faces cannot show
        std::uint32_t count = 0, uses = 0;
        std::uint32_t unwritten = 0, next = 0;  // the count of those that are not early, and the place for the next
        float depth = 0;
        std::vector<Early> early;
    };
    // Groups are drawn in this order.
    struct Rank {
        std::uint32_t pipeline;     // its lowest bit is that of the key, where that leads to culling
        std::uint32_t vertexBytes;  // of a format of its own
        draw::Stamp texture;
        std::uint32_t maps;
        float depth;
        std::uint32_t group;
        friend auto operator<=>(const Rank&, const Rank&) = default;
    };
    // Visible instances that follow each other and are drawn alike.
    struct Span {
        std::uint32_t first, count;
        std::uint32_t key, uses;  // as in Group
        float depth;
        std::uint32_t place;  // of its first record
        bool keepsPlace;
        bool written = false;  // then its instances need not follow each other
    };
    // A share of the instances that one worker takes at a time.
    using Chunk = std::vector<Span>;

    // How this pass treats instances of one appearance.
    struct Treatment {
        bool isDrawn;
        std::uint32_t uses;
        bool keepsPlace, mayBeSolid, gameCulls;
    };

    void start(const draw::Frame& frame, std::span<const PartPlace> places, const Options& options);
    Treatment treatmentOf(const draw::Placed::Appearance& appearance) const;
    void cull(const Frustum& frustum, std::uint32_t first, std::uint32_t end, Chunk& spans) const;
    // Goes as far as the instances are drawn like the first, and gives where it stopped.
    std::uint32_t cullAlike(const Frustum& frustum, std::uint32_t first, std::uint32_t end, Chunk& spans) const;
    void writeIfAlike(Chunk& spans);
    void add(Span& span);
    void flushGroups();
    void addInPlace(Span& span);
    void addWithOwnIndices(Span& span);
    gfx::Cull cullOf(const draw::Part& part) const;
    gfx::Cull cullOf(std::uint32_t key, std::uint32_t uses, bool hidesBack) const;
    void addGroup(Group& group, bool hidesBack);
    // Makes the last run one that can draw these instances, and gives the count of indices that each has.
    std::uint32_t joinRun(std::uint32_t partIndex, std::uint32_t count, std::uint32_t uses, gfx::Cull cull);
    void addCommand(std::uint32_t partIndex, std::uint32_t indexCount, std::uint32_t place, std::uint32_t count);
    void write(const Span& span) const;

    const draw::Frame* frame_ = nullptr;
    std::span<const PartPlace> places_;
    Options options_;
    InstanceRecord* out_ = nullptr;
    std::uint32_t written_ = 0, lastPart_ = 0;

    std::vector<std::uint32_t> groupOfKey_;  // from 1; 0 for none
    std::vector<Group> groups_;
    std::vector<Rank> order_;
    std::vector<Chunk> chunks_;
    std::vector<const Chunk*> unwritten_;
    std::vector<Span*> members_;
    std::vector<Span*> flats_;  // to be drawn after the groups, in this order
    std::vector<gfx::IndexedIndirectDraw> commands_;
    std::vector<Run> runs_;
};

}  // namespace corsac::render
