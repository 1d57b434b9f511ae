#include "files/watcher.hpp"

#include "files/user.hpp"

#include <gtest/gtest.h>

#include <fstream>

namespace corsac::files {

using namespace std::chrono_literals;
using Paths = std::vector<std::string>;

// Time is made up, so nothing here waits.
struct Watching : testing::Test {
    TemporaryFolder folder;
    std::string first = folder.path() + "/first", second = folder.path() + "/second";
    Watcher watcher;
    Watcher::Clock::time_point now;

    void SetUp() override {
        std::ofstream(first) << "1";
        watcher.add(first);
        watcher.add(second);
    }
    Paths after(Watcher::Clock::duration time) { return watcher.takeChanges(now += time); }
};

TEST_F(Watching, GivesFilesThatAreSavedTogetherOnceAndTogether) {
    EXPECT_EQ(after(1s), Paths{});
    std::ofstream(first) << "22";
    EXPECT_EQ(after(16ms), Paths{});
    std::ofstream(second) << "2";
    EXPECT_EQ(after(16ms), Paths{});
    EXPECT_EQ(after(50ms), (Paths{first, second}));
    EXPECT_EQ(after(10s), Paths{});
}

TEST_F(Watching, WaitsForASlowWriterToClose) {
    std::ofstream file(first);
    file << "half" << std::flush;
    EXPECT_EQ(after(16ms), Paths{});
    EXPECT_EQ(after(1s), Paths{});
    file.close();
    EXPECT_EQ(after(16ms), Paths{});
    EXPECT_EQ(after(50ms), Paths{first});
}

TEST_F(Watching, DoesNotWaitForEverForAWriter) {
    std::ofstream file(first);
    file << "all" << std::flush;
    EXPECT_EQ(after(16ms), Paths{});
    EXPECT_EQ(after(1s), Paths{});
    EXPECT_EQ(after(2s), Paths{first});
}

TEST_F(Watching, IsNotHeldUpByALogThatIsWrittenInEveryFrame) {
    std::ofstream log(folder.path() + "/log");
    std::ofstream(first) << "22";
    Paths changed;
    for (int frame = 0; frame < 12 && changed.empty(); ++frame) {
        log << frame << std::flush;
        changed = after(16ms);
    }
    EXPECT_EQ(changed, Paths{first});
}

}  // namespace corsac::files
