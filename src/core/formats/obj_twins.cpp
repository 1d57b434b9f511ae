#include "formats/obj_twins.hpp"

#include "formats/weld.hpp"

#include <corsac/math.hpp>

#include <glm/geometric.hpp>

#include <cmath>

namespace corsac::formats {
namespace {

glm::dvec3 pointOf(const ObjFile& file, const ObjFile::Corner& corner) {
    const auto [x, y, z] = file.positions[corner.position];
    return {x, y, z};
}

// A face has a twin if the middle of each of its corners lies within a corner, at the same point, of a face that looks
// the opposite way.
class TwinFinder {
public:
    explicit TwinFinder(const ObjFile& file)
        : file_(file), points_(weldedCorners(file)), atPoint_(points_, file.positions.size()),
          faceOf_(file.corners.size()) {
        for (const ObjFile::Face& face : file.faces) {
            std::fill_n(&faceOf_[face.first], face.count, static_cast<std::uint32_t>(normals_.size()));
            const glm::dvec3 area = areaVector(file, file.cornersOf(face));
            normals_.emplace_back(glm::length(area) > 0 ? glm::normalize(area) : area);
        }
    }

    bool hasTwin(const ObjFile::Face& face) const {
        bool anyCovered = false;
        for (std::size_t corner = face.first; corner < face.first + face.count; ++corner) {
            const std::span<const std::uint32_t> others = atPoint_.of(points_[corner]);
            if (others.size() > mostSearched) continue;
            if (std::ranges::none_of(others, [&](std::uint32_t other) { return covers(other, corner); })) return false;
            anyCovered = true;
        }
        return anyCovered;
    }

private:
    // Where more faces meet, as in the middle of a disc, the search would take too long. A face's other corners decide.
    static constexpr std::size_t mostSearched = 64;
    static constexpr float oppositeCosine = -0.999F;

    static std::vector<std::uint32_t> weldedCorners(const ObjFile& file) {
        const std::vector<std::uint32_t> welded = weld(file.positions);
        std::vector<std::uint32_t> points;
        points.reserve(file.corners.size());
        for (const ObjFile::Corner& corner : file.corners) points.push_back(welded[corner.position]);
        return points;
    }

    // From a corner to the one that is `steps` further round its face.
    glm::dvec3 edgeOf(std::size_t corner, std::size_t steps) const {
        const ObjFile::Face& face = file_.faces[faceOf_[corner]];
        return pointOf(file_, file_.corners[face.first + (corner - face.first + steps) % face.count]) -
               pointOf(file_, file_.corners[corner]);
    }

    // Counter-clockwise about the face's normal, from the edge that leaves the corner.
    double angleTo(std::size_t corner, glm::dvec3 direction) const {
        const glm::dvec3 edge = edgeOf(corner, 1), normal = normals_[faceOf_[corner]];
        const double angle = std::atan2(glm::dot(glm::cross(normal, edge), direction), glm::dot(edge, direction));
        return angle < -slack ? angle + 2 * pi : angle;
    }

    double openingOf(std::size_t corner) const {
        return angleTo(corner, edgeOf(corner, file_.faces[faceOf_[corner]].count - 1));
    }

    bool covers(std::size_t other, std::size_t corner) const {
        if (glm::dot(normals_[faceOf_[other]], normals_[faceOf_[corner]]) > oppositeCosine) return false;
        const glm::dvec3 edge = edgeOf(corner, 1), normal = normals_[faceOf_[corner]];
        const double half = openingOf(corner) / 2;
        const glm::dvec3 middle = edge * std::cos(half) + glm::cross(normal, edge) * std::sin(half);
        return angleTo(other, middle) <= openingOf(other) + slack;
    }

    static constexpr double slack = 1e-5;  // in radians

    const ObjFile& file_;
    std::vector<std::uint32_t> points_;  // for each corner, the first position that equals its own
    Occurrences atPoint_;
    std::vector<std::uint32_t> faceOf_;  // by corner
    std::vector<glm::vec3> normals_;     // by face; zero if it has no area
};

}  // namespace

glm::dvec3 areaVector(const ObjFile& file, std::span<const ObjFile::Corner> corners) {
    const auto at = [&](std::size_t i) { return pointOf(file, corners[i]); };
    glm::dvec3 sum(0);
    for (std::size_t i = 2; i < corners.size(); ++i) sum += glm::cross(at(i - 1) - at(0), at(i) - at(0));
    return sum;
}

std::vector<bool> findTwins(const ObjFile& file) {
    const TwinFinder finder(file);
    std::vector<bool> twins;
    twins.reserve(file.faces.size());
    for (const ObjFile::Face& face : file.faces) twins.push_back(finder.hasTwin(face));
    return twins;
}

}  // namespace corsac::formats
