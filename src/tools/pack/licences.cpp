#include "pack/licences.hpp"

#include "base/embedded.hpp"
#include "base/fail.hpp"
#include "files/read.hpp"
#include "pack/debian.hpp"

#include <filesystem>

namespace corsac {
std::span<const EmbeddedFile> builtInLicences();
}

namespace corsac::pack {

namespace fs = std::filesystem;

namespace {

using Files = std::map<std::string, std::string>;

constexpr std::string_view commonFolder = "/usr/share/common-licenses";

// FreeType and libjpeg ask for the two sentences of credit.
constexpr const char* notice =
    R"(This game runs on Corsac {0}. The game's own files, in game.corsac, are under their makers' terms.

This software is based in part on the work of the Independent JPEG Group.
Portions of this software are copyright (C) The FreeType Project (www.freetype.org). All rights reserved.

Where a licence in this folder refers to {1}, the text is in common-licenses/ here.


Built into the program
----------------------

{2}

Shared libraries, in ../lib
---------------------------

These are unchanged copies of the files in the distribution's packages. Some are under the GNU Lesser General Public
License. You may replace any of them with a compatible build of your own, and reverse engineer the program to debug
such a change. Debian keeps the source of every version at https://snapshot.debian.org/package/SOURCE/VERSION/

{3})";

std::string row(std::string_view library, std::string_view licence, std::string_view source) {
    return fmt::format("{:<28} {:<28} {}\n", library, licence, source);
}

// Debian's copyright files refer to the usual licences rather than repeat them.
void addCommonLicences(Files& licences) {
    Files common;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(commonFolder, absent)) {
        const std::string name = "common-licenses/" + entry.path().filename().string();
        for (const auto& licence : licences)
            if (licence.second.find(name) != std::string::npos && !common.contains(name))
                common[name] = files::read(entry.path()).value();
    }
    licences.merge(common);
}

}  // namespace

Files licencesFor(const std::vector<Library>& libraries) {
    if (!std::string_view(CORSAC_MISSING_LICENCES).empty())
        fail("pack: this Corsac was built without the licences of {}; build it on Debian, with those packages",
             CORSAC_MISSING_LICENCES);
    Files licences;
    std::string builtIn;
    for (const EmbeddedFile& file : builtInLicences()) {
        licences.emplace(file.name, file.bytes);
        builtIn += fmt::format("{}\n", file.name);
    }

    std::vector<std::string> paths;
    paths.reserve(libraries.size());
    for (const Library& library : libraries) paths.push_back(library.file);
    const std::map<std::string, DebianPackage> packages = packagesOwning(paths);
    std::string shared = row("LIBRARY", "LICENCE", "SOURCE VERSION");
    for (const Library& library : libraries) {
        const auto found = packages.find(library.file);
        const DebianPackage package = found == packages.end() ? DebianPackage() : found->second;
        const std::optional<std::string> text = files::read("/usr/share/doc/" + package.name + "/copyright");
        if (!text) {
            warn(fmt::format("pack: no package gives a licence for {}; ship its licence with the game", library.file));
            shared += row(library.name, "unknown", "unknown");
            continue;
        }
        licences.emplace(package.name + ".txt", *text);
        shared += row(library.name, package.name + ".txt", package.source + " " + package.sourceVersion);
    }

    addCommonLicences(licences);
    licences["README.txt"] = fmt::format(fmt::runtime(notice), CORSAC_VERSION, commonFolder, builtIn, shared);
    return licences;
}

}  // namespace corsac::pack
