#pragma once

// What `pack` says of its choices. It takes a few lines however many files there are.

#include "pack/tree.hpp"

#include <map>
#include <string>
#include <vector>

namespace corsac::pack {

// A file that is left out, and that the game seems to use.
struct Wanted {
    std::string path;
    Reason reason;
    std::string place;    // that names it
    std::string pattern;  // empty unless the name is built at run time
};

class Report {
public:
    // A folder's path ends in "/".
    void addLeftOut(std::string path, Reason reason) { leftOut_[reason].push_back(std::move(path)); }
    void addKept(std::string path, Reason reason) { kept_[reason].push_back(std::move(path)); }
    void addDoubt(Wanted wanted) { doubts_.push_back(std::move(wanted)); }
    void addOutside(const std::string& path, const std::string& place);
    void addWritten(const std::string& path, const std::string& place);

    // Whole lines, or nothing if everything went in.
    std::string text() const;
    // What the packed game may lack, or should not have.
    std::vector<std::string> warnings() const;

private:
    std::map<Reason, std::vector<std::string>> leftOut_, kept_;
    std::vector<Wanted> doubts_;
    std::vector<std::string> outside_, written_;
};

// The first few items, each on an indented line of its own, to follow a colon.
std::string linesOf(const std::vector<std::string>& items);

// The error for files that can be neither packed nor left out without the maker's word.
std::string questionAbout(const std::vector<Wanted>& files);

}  // namespace corsac::pack
