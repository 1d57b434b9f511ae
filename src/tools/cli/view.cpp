#include "cli/view.hpp"

#include "base/fail.hpp"
#include "base/settings.hpp"
#include "command/options.hpp"
#include "command/status.hpp"
#include "script/host.hpp"

#include <CLI/CLI.hpp>

#include <cmath>

namespace corsac::cli {

ViewCommand::ViewCommand(CLI::App& program)
    : command_(program.add_subcommand("view", "Show a model, with its clips and its warnings")) {
    command_->add_option("FILE", file_, "A .gltf, .glb, .obj or .vox file")->required();
    command_->add_option("--clip", clip_, "The clip to play (default: the first)")->type_name("NAME");
    command_->add_option("--time", time_, "Start paused, this far into the clip")->type_name("SECONDS");
    command_->add_option("--camera", camera_, "Look through one of the file's cameras")->type_name("NAME");
    command_->add_option("--orbit", orbit_, "Degrees from the front, and above the level (default: 30,18)")
        ->delimiter(',')
        ->type_name("YAW,PITCH");
    command_->add_option("--light", light_, "studio, noon, dusk, lamps (the file's own), or an .hdr panorama")
        ->type_name("NAME");
    command_->add_flag("--bare", bare_, "Show no text");
    addRunOptions(*command_);
    for (const char* name : {"--watch", "--record", "--replay", "--frames-to"})
        command_->remove_option(command_->get_option(name));
}

bool ViewCommand::wasChosen() const { return command_->parsed(); }

int ViewCommand::run() const {
    if (!std::isfinite(time_ + orbit_[0] + orbit_[1])) throw UsageError("--time and --orbit take finite numbers");
    std::vector<std::string> arguments{file_, fmt::format("yaw={}", orbit_[0]), fmt::format("pitch={}", orbit_[1])};
    const auto pass = [&](const std::string& name, const auto& value) {
        if (command_->count("--" + name) > 0) arguments.push_back(fmt::format("{}={}", name, value));
    };
    pass("clip", clip_), pass("time", time_), pass("camera", camera_), pass("light", light_), pass("bare", bare_);

    if (settings().headless && !settings().frames) settings().frames = 1;
    settings().watch = settings().frames != 1;
    offerProfilerKey();
    const bool succeeded = script::runScript({.module = "corsac.internal.viewer", .arguments = arguments});
    return withValidation(succeeded ? 0 : 1);
}

}  // namespace corsac::cli
