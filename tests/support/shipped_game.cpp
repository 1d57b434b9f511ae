// A game for tests/lua/tests/pack/program.test.lua, which reads files in its own way and in Corsac's, and saves.

#include <corsac/app.hpp>
#include <corsac/assets.hpp>
#include <corsac/command_line.hpp>
#include <corsac/storage.hpp>

#include <cstdio>
#include <fstream>

namespace {

struct Game : corsac::App {
    void start(corsac::Assets& assets) override {
        // A compiler cannot turn this one into instructions.
        const char* volatile picture = "made/fox.png";
        assets.image(picture);
        std::string word;
        std::ifstream("words.txt") >> word;
        std::printf("%s %s\n", word.c_str(), corsac::storage::exists("seen") ? "again" : "first");
        corsac::storage::save("seen", corsac::storage::Value::list({true}));
        quit();
    }
};

}  // namespace

int main(int argc, char** argv) {
    return corsac::runMain(argc, argv, [] {
        Game game;
        corsac::run(game, {.width = 4, .height = 4, .headless = true});
    });
}
