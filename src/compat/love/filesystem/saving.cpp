#include "love/filesystem/saving.hpp"

#include "base/fail.hpp"
#include "base/tape.hpp"
#include "files/names.hpp"
#include "files/witness.hpp"
#include "files/written.hpp"
#include "love/filesystem/places.hpp"
#include "os/file.hpp"
#include "os/path.hpp"
#include "os/status.hpp"
#include "threads/workers.hpp"

#include <cerrno>

namespace corsac::love::filesystem {

namespace {

using Problem = std::optional<std::string>;

struct Target {
    std::string path;  // in a replay, of a temporary file that stands in for it
    Problem problem;
};

std::string cannotOpen(const std::string& path, std::string_view cause) {
    return fmt::format("Could not open file {} ({})", path.c_str(), cause);
}

std::string cannotOpen(const std::string& path, int error) {
    return cannotOpen(path, error == ENOENT || error == ENOTDIR ? "not found"
                            : error == EISDIR                   ? "not a file"
                            : error == EACCES || error == EPERM ? "permission denied"
                                                                : std::generic_category().message(error));
}

bool leavesFolder(const std::string& folder, const std::string& name) {
    return files::FolderSource(folder, folderRules).find(name, files::Detail::Kind).value_or(files::Entry()).leadsOut;
}

// With no `access` it is a folder, of which a recording's ledger knows nothing.
Target targetOf(const std::string& path, std::optional<files::Access> access) {
    const SaveFolder folder = claimSaveFolder();
    if (folder.path.empty()) return {.problem = "Could not set write directory."};
    const std::optional<std::string> name = nameOf(path);
    if (!name || ("/" + *name).find("/.corsac") != std::string::npos)
        return {.problem = cannotOpen(path, "filename is illegal or insecure")};
    if (name->empty() && access) return {.problem = cannotOpen(path, EISDIR)};
    if (tape::pass("love changed", [&] { return leavesFolder(folder.path, *name); }))
        return {.problem = cannotOpen(path, "a link leads it out of the save folder")};
    const std::string real = files::joined(folder.path, *name);
    if (!files::witness() || !access || threads::stopToken().stop_possible()) return {real};
    const auto within = folder.isCorsacs ? std::optional(files::written::withinSaves(*name)) : std::nullopt;
    return {files::witness()->reach(real, *access, within)};
}

// A replay makes the change too, to its stand-in, since Lua's own `io` may read that.
template <class Change>
auto changeTaped(Change change) {
    auto result = change();
    return tape::pass("love changed", [&] { return std::move(result); });
}

bool fill(std::FILE* file, std::string_view bytes) {
    const bool isWritten = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    return std::fclose(file) == 0 && isWritten;
}

Problem replaceFile(const std::string& path, const std::string& real, std::string_view bytes) try {
    const std::optional<os::Status> old = os::statusOf(real, false);
    if (old && old->type == os::FileType::Folder) return cannotOpen(path, EISDIR);
    // A link stays one.
    const std::string file = old && old->type == os::FileType::Link ? os::realPath(os::pathOf(real)) : real;
    const std::string folder = file.substr(0, file.rfind('/')), draft = folder + "/.corsac-draft";
    const os::FolderLock lock(folder);
    std::FILE* const stream = os::createStream(draft);
    if (!stream) return cannotOpen(path, errno);
    if (!fill(stream, bytes)) {
        std::filesystem::remove(os::pathOf(draft));
        return "Data could not be written.";
    }
    os::rename(draft, file);
    return std::nullopt;
} catch (const std::system_error& error) {
    return cannotOpen(path, error.code().default_error_condition().value());
}

}  // namespace

std::optional<std::string> write(const std::string& path, std::string_view bytes) {
    const Target target = targetOf(path, files::Access::Write);
    return target.problem ? target.problem : changeTaped([&] { return replaceFile(path, target.path, bytes); });
}

std::optional<std::string> append(const std::string& path, std::string_view bytes) {
    Output output(path, true);
    if (output.problem()) return output.problem();
    return output.write(bytes, false) && output.close() ? Problem() : "Data could not be written.";
}

bool createDirectory(const std::string& path) {
    const Target target = targetOf(path, std::nullopt);
    return !target.problem && changeTaped([&] {
        std::error_code error;
        if (!tape::isReplay()) std::filesystem::create_directories(os::pathOf(target.path), error);
        return !error;
    });
}

bool remove(const std::string& path) {
    const Target target = targetOf(path, files::Access::Remove);
    std::error_code error;
    return !target.problem && changeTaped([&] { return std::filesystem::remove(os::pathOf(target.path), error); });
}

Output::Output(const std::string& path, bool appends) {
    const Target target = targetOf(path, appends ? files::Access::Append : files::Access::Write);
    problem_ = target.problem ? target.problem : changeTaped([&]() -> Problem {
        std::FILE* const stream = appends ? std::fopen(target.path.c_str(), "ab") : os::createStream(target.path);
        if (!stream) return cannotOpen(path, errno);
        file_.reset(stream, [](std::FILE* file) { static_cast<void>(std::fclose(file)); });
        return std::nullopt;
    });
    if (appends && !problem_)
        size_ = tape::pass("love size", [&] { return os::statusOf(target.path, true).value_or(os::Status()).size; });
}

bool Output::write(std::string_view bytes, bool flushes) {
    return changeTaped([&] {
        return file_ && (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size()) &&
               (!flushes || std::fflush(file_.get()) == 0);
    });
}

bool Output::seek(std::int64_t position) {
    const std::int32_t offset = position <= INT32_MAX ? static_cast<std::int32_t>(position) : -1;
    return changeTaped([&] { return file_ && std::fseek(file_.get(), offset, SEEK_SET) == 0; });
}

bool Output::close() {
    const bool isWritten = write({}, true);
    file_.reset();
    return isWritten;
}

}  // namespace corsac::love::filesystem
