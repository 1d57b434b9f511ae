#pragma once

// Lua's names for what C++ overloads.

#include <corsac/system.hpp>

namespace corsac::script {

inline void setCursorShape(SystemCursor cursor) { system::setCursor(cursor); }
inline Cursor newCursor(const std::string& path, int x = 0, int y = 0) { return Cursor(path, x, y); }

}  // namespace corsac::script
