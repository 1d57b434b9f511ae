// Reference pictures.

#include "base/fail.hpp"
#include "files/read.hpp"
#include "files/write.hpp"

#include <corsac/error.hpp>
#include <corsac/png.hpp>
#include <corsac/test.hpp>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace corsac::test {

namespace {

constexpr const char* call = "test.matchesImage";
constexpr std::string_view extension = ".png";

bool& updating() {
    const char* asked = std::getenv("CORSAC_UPDATE");
    static bool on = asked != nullptr && std::string_view(asked) == "1";
    return on;
}

struct Mismatch {
    std::string text;
    Pixels picture;  // empty if there was nothing to compare with
};

// The picture is the reference in dim grey, with the pixels that differ from yellow (just) to red (wholly).
std::optional<Mismatch> compare(const Pixels& actual, const Pixels& expected, const ImageOptions& options) {
    if (actual.width != expected.width || actual.height != expected.height)
        return Mismatch{fmt::format("it is {}x{}, and the picture is {}x{}", expected.width, expected.height,
                                    actual.width, actual.height)};
    Pixels picture = expected;
    const std::size_t total = picture.rgba.size() / 4;
    std::size_t differing = 0, worstAt = 0;
    int worst = 0;
    for (std::size_t i = 0; i < total; ++i) {
        const std::uint8_t *have = &actual.rgba[4 * i], *want = &expected.rgba[4 * i];
        int off = 0;
        // What cannot be seen has no colour, and editors do not keep it.
        for (int channel = have[3] == 0 && want[3] == 0 ? 3 : 0; channel < 4; ++channel)
            off = std::max(off, std::abs(have[channel] - want[channel]));
        if (off > worst) worst = off, worstAt = i;
        differing += off > options.tolerance;
        const int grey = (want[0] + want[1] + want[2]) * want[3] / (3 * 255 * 3);
        std::ranges::copy(off > options.tolerance ? std::array{255, 255 - off, 0, 255}
                                                  : std::array{grey, grey, grey, 255},
                          &picture.rgba[4 * i]);
    }
    if (static_cast<double>(differing) <= options.share * static_cast<double>(total)) return std::nullopt;
    return Mismatch{fmt::format("{} of {} pixels ({:.3g}%) are off by more than {}, the worst by {} at {}, {}",
                                differing, total, 100.0 * static_cast<double>(differing) / static_cast<double>(total),
                                options.tolerance, worst, worstAt % actual.width, worstAt / actual.width),
                    std::move(picture)};
}

std::optional<Mismatch> compareWithFile(const Pixels& actual, const std::string& path, const ImageOptions& options) {
    const std::optional<std::string> bytes = files::read(path);
    if (!bytes) return Mismatch{files::whyUnreadable(path)};
    try {
        return compare(actual, png::decode(*bytes), options);
    } catch (const Error& error) {
        return Mismatch{error.message()};
    }
}

void checkArguments(const Pixels& actual, const std::string& path, const ImageOptions& options) {
    if (actual.width < 1 || actual.height < 1 || actual.rgba.size() != std::size_t{4} * actual.width * actual.height)
        fail("{}: the picture is {}x{} and has {} bytes; pass at least one pixel, with 4 bytes for each", call,
             actual.width, actual.height, actual.rgba.size());
    if (!path.ends_with(extension) || path.find('\0') != std::string::npos)
        fail("{}: the reference is \"{}\"; name a .png file", call, path.c_str());
    if (options.tolerance < 0 || options.tolerance > 255)
        fail("{}: tolerance is {}; pass a number from 0 to 255", call, options.tolerance);
    if (!(options.share >= 0 && options.share <= 1))
        fail("{}: share is {}; pass a number from 0 to 1, such as 0.01 for a hundredth", call, options.share);
}

}  // namespace

void setUpdating(bool on) { updating() = on; }

void matchesImage(const Pixels& actual, const std::string& path, const ImageOptions& options) {
    checkArguments(actual, path, options);
    const std::string stem = path.substr(0, path.size() - extension.size());
    const std::string actualPath = stem + ".actual.png", differencePath = stem + ".diff.png";
    std::error_code absent;
    std::filesystem::remove(actualPath, absent);
    std::filesystem::remove(differencePath, absent);

    const std::optional<Mismatch> mismatch = compareWithFile(actual, path, options);
    if (!mismatch) return;
    if (updating()) {
        files::writeAtomically(path, png::encode(actual));
        fmt::print("  wrote {}\n", path);
        return;
    }
    files::writeAtomically(actualPath, png::encode(actual));
    const bool compared = !mismatch->picture.rgba.empty();
    if (compared) files::writeAtomically(differencePath, png::encode(mismatch->picture));
    fail("{}: {}: {}; look at {}{}, and if the picture is right, renew the reference with `corsac test --update` or "
         "CORSAC_UPDATE=1",
         call, path, mismatch->text, actualPath, compared ? " and " + differencePath : "");
}

}  // namespace corsac::test
