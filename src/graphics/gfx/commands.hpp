#pragma once

#include "gfx/command_list.hpp"
#include "gfx/device.hpp"

namespace corsac::gfx {

// Records one submission. Commands take effect in order: the barriers between them are worked out. A call that is
// impossible throws, and recording can go on without it.
class Commands {
public:
    explicit Commands(DevicePtr device) : device_(std::move(device)) {}

    void beginPass(Pass pass);
    void endPass();
    // Of the open pass.
    const TargetFormats& targets() const { return targets_; }

    // These need an open pass. A rectangle may reach outside its targets.
    void draw(const DrawCall& call);
    void clearColor(const PixelRect& rect, const Float4& color, int target = 0);
    void clearDepth(const PixelRect& rect, std::optional<float> depth, std::optional<std::uint8_t> stencil = {});

    // These need there to be none.
    void dispatch(const Dispatch& dispatch);
    // The ranges that it writes must not overlap each other, or any that it reads.
    void copy(const Buffer& from, const Buffer& to, std::span<const BufferCopy> ranges);
    // All of `from`, to the start of `to`.
    void copy(const Slice& from, const Slice& to);
    // The buffer holds rows from the top, and layer after layer. They start `rowTexels` apart, or with 0 have no gaps.
    void copy(const Slice& from, const Texture& to, const Region& region, int rowTexels = 0);
    void copy(const Texture& from, const Region& region, const Slice& to, int rowTexels = 0);
    // With `scaling`, the regions may differ in size, and the textures in format.
    void copy(const Texture& from, const Region& source, const Texture& to, const Region& destination,
              std::optional<Filter> scaling = {});
    // Fills every other mip level from the first.
    void makeMipmaps(const Texture& texture);
    // Sets every texel to zero.
    void clear(const Texture& texture);

    // Notes when the GPU has finished all that comes before, and gives the place of that in `timings`.
    std::uint32_t timestamp();
    std::shared_ptr<const Timings> timings() const { return list_.timings; }

    // Throws as `draw` would in a pass with those formats, which draws into the textures of `pass`, but does not look
    // at the viewport. It drops all that was recorded, so it is for an object that is never submitted.
    void check(DrawCall call, const TargetFormats& targets, Pass pass);

    // For a backend: ends any open pass, and finds the barriers.
    CommandList& finish();
    // For a backend: lets go of all that was recorded.
    void reset();

private:
    // What the commands of the open step have set, so that a draw call adds only what differs.
    struct Current {
        Pipeline* pipeline = nullptr;
        std::optional<RenderState> state;
        command::SetArea area{};
        std::array<const BindingsState*, maxSets> bindings{};
        std::optional<std::uint32_t> pushed;  // in CommandList::pushed
        std::array<command::SetVertices, maxVertexBuffers> vertices{};
        command::SetIndices indices{};
    };

    void requirePass(const char* doing, bool open = true) const;
    void startStep(bool runsShaders);
    void use(const Texture& texture, Access access, const Region& region, bool overwrites);
    void use(const Buffer& buffer, Access access, std::uint64_t first, std::uint64_t end);
    template <class Handle>
    void read(const Handle& handle);
    void copyTexels(bool toTexture, const Texture& texture, const Region& region, const Slice& slice, int rowTexels);

    void setProgram(const Program& program, const PipelineKey& key, const std::array<Bindings, maxSets>& bindings,
                    const PushConstants& push);
    void setBindings(std::uint32_t set, const Bindings& bindings);
    std::uint32_t addSet(std::uint32_t set, const Bindings& bindings);
    void useSet(std::span<const Slot> slots, const BoundSet& set);
    const Texture& blankFor(const Slot& slot);
    bool setArea(const DrawCall& call);
    void setVertices(const DrawCall& call);
    void setIndices(const DrawCall& call);

    DevicePtr device_;
    CommandList list_;
    Stamp listStamp_ = newStamp(), stepStamp_ = 0;
    bool inPass_ = false;
    TargetFormats targets_;
    Size size_;
    Current current_;
    std::vector<Texture> blanks_;  // what slots with no texture read
};

}  // namespace corsac::gfx
