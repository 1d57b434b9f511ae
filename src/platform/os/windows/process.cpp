#include "os/process.hpp"

#include "os/path.hpp"
#include "os/windows/win32.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <future>

#include <fcntl.h>
#include <io.h>
#include <psapi.h>

namespace corsac::os {

namespace fs = std::filesystem;

namespace {

// As the C runtime splits a command line: backslashes are doubled only where a quote follows them.
std::string quotedArgument(const std::string& word) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') quoted.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        quoted += c;
    }
    return quoted.append(backslashes, '\\') + '"';
}

// CreateProcess would look in the working directory first, which may be a stranger's game, and would give a .bat file
// to the shell.
std::wstring findProgram(const std::string& word) {
    fs::path name = wide(word);
    if (foldCase(text(name.extension())) != foldCase(".exe")) name += ".exe";
    if (name.has_parent_path()) return name.make_preferred().native();
    const std::wstring folders = variable(L"PATH");
    std::wstring found = filledText([&](wchar_t* path, DWORD size) {
        return folders.empty() ? 0 : SearchPathW(folders.c_str(), name.c_str(), nullptr, size, path, nullptr);
    });
    if (found.empty()) throw std::system_error(errorCode(ERROR_FILE_NOT_FOUND));
    return found;
}

struct Pipe {
    Pipe() {
        HANDLE ours = nullptr, theirs = nullptr;
        require(CreatePipe(&ours, &theirs, nullptr, 0));
        reader.reset(ours);
        writer.reset(theirs);
        require(SetHandleInformation(theirs, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
    }

    std::string readAll() {
        writer.reset();
        std::string bytes;
        std::array<char, 4096> buffer;
        for (DWORD count = 0; ReadFile(reader.get(), buffer.data(), buffer.size(), &count, nullptr);)
            bytes.append(buffer.data(), count);
        return bytes;
    }

    Handle reader, writer;
};

std::string pathOfModule(HMODULE module) {
    return text(filledText([&](wchar_t* path, DWORD size) { return GetModuleFileNameW(module, path, size); }));
}

}  // namespace

ProcessResult runProcess(const std::vector<std::string>& words) {
    const std::wstring program = findProgram(words.front());
    std::wstring line = L'"' + program + L'"';
    for (std::size_t i = 1; i < words.size(); ++i) line += L' ' + wide(quotedArgument(words[i]));

    Pipe output, errors;
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = output.writer.get(),
                            .hStdError = errors.writer.get()};
    PROCESS_INFORMATION started = {};
    const DWORD flags = GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0;
    require(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags, nullptr, nullptr, &startup,
                           &started));
    const Handle process(started.hProcess), thread(started.hThread);

    // The program stops when either pipe is full, so both are read at once.
    std::future<std::string> errorText = std::async(std::launch::async, [&] { return errors.readAll(); });
    ProcessResult result{.output = output.readAll(), .errors = errorText.get()};
    WaitForSingleObject(process.get(), INFINITE);
    DWORD status = 0;
    require(GetExitCodeProcess(process.get(), &status));
    result.status = static_cast<int>(status);
    result.killed = status == STATUS_CONTROL_C_EXIT;
    return result;
}

std::string programName() { return text(fs::path(pathOfModule(nullptr)).stem()); }

std::string programPath() {
    std::error_code unknown;
    return realPath(pathOfModule(nullptr), unknown);
}

// The C library has a copy of the environment, which this changes along with the process's own.
void setVariable(const std::string& name, const std::optional<std::string>& value) {
    if (const int error = _putenv_s(name.c_str(), value.value_or("").c_str()))
        throw std::system_error(error, std::generic_category());
}

// cmd and PowerShell both take double quotes, which no path can hold. Only PowerShell expands "$" and "`" in them.
std::string shellWord(const std::string& text) {
    const auto plain = [](unsigned char c) { return c >= 0x80 || std::isalnum(c) || std::strchr("_./-\\:", c); };
    return !text.empty() && std::all_of(text.begin(), text.end(), plain) ? text : quotedArgument(text);
}

std::uint64_t residentBytes() {
    PROCESS_MEMORY_COUNTERS counters = {};
    return GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters) ? counters.WorkingSetSize : 0;
}

bool isSystemCode(std::uintptr_t address) {
    HMODULE module = nullptr;
    if (!GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                            reinterpret_cast<LPCWSTR>(address), &module) ||
        module == GetModuleHandleW(nullptr))
        return false;
    return foldCase(pathOfModule(module)).starts_with(foldCase(text(filledText(GetSystemWindowsDirectoryW)) + "/"));
}

void useBinaryStreams() {
    _fmode = _O_BINARY;
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
    // A line that is typed at the console ends in a carriage return, which is no part of it.
    if (!_isatty(_fileno(stdin))) _setmode(_fileno(stdin), _O_BINARY);
}

}  // namespace corsac::os
