#pragma once

#include <map>
#include <string>
#include <vector>

namespace corsac::pack {

struct DebianPackage {
    std::string name;
    std::string source, sourceVersion;
};

// The installed package that each file came from. Files that came from none are left out.
std::map<std::string, DebianPackage> packagesOwning(const std::vector<std::string>& paths);

}  // namespace corsac::pack
