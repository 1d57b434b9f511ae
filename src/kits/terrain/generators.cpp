#include "terrain/generators.hpp"

#include "terrain/checks.hpp"
#include "terrain/watchdog.hpp"

namespace corsac::terrain {

namespace {

using math::lerp;
using math::smoothstep;

// Turns a slope into shelves `rise` apart, joined by steep faces.
double terraced(double height, double rise) {
    const double steps = height / rise, whole = std::floor(steps), part = steps - whole;
    return (whole + lerp(part, smoothstep(0.38, 0.62, part), 0.8)) * rise;
}

// The highest settings could pass the world's ends, which would cut the peaks flat. This rounds them off below there.
double eased(double height) {
    constexpr double room = 64;
    const double over = std::abs(height) - (maxHeight - room);
    return over <= 0 ? height : std::copysign(maxHeight - room * room / (room + over), height);
}

class Landscape {
public:
    explicit Landscape(const Options& options)
        : hills_(options.hills), mountains_(options.mountains), cliffs_(options.cliffs), caves_(options.caves),
          coasts_(field(options, 1, 620, 4)), ranges_(field(options, 2, 760, 2)), knolls_(field(options, 5, 110, 4)),
          rivers_(field(options, 6, 520, 3)), mesas_(field(options, 7, 150, 4)), broken_(field(options, 8, 420, 1)),
          crags_(field(options, 9, 13, 2)), tunnels_(field(options, 10, 130, 2)), halls_(field(options, 11, 60, 2)),
          depths_(field(options, 12, 210, 1)), ridges_{field(options, 3, 330, 1), field(options, 4, 130, 1),
                                                       field(options, 13, 52, 1), field(options, 14, 21, 1)} {}

    Sample operator()(int x, int z) const {
        const double coast = coasts_.at(x, z) + 0.1, inland = smoothstep(-0.02, 0.2, coast);
        const double crag = crags_.at(x, z), bank = std::abs(rivers_.at(x, z));
        const double valley = smoothstep(0.004, 0.11, bank * (1 + 0.22 * crag));
        double height = hills_ * (3 * std::min(coast, 0.2) + (0.35 + 0.65 * inland) * (1.7 * knolls_.at(x, z) + 0.2));

        const double range = smoothstep(-0.06, 0.3, ranges_.at(x, z)) * smoothstep(-0.12, 0.2, coast);
        if (range > 0) {
            // Each finer set of crests stands mostly on the one before, which leaves the valleys smooth.
            double crest = 1, sum = 0, weight = 0.85;
            for (const Field& ridges : ridges_) {
                crest = std::min(0.35 + crest, 1.0) * std::pow(std::max(1 - 1.7 * std::abs(ridges.at(x, z)), 0.0), 2);
                sum += weight * crest;
                weight *= 0.37;
            }
            height += mountains_ * range * sum;
        }

        const double broken = cliffs_ ? smoothstep(-0.08, 0.08, broken_.at(x, z) + (cliffs_ - 0.5) * 1.2) : 0;
        if (broken > 0) {
            const double mesa = 78 * std::max(mesas_.at(x, z) - 0.02, 0.0) + 3.5 * crag;
            height += broken * terraced(std::max(mesa, 0.0), 15) * (1 - 0.7 * range);
        }
        height += crag * (0.35 + 1.5 * range);
        // Rivers cut through the lowlands, and leave passes in the mountains.
        if (height > -3) height = lerp(lerp(-3, height * 0.6, smoothstep(0.25, 0.8, range)), height, valley);
        return {.height = eased(height), .caves = {caveAt(x, z, crag)}};
    }

private:
    static Field field(const Options& options, int purpose, double width, int octaves) {
        return {options.seed, options.size, purpose, width * options.scale, octaves};
    }

    // Tunnels wind at heights of their own, so they open onto hillsides and leave arches in ridges.
    Cave caveAt(int x, int z, double crag) const {
        const double off = std::abs(tunnels_.at(x, z));
        if (caves_ == 0 || off > 0.16) return {};
        const double hall = halls_.at(x, z), width = 0.03 * caves_ + (0.04 + 0.2 * hall) * std::sqrt(caves_);
        const double floor = 9 + 12 * depths_.at(x, z) + crag;
        if (off >= width) return {floor + 2, floor + 2};
        const double room = std::sqrt(1 - off * off / (width * width)) * std::min(width / 0.04, 1.0);
        return {floor + 2 - 2 * room, floor + 2 + room * (5 + 11 * std::max(hall, 0.0) + 3 * crag)};
    }

    double hills_, mountains_, cliffs_, caves_;
    Field coasts_, ranges_, knolls_, rivers_, mesas_, broken_, crags_, tunnels_, halls_, depths_;
    std::array<Field, 4> ridges_;
};

}  // namespace

Generator generatorOf(const Options& options) {
    constexpr const char* call = "terrain.new";
    requireWithin(call, "hills", options.hills, 0, 200);
    requireWithin(call, "mountains", options.mountains, 0, 400);
    requireWithin(call, "cliffs", options.cliffs, 0, 1);
    requireWithin(call, "caves", options.caves, 0, 1);
    requireWithin(call, "scale", options.scale, 0.05, 100);
    if (options.generator && options.heightMap) fail("{}: there is both a generator and a heightMap; pass one", call);
    if (isUnstoppable(options.generator)) return withWatchdog(options.generator);
    if (options.generator) return options.generator;
    return options.heightMap ? heightMapGenerator(*options.heightMap, options.size) : Landscape(options);
}

Climate::Climate(const Options& options) : drift_(options.seed, options.size, 20, 34, 2), water_(options.water) {}

const char* Climate::materialAt(int x, int z, double height) const {
    const double drift = drift_.at(x, z), above = height - water_.value_or(0);
    if (water_ && above < 0.6 + 1.4 * drift) return "sand";
    const double felt = above + 22 * drift;
    return felt < 48 ? "grass" : felt < 68 ? "heath" : felt < 84 ? "rock" : "snow";
}

}  // namespace corsac::terrain
