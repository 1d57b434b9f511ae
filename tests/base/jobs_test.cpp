#include "base/jobs.hpp"
#include "base/parallel.hpp"

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <latch>
#include <numeric>

namespace corsac {
namespace {

using namespace std::chrono_literals;

TEST(JobQueue, RunsJobsInOrder) {
    std::vector<int> ran, expected(100);
    std::iota(expected.begin(), expected.end(), 0);
    JobQueue queue(1);
    for (const int i : expected) queue.add([&ran, i](int) { ran.push_back(i); });
    queue.wait();
    EXPECT_EQ(ran, expected);
}

TEST(JobQueue, RunsAsManyAtOnceAsItsWidthWhateverTheCores) {
    constexpr int width = 40;
    std::latch together(width);
    std::array<std::atomic<int>, width> uses{};
    JobQueue queue(width);
    for (int i = 0; i < width; ++i)
        queue.add([&](int lane) {
            ++uses.at(lane);
            together.arrive_and_wait();
        });
    queue.wait();
    for (const auto& count : uses) EXPECT_EQ(count, 1);
}

TEST(JobQueue, ABlockedJobHoldsUpOnlyItsOwnQueue) {
    std::latch started(1), released(1);
    std::atomic<int> sum = 0;
    JobQueue blocked(1), other(1);
    blocked.add([&](int) {
        started.count_down();
        released.wait();
    });
    blocked.add([&](int) { sum += 1000; });
    started.wait();

    other.add([&](int) { sum += 1; });
    other.wait();
    parallelFor(100, 1, [&](std::size_t first, std::size_t end) { sum += static_cast<int>(end - first); });
    EXPECT_FALSE(blocked.waitFor(1ms));
    EXPECT_EQ(sum, 101);

    blocked.replace({[&](int) { sum += 10; }});
    released.count_down();
    blocked.wait();
    EXPECT_EQ(sum, 111);
}

TEST(JobQueue, ARunningJobOutlivesItAndAWaitingOneDoesNot) {
    const auto steps = std::make_shared<std::array<std::atomic<bool>, 3>>();
    const auto held = std::make_shared<int>();
    {
        JobQueue queue(1);
        queue.add([steps](int) {
            (*steps)[0] = true;
            (*steps)[0].notify_one();
            (*steps)[1].wait(false);
            (*steps)[2] = true;
            (*steps)[2].notify_one();
        });
        queue.add([held](int) { ++*held; });
        (*steps)[0].wait(false);
    }
    EXPECT_EQ(held.use_count(), 1);
    (*steps)[1] = true;
    (*steps)[1].notify_one();
    (*steps)[2].wait(false);
    EXPECT_EQ(*held, 0);
}

}  // namespace
}  // namespace corsac
