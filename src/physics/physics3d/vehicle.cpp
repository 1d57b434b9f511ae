#include "physics3d/vehicle.hpp"

#include "base/fail.hpp"
#include "physics3d/collide.hpp"

#include <corsac/vector.hpp>

namespace corsac::physics3d {

namespace {

enum WheelRow { Suspension, BumpStop, Rolling, Sideways };

constexpr int maxWheels = 64;
constexpr double steerTime = 0.2;  // from straight ahead to full lock
constexpr double coasting = 0.4;   // the deceleration with no pedal down
// The tyres push this share of the way from the ground up to the centre of mass, so that a turn does not roll it over.
constexpr double antiRoll = 0.7;

struct Tread {
    Part* part;
    Vector normal;
    double distance;
};

std::optional<Tread> groundUnder(const BodyState& body, const Vector& from, const Vector& way, double radius) {
    const Convex ball = Convex::round(radius);
    const Vector down = way.normalized();
    std::optional<Tread> first;
    double most = 1;
    body.world->partsAlong(Box::around(from, all(radius)), way, most, [&](Part& part) {
        if (part.sensor || part.body->walker || !mayCollide(body.parts[0], part)) return;
        part.along(from, ball.bounds(), way, most, [&](const Convex& piece) {
            const std::optional<Impact> impact = sweep(ball, way, piece, most);
            if (!impact || impact->normal.dot(down) > -0.3) return;
            if (part.oneWay && !isHeldBy(part, impact->normal, impact->depth, 0)) return;
            most = impact->fraction;
            first = {&part, impact->normal, most * way.length()};
        });
    });
    return first;
}

Row bounded(Row row, double target, double low, double high) {
    row.target = target, row.low = low, row.high = high;
    return row;
}

}  // namespace

void VehicleState::setRows(double dt) {
    const btMatrix3x3& basis = body->place.getBasis();
    const Vector up = basis.getColumn(1);
    const double rate = 2 * pi * options.frequency, share = body->mass / static_cast<double>(hubs.size());
    // The springs are long enough to carry the weight with the wheels where the game put them.
    const double sag = std::min(body->world->gravity.length() * std::abs(body->gravityScale) / (rate * rate), 1e3);
    const double driven = static_cast<double>(std::ranges::count_if(hubs, &Hub::drives));
    steerAngle = math::moveTowards(steerAngle, -steer * options.maxSteer, options.maxSteer * dt / steerTime);
    if (throttle != 0 || steerAngle != -steer * options.maxSteer) body->restTime = 0;

    for (Hub& hub : hubs) {
        Link& link = hub.link;
        link.clear();
        const double headroom = options.travel + hub.radius / 2;
        const Vector from = body->place * hub.rest + up * headroom;
        const auto tread =
            body->isDynamic() ? groundUnder(*body, from, up * -(headroom + sag + 1e-3), hub.radius) : std::nullopt;
        if (!tread) {
            link.detach();
            hub.compression = math::moveTowards(hub.compression, -std::min(sag, options.travel), 2 * dt);
            continue;
        }
        link.attach(*body, tread->part->body);
        const Vector& normal = tread->normal;
        const Vector point = from - up * tread->distance - normal * hub.radius;
        const double compression = headroom - tread->distance, slant = normal.dot(up);
        hub.compression = std::min(compression, options.travel);

        Row spring = bounded(link.along(normal, point, point), 0, 0, INFINITY);
        const double room = (options.travel - compression) * slant;
        link.set(BumpStop, bounded(spring, -room / dt * (room > 0 ? 1 : 0.2), 0, INFINITY));
        spring.frequency = options.frequency, spring.damping = options.damping, spring.mass = share;
        spring.stretch = -(compression + sag) * slant;
        link.set(Suspension, spring);

        const double load = link.rows[Suspension].impulse + link.rows[BumpStop].impulse;
        const double grip = options.grip * std::sqrt(2 * tread->part->friction) * load;
        const Vector heading = basis * Vector(0, 0, -1).rotate(upwards, hub.steers ? steerAngle : 0);
        const Vector forwards = unit(across(heading, normal), zero);
        const Vector raised = point + normal * (antiRoll * (body->center() - point).dot(normal));
        const Row rolling = link.along(forwards, raised, point);
        if (brake == 0 && throttle != 0) {
            const double power = hub.drives ? std::abs(throttle) * options.acceleration * body->mass / driven * dt : 0;
            const double most = std::min(power, grip);
            link.set(Rolling, throttle > 0 ? bounded(rolling, options.topSpeed, 0, most)
                                           : bounded(rolling, -options.topSpeed / 2, -most, 0));
        } else {
            const double most = std::min(std::max(brake * options.braking, coasting) * share * dt, grip);
            link.set(Rolling, bounded(rolling, 0, -most, most));
        }
        // A tyre that drives or brakes has less grip left for turning.
        const double left = std::sqrt(std::max(0.0, grip * grip - 0.5 * std::pow(link.rows[Rolling].impulse, 2)));
        link.set(Sideways, bounded(link.along(normal.cross(forwards), raised, point), 0, -left, left));
    }
}

void VehicleState::turnWheels(double dt) {
    for (Hub& hub : hubs) {
        const Link& link = hub.link;
        if (link.a)
            hub.spinRate = link.speedOf(link.rows[Rolling]) / hub.radius;
        else
            hub.spinRate *= std::exp(-(0.5 + 10 * brake) * dt);
        hub.slip = link.a ? std::abs(link.speedOf(link.rows[Sideways])) : 0;
        hub.spin = math::wrapAngle(hub.spin + hub.spinRate * dt);
    }
}

Transform VehicleState::drawnHub(const Hub& hub) const {
    const physics::Clock& clock = body->world->clock;
    const double spin = hub.spin - hub.spinRate * clock.fixedStep() * (body->isActive ? 1 - clock.interpolation() : 0);
    return Transform(btQuaternion(upwards, hub.steers ? steerAngle : 0) * btQuaternion(Vector(-1, 0, 0), spin),
                     hub.rest + upwards * hub.compression);
}

void VehicleState::destroy() {
    if (!body) return;
    for (Hub& hub : hubs) hub.link.detach();
    body->wake();
    body->world->ids.retire(id, false);
    const std::shared_ptr<VehicleState> alive = std::move(body->vehicle);
    body = nullptr;
}

Vehicle makeVehicle(WorldState& world, const VehicleOptions& options) {
    constexpr const char* call = "world:vehicle";
    BodyState& body = memberOf(world, options.body, call, "the body");
    if (!body.isDynamic() || body.parts.empty())
        fail("{}: the body cannot be driven; pass a dynamic one with a shape", call);
    if (body.vehicle) fail("{}: the body already has wheels; destroy that vehicle first", call);
    if (options.wheels.empty() || options.wheels.size() > maxWheels)
        fail("{}: there are {} wheels; list 1 to {}", call, options.wheels.size(), maxWheels);
    physics::notNegative(options.travel, call, "travel", 100);
    physics::within(options.frequency, 0.1, 1000, call, "frequency");
    physics::notNegative(options.damping, call, "damping", 100);
    physics::notNegative(options.grip, call, "grip", 1000);
    physics::notNegative(options.acceleration, call, "acceleration", 1e6);
    physics::notNegative(options.braking, call, "braking", 1e6);
    physics::notNegative(options.topSpeed, call, "topSpeed", maxSpeed);
    physics::notNegative(options.maxSteer, call, "maxSteer", pi / 2);

    auto vehicle = std::make_shared<VehicleState>(VehicleState{.body = &body, .options = options});
    vehicle->options.body = {}, vehicle->options.wheels.clear();
    Box base;
    for (const Wheel& wheel : options.wheels)
        base.add(in(physics::finite(wheel.position, call, "a wheel's position", 1e4)));
    for (const Wheel& wheel : options.wheels)
        vehicle->hubs.push_back({in(wheel.position), physics::within(wheel.radius, 1e-3, 100, call, "a wheel's radius"),
                                 wheel.steers.value_or(wheel.position.z < base.center().z()), wheel.drives});
    vehicle->id = world.ids.make();
    body.vehicle = vehicle;
    body.wake();
    return Vehicle(std::move(vehicle));
}

VehicleState& Vehicle::live(const char* call) const {
    if (isDestroyed()) fail("{}: the vehicle or its body was destroyed; check vehicle:isDestroyed() first", call);
    return *state_;
}

std::int64_t Vehicle::id() const { return state_ ? state_->id : live("vehicle:id").id; }
Body Vehicle::body() const { return live("vehicle:body").body->handle(); }

void Vehicle::drive(double throttle, double steer, double brake) {
    constexpr const char* call = "vehicle:drive";
    VehicleState& vehicle = live(call);
    // The sum of a key and a stick may go past the range.
    const std::array given{std::clamp(physics::finite(throttle, call, "throttle"), -1.0, 1.0),
                           std::clamp(physics::finite(steer, call, "steer"), -1.0, 1.0),
                           std::clamp(physics::finite(brake, call, "brake"), 0.0, 1.0)};
    if (given != std::array{vehicle.throttle, vehicle.steer, vehicle.brake}) vehicle.body->wake();
    vehicle.throttle = given[0], vehicle.steer = given[1], vehicle.brake = given[2];
}

double Vehicle::speed() const {
    const BodyState& body = *live("vehicle:speed").body;
    return 0 - body.rigid.getLinearVelocity().dot(body.place.getBasis().getColumn(2));
}

int Vehicle::wheelCount() const { return static_cast<int>(live("vehicle:wheelCount").hubs.size()); }

WheelState Vehicle::wheel(int index) const {
    const VehicleState& vehicle = live("vehicle:wheel");
    physics::within(index, 1, wheelCount(), "vehicle:wheel", "the wheel's index");
    const VehicleState::Hub& hub = vehicle.hubs[index - 1];
    return {out(vehicle.body->drawn() * vehicle.drawnHub(hub).getOrigin()), hub.link.a != nullptr, hub.compression,
            hub.slip};
}

void Vehicle::destroy() {
    if (state_) state_->destroy();
}

bool Vehicle::isDestroyed() const { return !state_ || !state_->body; }

}  // namespace corsac::physics3d
