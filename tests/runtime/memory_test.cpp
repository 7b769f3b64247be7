// What a pack allocates and points into, and how it is shared and replaced.
#include "tests/runtime/built_pack.hpp"
#include "tests/runtime/cold_readers.hpp"
#include "tests/support/forged_pack.hpp"
#include "tests/support/omf_files.hpp"
#include "tests/support/packed.hpp"
#include "tests/support/sprite_files.hpp"

#include <cstdlib>
#include <cstring>

namespace animc::test {
namespace {

/// Enough clips for many small blocks.
Files many_clips() {
    std::string strings;
    for (int clip = 0; clip < 400; ++clip) {
        strings += fmt::format("c{}: s1x+{}A{}-zzB2-d0C1\n", clip, clip, 1 + clip % 5);
    }
    return {{"a.omf", strings}, {"animc.yaml", "sources: [a.omf]\nprofiles: {dev: {block_kib: 1}}"}};
}

struct Heap {
    int allocations = 0, live = 0;
    int fails_at = -1;
    std::size_t largest = 0;

    static void* allocate(void* context, std::size_t size) {
        Heap& heap = *static_cast<Heap*>(context);
        if (heap.allocations++ == heap.fails_at) {
            return nullptr;
        }
        ++heap.live;
        heap.largest = std::max(heap.largest, size);
        return std::malloc(size);
    }

    static void release(void* context, void* memory) {
        --static_cast<Heap*>(context)->live;
        std::free(memory);
    }

    animpack_allocator allocator{allocate, release, this};
};

TEST_CASE("Only the first use of a block allocates, and releasing or closing gives it back") {
    const BuiltPack built(many_clips());
    Heap heap;
    {
        runtime::Pack pack = built.open(&heap.allocator);
        const animpack_asset asset = pack.find("a/c200");
        CHECK(heap.allocations == 1);
        REQUIRE(pack.prefetch(asset) == ANIMPACK_OK);
        const Heap prefetched = heap;
        CHECK(runtime::frame_ends(must(pack.clip(asset))).back() == 4);
        CHECK(heap.allocations == prefetched.allocations);

        const std::uint64_t seen = play_everything(pack);
        const Heap warm = heap;
        CHECK(warm.live > 10);
        CHECK(play_everything(pack) == seen);
        CHECK(heap.allocations == warm.allocations);

        pack.release(asset);
        CHECK(heap.live == warm.live - 1);
        pack.release(pack.find("a/misspelt"));
        CHECK(heap.live == warm.live - 1);
        pack.release_all();
        CHECK(heap.live == prefetched.live - 1);
        CHECK(play_everything(pack) == seen);
    }
    CHECK(heap.live == 0);
}

TEST_CASE("A failed allocation is reported, leaks nothing and can be tried again") {
    const BuiltPack built(many_clips());
    int failures = 0;
    for (bool failed = true; failed; ++failures) {
        Heap heap{.fails_at = failures};
        animpack_status status = ANIMPACK_OK;
        if (auto pack = runtime::Pack::open_file(built.workspace.path("out.animpack").c_str(), &heap.allocator)) {
            status = pack->clip(0).status;
            heap.fails_at = -1;
            CHECK(pack->clip(0).status == ANIMPACK_OK);
        } else {
            status = pack.status;
        }
        failed = status != ANIMPACK_OK;
        CHECK((!failed || status == ANIMPACK_OUT_OF_MEMORY));
        CHECK(heap.live == 0);
    }
    CHECK(failures > 3);
}

/// A zstd frame that claims one size, and holds runs of 128 KiB.
std::string zstd_bomb(std::uint32_t claimed_size, std::size_t runs) {
    std::string frame = std::string("\x28\xB5\x2F\xFD\x80\x38", 6) + packed(claimed_size);
    for (std::size_t run = 1; run <= runs; ++run) {
        frame += packed(std::uint32_t{128 << 10 << 3 | 2} + (run == runs ? 1 : 0)); // Its last byte is the run's value.
    }
    return frame;
}

TEST_CASE("A zstd bomb is refused without the memory that it asks for") {
    const auto [claimed_size, runs] = GENERATE(table<std::uint32_t, std::size_t>({
        {2U << 30U, 16384}, // true, but past the limit
        {1U << 30U, 1},     // more than the frame can hold
        {256 << 10, 16384}, // less than it holds
    }));
    const BuiltPack built(Files{{"a.omf", "walk: A1"}});
    ForgedPack forged(built.workspace.read("out.animpack"));
    forged.replace_blocks(zstd_bomb(claimed_size, runs), claimed_size);
    built.workspace.write("out.animpack", forged.sealed());
    Heap heap;
    CHECK(built.open(&heap.allocator).clip(0).status == ANIMPACK_CORRUPT);
    CHECK(heap.largest <= 256 << 10);
}

TEST_CASE("A buffer opens at any alignment, and an aligned --store pack is read in place") {
    const bool stored = GENERATE(false, true);
    const BuiltPack built(many_clips(), stored ? Words{"--store"} : Words{});
    const std::string file = built.workspace.read("out.animpack");
    for (const std::size_t shift : {0U, 1U, 4U, 8U, 16U}) {
        CAPTURE(stored, shift);
        std::vector<std::byte> buffer(shift + file.size());
        const std::span bytes = std::span(buffer).subspan(shift);
        std::memcpy(bytes.data(), file.data(), file.size());
        const runtime::Pack pack = must(runtime::Pack::open_memory(bytes));
        CHECK(pack.verify() == ANIMPACK_OK);
        CHECK(play_everything(pack) == play_everything(built.pack));
        const auto rows = reinterpret_cast<std::uintptr_t>(must(pack.clip(0)).frame_ends);
        CHECK(rows % alignof(std::uint32_t) == 0);
        CHECK((rows - reinterpret_cast<std::uintptr_t>(bytes.data()) < bytes.size()) == (stored && shift % 16 == 0));
    }
}

TEST_CASE("Each misuse has its own status, and leaves an empty view") {
    const BuiltPack built(Files{{"a.omf", "walk: A1"}});
    CHECK(runtime::Pack::open_file(built.workspace.path("absent").c_str()).status == ANIMPACK_IO_ERROR);
    CHECK(runtime::Pack::open_file(built.workspace.path("a.omf").c_str()).status == ANIMPACK_NOT_A_PACK);
    CHECK(runtime::Pack::open_memory({}).status == ANIMPACK_NOT_A_PACK);
    CHECK(built.pack.find_id(animpack_id_of("a/walk")) == 0);
    CHECK(built.pack.clip(built.pack.find("a/wlak")).status == ANIMPACK_NOT_FOUND);
    CHECK(built.pack.prefetch(1) == ANIMPACK_NOT_FOUND);
    CHECK(built.pack.skeleton(0).status == ANIMPACK_WRONG_KIND);
    CHECK(runtime::bones(*built.pack.skeleton(0)).empty());
    CHECK(runtime::frames(must(built.pack.clip(0))).empty());
}

TEST_CASE("The header names the version of its animc") {
    const std::string version =
        fmt::format("animc {}.{}.{} ", ANIMPACK_VERSION / 10000, ANIMPACK_VERSION / 100 % 100, ANIMPACK_VERSION % 100);
    CHECK(Workspace().animc({"--version"}).out.starts_with(version));
}

TEST_CASE("A scene leads to its clips, pictures and palette") {
    const OmfSprite sprite{.x = -3, .y = 4, .rows = {"a.b", ".c."}};
    const OmfScene scene{.animations = {{.number = 7, .sprites = {sprite}}}, .palettes = {{{0, 0, 0, 63, 32, 1}, ""}}};
    const BuiltPack built(Files{{"s.bk", bk_file(scene)}});
    const animpack_omf_bank bank = must(built.pack.omf_bank(must(built.pack.clip(built.asset("s/7"))).omf.bank));
    CHECK(bank.animations[0] == ANIMPACK_NONE);
    const animpack_clip clip = must(built.pack.clip(bank.animations[7]));
    REQUIRE(runtime::sprites(clip).size() == 1);
    const animpack_omf_sprite placed = runtime::sprites(clip)[0];
    CHECK((placed.x == -3 && placed.y == 4));

    const auto bytes_of = [](const animpack_image& image, std::size_t index) {
        const std::span pixels = runtime::pixels(image, runtime::pictures(image)[index]);
        return std::string(pixels.begin(), pixels.end());
    };
    const animpack_image sprites = must(built.pack.image(clip.image));
    CHECK(sprites.pictures[placed.picture].format == ANIMPACK_INDEXED8_KEYED);
    CHECK(bytes_of(sprites, placed.picture) == std::string("a\0b\0c\0", 6));
    const animpack_image background = must(built.pack.image(bank.background));
    CHECK(bytes_of(background, 0) == "abcd");
    REQUIRE(runtime::palettes(background).size() == 1);
    CHECK(std::to_array(background.palettes[0].rgba[1]) == std::array<std::uint8_t, 4>{255, 130, 4, 255});
}

TEST_CASE("A sheet's clip leads to RGBA pixels, and a trimmed frame keeps its place on the canvas") {
    const std::string rgba = "abcdefghijklmnopqrstuvwx";
    nlohmann::ordered_json sheet = Sheet{{100}, {{"bounce"}}}.json("ball.png");
    sheet["meta"]["size"] = {{"w", 3}, {"h", 2}};
    sheet["frames"][0].update({{"frame", {{"x", 1}, {"y", 0}, {"w", 2}, {"h", 2}}},
                               {"trimmed", true},
                               {"spriteSourceSize", {{"x", 6}, {"y", 12}, {"w", 2}, {"h", 2}}},
                               {"sourceSize", {{"w", 16}, {"h", 14}}}});
    const BuiltPack built(Files{{"ball.json", sheet.dump()}, {"ball.png", png_file(3, 2, rgba)}});
    const animpack_clip clip = built.timeline("ball/bounce").as.clip;
    const animpack_sprite_frame frame = runtime::frames(clip)[0];
    CHECK(std::vector<int>{frame.x, frame.width, frame.trim_x, frame.trim_y, frame.canvas_width, frame.canvas_height} ==
          std::vector{1, 2, 6, 12, 16, 14});
    const animpack_image image = must(built.pack.image(clip.image));
    REQUIRE(runtime::pictures(image).size() == 1);
    CHECK((image.pictures[0].format == ANIMPACK_RGBA8 && image.pictures[0].width == 3));
    CHECK(std::ranges::equal(runtime::pixels(image, image.pictures[0]), rgba));
}

TEST_CASE("Playback carries over by name to a pack rebuilt under it") {
    const BuiltPack built(Files{{"a.omf", "kick: A50\nrun: A50\nwalk: A50"}});
    animpack_player player = animpack_play(built.asset("a/walk"));
    must(built.pack.advance(player, 0.1));
    animpack_buffer(&player, built.asset("a/kick"), 1);
    built.workspace.write("a.omf", "bow: A1\nduck: A1\nwalk: B90\nkick: A1");
    built.workspace.build({"a.omf"});
    const runtime::Pack rebuilt = built.open();
    CHECK(built.pack.verify() == ANIMPACK_OK);
    CHECK(built.timeline("a/walk").length == 50);

    REQUIRE(animpack_carry_over(built.pack.get(), rebuilt.get(), &player) == ANIMPACK_OK);
    CHECK(must(rebuilt.timeline(player.asset)).length == 90);
    CHECK(player.buffered == rebuilt.find("a/kick"));
    CHECK(player.seconds == 0.1);
    animpack_player gone = animpack_play(built.asset("a/run"));
    CHECK(animpack_carry_over(built.pack.get(), rebuilt.get(), &gone) == ANIMPACK_NOT_FOUND);
    CHECK(gone.asset == ANIMPACK_NONE);
}

TEST_CASE("Readers share a cold pack") {
    const BuiltPack built(many_clips());
    for (int round = 0; round < 5; ++round) {
        CHECK(cold_readers_in_agreement(built.workspace.path("out.animpack").c_str(), 4) == 4);
    }
}

TEST_CASE("Readers share a cold pack under ThreadSanitizer", "[.full]") {
    const BuiltPack built(many_clips());
    built.workspace.write("readers.cpp", R"(
        #include "tests/runtime/cold_readers.hpp"
        int main() {
            int agreeing = 0;
            for (int round = 0; round < 20; ++round) {
                agreeing += animc::test::cold_readers_in_agreement("out.animpack", 4);
            }
            return agreeing == 80 ? 0 : 1;
        })");
    const Run compiled = built.workspace.shell(
        fmt::format("${{CXX:-c++}} -std=c++20 -g1 -fsanitize=thread -I{0} -I{0}/runtime/include readers.cpp "
                    "{0}/runtime/*/*.cpp $(pkg-config --cflags --libs libzstd) -pthread -o readers",
                    shell_word(ANIMC_SOURCE_DIR)));
    INFO(compiled.err);
    REQUIRE(compiled.status == 0);
    Run run = built.workspace.shell("./readers");
    // Older sanitizers cannot start where a kernel spreads its mappings widely.
    if (run.status != 0 && run.err.find("WARNING: ThreadSanitizer") == std::string::npos) {
        run = built.workspace.shell("setarch -R ./readers");
    }
    CHECK(run.err.empty());
    CHECK(run.status == 0);
}

} // namespace
} // namespace animc::test
