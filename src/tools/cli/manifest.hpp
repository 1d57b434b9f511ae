#pragma once

// lde.json, which describes a lupa project.

#include "script/host.hpp"

#include <optional>
#include <string>
#include <vector>

namespace corsac::cli {

struct Dependency {
    std::string name;
    std::string path;  // relative to the manifest; empty for one that lde fetches
};

struct Manifest {
    std::string name;
    std::string bin;
    std::vector<Dependency> dependencies;
};

// Gives nothing if the folder has no lde.json, and throws if it has a damaged one.
std::optional<Manifest> readManifest(const std::string& folder);

// The project's own package and all that it depends on, however indirectly. The nearest one wins a name.
std::vector<script::Package> packagesOf(const std::string& folder, const Manifest& manifest);

}  // namespace corsac::cli
