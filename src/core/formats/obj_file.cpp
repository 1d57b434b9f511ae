#include "formats/obj_file.hpp"

#include "formats/model.hpp"
#include "formats/statements.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace corsac::formats {
namespace {

constexpr std::size_t maxFaceCorners = 16384, maxListed = 1 << 24;

class ObjReader {
public:
    ObjReader(std::string_view text, const std::string& name, ObjDialect dialect)
        : in_(text, name), name_(name), lupa_(dialect == ObjDialect::Lupa), tolerant_(dialect == ObjDialect::Tolerant) {
    }

    ObjFile read() && {
        while (in_.next()) {
            if (!lupa_ || !in_.indented()) readStatement();
        }
        checkReach(positions_, file_.positions.size(), &ObjFile::Corner::position);
        checkReach(uvs_, file_.uvs.size(), &ObjFile::Corner::uv);
        checkReach(normals_, file_.normals.size(), &ObjFile::Corner::normal);
        if (file_.faces.empty() && !lupa_) {
            fail("{}: it has no faces, so it is cut short or not an OBJ mesh; export it again as polygons", name_);
        }
        finishColors();
        return std::move(file_);
    }

private:
    // The furthest that faces reach into one list. It is checked at the end, as a face may precede its vertices.
    struct Reach {
        const char* keyword;
        int index = 0, line = 0;
        bool warned = false;
    };

    void readStatement() {
        const std::string_view keyword = in_.keyword();
        if (keyword == "v") {
            readPosition();
        } else if (keyword == "vt") {
            file_.uvs.push_back(isUnusable(uvs_, 1) ? std::array{0.0, 0.0}
                                                    : std::array{coordinate(0), in_.number(1, 0)});
        } else if (keyword == "vn") {
            file_.normals.push_back(isUnusable(normals_, 3)
                                        ? ObjFile::Triple{}
                                        : ObjFile::Triple{coordinate(0), coordinate(1), coordinate(2)});
        } else if (keyword == "f") {
            readFace();
        } else if (keyword == "s") {
            const std::string_view group = in_.wordsFrom(0);
            const bool flat = group.empty() || group == "off" || group == "0";
            smoothingGroup_ = flat ? 0 : groups_.try_emplace(group, groups_.size() + 1).first->second;
        } else if (keyword == "usemtl") {
            const auto [entry, added] = materials_.try_emplace(in_.wordsFrom(0), file_.materials.size());
            if (added) file_.materials.emplace_back(entry->first);
            material_ = entry->second;
        } else if (keyword == "mtllib") {
            if (libraries_.insert(in_.wordsFrom(0)).second) file_.libraries.emplace_back(in_.wordsFrom(0));
        }
        requireAtMost(std::max({file_.positions.size(), file_.uvs.size(), file_.normals.size()}), maxListed,
                      "vertices");
        requireAtMost(file_.corners.size() - 2 * file_.faces.size(), ModelData::maxTriangles, "triangles");
        requireAtMost(file_.materials.size() - 1, ObjFile::maxMaterials, "materials");
        requireAtMost(file_.libraries.size(), ObjFile::maxLibraries, "MTL files");
    }

    void requireAtMost(std::size_t count, std::size_t limit, const char* what) const {
        if (count > limit) in_.refuse(fmt::format("it is over the limit of {} {}; simplify or split it", limit, what));
    }

    double coordinate(std::size_t word) const { return lupa_ ? in_.number(word, 0) : in_.number(word); }

    // Exporters write "nan" or "-1.#IND" for the normal of a face with no area.
    bool isUnusable(Reach& list, std::size_t needed) {
        const auto& words = in_.words();
        if (!tolerant_ || (words.size() >= needed &&
                           std::ranges::all_of(words, [](auto word) { return toNumber(word).has_value(); })))
            return false;
        if (!std::exchange(list.warned, true)) {
            file_.warnings.push_back(fmt::format(
                "{}:{}: '{} {:.40}' is not all numbers, so it and any like it are not used; export the model again",
                name_, in_.line(), list.keyword, in_.wordsFrom(0)));
        }
        return true;
    }

    void readPosition() {
        file_.positions.push_back({coordinate(0), coordinate(1), coordinate(2)});
        if (lupa_ || in_.words().size() < 6) return;
        colors_.resize(file_.positions.size() - 1, unpainted);
        colors_.push_back({in_.number(3), in_.number(4), in_.number(5)});
    }

    // Most programs write colours from 0 to 1, and some scanners from 0 to 255.
    void finishColors() {
        if (colors_.empty()) return;
        const bool bytes = std::ranges::any_of(colors_, [](const auto& color) { return std::ranges::max(color) > 2; });
        const auto byte = [&](double value) {
            return static_cast<std::uint8_t>(std::lround(std::clamp(bytes ? value : value * 255, 0.0, 255.0)));
        };
        file_.colors.assign(file_.positions.size(), {255, 255, 255, 255});
        for (std::size_t i = 0; i < colors_.size(); ++i) {
            const ObjFile::Triple& color = colors_[i];
            if (color != unpainted) file_.colors[i] = {byte(color[0]), byte(color[1]), byte(color[2]), 255};
        }
    }

    void readFace() {
        const std::size_t count = in_.words().size();
        if (count > maxFaceCorners) {
            in_.refuse(fmt::format("a face has {} corners, over the limit of {}; split it", count, maxFaceCorners));
        }
        if (count < 3) {
            // Some exporters write loose edges as faces.
            if (lupa_ || !in_.unfinished()) return;
            in_.refuse("the file is cut short in a face; copy or export it again");
        }
        file_.faces.push_back({file_.corners.size(), count, material_, smoothingGroup_, !file_.normals.empty()});
        for (const std::string_view word : in_.words()) {
            std::string_view rest = word;
            const ObjFile::Corner corner{takeIndex(rest, word, file_.positions.size(), positions_),
                                         takeIndex(rest, word, file_.uvs.size(), uvs_),
                                         takeIndex(rest, word, file_.normals.size(), normals_)};
            if (corner.position == ObjFile::none || !rest.empty()) refuseCorner(word);
            file_.corners.push_back(corner);
        }
    }

    int takeIndex(std::string_view& rest, std::string_view corner, std::size_t known, Reach& reach) const {
        const std::string_view digits = rest.substr(0, rest.find('/'));
        rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
        if (digits.empty()) return ObjFile::none;
        int index = 0;
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
        if (error != std::errc() || end != digits.data() + digits.size()) refuseCorner(corner);
        if (index > reach.index) reach = {reach.keyword, index, in_.line(), reach.warned};
        // 0 is how some exporters write that there is no uv or normal.
        if (index >= 0) return index - 1;
        if (index < -static_cast<std::int64_t>(known)) {
            in_.refuse(fmt::format("a face uses '{}' {} but only {} come before it; export the file again",
                                   reach.keyword, index, known));
        }
        return static_cast<int>(known) + index;
    }

    [[noreturn]] void refuseCorner(std::string_view word) const {
        in_.refuse(fmt::format("'{:.40}' is not a corner; write v, v/vt, v//vn or v/vt/vn, counting from 1", word));
    }

    void checkReach(const Reach& reach, std::size_t count, int ObjFile::Corner::*index) {
        if (static_cast<std::size_t>(reach.index) <= count) return;
        const std::string cause = fmt::format("{}:{}: a face uses '{}' {} but the file has {}", name_, reach.line,
                                              reach.keyword, reach.index, count);
        if (!tolerant_ || index == &ObjFile::Corner::position) fail("{}; export it again", cause);
        file_.warnings.push_back(cause + ", so such corners do without; export it again");
        for (ObjFile::Corner& corner : file_.corners)
            if (std::cmp_greater_equal(corner.*index, count)) corner.*index = ObjFile::none;
    }

    static constexpr ObjFile::Triple unpainted = {-1, -1, -1};

    Statements in_;
    const std::string& name_;
    bool lupa_, tolerant_;
    ObjFile file_;
    Reach positions_{"v"}, uvs_{"vt"}, normals_{"vn"};
    std::vector<ObjFile::Triple> colors_;
    std::unordered_map<std::string_view, int> groups_, materials_{{"", 0}};
    std::unordered_set<std::string_view> libraries_;
    int material_ = 0, smoothingGroup_ = 0;
};

}  // namespace

ObjFile readObjFile(std::string_view text, const std::string& name, ObjDialect dialect) {
    return ObjReader(text, name, dialect).read();
}

}  // namespace corsac::formats
