#include "pack/details.hpp"

#include "base/fail.hpp"
#include "formats/image.hpp"
#include "pack/disk.hpp"

#include <nlohmann/json.hpp>

namespace corsac::pack {

namespace {

constexpr int maxIconSide = 4096;
// The whole version resource has a 16-bit size.
constexpr std::size_t maxTextBytes = 1000;

nlohmann::json objectIn(const std::string& file) {
    nlohmann::json root;
    try {
        root = nlohmann::json::parse(bytesOf(file), nullptr, true, /*ignore_comments=*/true);
    } catch (const nlohmann::json::exception& error) {
        const std::string_view cause = error.what();
        fail("pack: {}: {}; correct the JSON", file, cause.substr(cause.find("] ") + 2, 200));
    }
    if (!root.is_object()) fail(R"(pack: {} is not a JSON object; write one such as {{"version": "1.0"}})", file);
    return root;
}

std::string textOf(const nlohmann::json& value, const std::string& key, const std::string& file) {
    if (!value.is_string()) fail("pack: {}: \"{}\" is of type {}; make it a string", file, key, value.type_name());
    std::string text = value.get<std::string>();
    if (text.size() > maxTextBytes || text.find('\0') != std::string::npos)
        fail("pack: {}: \"{}\" is over {} bytes, or holds a zero; shorten it", file, key, maxTextBytes);
    return text;
}

}  // namespace

Details detailsOf(const Contents& contents) {
    Details details{.title = contents.game.name};
    const auto end = contents.files.end();
    if (const auto project = contents.files.find("lde.json"); project != end) {
        const nlohmann::json root = objectIn(project->second);
        if (root.contains("version") && root["version"].is_string())
            details.version = textOf(root["version"], "version", project->second);
    }
    if (const auto own = contents.files.find(detailsName); own != end) {
        details.isDescribed = true;
        const std::map<std::string, std::string*> fields = {{"title", &details.title},
                                                            {"version", &details.version},
                                                            {"publisher", &details.publisher},
                                                            {"copyright", &details.copyright}};
        const nlohmann::json root = objectIn(own->second);
        for (const auto& item : root.items()) {
            if (!fields.contains(item.key()))
                fail(R"(pack: {}: there is no field called {:?}; use "title", "version", "publisher" or "copyright")",
                     own->second, item.key().substr(0, 200));
            *fields.at(item.key()) = textOf(item.value(), item.key(), own->second);
        }
    }
    if (const auto icon = contents.files.find(iconName); icon != end)
        details.icon = formats::decodeImage(bytesOf(icon->second), "pack: " + icon->second, maxIconSide);
    return details;
}

}  // namespace corsac::pack
