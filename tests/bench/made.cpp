#include "tests/bench/made.hpp"

#include <fmt/core.h>

#include <array>

namespace animc::bench {

std::string random_move(std::mt19937& random, std::size_t frame_count) {
    constexpr std::array<std::string_view, 8> tags{"", "", "x+4", "x-2", "s3l50", "zz", "cp", "jljm"};
    std::string move;
    for (std::size_t frame = 0; frame < frame_count; ++frame) {
        const std::string_view tag = tags[random() % tags.size()];
        move +=
            fmt::format("{}{}{}{}", frame == 0 ? "" : "-", tag, static_cast<char>('A' + frame % 25), 1 + random() % 9);
    }
    return move;
}

std::string random_source(std::mt19937& random, int moves) {
    std::string text;
    for (int move = 0; move < moves; ++move) {
        text += fmt::format("move{}: {}\n", move, random_move(random, 4 + random() % 8));
    }
    return text;
}

Words write_sources(const fs::path& folder, int count) {
    std::mt19937 random(1);
    Words files;
    for (int index = 0; index < count; ++index) {
        files.push_back(folder / fmt::format("folder{}/fighter{}.omf", index / 100, index));
        write(files.back(), random_source(random));
    }
    let_files_settle();
    return files;
}

void gather(const fs::path& from, const Words& extensions, const fs::path& to, const Words& options) {
    fs::create_directories(to);
    for (const fs::path& file : files_in(from, extensions)) {
        try {
            if (file.extension() != ".png") {
                run(animc({"check", file}) + options);
            }
            write(to / file.filename(), read(file));
        } catch (const std::runtime_error&) {
            // The corpus holds damaged files on purpose.
        }
    }
}

void gather_game(const Setup& setup, const fs::path& to) {
    gather(setup.corpus / "omf", {".AF", ".BK"}, to / "omf");
    gather(setup.corpus / "renderware", {".dff", ".ifp"}, to / "renderware");
    gather(setup.corpus / "oni/xml-in", {".xml"}, to / "oni");
    gather(setup.corpus / "kandria/2021-04-09", {".lisp", ".json", ".png"}, to / "kandria");
    gather(setup.corpus / "gltf", {".glb"}, to / "gltf");
}

} // namespace animc::bench
