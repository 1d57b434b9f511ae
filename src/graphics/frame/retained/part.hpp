#pragma once

// One recording of a retained batch, as plain data. See docs/batches.md.

#include "frame/retained/box_tree.hpp"
#include "frame/retained/records.hpp"

#include <functional>

namespace corsac::text {
class Font;
}

namespace corsac::retained {

// A game's shader or material, and a copy with the values that it had.
struct Shader {
    std::shared_ptr<draw::ShaderState> original, copy;
};

// What was set for a stretch of a recording, and cannot change within a draw call.
struct Setting {
    bool isQuads = true;
    draw::BatchState state;  // its clip is in the batch's coordinates
    Shader shader;

    friend bool operator==(const Setting& a, const Setting& b);
};

// Spans that follow each other and share a setting. One whose masking is Restart has none.
struct Stretch {
    Setting setting;
    uint uses = 0;
    uint first = 0, end = 0;
};

// Records that follow each other, and are culled together.
struct Span {
    uint first = 0, end = 0;
    int item = -1;  // of instances, in Part::chunks; of quads, in Part::calls if a call made them
};

// How closely what a call draws depends on the size of a pixel, from least to most.
enum class Fit : std::uint8_t { PathRecords, Triangles, Text };

// Of what is not text.
Fit fitOf(std::span<const draw::Quad> quads);

// How large the pixels are that a batch is drawn into, as far as text and paths care.
struct Scale {
    enum class Pose : std::uint8_t { Upright, Turned, In3D };

    Pose pose = Pose::Upright;
    Vec2 pixels{1, 1};           // to a unit along each axis; they are equal unless it is upright
    bool hardEdges = false;      // under the replace blend
    bool movesVertices = false;  // the current shader does
    uint fontEdition = 0;        // grows when the faces of one of the batch's fonts change

    // Whether what was drawn at this one looks right at the other.
    bool suits(const Scale& other, Fit fit) const;
};

// Rounds as text does.
inline Vec2 nearestPixel(Vec2 pixel) {
    return {std::floor(pixel.x + 0.5 + 0x1p-16), std::floor(pixel.y + 0.5 + 0x1p-16)};
}

// The quads of one Call.
struct Drawn {
    // Text starts on a whole pixel. Both are in the batch's coordinates.
    struct Snap {
        Vec2 start, shift;
    };

    uint first = 0, end = 0;
    std::optional<Snap> snap;
};

// A drawing call whose quads depend on the Scale, with the state that it was made in.
struct Call {
    // It gives the point that it moved to the nearest pixel, if it did so.
    using Function = std::function<std::optional<Vec2>(Draw&)>;

    Function run;
    draw::Affine2 transform;
    uint color = 0;
    Blend blend = Blend::Alpha;
    std::shared_ptr<draw::ShaderState> shader;
    std::shared_ptr<draw::Image> texture;
    std::optional<draw::UvRect> textureRect;
    Drawn drawn;  // in the part's own records
};

// What the calls of one group draw at some Scale.
struct Redrawing {
    Scale scale;
    std::uint64_t usedIn = 0;  // counts the frames that have drawn the batch
    std::shared_ptr<Records> records;
    draw::Affine2 toBatch;
    Fit fit = Fit::Text;
    std::vector<Drawn> calls;
};

// Calls that follow each other, and are drawn again together.
struct CallGroup {
    static constexpr uint size = 32;

    Fit fit = Fit::PathRecords;
    Vec2 start;  // a point near what they draw
    std::vector<Redrawing> redrawings;

    // Null if none suits.
    Redrawing* find(const Scale& scale);
    // The best that there is. Null stands for what the calls drew at first, which was at `recorded`.
    const Redrawing* nearest(const Scale& scale, const Scale& recorded);
};

// What the instances of a chunk share: a mesh, and how its surface looks.
struct Kind {
    draw::Part mesh;  // without its textures
    Paints paints;    // its own, and then any emissive map
    std::vector<draw::Matrix3x4> joints;
    uint style = 0, uses = 0;  // without a paint

    // Points it at the textures that live reload has moved.
    void follow();

    // In the tables of the frame that drew it last.
    draw::Stamp usedIn = 0;
    draw::Placed::Appearance appearance{};
};

// Instances of one kind that lie near each other.
struct Chunk {
    static constexpr uint mostInstances = 1U << draw::chunkShift;

    std::shared_ptr<Kind> kind;
    Vec3 origin;
    bool isMirrored = false;
};

// Once it is recorded, only its records and the redrawings of its groups change.
struct Part {
    std::shared_ptr<Records> records = std::make_shared<Records>();
    std::vector<Stretch> stretches;
    std::vector<Span> spans;
    BoxTree boxes;  // of the spans

    std::vector<Call> calls;
    std::vector<CallGroup> groups;
    Scale scale;  // at which the calls drew into `records`
    std::vector<std::shared_ptr<text::Font>> fonts;

    std::vector<Chunk> chunks;
    std::vector<std::shared_ptr<Kind>> kinds;

    bool hasPictures = false;  // 2D textures or text, which have an upper side
    std::size_t bytes = 0;     // about what it takes, on the GPU too
};

}  // namespace corsac::retained
