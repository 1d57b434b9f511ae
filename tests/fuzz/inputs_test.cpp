// Runs the fuzzers' seeds, and the inputs that once showed a fault, through the same targets.

#include "fuzz/targets.hpp"
#include "support/samples.hpp"

#include <corsac/error.hpp>

#include <filesystem>
#include <map>

namespace {

namespace fs = std::filesystem;
namespace fuzz = corsac::fuzz;

const std::map<std::string, void (*)(std::string_view)> targets{
    {"archive", fuzz::archive},   {"bytes", fuzz::bytes},    {"json", fuzz::json},       {"cube", fuzz::cube},
    {"gltf", fuzz::gltf},         {"image", fuzz::image},    {"obj", fuzz::obj},         {"radiance", fuzz::radiance},
    {"replay", fuzz::replay},     {"save", fuzz::save},      {"terrain", fuzz::terrain}, {"track", fuzz::track},
    {"texels", fuzz::texels},     {"vox", fuzz::vox},        {"bmfont", fuzz::bmfont},   {"markup", fuzz::markup},
    {"aseprite", fuzz::aseprite}, {"tilemap", fuzz::tilemap}};

// The error, or nothing if the bytes load.
std::string refusalOf(const std::string& target, std::string_view bytes) {
    try {
        targets.at(target)(bytes);
        return "";
    } catch (const corsac::Error& error) {
        return error.message();
    }
}

class Inputs : public testing::TestWithParam<std::string> {
protected:
    static std::map<std::string, std::string> filesIn(const char* kind) {
        std::map<std::string, std::string> files;
        for (const auto& entry : fs::directory_iterator(fs::path("tests/fuzz/inputs") / GetParam() / kind))
            files[entry.path().stem().string()] = readFile(entry.path().string()).value();
        return files;
    }
};

std::vector<std::string> targetNames() {
    std::vector<std::string> names;
    for (const auto& entry : targets) names.push_back(entry.first);
    return names;
}

}  // namespace

TEST_P(Inputs, TheGoodOnesLoad) {
    for (const auto& [name, bytes] : filesIn("good")) EXPECT_EQ(refusalOf(GetParam(), bytes), "") << name;
}

// A file's name is a part of its error, with _ for each space. What follows a + only tells such files apart.
TEST_P(Inputs, TheBadOnesAreRefusedForTheirReason) {
    for (const auto& [name, bytes] : filesIn("bad")) {
        std::string reason = name.substr(0, name.find('+'));
        std::replace(reason.begin(), reason.end(), '_', ' ');
        EXPECT_PRED_FORMAT2(testing::IsSubstring, reason, refusalOf(GetParam(), bytes));
    }
}

TEST_P(Inputs, AGoodOneCutShortLoadsOrIsRefused) {
    for (const auto& [name, bytes] : filesIn("good"))
        for (std::size_t size = 0; size < bytes.size(); size += 1 + bytes.size() / 100)
            EXPECT_NO_THROW(refusalOf(GetParam(), bytes.substr(0, size))) << name << " at " << size;
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Inputs, testing::ValuesIn(targetNames()), [](const auto& info) { return info.param; });
