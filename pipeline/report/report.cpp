#include "pipeline/report/report.hpp"

#include "formats/omf/tags.hpp"
#include "pipeline/inspect/frame_notation.hpp"
#include "pipeline/inspect/spelling.hpp"
#include "pipeline/output/terminal.hpp"
#include "pipeline/report/bytes.hpp"
#include "pipeline/report/facts.hpp"
#include "pipeline/report/links.hpp"
#include "pipeline/report/page.hpp"
#include "pipeline/report/playback.hpp"
#include "pipeline/report/poses.hpp"
#include "pipeline/report/throws.hpp"
#include "pipeline/report/tiles.hpp"

#include <fmt/format.h>

namespace animc::report {
namespace {

/// Neighbours compress well together, and are often looked at together.
constexpr std::uint32_t run_length = 16;

template <typename Window> void write_ranges(std::string_view key, const std::vector<Window>& windows, Json& json) {
    if (!windows.empty()) {
        json.field(key, [&] {
            json.list(windows, [&](const Window& window) {
                json.value(std::array{window.ticks.start, window.ticks.end});
            });
        });
    }
}

/// Leaves out what the data does not give, which for most of a game is nearly everything.
void write_move(const FrameData& move, Json& json) {
    const auto number = [&json](std::string_view key, const auto& value) {
        if (value) {
            json.field(key, *value);
        }
    };
    const auto text = [&json](std::string_view key, std::string_view value) {
        if (!value.empty()) {
            json.field(key, printable(value));
        }
    };
    json.field("unit", unit_name(move.unit)).field("tickSeconds", move.tick_seconds);
    json.field("total", move.total).field("loops", move.loops);
    number("startup", move.startup);
    number("active", move.active);
    number("recovery", move.recovery);
    number("damage", move.damage);
    number("stun", move.stun);
    number("onHit", move.on_hit);
    number("onBlock", move.on_block);
    text("input", move.input);
    text("type", move.type);
    text("activeText", active_text(move));
    text("damageText", damage_text(move));
    text("onHitText", on_hit_text(move));
    text("onBlockText", on_block_text(move));
    text("invulnerableText", windows_text(move.invulnerable, move.unit));
    text("cancelText", windows_text(move.cancel, move.unit));
    write_ranges("hits", move.hits, json);
    write_ranges("invulnerable", move.invulnerable, json);
    write_ranges("cancel", move.cancel, json);
}

class Writer {
public:
    Writer(const PackFile& pack, const Request& request, const Workers& workers, Parts& parts)
        : pack_(pack), request_(request), parts_(parts), stored_sizes_(stored_sizes(pack)), palettes_(pack),
          tiles_(pack, workers, parts), throws_(pack, workers), rigs_(pack, request.skeletons, workers) {}

    /// The rows of one run of assets: what the page needs of all of them at once.
    [[nodiscard]] std::string rows(std::size_t run) const {
        return for_run(run, [this](animpack_asset asset, Json& json) { write_row(asset, json); });
    }

    /// What the page needs of an asset only to show it.
    [[nodiscard]] std::string details(std::size_t run) const {
        return for_run(run, [this](animpack_asset asset, Json& json) { write_details(asset, json); });
    }

    [[nodiscard]] std::string index(std::span<const std::string> detail_parts) const {
        Json json;
        json.object([&] {
            json.field("title", printable(request_.title)).field("fileSize", request_.file_size);
            json.field("version", ANIMC_VERSION).field("runLength", run_length).field("details", detail_parts);
            json.field("throwRange", ANIMPACK_THROW_RANGE).object_field("tags", [&] {
                for (const omf::TagInfo& tag : omf::tag_table) {
                    json.field(tag.name, tag.meaning);
                }
            });
        });
        return json.take();
    }

private:
    template <typename Write> [[nodiscard]] std::string for_run(std::size_t run, Write write) const {
        Json json;
        json.array([&] {
            const std::size_t end = std::min<std::size_t>((run + 1) * run_length, pack_.asset_count());
            for (auto asset = static_cast<animpack_asset>(run * run_length); asset < end; ++asset) {
                json.object([&] { write(asset, json); });
            }
        });
        return json.take();
    }

    void write_row(animpack_asset asset, Json& json) const {
        const animpack_info info = pack_.describe(asset);
        json.field("name", printable(info.name)).field("kind", kind_name(info.kind));
        json.field("decoded", info.size).field("stored", stored_sizes_[asset]);
        if (has_frame_data(info.kind)) {
            json.object_field("move", [&] { write_move(frame_data(pack_, asset), json); });
        } else if (info.kind == ANIMPACK_MOVESET) {
            throws_.write_counts(asset, json);
        }
        write_links(pack_, asset, throws_, json);
    }

    void write_details(animpack_asset asset, Json& json) const {
        write_facts(pack_, asset, json);
        switch (pack_.describe(asset).kind) {
        case ANIMPACK_CLIP:
        case ANIMPACK_MOTION: write_timeline(asset, json); break;
        case ANIMPACK_SKELETON: write_skeleton(pack_, asset, parts_, json); break;
        case ANIMPACK_MOVESET: throws_.write_moveset(asset, json); break;
        case ANIMPACK_IMAGE: tiles_.write_image(asset, palettes_, json); break;
        default: break;
        }
    }

    void write_timeline(animpack_asset asset, Json& json) const {
        const animpack_timeline timeline = pack_.get(animpack_get_timeline, asset);
        const Playback playback = play(timeline, palettes_);
        write_playback(pack_, timeline, playback, json);
        if (timeline.kind == ANIMPACK_MOTION) {
            write_poses(timeline, playback, rigs_.for_motion(asset), parts_, json);
            throws_.write_victim(asset, json);
        }
    }

    const PackFile& pack_;
    const Request& request_;
    Parts& parts_;
    std::vector<std::uint32_t> stored_sizes_;
    Palettes palettes_;
    Tiles tiles_;
    ThrowCharts throws_;
    Rigs rigs_;
};

} // namespace

std::vector<std::string> write_page(const PackFile& pack, const Request& request, const Workers& workers) {
    Parts parts;
    const Writer writer(pack, request, workers, parts);
    const std::size_t run_count = (std::size_t{pack.asset_count()} + run_length - 1) / run_length;
    std::vector<std::string> rows(run_count);
    std::vector<std::string> detail_parts(run_count);
    workers.for_each(run_count, [&](std::size_t run) {
        rows[run] = writer.rows(run);
        detail_parts[run] = parts.add(writer.details(run));
    });
    // The script comes before the bulk, so that the page shows while the browser is still reading.
    std::vector<std::string> pieces{page_start(), part_element("index", writer.index(detail_parts)),
                                    part_element("rows", fmt::format("[{}]", fmt::join(rows, ","))), page_script()};
    parts.move_to(pieces);
    return pieces;
}

} // namespace animc::report
