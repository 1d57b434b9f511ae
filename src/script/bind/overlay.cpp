#include "app/profiler/overlay.hpp"
#include "app/profiler/readings.hpp"
#include "script/boundary.hpp"

#include <corsac/profiler_overlay.hpp>

#include <sstream>

extern "C" {
#include "script/c/overlay.h"
}

using namespace corsac;
using namespace corsac::script;

void corsac_profiler_set_visible(bool visible) { visible ? profiler::show() : profiler::hide(); }
bool corsac_profiler_is_visible() { return profiler::isVisible(); }

int corsac_profiler_set_key(const char* key) {
    return guarded([&] { key ? profiler::setKey(key) : profiler::clearKey(); });
}

bool corsac_profiler_wants_report() { return profiler::wantsScriptReport(); }

int corsac_profiler_report(double bytes, bool compiles, const char* lines) {
    return guarded([&] {
        profiler::ScriptReport report{.bytes = bytes, .compiles = compiles};
        std::istringstream text(lines);
        for (std::string place, reason; std::getline(text, place) && std::getline(text, reason);)
            report.interpreted.push_back({place, reason});
        profiler::setScriptReport(std::move(report));
    });
}
