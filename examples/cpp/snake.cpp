// Snake. The arrow keys steer.

#include <corsac/corsac.hpp>

#include <algorithm>
#include <cmath>
#include <deque>

namespace {

using corsac::Vec2;

constexpr int columns = 24, rows = 13;
constexpr double cell = 36;

class Snake : public corsac::App {
public:
    void fixedUpdate(double /*dt*/, corsac::Input& /*input*/) override {
        if (!turns_.empty()) {
            heading_ = turns_.front();
            turns_.pop_front();
        }
        const Vec2 next = body_.front() + heading_;
        const Vec2 head{std::fmod(next.x + columns, columns), std::fmod(next.y + rows, rows)};
        if (head != apple_) body_.pop_back();
        // Biting the tail cuts it off there.
        body_.erase(std::ranges::find(body_, head), body_.end());
        body_.push_front(head);
        while (covers(apple_) && std::ssize(body_) < std::ptrdiff_t{columns} * rows)
            apple_ = {double(random_.integer(0, columns - 1)), double(random_.integer(0, rows - 1))};
    }

    void update(double /*dt*/, corsac::Input& input) override {
        for (const auto& [key, way] :
             {std::pair{"left", Vec2{-1, 0}}, {"right", {1, 0}}, {"down", {0, -1}}, {"up", {0, 1}}})
            if (input.wasPressed(key) && corsac::math::dot(way, turns_.empty() ? heading_ : turns_.back()) == 0)
                turns_.push_back(way);
        if (input.wasPressed("escape")) quit();
    }

    void draw(corsac::Draw& draw) override {
        draw.setOrtho({.width = 960, .height = 540});
        draw.setClearColor(0.06, 0.09, 0.1);
        draw.setColor(0.85, 0.95, 0.9);
        draw.text("Length " + std::to_string(body_.size()), 48, 504);

        draw.translate2D(48 + cell / 2, 24 + cell / 2);
        draw.scale2D(cell);
        for (int y = 0; y < rows; ++y)
            for (int x = 0; x < columns; ++x) {
                draw.setColor(0.3, 0.6, 0.5, (x + y) % 2 ? 0.14 : 0.2);
                draw.rect(x - 0.5, y - 0.5, 1, 1);
            }

        draw.setColor(1, 0.33, 0.3);
        draw.circle(apple_.x, apple_.y, 0.36);
        double fade = 1;
        for (const Vec2& part : body_) {
            draw.setColor(0.2 + 0.55 * fade, 0.65 + 0.3 * fade, 0.7 - 0.4 * fade);
            draw.roundedRect(part.x - 0.46, part.y - 0.46, 0.92, 0.92, 0.28);
            fade -= 1.0 / double(body_.size());
        }
        draw.setColor(0.06, 0.09, 0.1);
        for (const double side : {-0.2, 0.2}) {
            const Vec2 eye = body_.front() + heading_ * 0.15 + Vec2{-heading_.y, heading_.x} * side;
            draw.circle(eye.x, eye.y, 0.09);
        }
    }

private:
    bool covers(const Vec2& place) const { return std::ranges::find(body_, place) != body_.end(); }

    std::deque<Vec2> body_{{8, 7}, {7, 7}, {6, 7}, {6, 6}, {6, 5}, {5, 5}, {4, 5}, {3, 5}};  // head first
    std::deque<Vec2> turns_;                                                                 // one is taken each step
    Vec2 heading_{1, 0}, apple_{16, 7};
    corsac::math::Random random_;
};

}  // namespace

int main(int argc, char** argv) {
    return corsac::runMain(argc, argv, [] {
        Snake snake;
        corsac::run(snake, {.title = "Snake", .width = 960, .height = 540, .fixedStep = 0.12});
    });
}
