#include "cli/manifest.hpp"

#include "base/fail.hpp"
#include "files/read.hpp"
#include "os/path.hpp"

#include <nlohmann/json.hpp>

#include <deque>
#include <filesystem>
#include <set>

namespace corsac::cli {

namespace fs = std::filesystem;
using nlohmann::json;

namespace {

constexpr std::size_t maxManifestBytes = 1 << 20;

std::string textField(const json& object, const char* key, const std::string& file) {
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) return {};
    if (!found->is_string()) fail("{}: \"{}\" is of type {}; make it a string", file, key, found->type_name());
    return found->get<std::string>();
}

}  // namespace

std::optional<Manifest> readManifest(const std::string& folder) {
    const std::string file = os::text(fs::path(folder) / "lde.json");
    if (!fs::exists(file)) return std::nullopt;
    const std::optional<std::string> text = files::read(file);
    if (!text) fail("{}: {}", file, files::whyUnreadable(file));
    if (text->size() > maxManifestBytes)
        fail("{}: it is over the limit of 1 MiB; keep a game's data in other files", file);

    json root;
    try {
        root = json::parse(*text, nullptr, true, /*ignore_comments=*/true);
    } catch (const json::exception& error) {
        const std::string_view cause = error.what();
        fail("{}: {}; correct the JSON", file, cause.substr(cause.find("] ") + 2));
    }
    if (!root.is_object()) fail("{}: it is not a JSON object; write one such as {{\"name\": \"game\"}}", file);

    Manifest manifest{.name = textField(root, "name", file), .bin = textField(root, "bin", file)};
    for (const char* section : {"dependencies", "devDependencies"}) {
        const json& listed = root[section];
        // Lua's JSON writers turn an empty table into [].
        if (!listed.empty() && !listed.is_object())
            fail("{}: \"{}\" is of type {}; make it an object with a key for each", file, section, listed.type_name());
        for (const auto& item : listed.items())
            manifest.dependencies.push_back({item.key(), textField(item.value(), "path", file)});
    }
    return manifest;
}

std::vector<script::Package> packagesOf(const std::string& folder, const Manifest& manifest) {
    std::vector<script::Package> packages;
    std::set<std::string> taken{"lupa", "corsac", "lde-test"};
    const auto addSources = [&](const std::string& name, const fs::path& root) {
        // There is no relative path to another drive.
        const fs::path sources = root / "src", relative = sources.lexically_relative(folder);
        packages.push_back({.name = name, .folder = os::text(relative.empty() ? sources : relative)});
    };
    const std::string ownName = manifest.name.empty() ? os::text(fs::path(folder).filename()) : manifest.name;
    if (taken.insert(ownName).second) addSources(ownName, folder);

    std::deque<std::pair<fs::path, Manifest>> pending{{folder, manifest}};
    for (; !pending.empty(); pending.pop_front()) {
        const auto& [owner, described] = pending.front();
        for (const auto& [name, path] : described.dependencies) {
            if (!taken.insert(name).second) continue;
            std::error_code missing;
            const fs::path root = os::realPath(owner / path, missing);
            if (path.empty()) {
                packages.push_back({.name = name,
                                    .problem = fmt::format("Corsac does not download \"{0}\"; run `lde install`, which "
                                                           "puts it in target/{0}, or give it a \"path\" in lde.json",
                                                           name)});
            } else if (missing) {
                packages.push_back({.name = name,
                                    .problem = fmt::format("there is no folder \"{}\"; correct its \"path\" in {}",
                                                           path, os::text(owner / "lde.json"))});
            } else {
                addSources(name, root);
                std::optional<Manifest> inner = readManifest(os::text(root));
                if (!inner) continue;
                // A package requires its own modules by its own name, whatever key it was given.
                if (!inner->name.empty() && taken.insert(inner->name).second) addSources(inner->name, root);
                pending.emplace_back(root, std::move(*inner));
            }
        }
    }
    return packages;
}

}  // namespace corsac::cli
