#include <corsac/corsac.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    return corsac::runMain(argc, argv, [] {
        corsac::Draw draw({.width = 8, .height = 8});
        corsac::Assets assets(draw);
        draw.beginFrame();
        draw.setColor(1, 0, 1);
        draw.rect(0, 0, 8, 8);
        draw.endFrame();
        const corsac::Pixels pixels = draw.capturePixels().value();
        std::printf("pixel %d %d %d\n", pixels.rgba[0], pixels.rgba[1], pixels.rgba[2]);
        try {
            assets.image("none.png");
        } catch (const corsac::Error& error) {
            std::puts(error.what());
        }
    });
}
