#include "base/jobs.hpp"
#include "base/parallel.hpp"

#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <numeric>

namespace corsac {
namespace {

using namespace std::chrono_literals;

// With MinGW's GCC 12, std::latch and a wait on an atomic can miss their wake-up.
class Latch {
public:
    explicit Latch(int count = 1) : count_(count) {}

    void countDown() {
        const std::lock_guard lock(mutex_);
        if (--count_ == 0) opened_.notify_all();
    }
    void wait() {
        std::unique_lock lock(mutex_);
        opened_.wait(lock, [&] { return count_ <= 0; });
    }

private:
    std::mutex mutex_;
    std::condition_variable opened_;
    int count_;
};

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
    Latch together(width);
    std::array<std::atomic<int>, width> uses{};
    JobQueue queue(width);
    for (int i = 0; i < width; ++i)
        queue.add([&](int lane) {
            ++uses.at(lane);
            together.countDown();
            together.wait();
        });
    queue.wait();
    for (const auto& count : uses) EXPECT_EQ(count, 1);
}

TEST(JobQueue, ABlockedJobHoldsUpOnlyItsOwnQueue) {
    Latch started(1), released(1);
    std::atomic<int> sum = 0;
    JobQueue blocked(1), other(1);
    blocked.add([&](int) {
        started.countDown();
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
    released.countDown();
    blocked.wait();
    EXPECT_EQ(sum, 111);
}

TEST(JobQueue, ARunningJobOutlivesItAndAWaitingOneDoesNot) {
    const auto steps = std::make_shared<std::array<Latch, 3>>();
    const auto held = std::make_shared<int>();
    {
        JobQueue queue(1);
        queue.add([steps](int) {
            (*steps)[0].countDown();
            (*steps)[1].wait();
            (*steps)[2].countDown();
        });
        queue.add([held](int) { ++*held; });
        (*steps)[0].wait();
    }
    EXPECT_EQ(held.use_count(), 1);
    (*steps)[1].countDown();
    (*steps)[2].wait();
    EXPECT_EQ(*held, 0);
}

}  // namespace
}  // namespace corsac
