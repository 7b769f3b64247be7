// Each family of the runtime's calls, on a whole game and on the shapes that stretch it.
#include "tests/bench/made.hpp"
#include "tests/bench/shapes.hpp"
#include "tests/bench/table.hpp"

#include <algorithm>
#include <array>

namespace animc::bench {
namespace {

/// Times calls on random assets of one pack, whose blocks are decoded unless a row says otherwise.
class Calls {
public:
    explicit Calls(const fs::path& file) : file_(file), pack_(open_pack(file)) {
        time_packs();
        time_clips();
        time_timelines();
        time_poses();
        time_movesets();
    }

    std::vector<std::pair<std::string, std::string>> results;

private:
    /// `call` gets an item and a fraction from 0 to 1. A batch grows until the clock can time it.
    template <typename Item> void time(const std::string& work, const std::vector<Item>& items, const auto& call) {
        if (items.empty()) {
            results.emplace_back(work, "-");
            return;
        }
        std::mt19937 random(1);
        std::vector<std::pair<const Item*, float>> batch;
        const Trial trial = [&] {
            return seconds_of([&] {
                for (const auto& [item, fraction] : batch) {
                    call(*item, fraction);
                }
            });
        };
        while (trial() < 0.002) {
            std::generate_n(std::back_inserter(batch), batch.size() + 1, [&] {
                return std::pair(&items[random() % items.size()], std::generate_canonical<float, 24>(random));
            });
        }
        results.emplace_back(work, amount(medians(5, {trial})[0] / static_cast<double>(batch.size()), Unit::seconds));
    }

    template <typename View>
    std::vector<View> views(const std::vector<animpack_asset>& assets,
                            animpack_status (*get)(const animpack*, animpack_asset, View*)) const {
        std::vector<View> all(assets.size());
        for (std::size_t index = 0; index < assets.size(); ++index) {
            require_ok(get(pack_.get(), assets[index], &all[index]));
        }
        return all;
    }

    [[nodiscard]] std::vector<animpack_asset> of_kind(animpack_kind kind) const {
        return assets_of_kind(pack_.get(), kind);
    }

    [[nodiscard]] std::vector<animpack_asset> playable() const {
        std::vector<animpack_asset> assets = of_kind(ANIMPACK_CLIP);
        std::ranges::copy(of_kind(ANIMPACK_MOTION), std::back_inserter(assets));
        return assets;
    }

    void time_packs() {
        time("`open_file` and `close`", std::vector{file_}, [](const fs::path& file, float) { open_pack(file); });
        time("`find`", views(playable(), animpack_describe),
             [this](const animpack_info& info, float) { keep(animpack_find(pack_.get(), info.name)); });
        const auto decode = [this](animpack_asset asset, float) {
            animpack_release(pack_.get(), asset);
            require_ok(animpack_prefetch(pack_.get(), asset));
        };
        time("`prefetch` of an animation, decoding its block", playable(), decode);
        time("`prefetch` of an image, likewise", of_kind(ANIMPACK_IMAGE), decode);
    }

    void time_clips() {
        std::vector<animpack_clip> clips = views(of_kind(ANIMPACK_CLIP), animpack_get_clip);
        std::erase_if(clips, [](const animpack_clip& clip) { return clip.frame_count == 0; });
        const auto tick_in = [](const animpack_clip& clip, float fraction) {
            return static_cast<std::uint32_t>(fraction * static_cast<float>(clip.frame_ends[clip.frame_count - 1]));
        };
        time("`frame_at`", clips,
             [&](const animpack_clip& clip, float at) { keep(animpack_frame_at(&clip, tick_in(clip, at))); });
        std::erase_if(clips, [](const animpack_clip& clip) { return !clip.is_omf; });
        time("`tag_at`", clips, [&](const animpack_clip& clip, float at) {
            keep(animpack_tag_at(&clip, tick_in(clip, at), ANIMPACK_TAG('s', 0, 0), nullptr) != nullptr ? 1 : 0);
        });
        time("`omf_tick`", clips, [&](const animpack_clip& clip, float at) {
            animpack_omf_player player = animpack_omf_start();
            player.tick = tick_in(clip, at);
            animpack_omf_step step;
            keep(animpack_omf_tick(&clip, &player, nullptr, &step) ? 1 : 0);
        });
    }

    void time_timelines() {
        const std::vector<animpack_asset> assets = playable();
        const std::vector<animpack_timeline> timelines = views(assets, animpack_get_timeline);
        time("`get_timeline`", assets, [this](animpack_asset asset, float) {
            animpack_timeline timeline;
            require_ok(animpack_get_timeline(pack_.get(), asset, &timeline));
        });
        const auto seconds_in = [](const animpack_timeline& timeline, float fraction) {
            return fraction * static_cast<double>(timeline.length) * timeline.tick_seconds;
        };
        time("`combat_at`", timelines, [&](const animpack_timeline& timeline, float at) {
            animpack_combat combat;
            animpack_combat_at(&timeline, seconds_in(timeline, at), &combat);
        });
        std::array<animpack_hit, 8> hits{};
        time("`hits_at`", timelines, [&](const animpack_timeline& timeline, float at) {
            animpack_hits_at(&timeline, seconds_in(timeline, at), hits.data(), hits.size());
        });
        std::array<animpack_event, 8> events{};
        time("`events_between`, over 1/60 s", timelines, [&](const animpack_timeline& timeline, float at) {
            const double from = seconds_in(timeline, at);
            animpack_events_between(&timeline, from, from + 1.0 / 60, events.data(), events.size());
        });
        time("`advance`, by 1/60 s", timelines, [&](const animpack_timeline& timeline, float at) {
            animpack_player player = animpack_play(assets[static_cast<std::size_t>(&timeline - timelines.data())]);
            player.seconds = seconds_in(timeline, at);
            require_ok(animpack_advance(pack_.get(), &player, 1.0 / 60, events.data(), events.size(), nullptr));
        });
    }

    void time_poses() {
        constexpr std::size_t most_bones = 1024;
        std::vector<animpack_transform> local(most_bones, {{0, 0, 0, 1}, {}, {1, 1, 1}});
        std::vector<animpack_matrix> model(most_bones);
        std::vector<animpack_motion> motions = views(of_kind(ANIMPACK_MOTION), animpack_get_motion);
        std::erase_if(motions, [](const animpack_motion& motion) { return motion.track_count - 1 >= most_bones; });
        time("`sample_tracks`", motions, [&](const animpack_motion& motion, float at) {
            animpack_sample_tracks(&motion, at * motion.duration_seconds, local.data());
        });
        time("`root_motion`, over 1/60 s", motions, [&](const animpack_motion& motion, float at) {
            std::array<float, 3> movement{};
            const double from = at * motion.duration_seconds;
            animpack_root_motion(&motion, from, from + 1.0 / 60, movement.data());
        });
        std::erase_if(motions, [](const animpack_motion& motion) { return motion.bone_count - 1 >= most_bones; });
        time("`sample_pose`", motions, [&](const animpack_motion& motion, float at) {
            animpack_sample_pose(&motion, at * motion.duration_seconds, local.data());
        });
        std::vector<animpack_skeleton> skeletons = views(of_kind(ANIMPACK_SKELETON), animpack_get_skeleton);
        std::erase_if(skeletons, [](const animpack_skeleton& skeleton) { return skeleton.bone_count > most_bones; });
        std::vector<animpack_transform> blended(most_bones);
        time("`blend`", skeletons, [&](const animpack_skeleton& skeleton, float at) {
            animpack_blend(skeleton.rest, local.data(), skeleton.bone_count, at, nullptr, blended.data());
        });
        time("`model_matrices` and `skinning_matrices`", skeletons, [&](const animpack_skeleton& skeleton, float) {
            animpack_model_matrices(&skeleton, local.data(), model.data());
            animpack_skinning_matrices(&skeleton, model.data(), model.data());
        });
    }

    void time_movesets() {
        const std::vector<animpack_moveset> movesets = views(of_kind(ANIMPACK_MOVESET), animpack_get_moveset);
        constexpr animpack_stance stance{ANIMPACK_STATE_STANDING, ANIMPACK_VARIANT_COMBAT};
        const auto pick = [](const auto* rows, std::uint32_t count, float at) {
            return count == 0 ? std::uint16_t{0} : rows[static_cast<std::size_t>(at * 1e6F) % count].type;
        };
        time("`find_move`", movesets, [&](const animpack_moveset& moveset, float at) {
            keep(animpack_find_move(&moveset, pick(moveset.entries, moveset.entry_count, at), stance,
                                    ANIMPACK_ANY_LEVEL, 0));
        });
        time("`find_throw`", movesets, [&](const animpack_moveset& moveset, float at) {
            const animpack_throw_query query{pick(moveset.throws, moveset.throw_count, at), stance, stance,
                                             ANIMPACK_ANY_LEVEL};
            animpack_throw_band band;
            keep(animpack_find_throw(&moveset, &query, at * ANIMPACK_THROW_RANGE, &band) ? 1 : 0);
        });
    }

    fs::path file_;
    Pack pack_;
};

} // namespace

void bench_calls(const Setup& setup) {
    Words heading{"Call"};
    std::vector<Calls> columns;
    const auto add_column = [&](std::string_view name) {
        run(animc({"build", "sources", "-o", "game.animpack", "--no-cache"}));
        heading.emplace_back(name);
        columns.emplace_back("game.animpack");
        fs::remove_all("sources");
    };
    if (!setup.corpus.empty()) {
        gather_game(setup, "sources");
        add_column("A whole game");
    }
    for (const Shape& shape : odd_shapes().first(odd_shapes().size() - 1)) { // Warnings do not reach the runtime.
        shape.write("sources", shape.size);
        add_column(shape.name);
    }
    begin_table(heading, "l" + std::string(columns.size(), 'r'));
    for (std::size_t call = 0; call < columns[0].results.size(); ++call) {
        Words cells{columns[0].results[call].first};
        for (const Calls& column : columns) {
            cells.push_back(column.results[call].second);
        }
        row(cells);
    }
    if (setup.corpus.empty()) {
        skip("A whole game", "needs --corpus");
    }
}

} // namespace animc::bench
