#pragma once

#include <string>
#include <vector>

namespace corsac::pack {

struct Library {
    std::string name;  // as programs ask for it, such as "libfmt.so.9"
    std::string file;  // with no link in it
};

// The shared libraries that this program needs, however indirectly, and that a player's system may lack. Sorted by
// name.
std::vector<Library> librariesToCarry();

}  // namespace corsac::pack
