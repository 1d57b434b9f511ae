#include "pack/pack.hpp"

#include "base/fail.hpp"
#include "files/user.hpp"
#include "os/file.hpp"
#include "os/interrupt.hpp"
#include "os/path.hpp"
#include "pack/contents.hpp"
#include "pack/destination.hpp"
#include "pack/licences.hpp"
#include "pack/portability.hpp"
#include "pack/program.hpp"
#include "pack/zip_writer.hpp"

#include <functional>

namespace corsac::pack {

namespace fs = std::filesystem;

namespace {

using Kind = Destination::Kind;

void stopIfInterrupted() {
    if (os::Interrupts::received()) fail("pack: it was interrupted, and has changed nothing");
}

// What a packed folder holds.
struct Layout {
    void forEachFile(const std::function<void(const std::string& name, const std::string& bytes)>& visit) const {
        for (const auto& [name, bytes] : made) {
            stopIfInterrupted();
            visit(name, bytes);
        }
        for (const auto& [name, source] : copied) {
            stopIfInterrupted();
            visit(name, bytesOf(source));
        }
    }

    std::string program;
    Files made;
    std::map<std::string, std::string> copied;  // with each one's path on the disk
    std::string archive;                        // likewise; empty for a C++ game
};

// A C++ game may open its files in any way, so they stay loose.
void addLooseFiles(Layout& layout, const Contents& contents) {
    for (const auto& [name, source] : contents.files) {
        const auto [taken, isNew] = layout.copied.emplace(name, source);
        const std::string top = name.substr(0, name.find('/'));
        if ((!isNew && bytesOf(taken->second) != bytesOf(source)) || layout.made.contains(name) ||
            top == layout.program || name == libraryFolder || name == licenceFolder)
            fail("pack: {} has a name that the packed folder needs; rename it, or list it in .corsacignore", source);
    }
}

Layout layoutOf(const Contents& contents, const Runtime& runtime, const std::string& archive) {
    Layout layout{.program = programNameOf(contents.game, runtime.platform.system), .archive = archive};
    layout.made[layout.program] = programOf(contents, runtime);
    for (auto& [name, text] : licencesFor(runtime))
        layout.made[fmt::format("{}/{}", licenceFolder, name)] = std::move(text);
    const bool isWindows = runtime.platform.system == os::System::Windows;
    for (const auto& [name, file] : runtime.libraries)
        layout.copied[isWindows ? name : fmt::format("{}/{}", libraryFolder, name)] = file;
    if (archive.empty()) addLooseFiles(layout, contents);

    std::string list = archive.empty() ? "" : fmt::format("{}\n", archiveName);
    for (const auto* files : {&layout.made, &layout.copied})
        for (const auto& file : *files) list += file.first + "\n";
    layout.made[listName] = list;
    return layout;
}

void writeArchive(const Contents& contents, const std::string& path) {
    ZipWriter zip(path);
    zip.add(manifestPath, manifestOf(contents.game));
    for (const auto& [name, source] : contents.files) {
        stopIfInterrupted();
        zip.add(name, bytesOf(source));
    }
    zip.finish();
}

// Whoever may read it may run it.
void makeExecutable(const fs::path& file) {
    const fs::perms readers = fs::status(file).permissions() & static_cast<fs::perms>(0444);
    fs::permissions(file, static_cast<fs::perms>(static_cast<unsigned>(readers) >> 2), fs::perm_options::add);
}

void writeFolder(const Layout& layout, const fs::path& folder) {
    layout.forEachFile([&](const std::string& name, const std::string& bytes) {
        fs::create_directories((folder / name).parent_path());
        os::writeNewFile(os::text(folder / name), bytes);
    });
    makeExecutable(folder / layout.program);
    if (!layout.archive.empty()) os::rename(layout.archive, os::text(folder / archiveName));
}

void writeZip(const Layout& layout, const std::string& path) {
    ZipWriter zip(path);
    layout.forEachFile(
        [&](const std::string& name, const std::string& bytes) { zip.add(name, bytes, name == layout.program); });
    if (!layout.archive.empty()) zip.addStored(archiveName, layout.archive);
    zip.finish();
}

std::uint64_t sizeOf(const fs::path& path) {
    if (!fs::is_directory(path)) return fs::file_size(path);
    std::uint64_t size = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) size += sizeOf(entry);
    return size;
}

// With no runtime, it writes the archive alone.
Summary write(const Contents& contents, const std::optional<Runtime>& runtime, const std::string& output) {
    const os::Interrupts interrupts;  // so that the scratch folder goes
    const Destination destination(output);
    Summary summary{.files = contents.files.size(), .fileBytes = contents.bytes, .report = contents.report};

    const std::string archive = contents.game.entry.empty() ? "" : os::text(destination.scratch() / archiveName);
    const std::string result = runtime ? os::text(destination.scratch() / "new") : archive;
    const Layout layout = runtime ? layoutOf(contents, *runtime, archive) : Layout();
    if (!archive.empty()) writeArchive(contents, archive);
    if (destination.kind() == Kind::Folder) writeFolder(layout, result);
    if (destination.kind() == Kind::Zip) writeZip(layout, result);
    summary.program = layout.program;
    summary.packedBytes = sizeOf(result);
    stopIfInterrupted();
    destination.commit(result);
    return summary;
}

// With no platform, the result is an archive that may be run anywhere.
void checkNames(const Contents& contents, std::optional<Platform> platform) {
    if (platform && platform->system != os::System::Windows) return;
    const std::string problems = namesUnfitForWindows(contents);
    if (problems.empty()) return;
    const std::string text =
        "pack: Windows cannot have these files:" + problems + "Rename them, or list them in .corsacignore";
    if (platform) fail("{}", text);
    warn(text);
}

}  // namespace

Summary packGame(const Request& request) {
    const Kind kind = Destination::kindOf(request.output);
    if (kind == Kind::Archive && !request.program.empty())
        fail("pack: a .corsac file cannot hold a C++ game; name a folder or a .zip with -o");
    std::optional<Runtime> runtime;
    std::optional<files::TemporaryFolder> unpacked;
    Contents contents;
    try {
        if (kind != Kind::Archive)
            runtime = request.program.empty() ? runtimeFor(request.system)
                                              : runtimeOfProgram(request.program, request.system);
        if (!request.loveFile.empty())
            contents = gatherFromZip(request.loveFile, request.game, unpacked.emplace().path());
        else if (request.program.empty())
            contents = gather(request.folder, request.game, request.isLone);
        else
            contents = gatherForProgram(request.folder, request.game, request.program);
    } catch (const fs::filesystem_error& error) {
        fail("pack: cannot read {} ({}); check its permissions, or list it in .corsacignore", os::text(error.path1()),
             error.code().message());
    }

    std::optional<Platform> platform;
    if (runtime || request.system) platform = runtime ? runtime->platform : Platform{*request.system};
    if (platform) chooseNativeLibraries(contents, *platform);
    checkNames(contents, platform);
    if (runtime) addLibrariesOfModules(*runtime, contents, request.system.has_value());
    if (kind == Kind::Folder && os::current == os::System::Windows && platform->system == os::System::Linux)
        warn(
            "pack: a folder on Windows cannot mark a file as executable; give players the result of -o NAME.zip, which "
            "does, or have your store's upload tool mark the program");
    try {
        return write(contents, runtime, request.output);
    } catch (const std::system_error& error) {
        fail("pack: cannot write {} ({}); check the disk's free space and the folder's permissions", request.output,
             error.code().message());
    }
}

}  // namespace corsac::pack
