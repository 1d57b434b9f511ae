#pragma once

#include <cstddef>

namespace corsac::draw {

// Tables stop where they would pass 128 MiB, the largest storage buffer that every device binds.
inline constexpr std::size_t maxQuads = 1 << 22;
inline constexpr std::size_t maxPaints = 1 << 21;
inline constexpr std::size_t maxParts = 1 << 21;
inline constexpr std::size_t maxJoints = 1 << 21;
inline constexpr std::size_t maxInstances = 1 << 22;
inline constexpr std::size_t maxEffects = 1 << 21;  // in a view
inline constexpr std::size_t maxBatches = 1 << 20;
inline constexpr std::size_t maxViews = 4096;
inline constexpr std::size_t maxMeshVertices = 1 << 24;
inline constexpr std::size_t maxMeshIndices = 1 << 26;
inline constexpr std::size_t maxLights = 8;
inline constexpr std::size_t maxPointLights = 1024;
inline constexpr std::size_t maxShaderTextures = 8;
inline constexpr std::size_t maxShaderBlockBytes = 16384;  // the largest uniform block that every device binds
inline constexpr std::size_t maxShaderValueBytes = 1 << 27;
inline constexpr int maxSphereSegments = 1024;
inline constexpr int maxShadowSize = 8192;
inline constexpr int modelStackDepth = 32;
inline constexpr int stack2DDepth = 256;

}  // namespace corsac::draw
