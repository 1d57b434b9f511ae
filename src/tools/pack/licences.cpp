#include "pack/licences.hpp"

#include "base/fail.hpp"
#include "command/stamp.hpp"
#include "os/path.hpp"

#include <algorithm>
#include <filesystem>

namespace corsac::pack {

namespace fs = std::filesystem;

namespace {

// FreeType and libjpeg ask for the two sentences of credit.
constexpr const char* notice = R"(This game runs on Corsac {}. The game's own files are under their makers' terms.

This software is based in part on the work of the Independent JPEG Group.
Portions of this software are copyright (C) The FreeType Project (www.freetype.org). All rights reserved.

This folder has the licences of Corsac, its fonts and its libraries. Where one of them refers to
/usr/share/common-licenses, the text is in common-licenses/ here.

The shared libraries below are separate files. Some are under the GNU Lesser General Public License, and their files in
this folder name the source that they were built from. You may replace any of them with a compatible build of your own,
and reverse engineer the program to debug such a change.

{})";

// The build copies all of the common licences, and the others refer to only a few.
void dropUnusedCommonLicences(Files& licences) {
    std::erase_if(licences, [&](const auto& common) {
        const auto refers = [&](const auto& other) { return other.second.find(common.first) != std::string::npos; };
        return common.first.starts_with("common-licenses/") && std::ranges::none_of(licences, refers);
    });
}

}  // namespace

Files licencesFor(const Runtime& runtime) {
    // The build writes a file there for each library that it takes from the distribution; see SystemLicences.cmake.
    constexpr std::string_view sharedFolder = "shared/";
    const fs::path folder = runtime.licenceFolder;
    Files licences;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const std::string name = os::text(entry.path().lexically_relative(folder));
        const bool isUnused =
            name.starts_with(sharedFolder) && !runtime.libraries.contains(os::text(entry.path().stem()));
        if (entry.is_regular_file() && !isUnused) licences[name] = bytesOf(os::text(entry.path()));
    }

    dropUnusedCommonLicences(licences);

    Libraries covered = librariesIn(os::text(folder.parent_path()));
    covered.merge(librariesIn(os::text(folder.parent_path() / "lib")));
    std::string names;
    for (const auto& [name, file] : runtime.libraries) {
        names += name + "\n";
        if (!covered.contains(name) && !runtime.gameLibraries.contains(name) &&
            !licences.contains(fmt::format("{}{}.txt", sharedFolder, name)))
            warn(fmt::format("pack: Corsac has no licence for {}; ship its licence with the game", file));
    }
    licences["README.txt"] = fmt::format(fmt::runtime(notice), ownStamp().version, names);
    return licences;
}

}  // namespace corsac::pack
