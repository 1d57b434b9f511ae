#include "os/file.hpp"
#include "os/folders.hpp"
#include "os/mapped_file.hpp"
#include "os/memory_file.hpp"
#include "os/path.hpp"
#include "os/process.hpp"
#include "os/shared_mutex.hpp"
#include "support/system.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <shared_mutex>
#include <thread>

namespace corsac::os {

namespace fs = std::filesystem;

namespace {

const std::vector<std::string> awkwardWords = {"two words",        "",  "\"", R"(a\"b)", R"(end\)", R"(\\ \\)",
                                               "%PATH% $HOME & *", "狐"};

// What the test of runProcess does when it finds itself in the child.
[[noreturn]] void answerParent(const char* variable) {
    std::fflush(stdout);
    useBinaryStreams();
    const std::vector<std::string> words = testing::internal::GetArgvs();
    std::fputs("\nwords:", stdout);
    for (std::size_t i = 2; i < words.size(); ++i) std::printf("<%s>", words[i].c_str());
    std::fputs(std::string(200'000, 'e').c_str(), stderr);
    std::printf("\nvariable:%s", variable);
    std::fflush(nullptr);
    std::_Exit(7);
}

struct Files : testing::Test {
    ~Files() override { fs::remove_all(folder); }

    std::string folder = realPath(makeUniqueFolder(text(fs::temp_directory_path() / "きつね の ")));
    std::string file = folder + "/セーブ 1";
    std::string bytes{"a\r\nb\n\x1a\0c", 8};
};

}  // namespace

TEST_F(Files, KeepTheirBytesAndTheirUtf8Names) {
    writeNewFile(file, bytes);
    EXPECT_EQ(readFile(file, 8), bytes);
    EXPECT_EQ(readFile(file, 7), std::nullopt);
    EXPECT_EQ(MappedFile(file).bytes(), bytes);
    EXPECT_EQ(text(fs::directory_iterator(folder)->path()), file);
    EXPECT_EQ(realPath(folder + "/./セーブ 1"), file);
    EXPECT_TRUE(isRooted(file));
    // Libraries open files by narrow names.
    EXPECT_TRUE(std::ifstream(file.c_str()));
}

TEST_F(Files, ReportErrorsAsErrnoValues) {
    const auto errorOf = [](auto call) {
        try {
            call();
        } catch (const std::system_error& error) {
            return error.code();
        }
        return std::error_code();
    };
    writeNewFile(file, "");
    EXPECT_EQ(errorOf([&] { writeNewFile(file, bytes); }), std::errc::file_exists);
    EXPECT_EQ(errorOf([&] { writeNewFile(folder + "/no/such", bytes); }), std::errc::no_such_file_or_directory);
    EXPECT_EQ(errorOf([&] { MappedFile(folder + "/none"); }), std::errc::no_such_file_or_directory);
    EXPECT_EQ(errorOf([] { runProcess({"corsac-no-such-program"}); }), std::errc::no_such_file_or_directory);
    EXPECT_EQ(MappedFile(file).bytes(), "");
    EXPECT_FALSE(isFile(folder) || isFile(folder + "/nul") || isFile(folder + "/\xff"));
    EXPECT_EQ(readFile(folder, 100), std::nullopt);
}

TEST_F(Files, AreRenamedOverOneThatAReaderHasOpenForAMoment) {
    writeNewFile(file, "old");
    writeNewFile(folder + "/draft", "new");
    const std::optional<FileStamp> before = stampOf(file);
    const std::jthread reader([held = std::ifstream(file)]() mutable {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        held.close();
    });
    rename(folder + "/draft", file);
    EXPECT_EQ(readFile(file, 3), "new");
    EXPECT_NE(stampOf(file), before);
}

TEST_F(Files, HaveOneFolderLockAtATime) {
    std::atomic<int> inside = 0, overlaps = 0;
    const auto work = [&] {
        for (int i = 0; i < 50; ++i) {
            const FolderLock lock(folder);
            overlaps += inside++;
            std::this_thread::sleep_for(std::chrono::microseconds(100));
            --inside;
        }
    };
    {
        const std::jthread other(work);
        work();
    }
    EXPECT_EQ(overlaps, 0);
}

TEST_F(Files, AreFoundInAnotherLetterCaseOnlyOnWindows) {
    writeNewFile(folder + "/Été.json", bytes);
    EXPECT_FALSE(findsOtherName(folder + "/Été.json") || findsOtherName(folder + "/none"));
    EXPECT_EQ(findsOtherName(folder + "/été.json"), onWindows);
    EXPECT_EQ(foldCase("ÉTÉ"), foldCase("été"));
}

TEST(MemoryFile, StaysReadableOnceItIsOpenAndThenGoes) {
    std::ifstream reader;
    std::string path, word;
    {
        const MemoryFile file("狐.txt", "hello");
        reader.open(path = file.path());
    }
    reader >> word;
    EXPECT_EQ(word, "hello");
    reader.close();
    { const MemoryFile next("next", ""); }
    EXPECT_FALSE(isFile(path));
}

TEST(Process, GetsItsWordsAndEnvironmentUnchanged) {
    if (const char* variable = std::getenv("OS_TEST_CHILD")) answerParent(variable);
    std::vector<std::string> words = {programPath(), "--gtest_filter=Process.*"};
    words.insert(words.end(), awkwardWords.begin(), awkwardWords.end());
    setVariable("OS_TEST_CHILD", "狐");
    const ProcessResult result = runProcess(words);
    setVariable("OS_TEST_CHILD", std::nullopt);

    std::string expected = "\nwords:";
    for (const std::string& word : awkwardWords) expected += "<" + word + ">";
    EXPECT_TRUE(result.output.ends_with(expected + "\nvariable:狐")) << result.output;
    EXPECT_EQ(result.errors.size(), 200'000U);
    EXPECT_EQ(result.status, 7);
    EXPECT_FALSE(result.killed);
    EXPECT_EQ(programName(), "os_test");
    EXPECT_GT(residentBytes(), 100'000U);
}

// Memory that is freed is soon given out again, which spoils an object that is destroyed only after that.
TEST(Threads, DestroyTheirLocalsBeforeFreeingThem) {
    static std::atomic<bool> wasWhole = false;
    struct Local {
        ~Local() {
            std::vector<std::string> others;
            for (std::size_t size = 200; size < 400; ++size) others.emplace_back(size, '?');
            wasWhole = std::ranges::count(letters, 'a') == 256;
        }
        volatile char letters[256] = {};
    };
    std::thread([] {
        thread_local Local local;
        std::ranges::fill(local.letters, 'a');
    }).join();
    EXPECT_TRUE(wasWhole);
}

TEST(SharedMutex, KeepsAWriterFromReadersThatMeetItWhenItIsNew) {
    struct Guarded {
        SharedMutex mutex;
        std::atomic<bool> isWritten = false;
    };
    std::vector<Guarded> all(5000);
    std::atomic<std::size_t> current = 0, overlaps = 0;
    const auto read = [&] {
        for (std::size_t i = current; i < all.size(); i = current) {
            const std::shared_lock lock(all[i].mutex);
            overlaps += all[i].isWritten ? 1 : 0;
        }
    };
    std::thread first(read), second(read);
    for (; current < all.size(); ++current) {
        const std::unique_lock lock(all[current].mutex);
        all[current].isWritten = true;
        for (int i = 0; i < 100; ++i) EXPECT_TRUE(all[current].isWritten);
        all[current].isWritten = false;
    }
    first.join();
    second.join();
    EXPECT_EQ(overlaps, 0U);
}

TEST(Folders, AreAbsolute) {
    for (const std::string& folder : {userDataFolder(), userCacheFolder(), homeFolder()})
        EXPECT_TRUE(isRooted(folder) && folder.find('\\') == std::string::npos) << folder;
}

}  // namespace corsac::os
