// Beside ozz-animation and ACL, each at a tolerance of 1 mm at 10 cm from a joint.
#include "tests/bench/peers/peers.hpp"
#include "tests/bench/table.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace animc::bench {
namespace {

constexpr int zstd_level = 19;

/// The motions of a pack that last some time, on its first skeleton.
class PackSampler final : public Sampler {
public:
    explicit PackSampler(const fs::path& file) : pack_(open_pack(file, &allocator_)) {
        skeleton_asset_ = assets_of_kind(pack_.get(), ANIMPACK_SKELETON).at(0);
        for (const animpack_asset asset : assets_of_kind(pack_.get(), ANIMPACK_MOTION)) {
            animpack_motion motion;
            animpack_info info;
            require_ok(animpack_get_motion(pack_.get(), asset, &motion));
            require_ok(animpack_describe(pack_.get(), asset, &info));
            has_other_clips = has_other_clips || motion.duration_seconds == 0;
            if (motion.duration_seconds > 0) {
                assets_.push_back(asset);
                std::vector<float> times(animpack_key_times(&motion, nullptr, 0));
                animpack_key_times(&motion, times.data(), times.size());
                clips.push_back({fs::path(info.name).filename(), motion.duration_seconds, std::move(times)});
            }
        }
        motions_.resize(assets_.size());
        load_all();
        pose_.resize(skeleton.bone_count);
    }

    /// Drops all that is decoded but the skeleton.
    void unload() {
        animpack_release_all(pack_.get());
        require_ok(animpack_get_skeleton(pack_.get(), skeleton_asset_, &skeleton));
    }

    void load(std::size_t clip) { require_ok(animpack_get_motion(pack_.get(), assets_[clip], &motions_[clip])); }

    /// Returns the bytes that the pack then holds.
    std::size_t load_all() {
        unload();
        for (std::size_t clip = 0; clip < assets_.size(); ++clip) {
            load(clip);
        }
        return allocated_;
    }

    void sample(std::size_t clip, float seconds) override {
        animpack_sample_pose(&motions_[clip], seconds, pose_.data());
    }

    void copy_to(Pose& pose) const override { pose = pose_; }

    animpack_skeleton skeleton{};
    std::vector<Character::Clip> clips;
    bool has_other_clips = false;

private:
    /// What is freed again no longer counts, so each allocation remembers its size.
    static void* allocate(void* self, std::size_t size) {
        auto* memory = static_cast<std::size_t*>(std::malloc(size + 16));
        *memory = size;
        static_cast<PackSampler*>(self)->allocated_ += size;
        return memory + 2;
    }

    static void release(void* self, void* given) {
        if (given != nullptr) {
            std::size_t* memory = static_cast<std::size_t*>(given) - 2;
            static_cast<PackSampler*>(self)->allocated_ -= *memory;
            std::free(memory);
        }
    }

    std::size_t allocated_ = 0;
    animpack_allocator allocator_{allocate, release, this};
    Pack pack_;
    animpack_asset skeleton_asset_ = 0;
    std::vector<animpack_asset> assets_;
    std::vector<animpack_motion> motions_;
    Pose pose_;
};

struct Moment {
    std::size_t clip;
    float seconds;
};

std::vector<Moment> steps_through(const Character& character, float rate, std::size_t least_count) {
    std::vector<Moment> moments;
    while (moments.size() < least_count) {
        for (std::size_t clip = 0; clip < character.clips.size(); ++clip) {
            for (int step = 0; static_cast<float>(step) / rate <= character.clips[clip].seconds; ++step) {
                moments.push_back({clip, static_cast<float>(step) / rate});
            }
        }
    }
    return moments;
}

std::vector<Moment> random_moments(const Character& character, std::size_t count) {
    std::mt19937 random(1);
    std::vector<Moment> moments(count);
    for (Moment& moment : moments) {
        moment.clip = random() % character.clips.size();
        moment.seconds = std::uniform_real_distribution(0.0F, character.clips[moment.clip].seconds)(random);
    }
    return moments;
}

/// How far a joint's three axes, at the shell, stray from the exact pose in model space. In metres.
double worst_error(const Character& character, Sampler& sampler) {
    Pose pose(character.skeleton.bone_count);
    std::vector<animpack_matrix> exact(pose.size());
    std::vector<animpack_matrix> sampled(pose.size());
    float worst = 0;
    for (const auto& [clip, seconds] : steps_through(character, 240, 1)) {
        for (const auto& [side, model] : {std::pair(character.exact, &exact), std::pair(&sampler, &sampled)}) {
            side->sample(clip, seconds);
            side->copy_to(pose);
            animpack_model_matrices(&character.skeleton, pose.data(), model->data());
        }
        for (std::size_t point = 0; point < pose.size() * 3; ++point) {
            const auto gap = [&, bone = point / 3, axis = point % 3](std::size_t part) {
                const auto of = [&](const animpack_matrix& matrix) {
                    return matrix.columns[3][part] + matrix.columns[axis][part] * character.shell();
                };
                return of(exact[bone]) - of(sampled[bone]);
            };
            worst = std::max(worst, std::hypot(gap(0), gap(1), gap(2)));
        }
    }
    return worst / character.units_per_metre;
}

std::string compressed(std::string_view bytes) {
    std::string frame(ZSTD_compressBound(bytes.size()), '\0');
    frame.resize(ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), zstd_level));
    return frame;
}

class Contest {
public:
    Contest(const Setup& setup, const fs::path& file, bool is_in_centimetres)
        : scratch_(setup.scratch / file.stem()), build_(animc({"build", setup.corpus / "gltf" / file})) {
        if (is_in_centimetres) {
            build_ = build_ + Words{"--units", "cm"};
        }
        exact_ = build("exact", {"--tolerance", "0"});
        release_ = build("release", {"--profile", "release"});
        stored_ = build("stored", {"--profile", "release", "--store"});
        character_ = {setup.corpus / "gltf" / file,
                      is_in_centimetres ? 100.0F : 1.0F,
                      exact_->clips,
                      exact_->has_other_clips,
                      exact_->skeleton,
                      exact_.get()};
        if constexpr (has_ozz) {
            import_with_ozz();
            peers_.push_back(open_ozz(character_, scratch_ / "ozz"));
        }
        if constexpr (has_acl) {
            peers_.push_back(compress_with_acl(character_));
        }
    }

    /// Targets of size are for characters with many clips: on the rest, the skeleton and the index weigh too much.
    void print_rows(Target size_target) {
        std::string title =
            fmt::format("{}, {} bones", character_.file.stem().string(), character_.skeleton.bone_count);
        for (const auto& peer : peers_) {
            if (peer->joint_count != character_.skeleton.bone_count) {
                title += fmt::format(" ({} has {})", peer->name, peer->joint_count);
            }
        }
        const auto zipped_size = [](SkeletalPeer& peer) {
            return compressed(fmt::format("{}", fmt::join(peer.clip_bytes, ""))).size();
        };
        against_best(title + ": release size", figures(fs::file_size(scratch_ / "release"), zipped_size), size_target,
                     Unit::bytes);
        const auto error = [this](Sampler& sampler) { return worst_error(character_, sampler); };
        against_best("... worst error", figures(error(*release_), error), {}, Unit::metres);
        time_sampling("... one pose, playing forward", steps_through(character_, 60, 10'000), {0.75, 0.5});
        time_sampling("... one pose, any clip and time", random_moments(character_, 10'000), {0.6, 0.5});
        time_import();
        against_best("... memory with every clip decoded",
                     figures(release_->load_all(), std::mem_fn(&SkeletalPeer::loaded_bytes)), {}, Unit::bytes);
        time_first_use("... first use of a clip, compressed", *release_, true);
        time_first_use("... first use of a clip, `--store`", *stored_, false);
    }

private:
    std::unique_ptr<PackSampler> build(const std::string& name, const Words& options) const {
        run(build_ + Words{"-o", scratch_ / name, "--no-cache"} + options);
        return std::make_unique<PackSampler>(scratch_ / name);
    }

    double import_with_ozz() const {
        fs::remove_all(scratch_ / "ozz");
        fs::create_directories(scratch_ / "ozz");
        if constexpr (has_ozz) {
            return run(ozz_import_command(character_, scratch_ / "ozz"));
        }
        return 0;
    }

    /// animc's, and then each peer's.
    std::vector<double> figures(auto ours, const auto& of_peer) const {
        std::vector<double> values{static_cast<double>(ours)};
        for (const auto& peer : peers_) {
            values.push_back(static_cast<double>(of_peer(*peer)));
        }
        return values;
    }

    void against_best(std::string_view work, const std::vector<double>& values, Target target,
                      Unit unit = Unit::seconds) const {
        const auto best = static_cast<std::size_t>(std::min_element(values.begin() + 1, values.end()) - values.begin());
        std::string beside = peers_[best - 1]->name;
        for (std::size_t other = 1; other < values.size(); ++other) {
            if (other != best) {
                beside += fmt::format(" ({}: {})", peers_[other - 1]->name, amount(values[other], unit));
            }
        }
        row(work, beside, {values[0], values[best]}, target, unit);
    }

    void time_sampling(std::string_view work, const std::vector<Moment>& moments, Target target) const {
        const auto trial = [&moments](Sampler* sampler) -> Trial {
            return [&moments, sampler] {
                const auto sample = [sampler](const Moment& moment) { sampler->sample(moment.clip, moment.seconds); };
                return seconds_of([&] { std::ranges::for_each(moments, sample); }) /
                       static_cast<double>(moments.size());
            };
        };
        std::vector<Trial> trials{trial(release_.get())};
        for (const auto& peer : peers_) {
            trials.push_back(trial(peer.get()));
        }
        against_best(work, medians(21, trials), target);
    }

    void time_import() const {
        if (!has_ozz) {
            return;
        }
        const auto import = [this](const Words& options) -> Trial {
            return [this, options] {
                fs::remove_all(scratch_ / "out");
                return run(build_ + Words{"-o", scratch_ / "out/pack"} + options);
            };
        };
        const std::vector<double> times =
            medians(9, {import({}), import({"-j1"}), [this] { return import_with_ozz(); }});
        row("... import, cold default build", "gltf2ozz", {times[0], times[2]}, {1, 0.5});
        row("... the same on one thread", "gltf2ozz", {times[1], times[2]});
    }

    /// From bytes in memory to a first pose, as the mean over the clips.
    void time_first_use(std::string_view work, PackSampler& ours, bool is_compressed) const {
        const auto mean = [count = character_.clips.size()](const std::function<double(std::size_t)>& use) -> Trial {
            return [count, use] {
                double seconds = 0;
                for (std::size_t clip = 0; clip < count; ++clip) {
                    seconds += use(clip);
                }
                return seconds / static_cast<double>(count);
            };
        };
        std::vector<Trial> trials{mean([&ours](std::size_t clip) {
            ours.unload();
            return seconds_of([&] {
                ours.load(clip);
                ours.sample(clip, 0);
            });
        })};
        for (const auto& peer : peers_) {
            Words frames(peer->clip_bytes.size());
            std::ranges::transform(peer->clip_bytes, frames.begin(), compressed);
            trials.push_back(mean([&peer, frames, is_compressed](std::size_t clip) {
                return seconds_of([&] {
                    if (std::string& bytes = peer->clip_bytes[clip]; is_compressed) {
                        ZSTD_decompress(bytes.data(), bytes.size(), frames[clip].data(), frames[clip].size());
                    }
                    peer->load(clip);
                    peer->sample(clip, 0);
                });
            }));
        }
        against_best(work, medians(15, trials), {});
        ours.load_all();
    }

    fs::path scratch_;
    Words build_;
    std::unique_ptr<PackSampler> exact_, release_, stored_;
    Character character_;
    std::vector<std::unique_ptr<SkeletalPeer>> peers_;
};

} // namespace

void bench_skeletal(const Setup& setup) {
    if (setup.corpus.empty() || !(has_ozz || has_acl)) {
        skip("Skeletal size, sampling and import", "needs --corpus, and --ozz or --acl");
        return;
    }
    if (!has_ozz || !has_acl) {
        skip(has_ozz ? "ACL in the next rows" : "ozz in the next rows, and import",
             has_ozz ? "needs --acl" : "needs --ozz");
    }
    Contest(setup, "Knight.glb", false).print_rows({0.75, 0.5});
    Contest(setup, "Fox.glb", true).print_rows({});
    Contest(setup, "cesium_man.gltf", false).print_rows({});
}

} // namespace animc::bench
