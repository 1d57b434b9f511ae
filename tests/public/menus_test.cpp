#include <corsac/app.hpp>
#include <corsac/draw.hpp>
#include <corsac/error.hpp>
#include <corsac/input.hpp>
#include <corsac/settings_screen.hpp>
#include <corsac/system.hpp>
#include <corsac/test.hpp>
#include <corsac/ui.hpp>

#include <gtest/gtest.h>

namespace {

struct MenuGame : corsac::App {
    void start(corsac::Assets& /*assets*/, corsac::Input& input) override {
        input.bind("jump", {"space"});
        ui.emplace(input);
        settings.emplace(input);
    }

    void draw(corsac::Draw& draw) override {
        if (showsSettings) {
            showsSettings = !settings->draw(draw, *ui);
            return;
        }
        ui->beginMenu(draw, "Title");
        submitted |= ui->field("Name", name, {.focus = true}).submitted;
        ui->choice("Level", level, levels);
        showsSettings = ui->button("Settings");
        ui->endMenu();
    }

    std::optional<corsac::Ui> ui;
    std::optional<corsac::SettingsScreen> settings;
    std::vector<std::string> levels = {"Easy", "Hard"};
    std::string name;
    int level = 0;
    bool submitted = false, showsSettings = false;
};

TEST(Menus, ChangeTheGamesOwnVariables) {
    MenuGame app;
    corsac::test::Game game(app, {.width = 160, .height = 120});
    corsac::system::setClipboard("Fox");
    game.skip().tap("ctrl").tap("v").skip().tap("return").tap("down").tap("right").skip();
    EXPECT_EQ(app.name, "Fox");
    EXPECT_TRUE(app.submitted);
    EXPECT_EQ(app.level, 1);

    app.ui->click("Settings");
    game.skip(2);
    app.ui->click("jump key 1");
    game.skip().tap("j").skip().tap("escape").skip(2);
    EXPECT_EQ(game.input().actionLabel("jump"), "J");
    EXPECT_EQ(app.ui->focus(), "Settings");
}

TEST(Menus, RefuseAnInputThatHasGone) {
    corsac::Draw draw({.width = 4, .height = 4});
    auto input = std::make_unique<corsac::Input>();
    corsac::Ui ui(*input);
    input.reset();
    EXPECT_THROW(ui.beginMenu(draw), corsac::Error);
}

}  // namespace
