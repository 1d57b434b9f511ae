// What softens the finest groups: fringes along their sharp edges, and grass.

#include "terrain/edge.hpp"
#include "terrain/mesher.hpp"

namespace corsac::terrain {

namespace {

// As in shaders/terrain.glsl: ground whose normal is less upright than this shows its side's colour.
constexpr double steepNormal = 0.68;

bool isSolid(const Patch& patch, const Vec3& at) {
    const int x = floorToInt(at.x), z = floorToInt(at.z);
    return slabAt(patch.at(x, z), at.x - x, at.y, at.z - z);
}

struct Face {
    std::array<Vec3, 3> corners;
    Vec3 normal;
    const Paint& paint;
    double sky;
};

void addFringes(Meshing& meshing, const Face& face, Dice& dice) {
    for (int i = 0; i < 3; ++i) {
        const Vec3 from = face.corners[i], to = face.corners[(i + 1) % 3], middle = (from + to) / 2;
        const Vec3 out = math::normalized(math::cross(to - from, face.normal));
        // The edge is sharp if there is air just beyond it and under the face's plane. Rock keeps its crests.
        const double depth = face.normal.y < steepNormal ? 0.6 : 0.3;
        if (isSolid(meshing.patch, middle + out * (0.7 - depth) - face.normal * depth)) continue;
        const Vec3 color =
            face.normal.y < steepNormal ? face.paint.side : meshing.colorAt(face.paint, middle.x, middle.z);
        const int pattern = dice.below(8);
        meshing.out.fringe(from, to, (out - face.normal * 0.3) * (dice.number(0.65, 1) * (0.8 - depth)),
                           {color, face.normal, face.paint.glow, face.sky}, meshing.style.detail, pattern);
    }
}

void addGrass(Meshing& meshing, const Face& face, Dice& dice) {
    const auto& [right, next, last] = face.corners;
    const Vec3 color = meshing.colorAt(face.paint, right.x, right.z);
    const Key& key = meshing.patch.key;
    const double lush = math::smoothstep(
        -0.3, 0.3, meshing.style.patches.at(3 * (key.z * groupSide + right.z), 3 * (key.x * groupSide + right.x)));
    for (int count = floorToInt(face.paint.grass / 2 + dice.number()); count > 0; --count) {
        double u = dice.number(), v = dice.number();
        if (u + v > 1) u = 1 - u, v = 1 - v;
        const Vec3 at = right + (next - right) * u + (last - right) * v;
        if (at.y < meshing.world.water.value_or(minHeight)) continue;
        // Most tufts go sooner, so that the grass thins out with distance.
        const double reach = meshing.style.grassReach() * std::array{1.0, 0.7, 0.45, 0.45}[dice.below(4)];
        const double shade = dice.number(-1, 1);
        const Vec3 normal = face.normal + dice.direction() * 0.1;
        meshing.out.tuft({.position = at,
                          .width = dice.number(0.35, 0.6),
                          .height = dice.number(0.25, 0.5) * (0.7 + lush),
                          .angle = dice.number(-0.25, 0.25),
                          .sway = 0.25 * (0.5 + lush),
                          .reach = reach,
                          .pattern = dice.below(8)},
                         {color * (Vec3{1, 1, 1} + Vec3{0.13, 0.08, 0.02} * shade), normal, face.paint.glow, face.sky});
    }
}

}  // namespace

void addTrimmings(Meshing& meshing, int x, int z, std::size_t slab, const Half& half) {
    const Block& block = meshing.patch.at(x, z);
    const Plane plane = planeOf(block[slab].top, half);
    Face face{.normal = math::normalized(Vec3{-plane.dx, 1, -plane.dz}),
              .paint = meshing.world.palette[block[slab].material],
              .sky = skyUnder(block, slab + 1, half.corners[0])};
    for (int i = 0; i < 3; ++i) {
        const int corner = half.corners[i];
        face.corners[i] = {double(x + (corner & 1)), fromUnits(block[slab].top[corner]), double(z + (corner >> 1))};
    }
    Dice dice = meshing.diceAt(x, z, half.corners[0]);
    if (face.paint.smooth) addFringes(meshing, face, dice);
    if (face.paint.grass > 0 && face.normal.y > steepNormal + 0.08) addGrass(meshing, face, dice);
}

}  // namespace corsac::terrain
