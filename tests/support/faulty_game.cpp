// A game for tests/lua/tests/reload/error_screen.test.lua, which throws unless paint.glsl has a uniform `time`.

#include <corsac/corsac.hpp>

#include <cstdio>
#include <stdexcept>

namespace {

[[gnu::noinline]] void check(const corsac::Shader& shader) {
    if (!shader.has("time")) throw std::runtime_error("it has no time");
}

struct Game : corsac::App {
    corsac::Shader shader;

    void start(corsac::Assets& assets) override { shader = assets.shader("paint.glsl"); }

    void reloaded(corsac::Assets& /*assets*/, corsac::Input& /*input*/,
                  const std::vector<std::string>& files) override {
        for (const std::string& file : files) std::fprintf(stderr, "reloaded %s\n", file.c_str());
    }

    void draw(corsac::Draw& draw) override {
        draw.beginView();
        draw.setShader(shader);
        check(shader);
        draw.rect(0, 0, 640, 480);
        draw.endView();
    }
};

}  // namespace

int main(int argc, char** argv) {
    return corsac::runMain(argc, argv, [] {
        Game game;
        corsac::run(game, {.width = 640, .height = 480});
    });
}
