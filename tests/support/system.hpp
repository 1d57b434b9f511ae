#pragma once

#include "os/system.hpp"

inline constexpr bool onWindows = corsac::os::current == corsac::os::System::Windows;

// The Windows tests run under Wine, which has no Vulkan layers.
inline constexpr bool canValidate = !onWindows;
