// Windows makes its requests on other threads. After some of them it ends the process as soon as the handler returns,
// so those handlers wait for the game to end the process by itself.

#include "os/interrupt.hpp"

#include "os/windows/win32.hpp"

#include <atomic>
#include <cstdio>
#include <future>
#include <thread>

namespace corsac::os {

namespace {

std::atomic<bool> requested = false;
// Whether a run has ended since the request, so that the game may take its time over saving.
std::atomic<bool> obeyed = false;
std::atomic<int> livingCount = 0, lateStartCount = 0;

void endProcess() { TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT); }

void request() {
    if (requested.exchange(true)) return;
    std::thread([] {
        Sleep(Interrupts::graceSeconds * 1000);
        if (!obeyed) endProcess();
    }).detach();
}

void requestAndWait() {
    request();
    Sleep(INFINITE);
}

BOOL WINAPI onConsoleEvent(DWORD event) {
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) requestAndWait();
    // From the keyboard, a second request acts at once, and so does one outside a run.
    if (requested || livingCount == 0) return FALSE;
    request();
    return TRUE;
}

LRESULT CALLBACK onSessionMessage(HWND window, UINT message, WPARAM wParam, LPARAM lParam) {
    if (message == WM_ENDSESSION && wParam) requestAndWait();
    if (message != WM_CLOSE) return DefWindowProcW(window, message, wParam, lParam);
    request();
    return 0;
}

// A program that uses windows hears of signing out only through one, and of `taskkill` likewise. This one is never
// shown. Its own thread keeps it answering while the game's is busy.
void listenToSession(std::promise<void> listening) {
    const WNDCLASSW kind = {
        .lpfnWndProc = onSessionMessage, .hInstance = GetModuleHandleW(nullptr), .lpszClassName = L"CorsacSession"};
    RegisterClassW(&kind);
    CreateWindowExW(0, kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr, kind.hInstance, nullptr);
    listening.set_value();
    for (MSG message; GetMessageW(&message, nullptr, 0, 0) > 0;) DispatchMessageW(&message);
}

}  // namespace

// Windows calls the newest handler first, so one that the program sets later has its say whatever `when` is.
Interrupts::Interrupts(Catch /*when*/) {
    if (livingCount++ == 0 && received() && ++lateStartCount > maxLateStarts) {
        std::fflush(nullptr);
        endProcess();
    }
    [[maybe_unused]] static const bool isListening = [] {
        std::promise<void> listening;
        const std::future<void> started = listening.get_future();
        std::thread(listenToSession, std::move(listening)).detach();
        started.wait();
        return SetConsoleCtrlHandler(onConsoleEvent, TRUE);
    }();
}

Interrupts::~Interrupts() {
    if (--livingCount == 0 && received() && lateStartCount == 0) obeyed = true;
}

bool Interrupts::received() { return requested; }

}  // namespace corsac::os
