#include "app/errors/notice.hpp"

#include "base/settings.hpp"
#include "desktop/dialog.hpp"
#include "files/write.hpp"
#include "os/path.hpp"
#include "storage/home.hpp"
#include "storage/names.hpp"

#include <fmt/core.h>

namespace corsac::errors {

// The log is not in the game's own folder of saves, since opening that would fix which earlier saves it inherits.
std::string logForPlayer(const std::string& report) {
    if (!platform::isPlayerWithoutTerminal()) return {};
    try {
        std::string path = os::text(storage::savesRoot() / (storage::tamed(settings().gameName) + ".log"));
        files::writeAtomically(path,
                               fmt::format("{}, on Corsac {}\n\n{}\n", settings().gameName, CORSAC_VERSION, report));
        return path;
    } catch (const std::exception&) {  // the report is about something worse
        return {};
    }
}

void tellPlayer(const std::string& report) {
    if (!platform::isWindowAwaited()) return;
    const std::string log = logForPlayer(report);
    platform::showError(fmt::format("{} could not start.{}\n\n{}", settings().gameName,
                                    log.empty() ? "" : " This text is also in " + log, report));
}

}  // namespace corsac::errors
