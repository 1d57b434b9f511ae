#include "script/handles.hpp"
#include "script/texture_options.hpp"

#include <corsac/loader.hpp>

extern "C" {
#include "script/c/loader.h"
}

using namespace corsac;
using namespace corsac::script;

struct corsac_loader : Loader {};
struct corsac_load : AnyLoad {};

corsac_loader* corsac_loader_new(corsac_assets* assets, int repeatable, int bytesPerFrame) {
    const std::optional<bool> given = repeatable < 0 ? std::nullopt : std::optional(repeatable != 0);
    return created([&] { return corsac_loader{Loader(get(assets), {given, bytesPerFrame})}; });
}
void corsac_loader_free(corsac_loader* loader) { delete loader; }

corsac_load* corsac_loader_image(corsac_loader* loader, const char* path, const corsac_texture_options* options) {
    return created([&] { return corsac_load{loader->image(path, optionsOf(options))}; });
}
corsac_load* corsac_loader_obj(corsac_loader* loader, const char* path) {
    return created([&] { return corsac_load{loader->obj(path)}; });
}
corsac_load* corsac_loader_model(corsac_loader* loader, const char* path) {
    return created([&] { return corsac_load{loader->model(path)}; });
}
corsac_load* corsac_loader_sound(corsac_loader* loader, const char* path) {
    return created([&] { return corsac_load{loader->sound(path)}; });
}
corsac_load* corsac_loader_music(corsac_loader* loader, const char* path) {
    return created([&] { return corsac_load{loader->music(path)}; });
}

bool corsac_loader_is_done(corsac_loader* loader) { return loader->isDone(); }
double corsac_loader_progress(corsac_loader* loader) { return loader->progress(); }
int corsac_loader_errors(corsac_loader* loader) {
    return guarded([&] {
        std::string all;
        for (const std::string& error : loader->errors()) all.append(error).push_back('\0');
        setResult(std::move(all));
    });
}
int corsac_loader_wait(corsac_loader* loader) {
    return guarded([&] { loader->wait(); });
}
int corsac_loader_cancel(corsac_loader* loader) {
    return guarded([&] { loader->cancel(); });
}

void corsac_load_free(corsac_load* load) { delete load; }
bool corsac_load_is_done(corsac_load* load) { return load->isDone(); }
double corsac_load_progress(corsac_load* load) { return load->progress(); }
int corsac_load_error(corsac_load* load) {
    return guarded([&] { setResult(load->error().value_or("")); });
}
int corsac_load_wait(corsac_load* load) {
    return guarded([&] { load->wait(); });
}
int corsac_load_cancel(corsac_load* load) {
    return guarded([&] { load->cancel(); });
}
