#pragma once

// `lender` is the address of the table `{ list, "x", "y", "z" }`, and `count` the length of that list. Each gives null
// or false for a list that it cannot read, which Lua then reads itself or refuses.

// The list's own numbers, which last until it changes.
const double* corsac_lent_numbers(const void* lender, size_t count);
// Copies the first `axes` coordinates of each of its tables, which are named or in order.
bool corsac_copy_lent_vectors(const void* lender, size_t count, int axes, double* out);
