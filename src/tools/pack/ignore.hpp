#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace corsac::pack {

// Rules in the syntax of .gitignore. Paths are relative to the folder that the rules are for.
class IgnoreRules {
public:
    enum class Verdict : std::uint8_t { Silent, Ignore, Keep };

    explicit IgnoreRules(std::string_view text = {});

    // A file that is not there has no rules.
    static IgnoreRules read(const std::string& file);

    // What the last rule that matches says. It does not look at the folders above `path`.
    Verdict on(const std::string& path, bool isFolder) const;

    // Whether a "!" rule spells out a path inside `folder`.
    bool keepsInside(const std::string& folder) const;

private:
    struct Rule {
        std::string pattern;
        bool keeps = false, onlyFolders = false, fromTop = false;
    };

    std::vector<Rule> rules_;
};

// The rule that matches `path` and nothing else.
std::string ruleFor(std::string_view path);

}  // namespace corsac::pack
