#pragma once

// Tells a frame that the command has written from any other PNG, so that --screenshot replaces only earlier output.

#include <string>
#include <string_view>

namespace corsac {

// An empty chunk, with its length and its checksum, that follows the header. Its name makes it private and unsafe to
// copy, so viewers pass over it, and an editor that changes the picture drops it.
inline constexpr std::string_view screenshotMark{"\0\0\0\0coRS\x31\xb3\x34\x74", 12};
inline constexpr std::size_t screenshotMarkOffset = 33;

inline std::string markedAsScreenshot(std::string png) {
    png.insert(screenshotMarkOffset, screenshotMark);
    return png;
}

}  // namespace corsac
