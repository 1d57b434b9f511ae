// Linked into the programs of a build with AddressSanitizer, to set up its check for leaks at exit.

// A library that was unloaded before the check would take with it both the pointers to what it keeps for good, and
// the names by which the suppressions below know it.
extern "C" int dlclose(void* /*library*/) { return 0; }

// Lavapipe and the validation layers have leaks of their own. Validation reports a Vulkan object that Corsac leaks.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libvulkan_lvp.so\nleak:libVkLayer_khronos_validation.so\n";
}
