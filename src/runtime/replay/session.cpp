#include "replay/session.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "files/read.hpp"
#include "replay/ledger.hpp"
#include "replay/player.hpp"
#include "replay/recorder.hpp"

#include <corsac/error.hpp>

#include <algorithm>
#include <chrono>
#include <thread>

namespace corsac::replay {

namespace {

// Nobody wants to sit through the recording's stalls.
constexpr double longestWaitSeconds = 0.1;

// It lasts until the process ends, so that what a game does after its run is taped too.
struct Session {
    ~Session() {
        if (Ledger* ledger = Ledger::current()) ledger->close();
        tape::insert(nullptr, tape::mode());
    }

    std::optional<Recorder> recorder;
    std::optional<Player> player;
    Stopwatch age;
};

Session& session() {
    static Session instance;
    return instance;
}

Recording load(const std::string& path) {
    const std::optional<std::string> bytes = files::read(path);
    if (!bytes) fail("--replay: {}: {}", path, files::whyUnreadable(path));
    try {
        return parse(*bytes);
    } catch (const Error& error) {
        fail("--replay: {}: {}", path, error.message());
    }
}

void checkAgainst(const Recording& recording, const std::vector<std::string>& arguments) {
    const Header& header = recording.header;
    if (!arguments.empty() && arguments != header.arguments)
        fail("--replay: the game was recorded with other arguments; leave out all that follows --");
    const std::optional<Size> size = settings().size;
    if (size && (!header.size || size->width != header.size->width || size->height != header.size->height))
        fail("--replay: the game was not recorded with --size {}x{}; leave it out", size->width, size->height);
    if (header.game != settings().gameName)
        warn(fmt::format(R"(--replay: the recording is of a game called "{}", and this is "{}")", header.game,
                         settings().gameName));
    if (!recording.complete)
        warn(fmt::format("--replay: the recording breaks off in frame {}, as after a crash; it is played that far",
                         recording.frames));
}

}  // namespace

Request& request() {
    static Request instance;
    return instance;
}

std::vector<std::string> start(std::vector<std::string> arguments) {
    Settings& asked = settings();
    if (!request().recordPath.empty()) {
        const Header header{asked.gameName, arguments, asked.headless, asked.size};
        tape::insert(&session().recorder.emplace(request().recordPath, header), tape::Mode::Record);
        Ledger::startRecording(*tape::deck());
    } else if (!request().replayPath.empty()) {
        Recording recording = load(request().replayPath);
        checkAgainst(recording, arguments);
        Player& player = session().player.emplace(std::move(recording));
        tape::insert(&player, asked.headless ? tape::Mode::ReplayHeadless : tape::Mode::ReplayInWindow);
        Ledger::startReplay(player.valuesOf(Ledger::channel));
        const Header& header = player.recording().header;
        asked.headless = header.headless;
        asked.size = header.size;
        return header.arguments;
    }
    return arguments;
}

Run::Run() {
    if (session().player && session().player->isOver()) fail("--replay: the replay has ended before this run");
}

Run::~Run() {
    if (session().recorder) session().recorder->endRun();
    if (session().player) session().player->endRun();
}

bool Run::beginFrame() {
    if (session().recorder) {
        session().recorder->beginFrame();
        Ledger::current()->flush();
    }
    return !session().player || session().player->beginFrame();
}

double Run::passTime(double seconds) {
    seconds = tape::pass(
        "dt", [&] { return seconds; }, [](double kept) { return kept >= 0; });
    if (session().recorder) session().recorder->frameBegun();
    if (tape::mode() == tape::Mode::ReplayInWindow) {
        const double nowMs = session().age.ms();
        dueMs_ = std::max(dueMs_, nowMs - 1000 * longestWaitSeconds) + 1000 * std::min(seconds, longestWaitSeconds);
        std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(dueMs_ - nowMs));
    }
    return seconds;
}

}  // namespace corsac::replay
