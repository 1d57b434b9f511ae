#include "render/programs.hpp"

#include "base/embedded.hpp"

namespace corsac {
std::span<const EmbeddedFile> compiledShaders();
}

namespace corsac::render {

namespace {

SurfacePrograms::Code codeOf(std::string_view name) {
    const std::string_view bytes = findEmbedded(compiledShaders(), std::string(name) + ".spv")->bytes;
    return {reinterpret_cast<const std::uint32_t*>(bytes.data()), bytes.size() / 4};
}

}  // namespace

const gfx::Program& SurfacePrograms::get(bool isQuads, bool shades) {
    gfx::Program& program = made_[isQuads][shades];
    if (!program) program = gfx::Program({name_, vertex_[isQuads], shades ? fragment_ : Code()});
    return program;
}

std::shared_ptr<Programs> Programs::shared() {
    static std::weak_ptr<Programs> current;
    auto programs = current.lock();
    if (!programs) current = programs = std::make_shared<Programs>();
    return programs;
}

Programs::Programs()
    : plain("surface.frag", codeOf("quad.vert"), codeOf("mesh.vert"), codeOf("surface.frag")),
      terrain("terrain.frag", {}, codeOf("terrain.vert"), codeOf("terrain.frag")) {}

const gfx::Program& Programs::named(std::string_view vertex, std::string_view last) {
    gfx::Program& program = named_[last];
    if (program) return program;
    if (vertex.empty()) return program = gfx::Program({.name = std::string(last), .compute = codeOf(last)});
    return program = gfx::Program({std::string(last), codeOf(vertex), codeOf(last)});
}

SurfacePrograms& Programs::of(const draw::Program& shader) {
    if (!shader.pipelines)
        shader.pipelines =
            std::make_shared<SurfacePrograms>(shader.path, shader.quadVertex, shader.meshVertex, shader.fragment);
    return *static_cast<SurfacePrograms*>(shader.pipelines.get());
}

const gfx::Program& Programs::postOf(const draw::Program& shader) {
    if (!shader.postPipelines)
        shader.postPipelines =
            std::make_shared<gfx::Program>(gfx::ProgramOptions{shader.path, codeOf("screen.vert"), shader.post});
    return *static_cast<gfx::Program*>(shader.postPipelines.get());
}

}  // namespace corsac::render
