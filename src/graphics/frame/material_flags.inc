// What follows a paint that has paintMaterial in the frame's table. This text is both C++ and GLSL.
//
// The next entry has the metallic, roughness, normal scale and occlusion strength in `uv`, the strength of the emission
// in `emission`, and these bits in `info`. Each map that it has then takes two entries, in this order: its paint, and
// its placement. That has a 2x2 matrix in `uv`, and in `shape` an offset and 1 for the mesh's second uv.
const uint mapEmission = 0x1U;
const uint mapNormal = 0x2U;
const uint mapMetallicRoughness = 0x4U;
const uint mapOcclusion = 0x8U;

// Of whatever is drawn with no material.
const float defaultRoughness = 0.6F;
