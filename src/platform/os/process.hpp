#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace corsac::os {

struct ProcessResult {
    int status = 0;
    bool killed = false;  // by a signal or by Ctrl+C
    std::string output, errors;
};

// Runs the program that the first word names, with no shell, and waits for it. A name with no folder is looked for on
// PATH alone, and on Windows needs no ".exe". Throws std::system_error if the program cannot be started.
ProcessResult runProcess(const std::vector<std::string>& words);

// The running program's file name, without ".exe".
std::string programName();
// Absolute, with no links in it. It is empty if the system does not tell.
std::string programPath();

// Sets or removes one of this process's environment variables. No other thread may be reading any.
void setVariable(const std::string& name, const std::optional<std::string>& value);

// The text as one word of a command that a user can paste into this system's shell.
std::string shellWord(const std::string& text);

// The physical memory that this process has now, or 0 if the system does not tell.
std::uint64_t residentBytes();

// Whether the code at this address belongs to one of the system's shared libraries.
bool isSystemCode(std::uintptr_t address);

// Makes the standard streams, and the files that the C library opens from now on, pass bytes unchanged. Windows
// otherwise converts line endings, and ends a file at a byte 26.
void useBinaryStreams();

}  // namespace corsac::os
