#pragma once

#include "base/stopwatch.hpp"
#include "base/tape.hpp"
#include "replay/format.hpp"

#include <cstdio>
#include <map>
#include <memory>

namespace corsac::replay {

// The most that a crash can take from a recording, besides the start of a frame that the game never saw.
inline constexpr std::size_t maxUnwrittenBytes = 4096;

// Appends to the file as the game goes. A value reaches the system before it reaches the game, so the frame that
// crashes is in the file. To spare system calls two things wait: repeats, which the player can guess, and the values
// of a frame that has very many.
class Recorder final : public tape::Deck {
public:
    Recorder(std::string path, const Header& header);
    ~Recorder() override;

    void put(std::string_view channel, std::string_view bytes) override;
    // What is put between these two is written as one.
    void beginFrame();
    void frameBegun();
    void endRun();

private:
    struct Channel {
        std::size_t index;
        std::optional<std::string> last;
    };

    void flush();
    void giveUp(const std::string& reason);

    std::string path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_ = {nullptr, std::fclose};  // null once it has given up
    std::size_t fileBytes_ = 0;
    std::map<std::string, Channel, std::less<>> channels_;
    Packer unwritten_;
    bool holding_ = false;
    Stopwatch burst_;
    int writesInBurst_ = 0;
};

}  // namespace corsac::replay
