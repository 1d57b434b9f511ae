#pragma once

// The headers of this folder are the hand-written C interface. C++ includes them and Lua passes the same text to
// ffi.cdef, so they hold declarations only: no directive but the one above. A function that can fail returns 0 for
// success, or a pointer that is null on failure.

const char* corsac_error_message(void);
const char* corsac_error_hint(void);
const char* corsac_result_data(void);
size_t corsac_result_size(void);

// For the benchmark, which times the crossing alone.
void corsac_do_nothing(double a, double b, double c, double d);
