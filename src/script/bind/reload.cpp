#include "app/reload.hpp"
#include "base/settings.hpp"
#include "files/reload.hpp"
#include "script/boundary.hpp"

extern "C" {
#include "script/c/reload.h"
}

using namespace corsac;
using namespace corsac::script;

bool corsac_watching() { return settings().watch; }

int corsac_watch(const char* path) {
    return guarded([&] { files::watch(path); });
}

int corsac_reload_poll() {
    return guarded([] {
        std::string paths;
        for (const std::string& path : reload::poll()) paths += path + '\0';
        setResult(std::move(paths));
    });
}

int corsac_reload_report(const char* path, const char* problem) {
    return guarded([&] { reload::report(path, problem); });
}

bool corsac_reload_has_problem(const char* path) { return reload::problems().contains(path); }
bool corsac_reload_replaces(const char* path) { return files::isReplaced(path); }
