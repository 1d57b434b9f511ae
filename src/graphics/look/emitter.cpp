#include "look/particles.hpp"

#include "base/fail.hpp"

namespace corsac {

namespace {

Vec3 checkedPoint(const char* call, double x, double y, double z) {
    draw::requireUsable(call, "x y z", x, y, z);
    return {x, y, z};
}

Vec3 checkedVector(const char* call, double x, double y, double z) {
    look::checkQuantity(call, "x, y or z", {x, y, z});
    return {x, y, z};
}

}  // namespace

Emitter::Emitter(const EmitterOptions& options)
    : data_(std::make_shared<std::unique_ptr<look::Particles>>(std::make_unique<look::Particles>(options))) {}

look::Particles& Emitter::data(const char* call) const {
    if (!*data_) fail("{}: the emitter was released; make it again, or release it later", call);
    return **data_;
}

void Emitter::update(double dt) { data("emitter:update").update(dt); }

void Emitter::burst(int count) {
    look::Particles& particles = data("emitter:burst");
    particles.burst(count, particles.options.position);
}

void Emitter::burst(int count, double x, double y, double z) { data("emitter:burst").burst(count, {x, y, z}); }
void Emitter::clear() { data("emitter:clear").clear(); }
int Emitter::count() const { return data("emitter:count").count(); }

void Emitter::setPosition(double x, double y, double z) {
    look::Particles& particles = data("emitter:setPosition");
    particles.movedFrom = particles.options.position = checkedPoint("emitter:setPosition", x, y, z);
}

void Emitter::moveTo(double x, double y, double z) {
    data("emitter:moveTo").options.position = checkedPoint("emitter:moveTo", x, y, z);
}

void Emitter::setRate(double rate) {
    look::checkRate("emitter:setRate", rate);
    data("emitter:setRate").options.rate = rate;
}

void Emitter::setDirection(double x, double y, double z) {
    data("emitter:setDirection").options.direction = checkedVector("emitter:setDirection", x, y, z);
}

void Emitter::setVelocity(double x, double y, double z) {
    data("emitter:setVelocity").options.velocity = checkedVector("emitter:setVelocity", x, y, z);
}

void Emitter::setGravity(double x, double y, double z) {
    data("emitter:setGravity").options.gravity = checkedVector("emitter:setGravity", x, y, z);
}

void Emitter::release() { data_->reset(); }

}  // namespace corsac
