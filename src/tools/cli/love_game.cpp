#include "cli/love_game.hpp"

#include "base/fail.hpp"
#include "files/archive.hpp"
#include "os/file.hpp"
#include "os/path.hpp"
#include "pack/game.hpp"
#include "pack/lua_tokens.hpp"

#include <algorithm>
#include <filesystem>
#include <functional>
#include <set>

namespace corsac::cli {

namespace {

using pack::Token;
using ReadSource = std::function<std::optional<std::string>(const std::string& path)>;

// These bound the time that a folder of other things can take.
constexpr std::size_t maxSourceBytes = 16 << 20, maxSurveyedFiles = 5000;
constexpr int maxRequireDepth = 100;

class LuaText {
public:
    explicit LuaText(std::string_view source) : tokens_(pack::luaTokens(source)) {}

    std::size_t size() const { return tokens_.size(); }
    // Any index may be asked for, one that has wrapped round too.
    const Token& operator[](std::size_t i) const { return i < tokens_.size() ? tokens_[i] : none_; }
    bool isString(std::size_t i) const { return (*this)[i].kind == Token::Kind::String; }

    // Whether it is that name, alone or after "_G.", and not a field of something else.
    bool isVariable(std::size_t i, std::string_view name) const {
        const LuaText& at = *this;
        return at[i].is(name) && !at[i - 1].is(":") && (!at[i - 1].is(".") || at[i - 2].is("_G"));
    }

    // The module that a `require` here names. It is empty if that is worked out as the game runs.
    std::optional<std::string> required(std::size_t i) const {
        const LuaText& at = *this;
        if (!isVariable(i, "require")) return std::nullopt;
        const std::size_t name = at[i + 1].is("(") || at[i + 1].is(",") ? i + 2 : i + 1;
        return isString(name) && !at[name + 1].is("..") ? at[name].text : "";
    }

private:
    std::vector<Token> tokens_;
    Token none_;
};

bool isUnder(std::string_view module, std::string_view root) {
    return module.starts_with(root) && (module.size() == root.size() || module[root.size()] == '.');
}

// Reads a game's files in the order in which they would load.
class Survey {
public:
    explicit Survey(ReadSource read) : read_(std::move(read)) {}

    // `isSure` says that starting the game runs the file's top level. False if there is no such file.
    bool visit(const std::string& path, bool isSure, int depth = 0) {
        if (runsCorsac || seen_.contains(path) || depth > maxRequireDepth) return true;
        const std::optional<std::string> source = read_(path);
        if (!source) return false;
        seen_.insert(path);
        if (source->starts_with("\33LJ")) {
            needsLove |= isSure && source->find("love") != std::string::npos;
            hasUnknownCode = true;
            return true;
        }
        // A file of data may be large.
        const auto has = [&](const char* word) { return source->find(word) != std::string::npos; };
        if (!(has("love") || has("require") || has("run") || has("endFrame") || has("file"))) return true;
        const LuaText text(source->starts_with("\xEF\xBB\xBF") ? std::string_view(*source).substr(3) : *source);
        findRun(text);
        File file{.isSure = isSure};
        for (std::size_t i = 0; i < text.size() && !runsCorsac; ++i) {
            const Token& token = text[i];
            if (token.is("function") || token.is("if") || token.is("do") || token.is("repeat")) ++file.blocks;
            if (token.is("end") || token.is("until")) --file.blocks;
            if (token.is("{")) ++file.braces;
            if (token.is("}")) --file.braces;
            if (text.isVariable(i, "love") && !file.hasOwnLove) noteLove(text, i, file);
            if (text.isString(i)) noteString(text, i, depth);
            if (const std::optional<std::string> module = text.required(i)) {
                const bool isGuarded = text[i + 1].is(",") || text[i - 1].is("and") || text[i - 1].is("or");
                follow(*module, file.isSure && file.blocks == 0 && !isGuarded, depth);
            }
        }
        findRun(text);  // by a name that a module has given Corsac
        return true;
    }

    bool runsCorsac = false;    // it calls `run`
    bool endsFrames = false;    // as a loop of its own does
    bool usesCorsac = false;    // or lupa
    bool needsLove = false;     // it would fail at once with no global `love`
    bool suppliesLove = false;  // it makes a global or a module of that name
    bool requiresLove = false;  // and has no such module
    bool mentionsLove = false;
    bool asksForLove = false;     // as `if love then` does
    bool hasCallback = false;     // such as love.draw
    bool hasUnknownCode = false;  // it loads some that cannot be followed

private:
    struct File {
        bool isSure;
        bool hasOwnLove = false;  // in a local
        int blocks = 0, braces = 0;
    };

    void findRun(const LuaText& text) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            const std::string module = text.required(i).value_or("");
            usesCorsac |= isUnder(module, "corsac") || isUnder(module, "lupa");
            if ((module == "corsac" || module == "lupa") && text[i - 1].is("=")) engines_.insert(text[i - 2].text);
            runsCorsac |= text[i].is("run") && text[i - 1].is(".") &&
                          engines_.contains(text[text[i - 2].is(")") ? i - 3 : i - 2].text);
            endsFrames |= text[i].is("endFrame") && text[i - 1].is(":");
        }
    }

    void noteLove(const LuaText& text, std::size_t i, File& file) {
        static const std::set<std::string> callbacks = {"load", "update", "draw", "run", "keypressed", "mousepressed"};
        const bool isDefinition = text[i - 1].is("function");
        if (text[i + 1].is(".") || text[i + 1].is("[")) {
            mentionsLove = true;
            hasCallback |= callbacks.contains(text[i + 2].text) && (isDefinition || text[i + 3].is("="));
            needsLove |= file.isSure && file.blocks == (isDefinition ? 1 : 0) && !suppliesLove && !requiresLove;
        } else if (text[i + 1].is("=")) {
            const bool isField = file.braces > 0 && (text[i - 1].is("{") || text[i - 1].is(","));
            const bool isSame =
                text.isVariable(text[i + 2].is("_G") ? i + 4 : i + 2, "love") || text.required(i + 2) == "love";
            if (!isField && !isSame) (text[i - 1].is("local") ? file.hasOwnLove : suppliesLove) = true;
        } else if (text[i - 1].is("local") || isDefinition) {
            file.hasOwnLove = true;
        } else if (const bool isCopied = text[text[i - 1].is(".") ? i - 3 : i - 1].is("=");
                   !isCopied || text[i + 1].is("or") || text[i + 1].is("and")) {
            asksForLove = true;
            file.isSure = false;
        }
    }

    void noteString(const LuaText& text, std::size_t i, int depth) {
        if (text[i].text == "love" && text[i - 2].is("_G"))
            (text[i + 2].is("=") || text[i - 4].is("rawset") ? suppliesLove : asksForLove) = true;
        const bool isLoaded = text[i - 2].is("dofile") || text[i - 1].is("dofile") || text[i - 2].is("loadfile");
        if (isLoaded) hasUnknownCode |= !visit(text[i].text, false, depth + 1);
    }

    void follow(const std::string& module, bool isSure, int depth) {
        if (isUnder(module, "corsac") || isUnder(module, "lupa")) return;
        std::string stem = module;
        std::ranges::replace(stem, '.', '/');
        const bool isFound =
            !stem.empty() && (visit(stem + ".lua", isSure, depth + 1) || visit(stem + "/init.lua", isSure, depth + 1));
        if (module == "love")
            (isFound ? suppliesLove : requiresLove) |= isFound || isSure;
        else
            hasUnknownCode |= !isFound;
    }

    ReadSource read_;
    std::set<std::string> seen_, engines_ = {"corsac", "lupa"};
};

bool hasLoveConf(const ReadSource& read) {
    const std::string source = read("conf.lua").value_or("");
    const LuaText text(source);
    for (std::size_t i = 0; i < text.size(); ++i)
        if (text.isVariable(i, "love") && text[i + 2].is("conf")) return true;
    return source.starts_with("\33LJ");
}

bool isForLove(const ReadSource& read, const std::string& entry,
               const std::function<std::vector<std::string>()>& allPaths) {
    Survey game(read);
    game.visit(entry, true);
    if (game.runsCorsac) return false;
    if (game.needsLove) return true;
    if (game.suppliesLove || (game.usesCorsac && game.endsFrames)) return false;
    const bool isLikely = entry == "main.lua" && hasLoveConf(read)
                              ? game.mentionsLove || game.hasUnknownCode
                              : game.hasCallback && (game.requiresLove || !(game.usesCorsac || game.asksForLove));
    if (!isLikely || !game.hasUnknownCode || entry != "main.lua") return isLikely;
    for (const std::string& path : allPaths())
        if (path.ends_with(".lua")) game.visit(path, false);
    return !game.runsCorsac;
}

}  // namespace

bool isLoveSource(const std::string& folder, const std::string& entry) {
    namespace fs = std::filesystem;
    const auto read = [&](const std::string& path) { return os::readFile(folder + "/" + path, maxSourceBytes); };
    return isForLove(read, entry, [&] {
        std::vector<std::string> paths;
        std::error_code error;
        for (fs::recursive_directory_iterator next(folder, fs::directory_options::skip_permission_denied, error), end;
             next != end && paths.size() < maxSurveyedFiles; next.increment(error)) {
            if (os::text(next->path().filename()).starts_with('.')) next.disable_recursion_pending();
            paths.push_back(os::text(next->path().lexically_relative(folder)));
        }
        return paths;
    });
}

bool isLoveFile(const std::string& path) {
    std::string ending = os::text(os::pathOf(path).extension());
    std::ranges::transform(ending, ending.begin(), [](unsigned char letter) { return std::tolower(letter); });
    if (!os::isFile(path) || (ending != ".love" && ending != ".zip")) return false;
    const files::Archive zip = files::Archive::open(path, files::Archive::Maker::Anyone);
    if (zip.has(pack::manifestPath) || zip.has(pack::archiveName)) return false;
    if (ending == ".zip") {
        const auto read = [&](const std::string& name) {
            return zip.has(name) && zip.size(name) <= maxSourceBytes ? std::optional(zip.read(name)) : std::nullopt;
        };
        return isForLove(read, "main.lua", [&] { return zip.paths(); });
    }
    if (!zip.has("main.lua"))
        fail("{}: it has no main.lua at its top; zip what is in the game's folder, and not the folder itself", path);
    return true;
}

}  // namespace corsac::cli
