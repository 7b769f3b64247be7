// Beside OpenOMF, whose own functions are called in a shared library.
#include "formats/omf/animation_string.hpp"
#include "tests/bench/table.hpp"

#include <dlfcn.h>
#include <nlohmann/json.hpp>

#include <cstring>
#include <fstream>
#include <random>

namespace animc::bench {
namespace {

/// Room for one of OpenOMF's structs, whose layout is its own affair.
template <std::size_t Size> struct alignas(16) Opaque { std::array<char, Size> bytes{}; };

class OpenOmf {
    void* library_;

    template <typename Function> Function* symbol(const char* name) const {
        void* found = library_ == nullptr ? nullptr : dlsym(library_, name);
        if (found == nullptr) {
            throw std::runtime_error(std::string("the OpenOMF library cannot be loaded, or lacks ") + name);
        }
        return reinterpret_cast<Function*>(found);
    }

public:
    explicit OpenOmf(const fs::path& library) : library_(dlopen(library.c_str(), RTLD_LAZY)) {}

    using Plain = void(void*);
    Plain* script_create = symbol<Plain>("script_create");
    Plain* script_free = symbol<Plain>("script_free");
    Plain* af_create = symbol<Plain>("sd_af_create");
    Plain* af_free = symbol<Plain>("sd_af_free");
    int (*af_load)(void*, const void*) = symbol<int(void*, const void*)>("sd_af_load");
    void (*path_from_c)(void*, const char*) = symbol<void(void*, const char*)>("path_from_c");
    int (*decode)(void*, const char*, int*) = symbol<int(void*, const char*, int*)>("script_decode");
    bool (*lookup)(const char*, int, int*) = symbol<bool(const char*, int, int*)>("script_tag_lookup");
    const void* (*frame_at)(const void*, int) = symbol<const void*(const void*, int)>("script_get_frame_at");
    const void* (*tag_by_id)(const void*, int) = symbol<const void*(const void*, int)>("script_get_tag_by_id");
    void (*reader_load)(void*, const void*) = symbol<void(void*, const void*)>("script_reader_load");
    void (*reader_advance)(void*, int) = symbol<void(void*, int)>("script_reader_advance");
    bool (*reader_isset)(const void*, int) = symbol<bool(const void*, int)>("script_reader_isset");
};

using Script = Opaque<64>;

void bench_lexing(const OpenOmf& peer, const Words& strings) {
    const auto ours = [&] {
        omf::AnimationString lexed;
        for (const std::string& string : strings) {
            omf::lex(string, lexed);
            keep(std::ssize(lexed.frames));
        }
    };
    const auto theirs = [&] {
        for (const std::string& string : strings) {
            Script script;
            peer.script_create(&script);
            keep(peer.decode(&script, string.c_str(), nullptr));
            peer.script_free(&script);
        }
    };
    row(fmt::format("Lex {} OMF strings", strings.size()), "OpenOMF",
        compare(
            41, [&] { return seconds_of(ours); }, [&] { return seconds_of(theirs); }),
        {0.1});
}

/// Both sides answer the same questions, and must find the same number of tags.
class TagQueries {
public:
    TagQueries(const Setup& setup, const OpenOmf& peer, const Words& strings) : peer_(peer) {
        std::string source;
        for (const std::string& string : strings) {
            source += fmt::format("{}: {}\n", &string - strings.data(), string);
        }
        write(setup.scratch / "strings.omf", source);
        run(animc({"build", setup.scratch / "strings.omf", "-o", setup.scratch / "strings.animpack"}));
        pack_ = open_pack(setup.scratch / "strings.animpack");
        for (animpack_asset asset = 0; asset < strings.size(); ++asset) {
            if (animpack_clip clip;
                animpack_get_clip(pack_.get(), asset, &clip) == ANIMPACK_OK && clip.frame_count > 0) {
                clips_.push_back(clip);
                lengths_.push_back(clip.frame_ends[clip.frame_count - 1]);
                peer.script_create(&scripts_.emplace_back());
                peer.decode(&scripts_.back(), strings[asset].c_str(), nullptr);
            }
        }
        peer.lookup("s", 1, &their_tag_);
    }

    void play_forward() const {
        // Some scenes wait for minutes on one frame, which would swamp the moves.
        constexpr std::uint32_t most_ticks = 200;
        std::size_t count = 0;
        for (const std::uint32_t length : lengths_) {
            count += std::min(length, most_ticks);
        }
        const auto ours = [&](long& found) {
            for (std::size_t index = 0; index < clips_.size(); ++index) {
                for (std::uint32_t tick = 0, frame = 0; tick < std::min(lengths_[index], most_ticks); ++tick) {
                    found += animpack_tag_at(&clips_[index], tick, our_tag, &frame) != nullptr ? 1 : 0;
                }
            }
        };
        const auto theirs = [&](long& found) {
            for (std::size_t index = 0; index < clips_.size(); ++index) {
                Opaque<64> reader;
                peer_.reader_load(&reader, &scripts_[index]);
                for (std::uint32_t tick = 0; tick < std::min(lengths_[index], most_ticks); ++tick) {
                    found += peer_.reader_isset(&reader, their_tag_) ? 1 : 0;
                    peer_.reader_advance(&reader, 1);
                }
            }
        };
        report("A tag at a tick, playing forward", count, ours, theirs, 0.5);
    }

    void seek_at_random() const {
        std::mt19937 random(1);
        std::vector<std::pair<std::uint32_t, std::uint32_t>> queries(200'000);
        for (auto& [index, tick] : queries) {
            index = static_cast<std::uint32_t>(random() % clips_.size());
            tick = static_cast<std::uint32_t>(random() % lengths_[index]);
        }
        const auto ours = [&](long& found) {
            for (const auto& [index, tick] : queries) {
                found += animpack_tag_at(&clips_[index], tick, our_tag, nullptr) != nullptr ? 1 : 0;
            }
        };
        const auto theirs = [&](long& found) {
            for (const auto& [index, tick] : queries) {
                found +=
                    peer_.tag_by_id(peer_.frame_at(&scripts_[index], static_cast<int>(tick)), their_tag_) != nullptr
                        ? 1
                        : 0;
            }
        };
        report("A tag at a random tick of a random string", queries.size(), ours, theirs, 0.25);
    }

private:
    using Queries = std::function<void(long&)>;
    static constexpr animpack_tag_name our_tag = ANIMPACK_TAG('s', 0, 0);

    static void report(std::string_view work, std::size_t count, const Queries& ours, const Queries& theirs,
                       double most) {
        long our_finds = 0;
        long their_finds = 0;
        const auto each = [count](const Queries& queries, long& found) {
            return seconds_of([&] { queries(found); }) / static_cast<double>(count);
        };
        const Pair result = compare(
            41, [&] { return each(ours, our_finds); }, [&] { return each(theirs, their_finds); });
        if (our_finds != their_finds || our_finds == 0) {
            throw std::runtime_error(fmt::format("animc found {} tags and OpenOMF {}", our_finds, their_finds));
        }
        row(work, "OpenOMF", result, {most});
    }

    const OpenOmf& peer_;
    Pack pack_{nullptr, animpack_close};
    std::vector<animpack_clip> clips_;
    std::vector<std::uint32_t> lengths_;
    std::vector<Script> scripts_;
    int their_tag_ = 0;
};

void bench_opening(const Setup& setup, const OpenOmf& peer) {
    const fs::path packed = setup.scratch / "game.animpack";
    run(animc({"build", setup.corpus / "omf", "-o", packed}));
    const std::vector<fs::path> fighters = files_in(setup.corpus / "omf", {".AF"});
    const auto for_each_fighter = [&](const std::function<void(const fs::path&)>& open) {
        return seconds_of([&] { std::ranges::for_each(fighters, open); }) / static_cast<double>(fighters.size());
    };
    const auto ours = [&](const fs::path& fighter) {
        const Pack pack = open_pack(packed);
        animpack_clip clip;
        if (animpack_get_clip(pack.get(), animpack_find(pack.get(), (fighter.stem().string() + "/11").c_str()),
                              &clip) != ANIMPACK_OK) {
            throw std::runtime_error("a fighter lacks its idle move");
        }
        keep(clip.frame_ends[0]);
    };
    const auto theirs = [&](const fs::path& fighter) {
        static Opaque<8192> path;
        static Opaque<8192> file;
        peer.path_from_c(&path, fighter.c_str());
        peer.af_create(&file);
        if (peer.af_load(&file, &path) != 0) {
            throw std::runtime_error("OpenOMF cannot load " + fighter.string());
        }
        peer.af_free(&file);
    };
    row("Open a fighter, read one move, close", "OpenOMF loading the AF",
        compare(
            201, [&] { return for_each_fighter(ours); }, [&] { return for_each_fighter(theirs); }),
        {0.2});
}

} // namespace

void bench_omf(const Setup& setup) {
    if (setup.corpus.empty() || setup.openomf.empty()) {
        skip("Lexing, tag queries and opening a fighter", "needs --corpus and --openomf");
        return;
    }
    Words strings;
    std::ifstream list(setup.corpus / "omf/strings.jsonl");
    for (std::string line; std::getline(list, line);) {
        strings.push_back(nlohmann::json::parse(line).at("string"));
    }
    const OpenOmf peer(setup.openomf);
    bench_lexing(peer, strings);
    const TagQueries queries(setup, peer, strings);
    queries.play_forward();
    queries.seek_at_random();
    bench_opening(setup, peer);
}

} // namespace animc::bench
