#include "base/fail.hpp"

#include "support/expect.hpp"

namespace corsac {

TEST(Fail, FormatsItsMessage) {
    EXPECT_TRUE(failsWith("x is 3", [] { fail("x is {}", 3); }));
}

TEST(Fail, KeepsLupasTextApartFromTheRemedy) {
    try {
        failAsLupa("no", "say yes");
    } catch (const Error& error) {
        EXPECT_TRUE(std::string(error.what()).ends_with("lupa: no; say yes"));
        EXPECT_EQ(error.message(), "lupa: no");
        EXPECT_EQ(error.hint(), "say yes");
    }
}

TEST(Fail, NamesTheCallersLine) {
    const std::string expected = fmt::format("fail_test.cpp:{}: lupa: no; say yes", __LINE__ + 2);
    try {
        failAsLupa("no", "say yes");
    } catch (const Error& error) {
        EXPECT_EQ(error.what(), expected);
    }
}

TEST(Fail, NamesTheLineOnceWhenOneErrorQuotesAnother) {
    const std::string expected = fmt::format("fail_test.cpp:{}: load: damaged; save it again", __LINE__ + 1);
    const Error outer(std::string("load: ") + Error("damaged", "save it again").what(), "save it again");
    EXPECT_EQ(outer.what(), expected);
}

TEST(Fail, SpellsOutAZeroByte) {
    EXPECT_EQ(Error(std::string("no a\0b; name another", 20)).message(), "no a\\0b; name another");
}

}  // namespace corsac
