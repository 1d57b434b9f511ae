#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Files from outside the game's folders, which only the player can hand to it. Use these from the main thread.
namespace corsac::files {

/// A file or folder that the player has dropped on the window or picked in a dialog.
class ChosenFile {
public:
    static constexpr std::size_t maxBytes = 1 << 30;

    /// For the engine's own use.
    struct Choice {
        std::string path;
        bool isFolder = false;
    };
    explicit ChosenFile(Choice choice) : choice_(std::move(choice)) {}

    /// Absolute, with "/" between its folders.
    const std::string& path() const { return choice_.path; }
    /// The last part of that.
    std::string name() const;
    bool isFolder() const { return choice_.isFolder; }

    /// A recording keeps a copy of what this gives.
    std::string read() const;
    /// Replaces the file, which is whole even if this throws or is killed. A replay writes nothing.
    void write(std::string_view bytes) const;

private:
    Choice choice_;
};

struct FileFilter {
    std::string name;                     ///< such as "Pictures"
    std::vector<std::string> extensions;  ///< such as "png"; none for every file
};

struct DialogOptions {
    std::string title;
    std::vector<FileFilter> filters;
    std::string location;  ///< the folder that it starts in, or the file that it suggests
};

/// What has been dropped on the window since the last call.
std::vector<ChosenFile> dropped();

/// These show the desktop's own dialog and wait for it. They give nothing if the player cancels.
std::optional<ChosenFile> openDialog(const DialogOptions& options = {});
std::vector<ChosenFile> openManyDialog(const DialogOptions& options = {});
std::optional<ChosenFile> saveDialog(const DialogOptions& options = {});
std::optional<ChosenFile> folderDialog(const DialogOptions& options = {});

}  // namespace corsac::files
