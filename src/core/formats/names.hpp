#pragma once

#include <span>
#include <string>
#include <string_view>

namespace corsac::formats {

struct Named {
    std::string* name;
    std::size_t index;  // in the file, from 0
};

// Makes every name one that can be asked for. The first to have a name keeps it. A later one gets its number in the
// file, as in "wheel.7", and one with no name is called as in "node7". A made name never displaces a given one.
void nameUniquely(std::span<const Named> items, std::string_view kind);

}  // namespace corsac::formats
