#include "pack/glob.hpp"

#include <gtest/gtest.h>

namespace corsac::pack {

namespace {

TEST(Glob, MatchesAsAShellDoes) {
    const std::pair<const char*, const char*> matching[] = {{"", ""},          {"*", ""},
                                                            {"*.png", ".png"}, {"a*b*c", "abbcbc"},
                                                            {"*/*", "a/b"},    {"a?c", "abc"},
                                                            {"[a-c]x", "bx"},  {"[!a]", "b"},
                                                            {"[]a]", "]"},     {"[a-]", "-"},
                                                            {"\\*\\?", "*?"},  {"[", "["},
                                                            {"a**", "ab"},     {"[[:digit:]x]*", "7up"},
                                                            {"é*", "éa"}};
    const std::pair<const char*, const char*> others[] = {
        {"", "a"},      {"a", ""},     {"*", "a/b"}, {"a?b", "a/b"},  {"a[!x]b", "a/b"},   {"*.png", "a.png~"},
        {"[a-c]", "d"}, {"[^a]", "a"}, {"\\?", "a"}, {"a*b", "ab/b"}, {"[[:upper:]]", "a"}};
    for (const auto& [pattern, path] : matching) EXPECT_TRUE(matchesGlob(pattern, path)) << pattern;
    for (const auto& [pattern, path] : others) EXPECT_FALSE(matchesGlob(pattern, path)) << pattern;
    EXPECT_FALSE(matchesGlob("*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(1000, 'a')));
}

}  // namespace

}  // namespace corsac::pack
