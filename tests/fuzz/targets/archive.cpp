#include "fuzz/targets.hpp"

#include "files/archive.hpp"

namespace corsac::fuzz {

namespace {

void readAll(const files::Archive& archive, int depth) {
    archive.namesIn("");
    for (const std::string& path : archive.paths()) {
        require(!path.starts_with('/') && ("/" + path + "/").find("/../") == std::string::npos, "paths stay inside");
        const std::size_t slash = path.rfind('/');
        const std::vector<std::string> names = archive.namesIn(slash == std::string::npos ? "" : path.substr(0, slash));
        require(std::count(names.begin(), names.end(), path.substr(slash + 1)) == 1, "a folder lists each file once");
        if (path.ends_with(".zip") && depth == 0)
            readAll(archive.inner(path), depth + 1);
        else
            archive.read(path);
    }
}

}  // namespace

void archive(std::string_view bytes) { readAll(files::Archive(bytes, "input"), 0); }

}  // namespace corsac::fuzz
