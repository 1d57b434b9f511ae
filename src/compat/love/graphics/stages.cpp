#include "love/graphics/stages.hpp"

#include "base/embedded.hpp"
#include "love/graphics/resources.hpp"

namespace corsac {
std::span<const EmbeddedFile> loveStageCode();
std::span<const EmbeddedFile> lovePreludes();
}  // namespace corsac

namespace corsac::love {

namespace {

gfx::Program builtInProgram(const std::string& vertex, const std::string& fragment) {
    const auto codeOf = [](const std::string& name) {
        const std::string_view bytes = findEmbedded(loveStageCode(), name + ".spv")->bytes;
        return std::span(reinterpret_cast<const std::uint32_t*>(bytes.data()), bytes.size() / 4);
    };
    return gfx::Program({fragment, codeOf(vertex), codeOf(fragment)});
}

}  // namespace

Stages::Stages()
    : one(builtInProgram("plain.vert", "one.frag")), few(builtInProgram("plain.vert", "few.frag")),
      many(builtInProgram("plain.vert", "many.frag")), layers(builtInProgram("plain.vert", "layers.frag")),
      show(builtInProgram("show.vert", "show.frag")) {}

std::string_view shaderPrelude(std::string_view name) { return findEmbedded(lovePreludes(), name)->bytes; }

}  // namespace corsac::love
