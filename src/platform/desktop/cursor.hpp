#pragma once

namespace corsac::platform {

// As Window::setCursorVisible left it.
bool isCursorVisible();

}  // namespace corsac::platform
