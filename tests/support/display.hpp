#pragma once

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

#ifdef _WIN32
// Under Wine a desktop is always there.
class Display {
public:
    Display() {}  // NOLINT(modernize-use-equals-default): one that is never used is no warning
};
#else
// An X server, for as long as this lasts.
class Display {
public:
    Display() : output_(popen("echo $$; exec Xvfb -displayfd 1 -screen 0 320x240x24 2>/dev/null", "r")) {
        std::array<char, 32> line{};
        const auto next = [&] { return std::stoi(fgets(line.data(), line.size(), output_) ? line.data() : ""); };
        process_ = next();
        setenv("DISPLAY", (":" + std::to_string(next())).c_str(), 1);
        setenv("SDL_VIDEO_DRIVER", "x11", 1);
        setenv("CORSAC_NO_DIALOGS", "1", 1);
    }
    ~Display() {
        kill(process_, SIGTERM);
        pclose(output_);
    }
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;

private:
    FILE* output_;
    pid_t process_;
};
#endif
