#include "base/fail.hpp"
#include "files/write.hpp"
#include <corsac/storage.hpp>

#include "support/expect.hpp"

#include <cmath>
#include <csignal>
#include <filesystem>

#ifndef _WIN32
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace corsac::storage {

class Storage : public testing::Test {
protected:
    void SetUp() override {
        useTemporaryFolder();
        save("slot", filledWith('a'));
    }

    static Value filledWith(char letter) { return Table{{"text", std::string(100'000, letter)}}; }

    static auto fileCount() { return std::distance(std::filesystem::directory_iterator(folder()), {}); }

#ifndef _WIN32
    template <class Body>
    static pid_t inChild(Body body) {
        const pid_t child = fork();
        if (child == 0) _exit(body());
        return child;
    }

    static int waitFor(pid_t child) {
        int status = 0;
        waitpid(child, &status, 0);
        return status;
    }

    static void limitFileSize(rlim_t bytes) {
        const rlimit limit = {bytes, bytes};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
#endif
};

TEST_F(Storage, BuildsAndReadsValues) {
    Value data;
    data["best"] = 1200;
    data["options"]["muted"] = true;
    data["items"] = Value::list({"rope", 0.5});
    data["items"].append(Table{{0, "zero"}});
    EXPECT_TRUE(data["only looked at"].isNil());
    save("slot", data);

    const Value loaded = load("slot").value();
    EXPECT_TRUE(loaded == data);
    EXPECT_EQ(loaded.table().size(), 3U);
    EXPECT_EQ(loaded["best"].number(), 1200);
    EXPECT_TRUE(loaded["options"]["muted"].boolean());
    EXPECT_EQ(loaded["items"].length(), 3U);
    EXPECT_EQ(loaded["items"][3][0].string(), "zero");
    EXPECT_EQ(loaded["no"]["such"].number(7), 7);
    EXPECT_FALSE(loaded == filledWith('a'));
    EXPECT_FALSE(load("other"));
    EXPECT_EQ(identity(), "storage_test");
}

TEST_F(Storage, KeepsVectorsAndTheNamesOfClasses) {
    Value data;
    data["fox"]["at"] = Vec3{1, 2, 3};
    data["fox"].setClassName("Fox");
    data["aim"] = Vec2{4, 5};
    save("slot", data);
    const Value loaded = load("slot").value();
    EXPECT_EQ(loaded["fox"].className(), "Fox");
    EXPECT_EQ(loaded["fox"]["at"].className(), "corsac.Vec3");
    EXPECT_EQ(loaded["fox"]["at"].vec3(), (Vec3{1, 2, 3}));
    EXPECT_EQ(loaded["aim"].vec2(), (Vec2{4, 5}));
    EXPECT_EQ(loaded["none"].vec2({6, 7}), (Vec2{6, 7}));
}

TEST_F(Storage, CopiesSharedTablesAndRefusesCycles) {
    const auto plant = [](const std::string& shared) {
        const std::string start = R"({"format": "corsac-save", "version": 2, "data": [{"$ref": 1}, {"$ref": 1}], )";
        files::writeAtomically(folder() + "/slot.json", start + R"("shared": [)" + shared + "]}");
    };
    plant("[7]");
    EXPECT_TRUE(load("slot") == Value::list({Value::list({7}), Value::list({7})}));
    plant(R"({"self": {"$ref": 1}})");
    EXPECT_TRUE(failsWith("data[1].self leads back", [] { load("slot"); }));
    std::string doubling;
    for (int next = 2; next < 70; ++next) doubling += fmt::format(R"([{{"$ref": {0}}}, {{"$ref": {0}}}],)", next);
    plant(doubling + "[]");
    EXPECT_TRUE(failsWith("over 2000000 values", [] { load("slot"); }));
}

TEST_F(Storage, RefusesTheWrongKindAndDeepNesting) {
    EXPECT_TRUE(failsWith("it is a string, not a number", [] { Value("5").number(); }));
    EXPECT_TRUE(failsWith("it is a number, not a table", [] { Value(5)["key"] = 1; }));
    EXPECT_TRUE(failsWith("a key is nan", [] { Value()[std::nan("")] = 1; }));
    EXPECT_TRUE(failsWith("not a table", [] { save("slot", 5); }));
    Value deep = Table{};
    for (int depth = 1; depth <= maxDepth; ++depth) deep = Table{{"a", deep}};
    EXPECT_TRUE(failsWith("nested over 100 deep at data.a.a", [&] { save("slot", deep); }));
}

#ifdef _WIN32
TEST_F(Storage, SurvivesKillsAndAFullDisk) { GTEST_SKIP() << "it needs fork; lua/windows/saves kills writers"; }
#else
TEST_F(Storage, SurvivesAKillHalfWayThroughTheFile) {
    const int status = waitFor(inChild([] {
        std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
        limitFileSize(50'000);
        save("slot", filledWith('b'));
        return 0;
    }));
    EXPECT_TRUE(WIFSIGNALED(status));
    EXPECT_TRUE(load("slot") == filledWith('a'));
    EXPECT_EQ(list(), std::vector<std::string>{"slot"});
    save("slot", filledWith('c'));
    EXPECT_EQ(fileCount(), 1);
}

TEST_F(Storage, StaysWholeWhileTwoWritersRaceAndAreKilled) {
    const auto writer = [](char letter) {
        return inChild([=] {
            for (int i = 0; i < 10'000; ++i) save("slot", filledWith(letter));
            return 0;
        });
    };
    for (int round = 0; round < 10; ++round) {
        const pid_t first = writer('a'), second = writer('b');
        usleep(2000 * round);
        for (const pid_t child : {first, second}) {
            kill(child, SIGKILL);
            EXPECT_EQ(WTERMSIG(waitFor(child)), SIGKILL);
        }
        const Value data = load("slot").value();
        EXPECT_TRUE(data == filledWith('a') || data == filledWith('b'));
    }
}

TEST_F(Storage, LosesNothingWhenThereIsNoRoom) {
    const int status = waitFor(inChild([] {
        std::signal(SIGXFSZ, SIG_IGN);
        limitFileSize(50'000);
        return failsWith("check the disk's free space", [] { save("slot", filledWith('b')); }) ? 0 : 1;
    }));
    EXPECT_EQ(status, 0);
    EXPECT_TRUE(load("slot") == filledWith('a'));
    EXPECT_EQ(fileCount(), 1);
}
#endif

}  // namespace corsac::storage
