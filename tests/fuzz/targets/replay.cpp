#include "fuzz/targets.hpp"

#include "replay/player.hpp"

namespace corsac::fuzz {

namespace {

template <class T>
void unpackAs(std::string_view bytes) {
    const std::optional<T> value = unpacked<T>(bytes);
    if (value) require(packed(unpacked<T>(packed(*value)).value()) == packed(*value), "packing changes nothing");
}

replay::Recording recordingOf(std::string_view bytes) {
    if (bytes.empty() || bytes[0] == replay::signature[0]) return replay::parse(bytes);
    const std::string_view header = bytes.substr(1, static_cast<unsigned char>(bytes[0]));
    return replay::parseContents(header, std::string(bytes.substr(1 + header.size())));
}

}  // namespace

void replay(std::string_view bytes) {
    replay::Player player(recordingOf(bytes));
    const std::vector<std::string>& channels = player.recording().channels;
    std::int64_t frames = 0;
    for (int run = 0; run < 4 && !player.isOver(); ++run, player.endRun()) {
        for (bool goesOn = true; goesOn; frames += goesOn = player.beginFrame()) {
            for (std::size_t i = 0; i < std::min<std::size_t>(channels.size(), 8); ++i) {
                const std::optional<std::string_view> value =
                    player.hasRunOut(channels[i]) ? "" : player.take(channels[i]);
                unpackAs<double>(value.value_or(""));
                unpackAs<std::vector<std::optional<Vec3>>>(value.value_or(""));
                unpackAs<replay::Header>(value.value_or(""));
            }
        }
    }
    require(frames <= player.recording().frames, "no frame is made up");
}

}  // namespace corsac::fuzz
