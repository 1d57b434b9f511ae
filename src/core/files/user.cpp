#include "files/user.hpp"

#include "base/fail.hpp"
#include "os/file.hpp"
#include "os/folders.hpp"
#include "os/path.hpp"

namespace corsac::files {

namespace fs = std::filesystem;

std::string userDataFolder() {
    std::string folder = os::userDataFolder();
    if (folder.empty())
        fail("there is no folder for the user's data; set {} to an absolute path", os::dataFolderVariables);
    return folder;
}

TemporaryFolder::TemporaryFolder() {
    const std::string prefix = os::text(fs::absolute(fs::temp_directory_path()) / "corsac-");
    try {
        path_ = os::makeUniqueFolder(prefix);
    } catch (const std::system_error& error) {
        fail("cannot make {}XXXXXX ({}); set {} to a folder that can be written", prefix, error.code().message(),
             os::temporaryFolderVariable);
    }
}

TemporaryFolder::TemporaryFolder(const fs::path& parent)
    : path_(os::makeUniqueFolder(os::text(fs::absolute(parent) / ".corsac-"))) {}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

}  // namespace corsac::files
