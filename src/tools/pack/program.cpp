#include "pack/program.hpp"

#include "base/fail.hpp"
#include "files/read.hpp"
#include "pack/game.hpp"

#include <filesystem>
#include <fstream>

namespace corsac::pack {

namespace {

constexpr std::string_view mark = "\nThis program runs the game.corsac that is beside it.\n";

}  // namespace

std::string markedProgram() {
    const std::string path = "/proc/self/exe";
    std::optional<std::string> bytes = files::read(path);
    if (!bytes) fail("pack: cannot copy the corsac program: {}", files::whyUnreadable(path));
    return std::move(bytes->append(mark));
}

std::optional<std::string> archiveOfProgram(const std::string& path) {
    std::string end(mark.size(), '\0');
    const auto size = static_cast<std::streamsize>(end.size());
    std::ifstream(path, std::ios::binary).seekg(-size, std::ios::end).read(end.data(), size);
    if (end != mark) return std::nullopt;
    return std::filesystem::weakly_canonical(path).replace_filename(archiveName);
}

}  // namespace corsac::pack
