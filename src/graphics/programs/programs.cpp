#include "programs/programs.hpp"

#include "glsl/compile.hpp"
#include "glsl/value_sets.hpp"

namespace corsac {
std::span<const EmbeddedFile> compiledShaders();
}

namespace corsac::render {

namespace {

using Code = std::span<const std::uint32_t>;

Code codeOf(std::string_view name, std::span<const EmbeddedFile> files = {}) {
    const std::string_view bytes =
        findEmbedded(files.empty() ? compiledShaders() : files, std::string(name) + ".spv")->bytes;
    return {reinterpret_cast<const std::uint32_t*>(bytes.data()), bytes.size() / 4};
}

}  // namespace

std::shared_ptr<Programs> Programs::shared() {
    static std::weak_ptr<Programs> current;
    auto programs = current.lock();
    if (!programs) current = programs = std::make_shared<Programs>();
    return programs;
}

const gfx::Program& Programs::named(std::string_view vertex, std::string_view last) {
    gfx::Program& program = named_[last];
    if (program) return program;
    if (vertex.empty()) return program = gfx::Program({.name = std::string(last), .compute = codeOf(last)});
    return program = gfx::Program({std::string(last), codeOf(vertex), codeOf(last)});
}

Programs::Made& Programs::madeOf(const draw::Program& shader) {
    if (!shader.pipelines) shader.pipelines = std::make_shared<Made>();
    return *static_cast<Made*>(shader.pipelines.get());
}

const gfx::Program& Programs::of(const draw::Stages& stages, const draw::Program* shader, bool shades,
                                 std::uint32_t valueSets) {
    gfx::Program& program = (shader ? madeOf(*shader) : plain_)[{&stages, shades, valueSets}];
    if (program) return program;
    const auto code = [&](std::string_view stage) {
        const Code words = shader ? Code(glsl::stageOf(*shader, stage, stages.sources)) : codeOf(stage, stages.code);
        return valueSets ? glsl::withValueSets(words, shader->blockBytes, valueSets)
                         : draw::Spirv(words.begin(), words.end());
    };
    return program = gfx::Program({shader ? shader->path : std::string(stages.fragment), code(stages.vertex),
                                   shades ? code(stages.fragment) : draw::Spirv()});
}

const gfx::Program& Programs::postOf(const draw::Program& shader) {
    gfx::Program& program = madeOf(shader)[{&postStages, true, 0}];
    if (program) return program;
    return program = gfx::Program({shader.path, codeOf(postStages.vertex), glsl::stageOf(shader, postStages.fragment)});
}

}  // namespace corsac::render
