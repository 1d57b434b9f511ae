#include "pack/runtime.hpp"

#include "base/fail.hpp"
#include "command/stamp.hpp"
#include "os/file.hpp"
#include "os/mapped_file.hpp"
#include "os/path.hpp"
#include "os/process.hpp"
#include "pack/kinds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace corsac::pack {

namespace fs = std::filesystem;

namespace {

// Of version 2.
constexpr int oldestGlibc = 28;
constexpr const char* getRuntimes =
    "run `./dev runtimes` in Corsac's checkout, use a release archive of Corsac, or set CORSAC_RUNTIMES to the "
    "runtimes folder of either";

fs::path ownFolder() { return fs::path(os::programPath()).parent_path(); }

std::string programIn(const fs::path& folder, os::System system) {
    return os::text(folder / (system == os::System::Windows ? "corsac.exe" : "corsac"));
}

Libraries librariesBeside(const fs::path& folder, os::System system) {
    return librariesIn(os::text(system == os::System::Windows ? folder : folder / "lib"));
}

// `folder` is that of a corsac program.
std::string licencesOf(const fs::path& folder) {
    for (const fs::path& place : {folder / "licences", folder.parent_path() / "share/corsac/licences"})
        if (os::isFile(os::text(place / "corsac.txt"))) return os::text(place);
    fail("pack: {} has no licences folder, which every packed game needs; copy, install or build the whole of Corsac",
         os::text(folder));
}

fs::path findRuntimeFolder(os::System system) {
    const fs::path own = ownFolder();
    std::vector<fs::path> places = {own / "runtimes" / keyOf(system),
                                    own.parent_path() / "lib/corsac/runtimes" / keyOf(system)};
    if (const char* named = std::getenv("CORSAC_RUNTIMES"); named != nullptr && *named != '\0')
        places = {fs::absolute(named) / keyOf(system)};
    else if (system == os::current && !librariesBeside(own, system).empty())
        places.push_back(own);
    for (const fs::path& place : places)
        if (os::isFile(programIn(place, system))) return place;
    fail("pack: there is no runtime for {} in {}; {}", describe({system}), os::text(places.front()), getRuntimes);
}

void requireOldGlibc(const std::string& file, const Binary& binary) {
    if (binary.glibc > oldestGlibc)
        fail(
            "pack: {} needs glibc 2.{}, and a game for Linux must run on 2.{}; build it against that version, or leave "
            "out --for to pack for systems as new as this one",
            file, binary.glibc, oldestGlibc);
}

void requireOldGlibc(const Runtime& runtime, const Binary& program) {
    requireOldGlibc(runtime.program, program);
    for (const auto& [name, file] : runtime.libraries) requireOldGlibc(file, readBinaryFile(file).value_or(Binary()));
}

std::optional<Stamp> stampOfFile(const std::string& program) { return findStamp(os::MappedFile(program).bytes()); }

// Gives what its headers say.
Binary checkRuntimeProgram(const std::string& program, os::System system) {
    const std::optional<Binary> binary = readBinaryFile(program);
    if (!binary || binary->platform.system != system)
        fail("pack: {} is damaged, or is no program for {}; {}", program, describe({system}), getRuntimes);
    const std::optional<Stamp> stamp = stampOfFile(program);
    if (!stamp || stamp->version != ownStamp().version)
        fail("pack: the runtime {} is of {}, and this is Corsac {}; {}", program,
             stamp ? "Corsac " + stamp->version : "another version", ownStamp().version, getRuntimes);
    return *binary;
}

void requireAll(const std::vector<std::string>& missing, const std::string& program, const std::string& remedy) {
    if (!missing.empty()) fail("pack: {} needs {}, which is missing; {}", program, missing.front(), remedy);
}

}  // namespace

Runtime runtimeFor(std::optional<os::System> system) {
    const os::System target = system.value_or(os::current);
    const fs::path folder = system ? findRuntimeFolder(target) : ownFolder();
    Runtime runtime{.program = system ? programIn(folder, target) : os::programPath()};
    const Binary binary = checkRuntimeProgram(runtime.program, target);
    runtime.platform = binary.platform;
    runtime.licenceFolder = licencesOf(folder);
    if (!system && target == os::System::Linux) {
        requireAll(addNeeded(binary, librariesLoadedBy(runtime.program), runtime.libraries), runtime.program,
                   "install Corsac again");
        return runtime;
    }
    const Libraries all = librariesBeside(folder, target);
    requireAll(addNeeded(binary, all, runtime.libraries), runtime.program, getRuntimes);
    // The rest may be loaded while the game runs.
    runtime.libraries = all;
    requireOldGlibc(runtime, binary);
    return runtime;
}

Runtime runtimeOfProgram(const std::string& program, std::optional<os::System> system) {
    const std::optional<Binary> binary = readBinaryFile(program);
    if (!binary || !binary->isProgram)
        fail("pack: {} is not a program for Linux or Windows; give --program the game's executable", program);
    const os::System target = binary->platform.system;
    if (system && system != target)
        fail("pack: {} is a program for {}; build the game for {}, and give --program that", program,
             describe(binary->platform), describe({*system}));
    const std::optional<Stamp> stamp = stampOfFile(program);
    if (!stamp || stamp->version != ownStamp().version)
        fail("pack: {} was not built with Corsac {}, or does not call corsac::runMain; build it with this Corsac, and "
             "start its main with that call",
             program, ownStamp().version);
    if (target == os::System::Linux && binary->rpath.find(ownRpath) == std::string::npos)
        fail("pack: {} would not find its libraries; link it with -Wl,-rpath,'$ORIGIN/lib',--disable-new-dtags, as the "
             "target corsac::corsac does",
             program);

    const bool isPortable = system || target != os::current;
    if (isPortable) requireOldGlibc(program, *binary);
    const fs::path folder = fs::path(program).parent_path(),
                   corsac = isPortable ? findRuntimeFolder(target) : ownFolder();
    // The first of each name counts. What the program loads here is what its maker has tested it with.
    const bool runsHere = target == os::System::Linux && target == os::current;
    Libraries available = runsHere && !isPortable ? librariesLoadedBy(program) : Libraries();
    available.merge(librariesBeside(folder, target));
    available.merge(librariesIn(os::text(folder)));
    available.merge(librariesBeside(corsac, target));
    if (runsHere && isPortable) available.merge(librariesLoadedBy(program));

    Runtime runtime{.program = program, .platform = binary->platform, .licenceFolder = licencesOf(corsac)};
    for (const std::string& name : addNeeded(*binary, available, runtime.libraries)) {
        // Windows has more DLLs of its own than are worth listing.
        if (target == os::System::Linux || name.starts_with("lib"))
            requireAll({name}, program, "put it beside the program");
        warn(
            fmt::format("pack: {} needs {}; unless that is part of Windows, put it beside the program", program, name));
    }
    if (isPortable) requireOldGlibc(runtime, *binary);
    return runtime;
}

void addLibrariesOfModules(Runtime& runtime, const Contents& contents, bool isPortable) {
    Libraries own;
    for (const auto& [path, source] : contents.files)
        if (isLibraryName(path)) own.emplace(path.substr(path.rfind('/') + 1), source);
    for (const auto& [name, source] : own) runtime.gameLibraries.insert(name);
    for (const auto& [path, source] : contents.files) {
        std::optional<Binary> module = isLibraryName(path) ? readBinaryFile(source) : std::nullopt;
        if (!module || module->platform != runtime.platform) continue;
        if (isPortable) requireOldGlibc(source, *module);
        // On Linux the program stands in for this one.
        std::erase(module->needs, "libluajit-5.1.so.2");
        for (const std::string& name : addNeeded(*module, own, runtime.libraries))
            warn(fmt::format("pack: {} needs {}, which a player may lack; put it in the game's folder", path, name));
        const auto isOwn = [&](const std::string& name) { return own.contains(name); };
        if (!module->runpath.empty() && !contents.game.entry.empty() && std::ranges::any_of(module->needs, isOwn))
            warn(fmt::format("pack: the RUNPATH of {} keeps it from finding the game's other libraries once it is "
                             "packed; link it with -Wl,--disable-new-dtags, or load those first",
                             path));
    }
}

}  // namespace corsac::pack
