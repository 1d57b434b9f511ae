// Times the main features through C++ alone, at a usual count and at ten times that, and prints a Markdown table.
// Its one argument is the benchmark's --seconds, where 0 makes it a quick check.

#include <corsac/corsac.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

namespace {

using namespace corsac;

struct Object {
    Vec2 at;
    Vec3 position;
    double angle = 0;
    Color color;
};

// Milliseconds for a frame.
struct Times {
    double whole = 0, cpu = 0;
};

class Bench {
public:
    explicit Bench(double seconds)
        : seconds_(seconds), draw_(DrawOptions{.width = isQuick() ? 320 : 1280, .height = isQuick() ? 180 : 720}) {}

    Draw& draw() { return draw_; }

    // `body` draws or works on one object, or on the list of them all.
    void row(const char* name, int count, const auto& body) {
        const Times usual = time(isQuick() ? count / 100 + 1 : count, body);
        const Times large = isQuick() ? usual : time(10 * count, body);
        std::printf("| %s | %d | %.2f | %.2f | %.2f | %.2f |\n", name, count, usual.whole, usual.cpu, large.whole,
                    large.cpu);
    }

private:
    bool isQuick() const { return seconds_ == 0; }

    std::vector<Object> objects(int count) const {
        math::Random random(1);
        const Size size = draw_.targetSize();
        std::vector<Object> list(count);
        for (Object& object : list) {
            object.at = {random.number(0, size.width), random.number(0, size.height)};
            object.position = {random.number(-50, 50), random.number(0, 10), random.number(-50, 50)};
            object.angle = random.number(0, 2 * pi);
            object.color = {random.number(), random.number(), random.number()};
        }
        return list;
    }

    // Gives the quickest of a few batches of frames.
    Times time(int count, const auto& body) {
        const std::vector<Object> list = objects(count);
        Times best{INFINITY, INFINITY};
        for (int batch = 0; batch < (isQuick() ? 1 : 4); ++batch) {
            const double start = now();
            double waited = 0;
            int frames = 0;
            do {
                draw_.beginFrame();
                draw_.setColor(1, 1, 1);
                if constexpr (requires { body(list); })
                    body(list);
                else
                    for (const Object& object : list) body(object);
                draw_.endFrame();
                // The first frame reports the wait that made the GPU idle.
                waited += frames++ > 0 ? draw_.stats().waitMs : 0;
            } while (now() - start < seconds_ / 20);
            const double cpu = (1000 * (now() - start) - waited) / frames;
            draw_.finish();
            best = {std::min(best.whole, 1000 * (now() - start) / frames), std::min(best.cpu, cpu)};
        }
        return best;
    }

    double seconds_;
    Draw draw_;
};

void timeFlat(Bench& bench, Assets& assets) {
    Draw& draw = bench.draw();
    const Texture sheet = assets.texture(16, 16, std::vector<std::uint8_t>(std::size_t{16} * 16 * 4, 200));
    bench.row("Coloured rects", 20000, [&](const Object& e) {
        draw.setColor(e.color);
        draw.rect(e.at.x, e.at.y, 6, 6);
    });
    bench.row("Sprites, moved and turned by the transform", 20000, [&](const Object& e) {
        draw.push2D();
        draw.translate2D(e.at.x, e.at.y);
        draw.rotate2D(e.angle);
        draw.sprite(sheet, 0, 0);
        draw.pop2D();
    });
    bench.row("Circles", 20000, [&](const Object& e) { draw.circle(e.at.x, e.at.y, 4); });
    const auto hexagon = [](Vec2 at) {
        std::array<Vec2, 6> points{{{6, 0}, {3, 5}, {-3, 5}, {-6, 0}, {-3, -5}, {3, -5}}};
        for (Vec2& point : points) point = point + at;
        return points;
    };
    bench.row("Hexagons", 10000, [&](const Object& e) { draw.polygon(hexagon(e.at)); });
    bench.row("Polylines of 6 points", 5000, [&](const Object& e) { draw.polyline(hexagon(e.at), {.width = 2}); });
    bench.row("Clipped nine-slices", 2000, [&](const Object& e) {
        draw.setClip(e.at.x, e.at.y, 30, 20);
        draw.nineSlice(sheet, e.at.x, e.at.y, 40, 20, {4, 4, 4, 4});
        draw.clearClip();
    });
    unsigned score = 0;
    bench.row("Labels with a new number", 1000,
              [&](const Object& e) { draw.text("Score " + std::to_string(++score), e.at.x, e.at.y); });
    Shader shader =
        assets.shaderFromString("uniform float gain; void surface(inout Surface s) { s.color.rgb *= gain; }");
    bench.row("Sprites, each with its own uniform", 5000, [&](const Object& e) {
        draw.setShader(shader);
        shader.set("gain", e.angle / 6);
        draw.sprite(sheet, e.at.x, e.at.y);
    });
    draw.clearShader();
}

void timeSolid(Bench& bench) {
    Draw& draw = bench.draw();
    draw.setCamera({.position = {0, 30, 80}});
    draw.setLighting({.lights = {{.dir = Vec3{1, -1, -1}}}});
    bench.row("Lit cubes, moved and turned", 10000, [&](const Object& e) {
        draw.pushModel();
        draw.translate(e.position.x, e.position.y, e.position.z);
        draw.rotate(e.angle);
        draw.setColor(e.color);
        draw.cube(0, 0, 0);
        draw.popModel();
    });
    bench.row("Billboards", 10000, [&](const Object& e) { draw.billboard(e.position.x, e.position.y, e.position.z); });
    bench.row("3D lines", 10000, [&](const Object& e) {
        draw.line3D(e.position.x, e.position.y, e.position.z, e.position.x, e.position.y + 1, e.position.z);
    });
}

// As the scene `characters` in scenes/poses.lua.
void timeCharacters(Bench& bench, Assets& assets) {
    Draw& draw = bench.draw();
    draw.setLighting({.lights = {{.dir = Vec3{1, -1, -1}, .shadows = ShadowOptions{}}}});
    const Model figure = assets.model("../examples/3d/poses/figure.glb");
    std::vector<Pose> crowd;
    double time = 0;
    bench.row("Characters with two layered clips and IK", 500, [&](const std::vector<Object>& list) {
        while (crowd.size() < list.size()) {
            Pose& pose = crowd.emplace_back(figure.pose());
            pose.setRootMotion("root");
            pose.layer("upper", {.mask = {"spine"}, .weight = 0.8}).play("wave");
        }
        time += 1.0 / 60;
        for (std::size_t i = 0; i < list.size(); ++i) {
            const Vec3 at = list[i].position;
            crowd[i].play("walk", {.speed = 0.5 + list[i].color.r, .fade = 0.2});
            crowd[i].update(1.0 / 60);
            crowd[i].place(at.x, at.y, at.z, list[i].angle + time);
            crowd[i].reach("hand.R", at + Vec3{0.2, 1.2 + 0.1 * std::sin(time), 0.2}, {.pole = at});
            crowd[i].reach("foot.L", at + Vec3{0, 0.15, 0}, {.keepRotation = true, .weight = 0.5});
        }
        for (const Pose& pose : crowd) draw.model(pose);
    });
}

void timeUnseen(Bench& bench, Assets& assets) {
    // The compiler must keep what is stored here.
    [[maybe_unused]] volatile double result = 0;
    const math::Noise noise;
    bench.row("Samples of noise", 20000, [&](const Object& e) { result = noise.at(e.at.x, e.at.y); });
    Input input;
    input.bind("jump", {"space", "gamepad:a"});
    bench.row("Tests of a key and an action", 20000,
              [&](const Object&) { result = input.isHeld("left") || input.isActionHeld("jump") ? 1 : 0; });
    audio::setHeadless(true);
    const Sound sound = assets.sound(std::vector<float>(4410, 0.01F));
    bench.row("Sounds played and stopped", 100, [&](const Object& e) { sound.play({.pitch = 1 + e.angle}).stop(); });
}

}  // namespace

int main(int argc, char** argv) {
    return runMain(argc, argv, [](const std::vector<std::string>& arguments) {
        Bench bench(arguments.empty() ? 1.2 : std::stod(arguments[0]));
        Assets assets(bench.draw());
        std::printf("| Through C++ alone | Count | Frame ms | CPU ms | Times ten, frame ms | CPU ms |\n"
                    "|---|--:|--:|--:|--:|--:|\n");
        timeFlat(bench, assets);
        timeUnseen(bench, assets);
        timeSolid(bench);
        timeCharacters(bench, assets);
    });
}
