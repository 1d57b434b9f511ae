#include "drawing.hpp"

#include <corsac/error.hpp>

namespace {

using namespace corsac;

using Batches = Drawing;

}  // namespace

TEST_F(Batches, CopiesReferToOneBatchWhichTheFrameOutlasts) {
    std::optional<Batch> batch = assets.batch();
    Draw& recording = assets.draw();
    recording.beginBatch(Batch(*batch), 3);
    recording.setColor(1, 0, 0);
    recording.rect(0, 0, 2, 2);
    recording.endBatch();
    EXPECT_TRUE(batch->has(3));
    render([&] {
        draw.batch(*batch, 4, 2);
        batch.reset();
    });
    EXPECT_EQ(at(5, 3), red);
    EXPECT_EQ(at(1, 1), black);
}

TEST_F(Batches, OneMayOutliveItsDrawWithARecordingOpen) {
    Batch batch;
    EXPECT_FALSE(batch);
    EXPECT_THROW(draw.batch(batch), Error);
    {
        Draw other({.width = 4, .height = 4});
        batch = Assets(other).batch();
        other.beginBatch(batch);
        other.text("fox", 0, 0);
        other.cube(0, 0, 0);
        other.endBatch();
        other.batch(batch);
        other.endFrame();
        other.beginBatch(batch, 2);
    }
    EXPECT_TRUE(batch.has(1));
    EXPECT_FALSE(batch.has(2));
    batch.release();
    EXPECT_FALSE(batch);
}
