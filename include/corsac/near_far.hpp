// windows.h defines `near` and `far` as macros, which would erase Corsac's fields of those names. This removes them. It
// has no guard, so that it can be included again after windows.h.

#if defined(near) || defined(far)
#undef near
#undef far
// Windows' other headers use these two, which are defined in terms of those.
#undef NEAR
#undef FAR
#define NEAR
#define FAR
#endif
