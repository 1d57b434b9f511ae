#include "model/state.hpp"

#include "support/expect.hpp"
#include "support/gltf.hpp"

#include <cmath>
#include <random>

namespace corsac {
namespace {

Model modelOf(const formats::ModelData& data) { return Model(std::make_shared<model::ModelState>(data, "m.gltf")); }

testing::AssertionResult near(Vec3 a, Vec3 b, double tolerance = 1e-5) {
    if (std::hypot(a.x - b.x, a.y - b.y, a.z - b.z) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is " << a.x << ", " << a.y << ", " << a.z;
}

// "tip" is one unit along x from "arm". Each clip lasts 2 seconds.
const Gltf& arm() {
    static const Gltf gltf = Gltf()
                                 .add<float>("SCALAR", {0, 2})
                                 .add<float>("VEC3", {0, 0, 0, 8, 0, 0})
                                 .add<float>("VEC3", {0, 4, 0, 0, 4, 0})
                                 .add<float>("VEC4", {0, 0, 0, 1, 0, 0, -0.8660254F, -0.5})
                                 .add<float>("VEC3", {9, 9, 9, 1, 0, 0, 3, 0, 0, -2, 0, 0, 5, 0, 0, 9, 9, 9})
                                 .add<std::uint8_t>("VEC4", {0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0})
                                 .add<float>("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0});
    return gltf;
}

std::string armJson() {
    std::string clips;
    for (const auto& [name, path, output, interpolation] :
         {std::array<std::string, 4>{"slide", "translation", "2", "LINEAR"},
          {"step", "translation", "2", "STEP"},
          {"up", "translation", "3", "LINEAR"},
          {"turn", "rotation", "4", "LINEAR"},
          {"curve", "translation", "5", "CUBICSPLINE"},
          {"", "scale", "2", "LINEAR"},
          {"up", "weights", "1", "LINEAR"}}) {
        clips += (clips.empty() ? "" : ",") + (R"({"name":")" + name) + R"(","samplers":[{"input":1,"output":)" +
                 output + R"(,"interpolation":")" + interpolation +
                 R"("}],"channels":[{"sampler":0,"target":{"node":1,"path":")" + path + R"("}}]})";
    }
    return arm().json(R"("nodes":[{"name":"tip","translation":[1,0,0]},{"name":"arm","children":[0]},
        {"mesh":0,"skin":0,"translation":[50,0,0]}],"skins":[{"joints":[1,0]}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":6,"WEIGHTS_0":7}}]}],"animations":[)" +
                      clips + "]");
}

Pose armPose() { return modelOf(arm().parseText(armJson())).pose(); }

// The numbers of these two tests come from a separate calculation in Python that turns points by quaternions.
TEST(Model, GivesTheSamplesBounds) {
    SKIP_WITHOUT_SAMPLES();
    const std::tuple<std::string, int, Bounds> cases[] = {
        {"BoxInterleaved.glb", 12, {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}},
        {"BoxTextured.glb", 12, {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}},
        {"CesiumMan.glb", 4672, {{-0.131, 0, -0.56914}, {0.18095, 1.5066, 0.56914}}},
        {"CesiumMilkTruck.glb", 3624, {{-2.4309, 0.00145, -1.396}, {2.438, 2.5844, 1.396}}},
        {"Fox/Fox.gltf", 576, {{-12.593, -0.12174, -88.095}, {12.593, 78.907, 66.625}}},
        {"OrientationTest.glb", 524, {{-5.3307, -5.3307, -5.3307}, {5.3307, 5.3307, 5.3307}}},
        {"TriangleWithoutIndices.gltf", 1, {{0, 0, 0}, {1, 1, 0}}},
        {"cubevc.glb", 48, {{-1, -1, -1}, {1, 1, 1}}},
        {"kaykit/chest_gold.glb", 1568, {{-0.85, 0, -0.7}, {0.85, 1.3, 0.7458}}},
        {"kenney/character.glb", 550, {{-0.6, 0, -0.32375}, {0.6, 1.1, 0.31125}}},
        {"kenney/platform-grass-large-round.glb", 124, {{-2.5, 0, -2.5}, {2.5, 0.5, 2.5}}},
    };
    for (const auto& [name, triangles, bounds] : cases) {
        const Model model = modelOf(parseSample("gltf/" + name));
        EXPECT_EQ(model.triangleCount(), triangles) << name;
        EXPECT_TRUE(near(model.bounds().min, bounds.min, 1e-4 * bounds.max.y)) << name;
        EXPECT_TRUE(near(model.bounds().max, bounds.max, 1e-4 * bounds.max.y)) << name;
    }
    for (const auto& row : sampleTable("obj/expected.tsv")) {
        const Model model = modelOf(parseSample("obj/" + row[0]));
        EXPECT_EQ(model.triangleCount(), std::stoi(row[1])) << row[0];
        EXPECT_TRUE(near(model.bounds().max, {std::stof(row[5]), std::stof(row[6]), std::stof(row[7])}, 1e-4))
            << row[0];
    }
}

TEST(Pose, PutsTheSamplesJointsInTheirPlaces) {
    SKIP_WITHOUT_SAMPLES();
    const std::tuple<std::string, const char*, double, const char*, Vec3> cases[] = {
        {"Fox/Fox.gltf", "Walk", 0.3, "b_LeftFoot02_018", {6.99263, 11.3099, -48.7833}},
        {"Fox/Fox.gltf", "Run", 0.77, "b_Head_05", {3.36873e-05, 44.9412, 35.5305}},
        {"kenney/character.glb", "walk", 0.21, "antenna", {0.00035559, 0.816139, -0.0363535}},
    };
    for (const auto& [name, clip, time, node, position] : cases) {
        Pose pose = modelOf(parseSample("gltf/" + name)).pose();
        pose.play(clip);
        pose.update(time);
        EXPECT_TRUE(near(pose.position(node), position, 1e-5 * pose.model().bounds().max.y)) << name;
    }
}

TEST(Model, NamesEveryClipOnce) {
    const Model model = armPose().model();
    std::string names;
    for (const AnimationClip& clip : model.clips()) names += clip.name + (clip.duration == 2 ? " " : "? ");
    EXPECT_EQ(names, "slide step up turn curve clip6 up.7 ");
}

TEST(Pose, Interpolates) {
    const double half = std::sqrt(0.75);
    // A quarter of the way along the spline, Hermite's weights are 27/32, 9/64, 5/32 and -3/64.
    const std::pair<const char*, Vec3> cases[] = {
        {"slide", {3, 0, 0}},
        {"step", {1, 0, 0}},
        {"turn", {half, 0.5, 0}},
        {"clip6", {2, 0, 0}},
        {"curve", {1 + 27 / 32.0 + 9 / 64.0 * 2 * 3 + 5 / 32.0 * 5 + 3 / 64.0 * 2 * 2, 0, 0}}};
    Pose pose = armPose();
    for (const auto& [clip, tip] : cases) {
        pose.play(clip);
        pose.seek(0.5);
        EXPECT_TRUE(near(pose.position("tip"), tip)) << clip;
    }
    pose.play("turn");
    pose.seek(0.5);
    EXPECT_NEAR(pose.rotation("tip").angle, pi / 6, 1e-6);
    EXPECT_TRUE(near(pose.rotation("tip").axis, {0, 0, 1}));
    EXPECT_NEAR(pose.matrix("tip").m[4], -0.5, 1e-6);
}

TEST(Pose, SkinnedPartsFollowTheirJointsAndNotTheirNode) {
    Pose pose = armPose();
    EXPECT_TRUE(near(pose.model().bounds().max, {2, 1, 0}));
    pose.play("up");
    EXPECT_TRUE(near(pose.bounds().min, {0, 4, 0}));
    EXPECT_TRUE(near(pose.bounds().max, {2, 5, 0}));
}

TEST(Pose, LoopsHoldsAndRunsBackwards) {
    Pose pose = armPose();
    pose.play("slide", {.speed = 2});
    pose.update(1.25);
    EXPECT_EQ(pose.time(), 0.5);
    pose.play("slide", {.loop = false});
    EXPECT_EQ(pose.time(), 0.5);
    pose.update(9);
    EXPECT_TRUE(pose.finished());
    EXPECT_TRUE(near(pose.position("arm"), {8, 0, 0}));
    pose.play("slide");
    EXPECT_EQ(pose.time(), 0);
    pose.play("slide", {.loop = false, .speed = -1, .restart = true});
    pose.update(0.5);
    EXPECT_EQ(pose.time(), 1.5);
    EXPECT_FALSE(pose.finished());
    pose.stop();
    EXPECT_FALSE(pose.clip());
    EXPECT_TRUE(near(pose.position("arm"), {}));
}

TEST(Pose, CrossFadesWhileBothClipsRun) {
    Pose pose = armPose();
    pose.play("slide");
    pose.update(1);
    pose.play("up", {.fade = 1});
    pose.update(0.25);
    EXPECT_TRUE(near(pose.position("arm"), {5 * 0.75, 4 * 0.25, 0}));
    pose.stop(0.5);
    pose.update(0.25);
    EXPECT_TRUE(near(pose.position("arm"), {6 * 0.5 * 0.5, 4 * 0.5 * 0.5, 0}));
    pose.update(0.25);
    EXPECT_TRUE(near(pose.position("arm"), {}));
}

TEST(Pose, NeverJumpsHoweverOftenAFadeIsInterrupted) {
    Pose pose = armPose();
    std::mt19937 random(3);
    for (int i = 0; i < 200; ++i) {
        const Vec3 before = pose.position("tip");
        pose.play(pose.model().clips()[random() % 6].name, {.fade = 1});
        ASSERT_TRUE(near(pose.position("tip"), before, 1e-4)) << i;
        pose.update(0.02 * (random() % 10));
    }
}

TEST(Pose, RefusesMisuseAndChangesNothing) {
    Pose pose = armPose();
    EXPECT_TRUE(failsWith("call pose:play first", [&] { pose.seek(1); }));
    pose.play("up");
    EXPECT_TRUE(failsWith(R"(has no clip called "Up"; use "slide", "step")", [&] { pose.play("Up"); }));
    EXPECT_TRUE(failsWith(R"(has no node called "x"; use "arm", "node3", "tip")", [&] { pose.position("x"); }));
    EXPECT_TRUE(failsWith("fade is -1", [&] { pose.play("step", {.fade = -1}); }));
    EXPECT_TRUE(failsWith("speed is inf", [&] { pose.setSpeed(INFINITY); }));
    EXPECT_TRUE(failsWith("dt is nan", [&] { pose.update(NAN); }));
    pose.setSpeed(1e300);
    pose.update(1e300);
    EXPECT_TRUE(near(pose.position("arm"), {0, 4, 0}));
    pose.model().release();
    EXPECT_TRUE(failsWith("'m.gltf' was released", [&] { pose.update(0); }));
    EXPECT_TRUE(failsWith("the pose is empty", [] { Pose().time(); }));
    EXPECT_TRUE(failsWith("too far away", [] {
        modelOf(Gltf().parse(R"("nodes":[{"scale":[1e30,1,1],"children":[1]},{"scale":[1e30,1,1],"mesh":0}])"));
    }));
}

TEST(Pose, CountsNodesFromZero) {
    Pose pose = armPose();
    const ModelNode tip = pose.model().node(2);
    EXPECT_EQ(tip.name, "tip");
    EXPECT_EQ(tip.parent, "arm");
    EXPECT_EQ(pose.model().node(std::string("arm")).index, 0);
    pose.setRotation(0, pi / 2, 0, 0, 1);
    EXPECT_TRUE(near(pose.position(tip.index), {0, 1, 0}));
    EXPECT_TRUE(failsWith("has no node -1; pass 0 to 2", [&] { pose.hide(-1); }));
    EXPECT_TRUE(failsWith("the pose is empty", [] { PoseLayer().stop(); }));
}

TEST(Pose, LayersClipsReportsEventsAndIsHit) {
    Pose pose = armPose();
    pose.model().setEvents("turn", {{"half", 1}});
    pose.play("up");
    pose.layer("wave", {.mask = {"arm"}}).play("turn");
    pose.place(0, 0, 10);
    pose.update(1.5);
    ASSERT_EQ(pose.events().size(), 1U);
    EXPECT_EQ(pose.events()[0].layer, "wave");
    const std::optional<ModelHit> hit = pose.raycast({-0.1, 5.6, 0}, {0, 0, 1});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->distance, 10, 1e-6);
    EXPECT_EQ(hit->joint, "tip");
}

TEST(Model, WithAnyOneNumberChangedPlaysOrIsRefused) {
    const std::string whole = armJson();
    int played = 0, refused = 0;
    for (std::size_t at = 0; (at = whole.find_first_of("0123456789", at)) != std::string::npos;) {
        const std::size_t end = whole.find_first_not_of("0123456789", at);
        for (const char* number : {"-2", "0", "1", "3", "7", "5125", "2147483647", "1e38", "null"}) {
            try {
                Pose pose = modelOf(arm().parseText(std::string(whole).replace(at, end - at, number))).pose();
                for (const AnimationClip& clip : pose.model().clips()) {
                    pose.play(clip.name, {.fade = 1});
                    pose.update(0.4);
                    pose.bounds();
                    pose.raycast({0.2, 0.2, 5}, {0, 0, -1});
                }
                ++played;
            } catch (const Error&) {
                ++refused;
            }
        }
        at = end;
    }
    EXPECT_GT(played, 0);
    EXPECT_GT(refused, 0);
}

}  // namespace
}  // namespace corsac
