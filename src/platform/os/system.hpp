#pragma once

#include <cstdint>

namespace corsac::os {

enum class System : std::uint8_t { Linux, Windows };

// The one that this program is built for.
#ifdef _WIN32
inline constexpr System current = System::Windows;
#else
inline constexpr System current = System::Linux;
#endif

}  // namespace corsac::os
