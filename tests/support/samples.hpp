#pragma once

// Other people's files, which are kept beside the repository and not in it.

#include <gtest/gtest.h>

#include <fstream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

inline std::optional<std::string> readFile(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) return std::nullopt;
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

inline std::string samplePath(const std::string& name) { return "../shared/assets/" + name; }
inline std::string sample(const std::string& name) { return readFile(samplePath(name)).value(); }

// The rows of a tab-separated file, less its header.
inline std::vector<std::vector<std::string>> sampleTable(const std::string& name) {
    std::istringstream lines(sample(name));
    std::vector<std::vector<std::string>> rows;
    std::string line;
    for (std::getline(lines, line); std::getline(lines, line);) {
        std::istringstream cells(line);
        rows.emplace_back();
        for (std::string cell; cells >> cell;) rows.back().push_back(cell);
    }
    return rows;
}

#define SKIP_WITHOUT_SAMPLES()                                                                                         \
    if (!readFile(samplePath("README.md"))) GTEST_SKIP() << samplePath("") << " is absent"
