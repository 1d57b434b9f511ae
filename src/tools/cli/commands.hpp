#pragma once

// Each gives the exit status of the process.

#include <string>
#include <vector>

namespace corsac::cli {

int runGame(const std::string& path, const std::vector<std::string>& arguments);

// Runs the test files whose paths hold any of `filters`, or all if there are none.
int runTests(const std::string& path, const std::vector<std::string>& filters);

int printInfo();

}  // namespace corsac::cli
