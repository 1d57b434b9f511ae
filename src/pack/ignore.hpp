#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace corsac::pack {

// Which of a game's files stay out of its archive: some usual ones, and then those that its .corsacignore names.
class IgnoreRules {
public:
    explicit IgnoreRules(std::string_view text);

    // `path` is relative to the game's folder. Its parents have been asked about already.
    bool ignores(const std::string& path, bool isFolder) const;

private:
    struct Rule {
        std::string pattern;
        bool keeps = false, onlyFolders = false, fromTop = false;
    };

    void add(std::string_view text);

    std::vector<Rule> rules_;
};

}  // namespace corsac::pack
