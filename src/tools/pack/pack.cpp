#include "pack/pack.hpp"

#include "base/fail.hpp"
#include "files/descriptor.hpp"
#include "files/read.hpp"
#include "os/interrupt.hpp"
#include "pack/contents.hpp"
#include "pack/destination.hpp"
#include "pack/licences.hpp"
#include "pack/program.hpp"
#include "pack/zip_writer.hpp"

#include <algorithm>
#include <climits>

namespace corsac::pack {

namespace fs = std::filesystem;

namespace {

using Files = std::map<std::string, std::string>;

// The program looks for its libraries here; see src/tools/cli/CMakeLists.txt.
constexpr const char* libraryFolder = "lib";
constexpr const char* licenceFolder = "licences";

void stopIfInterrupted() {
    if (os::Interrupts::received()) fail("pack: it was interrupted, and has changed nothing");
}

std::string bytesOf(const std::string& path) {
    std::optional<std::string> bytes = files::read(path);
    if (!bytes) fail("pack: cannot read {}: {}", path, files::whyUnreadable(path));
    return std::move(*bytes);
}

// lde.json may give the game any name at all.
std::string programNameOf(const Game& game) {
    std::string name = game.name;
    const auto isUnfit = [](unsigned char c) { return c < 0x20 || c == '/' || c == '\\'; };
    std::replace_if(name.begin(), name.end(), isUnfit, '_');
    if (!files::Archive::allows(name) || name.size() > NAME_MAX || name == libraryFolder || name == licenceFolder ||
        name == archiveName || name == listName)
        fail("pack: the executable cannot be called {:?}; rename the game's folder, or change \"name\" in lde.json",
             name);
    return name;
}

void writeArchive(const Contents& contents, const fs::path& path) {
    ZipWriter zip(path);
    zip.add(manifestPath, manifestOf(contents.game));
    for (const auto& [name, source] : contents.files) {
        stopIfInterrupted();
        zip.add(name, bytesOf(source));
    }
    zip.finish();
}

// All that goes beside the archive.
Files runtimeFiles(const std::string& program) {
    Files all = {{program, markedProgram()}};
    const std::vector<Library> libraries = librariesToCarry();
    for (const Library& library : libraries) all[fs::path(libraryFolder) / library.name] = bytesOf(library.file);
    for (auto& [name, text] : licencesFor(libraries)) all[fs::path(licenceFolder) / name] = std::move(text);
    std::string list = fmt::format("{}\n", archiveName);
    for (const auto& file : all) list += file.first + "\n";
    all[listName] = list;
    return all;
}

void writeFolder(const fs::path& folder, const fs::path& archive, const std::string& program) {
    for (const auto& [name, bytes] : runtimeFiles(program)) {
        stopIfInterrupted();
        fs::create_directories((folder / name).parent_path());
        const files::Descriptor file(folder / name, O_WRONLY | O_CREAT | O_EXCL, name == program ? 0777 : 0666);
        file.write(bytes);
        file.sync();
    }
    fs::rename(archive, folder / archiveName);
}

void writeZip(const fs::path& path, const fs::path& archive, const std::string& program) {
    ZipWriter zip(path);
    for (const auto& [name, bytes] : runtimeFiles(program)) {
        stopIfInterrupted();
        zip.add(name, bytes, name == program);
    }
    zip.addStored(archiveName, archive);
    zip.finish();
}

std::uint64_t sizeOf(const fs::path& path) {
    if (!fs::is_directory(path)) return fs::file_size(path);
    std::uint64_t size = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) size += sizeOf(entry);
    return size;
}

Summary write(const Contents& contents, const std::string& output) {
    using Kind = Destination::Kind;
    const os::Interrupts interrupts;  // so that the scratch folder goes
    const Destination destination(output);
    Summary summary{.files = contents.files.size(), .fileBytes = contents.bytes, .report = contents.report};
    if (destination.kind() != Kind::Archive) summary.program = programNameOf(contents.game);

    const fs::path archive = destination.scratch() / archiveName;
    const fs::path result = destination.kind() == Kind::Archive ? archive : destination.scratch() / "new";
    writeArchive(contents, archive);
    if (destination.kind() == Kind::Folder) writeFolder(result, archive, summary.program);
    if (destination.kind() == Kind::Zip) writeZip(result, archive, summary.program);
    summary.packedBytes = sizeOf(result);
    stopIfInterrupted();
    destination.commit(result);
    return summary;
}

}  // namespace

Summary packGame(const std::string& folder, const Game& game, bool isLone, const std::string& output) {
    Contents contents;
    try {
        contents = gather(folder, game, isLone);
    } catch (const fs::filesystem_error& error) {
        fail("pack: cannot read {} ({}); check its permissions, or list it in .corsacignore", error.path1().string(),
             error.code().message());
    }
    try {
        return write(contents, output);
    } catch (const std::system_error& error) {
        fail("pack: cannot write {} ({}); check the disk's free space and the folder's permissions", output,
             error.code().message());
    }
}

}  // namespace corsac::pack
