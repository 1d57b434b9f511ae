#include "formats/vox.hpp"

#include "support/expect.hpp"
#include "support/samples.hpp"

#include <random>

using corsac::formats::parseVox;
using corsac::formats::VoxFile;

TEST(Vox, ReadsTheSizesAndCountsOfTheSamples) {
    SKIP_WITHOUT_SAMPLES();
    using Row = std::tuple<std::string, VoxFile::Cell, std::size_t>;
    for (const auto& [name, size, count] : {Row{"chr_chef", {8, 6, 14}, 338}, Row{"veh_ambulance", {17, 34, 17}, 5807},
                                            Row{"obj_house7", {32, 32, 32}, 16026}}) {
        const VoxFile file = parseVox(sample("vox/" + name + ".vox"), name);
        ASSERT_EQ(file.models.size(), 1U);
        EXPECT_EQ(file.models[0].size, size);
        EXPECT_EQ(file.models[0].voxels.size(), count);
    }
}

TEST(Vox, RefusesAFileCutOffAnywhere) {
    SKIP_WITHOUT_SAMPLES();
    const std::string bytes = sample("vox/chr_chef.vox");
    for (std::size_t size = 0; size < bytes.size(); size += size < 80 ? 1 : 97)
        EXPECT_TRUE(failsWith("chef: ", [&] { parseVox(bytes.substr(0, size), "chef"); })) << size;
}

TEST(Vox, ADamagedSceneIsRefusedOrStaysWithinItsModels) {
    SKIP_WITHOUT_SAMPLES();
    const std::string whole = sample("vox/test_multiple_model_scene.vox");
    const std::size_t graph = whole.find("nTRN"), graphSize = whole.find("RGBA") - graph;
    std::mt19937 random(1);
    int noticed = 0;
    for (int round = 0; round < 300; ++round) {
        std::string bytes = whole;
        bytes[graph + random() % graphSize] = static_cast<char>(random());
        try {
            const VoxFile file = parseVox(bytes, "scene", [&](const std::string&) { ++noticed; });
            for (const VoxFile::Instance& instance : file.instances)
                EXPECT_LT(std::size_t(instance.model), file.models.size());
        } catch (const corsac::Error&) {
            ++noticed;
        }
    }
    EXPECT_GT(noticed, 50);
}
