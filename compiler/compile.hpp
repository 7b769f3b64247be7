// One source to one unit: parse, validate, normalise, and resolve what lies within it.
#pragma once

#include "compiler/compilation.hpp"
#include "compiler/model/for_each.hpp"

namespace animc {

enum class Storage : bool { binary, text };

/// Whether other programs use an extension too, so that other content under it is no surprise.
enum class Ownership : bool { shared, ours };

struct SourceFormat {
    std::string_view extension;
    Storage storage;
    Ownership ownership;
    void (*compile)(Compilation&);
    int round = 0; // a file may be part of a source from an earlier round, so it waits for those
};

std::span<const SourceFormat> source_formats();

/// By extension, in any letter case. Null if there is none.
const SourceFormat* format_of(std::string_view path);

/// Whether places in the file are lines and columns rather than offsets.
bool is_text_file(std::string_view path);

/// A file that was named must be a source, while one that a search found may be anything.
enum class Origin : bool { found, named };

class SkeletonLibrary;

/// What a source shares with the others of its build. By default it is alone, and has one thread.
struct Surroundings {
    SkeletonLibrary* skeletons = nullptr;
    ForEach for_each;
};

Unit compile(const File& file, Origin origin, const Settings& settings, FileReader& files,
             const Surroundings& surroundings = {});

} // namespace animc
