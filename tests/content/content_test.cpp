#include <corsac/bitmap.hpp>
#include <corsac/data.hpp>
#include <corsac/error.hpp>
#include <corsac/files.hpp>
#include <corsac/json.hpp>
#include <corsac/storage.hpp>

#include <gtest/gtest.h>

#include <thread>

using namespace corsac;

TEST(Json, DecodesToValuesAndBack) {
    const std::string text = R"({"a":[1,null,"é",null],"b":{},"c":[],"d":null,"e":true})";
    const json::Value value = json::decode(text);
    EXPECT_EQ(value["a"][3].string(), "é");
    EXPECT_TRUE(value["e"].boolean());
    EXPECT_EQ(json::encode(value), text);
    EXPECT_EQ(json::encode(json::Value::list({json::object()}), {.indent = 1}), "[\n {}\n]");
}

TEST(Json, RefusesWhatItCannotHold) {
    EXPECT_THROW(json::decode("[1,"), Error);
    EXPECT_THROW(json::encode(json::Table{{1, 1}, {"a", 2}}), Error);
    EXPECT_THROW(json::load("absent.json"), Error);
}

TEST(Data, PacksAndUnpacksFields) {
    const std::vector<data::Field> fields{INT64_MIN + 1, 0.5, "fox"};
    const std::string bytes = data::pack("<j f s1", fields);
    const data::Unpacked unpacked = data::unpack("<j f s1", "x" + bytes, 1);
    EXPECT_EQ(unpacked.fields, fields);
    EXPECT_EQ(unpacked.end, 17U);
    EXPECT_THROW(data::pack("B", {"fox"}), Error);
    EXPECT_THROW(data::unpack("", "", 1), Error);
}

TEST(Files, AnotherThreadWritesOnceTheFolderIsMade) {
    storage::useTemporaryFolder();
    files::folder();
    std::jthread([] { files::write("levels/1.json", "[7]"); }).join();
    EXPECT_EQ(files::list("levels"), std::vector<std::string>{"1.json"});
    EXPECT_EQ(json::load("levels/1.json")[1].number(), 7);
    EXPECT_EQ(files::read("levels/2.json"), std::nullopt);
    EXPECT_THROW(files::read("../a"), Error);
}

TEST(Bitmap, ChecksItsPublicFields) {
    Bitmap bitmap(2, 1);
    bitmap.set(1, 0, {1, 0.2, 0});
    EXPECT_EQ(Bitmap::decode(bitmap.encode(BitmapFormat::Bmp)).get(1, 0), (Color{1, 0.2, 0}));
    EXPECT_THROW(bitmap.get(2, 0), Error);
    bitmap.height = 9;
    EXPECT_THROW(bitmap.get(0, 8), Error);
}
