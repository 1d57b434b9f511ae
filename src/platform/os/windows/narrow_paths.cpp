// GCC 12's std::filesystem::path gives its text as UTF-8, but reads a narrow string by the C locale, which on Windows
// cannot be UTF-8. The linker sends that one conversion here (--wrap), for the game's code as well as for Corsac's.

#include <codecvt>
#include <locale>

// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming): std::codecvt<wchar_t, char, int>::do_in
extern "C" std::codecvt_base::result
__wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(const void* /*facet*/, std::mbstate_t& state, const char* from,
                                                       const char* fromEnd, const char*& fromNext, wchar_t* to,
                                                       wchar_t* toEnd, wchar_t*& toNext) {
    return std::codecvt_utf8_utf16<wchar_t>().in(state, from, fromEnd, fromNext, to, toEnd, toNext);
}
