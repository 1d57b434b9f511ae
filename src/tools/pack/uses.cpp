#include "pack/uses.hpp"

#include "files/packed.hpp"
#include "files/read.hpp"
#include "files/spelling.hpp"
#include "formats/model.hpp"
#include "os/path.hpp"
#include "pack/kinds.hpp"
#include "pack/mentions.hpp"

#include <corsac/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <sstream>
#include <unordered_set>
#include <utility>

namespace corsac::pack {

namespace fs = std::filesystem;

namespace {

using Evidence = Use::Evidence;
using Parts = std::vector<std::string>;
// Each with the first place that has it.
using Names = std::map<Parts, std::string>;

// How far a search that could start anywhere looks, nearest first.
constexpr std::size_t maxSearched = 200'000;

std::string folderOf(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }

bool hasLetters(const Parts& parts) {
    return std::ranges::any_of(parts, [](const std::string& part) {
        return std::ranges::any_of(part, [](unsigned char c) { return std::isalpha(c) || c >= 0x80; });
    });
}

bool fitsParts(std::string_view path, const Parts& parts) {
    const std::string &first = parts.front(), &last = parts.back();
    if (path.size() < first.size() + last.size() || !path.starts_with(first) || !path.ends_with(last)) return false;
    path = path.substr(first.size(), path.size() - first.size() - last.size());
    for (std::size_t i = 1; i + 1 < parts.size(); ++i) {
        const std::size_t found = path.find(parts[i]);
        if (found == std::string_view::npos) return false;
        path.remove_prefix(found + parts[i].size());
    }
    return true;
}

std::string dotsAsSlashes(std::string text) {
    std::ranges::replace(text, '.', '/');
    return text;
}

class UseFinder {
public:
    UseFinder(Tree& tree, const Game& game, const UseListener& listener)
        : tree_(tree), game_(game), listener_(listener) {}

    void run(const Origin& origin) {
        if (origin.entry) {
            followed_.insert(origin.entry);
            readLua(*origin.entry);
        }
        if (!origin.program.empty()) readProgram(origin.program);
        do {
            while (!unread_.empty()) {
                Node& file = *unread_.back();
                unread_.pop_back();
                extensionOf(file.path) == ".lua" ? readLua(file) : readData(file);
            }
            findModules();
            if (unread_.empty()) findSpelled(tree_.root(), 0);
        } while (!unread_.empty());
    }

private:
    std::string onDisk(const std::string& path) const {
        return os::isRooted(path) ? path : tree_.root().source + "/" + path;
    }

    void use(Node& file, const Use& use) {
        if (!file.isFolder && listener_.onUse(file, use) && followed_.insert(&file).second) unread_.push_back(&file);
    }

    void readLua(const Node& file) {
        for (Mention& mention : mentionsInLua(files::read(file.source).value_or(""))) {
            const std::string place = fmt::format("{}:{}", file.path, mention.line);
            if (mention.isWritten) {
                Node* output =
                    mention.parts.size() == 1 ? tree_.find(files::PackedFolder::normal(mention.parts[0])) : nullptr;
                if (output && !output->isFolder) listener_.onWrite(*output, place);
                continue;
            }
            if (mention.parts.size() == 1) readString(mention.parts[0], place);
            if (!mention.isRequired || mention.parts.size() > 1)
                for (const std::string& part : mention.parts) addPiece(part);
            requiresAnything_ |= mention.isRequired && !hasLetters(mention.parts);
            if (!hasLetters(mention.parts)) continue;
            findPath(mention.parts, place);
            (mention.isRequired ? modules_ : possibleModules_).emplace(std::move(mention.parts), place);
        }
    }

    void readProgram(std::string_view bytes) {
        const std::string place = "the program";
        for (const Mention& mention : mentionsInProgram(bytes))
            if (!files::PackedFolder::leadsOut(mention.parts[0])) findPath(mention.parts, place);
        // A compiler may turn a short string into instructions, so any asset may be used.
        for (const auto& [extension, file] : filesBelow(tree_.root()))
            if (isAsset(extension)) use(*file, {Evidence::Ending, place, "*"});
    }

    // A string may hold more than one name: it could be `package.path`, a list of words or a shader.
    void readString(const std::string& text, const std::string& place) {
        std::istringstream templates(text), words(text);
        if (text.find("?.") != std::string::npos || text.find("?/") != std::string::npos)
            for (std::string one; std::getline(templates, one, ';');)
                if (one.find('?') != std::string::npos && (one.ends_with(".lua") || isLibraryName(one)))
                    templates_.insert(one.substr(one.starts_with('/') ? 1 : 0));
        if (text.find_first_of(" \n") == std::string::npos) return;
        for (std::string word; words >> word;)
            if (word.find('.') == std::string::npos) addPiece(word);
        for (const std::string& name : namesInData(text))
            if (isAsset(name)) findPath({name}, place);
    }

    // Its names may be relative to itself, as a model's are, or to the game.
    void readData(const Node& file) {
        const std::string bytes = files::read(file.source).value_or(""), extension = extensionOf(file.path);
        if (extension == ".obj" || extension == ".gltf" || extension == ".glb") readModel(file, bytes);
        for (const std::string& name : namesInData(bytes)) {
            const std::string folder = folderOf(file.path);
            findPath({folder + name}, file.path);
            for (const std::string& path : {name, folder + name.substr(folderOf(name).size())})
                if (Node* named = tree_.find(path)) use(*named, {Evidence::Named, file.path});
            addPiece(name);
        }
    }

    // A model's files are not always where it says, so its loader is asked. With no side allowed, it decodes no image.
    void readModel(const Node& model, std::string_view bytes) {
        const auto read = [&](const std::string& path) -> std::optional<std::string> {
            Node* file = tree_.find(path);
            if (file == nullptr || file->isFolder) return std::nullopt;
            use(*file, {Evidence::Named, model.path});
            return files::read(file->source);
        };
        const auto realSpelling = [&](const std::string& path) -> std::optional<std::string> {
            const std::optional<std::string> real = files::realSpelling(onDisk(path));
            return real ? std::optional(os::text(fs::path(*real).lexically_relative(tree_.root().source))) : real;
        };
        try {
            formats::parseModel(bytes,
                                {.path = model.path, .read = read, .maxImageSide = 0, .realSpelling = realSpelling});
        } catch (const Error&) {
            // A damaged model is for the game to report.
        }
    }

    void addPiece(const std::string& text) {
        if (text.empty() || text.size() > files::Archive::maxPathBytes) return;
        pieces_.insert(text.starts_with("./") ? text.substr(2) : text);
        if (text.ends_with('.')) pieces_.insert(dotsAsSlashes(text));
    }

    // A game that requires a name from a variable may do so with any of its strings.
    void findModules() {
        if (requiresAnything_) modules_.merge(possibleModules_);
        const bool hasNewTemplates = std::exchange(templatesTried_, templates_.size()) != templates_.size();
        for (const auto& [name, place] : modules_) {
            if (!modulesTried_.insert(name).second && !hasNewTemplates) continue;
            Parts path = name;
            for (std::string& part : path) part = dotsAsSlashes(part);
            for (const std::string& one : templates_) findModule(path, one, place);
            // With `...` in front, it is a module beside the one that asks.
            if (path.size() == 2 && path[0].empty()) {
                const std::string asker = place.substr(0, place.rfind(':'));
                for (const std::string& folder : {folderOf(asker), asker.substr(0, asker.rfind('.')) + "/"})
                    for (const char* ending : {".lua", "/init.lua"}) findPath({folder + path[1] + ending}, place);
            }
            for (const Game::Package& package : game_.packages) {
                if (package.folder.empty() || !(name[0] + ".").starts_with(package.name + ".")) continue;
                Parts inside = path;
                inside[0].replace(0, package.name.size(), package.folder);
                for (const char* one : {"?.lua", "?/init.lua"}) findModule(inside, one, place);
            }
        }
    }

    void findModule(Parts path, const std::string& pathTemplate, const std::string& place) {
        const std::size_t mark = pathTemplate.find('?');
        path.front().insert(0, pathTemplate, 0, mark);
        path.back() += pathTemplate.substr(mark + 1);
        findPath(std::move(path), place);
    }

    void findPath(Parts parts, const std::string& place) {
        if (parts[0].size() > files::Archive::maxPathBytes || parts[0].find('\0') != std::string::npos) return;
        if (parts[0].starts_with("./")) parts[0].erase(0, 2);
        if (!pathsTried_.insert(parts).second) return;
        if (parts.size() > 1) {
            findPattern(parts, place);
            if (parts[0].empty() && parts[1].starts_with('/'))
                findBelowVariable({parts.begin() + 1, parts.end()}, place);
            return;
        }
        const std::string path = files::PackedFolder::normal(parts[0]);
        if (!files::PackedFolder::leadsOut(path)) {
            Node* file = tree_.find(path);
            if (file) use(*file, {Evidence::Named, place});
            // The game may put a linked folder in front of a name that no string spells.
            if (file && file->isFolder && file->isLink) findPattern({file->path + "/", ""}, place, Evidence::Ending);
        } else if ((path.starts_with("..") || isAsset(path)) && files::exists(onDisk(path))) {
            listener_.onOutside(parts[0], place);
        }
    }

    // As in `here .. "/art/fox.png"`. The variable may be the game's folder, but also the home folder round a script.
    void findBelowVariable(Parts parts, const std::string& place) {
        parts[0].erase(0, 1);
        if (parts.size() > 1) return findPattern(parts, place, Evidence::Ending);
        const bool isContent = isAsset(parts[0]) || extensionOf(parts[0]) == ".lua";
        if (Node* file = tree_.find(parts[0]))
            use(*file, {isContent ? Evidence::Spelled : Evidence::Ending, place, "*/" + parts[0]});
    }

    void findPattern(const Parts& parts, const std::string& place, Evidence atMost = Evidence::Fits) {
        const std::string folder = folderOf(parts[0]), extension = extensionOf(parts.back());
        const std::string pattern = fmt::format("{}", fmt::join(parts, "*"));
        std::error_code error;
        if (folder.starts_with("../") && fs::is_directory(os::pathOf(onDisk(folder)), error))
            return listener_.onOutside(pattern, place);
        // Most strings that are built are messages, and have neither.
        Node* start = folder.empty() && extension.empty() ? nullptr : tree_.find(folder);
        if (!start) return;
        const auto depthOf = [](const std::string& path) { return std::ranges::count(path, '/'); };
        auto [at, end] = extension.empty() ? std::pair(filesBelow(*start).begin(), filesBelow(*start).end())
                                           : filesBelow(*start).equal_range(extension);
        for (; at != end; ++at) {
            Node& file = *at->second;
            if (!fitsParts(file.path, parts)) continue;
            const bool isDeeper = depthOf(file.path) > depthOf(pattern);
            const bool isLoose = parts[0].empty() || (isDeeper && folder.empty());
            const Evidence evidence = isLoose ? Evidence::Ending : isDeeper ? Evidence::Below : Evidence::Fits;
            use(file, {std::min(evidence, atMost), place, pattern});
        }
    }

    // By extension. Hidden folders are not searched, nor links that lead round in a circle.
    const std::multimap<std::string, Node*>& filesBelow(Node& top) {
        const auto [found, isNew] = filesBelow_.try_emplace(&top);
        if (!isNew) return found->second;
        std::set<std::string> linked;
        std::size_t seen = 0;
        for (std::deque<Node*> folders = {&top}; !folders.empty(); folders.pop_front()) {
            if (seen > maxSearched && &top == &tree_.root()) break;
            for (const auto& [name, child] : tree_.childrenOf(*folders.front())) {
                ++seen;
                if (name.starts_with('.')) continue;
                if (!child->isFolder)
                    found->second.emplace(extensionOf(name), child);
                else if (!child->isLink || linked.insert(os::realPath(child->source)).second)
                    folders.push_back(child);
            }
        }
        return found->second;
    }

    // Whether the pieces can be strung together to give `text`, or with `mayGoOn` something that starts with it.
    // Numbers come free after the first piece.
    bool canSpell(std::string_view text, bool mayGoOn) const {
        std::vector<bool> reached(text.size() + 1);
        reached[0] = true;
        for (std::size_t start = 0; start < text.size(); ++start) {
            if (!reached[start]) continue;
            if (start > 0 && std::isdigit(static_cast<unsigned char>(text[start]))) reached[start + 1] = true;
            for (std::size_t end = start + 1; end <= text.size(); ++end) {
                const std::string_view part = text.substr(start, end - start);
                const auto piece = pieces_.lower_bound(part);
                if (piece == pieces_.end() || !piece->starts_with(part)) break;
                if (*piece == part || (mayGoOn && end == text.size())) reached[end] = true;
            }
        }
        return reached.back();
    }

    void findSpelled(Node& folder, int linksPassed) {
        constexpr int maxLinks = 2;
        for (const auto& [name, child] : tree_.childrenOf(folder)) {
            if (child->isFolder) {
                if (linksPassed + child->isLink <= maxLinks && canSpell(child->path + "/", true))
                    findSpelled(*child, linksPassed + child->isLink);
            } else if (!followed_.contains(child) && !pieces_.contains(child->path) &&
                       name.find_first_of(".0123456789") != std::string::npos && canSpell(child->path, false)) {
                use(*child, {Evidence::Spelled, "the game"});
            }
        }
    }

    Tree& tree_;
    const Game& game_;
    const UseListener& listener_;

    std::unordered_set<const Node*> followed_;
    std::vector<Node*> unread_;
    std::set<std::string, std::less<>> pieces_;
    Names modules_, possibleModules_;
    bool requiresAnything_ = false;
    // Those that a game starts with; see corsac.internal.modules.
    std::set<std::string> templates_ = {"?.lua",        "?/init.lua",        "?.so",        "?.dll",
                                        "target/?.lua", "target/?/init.lua", "target/?.so", "target/?.dll"};
    std::size_t templatesTried_ = 0;
    std::set<Parts> modulesTried_, pathsTried_;
    std::map<const Node*, std::multimap<std::string, Node*>> filesBelow_;
};

}  // namespace

void findUses(Tree& tree, const Game& game, const Origin& origin, const UseListener& listener) {
    UseFinder(tree, game, listener).run(origin);
}

}  // namespace corsac::pack
