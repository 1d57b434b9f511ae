#include "formats/obj_mtl.hpp"

#include "formats/obj_file.hpp"
#include "formats/statements.hpp"

#include <corsac/error.hpp>

#include <algorithm>

namespace corsac::formats {
namespace {

float fraction(const Statements& in, std::size_t word) {
    return static_cast<float>(std::clamp(in.number(word), 0.0, 1.0));
}

std::optional<std::array<float, 3>> readColor(const Statements& in) {
    if (!in.words().empty() && (in.words()[0] == "spectral" || in.words()[0] == "xyz")) return std::nullopt;
    const bool grey = in.words().size() == 1;
    return std::array{fraction(in, 0), fraction(in, grey ? 0 : 1), fraction(in, grey ? 0 : 2)};
}

// The most values that a map's option takes, or 0 if the word is not one.
std::size_t valuesOfOption(std::string_view word) {
    constexpr std::array single = {"-blendu", "-blendv",  "-bm",     "-boost", "-cc",
                                   "-clamp",  "-imfchan", "-texres", "-type",  "-colorspace"};
    if (word == "-o" || word == "-s" || word == "-t") return 3;
    return word == "-mm" ? 2 : std::ranges::count(single, word);
}

// A file name that may hold spaces, with options such as "-s 2 2 1" or "-clamp on" before or after it.
Mtl::Map readMap(const Statements& in, const std::string& path) {
    Mtl::Map map{.library = path, .line = in.line()};
    const auto& words = in.words();
    std::string_view file;
    for (std::size_t at = 0; at < words.size();) {
        const std::string_view word = words[at];
        const std::size_t first = at + 1, known = valuesOfOption(word);
        const bool unknown = known == 0 && file.empty() && word.starts_with('-') && first + 1 < words.size();
        if ((known == 0 && !unknown) || first == words.size()) {
            file = {file.empty() ? word.begin() : file.begin(), word.end()};
            ++at;
            continue;
        }
        // The last word is the name if there has been none, even if it is a number.
        const std::size_t end = std::min(first + (unknown ? 3 : known), words.size() - (file.empty() ? 1 : 0));
        for (at += 2; at < end && toNumber(words[at]);) ++at;
        if (word == "-clamp") map.clamp = words[first] == "on";
        if (word == "-bm")
            map.bumpScale = static_cast<float>(std::clamp(toNumber(words[first]).value_or(1), -1e3, 1e3));
        if (word != "-o" && word != "-s") continue;
        auto& pair = word == "-o" ? map.offset : map.scale;
        for (std::size_t i = 0; i < 2 && first + i < at; ++i) pair[i] = static_cast<float>(in.number(first + i));
    }
    // Blender writes a dot for an image that has no file.
    if (file != "." && file != "\"\"") map.file = file;
    return map;
}

void readProperty(const Statements& in, std::string_view keyword, const std::string& path, Mtl& mtl) {
    if (keyword == "kd") mtl.diffuse = readColor(in);
    if (keyword == "ke") mtl.emissive = readColor(in);
    if (keyword == "d") mtl.opacity = fraction(in, in.wordsFrom(0).starts_with("-halo") ? 1 : 0);
    if (keyword == "tr") mtl.transparency = fraction(in, 0);
    if (keyword == "ns") mtl.shininess = static_cast<float>(std::clamp(in.number(0), 0.0, 1000.0));
    if (keyword == "pr") mtl.roughness = fraction(in, 0);
    if (keyword == "pm") mtl.metalness = fraction(in, 0);
    if (keyword == "norm" || ((keyword == "map_bump" || keyword == "bump") && mtl.normalMap.file.empty()))
        mtl.normalMap = readMap(in, path);
    if (keyword == "map_kd") mtl.diffuseMap = readMap(in, path);
    if (keyword == "map_ke") mtl.emissiveMap = readMap(in, path);
    if (keyword == "map_d") mtl.alphaMap = readMap(in, path);
}

}  // namespace

bool readMtl(std::string_view text, const std::string& path, MtlLibrary& library, ModelFiles& files) {
    if (text.find('\0') != std::string_view::npos) {
        files.warnOfModel(fmt::format(
            "the materials of {} are not used, as it is binary, UTF-16 or damaged; save it as UTF-8 text", path));
        return false;
    }
    // Past this many, the file is something else, and each error costs time.
    constexpr int mostSkipped = 10000;
    Mtl beforeAnyName;
    Mtl* mtl = &beforeAnyName;
    std::string firstError;
    int skipped = 0;
    for (Statements in(text, path); in.next();) {
        const std::string keyword = lowerCase(in.keyword());
        if (keyword == "newmtl") mtl = &(library[std::string(in.wordsFrom(0))] = {});
        if (library.size() > ObjFile::maxMaterials) {
            in.refuse(fmt::format("it is over the limit of {} materials; remove some", ObjFile::maxMaterials));
        }
        try {
            readProperty(in, keyword, path, *mtl);
        } catch (const Error& error) {
            if (skipped == mostSkipped) throw;
            if (skipped++ == 0) firstError = error.message();
        }
    }
    if (skipped > 0) {
        const std::string others = fmt::format("that line and {} more are skipped", skipped - 1);
        files.warnOfModel(withOutcome(firstError, skipped == 1 ? "that line is skipped" : others));
    }
    return true;
}

}  // namespace corsac::formats
