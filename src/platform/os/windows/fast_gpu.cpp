// On a laptop with two GPUs, NVIDIA's and AMD's drivers put the discrete one first for a program that exports these.

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
[[gnu::dllexport]] unsigned NvOptimusEnablement = 1;
[[gnu::dllexport]] unsigned AmdPowerXpressRequestHighPerformance = 1;
}
// NOLINTEND(readability-identifier-naming)
