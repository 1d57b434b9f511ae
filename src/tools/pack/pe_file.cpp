#include "pack/pe_file.hpp"

#include "pack/bytes.hpp"

#include <algorithm>

namespace corsac::pack {

namespace {

// The places of fields, from the start of the header that has them.
namespace pe {
constexpr int signaturePointer = 0x3c;
constexpr int sectionCount = 2, symbolTable = 8, optionalHeaderSize = 16, flags = 18, fileHeaderSize = 20;
constexpr int initialisedSize = 8, sectionAlignment = 32, fileAlignment = 36, imageSize = 56, headersSize = 60,
              checksum = 64, subsystem = 68;
constexpr int size = 8, address = 12, fileSize = 16, fileOffset = 20, sectionHeaderSize = 40;
constexpr int importName = 12, importSize = 20, debugFileOffset = 24, debugSize = 28;
// The indices of the data directories.
constexpr int imports = 1, resources = 2, certificates = 4, debug = 6, boundImports = 11;

constexpr std::uint64_t is64Bit = 0x20b, isDll = 0x2000, windowed = 2, readableData = 0x40000040;
// In a resource directory, marks an id that points to a name, and an entry that points to another directory.
constexpr std::uint64_t pointsOn = 0x80000000;
constexpr int directorySize = 16, entrySize = 8, leafSize = 16;
}  // namespace pe

// Gives each entry's id, and where it points in `tree`.
std::map<ResourceId, std::uint64_t> readDirectory(std::string_view tree, std::uint64_t at) {
    std::map<ResourceId, std::uint64_t> entries;
    const std::uint64_t count = numberAt(tree, at + 12, 2) + numberAt(tree, at + 14, 2);
    for (std::uint64_t i = 0; i < count; ++i) {
        const std::uint64_t entry = at + pe::directorySize + i * pe::entrySize, id = numberAt(tree, entry, 4);
        const std::uint64_t text = id & ~pe::pointsOn, length = id == text ? 0 : numberAt(tree, text, 2);
        std::u16string name;
        while (name.size() < length) name += static_cast<char16_t>(numberAt(tree, text + 2 + 2 * name.size(), 2));
        entries[id == text ? ResourceId(static_cast<std::uint32_t>(id)) : ResourceId(name)] =
            numberAt(tree, entry + 4, 4) & ~pe::pointsOn;
    }
    return entries;
}

// These append to a resource section that will be loaded at `address`, and give what the parent's entry must hold.
std::uint64_t addResources(std::string& tree, std::uint64_t address, const std::string& data) {
    const std::uint64_t start = tree.size();
    addNumbers(tree, 4, {address + start + pe::leafSize, data.size(), 0, 0});
    tree += data;
    return start;
}

template <class Child>
std::uint64_t addResources(std::string& tree, std::uint64_t address, const std::map<ResourceId, Child>& children) {
    const std::uint64_t start = tree.size();
    const auto hasName = [](const auto& child) { return std::holds_alternative<std::u16string>(child.first); };
    const auto named = static_cast<std::uint64_t>(std::ranges::count_if(children, hasName));
    addNumbers(tree, 2, {0, 0, 0, 0, 0, 0, named, children.size() - named});
    std::uint64_t entry = tree.size();
    tree.append(children.size() * pe::entrySize, '\0');
    for (const auto& [id, child] : children) {
        if (const auto* name = std::get_if<std::u16string>(&id)) {
            padTo(tree, 2);
            setNumber(tree, entry, 4, tree.size() | pe::pointsOn);
            addNumbers(tree, 2, {name->size()});
            for (const char16_t unit : *name) addNumbers(tree, 2, {unit});
        } else {
            setNumber(tree, entry, 4, std::get<std::uint32_t>(id));
        }
        padTo(tree, 8);
        setNumber(tree, entry + 4, 4, addResources(tree, address, child));
        entry += pe::entrySize;
    }
    return start | pe::pointsOn;
}

// Of a file whose own checksum is zero: its 16-bit words added up with the carries put back, plus its size.
std::uint64_t peChecksumOf(std::string_view bytes) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        sum += std::uint64_t{static_cast<unsigned char>(bytes[i])} << i % 2 * 8;
    while (sum > 0xffff) sum = (sum & 0xffff) + (sum >> 16);
    return sum + bytes.size();
}

}  // namespace

bool PeFile::isOne(std::string_view bytes) {
    if (!bytes.starts_with("MZ") || bytes.size() < pe::signaturePointer + 4) return false;
    const std::uint64_t at = numberAt(bytes, pe::signaturePointer, 4);
    return at < bytes.size() && bytes.substr(at, 4) == std::string_view("PE\0\0", 4);
}

PeFile::PeFile(std::string_view bytes)
    : bytes_(bytes), fileHeader_(numberAt(bytes, pe::signaturePointer, 4) + 4),
      optionalHeader_(fileHeader_ + pe::fileHeaderSize),
      sectionTable_(optionalHeader_ + numberAt(bytes, fileHeader_ + pe::optionalHeaderSize, 2)) {
    while (sections_.size() < numberAt(bytes, fileHeader_ + pe::sectionCount, 2)) {
        const std::uint64_t header = sectionTable_ + sections_.size() * pe::sectionHeaderSize;
        const auto field = [&](int place) { return numberAt(bytes, header + place, 4); };
        sections_.push_back({header, field(pe::address), field(pe::size), field(pe::fileOffset), field(pe::fileSize)});
        sliceAt(bytes, sections_.back().fileOffset, sections_.back().fileSize);
    }
}

std::uint16_t PeFile::machine() const { return numberAt(bytes_, fileHeader_, 2); }

bool PeFile::isLibrary() const { return (numberAt(bytes_, fileHeader_ + pe::flags, 2) & pe::isDll) != 0; }

// Where the file has a data directory's address, which its size follows.
std::uint64_t PeFile::directory(int index) const {
    return optionalHeader_ + (numberAt(bytes_, optionalHeader_, 2) == pe::is64Bit ? 112 : 96) +
           std::uint64_t{8} * index;
}

std::uint64_t PeFile::offsetOf(std::uint64_t address) const {
    for (const Section& section : sections_)
        if (address >= section.address && address < section.address + section.fileSize)
            return address - section.address + section.fileOffset;
    throw std::out_of_range("an address is in no section");
}

std::vector<std::string> PeFile::imports() const {
    std::vector<std::string> names;
    const std::uint64_t table = numberAt(bytes_, directory(pe::imports), 4);
    if (table == 0) return names;
    for (std::uint64_t at = offsetOf(table) + pe::importName; numberAt(bytes_, at, 4) != 0; at += pe::importSize)
        names.emplace_back(textAt(bytes_, offsetOf(numberAt(bytes_, at, 4))));
    return names;
}

Resources PeFile::resources() const {
    Resources all;
    const std::uint64_t address = numberAt(bytes_, directory(pe::resources), 4);
    if (address == 0) return all;
    const std::string_view tree = bytes_.substr(offsetOf(address));
    for (const auto& [type, names] : readDirectory(tree, 0))
        for (const auto& [name, languages] : readDirectory(tree, names))
            for (const auto& [language, leaf] : readDirectory(tree, languages))
                all[type][name][language] =
                    sliceAt(bytes_, offsetOf(numberAt(tree, leaf, 4)), numberAt(tree, leaf + 4, 4));
    return all;
}

// The resources go into a new last section, so that no address in the program changes.
std::string PeFile::asWindowedProgram(const Resources& resources) const {
    const auto option = [&](int place) { return numberAt(bytes_, optionalHeader_ + place, 4); };
    const std::uint64_t fileStep = option(pe::fileAlignment), memoryStep = option(pe::sectionAlignment);
    const std::uint64_t headersEnd = option(pe::headersSize);
    const std::uint64_t header = sectionTable_ + sections_.size() * pe::sectionHeaderSize;
    if (sections_.empty() || fileStep < pe::sectionHeaderSize || fileStep > 0x10000 || memoryStep == 0 ||
        header > headersEnd)
        throw std::out_of_range("the headers make no sense");
    const std::uint64_t headersGrowth = header + pe::sectionHeaderSize > headersEnd ? fileStep : 0;
    if (headersEnd + headersGrowth > sections_.front().address) throw std::out_of_range("it has too many sections");

    const std::uint64_t address = roundUp(option(pe::imageSize), memoryStep);
    std::string tree;
    addResources(tree, address, resources);
    const std::uint64_t treeSize = tree.size();
    padTo(tree, fileStep);

    // After the sections there may be symbols, and then a signature.
    std::uint64_t sectionsEnd = headersEnd;
    for (const Section& section : sections_) sectionsEnd = std::max(sectionsEnd, section.fileOffset + section.fileSize);
    const std::uint64_t signature = numberAt(bytes_, directory(pe::certificates), 4);
    std::string file(sliceAt(bytes_, 0, sectionsEnd));
    file.insert(headersEnd, headersGrowth, '\0');
    padTo(file, fileStep);
    const std::uint64_t treeOffset = file.size();
    file += tree;
    const std::uint64_t tailShift = file.size() - sectionsEnd;
    file += bytes_.substr(sectionsEnd, signature >= sectionsEnd ? signature - sectionsEnd : std::string_view::npos);

    const auto moveOffset = [&](std::uint64_t at) {
        const std::uint64_t old = numberAt(file, at, 4);
        if (old != 0) setNumber(file, at, 4, old + (old >= sectionsEnd ? tailShift : headersGrowth));
    };
    moveOffset(fileHeader_ + pe::symbolTable);
    const std::string_view name(".rsrc\0\0\0", 8);
    for (const Section& section : sections_) {
        moveOffset(section.header + pe::fileOffset);
        // Some tools find the resources by the section's name.
        if (sliceAt(file, section.header, name.size()) == name) file.replace(section.header, name.size(), ".oldrsrc");
    }
    const std::uint64_t debug = directory(pe::debug);
    for (std::uint64_t at = 0; at < numberAt(bytes_, debug + 4, 4); at += pe::debugSize)
        moveOffset(offsetOf(numberAt(bytes_, debug, 4) + at) + headersGrowth + pe::debugFileOffset);

    std::string added(name);
    addNumbers(added, 4, {treeSize, address, tree.size(), treeOffset, 0, 0, 0, pe::readableData});
    file.replace(header, added.size(), added);
    setNumber(file, fileHeader_ + pe::sectionCount, 2, sections_.size() + 1);
    setNumber(file, directory(pe::resources), 8, address | treeSize << 32);
    setNumber(file, directory(pe::certificates), 8, 0);
    // That cache lies where the new section's header is.
    setNumber(file, directory(pe::boundImports), 8, 0);
    setNumber(file, optionalHeader_ + pe::initialisedSize, 4, option(pe::initialisedSize) + tree.size());
    setNumber(file, optionalHeader_ + pe::imageSize, 4, roundUp(address + treeSize, memoryStep));
    setNumber(file, optionalHeader_ + pe::headersSize, 4, headersEnd + headersGrowth);
    setNumber(file, optionalHeader_ + pe::subsystem, 2, pe::windowed);
    setNumber(file, optionalHeader_ + pe::checksum, 4, 0);
    setNumber(file, optionalHeader_ + pe::checksum, 4, peChecksumOf(file));
    return file;
}

}  // namespace corsac::pack
