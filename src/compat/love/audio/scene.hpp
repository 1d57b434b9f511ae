#pragma once

// What all of LÖVE's sources share: the listener, and the effects that they can be sent to.

#include "audio/emitter.hpp"

#include <map>
#include <string>
#include <vector>

namespace corsac::love {

audio::Space space();
/// Their numbers must be finite.
void setListenerVolume(double volume);
void setListenerPosition(double x, double y, double z);
void setListenerVelocity(double x, double y, double z);
void setListenerOrientation(Vec3 forward, Vec3 up);
void setDopplerScale(double scale);
void setDistanceModel(audio::DistanceModel model);

/// LÖVE's names of the parameters of a type of effect.
std::vector<std::string> effectParameters(const std::string& type);
/// Parameters are brought into their ranges. With an empty `type` the bus is silent. False if there are too many buses.
bool setBus(int bus, const std::string& type, const std::map<std::string, double>& parameters, double volume);

}  // namespace corsac::love
