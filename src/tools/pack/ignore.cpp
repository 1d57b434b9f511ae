#include "pack/ignore.hpp"

#include "base/fail.hpp"
#include "files/read.hpp"
#include "pack/glob.hpp"

#include <algorithm>

namespace corsac::pack {

namespace {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF", blanks = " \t";

// A glob has no "**/", which stands for any number of folders, so each number is tried.
bool matches(const std::string& pattern, const std::string& path) {
    const std::size_t stars = pattern.find("**/");
    if (stars == std::string::npos) return matchesGlob(pattern, path);
    const auto depthOf = [](const std::string& text) { return std::count(text.begin(), text.end(), '/'); };
    for (std::string head = pattern.substr(0, stars); depthOf(head) <= depthOf(path); head += "*/")
        if (matches(head + pattern.substr(stars + 3), path)) return true;
    return false;
}

}  // namespace

IgnoreRules IgnoreRules::read(const std::string& file) {
    const std::optional<std::string> text = files::read(file);
    if (!text && files::exists(file)) fail("pack: {}: {}", file, files::whyUnreadable(file));
    if (text && text->find('\0') != std::string::npos) fail("pack: {} is not UTF-8 text; save it as that", file);
    return IgnoreRules(text.value_or(""));
}

IgnoreRules::IgnoreRules(std::string_view text) {
    if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
    while (!text.empty()) {
        std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        line = line.substr(0, line.find_last_not_of(blanks) + 1);
        line.remove_prefix(std::min(line.find_first_not_of(blanks), line.size()));
        if (line.empty() || line.starts_with('#')) continue;

        Rule rule{.keeps = line.starts_with('!'), .onlyFolders = line.ends_with('/')};
        if (rule.keeps) line.remove_prefix(1);
        if (rule.onlyFolders) line.remove_suffix(1);
        rule.fromTop = line.find('/') != std::string_view::npos;
        if (line.starts_with("./")) line.remove_prefix(1);
        rule.pattern = line.substr(line.starts_with('/') ? 1 : 0);
        rules_.push_back(std::move(rule));
    }
}

IgnoreRules::Verdict IgnoreRules::on(const std::string& path, bool isFolder) const {
    const std::string name = path.substr(path.rfind('/') + 1);
    for (auto rule = rules_.rbegin(); rule != rules_.rend(); ++rule)
        if ((isFolder || !rule->onlyFolders) && matches(rule->pattern, rule->fromTop ? path : name))
            return rule->keeps ? Verdict::Keep : Verdict::Ignore;
    return Verdict::Silent;
}

bool IgnoreRules::keepsInside(const std::string& folder) const {
    return std::ranges::any_of(rules_, [&](const Rule& rule) {
        if (!rule.keeps || rule.pattern.starts_with("**")) return false;
        for (std::size_t end = 0; (end = rule.pattern.find('/', end + 1)) != std::string::npos;) {
            const std::string head = rule.pattern.substr(0, end);
            if (matches(head, folder) || (head.ends_with("**") && matches(head + "/*", folder))) return true;
        }
        return false;
    });
}

std::string ruleFor(std::string_view path) {
    std::string rule = "/";
    for (const char c : path) {
        if (c == '*' || c == '?' || c == '[') rule += '\\';
        rule += c;
    }
    return rule;
}

}  // namespace corsac::pack
