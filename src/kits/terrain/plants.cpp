// The shapes of objects. Foliage is all dabs: a few large ones that are seen from afar, and smaller ones over them.

#include "terrain/scatter.hpp"

namespace corsac::terrain {

namespace {

using math::lerp;

constexpr Vec3 up{0, 1, 0}, bark{0.36, 0.27, 0.24};

Vec3 flat(double angle, double length) {
    const Vec2 round = math::fromAngle(angle, length);
    return {round.x, 0, round.y};
}

// The parts that are both drawn and solid.

struct Limb {
    Vec3 from, to;
    double fromRadius, toRadius;

    Vec3 normal(std::uint32_t side, std::uint32_t sides) const {
        return math::rotated(math::normalized(math::cross(to - from, {0.1, 0, 1})), side * math::tau / sides,
                             to - from);
    }
};

constexpr std::uint32_t trunkSides = 5;

Limb treeTrunk(Planting& tree) {
    auto& [scatter, dice, foot, color, scale, sky, ground] = tree;
    const double height = scale * dice.number(2.4, 3.8);
    const Vec3 fork = foot + flat(dice.number(0, math::tau), 0.5 * scale) + up * height;
    return {foot - up, fork, 0.36 * scale, 0.22 * scale};
}

double pineHeight(Planting& pine) { return pine.scale * pine.dice.number(8, 11); }

Limb pineTrunk(const Planting& pine, double height) {
    return {pine.foot - up, pine.foot + up * (0.8 * height), 0.28 * pine.scale, 0.06 * pine.scale};
}

using Facet = std::initializer_list<Vec3>;

// Two rough rings and a cap.
void rockFacets(Planting& rock, const auto& facet) {
    auto& [scatter, dice, foot, color, scale, sky, ground] = rock;
    constexpr int sides = 5;
    const double radius = scale * (0.35 + 1.3 * std::pow(dice.number(), 3)), turn = dice.number(0, math::tau);
    std::array<Vec3, sides> low, high;
    for (int i = 0; i < sides; ++i) {
        const double angle = turn - i * math::tau / sides;
        low[i] = foot + flat(angle, radius * dice.number(1, 1.4)) - up * (0.6 * radius);
        const double rise = radius * dice.number(0.4, 0.8), reach = radius * dice.number(0.6, 0.95);
        high[i] = foot + flat(angle + dice.number(-0.3, 0.3), reach) + up * rise;
    }
    const Vec3 top = foot + up * (0.95 * radius);
    for (int i = 0; i < sides; ++i) {
        const int next = (i + 1) % sides;
        facet(Facet{low[i], low[next], high[next], high[i]});
        facet(Facet{high[i], high[next], top});
    }
}

void limbFacets(const Limb& limb, const auto& facet) {
    for (std::uint32_t i = 0; i < trunkSides; ++i) {
        const Vec3 one = limb.normal(i, trunkSides), next = limb.normal(i + 1, trunkSides);
        const Vec3 topOne = limb.to + one * limb.toRadius, topNext = limb.to + next * limb.toRadius;
        facet(Facet{limb.from + next * limb.fromRadius, topNext, topOne, limb.from + one * limb.fromRadius});
        facet(Facet{topOne, topNext, limb.to});
    }
}

class Planter : Planting {
public:
    Planter(const Planting& planting, MeshBuilder& out, double detail, double nearest)
        : Planting(planting), out(out), detail(detail), nearest(nearest) {}

    void tree() {
        const double radius = 3 * scale;
        const Limb trunk = treeTrunk(*this);
        const Vec3 fork = trunk.to, crown = fork + up * (0.85 * radius);
        limb(trunk, bark, 4 * detail);
        clump(crown + up * (0.4 * radius), 0.72 * radius, crown, radius);
        const double turn = dice.number(0, math::tau);
        for (int i = 0; i < 4; ++i) {
            const double rise = radius * dice.number(-0.42, 0.12), aside = dice.number(-0.4, 0.4);
            const Vec3 center = crown + flat(turn + i * math::tau / 4 + aside, 0.68 * radius) + up * rise;
            limb({fork - up * 0.2, center, 0.17 * scale, 0.06 * scale}, bark, detail);
            clump(center, radius * dice.number(0.48, 0.66), crown, radius);
        }
    }

    void pine() {
        constexpr int tiers = 5;
        const double height = pineHeight(*this), radius = 2.1 * scale;
        limb(pineTrunk(*this, height), bark, 2 * detail);
        const auto widthAt = [&](double share) { return radius * (1.06 - share); };
        const auto axisAt = [&](double share) { return foot + up * (height * lerp(0.3, 0.96, share)); };
        for (int i = 0; i < tiers; ++i) {
            const double share = i / (tiers - 1.0);
            leaf({axisAt(share), 0.95 * widthAt(share) + 0.12, height * (0.14 - 0.06 * share), 0, 0.2 * share,
                  scatter.reach},
                 up * 0.8 + dice.direction() * 0.3, share - 0.7);
        }
        for (const auto [count, size, reach] : {std::array{12.0, 0.8, 2.0}, {34.0, 0.55, 1.0}})
            for (int i = 0; i < count; ++i) {
                const double share = std::pow((i + dice.number()) / count, 1.3) * 0.92;
                const Vec3 out = flat(i * 2.4 + dice.number(), 1);
                const double width = size * scale * (1.15 - 0.7 * share);
                leaf({axisAt(share) + out * (0.85 * widthAt(share)) - up * (0.5 * scale), width, 0.55 * width,
                      dice.number(-0.4, 0.4), 0.1 + 0.2 * share, reach * detail},
                     out + up * 0.6, share - 0.2);
            }
    }

    void bush() {
        const double radius = 0.95 * scale;
        clump(foot + up * (0.4 * radius), radius, foot - up * (0.3 * radius), 1.5 * radius);
    }

    void rock() {
        rockFacets(*this, [&](Facet corners) { facet(corners, color); });
    }

    void flower() {
        for (int i = 0; i < 4; ++i) {
            const double stalk = scale * dice.number(0.3, 0.6);
            const Vec3 at = foot + flat(dice.number(0, math::tau), 0.4 * scale) + up * stalk;
            const Dab dab{at, 0.06 * scale, 0.05 * scale, dice.number(-0.5, 0.5), 0.3, scatter.reach, dice.below(8)};
            out.dab(Grass, dab, lookOf(color, up));
        }
    }

    void crystal() {
        for (int i = 0; i < 4; ++i) {
            const double length = scale * dice.number(0.4, 1.4);
            const Vec3 along = math::normalized(up * 1.3 + dice.direction()) * length;
            const Vec3 across = math::normalized(math::cross(along, {1, 0, 0})) * (0.15 * math::length(along));
            for (int side = 0; side < 4; ++side) {
                const Vec3 a = math::rotated(across, side * pi / 2, along), b = math::rotated(a, pi / 2, along);
                const Vec3 shoulder = foot + along * 0.75, shade = color * (0.75 + 0.25 * (side % 2));
                facet({foot + a * 0.5 - up * 0.1, foot + b * 0.5 - up * 0.1, shoulder + b, shoulder + a}, shade * 0.85);
                facet({shoulder + a, shoulder + b, foot + along}, shade);
            }
        }
    }

    void mesh() {
        const double turn = dice.number(0, math::tau);
        std::vector<std::uint32_t> made;
        for (const auto& [position, normal, own] : scatter.vertices)
            made.push_back(vertex(foot + math::rotated(position, turn, up) * scale,
                                  lookOf(color * own, math::rotated(normal, turn, up)), scatter.reach));
        for (std::size_t i = 0; i < scatter.indices.size(); i += 3)
            out.triangle(Objects, made[scatter.indices[i]], made[scatter.indices[i + 1]], made[scatter.indices[i + 2]]);
    }

private:
    Look lookOf(const Vec3& shade, const Vec3& normal) const { return {shade, normal, scatter.rule.glow, sky}; }

    std::uint32_t vertex(const Vec3& position, const Look& look, double reach) {
        return out.objectVertex(position, look, position.y - foot.y + 0.5, reach);
    }

    void facet(Facet corners, const Vec3& shade) {
        const Vec3* at = corners.begin();
        const Look look = lookOf(shade, math::cross(at[1] - at[0], at[2] - at[0]));
        const std::uint32_t first = vertex(at[0], look, scatter.reach);
        for (std::uint32_t i = 1; i < corners.size(); ++i) {
            vertex(at[i], look, scatter.reach);
            if (i > 1) out.triangle(Objects, first, first + i - 1, first + i);
        }
    }

    void limb(const Limb& shape, const Vec3& shade, double reach) {
        const auto& [from, to, fromRadius, toRadius] = shape;
        reach = std::min(reach, scatter.reach);
        if (reach <= nearest) return;
        const std::uint32_t sides = nearest == 0 && fromRadius > 0.2 * scale ? trunkSides : 3;
        std::uint32_t first = 0;
        for (std::uint32_t i = 0; i < sides; ++i) {
            const Vec3 normal = shape.normal(i, sides);
            const std::uint32_t made = vertex(from + normal * fromRadius, lookOf(shade, normal), reach);
            vertex(to + normal * toRadius, lookOf(shade * 0.8, normal), reach);
            if (i == 0) first = made;
            const std::uint32_t next = i + 1 < sides ? made + 2 : first;
            out.triangle(Objects, made, next, made + 1);
            out.triangle(Objects, made + 1, next, next + 1);
        }
    }

    // `light` runs from -1, deep in the shade and cool, to 1, on top and warm.
    void leaf(Dab dab, const Vec3& normal, double light) {
        light += dice.number(-0.3, 0.3);
        dab.pattern = dice.below(8);
        dab.reach = std::min(dab.reach, scatter.reach);
        const Vec3 shade = color * (Vec3{1, 1, 1} + Vec3{0.26, 0.2, 0.02} * light);
        if (dab.reach > nearest) out.dab(Fringes, dab, lookOf(shade, normal));
    }

    // A ball of leaves, lit partly as itself and partly as the whole crown.
    void clump(const Vec3& center, double radius, const Vec3& crown, double crownRadius) {
        const auto add = [&](const Vec3& outwards, double size, double reach) {
            const Vec3 at = center + outwards * radius, fromCrown = (at - crown) / crownRadius;
            const double width = radius * size * dice.number(0.85, 1.15);
            leaf({at, width, 0.8 * width, dice.number(-0.6, 0.6), 0.12 + 0.2 * math::length(outwards), reach},
                 outwards * 0.6 + fromCrown + up * 0.35, 0.6 * fromCrown.y + 0.5 * outwards.y - 0.5 * size);
        };
        add({}, 1.05, scatter.reach);
        for (int i = 0; i < 4; ++i) add(math::normalized(dice.direction() + up * 0.4) * 0.62, 0.58, scatter.reach / 4);
        for (int i = 0; i < (radius > 1.2 ? 14 : 6); ++i)
            add(math::normalized(dice.direction() + up * 0.25) * 0.9, 0.34, scatter.reach / 8);
    }

    MeshBuilder& out;
    double detail, nearest;
};

}  // namespace

void addSolid(Planting planting, std::vector<Vec3>& corners) {
    const Scatter& scatter = planting.scatter;
    const auto facet = [&](Facet facet) {
        for (const Vec3* at = facet.begin() + 2; at < facet.end(); ++at)
            corners.insert(corners.end(), {*facet.begin(), at[-1], *at});
    };
    if (!scatter.vertices.empty()) {
        const double turn = planting.dice.number(0, math::tau);
        const Vec3 x = math::rotated({planting.scale, 0, 0}, turn, up), z = math::cross(x, up);
        for (const std::uint32_t index : scatter.indices) {
            const Vec3& at = scatter.vertices[index].position;
            corners.push_back(planting.foot + x * at.x + up * (planting.scale * at.y) + z * at.z);
        }
        return;
    }
    const auto stump = [&](double radius, double height) {
        limbFacets({planting.foot - up, planting.foot + up * (height * planting.scale), radius * planting.scale,
                    0.7 * radius * planting.scale},
                   facet);
    };
    switch (scatter.rule.shape) {
    case Shape::Tree: return limbFacets(treeTrunk(planting), facet);
    case Shape::Pine: return limbFacets(pineTrunk(planting, pineHeight(planting)), facet);
    case Shape::Rock: return rockFacets(planting, facet);
    case Shape::Bush: return stump(1.1, 1.2);
    case Shape::Flower: return stump(0.4, 0.5);
    case Shape::Crystal: return stump(0.4, 0.9);
    }
}

void plant(const Planting& planting, MeshBuilder& out, double detail, double nearest) {
    Planter planter(planting, out, detail, nearest);
    if (!planting.scatter.vertices.empty()) return planter.mesh();
    switch (planting.scatter.rule.shape) {
    case Shape::Tree: return planter.tree();
    case Shape::Pine: return planter.pine();
    case Shape::Bush: return planter.bush();
    case Shape::Rock: return planter.rock();
    case Shape::Flower: return planter.flower();
    case Shape::Crystal: return planter.crystal();
    }
}

}  // namespace corsac::terrain
