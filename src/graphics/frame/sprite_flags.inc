// Shared by passes/encoder.cpp and the shaders. The other `pass` flags are in flags.inc.

// The quick path carries its texel in vTexel, with perspective correction. lavapipe miscalculates a `noperspective`
// varying where it clips a turned triangle against two sides of the target.
const uint passSmoothTexel = 0x100U;
