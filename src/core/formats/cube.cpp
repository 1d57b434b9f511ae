#include "formats/cube.hpp"

#include "formats/statements.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

namespace corsac::formats {

namespace {

constexpr int maxCurveSize = 65536, maxLatticeSize = 256;
constexpr double maxMagnitude = 1e30;  // so that differences and video ranges fit a float
// Black and white in video range.
constexpr float videoBlack = 64.0F / 1023, videoSpan = 876.0F / 1023;

class CubeParser {
public:
    CubeParser(std::string_view text, const std::string& name) : name_(name), in_(text, name) {}

    Cube parse() {
        while (in_.next()) {
            const std::string_view first = in_.keyword();
            // A row may start with "nan" or "inf".
            if (std::isalpha(static_cast<unsigned char>(first[0])) &&
                (rows_ == 0 || rows_ == wanted() || first.size() > 3))
                readKeyword();
            else
                readRow();
        }
        if (wanted() == 0)
            fail("{}:{}: the file has no LUT_3D_SIZE or LUT_1D_SIZE; pass a colour look-up table in the .cube format",
                 name_, std::max(in_.line(), 1));
        if (rows_ < wanted())
            in_.refuse(fmt::format("the table ends after {} of its {} rows; correct its size, or export the file again",
                                   rows_, wanted()));
        applyVideoRanges();
        return std::move(cube_);
    }

private:
    int wanted() const { return cube_.curves.size + cube_.lattice.size * cube_.lattice.size * cube_.lattice.size; }

    void requireWords(std::size_t count) const {
        if (in_.words().size() != count)
            in_.refuse(
                fmt::format("{} is followed by {} values; give it {}", in_.keyword(), in_.words().size(), count));
    }

    float number(std::string_view word) const {
        const std::optional<double> value = toNumber(word);
        if (!value)
            in_.refuse(
                fmt::format("'{:.40}' is not a finite number; write one such as 0.25, with a dot and no comma", word));
        if (std::abs(*value) > maxMagnitude)
            in_.refuse(
                fmt::format("{:g} is over the limit of ±{:g}; colours run from about 0 to 1", *value, maxMagnitude));
        return float(*value);
    }

    void readSize(Cube::Table& table, int most) {
        requireWords(1);
        const double size = number(in_.words()[0]);
        if (size < 2 || size > most || size != std::floor(size))
            in_.refuse(fmt::format("{} is {:g}; write a whole number from 2 to {}", in_.keyword(), size, most));
        table.size = int(size);
    }

    void readRange(Cube::Table& table) {
        requireWords(2);
        table.low.fill(number(in_.words()[0]));
        table.high.fill(number(in_.words()[1]));
        rangeLine_ = in_.line();
    }

    void readDomain(std::optional<Cube::Rgb>& end) {
        requireWords(3);
        end = {number(in_.words()[0]), number(in_.words()[1]), number(in_.words()[2])};
        rangeLine_ = in_.line();
    }

    void readKeyword() {
        const std::string_view keyword = in_.keyword();
        if (rows_ > 0)
            in_.refuse(fmt::format("'{:.40}' comes after the table has begun; move keywords above it, and start a "
                                   "comment with #",
                                   keyword));
        if (!seen_.insert(keyword).second) in_.refuse(fmt::format("{} is given twice; remove one", keyword));
        if (keyword == "LUT_1D_SIZE") return readSize(cube_.curves, maxCurveSize);
        if (keyword == "LUT_3D_SIZE") return readSize(cube_.lattice, maxLatticeSize);
        if (keyword == "LUT_1D_INPUT_RANGE") return readRange(cube_.curves);
        if (keyword == "LUT_3D_INPUT_RANGE") return readRange(cube_.lattice);
        if (keyword == "DOMAIN_MIN") return readDomain(domainMin_);
        if (keyword == "DOMAIN_MAX") return readDomain(domainMax_);
        if (keyword != "TITLE" && keyword != "LUT_IN_VIDEO_RANGE" && keyword != "LUT_OUT_VIDEO_RANGE")
            in_.refuse(fmt::format("there is no keyword {:?}; use TITLE, LUT_3D_SIZE, LUT_1D_SIZE, DOMAIN_MIN or "
                                   "DOMAIN_MAX, and start a comment with #",
                                   keyword.substr(0, 40)));
    }

    Cube::Table& firstTable() { return cube_.curves.size ? cube_.curves : cube_.lattice; }

    void endHeader() {
        if (wanted() == 0) in_.refuse("the table begins before its size; put a line such as LUT_3D_SIZE 33 above it");
        firstTable().low = domainMin_.value_or(firstTable().low);
        firstTable().high = domainMax_.value_or(firstTable().high);
        for (const Cube::Table* table : {&cube_.curves, &cube_.lattice})
            for (int i = 0; i < 3; ++i)
                if (table->high[i] - table->low[i] < 1e-6F)
                    fail("{}:{}: the inputs run from {:g} to {:g}; make the maximum the greater", name_, rangeLine_,
                         table->low[i], table->high[i]);
    }

    void readRow() {
        const float red = number(in_.keyword());
        if (rows_ == 0) endHeader();
        if (rows_ == wanted())
            in_.refuse(fmt::format("the table has more than the {} rows that its size allows; correct the size, or "
                                   "export the file again",
                                   wanted()));
        if (in_.words().size() != 2)
            in_.refuse(
                fmt::format("the row has {} values; write three, for red, green and blue", in_.words().size() + 1));
        Cube::Table& table = rows_++ < cube_.curves.size ? cube_.curves : cube_.lattice;
        table.entries.push_back({red, number(in_.words()[0]), number(in_.words()[1])});
    }

    // Makes tables for video range take and give the full range.
    void applyVideoRanges() {
        const auto widen = [](Cube::Rgb& color) {
            for (float& channel : color) channel = (channel - videoBlack) / videoSpan;
        };
        if (seen_.contains("LUT_IN_VIDEO_RANGE")) {
            widen(firstTable().low);
            widen(firstTable().high);
        }
        if (seen_.contains("LUT_OUT_VIDEO_RANGE"))
            std::ranges::for_each((cube_.lattice.size ? cube_.lattice : cube_.curves).entries, widen);
    }

    const std::string& name_;
    Statements in_;
    Cube cube_;
    std::set<std::string_view> seen_;
    std::optional<Cube::Rgb> domainMin_, domainMax_;
    int rows_ = 0, rangeLine_ = 0;
};

}  // namespace

Cube parseCube(std::string_view text, const std::string& name) { return CubeParser(text, name).parse(); }

}  // namespace corsac::formats
