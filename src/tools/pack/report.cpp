#include "pack/report.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace corsac::pack {

namespace {

constexpr std::size_t maxListed = 8;

const char* headingOf(Reason reason) {
    switch (reason) {
    case Reason::Unnamed: return "beside the script";
    case Reason::Link: return "through a link";
    case Reason::Frame: return "dumped frames";
    case Reason::Git: return "ignored by git";
    case Reason::Tests: return "tests";
    case Reason::Recording: return "recordings";
    case Reason::Leftover: return "backups and leftovers";
    case Reason::Secret: return "keys and passwords";
    case Reason::Hidden: return "hidden";
    case Reason::Source: return "source code and builds";
    case Reason::Foreign: return "for another system";
    case Reason::Listed: return "in .corsacignore";
    default: return "";
    }
}

// A file's name could otherwise steer the terminal.
std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
    return text;
}

std::string someOf(const std::vector<std::string>& items, const char* separator = ", ") {
    std::string text;
    for (std::size_t i = 0; i < std::min(items.size(), maxListed); ++i)
        text += (i > 0 ? separator : "") + printable(items[i]);
    return items.size() > maxListed ? fmt::format("{}{}and {} more", text, separator, items.size() - maxListed) : text;
}

std::string sectionOf(const char* title, const std::map<Reason, std::vector<std::string>>& groups) {
    std::string text = groups.empty() ? "" : title;
    for (const auto& [reason, paths] : groups) text += fmt::format("  {}: {}\n", headingOf(reason), someOf(paths));
    return text;
}

// One line for each name in the game, with the rule that keeps what it stands for.
std::string linesAbout(const std::vector<Wanted>& files) {
    std::map<std::pair<std::string, std::string>, std::vector<const Wanted*>> groups;
    for (const Wanted& file : files)
        groups[{file.place, file.pattern.empty() ? file.path : file.pattern}].push_back(&file);
    std::vector<std::string> lines;
    for (const auto& [name, group] : groups) {
        const Wanted& first = *group.front();
        const std::string others = group.size() > 1 ? fmt::format(" and {} more", group.size() - 1) : "";
        const std::string how = first.pattern.empty()  ? "names it"
                                : first.pattern == "*" ? "may use it"
                                                       : fmt::format("builds names like {}", first.pattern);
        lines.push_back(fmt::format("{}{} ({}): {} {}", first.path, others, headingOf(first.reason), first.place, how));
    }
    return linesOf(lines);
}

}  // namespace

std::string linesOf(const std::vector<std::string>& items) { return "\n  " + someOf(items, "\n  ") + "\n"; }

void Report::addOutside(const std::string& path, const std::string& place) {
    outside_.push_back(fmt::format("{} ({})", path, place));
}

void Report::addWritten(const std::string& path, const std::string& place) {
    written_.push_back(fmt::format("{} ({})", path, place));
}

std::string Report::text() const {
    std::string text = sectionOf("Packed because the game uses them:\n", kept_) + sectionOf("Left out:\n", leftOut_);
    if (leftOut_.empty()) return text;
    return text + fmt::format("To keep one, add a line such as \"!{}\" to .corsacignore in the game's folder.\n",
                              printable(ruleFor(leftOut_.begin()->second.front())));
}

std::vector<std::string> Report::warnings() const {
    std::vector<std::string> all;
    if (!doubts_.empty())
        all.push_back(fmt::format("pack: the game may need files that were left out:{}If it does, keep them with lines "
                                  "such as \"!{}\" in .corsacignore",
                                  linesAbout(doubts_), printable(ruleFor(doubts_.front().path))));
    if (!outside_.empty())
        all.push_back(fmt::format("pack: the packed game will lack {}; move what it needs into the game's folder, or "
                                  "link to it from there, and use that path",
                                  someOf(outside_)));
    if (!written_.empty())
        all.push_back(fmt::format("pack: the game writes {}, and your copy was packed. Players start with it, and a "
                                  "release that changes it sets their copies aside. "
                                  "List a save in .corsacignore, or a default with \"!\" in front",
                                  someOf(written_)));
    return all;
}

std::string questionAbout(const std::vector<Wanted>& files) {
    return fmt::format(
        "pack: the game uses files that may be private:{0}Decide in .corsacignore, in the game's folder: "
        "a line such as \"!{1}\" packs one for anyone to read, and \"{1}\" leaves it out",
        linesAbout(files), printable(ruleFor(files.front().path)));
}

}  // namespace corsac::pack
