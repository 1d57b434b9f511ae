// Stands in for cmd.exe while the tests run under Wine, so that os.execute and io.popen give their commands to the
// host's sh. One set of tests then serves both systems. Wine's pipes do not reach the host, so files carry their bytes.
// A copy named git.exe runs the host's git.

#include "files/user.hpp"
#include "os/file.hpp"
#include "os/process.hpp"

#include <cstdio>
#include <filesystem>
#include <iostream>
#include <iterator>
#include <regex>

#include <windows.h>

using namespace corsac;

namespace {

template <class Function>
Function* wineFunction(const char* library, const char* name) {
    return reinterpret_cast<Function*>(reinterpret_cast<void*>(GetProcAddress(GetModuleHandleA(library), name)));
}

std::string inQuotes(const std::string& word) {
    return "'" + std::regex_replace(word, std::regex("'"), R"('\'')") + "'";
}

std::string hostPath(const std::filesystem::path& path) {
    return inQuotes(wineFunction<char*(const wchar_t*)>("kernel32", "wine_get_unix_file_name")(path.c_str()));
}

std::string hostCommand(const std::vector<std::string>& arguments) {
    if (os::programName() != "git") {
        const std::string line = GetCommandLineA();
        return line.substr(line.find(" /c ") + 4);
    }
    std::string command = "git";
    for (const std::string& word : arguments) command += " " + inQuotes(word.substr(word.starts_with("Z:/") ? 2 : 0));
    return command;
}

bool isWinePipe(DWORD stream) { return GetNamedPipeInfo(GetStdHandle(stream), nullptr, nullptr, nullptr, nullptr); }

}  // namespace

int main(int argc, char** argv) {
    os::useBinaryStreams();
    const files::TemporaryFolder scratch;
    const std::string input = scratch.path() + "/in", output = scratch.path() + "/out",
                      errors = scratch.path() + "/err";

    // What a test has set reaches the command. These variables are Wine's own, or mean something else on the host.
    std::vector<std::string> words = {"/usr/bin/env", "-u", "WINELOADERNOEXEC", "-u", "WINEPRELOADRESERVE"};
    const std::regex own("(PATH|TE?MP|WINE\\w*)=.*", std::regex::icase);
    for (char** entry = environ; *entry; ++entry)
        if (!std::regex_match(*entry, own)) words.emplace_back(*entry);

    std::string script = "cd " + hostPath(std::filesystem::current_path()) + "; exec";
    if (isWinePipe(STD_INPUT_HANDLE)) {
        os::writeNewFile(input, std::string(std::istreambuf_iterator<char>(std::cin), {}));
        script += " <" + hostPath(input);
    }
    if (isWinePipe(STD_OUTPUT_HANDLE)) script += " >" + hostPath(output);
    if (isWinePipe(STD_ERROR_HANDLE)) script += " 2>" + hostPath(errors);
    words.insert(words.end(), {"/bin/sh", "-c", script + "\n" + hostCommand({argv + 1, argv + argc})});

    std::vector<const char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].c_str();
    const int status = wineFunction<int(const char**, int)>("ntdll", "__wine_unix_spawnvp")(arguments.data(), 1);
    std::cout << os::readFile(output, UINT64_MAX).value_or("");
    std::cerr << os::readFile(errors, UINT64_MAX).value_or("");
    return status;
}
